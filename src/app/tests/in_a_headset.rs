//! What is particular to hands and a head.

use glam::{DQuat, DVec3, Vec2};

use super::tester::{PIECE, Tester, assert_near};
use crate::input::{HeadsetInput, LEFT, RIGHT};
use crate::math::Pose;
use crate::ui::hand_labels;

impl Tester {
    /// What the right hand's label says that its buttons do.
    fn label(&self) -> Vec<String> {
        let [_, label] = hand_labels(&self.game.view());
        label.unwrap().into_iter().map(|line| line.text).collect()
    }

    /// Has a bone bent, and not yet let go of.
    fn bend_a_bone(&mut self) {
        let shape = self.select(&[PIECE])["shape"].take();
        self.point("last bone");
        self.press();
        assert_ne!(self.turn_wrist(DVec3::Y, 10.0)["shape"], shape);
    }
}

#[test]
fn a_turn_of_the_wrist_turns_inclines_and_banks_together_and_each_step_is_felt() {
    let mut tester = Tester::in_a_headset();
    tester.build(&["Straight"]);
    tester.select(&["Open end", "piece 1"]);
    // Reach out and touch the bone, pointing away from it.
    let bone = tester.place("last bone");
    tester.with_hand(RIGHT, |hand| hand.aim = Pose::new(bone, DVec3::Y, DVec3::Z));
    tester.press();
    let ticks = tester.ticks;
    tester.turn_wrist(DVec3::Y, -30.0);
    tester.turn_wrist(DVec3::Z, 20.0);
    tester.turn_wrist(DVec3::X, 40.0);
    tester.with_hand(RIGHT, |hand| hand.aim.position.x += 0.06 + 4.0 / 70.0);
    let shape = tester.release()["shape"].take();
    assert_near(&shape["turn"], 30.0);
    assert_near(&shape["incline"], 20.0);
    assert_near(&shape["bank"], 40.0);
    assert!((16.5..17.5).contains(&shape["length"].as_f64().unwrap()), "{shape}");
    assert!(tester.ticks >= ticks + 4);
}

#[test]
fn the_table_is_moved_and_resized_with_a_pointer_and_select_alone() {
    let mut tester = Tester::with_simple_controllers();
    tester.build(&["Turn left"; 4]);
    let aside = tester.place("park centre") + DVec3::X * 0.2;
    tester.drag("park centre", aside);
    assert!(tester.place("park centre").distance(aside) < 1e-6);
    assert_near(&tester.select(&["Spin left", "Raise", "Bigger"])["scale"], 70.0 / 1.5);
    assert_near(&tester.select(&["Life size"])["scale"], 1.0);
}

#[test]
fn a_circuit_is_closed_ridden_and_named_with_a_pointer_and_select_alone() {
    let mut tester = Tester::with_simple_controllers();
    tester.build(&["Turn left"; 4]);
    assert_eq!(tester.select(&["Join ends"])["closed"], true);
    assert_eq!(tester.select(&["Ride", "Go"])["ride"]["moving"], true);
    assert_eq!(tester.select(&["To station"])["ride"]["moving"], false);
    assert!(tester.select(&["Leave"])["ride"].is_null());
    assert_eq!(tester.select(&["Save as", "H", "i", "x", "Backspace", "Save"])["park"], "Hi");
}

#[test]
fn the_grips_scale_the_table() {
    let mut tester = Tester::in_a_headset();
    let scale = tester.settle()["scale"].as_f64().unwrap();
    tester.with_hand(LEFT, |hand| hand.aim.position = DVec3::new(-0.2, 1.35, -0.3));
    for hand in [LEFT, RIGHT] {
        tester.with_hand(hand, |hand| {
            hand.aim = Pose::new(hand.aim.position, DVec3::NEG_Y, DVec3::NEG_Z)
        });
        tester.with_hand(hand, |hand| hand.grab = Some(true));
    }
    assert_near(&tester.with_hand(RIGHT, |hand| hand.aim.position.x += 0.4)["scale"], scale / 2.0);
}

#[test]
fn the_radial_menu_picks_a_tool_by_a_tilt_of_the_hand() {
    let mut tester = Tester::in_a_headset();
    tester.with_hand(RIGHT, |hand| hand.menu = Some(true));
    tester.point("Erase (menu)");
    assert_eq!(tester.with_hand(RIGHT, |hand| hand.menu = Some(false))["tool"], "Erase");
}

#[test]
fn the_radial_menu_picks_a_tool_by_the_stick_which_then_moves_nothing() {
    let mut tester = Tester::in_a_headset();
    let away_from_the_head =
        |hand: &Pose| Pose::new(hand.position, hand.position - DVec3::Y * 1.6, DVec3::Y);
    let scale =
        tester.with_hand(LEFT, |hand| hand.aim = away_from_the_head(&hand.aim))["scale"].take();
    tester.with_hand(LEFT, |hand| hand.menu = Some(true));
    tester.with_hand(LEFT, |hand| hand.menu = Some(false));
    tester.with_hand(LEFT, |hand| hand.stick = Some(Vec2::new(-0.5, 0.87)));
    let state = tester.with_hand(LEFT, |hand| hand.stick = Some(Vec2::ZERO));
    assert_eq!(state["tool"], "Move");
    assert_eq!(state["scale"], scale);
}

