//! What is particular to the mouse and the keys.

use glam::DVec3;
use serde_json::Value;

use super::tester::{PIECE, Tester, assert_near, assert_says};
use crate::input::{Key, RIGHT};
use crate::track::Section;

impl Tester {
    fn with_a_straight_selected() -> Self {
        let mut tester = Self::at_a_desk();
        tester.build(&["Straight"]);
        tester.select(&["Open end", "piece 1"]);
        tester
    }

    /// Drags a ring through an eighth of a turn, from a place that no other handle covers.
    fn drag_ring(&mut self, ring: &str) -> Value {
        let place = |eighth: usize| format!("{ring} ring {}", eighth % 8);
        let uncovered = (0..8).find(|&eighth| {
            self.point(&place(eighth));
            let game = self.game.view();
            game.editor.prompt(&game.view).action == ring
        });
        let from = uncovered.unwrap();
        self.drag(&place(from), self.place(&place(from + 1)))
    }
}

#[test]
fn each_ring_bends_its_own_angle_and_no_other() {
    for ring in ["Turn", "Incline", "Bank"] {
        let shape = Tester::with_a_straight_selected().drag_ring(ring)["shape"].take();
        for angle in ["turn", "incline", "bank"] {
            assert_near(&shape[angle], if angle == ring.to_lowercase() { 45.0 } else { 0.0 });
        }
    }
}

#[test]
fn keep_reach_stretches_a_piece_as_it_bends() {
    let mut tester = Tester::with_a_straight_selected();
    assert_near(&tester.select(&["Turn more"; 9])["shape"]["length"], 12.0 * 1.1107);
    assert_near(&tester.select(&["Turn less"; 9])["shape"]["length"], 12.0);
}

#[test]
fn keep_reach_can_be_switched_off_and_stays_off() {
    let mut tester = Tester::with_a_straight_selected();
    tester.select(&["Keep reach"]);
    assert_near(&tester.select(&["Turn more"; 9])["shape"]["length"], 12.0);
    assert!(!tester.restarted().settings().keep_reach);
}

#[test]
fn the_arrow_and_then_a_bone_follow_the_mouse() {
    let mut tester = Tester::with_a_straight_selected();
    let along = tester.place("bone 9") - tester.place("bone 4");
    let longer = tester.drag("Length arrow", tester.place("Length arrow") + along);
    assert!(longer["shape"]["length"].as_f64() > Some(16.0), "{longer}");
    let raised = tester.drag("bone 9", tester.place("bone 9") - DVec3::Y * 70.0);
    assert!(raised["shape"]["incline"].as_f64() > Some(10.0), "{raised}");
}

#[test]
fn escape_lets_go_of_a_bend_and_changes_nothing() {
    let mut tester = Tester::at_a_desk();
    let shape = tester.select(&[PIECE])["shape"].take();
    let track = tester.track();
    tester.point("bone 9");
    tester.press();
    assert_ne!(tester.aim(RIGHT, tester.place("bone 9") - DVec3::Y * 20.0)["shape"], shape);
    tester.key(Key::Escape);
    assert_eq!(tester.release()["shape"], shape);
    assert_eq!(tester.track(), track);
}

#[test]
fn pulled_track_ends_under_the_mouse() {
    let mut tester = Tester::at_a_desk();
    tester.build(&[]);
    let target = tester.place("end") + DVec3::new(230.0, -60.0, 0.0);
    assert!(tester.drag("end", target)["pieces"].as_u64() > Some(2));
    assert!(tester.place("end").distance(target) < 50.0);
}

#[test]
fn the_wheel_raises_pulled_track_into_a_lift() {
    let mut tester = Tester::at_a_desk();
    tester.build(&[]);
    let target = tester.place("end") + DVec3::new(230.0, -60.0, 0.0);
    tester.point("end");
    tester.press();
    tester.mouse.wheel = 5.0;
    tester.aim(RIGHT, target);
    tester.release();
    let track = tester.track();
    assert!((track.joints().last().unwrap().pose.position.y - 13.5).abs() < 1e-6);
    assert_eq!(track.section(1), Some(Section::LIFT));
}

