//! On foot in the showcase.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::tester::{Tester, assert_near, both};
use crate::input::{Key, LEFT, RIGHT};
use crate::player::Mode;
use crate::sim::WorldCommand;

impl Tester {
    fn step_into_the_showcase(&mut self) {
        self.open_the_showcase();
        self.select(&["Walk"]);
    }

    fn feet(&self) -> DVec3 {
        let Mode::Walk(walk) = self.game.systems.player.mode() else {
            panic!("they are not walking")
        };
        walk.pose.position
    }

    /// How far they go in a fifth of a second, once they are up to speed.
    fn stride_with(&mut self, keys: &[Key]) -> DVec3 {
        self.mouse.held = keys.to_vec();
        self.wait(1);
        let from = self.feet();
        self.frames(10, 0.02);
        self.feet() - from
    }
}

#[test]
fn the_keys_walk_in_either_view_and_diagonals_are_no_faster() {
    for view in ["First person", "Third person"] {
        let mut tester = Tester::at_a_desk();
        tester.step_into_the_showcase();
        tester.select(&[view]);
        let ahead = tester.stride_with(&[Key::W]);
        let diagonal = tester.stride_with(&[Key::W, Key::D]);
        assert!(ahead.z < -0.7, "{ahead}");
        assert!(diagonal.x > 0.4, "{diagonal}");
        assert!((ahead.length() - diagonal.length()).abs() < 0.01, "{ahead} {diagonal}");
    }
}

#[test]
fn in_a_headset_the_player_stands_at_their_own_height() {
    let mut tester = Tester::in_a_headset();
    tester.step_into_the_showcase();
    assert!((tester.eye() - tester.feet()).distance(DVec3::Y * 1.6) < 1e-6);
}

#[test]
fn select_teleports_and_a_step_in_the_room_is_a_step_in_the_park() {
    let mut tester = Tester::in_a_headset();
    tester.step_into_the_showcase();
    let start = tester.feet();
    // A level throw of 22 m/s from 1.35 m carries 11.5 m.
    tester.aim(RIGHT, DVec3::new(0.2, 1.35, -9.0));
    tester.press();
    tester.release();
    tester.head().as_mut().unwrap().position.x += 0.5;
    tester.settle();
    let moved = (tester.feet() - start).xz();
    assert!(moved.distance(DVec2::new(0.2 + 0.5, -0.3 - 11.5)) < 0.3, "{moved}");
}

#[test]
fn a_teleport_that_fails_says_why() {
    let mut tester = Tester::at_a_desk();
    tester.step_into_the_showcase();
    let sky = DVec3::new(800.0, 20.0, 0.0);
    tester.aim(RIGHT, sky);
    tester.press();
    assert_eq!(tester.release()["notice"], "That is too far. Point at the ground.");
}

#[test]
fn the_stick_walks_only_a_player_who_has_asked_for_that() {
    let mut tester = Tester::in_a_headset();
    tester.step_into_the_showcase();
    let start = tester.feet();
    tester.with_hand(LEFT, |hand| hand.stick = Some(Vec2::Y));
    tester.wait(1);
    assert!(tester.feet().distance(start) < 0.05);
    tester.select(&["Settings", "Stick too", "Done"]);
    tester.wait(2);
    assert!(tester.feet().z < start.z - 6.0);
}

#[test]
fn the_miniature_walks_to_where_it_is_sent() {
    let mut tester = Tester::with_simple_controllers();
    tester.step_into_the_showcase();
    assert_near(&tester.select(&["Miniature"])["scale"], 20.0);
    let goal = tester.feet() + DVec3::NEG_Z * 12.0;
    tester.aim(RIGHT, tester.game.systems.stage().to_room(goal));
    tester.press();
    tester.wait(8);
    assert!(tester.feet().distance(goal) < 0.5);
}

#[test]
fn a_station_offers_its_ride_and_the_walk_goes_on_after_it() {
    for mut tester in both() {
        tester.step_into_the_showcase();
        assert!(!tester.game.places().contains_key("Ride Red Kite"));
        tester.game.systems.simulation.send(WorldCommand::Teleport(DVec2::new(124.0, 24.0)));
        tester.wait(1);
        assert!(tester.select(&["Ride Red Kite"])["ride"].is_object());
        assert!(tester.select(&["Leave"])["walk"].is_array());
        assert!(tester.select(&["Back to building"])["walk"].is_null());
    }
}
