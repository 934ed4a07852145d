//! From an empty saves folder to riding a coaster of one's own, in four presses after the welcome.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, dvec3};
use serde_json::{Value, json};

use crate::checks::wait_for_the_train_to_move;
use crate::common::desktop::{DesktopPlayer, Xvfb};
use crate::common::sandbox::Sandbox;
use crate::common::{assert_contains, number};
use crate::headset::in_the_rig;
use crate::headset_player::{FIST, HeadsetPlayer};

const STROKE_STEPS: u32 = 16;

/// Most of the way round a unit circle.
fn circle(step: u32) -> (f64, f64) {
    (0.94 * TAU * f64::from(step) / f64::from(STROKE_STEPS)).sin_cos()
}

fn assert_is_a_good_ride(state: &Value) {
    assert_eq!(state["completes"], true);
    assert_eq!(state["warnings"], json!([]));
    assert!(number(&state["length"]) > 200.0, "{}", state["length"]);
}

#[test]
fn with_controllers() {
    in_the_rig(|sandbox| {
        let mut player = HeadsetPlayer::start(sandbox.folder(), &["--vr"]);
        draw_and_ride(&mut player, "controllers");
        assert_contains(&player.game.log(), "the runtime takes depth");
        player.game.interrupt();
        player.game.assert_ends_cleanly();
    });
}

#[test]
fn with_bare_hands() {
    in_the_rig(|sandbox| {
        let mut player = HeadsetPlayer::start(sandbox.folder(), &["--vr"]);
        player.put_the_controllers_down();
        draw_and_ride(&mut player, "bare");
        player.select("Leave");
        turn_a_palm_up_for_the_palette(&mut player);
        enlarge_the_park_with_two_fists(&mut player);
        player.pick_the_controllers_up();
        player.point_at("Erase (palette)");
        player.keep_picture("bare-6-controllers");
        assert_eq!(player.select("Erase (palette)")["tool"], "Erase");
    });
}

#[test]
fn with_a_mouse() {
    let xvfb = Xvfb::start();
    let sandbox = Sandbox::new();
    let mut player = DesktopPlayer::start(&xvfb, sandbox.folder(), &["--desktop"]);
    player.click("Show me");
    player.keep_picture("first-1-ghost");
    let centre = player.game.place("park centre");
    let pixel = |step: u32| {
        let (sine, cosine) = circle(step);
        centre + dvec3(0.3 * centre.x * sine, -0.2 * centre.y * cosine, 0.0)
    };
    player.move_to(pixel(0));
    player.send("mousedown 1");
    player.game.settle();
    for step in 1..=STROKE_STEPS {
        player.move_to(pixel(step));
    }
    player.keep_picture("first-2-drawing");
    assert_is_a_good_ride(&player.let_go());
    player.keep_picture("first-3-drawn");
    player.click("Ride");
    player.click("Go");
    wait_for_the_train_to_move(&mut player.game);
}

fn draw_and_ride(player: &mut HeadsetPlayer, name: &str) {
    player.select("Normal");
    player.select("Show me");
    player.keep_picture(&format!("{name}-1-ghost"));
    let table = player.game.place("park centre");
    let in_the_air = |step: u32| {
        let (sine, cosine) = circle(step);
        table + dvec3(0.3 * sine, 0.03 + 0.1 * sine * sine, -0.2 * cosine)
    };
    player.act(|hand| hand.rotation = DQuat::IDENTITY);
    player.reach(in_the_air(0));
    player.pull_trigger();
    for step in 1..=STROKE_STEPS {
        player.reach(in_the_air(step));
    }
    player.keep_picture(&format!("{name}-2-drawing"));
    assert_is_a_good_ride(&player.let_go());
    player.reach(table + dvec3(0.2, 0.2, 0.2));
    player.keep_picture(&format!("{name}-3-drawn"));
    player.select("Ride");
    player.keep_picture(&format!("{name}-4-seated"));
    player.select("Go");
    wait_for_the_train_to_move(&mut player.game);
}

fn turn_a_palm_up_for_the_palette(player: &mut HeadsetPlayer) {
    assert!(player.game.state()["places"]["Draw (palette)"].is_null());
    let state = player.act_with_left(|hand| hand.rotation = DQuat::from_rotation_z(PI));
    player.keep_picture("bare-5-palette");
    assert!(state["places"]["Draw (palette)"].is_array());
}

fn enlarge_the_park_with_two_fists(player: &mut HeadsetPlayer) {
    player.act(|hand| hand.rotation = DQuat::from_rotation_x(-1.0));
    player.act_with_left(|hand| {
        hand.rotation = DQuat::from_rotation_x(-1.0);
        hand.curls = Some(FIST);
    });
    let before = player.act(|hand| hand.curls = Some(FIST));
    let after = player.act(|hand| hand.position += DVec3::X * 0.2);
    assert!(
        number(&after["scale"]) < 0.8 * number(&before["scale"]),
        "{} to {}",
        before["scale"],
        after["scale"]
    );
}
