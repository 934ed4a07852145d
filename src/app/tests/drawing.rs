//! From a stroke to a ride, and making a ride work.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};
use serde_json::{Value, json};

use super::tester::{PIECE, Tester, assert_says, both};
use crate::input::{Key, RIGHT};
use crate::player::Destination;

const SWEEP_STEPS: u32 = 60;

impl Tester {
    /// Moves the nib to a point of the park: the hand itself, or the mouse over it.
    pub fn nib_to(&mut self, point: DVec3) {
        let place = self.game.place_of(point);
        match &mut self.headset {
            Some(headset) => headset.hands[RIGHT].as_mut().unwrap().aim.position = place,
            None => self.mouse.cursor = Some(place.truncate().as_vec2()),
        }
        self.frame(0.02);
    }

    /// Presses, and sweeps along a curve. It does not let go.
    fn sweep(&mut self, curve: impl Fn(f64) -> DVec3) {
        self.nib_to(curve(0.0));
        self.press();
        for step in 1..=SWEEP_STEPS {
            self.nib_to(curve(f64::from(step) / f64::from(SWEEP_STEPS)));
        }
    }

    /// With the Draw tool in hand. A hand gives it hills.
    pub fn draw_a_circuit(&mut self) -> Value {
        let height = if self.headset.is_some() { 20.0 } else { 0.0 };
        self.sweep(|share| oval(share, height));
        self.release()
    }

    /// Takes hold of the highest track with the Hills tool, and raises it.
    pub fn raise_the_top(&mut self, metres: f64) -> Value {
        let top = self.top();
        self.nib_to(top - DVec3::Y);
        self.press();
        self.nib_to(top + DVec3::Y * (metres - 1.0));
        self.release()
    }

    fn top(&self) -> DVec3 {
        let walk = self.game.view().view.coaster().layout().walk(1.0);
        walk.map(|step| step.frame.pose.position).max_by(|a, b| a.y.total_cmp(&b.y)).unwrap()
    }

    /// In a new park, with Draw in hand and any panels closed.
    fn ready_to_draw(mut self) -> Self {
        self.select(&["New", "Draw"]);
        if self.headset.is_some() {
            self.select(&["Panels (palette)"]);
        }
        self.game.command(Destination::DrawingBoard);
        self.settle();
        self
    }
}

/// It starts well away from a new park's station.
fn oval(share: f64, height: f64) -> DVec3 {
    let (sine, cosine) = (TAU * 0.95 * share).sin_cos();
    dvec3(60.0 * sine + 20.0, 3.0 + height * sine * sine, -40.0 * cosine)
}

#[test]
fn one_stroke_anywhere_makes_a_ride_with_no_warning_in_place_of_the_bare_station() {
    for tester in both() {
        let state = tester.ready_to_draw().draw_a_circuit();
        assert_eq!(state["completes"], true);
        assert_eq!(state["warnings"], json!([]));
        assert_eq!(state["coasters"], 1);
        assert_says(&state["notice"], "Take a ride!");
    }
}

#[test]
fn one_undo_takes_back_the_ride_and_brings_back_the_trees() {
    let mut tester = Tester::at_a_desk().ready_to_draw();
    let before = tester.park().clone();
    tester.draw_a_circuit();
    tester.ctrl(Key::Z);
    assert_eq!(*tester.park(), before);
}

#[test]
fn in_a_full_park_a_stroke_is_one_more_coaster_that_spoils_no_other() {
    let mut tester = Tester::in_a_headset();
    tester.open_the_showcase();
    tester.select(&["Draw", "Panels (palette)"]);
    tester.game.command(Destination::DrawingBoard);
    tester.settle();
    assert_eq!(tester.draw_a_circuit()["coasters"], 5);
    for coaster in &tester.game.view().view.park.coasters {
        assert!(coaster.report.warnings.is_empty(), "{:?}", coaster.report.warnings);
    }
}

#[test]
fn track_grows_up_to_the_hand_and_shows_its_forces() {
    let mut tester = Tester::in_a_headset().ready_to_draw();
    tester.sweep(|share| oval(share / 2.0, 20.0));
    let view = tester.game.view().view;
    let layout = view.shown_layout();
    assert!(layout.frame(layout.extent().end).pose.position.distance(oval(0.5, 20.0)) < 8.0);
    assert!(view.colour_scale(view.coaster().id).is_some());
}

