//! The palette, bare hands, and how little else stands before a player in a headset.

use glam::{DQuat, DVec3};

use super::tester::{Tester, assert_near, assert_says, headset};
use crate::input::{HandShape, LEFT, RIGHT, Skeleton};
use crate::math::Pose;

/// The steradians of a view of 100 degrees each way.
const VIEW: f64 = 2.51;

impl Tester {
    fn with_panels_closed() -> Self {
        let mut tester = Self::in_a_headset();
        tester.select(&["Panels (palette)"]);
        tester
    }

    fn shows_palette(&mut self) -> bool {
        self.settle()["places"]["Draw (palette)"].is_array()
    }

    /// Of one straight piece that runs along X, with a hand on its last bone.
    fn holding_a_bone() -> Self {
        let mut tester = Self::in_a_headset();
        tester.build(&["Straight"]);
        tester.select(&["Open end", "piece 1"]);
        let bone = tester.place("last bone");
        tester.with_hand(RIGHT, |hand| hand.aim = Pose::new(bone, DVec3::Y, DVec3::Z));
        tester.press();
        tester
    }
}

/// By Van Oosterom and Strackee's formula, for each half of the quadrilateral.
fn solid_angle(corners: [DVec3; 4], eye: DVec3) -> f64 {
    let [a, b, c, d] = corners.map(|corner| (corner - eye).normalize());
    let triangle = |a: DVec3, b: DVec3, c: DVec3| {
        2.0 * a.dot(b.cross(c)).abs().atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    triangle(a, b, c) + triangle(a, c, d)
}

#[test]
fn the_interface_covers_at_most_a_tenth_of_the_view() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Settings", "Tutorial"]);
    for _ in 0..2 {
        let covered: f64 =
            tester.game.ui.outlines().map(|panel| solid_angle(panel, DVec3::Y * 1.6)).sum();
        assert!(covered > 0.02 * VIEW && covered < 0.1 * VIEW, "{}", covered / VIEW);
        tester.draw_a_circuit();
    }
}

#[test]
fn even_with_the_panels_open_nothing_stands_above_the_eyes_or_in_the_ground() {
    let tester = Tester::in_a_headset();
    let stage = tester.game.systems.stage();
    for corner in tester.game.ui.outlines().flatten() {
        assert!(corner.y <= 1.6, "{corner}");
        assert!(tester.park().land.terrain.headroom(stage.to_park(corner)) > 0.0, "{corner}");
    }
}

#[test]
fn a_tool_is_taken_from_the_palette_by_touch_alone() {
    let mut tester = Tester::with_panels_closed();
    let stand = tester.place("Erase (palette)");
    let outward = (DVec3::Y * 1.6 - stand).normalize();
    assert_eq!(
        tester.with_hand(RIGHT, |hand| hand.aim.position = stand + outward * 0.05)["tool"],
        "Shape"
    );
    assert_eq!(
        tester.with_hand(RIGHT, |hand| hand.aim.position = stand + outward * 0.01)["tool"],
        "Erase"
    );
}

#[test]
fn a_bare_hand_shows_the_palette_only_with_its_palm_up() {
    let mut tester = Tester::with_panels_closed();
    for (back_of_hand, is_shown) in [(DVec3::Y, false), (DVec3::NEG_Y, true), (DVec3::X, false)] {
        tester.with_hand(LEFT, |hand| {
            let palm = Pose::new(hand.aim.position, DVec3::NEG_Z, back_of_hand);
            hand.skeleton = Some(Skeleton::posed(palm, LEFT, HandShape::Pointing));
        });
        assert_eq!(tester.shows_palette(), is_shown, "{back_of_hand}");
    }
}

#[test]
fn no_bone_is_shorter_than_two_centimetres_unless_its_piece_is() {
    let mut tester = Tester::in_a_headset();
    tester.build(&["Straight"]);
    tester.select(&["piece 1"]);
    for _ in 0..3 {
        let state = tester.select(&["Smaller"]);
        let bones = state["places"]
            .as_object()
            .unwrap()
            .keys()
            .filter(|name| name.starts_with("bone "))
            .count();
        assert_eq!(bones, (12.0 / state["scale"].as_f64().unwrap() / 0.02 + 1e-9) as usize);
    }
}

