//! Keeping track as blueprints, and placing them.

use serde_json::json;

use super::tester::{Tester, assert_says, both};

#[test]
fn an_element_is_kept_and_placed_in_another_park() {
    for mut tester in both() {
        tester.build_elements(&["Lift and drop", "Loop"]);
        tester.select(&[
            "Graph element 2",
            "Save blueprint",
            "Save",
            "New",
            "Don't save",
            "Elements",
            "Lift and drop",
            "Build",
        ]);
        let state = tester.select(&["Blueprints", "Loop", "Build"]);
        assert_eq!(state["elements"], json!(["station", "lift_and_drop", "loop"]));
    }
}

/// Meadow Run, as the one file of a blueprint.
fn sent_by_a_friend() -> Vec<u8> {
    let mut friend = Tester::at_a_desk();
    friend.select(&["Position", "Save blueprint", "Save"]);
    std::fs::read(friend.folder.path().join("blueprints/Red Kite.blueprint")).unwrap()
}

fn drop_on_a_new_park(file: &[u8]) -> Tester {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New"]);
    let path = tester.folder.path().join("Gift.blueprint");
    std::fs::write(&path, file).unwrap();
    tester.game.open_dropped(&path);
    tester.settle();
    tester
}

#[test]
fn a_friends_coaster_is_dropped_on_the_window_and_set_down_however_their_editor_saved_it() {
    let clean = String::from_utf8(sent_by_a_friend()).unwrap();
    let utf_16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        clean.clone().into_bytes(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf_16,
    ] {
        let mut tester = drop_on_a_new_park(&file);
        let state = tester.select(&["park centre"]);
        assert_eq!(state["coasters"], 2);
        assert_eq!(state["completes"], true);
    }
}

#[test]
fn a_damaged_blueprint_is_named_with_its_line() {
    let file = sent_by_a_friend();
    assert_says(
        &drop_on_a_new_park(&file[..file.len() / 2]).settle()["error"],
        "Gift.blueprint, line ",
    );
}

#[test]
fn one_from_a_newer_airtime_says_so() {
    let newer = String::from_utf8(sent_by_a_friend()).unwrap().replace("version: 1", "version: 2");
    assert_says(&drop_on_a_new_park(newer.as_bytes()).settle()["error"], "from a newer Airtime");
}

#[test]
fn a_blueprint_of_the_same_name_replaces_nothing() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Position", "Save blueprint", "Save", "Save blueprint", "Save"]);
    assert_eq!(std::fs::read_dir(tester.folder.path().join("blueprints")).unwrap().count(), 2);
}
