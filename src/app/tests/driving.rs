//! The boat, the tank and the gull, as a player meets them.

use glam::DVec3;

use super::tester::{Tester, assert_says, both};
use crate::input::{Key, LEFT, RIGHT};
use crate::math::{Pose, wrap};
use crate::park::Attraction;
use crate::player::{Drive, Mode};

impl Tester {
    fn board(&mut self, craft: &str) {
        self.open_the_showcase();
        self.select(&["Rides", craft, "Board"]);
    }

    fn drive(&self) -> &Drive {
        let Mode::Drive(drive) = self.game.systems.player.mode() else {
            panic!("they are not driving")
        };
        drive
    }

    fn turn_in(&mut self, seconds: u32) -> f64 {
        let before = self.drive().view.heading();
        self.wait(seconds);
        wrap(self.drive().view.heading() - before)
    }

    fn boat(&self) -> &Attraction {
        self.park().attractions.iter().find(|each| each.craft.name == "Boat").unwrap()
    }

    /// Steers with the keys for each gate in turn, for long enough to finish a lap.
    fn drive_a_lap(&mut self) {
        for _ in 0..1500 {
            let drive = self.drive();
            let progress =
                self.game.systems.simulation.view().craft(drive.attraction.id).unwrap().progress;
            let toward_gate =
                (drive.attraction.gates[progress.next_gate] - drive.view.position).normalize();
            let aside = toward_gate.dot(drive.view.right().with_y(0.0));
            let keys =
                [(Key::A, aside < -0.08), (Key::D, aside > 0.08), (Key::W, aside.abs() < 0.7)];
            self.mouse.held =
                keys.into_iter().filter_map(|(key, is_down)| is_down.then_some(key)).collect();
            self.frame(0.05);
        }
        self.mouse.held.clear();
    }
}

#[test]
fn each_is_steered_by_pointing_alone_and_reset_and_left() {
    for craft in ["Boat", "Tank", "Seagull"] {
        for mut tester in both() {
            tester.board(craft);
            let home = tester.eye();
            let to_the_right = if tester.headset.is_some() {
                DVec3::new(9.0, 1.5, -9.0)
            } else {
                DVec3::new(1300.0, 400.0, 0.0)
            };
            tester.aim(RIGHT, to_the_right);
            tester.press();
            assert!(tester.turn_in(2) > 0.3, "{craft}");
            tester.release();
            assert!(tester.eye().distance(home) > 1.0, "{craft}");
            tester.select(&["Reset"]);
            assert!(tester.eye().distance(home) < 5.0, "{craft}");
            assert!(tester.select(&["Leave"])["drive"].is_null(), "{craft}");
        }
    }
}

#[test]
fn the_grips_are_the_tanks_levers() {
    let mut tester = Tester::in_a_headset();
    tester.board("Tank");
    for (hand, push) in [(LEFT, -0.15), (RIGHT, 0.15)] {
        tester.with_hand(hand, |hand| hand.aim = Pose::new(hand.aim.position, DVec3::Y, DVec3::Z));
        tester.with_hand(hand, |hand| hand.grab = Some(true));
        tester.with_hand(hand, |hand| hand.aim.position.z += push);
    }
    assert!(tester.turn_in(2) > 1.0);
}

#[test]
fn flapping_arms_lift_the_gull() {
    let mut tester = Tester::in_a_headset();
    tester.board("Seagull");
    let low = tester.eye().y;
    for frame in 0..250 {
        for hand in tester.headset.as_mut().unwrap().hands.iter_mut().flatten() {
            hand.aim.position.y = 1.3 + 0.3 * (f64::from(frame) * 0.15).sin();
        }
        tester.frame(0.02);
    }
    assert!(tester.eye().y > low + 20.0);
    assert!(!tester.drive().is_touring);
}

#[test]
fn tuning_is_saved() {
    let mut tester = Tester::at_a_desk();
    tester.board("Boat");
    tester.select(&["Tune", "Power more", "Pivot aft less", "Leave", "Save"]);
    assert_eq!(tester.restarted().boat().tuning, [1.1, 1.0, 1.0, 0.5]);
}

#[test]
fn the_best_time_is_saved_and_lasts_until_a_gate_is_moved() {
    let mut tester = Tester::at_a_desk();
    tester.board("Boat");
    tester.drive_a_lap();
    tester.select(&["Leave", "Save"]);
    let mut tester = tester.restarted();
    assert!(tester.boat().best_seconds > Some(10.0));

    tester.select(&["Rides", "gate 2"]);
    assert!(tester.boat().best_seconds.is_some(), "a click is no move");
    tester.drag("gate 2", tester.place("park centre"));
    assert!(tester.boat().gates[2].length() < 5.0);
    assert_eq!(tester.boat().best_seconds, None);
}

#[test]
fn a_dock_on_dry_land_is_refused_with_the_reason() {
    for mut tester in both() {
        let state = tester.select(&["New", "Rides", "Place", "park centre"]);
        assert_says(&state["notice"], "deep water");
        assert_eq!(state["unsaved"], false);
    }
}

#[test]
fn a_roost_is_placed_given_a_gate_and_undone() {
    for mut tester in both() {
        tester.select(&["New", "Rides", "Seagull", "Place", "park centre", "Gates more"]);
        assert_eq!(
            tester.game.systems.simulation.view().snapshot.craft[0].attraction.gates.len(),
            7
        );
        tester.select(&["Undo", "Undo"]);
        assert!(tester.game.systems.simulation.view().snapshot.craft.is_empty());
    }
}

#[test]
fn escape_calls_off_the_placing_of_a_craft_and_stays_with_its_course() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Rides", "Tank", "Place"]);
    assert_eq!(tester.key(Key::Escape)["tool"], "Course(tank)");
}

#[test]
fn a_second_craft_of_a_kind_is_added_and_each_can_be_boarded() {
    for mut tester in both() {
        tester.select(&["New", "Rides", "Seagull", "Place", "park centre", "Add another"]);
        assert_eq!(tester.select(&["piece 0"])["attractions"], 2);
        tester.select(&["Board"]);
        assert_eq!(tester.drive().attraction.id, tester.park().attractions[1].id);
        tester.select(&["Leave", "Next one", "Board"]);
        assert_eq!(tester.drive().attraction.id, tester.park().attractions[0].id);
    }
}
