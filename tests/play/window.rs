//! The game in a real window, played with a mouse and keys.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use glam::DVec3;
use serde_json::Value;

use crate::checks::{
    assert_the_high_preset_is_valid, share_of_grass, wait_for_a_turn_to_the_right, wait_for_speed,
    wait_for_the_end_of_a_lap, wait_for_the_train_to_move,
};
use crate::common::desktop::{DesktopPlayer, Xvfb};
use crate::common::running::take_turn;
use crate::common::sandbox::Sandbox;
use crate::common::{assert_near, number};
use crate::recording::Recording;

/// The probe gives this many places round each ring of the gizmo.
const RING_PLACES: usize = 8;

#[test]
fn a_coaster_is_built_ridden_saved_and_found_again() {
    let xvfb = Xvfb::start();
    let sandbox = Sandbox::new();
    let mut player = start_for_the_first_time(&xvfb, &sandbox, &["--desktop"]);
    see_the_showcase(&mut player);

    snap_pieces_on(&mut player);
    bend_one_by_its_ring(&mut player);
    close_the_circuit(&mut player);
    add_lifts(&mut player);
    ride_a_lap(&mut player);
    let saved = player.press("ctrl+s");
    assert_eq!(sandbox.check("My park.ron")["coasters"][0]["completes"], true);

    assert_eq!(player.press("ctrl+n")["pieces"], 1);
    build_a_looping_coaster(&mut player);
    drag_a_joint_and_undo_it(&mut player);
    assert_eq!(load_without_saving(&mut player, "My park")["length"], saved["length"]);
    player.quit();

    let next_time = DesktopPlayer::start(&xvfb, sandbox.folder(), &["--desktop"]);
    assert_eq!(next_time.game.state()["length"], saved["length"]);
}

#[test]
fn without_a_headset_a_window_opens_survives_rough_handling_and_keeps_work_when_interrupted() {
    let xvfb = Xvfb::start();
    let sandbox = Sandbox::new();
    let mut player = start_for_the_first_time(&xvfb, &sandbox, &[]);
    assert_eq!(player.game.log().matches("Playing in a window: no OpenXR").count(), 1);
    assert_eq!(player.game.log().matches("Playing without sound").count(), 1);

    resize_and_hide_the_window(&mut player);
    change_the_picture_settings(&mut player);
    player.click("Position");
    player.click("Add one");
    assert_eq!(player.press("Return")["unsaved"], true);
    player.game.interrupt();
    player.game.assert_ends_cleanly();

    let next_time = DesktopPlayer::start(&xvfb, sandbox.folder(), &["--desktop"]).game.state();
    assert_eq!(next_time["park"], "Lakeside Park (unsaved)");
    assert_eq!(next_time["coasters"], 5);
}

#[test]
fn a_lap_is_heard_on_a_real_sound_server_louder_as_it_gets_faster() {
    let xvfb = Xvfb::start();
    let sandbox = Sandbox::new();
    let recording = Recording::start(sandbox.folder());
    // A crowd would be heard in the station.
    fs::create_dir(sandbox.folder().join("config")).unwrap();
    fs::write(sandbox.folder().join("config/settings.ron"), "(version: 1, guests: false)").unwrap();
    let park = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/meadow-run.ron");
    let mut player = start_for_the_first_time(&xvfb, &sandbox, &[park, "--desktop"]);
    player.manage_window("windowsize %1 320 200");

    player.press("r");
    // The sound of the last click has to die away.
    sleep(Duration::from_secs(2));
    let at_rest = recording.loudness();
    player.press("space");
    let on_the_lift = loudness_at_speed(&mut player, &recording, 4.9);
    let on_the_drop = loudness_at_speed(&mut player, &recording, 17.0);
    player.game.wait_for("a lap", |state| state["ride"]["laps"] == 1);
    assert!(at_rest < 0.001, "{at_rest}");
    assert!(on_the_lift > 0.005, "{on_the_lift}");
    assert!(on_the_drop > 1.2 * on_the_lift, "{on_the_drop} after {on_the_lift}");
    assert!(recording.peak() < 0.9, "the sound is close to clipping");

    // The game outlives the sound server.
    drop(recording);
    player.press("Escape");
    player.quit();
}

#[test]
fn the_boat_the_tank_and_the_gull_are_boarded_steered_and_left() {
    let xvfb = Xvfb::start();
    let sandbox = Sandbox::new();
    let mut player = start_for_the_first_time(&xvfb, &sandbox, &["--desktop"]);
    player.click("Rides");
    for craft in ["Boat", "Tank", "Seagull"] {
        board_steer_and_leave(&mut player, craft);
    }
    player.quit();
}

#[test]
fn the_high_preset_is_valid_on_this_machines_mesa() {
    let _turn = take_turn();
    assert_the_high_preset_is_valid();
}

/// Starts with no saves, and declines the tutorial.
fn start_for_the_first_time<'a>(
    xvfb: &'a Xvfb,
    sandbox: &Sandbox,
    arguments: &[&str],
) -> DesktopPlayer<'a> {
    let mut player = DesktopPlayer::start(xvfb, sandbox.folder(), arguments);
    assert_eq!(player.game.state()["tutorial"], "Invitation");
    player.keep_picture("0-invitation");
    player.click("Skip");
    player
}

fn see_the_showcase(player: &mut DesktopPlayer) {
    assert_eq!(player.game.state()["park"], "Lakeside Park");
    player.keep_picture("1-start");
    assert!(share_of_grass(&player.window) > 0.3);
}

