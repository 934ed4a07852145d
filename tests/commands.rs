//! The commands that need no window, and how the game fails to start.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/meadow-run.ron");

/// Two level, open straights of 400 m each, and a short one.
const LINES: &str = r#"(version: 1, name: "Lines", coasters: [
  (name: "Long", track: [
    (piece: Brake(speed: 1), position: (0, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),
    (piece: Plain, position: (400, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),
    (piece: Gap, position: (800, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),
  ]),
  (name: "Short", track: [
    (piece: Station(speed: 4), position: (0, 5, 9), forward: (1, 0, 0), up: (0, 1, 0)),
    (piece: Gap, position: (20, 5, 9), forward: (1, 0, 0), up: (0, 1, 0)),
  ]),
])"#;

struct Outcome {
    status: i32,
    out: String,
    errors: String,
}

/// Runs in `folder`, which gets `lines.ron`, with no display and no headset.
fn airtime_in(folder: &Path, arguments: &[&str], environment: &[(&str, &str)]) -> Outcome {
    std::fs::write(folder.join("lines.ron"), LINES).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_airtime"))
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("XR_RUNTIME_JSON", "/nonexistent")
        .envs(environment.iter().copied())
        .output()
        .unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), out, errors }
}

fn airtime(arguments: &[&str]) -> Outcome {
    airtime_in(tempfile::tempdir().unwrap().path(), arguments, &[])
}

fn rows(arguments: &[&str]) -> Vec<Vec<f64>> {
    let outcome = airtime(arguments);
    let mut lines = outcome.out.lines();
    assert_eq!(lines.next(), Some("time,distance,speed,x,y,z,g_vertical,g_lateral,g_longitudinal"));
    lines.map(|line| line.split(',').map(|value| value.parse().unwrap()).collect()).collect()
}

/// The width, the height and the RGB bytes of a render of the example.
fn render(arguments: &[&str]) -> (usize, usize, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        [&["render", EXAMPLE, "-o", "out.png", "--size", "240x160"], arguments].concat();
    let outcome = airtime_in(
        folder.path(),
        &arguments,
        &[("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")],
    );
    assert!(
        outcome.status == 0 && !outcome.out.contains("VUID"),
        "{}{}",
        outcome.out,
        outcome.errors
    );
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("out.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    (info.width as usize, info.height as usize, pixels)
}

#[test]
fn check_agrees_with_the_worst_seat_of_simulate() {
    let report: Value = serde_json::from_str(&airtime(&["check", EXAMPLE, "--json"]).out).unwrap();
    let coaster = &report["coasters"][0];
    assert!(
        coaster["closed"] == true
            && coaster["completes"] == true
            && coaster["warnings"] == Value::Array(vec![])
    );

    let seat = |row: u64| {
        rows(&[
            "simulate",
            EXAMPLE,
            "--coaster",
            coaster["name"].as_str().unwrap(),
            "--seat",
            &row.to_string(),
        ])
    };
    let seats: Vec<_> = (1..=coaster["cars"].as_u64().unwrap()).map(seat).collect();
    assert_eq!(rows(&["simulate", EXAMPLE]), seats[2]);
    assert!(
        seats[0]
            .iter()
            .enumerate()
            .all(|(index, row)| (row[0] - index as f64 / 100.0).abs() < 1e-9)
    );
    let most =
        |value: fn(&Vec<f64>) -> f64| seats.iter().flatten().map(value).fold(f64::MIN, f64::max);
    for (field, expected) in [
        ("duration_s", most(|row| row[0])),
        ("length_m", most(|row| row[1])),
        ("top_speed_mps", most(|row| row[2])),
        ("height_m", most(|row| row[4])),
        ("max_vertical_g", most(|row| row[6])),
        ("min_vertical_g", -most(|row| -row[6])),
        ("max_lateral_g", most(|row| row[7].abs())),
    ] {
        assert!((coaster[field].as_f64().unwrap() - expected).abs() < 0.01, "{field}");
    }
}

#[test]
fn check_succeeds_on_unfinished_track_and_warns() {
    let outcome = airtime(&["check", "lines.ron"]);
    assert!(
        outcome.status == 0
            && outcome.out.contains("Short: unfinished")
            && outcome.out.contains("no station")
    );
}

#[test]
fn complete_closes_a_circuit_or_says_why_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| airtime_in(folder.path(), arguments, &[]);
    assert_eq!(run(&["complete", "lines.ron", "-o", "out.ron", "--coaster", "Short"]).status, 0);
    let report: Value = serde_json::from_str(&run(&["check", "out.ron", "--json"]).out).unwrap();
    let [long, short] = [0, 1].map(|index| &report["coasters"][index]);
    assert!(long["closed"] == false && short["completes"] == true, "{report}");

    let again = run(&["complete", "out.ron", "-o", "again.ron", "--coaster", "Short"]);
    assert!(again.status == 1 && again.errors.contains("closed already"), "{}", again.errors);
    assert!(!folder.path().join("again.ron").exists());
}

