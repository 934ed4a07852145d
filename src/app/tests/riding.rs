//! Trains, seats, sound and comfort.

use glam::{DVec3, Vec2};

use super::tester::{PIECE, Tester, assert_near, headset};
use crate::formats::Horizon;
use crate::input::LEFT;
use crate::park::{Park, Terrain};
use crate::player::{Mode, Ride};
use crate::scene::SoundLoop;
use crate::sim::CircuitState;

impl Tester {
    pub fn ride(&self) -> &Ride {
        let Mode::Ride(ride) = self.game.systems.player.mode() else {
            panic!("they are not riding")
        };
        ride
    }

    pub fn circuit(&self) -> &CircuitState {
        &self.game.systems.simulation.view().snapshot.circuits[0]
    }

    fn train_distance(&self) -> f64 {
        self.circuit().distance(0, 1.0)
    }

    fn loudness(&self, noise: SoundLoop) -> f32 {
        self.game.soundscape().voices[0].levels.0[noise].loudness
    }

    fn on_the_lift() -> Self {
        let mut tester = Self::in_a_headset();
        tester.select(&["Ride", "Go"]);
        tester.wait(8);
        tester
    }
}

#[test]
fn the_train_waits_for_its_rider_with_its_bars_open() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Ride"]);
    tester.wait(20);
    assert_eq!(tester.ride().speed(), 0.0);
    assert_eq!(tester.ride().train.bars, 0.0);
}

#[test]
fn the_bars_close_before_the_train_moves() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Ride", "Go"]);
    while tester.ride().speed() == 0.0 {
        tester.frame(0.02);
    }
    assert_eq!(tester.ride().train.bars, 1.0);
}

#[test]
fn any_seat_can_be_taken() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Ride"]);
    let front = tester.eye();
    tester.select(&["Row more", "Row more", "Right seat"]);
    assert!((tester.eye() - front).distance(DVec3::new(-3.2, 0.0, 0.5)) < 1e-6);
}

#[test]
fn the_desktop_has_outside_cameras() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Ride"]);
    let seat = tester.eye();
    for camera in ["Chase", "Trackside"] {
        tester.select(&[camera]);
        assert!(tester.eye().distance(seat) > 8.0, "{camera}");
    }
}

#[test]
fn the_chase_camera_sees_a_hanging_train_from_beside_its_track() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Coaster", "Type", "Inverted", "Ride", "Chase"]);
    let rails = tester.ride().coaster.layout().rails(1.0);
    let view = tester.ride().view;
    let from_rails = view.position - rails.position;
    assert!(from_rails.dot(rails.right()) > 3.0, "{from_rails}");
    assert!(from_rails.y < 0.1 && view.forward.y < 0.0, "{from_rails}");
}

#[test]
fn an_outside_camera_stays_above_the_ground() {
    let mut tester = Tester::at_a_desk();
    // The station lies at the bottom of a bowl.
    let bowl = Terrain::from_fn(|place| (2.0 * (place.length() - 12.0)).clamp(0.0, 40.0));
    let sink = |park: &mut Park| park.land.terrain = bowl.clone();
    tester.game.systems.document.change_history(|history| history.rewrite(sink));
    tester.select(&["Ride"]);
    for camera in ["Chase", "Trackside"] {
        tester.select(&[camera]);
        let eye = tester.ride().view.position;
        assert!(eye.y > 12.0, "{camera} is not over the bowl's side");
        assert!(tester.game.view().view.park.ground().headroom(eye) > 0.99, "{camera}");
    }
}

#[test]
fn a_train_that_rolls_back_still_faces_forward() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Hill up", "Straight"]);
    tester.select(&["piece 1", "Plain", "Ride", "Go"]);
    while tester.ride().speed() > -0.5 {
        tester.frame(0.1);
    }
    assert!(tester.ride().view.forward.x > 0.8);
}

#[test]
fn a_train_runs_on_while_its_coaster_is_repainted() {
    let mut tester = Tester::at_a_desk();
    tester.wait(15);
    let under_way = tester.train_distance();
    assert!(under_way > 40.0);
    tester.select(&["Look", "Supports", "Paint 2f7fe0"]);
    assert!(tester.train_distance() > under_way);
}

#[test]
fn a_train_stays_in_the_station_while_there_is_a_gap() {
    let mut tester = Tester::at_a_desk();
    tester.wait(15);
    tester.select(&["Erase", PIECE]);
    tester.wait(15);
    assert!(tester.train_distance() < 8.01);
    tester.select(&["Undo"]);
    tester.wait(15);
    assert!(tester.train_distance() > 40.0);
}