fn snap_pieces_on(player: &mut DesktopPlayer) {
    assert_eq!(player.click("New")["pieces"], 1);
    player.click("Turn left");
    player.hover("end");
    player.keep_picture("2-carrying");
    for pieces in 2..=4 {
        assert_eq!(player.click("end")["pieces"], pieces);
    }
    assert_eq!(player.press("Escape")["holding"], false);
}

fn bend_one_by_its_ring(player: &mut DesktopPlayer) {
    let before = player.click("piece 3")["shape"].take();
    let grip = hover_where_no_other_ring_crosses_the_turn_ring(player);
    let to_the_left = player.game.place(&turn_ring(grip + RING_PLACES - 1));
    player.keep_picture("3-selected");
    player.grab(&turn_ring(grip));
    player.move_to(to_the_left);
    player.keep_picture("4-bending");
    let after = player.let_go()["shape"].take();
    assert_near("the turn", number(&after["turn"]), -90.0, 1e-6);
    assert_eq!(player.press("ctrl+z")["shape"], before);
    assert_eq!(player.press("ctrl+y")["shape"], after);
}

fn turn_ring(place: usize) -> String {
    format!("Turn ring {}", place % RING_PLACES)
}

fn hover_where_no_other_ring_crosses_the_turn_ring(player: &mut DesktopPlayer) -> usize {
    for place in 0..RING_PLACES {
        let state = player.hover(&turn_ring(place));
        if state["hint"].as_str().unwrap().contains("left or right") {
            return place;
        }
    }
    panic!("the turn ring cannot be pointed at");
}

fn close_the_circuit(player: &mut DesktopPlayer) {
    // The palette comes back once nothing is selected.
    player.press("Escape");
    player.click("Straight");
    assert_eq!(player.press("Return Return Return Escape")["pieces"], 7);
    player.click("piece 6");
    assert_eq!(player.press("Delete")["pieces"], 6);
    player.grab("end");
    player.hover("start");
    player.keep_picture("5-closing");
    assert_eq!(player.let_go()["closed"], true);
}

fn add_lifts(player: &mut DesktopPlayer) {
    for piece in ["piece 2", "piece 4", "piece 6"] {
        player.click(piece);
        player.click("Lift");
        player.press("Escape");
    }
}

fn ride_a_lap(player: &mut DesktopPlayer) {
    assert_eq!(player.click("Ride")["ride"]["moving"], false);
    player.keep_picture("6-seated");
    player.press("space");
    wait_for_the_train_to_move(&mut player.game);
    player.keep_picture("7-riding");
    wait_for_the_end_of_a_lap(&mut player.game);
    assert_eq!(player.press("Escape")["ride"], Value::Null);
}

fn build_a_looping_coaster(player: &mut DesktopPlayer) {
    for button in ["Elements", "Lift and drop", "Build", "Loop"] {
        player.click(button);
    }
    player.keep_picture("10-loop");
    assert_eq!(player.press("Return")["inversions"], 1);
    // Auto-complete only offers its track.
    assert_eq!(player.press("c")["closed"], false);
    player.keep_picture("11-completing");
    assert_eq!(player.click("Build")["completes"], true);
}

fn drag_a_joint_and_undo_it(player: &mut DesktopPlayer) {
    let before = player.click("Colour by Vertical");
    // The Joints tool, and the whole park in view.
    player.press("2 f");
    let joint = player.game.place("joint 4");
    player.grab("joint 4");
    player.move_to(joint + DVec3::X * 8.0);
    player.keep_picture("12-joint");
    let dragged = player.let_go();
    assert_eq!(dragged["closed"], true);
    assert_ne!(dragged["length"], before["length"]);
    assert_eq!(player.press("ctrl+z")["length"], before["length"]);
}

fn load_without_saving(player: &mut DesktopPlayer, park: &str) -> Value {
    player.click("Load");
    player.keep_picture("8-load");
    player.click(park);
    player.click("Don't save")
}

fn resize_and_hide_the_window(player: &mut DesktopPlayer) {
    player.manage_window("windowsize %1 1 1");
    player.manage_window("windowsize %1 200 700");
    player.manage_window("windowunmap %1");
    player.manage_window("windowmap %1");
    // With no window manager, nothing gives a window its keyboard back.
    player.manage_window("windowsize %1 640 360 windowfocus %1");
    player.keep_picture("9-resized");
    assert!(share_of_grass(&player.window) > 0.3);
}

fn change_the_picture_settings(player: &mut DesktopPlayer) {
    for button in ["Settings", "Picture", "Medium", "Render scale less", "Shown", "Auto", "Done"] {
        player.click(button);
    }
}

fn loudness_at_speed(player: &mut DesktopPlayer, recording: &Recording, speed: f64) -> f32 {
    wait_for_speed(&mut player.game, speed);
    // Loudness is measured over the last half second, and the sound may be a slow frame behind.
    let later = || {
        sleep(Duration::from_millis(500));
        recording.loudness()
    };
    std::iter::repeat_with(later).take(3).fold(0.0, f32::max)
}

fn board_steer_and_leave(player: &mut DesktopPlayer, craft: &str) {
    player.click(craft);
    let boarded = player.click("Board");
    player.send("keydown w keydown d");
    wait_for_a_turn_to_the_right(&mut player.game, &boarded);
    player.keep_picture(&format!("13-{craft}"));
    player.send("keyup w keyup d");
    assert_eq!(player.press("Escape")["drive"], Value::Null);
}
