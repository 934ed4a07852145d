//! The game on Monado, played with a head and two controllers.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::process::Command;

use glam::{DQuat, Vec2};
use serde_json::Value;

use crate::checks::{
    assert_the_high_preset_is_valid, run_validated, share_of_grass, wait_for_a_turn_to_the_right,
    wait_for_the_end_of_a_lap, wait_for_the_train_to_move,
};
use crate::common::running::take_turn;
use crate::common::sandbox::{Outcome, Sandbox};
use crate::common::{assert_contains, assert_near, number, shell};
use crate::headset_player::{GAME_WINDOW, HEADSET_VIEW, HeadsetPlayer};

#[test]
fn a_coaster_is_built_ridden_saved_and_loaded() {
    in_the_rig(|sandbox| {
        let mut player = start_for_the_first_time(sandbox, &["--vr"]);
        see_the_showcase_in_the_headset_and_the_mirror(&mut player);

        snap_pieces_on(&mut player);
        bend_one_by_the_wrist(&mut player);
        close_the_circuit(&mut player);
        add_lifts(&mut player);
        board_from_the_radial_menu(&mut player);
        ride_a_lap(&mut player);
        let saved = save_as(&mut player, "Vr");
        assert_eq!(sandbox.check("Vr.ron")["coasters"][0]["completes"], true);

        assert_eq!(player.select("New")["pieces"], 1);
        build_a_looping_coaster(&mut player);
        drag_a_joint(&mut player);
        assert_eq!(load_without_saving(&mut player, "Vr")["length"], saved["length"]);
        quit(player);
    });
}

#[test]
fn each_craft_is_driven_and_a_lost_runtime_leaves_the_game_in_the_window() {
    in_the_rig(|sandbox| {
        let mut player = start_for_the_first_time(sandbox, &[]);
        draw_to_only_a_part_of_each_image(&mut player);
        player.select("Rides");
        for craft in ["Boat", "Tank", "Seagull"] {
            board_steer_and_leave(&mut player, craft);
        }

        for button in ["Track", "Position", "Add one", "park centre", "Shape", "Open end"] {
            player.select(button);
        }
        switch_the_controller_off_in_mid_pull(&mut player);
        lose_the_runtime_in_mid_pull(&mut player);
        assert_eq!(sandbox.check("Lakeside Park (unsaved).ron")["coasters"][0]["name"], "Tumbler");
        see_the_park_in_the_window_and_quit(player);
    });
}

#[test]
fn the_doctor_finds_the_headset() {
    in_the_rig(|sandbox| {
        let report = run_validated(&["doctor", "--saves", sandbox.folder().to_str().unwrap()]);
        assert_contains(&report, "ok       OpenXR runtime: Monado");
        assert_contains(&report, "played in the headset");
    });
}

#[test]
fn the_high_preset_is_valid_on_the_rigs_mesa() {
    in_the_rig(|_| assert_the_high_preset_is_valid());
}

/// Runs `journey` under the rig, by starting the current test again inside it.
pub fn in_the_rig(journey: fn(&Sandbox)) {
    if std::env::var_os("MONADO_PID").is_some() {
        return journey(&Sandbox::new());
    }
    let _turn = take_turn();
    // The test harness names each thread after its test.
    let test = std::thread::current().name().unwrap().to_owned();
    let mut rig = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-rig"));
    rig.arg("run").arg(std::env::current_exe().unwrap()).args(["--exact", &test]);
    assert_contains(&Outcome::of(&mut rig).success(), "1 passed");
}

/// Starts with no saves, takes a comfort preset, and declines the tutorial.
fn start_for_the_first_time(sandbox: &Sandbox, arguments: &[&str]) -> HeadsetPlayer {
    let mut player = HeadsetPlayer::start(sandbox.folder(), arguments);
    player.keep_picture("0-welcome");
    player.select("Normal");
    player.keep_picture("0-invitation");
    player.select("Skip");
    player.select("Panels (palette)");
    player
}

fn see_the_showcase_in_the_headset_and_the_mirror(player: &mut HeadsetPlayer) {
    assert_eq!(player.game.state()["park"], "Lakeside Park");
    // Under load a screenshot can tear, so it gets several tries.
    let headset_shows_grass = (0..5).any(|_| {
        player.keep_picture("1-start");
        share_of_grass(&HEADSET_VIEW) > 0.05
    });
    assert!(headset_shows_grass);
    GAME_WINDOW.keep_picture("headset-mirror");
    assert!(share_of_grass(&GAME_WINDOW) > 0.05);
}

fn snap_pieces_on(player: &mut HeadsetPlayer) {
    player.select("New");
    player.select("Turn left");
    player.keep_picture("2-carrying");
    for pieces in 2..=4 {
        assert_eq!(player.select("end")["pieces"], pieces);
    }
    assert_eq!(player.tap_menu_button()["holding"], false);
    assert_contains(&player.game.log(), "haptic tick in /user/hand/right");
}

fn bend_one_by_the_wrist(player: &mut HeadsetPlayer) {
    let before = player.select("piece 3")["shape"].take();
    player.point_at("last bone");
    player.keep_picture("3-selected");
    player.pull_trigger();
    player.act(|hand| hand.rotation = DQuat::from_rotation_y(FRAC_PI_4) * hand.rotation);
    player.keep_picture("4-bending");
    let after = player.let_go()["shape"].take();

    let growth = |figure: &str| number(&after[figure]) / number(&before[figure]);
    assert_near("the turn's growth", growth("turn"), 2.0, 1e-6);
    // To keep its reach, an arc is longer than the straight by its angle over its sine.
    let stretch = |angle: f64| angle / angle.sin();
    let expected = stretch(FRAC_PI_2) / stretch(FRAC_PI_4);
    assert_near("the length's growth", growth("length"), expected, 0.01);
}