#[test]
fn a_bone_that_is_pulled_up_bends_its_piece_up() {
    let mut tester = Tester::holding_a_bone();
    tester.with_hand(RIGHT, |hand| hand.aim.position.y += 0.06);
    assert!(tester.release()["shape"]["incline"].as_f64() > Some(15.0));
}

#[test]
fn so_does_one_that_is_pulled_from_afar() {
    let mut tester = Tester::in_a_headset();
    tester.build(&["Straight"]);
    tester.select(&["Open end", "piece 1"]);
    tester.point("last bone");
    tester.press();
    tester.with_hand(RIGHT, |hand| hand.aim.position.y += 0.05);
    assert!(tester.release()["shape"]["incline"].as_f64() > Some(10.0));
}

#[test]
fn a_bare_hand_touches_the_palette_with_the_tip_of_its_index_finger() {
    let mut tester = Tester::with_panels_closed();
    let stand = tester.place("Erase (palette)");
    let outward = (DVec3::Y * 1.6 - stand).normalize();
    for height in [0.05, 0.01] {
        tester.with_hand(RIGHT, |hand| {
            let mut skeleton = Skeleton::behind(&hand.aim, RIGHT, HandShape::Pointing);
            skeleton.digits[1][3] = stand + outward * height;
            hand.skeleton = Some(skeleton);
        });
    }
    assert_eq!(tester.settle()["tool"], "Erase");
}

#[test]
fn two_hands_bend_a_piece_by_as_much_as_they_turn_against_each_other() {
    let mut tester = Tester::holding_a_bone();
    let root = tester.place("bone 0");
    tester.with_hand(LEFT, |hand| {
        hand.aim.position = root;
        hand.select = true;
    });
    tester.turn_wrist(DVec3::Y, -15.0);
    tester.with_hand(LEFT, |hand| {
        hand.aim = hand.aim.rotated(DQuat::from_rotation_y(25_f64.to_radians()))
    });
    assert_near(&tester.release()["shape"]["turn"], 40.0);
}

#[test]
fn a_refused_piece_does_not_offer_to_snap_on() {
    let mut tester = Tester::in_a_headset();
    tester.build(&[]);
    tester.flood();
    tester.select(&["Hill down"]);
    assert_says(&tester.point("end")["hint"], "water");
    assert_eq!(tester.game.view().editor.prompt(&tester.game.view().view).action, "Does not fit");
}

#[test]
fn a_rider_who_glances_aside_to_board_still_faces_along_the_track() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Panels (palette)"]);
    let glance = tester.head().unwrap().rotated(DQuat::from_rotation_y(0.5));
    *tester.head() = Some(glance);
    tester.settle();
    tester.select(&["Ride (palette)"]);
    let ahead = tester.game.systems.stage().rotation * DVec3::NEG_Z;
    assert!(ahead.angle_between(tester.ride().view.forward) < 3_f64.to_radians());
}

#[test]
fn the_welcome_asks_about_posture_and_hand_and_its_presets_can_be_chosen_again() {
    let mut tester = Tester::new(tempfile::tempdir().unwrap(), Some(headset()));
    assert!(tester.select(&["Seated", "Gentle"])["dialog"].is_null());
    assert!(tester.settings().comfort.seated);
    tester.select(&["Panels (palette)", "Settings", "Normal"]);
    assert_eq!(tester.settings().comfort.vignette, 50);
}

#[test]
fn the_seagull_waits_for_go() {
    let mut tester = Tester::in_a_headset();
    tester.open_the_showcase();
    tester.select(&["Rides", "Seagull", "Board"]);
    let perch = tester.eye();
    tester.wait(2);
    assert!(tester.eye().distance(perch) < 0.5);
    tester.select(&["Go"]);
    tester.wait(2);
    assert!(tester.eye().distance(perch) > 10.0);
}