#[test]
fn a_piece_in_the_middle_cannot_be_pulled_off_and_the_player_is_told() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Straight", "Turn left"]);
    assert!(tester.select(&["Move", "piece 1"])["notice"].is_string());
}

#[test]
fn an_end_piece_is_pulled_off_and_snapped_on_elsewhere_in_one_step() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Straight", "Turn left"]);
    let before = tester.track();
    tester.select(&["Move"]);
    assert_eq!(tester.drag("piece 2", tester.place("start"))["pieces"], 3);
    assert!(tester.game.view().view.coaster().layout().extent().start < -11.0);
    tester.ctrl(Key::Z);
    assert_eq!(tester.track(), before);
}

#[test]
fn a_piece_goes_into_the_ground_but_is_refused_in_the_water() {
    assert_eq!(Tester::at_a_desk().select(&["New", "Hill down", "end"])["pieces"], 2);
    let mut tester = Tester::at_a_desk();
    tester.select(&["New"]);
    tester.flood();
    let state = tester.select(&["Hill down", "end"]);
    assert_eq!(state["pieces"], 1);
    assert_says(&state["notice"], "water");
}

#[test]
fn every_kind_of_edit_is_undone_and_redone() {
    let mut tester = Tester::at_a_desk();
    let mut states = vec![tester.track()];
    let edits: [&[&str]; 5] =
        [&[PIECE, "Bank more"], &["Brake"], &["Speed more"], &["Delete"], &["Join ends"]];
    for edit in edits {
        tester.select(edit);
        assert_ne!(states.last(), Some(&tester.track()), "{edit:?}");
        states.push(tester.track());
    }
    for state in states.iter().rev().skip(1) {
        tester.ctrl(Key::Z);
        assert_eq!(tester.track(), *state);
    }
    for state in &states[1..] {
        tester.ctrl(Key::Y);
        assert_eq!(tester.track(), *state);
    }
}

#[test]
fn off_the_end_the_rider_goes_back_to_building_and_the_train_flies_on_for_a_while() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Ride", "Go"]);
    assert!(tester.wait(5)["ride"].is_null());
    assert!(tester.circuit().wreck.is_some());
    tester.wait(10);
    assert!(tester.circuit().wreck.is_none());
}

#[test]
fn one_key_brings_a_stalled_train_back() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Hill up", "Straight"]);
    tester.select(&["piece 2", "Plain", "Ride"]);
    let start = tester.eye();
    tester.key(Key::Space);
    assert_says(&tester.wait(15)["hint"], "The train has stalled. R returns it");
    assert_eq!(tester.key(Key::R)["ride"]["moving"], false);
    assert_eq!(tester.eye(), start);
}

#[test]
fn dragged_ground_stays_under_the_mouse() {
    let mut tester = Tester::at_a_desk();
    tester.build(&[]);
    let target = tester.place("park centre") + DVec3::new(90.0, 60.0, 0.0);
    tester.drag("park centre", target);
    assert!(tester.place("park centre").distance(target) < 1.0);
}

#[test]
fn the_wheel_zooms() {
    let mut tester = Tester::at_a_desk();
    tester.build(&[]);
    tester.point("park centre");
    let height = tester.eye().y;
    tester.mouse.wheel = 3.0;
    tester.settle();
    assert!(tester.eye().y < height * 0.8);
}

#[test]
fn the_right_button_orbits() {
    let mut tester = Tester::at_a_desk();
    tester.build(&[]);
    tester.point("park centre");
    let eye = tester.eye();
    tester.mouse.right = true;
    tester.aim(RIGHT, tester.place("park centre") + DVec3::X * 90.0);
    assert!(tester.eye().distance(eye) > 5.0);
    assert!((tester.eye().y - eye.y).abs() < 1e-6);
}