#[test]
fn a_coaster_is_exported_and_imported_and_a_full_disk_leaves_the_old_park_whole() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| airtime_in(folder.path(), arguments, &[]).out;
    assert_eq!(run(&["export", EXAMPLE, "-o", "kite.csv"]), "Wrote kite.csv\n");
    let told = run(&["import", "kite.csv", "-o", "kite.ron"]);
    assert!(
        ["a circuit", "a station from 0", "a lift", "Wrote kite.ron"]
            .iter()
            .all(|part| told.contains(part)),
        "{told}"
    );
    assert!(run(&["check", "kite.ron"]).contains("the train gets round"));
    assert!(run(&["import", "kite.csv", "-o", "open.ron", "--open"]).contains("open track"));

    let whole = std::fs::read(folder.path().join("kite.ron")).unwrap();
    let cramped = "trap '' XFSZ; ulimit -f 1; exec \"$0\" import kite.csv -o kite.ron --open";
    let output = Command::new("sh")
        .args(["-c", cramped, env!("CARGO_BIN_EXE_airtime")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write kite.ron")
    );
    assert_eq!(std::fs::read(folder.path().join("kite.ron")).unwrap(), whole);
}

#[test]
fn coasting_ignores_brakes_and_ends_at_the_open_end_or_a_stall() {
    let last = |options: &[&str]| {
        rows(&[&["simulate", "lines.ron", "--coast"], options].concat()).pop().unwrap()
    };
    let end = last(&["40"]);
    assert!((end[1] - 800.0).abs() < 0.32 && (end[2] - 31.4076).abs() < 0.01, "{end:?}");
    assert_eq!(last(&["40", "--friction", "0", "--drag", "0"])[2], 40.0);
    let stall = last(&["10", "--friction", "0.1", "--drag", "0"]);
    assert!(stall[2] == 0.0 && (stall[1] - 100.0 / (2.0 * 0.980665)).abs() < 0.01, "{stall:?}");
    assert_eq!(last(&["10", "--coaster", "Short"])[5], 9.0);
}

#[test]
fn the_overview_shows_track_on_grass_and_the_ride_has_sky_above_it() {
    let count = |pixels: &[u8], is: fn(i32, i32, i32) -> bool| {
        pixels.chunks(3).filter(|p| is(p[0].into(), p[1].into(), p[2].into())).count()
    };
    let (width, height, overview) = render(&[]);
    assert_eq!((width, height), (240, 160));
    assert!(count(&overview, |r, g, b| g > r && g > b + 30) > width * height / 2);
    assert!(count(&overview, |r, g, b| r > g + 40 && r > b + 40) > 50);

    let (.., ride) = render(&["--view", "ride", "--time", "8"]);
    let (top, bottom) = ride.split_at(ride.len() / 2);
    let sky = |r, g, b| b > g && g > r && r > 90;
    assert!(count(top, sky) > width * height / 5 && count(top, sky) > count(bottom, sky));
    assert_ne!(ride, render(&["--view", "ride", "--time", "9"]).2);
}

#[test]
fn on_foot_the_night_is_darker_than_the_sunset_and_that_is_redder_than_the_day() {
    let [day, sunset, night] = ["12", "19", "23"].map(|hour| {
        let (.., pixels) = render(&["--view", "walk", "--hour", hour]);
        [0, 2].map(|channel| {
            pixels.iter().skip(channel).step_by(3).map(|&value| f64::from(value)).sum::<f64>()
        })
    });
    assert!(night[0] < 0.6 * sunset[0] && sunset[0] / sunset[1] > 1.2 * day[0] / day[1]);
}

#[test]
fn the_showcase_has_three_attractions_each_with_a_view() {
    let (folder, showcase) =
        (tempfile::tempdir().unwrap(), EXAMPLE.replace("meadow-run", "showcase"));
    let report: Value =
        serde_json::from_str(&airtime(&["check", &showcase, "--json"]).out).unwrap();
    for (index, kind) in ["boat", "tank", "seagull"].into_iter().enumerate() {
        assert_eq!(report["attractions"][index]["kind"], kind);
        let render = |park| {
            airtime_in(
                folder.path(),
                &["render", park, "-o", "out.png", "--size", "64x48", "--view", kind],
                &[],
            )
        };
        assert_eq!(render(&showcase).status, 0);
        assert!(render(EXAMPLE).errors.contains(&format!("has no {kind}")));
    }
}

