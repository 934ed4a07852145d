//! Every park that the release saved opens whole.

use serde_json::Value;

use crate::common::picture::Picture;
use crate::common::sandbox::Sandbox;
use crate::common::{assert_near, number};
use crate::{EVERYTHING, printed_json, saves_folder};

/// What `check` says of a coaster, apart from ratings, warnings and the forces in the worst seat,
/// which later releases refine.
const EXACT_FIELDS: [&str; 7] =
    ["name", "closed", "completes", "inversions", "cars", "trains", "blocks"];
const MEASURED_FIELDS: [&str; 5] =
    ["length_m", "height_m", "drop_m", "top_speed_mps", "duration_s"];
/// In each field's own unit.
const TOLERANCE: f64 = 0.02;
const ATTRACTION_FIELDS: [&str; 3] = ["kind", "gates", "best_time_s"];

const SCENERY_KINDS: [&str; 20] = [
    "Oak", "Maple", "Cherry", "Fir", "Poplar", "Bush", "Rock", "Boulders", "Flowers", "Planter",
    "Lamp", "Bench", "Fence", "Bin", "Table", "Snacks", "Ices", "Fountain", "Steps", "Gate",
];

fn list<'a>(report: &'a Value, name: &str) -> &'a [Value] {
    report[name].as_array().unwrap()
}

fn assert_same_coaster(coaster: &Value, recorded: &Value) {
    let name = &recorded["name"];
    for field in EXACT_FIELDS {
        assert_eq!(coaster[field], recorded[field], "{field} of {name}");
    }
    for field in MEASURED_FIELDS {
        let what = format!("{field} of {name}");
        assert_near(&what, number(&coaster[field]), number(&recorded[field]), TOLERANCE);
    }
}

fn assert_same_attractions(report: &Value, recorded: &Value) {
    let attractions = list(report, "attractions");
    assert_eq!(attractions.len(), list(recorded, "attractions").len());
    for (attraction, recorded) in attractions.iter().zip(list(recorded, "attractions")) {
        for field in ATTRACTION_FIELDS {
            assert_eq!(attraction[field], recorded[field], "{field} of {}", recorded["kind"]);
        }
    }
}

/// Holds what `check` says of a park to what the release said.
fn assert_opens_as_recorded(park: &str, recording: &str) {
    let report = saves_folder().check(park);
    let recorded = printed_json(&format!("check/{recording}.json"));
    let coasters = list(&report, "coasters");
    assert_eq!(coasters.len(), list(&recorded, "coasters").len());
    for (coaster, recorded) in coasters.iter().zip(list(&recorded, "coasters")) {
        assert_same_coaster(coaster, recorded);
    }
    assert_same_attractions(&report, &recorded);
}

#[test]
fn the_park_with_everything_opens() {
    assert_opens_as_recorded(EVERYTHING, "Everything");
}

#[test]
fn a_park_that_was_built_from_new_opens() {
    assert_opens_as_recorded("My park.ron", "My park");
}

#[test]
fn a_wooden_coaster_becomes_that_type_and_the_others_sit_down() {
    let report = saves_folder().check("showcase.ron");
    let types: Vec<&Value> =
        list(&report, "coasters").iter().map(|coaster| &coaster["type"]).collect();
    assert_eq!(types, ["sit-down", "wooden", "sit-down"]);
}

#[test]
fn a_wooden_coaster_keeps_its_launches_with_no_warning_of_them() {
    let saves = saves_folder();
    let launched = saves.read_text("meadow-run.ron").replacen("Lift(speed", "Launch(speed", 1);
    saves.write("launched.ron", &launched);
    assert_eq!(saves.check("launched.ron")["coasters"][0]["warnings"], serde_json::json!([]));
}

#[test]
fn an_autosave_opens() {
    assert_opens_as_recorded("autosave/1798278120256.ron", "autosave");
}

#[test]
fn each_example_park_opens() {
    for example in ["showcase", "meadow-run", "loop-garden", "high-ridge"] {
        assert_opens_as_recorded(&format!("{example}.ron"), example);
    }
}

#[test]
fn a_park_that_is_saved_again_keeps_its_other_coasters_and_its_attractions() {
    let saves = saves_folder();
    saves.output(&["complete", EVERYTHING, "-o", EVERYTHING, "--coaster", "Unfinished"]);
    let report = saves.check(EVERYTHING);
    let recorded = printed_json("check/Everything.json");
    for untouched in [0, 1, 3] {
        assert_same_coaster(&report["coasters"][untouched], &recorded["coasters"][untouched]);
    }
    assert_same_attractions(&report, &recorded);
}

/// Shows that a part of [`EVERYTHING`] is read, although `check` says nothing of it: changing
/// the part changes what the game makes of the park. Models and pictures are free to improve.
struct Witness<T> {
    saves: Sandbox,
    look: fn(&Sandbox, &str) -> T,
    unchanged: T,
}