#[test]
fn only_as_many_trains_run_as_there_are_blocks_for() {
    let mut tester = Tester::at_a_desk();
    assert_eq!(
        tester.select(&["Trains", "Cars more", "Trains more"])["warnings"][0],
        "too_many_trains"
    );
    // The queue boards first.
    tester.wait(35);
    assert_eq!(tester.circuit().trains.len(), 1);
    assert!(tester.train_distance() > 40.0);
}

#[test]
fn the_chain_is_heard_and_felt_on_the_lift() {
    let tester = Tester::on_the_lift();
    assert!(tester.loudness(SoundLoop::Chain) > 0.2);
    assert!(tester.game.rumble() > 0.0);
}

#[test]
fn at_speed_the_wheels_are_louder_and_the_chain_is_silent() {
    let mut tester = Tester::on_the_lift();
    let on_the_lift = tester.loudness(SoundLoop::Wheels);
    while tester.ride().speed() < 16.0 {
        tester.frame(0.25);
    }
    assert!(tester.loudness(SoundLoop::Wheels) > 3.0 * on_the_lift);
    assert_eq!(tester.loudness(SoundLoop::Chain), 0.0);
}

#[test]
fn the_ride_its_sound_and_its_rumble_stop_when_tracking_is_lost() {
    let mut tester = Tester::on_the_lift();
    *tester.head() = None;
    let eye = tester.eye();
    tester.wait(2);
    assert_eq!(tester.eye(), eye);
    assert_eq!(tester.loudness(SoundLoop::Wheels), 0.0);
    assert_eq!(tester.game.rumble(), 0.0);
}

#[test]
fn the_gentle_preset_keeps_the_floor_level_and_closes_the_vignette_in_motion() {
    let mut tester = Tester::new(tempfile::tempdir().unwrap(), Some(headset()));
    tester.select(&["Gentle", "Ride (palette)"]);
    assert_eq!(tester.game.scene().vignette, 0.0);
    tester.select(&["Go"]);
    let mut narrowest: f32 = 0.0;
    for _ in 0..150 {
        tester.frame(0.2);
        let scene = tester.game.scene();
        assert!(scene.world_from_stage.y_axis.y > 0.9999);
        narrowest = narrowest.max(scene.vignette);
    }
    assert!(narrowest > 0.6);
}

#[test]
fn the_comfort_preset_is_asked_for_once_and_remembered() {
    let mut tester = Tester::new(tempfile::tempdir().unwrap(), Some(headset()));
    tester.select(&["Gentle"]);
    tester.game.keep_work().unwrap();
    let again = Tester::new(tester.folder, Some(headset()));
    assert!(!again.game.ui.has_dialog());
    assert_eq!(again.settings().comfort.horizon, Horizon::Level);
}

#[test]
fn the_table_comes_nearer_the_eyes_of_a_seated_player() {
    let mut tester = Tester::in_a_headset();
    let standing = tester.place("park centre").y;
    tester.select(&["Settings", "Seated", "Done"]);
    assert!(tester.place("park centre").y > standing + 0.1);
}

#[test]
fn the_panels_change_sides_for_a_left_handed_player() {
    let mut tester = Tester::in_a_headset();
    assert!(tester.place("Shape").x < 0.0);
    tester.select(&["Settings", "Left-handed", "Done"]);
    assert!(tester.place("Shape").x > 0.0);
}

#[test]
fn smooth_turning_turns_a_little_in_each_frame() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Settings", "Smooth", "Done"]);
    let before = tester.game.systems.stage().rotation;
    tester.with_hand(LEFT, |hand| hand.stick = Some(Vec2::X));
    assert!((0.05..0.2).contains(&tester.game.systems.stage().rotation.angle_between(before)));
}

#[test]
fn a_number_is_typed_in_the_chosen_units() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["Settings", "Sound, units", "Imperial", "Done"]);
    tester.build(&["Straight"]);
    assert_near(
        &tester.select(&["piece 1", "Length value", "5", "0", "OK"])["shape"]["length"],
        15.24,
    );
}

#[test]
fn a_nolimits_park_opens_with_the_player_in_its_station() {
    let mut dropped = Tester::at_a_desk();
    let path = dropped.folder.path().join("Ride.NL2PARK");
    std::fs::write(&path, crate::formats::exchange::sample_nl2park()).unwrap();
    dropped.game.open_dropped(&path);
    dropped.settle();
    assert_eq!(dropped.settle()["dialog"], "Imported");
    assert_eq!(dropped.ride().coaster.id, dropped.park().coaster_named("Viper").unwrap().id);

    let named = dropped.restarted_with("Ride.NL2PARK");
    assert_eq!(named.ride().coaster.id, named.park().coaster_named("Viper").unwrap().id);
}
