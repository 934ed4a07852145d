use glam::DVec3;

use super::*;
use crate::catalog::Record;
use crate::formats::examples::SHOWCASE;
use crate::park::limits::{MOST_JOINTS, MOST_METRES, MOST_PROPS};
use crate::park::{Land, Look, Trains};
use crate::track::Section;
use crate::track::testing::{any_track, seeded};

const SMALL: &str = r#"(
  version: 2,
  name: "Small",
  coasters: [(name: "Line", track: [
    (piece: Lift(speed: 4), position: (0, 5, 0), forward: (0, 0, -2), up: (0, 1, 0)),
    (piece: Gap, position: (0, 5, -10), forward: (0, 0, -1), up: (0, 1, 0.1)),
  ])],
)"#;

/// Parks as the release with format version 1 wrote them.
const VERSION_1: [&str; 4] = [
    include_str!("../../../tests/release/saved/Everything.ron"),
    include_str!("../../../tests/release/saved/My park.ron"),
    include_str!("../../../tests/release/saved/showcase.ron"),
    include_str!("../../../tests/release/saved/autosave/1798278120256.ron"),
];

fn parsed(text: &str) -> Result<Park> {
    parse(text, "small.ron", Catalog::builtin())
}

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = parsed(text).unwrap_err().to_string();
    assert!(error.starts_with(&format!("small.ron, line {line}, column ")), "{error}");
    assert!(error.contains(cause), "{error}");
}

/// With another field of the park, on line 4.
fn small_with(field: &str) -> String {
    SMALL.replace("coasters:", &format!("{field}, coasters:"))
}

fn as_version_1(text: &str) -> String {
    text.replace("version: 2", "version: 1")
}

#[test]
fn saving_and_loading_gives_exactly_the_same_park() {
    seeded(50, any_track(), |track| {
        let track = track.with_section(0, Some(Section::LIFT)).unwrap();
        let coaster = Coaster {
            trains: Trains { cars: 9, count: 3, shuttle: true },
            look: Look::of_coaster(2),
            ..Coaster::new("A", track)
        };
        let park = Park {
            attempt: None,
            name: "\"Ünï\"\n/..".into(),
            coasters: vec![coaster],
            land: Land::default(),
            attractions: Vec::new(),
        };
        assert_eq!(parsed(&to_text(&park).unwrap()).unwrap(), park);
    });
}

#[test]
fn land_and_attractions_are_saved_exactly() {
    let park = SHOWCASE.read().unwrap();
    assert!(parsed(&to_text(&park).unwrap()).unwrap() == park);
}

#[test]
fn land_is_saved_compactly() {
    let park = SHOWCASE.read().unwrap();
    let bare = to_text(&Park { land: Land::default(), ..park.clone() }).unwrap();
    assert!(to_text(&park).unwrap().len() - bare.len() < 55_000 + 45 * park.land.scenery.len());
}

#[test]
fn a_park_at_every_limit_fits_in_a_file() {
    let text = to_text(&SHOWCASE.read().unwrap()).unwrap();
    let longest_line_from = |start: &str| {
        let lines = text.lines().filter(|line| line.trim_start().starts_with(start));
        lines.map(str::len).max().unwrap()
    };
    let joints = MOST_JOINTS * longest_line_from("(piece:");
    let props = MOST_PROPS * longest_line_from("(\"");
    // A stretch of path counts as a metre at least, and may have two points of its own.
    let paths = MOST_METRES as usize * 2 * longest_line_from("(\"");
    assert!(joints + props + paths + text.len() < (MOST_MEGABYTES << 20) as usize);
}

#[test]
fn several_craft_of_one_kind_are_saved_and_loaded() {
    let mut park = SHOWCASE.read().unwrap();
    let first = &park.attractions[0];
    park.attractions.push(Attraction { turn: first.turn + 1.0, ..first.clone() });
    assert!(parsed(&to_text(&park).unwrap()).unwrap() == park);
}

#[test]
fn a_version_1_park_is_the_same_after_it_is_saved_as_version_2() {
    for text in VERSION_1 {
        assert_eq!(version_of(text), Some(1));
        let park = parsed(text).unwrap();
        let saved = to_text(&park).unwrap();
        assert_eq!(version_of(&saved), Some(2));
        assert!(parsed(&saved).unwrap() == park, "{}", park.name);
    }
}

#[test]
fn version_1_names_become_the_catalogs_ids() {
    let text = small_with("land: (scenery: [(Ices, 9, 0, 0, 1)])")
        .replace("track:", "style: BoxSpine, track:");
    let park = parsed(&as_version_1(&text)).unwrap();
    assert_eq!(park.land.scenery.iter().next().unwrap().kind.id(), "ices");
    assert_eq!(park.coasters[0].look.style.id(), "box-spine");
    assert_eq!(park.coasters[0].kind.id(), "sit-down");
}

