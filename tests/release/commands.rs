//! The release's commands and their flags. Import, export and playing have files of their own, and
//! the tests of the rides use the rest of `simulate`'s flags.

use serde_json::json;

use crate::common::assert_contains;
use crate::common::picture::Picture;
use crate::common::sandbox::{FAILURE, WRONG_USAGE};
use crate::{EVERYTHING, printed_json, saves_folder};

const COMMANDS: [&str; 8] =
    ["check", "complete", "simulate", "import", "export", "render", "benchmark", "doctor"];
const VIEWS: [&str; 6] = ["overview", "ride", "walk", "boat", "tank", "seagull"];

#[test]
fn help_lists_every_command() {
    let saves = saves_folder();
    for request in ["--help", "-h", "help"] {
        let help = saves.output(&[request]);
        for command in COMMANDS {
            assert_contains(&help, command);
        }
    }
}

#[test]
fn each_command_has_help_of_its_own() {
    let saves = saves_folder();
    for command in COMMANDS {
        for request in [[command, "--help"], [command, "-h"], ["help", command]] {
            assert_contains(&saves.output(&request), &format!("airtime {command}"));
        }
    }
}

#[test]
fn the_version_is_printed() {
    for flag in ["--version", "-V"] {
        assert_eq!(
            saves_folder().output(&[flag]),
            format!("airtime {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn an_error_exits_with_1() {
    saves_folder().run(&["check", "absent.ron"]).assert_refused(FAILURE, "absent.ron");
}

#[test]
fn wrong_usage_exits_with_2() {
    saves_folder().run(&["check", EVERYTHING, "--absent"]).assert_refused(WRONG_USAGE, "--absent");
}

#[test]
fn check_describes_each_coaster_and_attraction_in_words() {
    let report = saves_folder().output(&["check", EVERYTHING]);
    for line in [
        "Ring: a closed circuit, and the train gets round",
        "Shuttle: a shuttle, and the train gets out and back",
        "Unfinished: unfinished track",
        "The boat: a course of 2 gates, best time 18.25 s",
    ] {
        assert_contains(&report, line);
    }
}

#[test]
fn complete_closes_the_first_unfinished_coaster() {
    let saves = saves_folder();
    saves.output(&["complete", EVERYTHING, "--output", "closed.ron"]);
    assert_eq!(saves.check("closed.ron")["coasters"][2]["completes"], true);
}

#[test]
fn complete_works_on_the_coaster_that_is_named() {
    let outcome =
        saves_folder().run(&["complete", EVERYTHING, "-o", "closed.ron", "--coaster", "Ring"]);
    outcome.assert_refused(FAILURE, "closed already");
}

#[test]
fn simulate_follows_the_seat_that_is_named() {
    let saves = saves_folder();
    // The shuttle starts toward +X.
    let start =
        |seat| saves.simulate(EVERYTHING, &["--coaster", "Shuttle", "--seat", seat]).at(0.0);
    assert!(start("1").x > start("4").x);
}

#[test]
fn simulate_runs_a_train_of_the_length_that_is_given() {
    let saves = saves_folder();
    let with_cars = |cars| saves.simulate(EVERYTHING, &["--cars", cars]);
    let as_saved = saves.simulate(EVERYTHING, &[]);
    assert!(with_cars("3") == as_saved);
    assert!(with_cars("10") != as_saved);
}

fn render(options: &[&str]) -> Picture {
    saves_folder().render(EVERYTHING, &[&["--size", "48x32"], options].concat())
}

#[test]
fn render_draws_1280_by_720_pixels_unless_told_otherwise() {
    let saves = saves_folder();
    saves.output(&["render", EVERYTHING, "--output", "park.png"]);
    let picture = Picture::decode(&saves.read("park.png"));
    assert_eq!([picture.width, picture.height], [1280, 720]);
}

#[test]
fn render_draws_each_eye_at_the_size_that_is_given() {
    let picture = render(&["--stereo"]);
    assert_eq!([picture.width, picture.height], [2 * 48, 32]);
}

#[test]
fn render_draws_a_different_picture_for_each_view() {
    let mut pictures = Vec::new();
    for view in VIEWS {
        let picture = render(&["--view", view]);
        assert!(!pictures.contains(&picture), "{view} is the same as another view");
        pictures.push(picture);
    }
}

#[test]
fn render_draws_the_moment_that_is_given() {
    assert!(render(&["--view", "ride", "--time", "8"]) != render(&["--view", "ride"]));
}

#[test]
fn render_draws_the_hour_that_is_given() {
    let brightness = |hour| render(&["--hour", hour]).mean(|pixel| pixel.green);
    assert!(brightness("0") < brightness("12"));
}

#[test]
fn the_benchmark_follows_the_plan_that_is_given() {
    let plan = ["--scale", "2", "--size", "40x24", "--frames", "4", "--quality", "medium"];
    let figures = saves_folder().json(&[&["benchmark", EVERYTHING, "--json"][..], &plan].concat());
    assert_eq!(figures["scale"], 2);
    assert_eq!(figures["size"], json!([40, 24]));
    assert_eq!(figures["frames"], 4);
    assert_eq!(figures["quality"], "medium");
}

#[test]
fn the_benchmark_needs_no_park_and_prints_a_line_for_each_figure() {
    let text = saves_folder().output(&[
        "benchmark",
        "--size",
        "32x32",
        "--frames",
        "4",
        "--quality",
        "low",
    ]);
    let names: Vec<&str> = text.lines().filter_map(|line| line.split_whitespace().next()).collect();
    for figure in printed_json("benchmark.json").as_object().unwrap().keys() {
        assert!(names.contains(&figure.as_str()), "{figure} is not in:\n{text}");
    }
}

#[test]
fn the_doctor_checks_the_saves_folder_that_is_given() {
    let saves = saves_folder();
    let report = saves.run(&["doctor", "--saves", "elsewhere"]).stdout;
    assert_contains(&report, &format!("ok       Saves: {}", saves.path("elsewhere").display()));
}

#[test]
fn the_usual_saves_folder_is_where_it_was() {
    let saves = saves_folder();
    let report = saves.run(&["doctor"]).stdout;
    // The sandbox's `data` stands for `~/.local/share`.
    assert_contains(&report, &format!("ok       Saves: {},", saves.path("data/airtime").display()));
}
