//! The first coaster, step by step.

use glam::DVec3;

use super::tester::{Tester, both, start_game};

impl Tester {
    /// However long they do nothing, the step stays.
    #[track_caller]
    fn waits_at(&mut self, step: &str) {
        assert_eq!(self.wait(3)["tutorial"], step);
    }

    fn at_the_first_start() -> Self {
        let mut tester = Self::at_a_desk();
        tester.game = start_game(tester.folder.path(), None);
        tester.waits_at("Invitation");
        tester
    }
}

#[test]
fn each_step_waits_for_the_player_and_the_last_leaves_a_saved_coaster() {
    for mut tester in both() {
        tester.select(&["Settings", "Tutorial"]);
        tester.waits_at("MoveThePark");
        let way = if tester.headset.is_some() { 0.1 } else { 120.0 };
        tester.drag("park centre", tester.place("park centre") - DVec3::X * way);
        tester.waits_at("LayTrack");
        tester.select(&["Straight", "end"]);
        tester.waits_at("LayTrack");
        tester.select(&["end", "piece 2"]);
        tester.waits_at("Bend");
        tester.select(&["Turn more", "Turn more"]);
        tester.waits_at("AddALift");
        tester.select(&["Elements", "Lift and drop", "Build", "Auto-complete"]);
        tester.waits_at("Complete");
        tester.select(&["Build", "Ride"]);
        tester.waits_at("Ride");
        tester.select(&["Go"]);
        assert_eq!(tester.wait(120)["tutorial"], "Save");
        assert_eq!(tester.select(&["Leave", "Save"])["tutorial"], "Finished");
        assert!(tester.select(&["Done"])["tutorial"].is_null());
        assert_eq!(tester.restarted().settle()["completes"], true);
    }
}

#[test]
fn starting_it_never_drops_work() {
    let state = Tester::at_the_first_start().select(&["Add one", "Show me", "Cancel"]);
    assert!(state["tutorial"].is_null());
    assert_eq!(state["coasters"], 4);
}

#[test]
fn once_skipped_it_is_not_offered_again() {
    let mut tester = Tester::at_the_first_start();
    tester.select(&["Skip"]);
    tester.game.keep_work().unwrap();
    assert!(start_game(tester.folder.path(), None).probe()["tutorial"].is_null());
}
