//! On foot in the showcase.

use glam::{DVec2, Vec3Swizzles};

use super::*;

impl Player {
    fn step_into_the_showcase(&mut self) {
        self.select(&["Load", "Lakeside Park (example)", "Walk"]);
    }

    fn feet(&self) -> DVec3 {
        self.game.walk.as_ref().unwrap().visitor.feet
    }
}

#[test]
fn the_keys_walk_in_either_view_and_diagonals_are_no_faster() {
    for view in ["First person", "Third person"] {
        let mut player = Player::at_a_desk();
        player.step_into_the_showcase();
        player.select(&[view]);
        let mut metres = |keys| {
            player.mouse.walking = keys;
            player.wait(1);
            let from = player.feet();
            (0..10).for_each(|_| player.frame(0.02));
            player.feet() - from
        };
        let (ahead, diagonal) =
            (metres([false, false, false, true]), metres([false, true, false, true]));
        assert!(
            ahead.z < -0.7 && diagonal.x > 0.4 && (ahead.length() - diagonal.length()).abs() < 0.01,
            "{ahead} {diagonal}"
        );
    }
}

#[test]
fn in_a_headset_select_teleports_the_room_moves_too_and_the_stick_is_optional() {
    let mut player = Player::in_a_headset(true);
    player.step_into_the_showcase();
    let start = player.feet();
    assert!((player.game.eye() - start).distance(DVec3::Y * 1.6) < 1e-6);
    player.aim(RIGHT, DVec3::NEG_Z * 9.0);
    player.hold(true);
    player.hold(false);
    player.headset.as_mut().unwrap().head.as_mut().unwrap().position.x += 0.5;
    player.with_hand(LEFT, |hand| hand.stick = Some(Vec2::Y));
    assert!(
        (player.feet() - start).xz().distance(DVec2::new(0.5, -9.0)) < 0.3,
        "{}",
        player.feet() - start
    );
    player.select(&["Settings", "Stick too", "Done"]);
    player.wait(2);
    assert!(player.feet().z < start.z - 15.0);
}

#[test]
fn the_miniature_walks_to_where_it_is_sent() {
    let mut player = Player::in_a_headset(false);
    player.step_into_the_showcase();
    assert_near(&player.select(&["Miniature"])["scale"], 20.0);
    let goal = player.feet() + DVec3::NEG_Z * 12.0;
    player.aim(RIGHT, player.game.stage().to_room(goal));
    player.hold(true);
    player.wait(8);
    assert!(player.feet().distance(goal) < 0.5);
}

#[test]
fn a_station_offers_its_ride_and_the_walk_goes_on_after_it() {
    for mut player in both() {
        player.step_into_the_showcase();
        assert!(player.game.probe()["places"]["Ride Red Kite"].is_null());
        assert!(player.game.walk.as_mut().unwrap().visitor.jump_to(DVec2::new(100.0, 30.0)));
        player.settle();
        assert!(player.select(&["Ride Red Kite"])["ride"].is_object());
        assert!(player.select(&["Leave"])["walk"].is_array());
        assert!(player.select(&["Back to building"])["walk"].is_null());
    }
}