#[test]
fn in_stereo_both_eyes_see_the_same_sky_and_the_left_sees_the_train_farther_right() {
    let (width, height, pixels) = render(&["--view", "ride", "--time", "8", "--stereo"]);
    assert_eq!((width, height), (480, 160));
    let train_column = |eye: usize| {
        let is_train = |pixel: &[u8]| pixel[0] > 190 && pixel[1] < 110 && pixel[2] < 110;
        let train = pixels
            .chunks(3)
            .enumerate()
            .filter(|(index, pixel)| index % 480 / 240 == eye && is_train(pixel));
        let columns: Vec<f64> = train.map(|(index, _)| (index % 240) as f64).collect();
        columns.iter().sum::<f64>() / columns.len() as f64
    };
    assert!(train_column(0) > train_column(1) + 2.0);
    let (left, right) = pixels[..480 * 3].split_at(240 * 3);
    let alike = left.iter().zip(right).filter(|(left, right)| left.abs_diff(**right) < 8).count();
    assert!(left[2] > 150 && alike > 600, "{alike} of 720 values along the top agree");
}

#[test]
fn errors_go_to_standard_error_and_name_their_cause() {
    let no_driver = [("VK_ICD_FILENAMES", "/nonexistent"), ("VK_DRIVER_FILES", "/nonexistent")];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.ron"), LINES.replace("(400, 5, 0)", "(400, 5 0)"))
        .unwrap();
    let cases: [(&[&str], i32, &str); 14] = [
        (&["simulate", "lines.ron", "--cars", "11"], 2, "1..=10"),
        (&["simulate", "lines.ron", "--cars", "3", "--seat", "4"], 1, "last row, 3"),
        (&["check", "absent.ron"], 1, "absent.ron"),
        (&["check", "bad.ron", "--json"], 1, "bad.ron, line 4, column "),
        (&["bad.ron", "--saves", "."], 1, "bad.ron, line 4, column "),
        (&["simulate", "lines.ron", "--coaster", "Tall"], 1, "\"Long\", \"Short\""),
        (&["render", "lines.ron", "-o", "out.png"], 1, "no Vulkan driver"),
        (&["--vr", "--saves", "."], 1, "no OpenXR"),
        (&["--desktop", "--saves", "."], 1, "no display"),
        (&["--vr", "--desktop"], 2, "cannot be used with"),
        (&["simulate", "lines.ron", "--coast", "NaN"], 2, "from 0 to"),
        (&["simulate", "lines.ron", "--drag", "-1"], 2, "from 0 to"),
        (&["render", "lines.ron", "-o", "out.png", "--size", "0x9"], 2, "1280x720"),
        (&["render", "lines.ron", "-o", "lines.ron"], 2, ".png"),
    ];
    for (arguments, status, cause) in cases {
        let outcome = airtime_in(folder.path(), arguments, &no_driver);
        assert!(
            outcome.status == status && outcome.errors.contains(cause) && outcome.out.is_empty(),
            "{arguments:?}: {}",
            outcome.errors
        );
    }
}

#[test]
fn the_benchmark_keeps_within_its_counts_of_draws_triangles_and_allocations() {
    for (scale, most_triangles) in [("1", 1_000_000), ("10", 1_500_000)] {
        let outcome = airtime(&[
            "benchmark",
            "--json",
            "--quality",
            "high",
            "--size",
            "64x64",
            "--frames",
            "24",
            "--scale",
            scale,
        ]);
        let figures: Value = serde_json::from_str(&outcome.out).expect(&outcome.errors);
        for (name, allowed) in [
            ("frames", 24..=24),
            ("draws_max", 10..=100),
            ("triangles_max", 300_000..=most_triangles),
            ("allocations_per_frame", 0..=0),
            ("edit_upload_bytes_max", 1..=600_000),
        ] {
            assert!(allowed.contains(&figures[name].as_u64().unwrap()), "{name} in {figures:#}");
        }
        assert!(figures["gpu_ms_p50"].is_f64() && figures["edit_ms_p99"].is_f64());
    }
}

#[test]
fn the_doctor_names_each_part_and_gives_each_problem_a_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let silent = [("PULSE_SERVER", "unix:/nonexistent")];
    let outcome = airtime_in(folder.path(), &["doctor", "--saves", "here"], &silent);
    for line in [
        "ok       Vulkan: ",
        "problem  OpenXR ",
        "problem  Display: ",
        "start PipeWire",
        "ok       Saves: ",
    ] {
        assert!(outcome.status == 1 && outcome.out.contains(line), "{}", outcome.out);
    }
    let no_driver =
        [("VK_ICD_FILENAMES", "/nonexistent"), ("VK_DRIVER_FILES", "/nonexistent"), silent[0]];
    let outcome = airtime_in(folder.path(), &["doctor", "--saves", "lines.ron/in"], &no_driver);
    assert!(
        outcome.out.contains("mesa-vulkan-drivers") && outcome.out.contains("--saves"),
        "{}",
        outcome.out
    );
}
