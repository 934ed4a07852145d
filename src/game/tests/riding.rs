//! Trains, seats, sound and comfort.

use super::*;
use crate::formats::Horizon;
use crate::scene::Noise;

impl Player {
    fn loudness(&self, noise: Noise) -> f32 {
        self.game.soundscape().voices[0].levels.0[noise].loudness
    }
}

#[test]
fn the_train_waits_for_its_rider_and_the_bars_close_before_it_moves() {
    let mut player = Player::at_a_desk();
    player.select(&["Ride"]);
    player.wait(20);
    let service = |player: &Player| player.game.ride.as_ref().unwrap().service;
    assert!(service(&player).bars == 0.0 && service(&player).train.speed == 0.0);
    player.select(&["Go"]);
    while service(&player).train.speed == 0.0 {
        player.frame(0.02);
    }
    assert_eq!(service(&player).bars, 1.0);
}

#[test]
fn any_seat_can_be_taken_and_the_desktop_has_outside_cameras() {
    let mut player = Player::at_a_desk();
    player.select(&["Ride"]);
    let front = player.game.eye();
    player.select(&["Row more", "Row more", "Right seat"]);
    assert!((player.game.eye() - front).distance(DVec3::new(-3.2, 0.0, 0.58)) < 1e-6);
    for camera in ["Chase", "Trackside"] {
        player.select(&[camera]);
        assert!(player.game.eye().distance(front) > 8.0);
    }
}

#[test]
fn a_train_that_rolls_back_still_faces_forward() {
    let mut player = Player::at_a_desk();
    player.build(&["Hill up", "Straight"]);
    player.select(&["piece 1", "Plain", "Ride", "Go"]);
    while player.game.probe()["ride"]["speed"].as_f64() > Some(-0.5) {
        player.frame(0.1);
    }
    assert!(player.game.ride.as_ref().unwrap().view.forward.x > 0.8);
}

#[test]
fn trains_run_while_the_player_builds_and_survive_any_edit() {
    let mut player = Player::at_a_desk();
    let distance = |player: &Player| player.game.traffic.circuits[0].distance(0);
    player.wait(15);
    let under_way = distance(&player);
    player.select(&["Look", "Box spine", "Supports", "Paint 2f7fe0"]);
    assert!(under_way > 40.0 && distance(&player) > under_way);
    player.select(&["Trains", "Cars more", "Trains more", "Erase", PIECE]);
    player.wait(15);
    assert!(distance(&player) < 8.01, "it stays in the station while there is a gap");
    assert_eq!(player.select(&["Undo"])["warnings"][0], "too_many_trains");
    player.wait(15);
    assert!(distance(&player) > 40.0 && player.game.traffic.circuits[0].trains().len() == 1);
}

#[test]
fn sound_and_rumble_follow_the_ride_and_stop_when_tracking_is_lost() {
    let mut player = Player::in_a_headset(true);
    player.select(&["Ride", "Go"]);
    player.wait(8);
    let on_lift = Noise::ALL.map(|noise| player.loudness(noise));
    assert!(on_lift[Noise::Chain as usize] > 0.2 && player.game.rumble() > 0.0);
    while player.game.probe()["ride"]["speed"].as_f64() < Some(16.0) {
        player.frame(0.25);
    }
    assert!(
        player.loudness(Noise::Wheels) > 3.0 * on_lift[0] && player.loudness(Noise::Chain) == 0.0
    );
    player.headset.as_mut().unwrap().head = None;
    let eye = player.game.eye();
    player.wait(2);
    assert!(
        player.game.eye() == eye
            && player.loudness(Noise::Wheels) == 0.0
            && player.game.rumble() == 0.0
    );
}

#[test]
fn the_gentle_preset_keeps_the_floor_level_closes_the_vignette_and_is_remembered() {
    let Player { headset, .. } = Player::in_a_headset(true);
    let mut player = Player::new(tempfile::tempdir().unwrap(), headset.clone());
    player.select(&["Gentle", "Ride"]);
    assert_eq!(player.game.scene().vignette, 0.0);
    player.select(&["Go"]);
    let narrowest = (0..150).map(|_| {
        player.frame(0.2);
        assert!(player.game.scene().world_from_stage.y_axis.y > 0.9999);
        player.game.scene().vignette
    });
    assert!(narrowest.fold(0.0, f32::max) > 0.6);
    let again = Player::new(player.folder, headset);
    assert!(
        again.game.files.dialog.is_none()
            && again.game.files.settings.comfort.horizon == Horizon::Level
    );
}

#[test]
fn posture_hand_turning_and_units_each_take_effect() {
    let mut player = Player::in_a_headset(true);
    let (ground, palette) = (player.place("park centre").y, player.place("Shape").x);
    player.select(&[
        "Settings",
        "Seated",
        "Left-handed",
        "Smooth",
        "Sound and units",
        "Imperial",
        "Done",
    ]);
    assert!(
        player.place("park centre").y > ground + 0.1
            && palette < 0.0
            && player.place("Shape").x > 0.0
    );
    let facing = player.game.controls.stage(None).rotation;
    player.with_hand(LEFT, |hand| hand.stick = Some(Vec2::X));
    assert!((0.05..0.2).contains(&player.game.controls.stage(None).rotation.angle_between(facing)));
    player.with_hand(LEFT, |hand| hand.stick = Some(Vec2::ZERO));
    player.build(&["Straight"]);
    assert_near(
        &player.select(&["piece 1", "Length value", "5", "0", "OK"])["shape"]["length"],
        15.24,
    );
}
