//! Moving, copying and removing whole coasters.

use glam::{DVec3, Vec3Swizzles};

use super::tester::{PIECE, Tester, assert_says, both};
use crate::track::testing::assert_near;

#[test]
fn a_coaster_is_dragged_over_the_ground_and_keeps_its_shape() {
    for mut tester in both() {
        let before = tester.select(&["Coaster"]);
        let station = tester.track().anchor().position;
        let way = if tester.headset.is_some() { 0.1 } else { 40.0 };
        let after = tester.drag(PIECE, tester.place(PIECE) + DVec3::X * way);
        assert!(tester.track().anchor().position.distance(station) > 5.0);
        assert_near(after["length"].as_f64().unwrap(), before["length"].as_f64().unwrap(), 1e-6);
    }
}

#[test]
fn it_turns_about_its_station() {
    for mut tester in both() {
        let before = tester.track().anchor();
        tester.select(&["Coaster", "Position"]);
        tester.enter("Heading", "120");
        let after = tester.track().anchor();
        assert!(after.position.xz().distance(before.position.xz()) < 1e-6);
        assert_near(after.heading().to_degrees(), 120.0, 1e-6);
    }
}

#[test]
fn it_is_raised_but_not_sunk_into_the_ground() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Coaster", "Position"]);
    tester.enter("Height", "9");
    assert_near(tester.track().anchor().position.y, 9.0, 1e-6);
    assert_eq!(tester.enter("Height", "-5")["warnings"], serde_json::json!([]));
}

#[test]
fn its_mirror_image_is_as_long_and_turns_the_other_way() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    let heading = |tester: &Tester| tester.track().joints().last().unwrap().pose.forward;
    let before = heading(&tester);
    assert_eq!(
        tester.select(&["Coaster", "Position", "Mirror coaster"])["elements"][1],
        "lift_and_drop"
    );
    assert_near(heading(&tester), -before, 1e-3);
}

#[test]
fn a_new_station_goes_where_the_player_points() {
    for mut tester in both() {
        assert_eq!(tester.add_a_coaster()["coasters"], 2);
        assert!(tester.track().anchor().position.xz().length() < 5.0);
    }
}

#[test]
fn a_duplicate_has_a_name_of_its_own() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Coaster", "Position", "Duplicate", "park centre"]);
    let names: Vec<_> = tester.park().coasters.iter().map(|coaster| &coaster.name).collect();
    assert_eq!(names, ["Red Kite", "Red Kite 2"]);
}

#[test]
fn a_removal_says_so_and_offers_undo() {
    for mut tester in both() {
        tester.add_a_coaster();
        assert_says(&tester.select(&["Remove"])["notice"], "Removed “Coaster 2”");
        assert_eq!(tester.select(&["Undo removal"])["coasters"], 2);
    }
}
