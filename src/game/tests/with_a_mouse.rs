use egui::Key;

use super::*;
use crate::track::Section;

/// Drags a ring through an eighth of a turn, from a place that no other handle covers.
fn drag_ring(player: &mut Player, ring: &str) -> Value {
    let eighth = (0..8).find(|eighth| {
        player.point(&format!("{ring} ring {eighth}"));
        player.game.hint().action == ring
    });
    let eighth = eighth.unwrap();
    player.drag(
        &format!("{ring} ring {eighth}"),
        player.place(&format!("{ring} ring {}", (eighth + 1) % 8)),
    )
}

#[test]
fn each_ring_bends_its_own_angle_and_no_other() {
    for (ring, changed) in [("Turn", "turn"), ("Incline", "incline"), ("Bank", "bank")] {
        let mut player = Player::at_a_desk();
        player.build(&["Straight"]);
        player.select(&["Open end", "piece 1"]);
        let shape = drag_ring(&mut player, ring)["shape"].take();
        for angle in ["turn", "incline", "bank"] {
            assert_near(&shape[angle], if angle == changed { 45.0 } else { 0.0 });
        }
    }
}

#[test]
fn keep_reach_stretches_a_bent_piece_and_can_be_switched_off() {
    for (keep, length) in [(true, 12.0 * 1.1107), (false, 12.0)] {
        let mut player = Player::at_a_desk();
        player.build(&["Straight"]);
        player.select(if keep { &["piece 1"] } else { &["piece 1", "Keep reach"] });
        assert_near(&player.select(&["Turn more"; 9])["shape"]["length"], length);
        assert_near(&player.select(&["Turn less"; 9])["shape"]["length"], 12.0);
        assert_eq!(player.restarted().game.files.settings.keep_reach, keep);
    }
}

#[test]
fn a_bone_or_the_arrow_follows_the_mouse() {
    let mut player = Player::at_a_desk();
    player.build(&["Straight"]);
    player.select(&["Open end", "piece 1"]);
    let along = player.place("bone 9") - player.place("bone 4");
    let longer = player.drag("Length arrow", player.place("Length arrow") + along);
    assert!(longer["shape"]["length"].as_f64() > Some(16.0), "{longer}");
    let raised = player.drag("bone 9", player.place("bone 9") - DVec3::Y * 70.0);
    assert!(raised["shape"]["incline"].as_f64() > Some(10.0), "{raised}");
}

#[test]
fn escape_lets_go_of_a_bend_and_changes_nothing() {
    let mut player = Player::at_a_desk();
    let before = (player.select(&["piece 13"])["shape"].take(), player.track());
    player.point("bone 9");
    player.hold(true);
    assert_ne!(player.aim(RIGHT, player.place("bone 9") - DVec3::Y * 20.0)["shape"], before.0);
    player.key(Key::Escape, false);
    assert_eq!((player.hold(false)["shape"].take(), player.track()), before);
}

#[test]
fn pulled_track_ends_under_the_mouse_and_the_wheel_raises_it() {
    let mut player = Player::at_a_desk();
    player.build(&[]);
    let target = player.place("end") + DVec3::new(230.0, -60.0, 0.0);
    assert!(player.drag("end", target)["pieces"].as_u64() > Some(2));
    assert!(player.place("end").distance(target) < 50.0);

    player.select(&["Undo"]);
    player.point("end");
    player.hold(true);
    player.mouse.wheel = 5.0;
    player.aim(RIGHT, target);
    player.hold(false);
    let track = player.track();
    assert!((track.joints().last().unwrap().pose.position.y - 13.5).abs() < 1e-6);
    assert_eq!(track.section(1), Some(Section::LIFT));
}

#[test]
fn an_end_piece_is_pulled_off_and_snapped_on_elsewhere_in_one_step() {
    let mut player = Player::at_a_desk();
    player.build(&["Straight", "Turn left"]);
    let before = player.track();
    assert!(player.select(&["Move", "piece 1"])["notice"].is_string());
    assert_eq!(player.drag("piece 2", player.place("start"))["pieces"], 3);
    assert!(player.game.document.layout(0).extent().start < -11.0);
    player.key(Key::Z, true);
    assert_eq!(player.track(), before);
}

#[test]
fn a_piece_that_would_hit_the_ground_is_refused_with_the_reason() {
    let mut player = Player::at_a_desk();
    let state = player.select(&["New", "Hill down", "end"]);
    assert!(state["pieces"] == 1 && state["notice"].as_str().unwrap().contains("ground"));
}

#[test]
fn every_kind_of_edit_is_undone_and_redone() {
    let mut player = Player::at_a_desk();
    let mut states = vec![player.track()];
    let edits: [&[&str]; 5] =
        [&["piece 13", "Bank more"], &["Brake"], &["Speed more"], &["Delete"], &["Join ends"]];
    for edit in edits {
        player.select(edit);
        assert_ne!(states.last(), Some(&player.track()), "{edit:?}");
        states.push(player.track());
    }
    for state in states.iter().rev().skip(1) {
        player.key(Key::Z, true);
        assert_eq!(player.track(), *state);
    }
    for state in &states[1..] {
        player.key(Key::Y, true);
        assert_eq!(player.track(), *state);
    }
}

#[test]
fn off_the_end_the_rider_goes_back_to_building_and_the_cart_flies_on() {
    let mut player = Player::at_a_desk();
    player.select(&["New", "Ride", "Go"]);
    assert!(player.wait(5)["ride"].is_null());
    assert!(player.game.traffic.circuits[0].is_airborne());
    player.wait(10);
    assert!(!player.game.traffic.circuits[0].is_airborne());
}

#[test]
fn one_button_brings_a_stalled_cart_back() {
    let mut player = Player::at_a_desk();
    player.build(&["Hill up", "Straight"]);
    player.select(&["piece 2", "Plain", "Ride"]);
    let start = player.game.eye();
    player.key(Key::Space, false);
    assert!(player.wait(15)["hint"].as_str().unwrap().contains("stalled"));
    assert_eq!(player.key(Key::R, false)["ride"]["moving"], false);
    assert_eq!(player.game.eye(), start);
}

#[test]
fn the_camera_orbits_pans_and_zooms() {
    let mut player = Player::at_a_desk();
    player.build(&[]);
    let centre = player.place("park centre");
    let eye = player.game.eye();
    player.drag("park centre", centre + DVec3::new(90.0, 60.0, 0.0));
    assert!(player.place("park centre").distance(centre + DVec3::new(90.0, 60.0, 0.0)) < 1.0);

    player.mouse.wheel = 3.0;
    player.settle();
    assert!(player.game.eye().y < eye.y * 0.8);
    let station = player.place("piece 0");
    player.mouse.right = true;
    player.aim(RIGHT, centre);
    assert!(player.place("piece 0").distance(station) > 20.0);
}