#[test]
fn a_panel_is_moved_with_one_hand_and_resized_with_two() {
    let mut tester = Tester::with_simple_controllers();
    let width = |tester: &Tester| tester.place("New").distance(tester.place("Ride"));
    let bar = tester.place("Park panel");
    let width_before = width(&tester);
    tester.point("Park panel");
    tester.press();
    tester.with_hand(RIGHT, |hand| hand.aim.position.y += 0.2);
    assert!(tester.place("Park panel").distance(bar + DVec3::Y * 0.2) < 1e-4);

    tester.aim(LEFT, bar + DVec3::new(-0.2, 0.2, 0.0));
    tester.with_hand(LEFT, |hand| hand.select = true);
    tester.with_hand(LEFT, |hand| hand.aim.position.x -= 0.1);
    assert!((width(&tester) / width_before - 1.5).abs() < 1e-3);
}

#[test]
fn losing_focus_cancels_a_drag() {
    let mut tester = Tester::in_a_headset();
    let track = tester.track();
    tester.bend_a_bone();
    tester.focused = false;
    assert_eq!(tester.settle()["holding"], false);
    assert_eq!(tester.track(), track);
}

#[test]
fn a_controller_that_is_lost_for_good_holds_on_a_while_and_then_keeps_the_bend() {
    let mut tester = Tester::in_a_headset();
    let track = tester.track();
    tester.bend_a_bone();
    tester.headset.as_mut().unwrap().hands[RIGHT] = None;
    assert_eq!(tester.wait(1)["holding"], true);
    assert_eq!(tester.wait(3)["holding"], false);
    assert_ne!(tester.track(), track);
}

#[test]
fn losing_focus_pauses_the_ride() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Ride", "Go"]);
    tester.wait(3);
    tester.focused = false;
    let eye = tester.eye();
    tester.wait(3);
    assert_eq!(tester.eye(), eye);
}

#[test]
fn the_rider_is_life_size_facing_forward_and_the_head_moves_freely() {
    let mut tester = Tester::in_a_headset();
    let head = Pose::new(DVec3::new(1.0, 1.2, 2.0), DVec3::new(1.0, -0.4, 1.0), DVec3::Y);
    *tester.head() = Some(head);
    tester.headset.as_mut().unwrap().recentred = true;
    tester.settle();
    tester.select(&["Ride", "Go"]);
    tester.wait(20);
    let seat = tester.ride().view;
    let stage = tester.game.systems.stage();
    assert!(stage.to_park(head.position).distance(seat.position) < 1e-9);
    assert!((stage.rotation * head.levelled().forward).distance(seat.forward) < 1e-9);
    assert!(
        stage.to_park(head.position + DVec3::Y * 0.3).distance(seat.position + seat.up * 0.3)
            < 1e-9
    );
}

#[test]
fn recentring_brings_the_table_and_the_panels_round_with_the_head() {
    let mut tester = Tester::in_a_headset();
    let before = tester.game.places();
    let turn = DQuat::from_rotation_y(2.0);
    let shift = DVec3::new(1.0, -0.4, 3.0);
    *tester.head() = Some(Pose { position: DVec3::Y * 1.6 + shift, ..Pose::ORIGIN.rotated(turn) });
    tester.headset.as_mut().unwrap().recentred = true;
    tester.settle();
    for name in ["piece 0", "Ride"] {
        assert!(tester.place(name).distance(turn * before[name] + shift) < 1e-6, "{name}");
    }
}

#[test]
fn the_table_waits_for_the_first_valid_head() {
    let mut tester = Tester::new(tempfile::tempdir().unwrap(), Some(HeadsetInput::default()));
    tester.wait(1);
    *tester.head() = Some(Pose::new(DVec3::new(5.0, 1.1, 0.0), DVec3::X, DVec3::Y));
    tester.settle();
    let middle = tester.game.view().view.park.track_bounds().centre.with_y(0.0);
    let in_room = tester.game.systems.stage().to_room(middle.as_dvec3());
    assert!(in_room.distance(DVec3::new(5.9, 0.5, 0.0)) < 0.2);
}

#[test]
fn a_label_names_only_the_buttons_that_the_controller_has() {
    let mut tester = Tester::with_simple_controllers();
    tester.point(PIECE);
    assert_eq!(tester.label(), ["Select piece"]);
}

#[test]
fn a_buttons_help_goes_when_the_pointer_leaves_the_panel() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Erase"]);
    assert_eq!(tester.point(PIECE)["hint"], "Erase this piece.");
}

#[test]
fn a_label_follows_what_is_going_on() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Ride"]);
    tester.aim(RIGHT, DVec3::Y * 9.0);
    assert_eq!(tester.label(), ["Go", "Go", "Leave the ride"]);
}
