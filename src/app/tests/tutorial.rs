//! The first coaster, step by step.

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
fn each_step_is_shown_by_the_ghost_hand_and_waits_for_the_player() {
    for mut tester in both() {
        tester.select(&["Settings", "Tutorial"]);
        tester.waits_at("Draw");
        assert!(tester.game.ui.demonstration(&tester.game.view()).is_some());
        tester.draw_a_circuit();
        tester.waits_at("Ride");
        tester.select(&["Ride"]);
        tester.waits_at("Ride");
        assert_eq!(tester.select(&["Go"])["ride"]["moving"], true);
        assert_eq!(tester.wait(90)["tutorial"], "Bend");
        tester.select(&["Leave"]);
        tester.waits_at("Bend");
        assert!(tester.game.ui.demonstration(&tester.game.view()).is_some());
        tester.raise_the_top(6.0);
        tester.waits_at("RideAgain");
        assert_eq!(tester.select(&["Ride", "Go", "Leave"])["tutorial"], "Finished");
        assert!(tester.select(&["Done"])["tutorial"].is_null());
        assert_eq!(tester.restarted().settle()["completes"], true);
    }
}

#[test]
fn starting_it_never_drops_work() {
    let mut tester = Tester::at_the_first_start();
    tester.add_a_coaster();
    let state = tester.select(&["Show me", "Cancel"]);
    assert!(state["tutorial"].is_null());
    assert_eq!(state["coasters"], 5);
}

#[test]
fn once_skipped_it_is_not_offered_again() {
    let mut tester = Tester::at_the_first_start();
    tester.select(&["Skip"]);
    tester.game.keep_work().unwrap();
    assert!(start_game(tester.folder.path(), None).probe()["tutorial"].is_null());
}
