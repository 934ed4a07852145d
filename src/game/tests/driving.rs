//! The boat, the tank and the gull, as a player meets them.

use super::*;
use crate::park::Craft;

impl Player {
    fn board(&mut self, craft: &str) -> Value {
        self.select(&["Load", "Lakeside Park (example)", "Rides", craft, "Board"])
    }

    fn heading_after(&mut self, seconds: u32) -> f64 {
        let before = self.game.outing.as_ref().unwrap().view.heading();
        self.wait(seconds);
        crate::math::wrap(self.game.outing.as_ref().unwrap().view.heading() - before)
    }
}

#[test]
fn each_is_steered_by_pointing_alone_and_reset_and_left() {
    for craft in ["Boat", "Tank", "Seagull"] {
        for mut player in both() {
            player.board(craft);
            let home = player.game.eye();
            player.aim(
                RIGHT,
                if player.headset.is_some() {
                    DVec3::new(9.0, 1.5, -9.0)
                } else {
                    DVec3::new(1300.0, 400.0, 0.0)
                },
            );
            player.hold(true);
            assert!(player.heading_after(2) > 0.3, "{craft}");
            player.hold(false);
            assert!(player.game.eye().distance(home) > 1.0);
            player.select(&["Reset"]);
            assert!(player.game.eye().distance(home) < 5.0);
            assert!(player.select(&["Leave"])["outing"].is_null());
        }
    }
}

#[test]
fn the_grips_are_the_tanks_levers_and_flapping_arms_lift_the_gull() {
    let mut player = Player::in_a_headset(true);
    player.board("Tank");
    for (hand, push) in [(LEFT, -0.15), (RIGHT, 0.15)] {
        player.with_hand(hand, |hand| (hand.aim.forward, hand.aim.up) = (DVec3::Y, DVec3::Z));
        player.with_hand(hand, |hand| hand.grab = Some(true));
        player.with_hand(hand, |hand| hand.aim.position.z += push);
    }
    assert!(player.heading_after(2) > 1.0);

    let mut player = Player::in_a_headset(true);
    player.board("Seagull");
    let low = player.game.eye().y;
    for frame in 0..250 {
        let hands = player.headset.as_mut().unwrap().hands.iter_mut().flatten();
        hands.for_each(|hand| hand.aim.position.y = 1.3 + 0.3 * (f64::from(frame) * 0.15).sin());
        player.frame(0.02);
    }
    assert!(player.game.eye().y > low + 20.0 && player.game.probe()["outing"]["touring"] == false);
}

#[test]
fn tuning_and_the_best_time_are_saved_and_moving_a_gate_clears_the_time() {
    let mut player = Player::at_a_desk();
    player.board("Boat");
    player.select(&["Tune", "Power more", "Pivot aft less"]);
    let boat =
        |player: &Player| player.game.document.park().attraction(Craft::Boat).unwrap().clone();
    for _ in 0..1500 {
        let (course, view) = (
            player.game.fairground.course(Craft::Boat).unwrap(),
            player.game.outing.as_ref().unwrap().view,
        );
        let aside = (course.attraction.gates[course.gate] - view.position)
            .normalize()
            .dot(view.right().with_y(0.0));
        player.mouse.walking = [aside < -0.08, aside > 0.08, false, aside.abs() < 0.7];
        player.frame(0.05);
    }
    player.select(&["Leave", "Save"]);
    let mut player = player.restarted();
    assert!(
        boat(&player).tuning == [1.1, 1.0, 1.0, 0.5] && boat(&player).best_seconds > Some(10.0),
        "{:?}",
        boat(&player)
    );
    player.select(&["Rides"]);
    player.select(&["gate 2"]);
    assert!(boat(&player).best_seconds.is_some(), "a click is no move");
    player.drag("gate 2", player.place("park centre"));
    assert!(boat(&player).gates[2].length() < 5.0 && boat(&player).best_seconds.is_none());
}

#[test]
fn a_dock_on_dry_land_is_refused_with_the_reason_and_a_roost_is_not() {
    for mut player in both() {
        let state = player.select(&["New", "Rides", "Place", "park centre"]);
        assert!(
            state["notice"].as_str().unwrap().contains("deep water") && state["unsaved"] == false
        );
        player.select(&["Seagull", "Place", "park centre", "Gates more"]);
        assert_eq!(
            player.game.fairground.course(Craft::Seagull).unwrap().attraction.gates.len(),
            7
        );
        player.select(&["Undo", "Undo"]);
        assert!(player.game.fairground.courses.is_empty());
    }
}
