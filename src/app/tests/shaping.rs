//! The shaping tools and the ride's readings, each with a mouse and with a pointer and select.

use glam::DVec3;
use serde_json::json;

use super::tester::{JOINT, PIECE, Tester, assert_near, assert_says, both};
use crate::input::{Key, RIGHT};
use crate::math::Pose;

impl Tester {
    /// Takes hold of a joint and moves it a little, without letting go.
    fn nudge_a_joint(&mut self) {
        let way = if self.headset.is_some() { 0.02 } else { 10.0 };
        let to = self.place(JOINT) + DVec3::X * way;
        self.point(JOINT);
        self.press();
        self.aim(RIGHT, to);
    }
}

#[test]
fn a_newcomer_gets_a_looping_circuit_in_eight_presses() {
    for mut tester in both() {
        let state = tester.select(&[
            "New",
            "Elements",
            "Lift and drop",
            "Build",
            "Loop",
            "Build",
            "Auto-complete",
            "Build",
        ]);
        assert_eq!(state["completes"], true);
        assert_eq!(state["inversions"], 1);
        assert_eq!(state["warnings"], json!([]));
    }
}

#[test]
fn a_completion_is_only_previewed_until_it_is_built_and_is_undone_in_one_step() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Elements", "Lift and drop", "Build"]);
    let open = tester.track();
    tester.select(&["Auto-complete"]);
    assert_eq!(tester.track(), open);
    assert_eq!(tester.select(&["Build"])["closed"], true);
    tester.select(&["Undo"]);
    assert_eq!(tester.track(), open);
}

#[test]
fn an_offer_that_cannot_be_built_says_why_and_changes_nothing() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Elements", "Loop"]);
    let state = tester.key(Key::Enter);
    assert_eq!(state["pieces"], 1);
    assert_says(&state["notice"], "too slow");
}

#[test]
fn a_dragged_joint_moves_only_nearby_track() {
    for mut tester in both() {
        let before = tester.track();
        tester.select(&["Joints"]);
        tester.nudge_a_joint();
        assert_eq!(tester.release()["closed"], true);
        let after = tester.track();
        let moved = before.joints().iter().zip(after.joints()).filter(|(a, b)| a != b).count();
        assert!((1..before.joints().len() / 4).contains(&moved), "{moved}");
    }
}

#[test]
fn track_is_recoloured_while_a_joint_is_dragged() {
    for mut tester in both() {
        tester.select(&["Colour by Vertical", "Joints"]);
        let before = tester.game.scene().tints.clone();
        tester.nudge_a_joint();
        assert_ne!(tester.game.scene().tints, before);
    }
}

#[test]
fn a_dragged_joint_shows_its_figures() {
    for mut tester in both() {
        tester.select(&["Joints"]);
        tester.nudge_a_joint();
        let game = tester.game.view();
        let readout = game.editor.readout(&game.view).unwrap();
        let names: Vec<_> = readout.iter().map(|line| line.name).collect();
        assert_eq!(names, ["Height", "Slope", "Bank", "Radius", "Speed"]);
    }
}

#[test]
fn a_joint_takes_an_exact_number_from_the_keys_or_the_keypad() {
    for mut tester in both() {
        tester.build(&["Straight", "Straight"]);
        tester.select(&["Joints", "joint 3"]);
        tester.enter("Height", if tester.headset.is_some() { "6.25" } else { "6,25" });
        assert!((tester.track().joints()[3].pose.position.y - 6.25).abs() < 1e-9);
    }
}

#[test]
fn a_stretch_is_mirrored_copied_and_pasted() {
    for mut tester in both() {
        tester.build(&["Straight", "Turn left", "Turn left"]);
        tester.select(&["Stretch", "piece 2", "piece 3", "Mirror", "Copy", "Paste", "Build"]);
        let track = tester.track();
        assert_eq!(track.piece_count(), 6);
        assert!(track.joints()[6].pose.forward.distance(DVec3::NEG_X) < 1e-6);
        assert!(track.joints()[6].pose.position.z > track.joints()[0].pose.position.z + 20.0);
    }
}

#[test]
fn a_piece_is_split_and_added_to_in_the_middle() {
    for mut tester in both() {
        tester.build(&["Straight", "Straight"]);
        assert_eq!(tester.select(&["piece 1", "Split"])["pieces"], 4);
        assert!((tester.select(&["Insert"])["length"].as_f64().unwrap() - 48.0).abs() < 0.3);
    }
}

#[test]
fn a_sweep_of_the_hand_with_a_twist_draws_banked_track() {
    let mut tester = Tester::in_a_headset();
    tester.build(&[]);
    tester.select(&["Draw", "Leave it open"]);
    let start = tester.place("end");
    tester
        .with_hand(RIGHT, |hand| hand.aim = Pose::new(start, DVec3::new(1.0, -0.5, 0.0), DVec3::Y));
    tester.press();
    for step in 0..60 {
        let sweep = DVec3::new(0.01, 0.001, -0.0001 * f64::from(step));
        tester.with_hand(RIGHT, |hand| {
            hand.aim = Pose { position: hand.aim.position + sweep, ..hand.aim.rolled(-0.01) }
        });
    }
    assert!(tester.release()["length"].as_f64() > Some(50.0));
    assert!((tester.track().joints().last().unwrap().pose.bank() + 0.55).abs() < 0.1);
}

#[test]
fn pointing_at_the_track_marks_the_graph() {
    for mut tester in both() {
        tester.point(PIECE);
        assert!(tester.game.view().view.distance_of_interest().is_some());
    }
}

#[test]
fn a_ride_starts_at_speed_from_the_place_that_is_marked_on_the_graph() {
    for mut tester in both() {
        tester.select(&["Graph plot"]);
        let view = tester.game.view().view;
        let expected = view.coaster().report.passing(view.mark().unwrap()).unwrap();
        assert!(expected.speed > 8.0);
        assert_near(&tester.select(&["Ride from here"])["ride"]["speed"], expected.speed);
        assert!(tester.eye().distance(expected.position) < 4.0);
    }
}

#[test]
fn a_second_coaster_is_added_and_named() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New"]);
    tester.add_a_coaster();
    tester.select(&["Rename"]);
    tester.type_text("Swift");
    tester.key(Key::Enter);
    let names: Vec<_> = tester.park().coasters.iter().map(|coaster| &coaster.name).collect();
    assert_eq!(names, ["Coaster", "Swift"]);
}