impl<T: PartialEq> Witness<T> {
    fn new(look: fn(&Sandbox, &str) -> T) -> Self {
        let saves = saves_folder();
        let unchanged = look(&saves, EVERYTHING);
        assert!(look(&saves, EVERYTHING) == unchanged, "one park does not always look the same");
        Self { saves, look, unchanged }
    }

    #[track_caller]
    fn assert_notices(&self, text: &str, replacement: &str) {
        let park = self.saves.read_text(EVERYTHING);
        assert!(park.contains(text), "the park has no {text}");
        self.saves.write("changed.ron", &park.replacen(text, replacement, 1));
        assert!((self.look)(&self.saves, "changed.ron") != self.unchanged, "{text} is ignored");
    }
}

fn exported_model(saves: &Sandbox, park: &str) -> Vec<u8> {
    saves.output(&["export", park, "-o", "model.glb"]);
    saves.read("model.glb")
}

#[test]
fn each_style_of_track_is_read() {
    let witness = Witness::new(exported_model);
    witness.assert_notices("style: Wooden", "style: Tubular");
    witness.assert_notices("style: BoxSpine", "style: Tubular");
    witness.assert_notices("style: Wooden", "style: BoxSpine");
}

#[test]
fn the_colours_of_the_track_are_read() {
    let witness = Witness::new(exported_model);
    witness.assert_notices("rails: \"#2f7fe0\"", "rails: \"#ff0000\"");
    witness.assert_notices("spine: \"#23408e\"", "spine: \"#ff0000\"");
    witness.assert_notices("supports: \"#8b95a1\"", "supports: \"#ff0000\"");
}

#[test]
fn the_colour_of_the_train_is_read() {
    let witness =
        Witness::new(|saves, park| saves.render(park, &["--view", "ride", "--size", "48x32"]));
    witness.assert_notices("train: \"#e8452f\"", "train: \"#0000ff\"");
}

#[test]
fn each_kind_of_scenery_is_read() {
    let witness = Witness::new(exported_model);
    for kind in SCENERY_KINDS {
        let other_kind = if kind == "Oak" { "Gate" } else { "Oak" };
        witness.assert_notices(&format!("({kind},"), &format!("({other_kind},"));
    }
}

#[test]
fn the_place_the_turn_and_the_scale_of_scenery_are_read() {
    let witness = Witness::new(exported_model);
    let bench = "(Bench, 20.0, 200.0, 165.0, 1.2)";
    witness.assert_notices(bench, "(Bench, 25.0, 200.0, 165.0, 1.2)");
    witness.assert_notices(bench, "(Bench, 20.0, 205.0, 165.0, 1.2)");
    witness.assert_notices(bench, "(Bench, 20.0, 200.0, 90.0, 1.2)");
    witness.assert_notices(bench, "(Bench, 20.0, 200.0, 165.0, 2.0)");
}

#[test]
fn the_width_and_the_points_of_a_path_are_read() {
    let witness = Witness::new(exported_model);
    witness.assert_notices("width: 4.5", "width: 9.0");
    witness.assert_notices("(27.5, 92.8)", "(37.5, 92.8)");
}

#[test]
fn the_terrain_is_read() {
    let witness = Witness::new(exported_model);
    let park = witness.saves.read_text(EVERYTHING);
    let terrain = &park[park.find("terrain:").unwrap()..park.find("paths:").unwrap()];
    witness.assert_notices(terrain, "");
}

#[test]
fn the_place_and_the_turn_of_an_attraction_are_read() {
    let witness = Witness::new(exported_model);
    witness.assert_notices("place: (120.0, 0.0)", "place: (130.0, 0.0)");
    witness.assert_notices("turn: 90.0", "turn: 45.0");
}

fn view_after_a_while(saves: &Sandbox, park: &str, craft: &str) -> Picture {
    saves.render(park, &["--view", craft, "--time", "5", "--size", "48x32"])
}

#[test]
fn the_boats_tuning_is_read() {
    let witness = Witness::new(|saves, park| view_after_a_while(saves, park, "boat"));
    witness.assert_notices("\"power\": 1.2", "\"power\": 0.5");
}

#[test]
fn the_tanks_tuning_is_read() {
    let witness = Witness::new(|saves, park| view_after_a_while(saves, park, "tank"));
    witness.assert_notices("\"power\": 2.0", "\"power\": 0.5");
}

#[test]
fn the_seagulls_tuning_is_read() {
    let witness = Witness::new(|saves, park| view_after_a_while(saves, park, "seagull"));
    witness.assert_notices("\"speed\": 1.3", "\"speed\": 0.5");
}