#[test]
fn a_stroke_stays_open_if_the_player_chooses() {
    let mut tester = Tester::at_a_desk().ready_to_draw();
    tester.select(&["Leave it open"]);
    tester.sweep(|share| oval(share / 2.0, 0.0));
    let state = tester.release();
    assert_eq!(state["closed"], false);
    assert!(state["length"].as_f64() > Some(120.0));
}

#[test]
fn a_click_draws_nothing_and_says_what_to_do() {
    let mut tester = Tester::at_a_desk().ready_to_draw();
    let state = tester.select(&["park centre"]);
    assert_eq!(state["pieces"], 1);
    assert_says(&state["notice"], "Keep holding");
}

#[test]
fn a_hand_that_is_lost_and_glitches_in_mid_stroke_draws_the_same_ride() {
    let steady =
        Tester::in_a_headset().ready_to_draw().draw_a_circuit()["length"].as_f64().unwrap();
    let mut tester = Tester::in_a_headset().ready_to_draw();
    tester.sweep(|share| oval(share / 2.0, 20.0));
    tester.nib_to(DVec3::Y * 90.0);
    tester.nib_to(oval(0.5, 20.0));
    let hand = tester.headset.as_mut().unwrap().hands[RIGHT].take();
    assert_eq!(tester.wait(1)["holding"], true);
    tester.headset.as_mut().unwrap().hands[RIGHT] = hand;
    for step in 31..=60 {
        tester.nib_to(oval(f64::from(step) / 60.0, 20.0));
    }
    assert!((tester.release()["length"].as_f64().unwrap() - steady).abs() < 3.0);
}

#[test]
fn a_hill_is_raised_by_a_soft_grab_and_the_train_still_gets_round() {
    for tester in both() {
        let mut tester = tester.ready_to_draw();
        tester.draw_a_circuit();
        if tester.headset.is_some() {
            tester.select(&["Hills (palette)"]);
        }
        let before = tester.top().y;
        let state = tester.raise_the_top(10.0);
        assert_eq!(state["completes"], true);
        assert!((tester.top().y - before - 10.0).abs() < 2.5, "{before} to {}", tester.top().y);
    }
}

#[test]
fn a_stroke_from_track_to_track_replaces_that_part() {
    let mut tester = Tester::in_a_headset().ready_to_draw();
    let before = tester.draw_a_circuit()["length"].as_f64().unwrap();
    let layout = tester.game.view().view.coaster().layout().clone();
    let bulge = |share: f64| {
        let point = layout.rails((0.4 + 0.25 * share) * before).position;
        point + (point - DVec3::X * 20.0).with_y(0.0).normalize() * 100.0 * share * (1.0 - share)
    };
    tester.sweep(bulge);
    let state = tester.release();
    assert_eq!(state["coasters"], 1);
    assert_eq!(state["completes"], true);
    assert!(state["length"].as_f64().unwrap() > before + 15.0);
}

#[test]
fn a_circuit_that_the_train_cannot_get_round_says_so_and_is_made_to_work() {
    for mut tester in both() {
        tester.build(&["Turn left"; 4]);
        assert_says(&tester.select(&["Join ends"])["notice"], "does not get round");
        assert_eq!(tester.select(&["Make it work"])["completes"], false);
        let state = tester.select(&["Build"]);
        assert_eq!(state["completes"], true);
        assert_eq!(state["warnings"], json!([]));
    }
}

#[test]
fn a_warning_has_a_button_for_its_own_remedy() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Turn left"; 4]);
    assert_eq!(tester.select(&["Join ends", "Add a drive", "Build"])["completes"], true);
}

#[test]
fn too_many_trains_are_cut_down_to_as_many_as_can_run() {
    let mut tester = Tester::at_a_desk();
    let crowded =
        tester.select(&["Trains", "Trains more", "Trains more", "Trains more", "Figures"]);
    assert_eq!(crowded["warnings"], json!(["too_many_trains"]));
    assert_eq!(tester.select(&["Run fewer", "Build"])["warnings"], json!([]));
}

#[test]
fn the_model_rider_is_put_on_a_coaster_or_on_the_ground() {
    for mut tester in both() {
        assert!(tester.select(&["Rider", PIECE])["ride"].is_object());
        assert!(tester.select(&["Leave", "Rider", "park centre"])["walk"].is_array());
    }
}