fn close_the_circuit(player: &mut HeadsetPlayer) {
    player.select("Straight");
    player.select("end");
    player.select("end");
    player.tap_menu_button();
    player.grab("end");
    player.point_at("start");
    player.keep_picture("5-closing");
    assert_eq!(player.let_go()["closed"], true);
}

fn add_lifts(player: &mut HeadsetPlayer) {
    for piece in ["piece 2", "piece 4", "piece 6"] {
        // Selecting the ground lets go of the last piece, whose rings could be in the way.
        player.select("park centre");
        player.select(piece);
        player.select("Lift");
    }
}

fn board_from_the_radial_menu(player: &mut HeadsetPlayer) {
    player.point_at("park centre");
    player.tap_menu_button();
    player.point_at("Ride (menu)");
    player.keep_picture("6-menu");
    player.pull_trigger();
    assert_eq!(player.let_go()["ride"]["moving"], false);
    player.keep_picture("7-seated");
}

fn ride_a_lap(player: &mut HeadsetPlayer) {
    player.select("Go");
    wait_for_the_train_to_move(&mut player.game);
    player.keep_picture("8-riding");
    wait_for_the_end_of_a_lap(&mut player.game);
    assert_eq!(player.tap_menu_button()["ride"], Value::Null);
}

/// Types the name on the on-screen keyboard.
fn save_as(player: &mut HeadsetPlayer, name: &str) -> Value {
    player.select("Save as");
    for letter in name.chars() {
        player.select(&letter.to_string());
    }
    player.keep_picture("9-save-as");
    player.select("Save")
}

fn build_a_looping_coaster(player: &mut HeadsetPlayer) {
    for button in ["Elements", "Lift and drop", "Build", "Loop"] {
        player.select(button);
    }
    assert_eq!(player.select("Build")["inversions"], 1);
    // It only offers its track.
    assert_eq!(player.select("Auto-complete")["closed"], false);
    assert_eq!(player.select("Build")["completes"], true);
}

fn drag_a_joint(player: &mut HeadsetPlayer) {
    let before = player.game.state();
    for button in ["Whole park", "Colour by Speed", "Joints"] {
        player.select(button);
    }
    player.grab("joint 1");
    player.act(|hand| hand.position.y += 0.005);
    player.keep_picture("10-joint");
    let dragged = player.let_go();
    assert_eq!(dragged["closed"], true);
    assert_ne!(dragged["length"], before["length"]);
}

fn load_without_saving(player: &mut HeadsetPlayer, park: &str) -> Value {
    player.select("Load");
    player.select(park);
    player.select("Don't save")
}

fn quit(mut player: HeadsetPlayer) {
    player.point_at("Quit");
    player.send(|hand| hand.trigger = true);
    assert_contains(&player.game.assert_ends_cleanly(), "the headset is EXITING");
}

fn draw_to_only_a_part_of_each_image(player: &mut HeadsetPlayer) {
    for button in ["Settings", "Picture", "Render scale less", "Done"] {
        player.select(button);
    }
}

fn board_steer_and_leave(player: &mut HeadsetPlayer, craft: &str) {
    player.select(craft);
    let boarded = player.select("Board");
    player.act(|hand| hand.stick = Vec2::new(0.8, 0.5));
    wait_for_a_turn_to_the_right(&mut player.game, &boarded);
    player.keep_picture(&format!("11-{craft}"));
    player.act(|hand| hand.stick = Vec2::ZERO);
    assert_eq!(player.tap_menu_button()["drive"], Value::Null);
}

/// The pull is not dropped: it is built where the hand was last seen.
fn switch_the_controller_off_in_mid_pull(player: &mut HeadsetPlayer) {
    player.grab("end");
    assert_eq!(player.act(|hand| hand.position.x += 0.15)["holding"], true);
    player.act(|hand| hand.switched_off = true);
    let switched_on = player.act(|hand| {
        hand.switched_off = false;
        hand.trigger = false;
    });
    assert_eq!(switched_on["holding"], false);
    assert!(number(&switched_on["pieces"]) > 1.0);
}

/// The pull is dropped, and the work is saved.
fn lose_the_runtime_in_mid_pull(player: &mut HeadsetPlayer) {
    assert_eq!(player.grab("end")["holding"], true);
    shell("kill -KILL $MONADO_PID");
    let state = player.game.wait_for("a report in the window", |state| {
        state["pointers"].is_null() && state["places"]["OK"].is_array()
    });
    assert_eq!(state["holding"], false);
    assert_eq!(state["unsaved"], false);
    assert_eq!(state["coasters"], 5);
}

fn see_the_park_in_the_window_and_quit(mut player: HeadsetPlayer) {
    player.game.settle();
    GAME_WINDOW.keep_picture("headset-lost");
    assert!(share_of_grass(&GAME_WINDOW) > 0.2);
    shell("xdotool search --name '^Airtime$' windowfocus %1 sleep 1 key Return ctrl+q");
    assert_contains(&player.game.assert_ends_cleanly(), "the headset was lost");
}