#[test]
fn an_unknown_id_is_refused_with_the_ids_that_there_are() {
    assert_refused(
        &SMALL.replace("track:", r#"style: "glass", track:"#),
        4,
        "tubular, box-spine, wooden",
    );
    assert_refused(&SMALL.replace("track:", r#"type: "bobsled", track:"#), 4, "sit-down");
    assert_refused(&small_with(r#"land: (scenery: [("elm", 9, 0, 0, 1)])"#), 4, "\"elm\"");
}

#[test]
fn a_hand_written_park_opens_with_its_directions_squared_up() {
    let text = format!("\u{feff}// Mine\r\n{}", SMALL.replace('\n', "\r\n"));
    let track = parsed(&text).unwrap().coasters.remove(0).track;
    assert_eq!(track.section(0), Some(Section::lift(4.0)));
    for joint in track.joints() {
        assert_eq!(joint.pose.forward, DVec3::NEG_Z);
        assert_eq!(joint.pose.up, DVec3::Y);
    }
}

#[test]
fn an_error_in_a_coaster_names_the_file_the_place_and_the_cause() {
    for (from, to, line, cause) in [
        ("name: \"Small\"", "name \"Small\"", 3, "colon"),
        ("piece: Gap", "piece: Gop", 6, "Gop"),
        ("track:", "trains: (cars: 11), track:", 7, "in \"Line\", `cars` must be from 1 to 10"),
        ("track:", "heartline: 9, track:", 7, "`heartline` must be from -3 to 3"),
        (
            "track:",
            "supports: [(joint: 2, at: [0.5])], track:",
            7,
            "joint 2, which starts no piece",
        ),
        ("track:", "supports: [(joint: 1, at: [NaN])], track:", 7, "`at` must be from 0 to 1"),
        ("speed: 4", "speed: 4, acceleration: 0", 5, "`acceleration`"),
        ("track:", "colours: (rails: \"red\"), track:", 4, "#e8452f"),
        ("speed: 4", "speed: -4", 5, "`speed`"),
        ("speed: 4", "sped: 4", 5, "sped"),
        ("(0, 5, -10)", "(0, NaN, -10)", 6, "finite"),
        ("(0, 5, -10)", "(0, 5, 0)", 6, "at least 0.1 m"),
        ("(0, 5, -10)", "(0, 5, 10)", 6, "double back"),
        ("(0, 5, 0)", "(1e9, 5, 0)", 5, "within 10000 m"),
        ("(0, 1, 0.1)", "(0, 0, 1)", 6, "different directions"),
        ("piece: Gap", "piece: Plain", 7, "`piece: Gap`"),
    ] {
        let text = SMALL.replace(from, to);
        assert_refused(&text, line, cause);
        assert_refused(&as_version_1(&text), line, cause);
    }
}

#[test]
fn an_error_in_the_land_or_a_course_names_the_file_the_place_and_the_cause() {
    for (field, cause) in [
        (r#"attractions: [(kind: "tank", place: (0, 0), turn: 0, gates: [])]"#, "from 2 to 24"),
        (r#"land: (scenery: [("oak", 999, 0, 0, 1)])"#, "within 320 m"),
        (r#"land: (scenery: [("oak", 9, 0, 0, NaN)])"#, "scale"),
        ("land: (paths: [(width: 3, points: [])])", "two points"),
        (r#"land: (terrain: ["eJwDAAAAAAE="])"#, "number of heights"),
    ] {
        assert_refused(&small_with(field), 4, cause);
    }
}

#[test]
fn a_newer_version_is_refused_as_such() {
    let error = parsed(&SMALL.replace("version: 2,", "version: 3, lakes: [],")).unwrap_err();
    assert!(error.to_string().contains("newer Airtime"), "{error}");
}

#[test]
fn no_truncation_of_a_park_is_accepted() {
    for length in 0..SMALL.len() {
        assert!(parsed(&SMALL[..length]).is_err(), "{length}");
    }
}

/// Night Heron, with one thing in its text changed.
fn error_in_elements(old: &str, new: &str) -> String {
    let text = to_text(&crate::formats::examples::example("Night Heron")).unwrap();
    assert!(text.contains(old), "{old}");
    format!(
        "{:#}",
        parse(&text.replacen(old, new, 1), "heron.ron", Catalog::builtin()).unwrap_err()
    )
}

#[test]
fn a_bad_element_is_named_with_its_line_and_its_cause() {
    let cases = [
        ("kind: \"loop\"", "kind: \"hoop\"", "there is no element \"hoop\""),
        ("\"height\": 44.0", "\"height\": 4400.0", "`height` must be from 3 to 150"),
        ("\"height\": 44.0", "\"height\": NaN", "`height` must be a finite number"),
        ("\"height\": 44.0", "\"radius\": 44.0", "the element \"lift\" has no \"radius\""),
        ("joint: 2,", "joint: 0,", "`joint` must be from 1"),
        ("joint: 2,", "joint: 9000,", "element 1 runs over a gap, or past the last joint"),
        ("joint: 2,", "joint: 1,", "element 1 runs over a station"),
        ("joint: 2,", "joint: 3,", "element 2 starts before the one above it ends"),
        ("kind: \"helix\"", "kind: \"closing_stretch\"", "has no"),
    ];
    for (old, new, cause) in cases {
        let error = error_in_elements(old, new);
        assert!(error.starts_with("heron.ron, line "), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_prop_with_every_detail_takes_one_line_and_comes_back_the_same() {
    let sign = Catalog::builtin().scenery.stock("plain-sign");
    let mut sign = crate::park::land::Prop::new(sign, glam::dvec2(3.0, -4.0), 30.0, 1.5);
    sign.details = crate::park::land::PropDetails {
        lift: 2.5,
        tilt: -15.0,
        roll: 45.0,
        paints: [None, Some(crate::park::paints::PINK)],
        text: Some("\"Ünï\"\n), (".into()),
    };
    let mut park = parsed(SMALL).unwrap();
    let lines_without = to_text(&park).unwrap().lines().count();
    park.land.scenery.add(sign);
    let text = to_text(&park).unwrap();
    assert_eq!(parsed(&text).unwrap(), park);
    assert!(text.lines().count() <= lines_without + 2, "{text}");
}
