//! Watching the guests, and joining them.

use glam::{DVec3, Vec3Swizzles};

use super::tester::{Tester, assert_says, both};
use crate::editor::ToolKind;
use crate::input::RIGHT;
use crate::player::Destination;
use crate::scene::SoundLoop;
use crate::sim::{GuestId, Tempo};

impl Tester {
    /// Stops the clock, goes up to a guest who is on foot, and selects them.
    fn select_a_guest(&mut self) -> GuestId {
        self.select(&["Guests", "Pause"]);
        let (_, middle) = self.game.view().view.world.guests().next().unwrap();
        self.game.command(Destination::Point(middle));
        self.settle();
        self.select(&["a guest"]);
        self.game.view().view.selected_guest().unwrap().id
    }

    fn middle_of(&self, guest: GuestId) -> DVec3 {
        self.game.view().view.world.place_of(guest).unwrap()
    }
}

#[test]
fn a_selected_guest_is_followed_and_then_sat_beside_and_heard() {
    for mut tester in both() {
        let guest = tester.select_a_guest();
        tester.game.command(Tempo::Normal);
        tester.select(&["Follow"]);
        tester.wait(20);
        let focus = tester.game.view().player.rig.viewpoint().focus().centre.as_dvec3();
        assert!(focus.xz().distance(tester.middle_of(guest).xz()) < 16.0);

        tester.select(&["Ride beside", "Go"]);
        assert!(tester.eye().distance(tester.middle_of(guest)) < 1.0);
        let mut loudest = 0.0_f32;
        for _ in 0..160 {
            tester.frame(0.25);
            let voices = tester.game.soundscape().voices;
            loudest = voices
                .iter()
                .map(|voice| voice.levels.0[SoundLoop::Screams].loudness)
                .fold(loudest, f32::max);
        }
        assert!(loudest > 0.2, "{loudest}");
    }
}

#[test]
fn a_guest_is_picked_up_and_set_down() {
    for mut tester in both() {
        let guest = tester.select_a_guest();
        let ground = tester.game.view().view.park.ground().clone();
        let target = ground.on_ground(tester.middle_of(guest).xz() + 7.0);
        tester.press();
        let probe = tester.aim(RIGHT, tester.game.place_of(target));
        assert_eq!(probe["guest"], "Dangling");
        assert_ne!(tester.release()["guest"], "Dangling");
        assert!(tester.middle_of(guest).xz().distance(target.xz()) < 1.5);
    }
}

#[test]
fn selecting_a_complaint_shows_its_place_and_what_to_do() {
    for mut tester in both() {
        tester.select(&["Guests", "Fast"]);
        let complaint = "A jolt in the drop on Red Kite hurt my neck.";
        while !tester.has_place(complaint) {
            tester.wait(5);
            assert!(tester.game.view().view.world.time < 900.0);
        }
        let probe = tester.select(&["Pause", complaint]);
        assert_says(&probe["notice"], "Smooth");
        let view = tester.game.view().view;
        assert!((view.coaster().report.run_distance(view.mark().unwrap()) - 122.0).abs() < 10.0);
    }
}

#[test]
fn the_clock_is_paused_and_hurried_while_building_but_not_on_a_ride() {
    let mut tester = Tester::at_a_desk();
    let seconds_in_two = |tester: &mut Tester, buttons: &[&str]| {
        tester.select(buttons);
        let before = tester.game.view().view.world.time;
        tester.frames(8, 0.25);
        (tester.game.view().view.world.time - before).round()
    };
    assert_eq!(seconds_in_two(&mut tester, &["Guests", "Pause"]), 0.0);
    assert_eq!(seconds_in_two(&mut tester, &["Fast"]), 8.0);
    assert_eq!(seconds_in_two(&mut tester, &["Ride"]), 2.0);
}

#[test]
fn guests_are_switched_off_and_stay_off() {
    let mut tester = Tester::at_a_desk();
    assert!(tester.game.probe()["guests"].as_u64().unwrap() > 20);
    assert!(tester.select(&["Guests", "Switch guests"])["guests"].is_null());
    let mut tester = tester.restarted();
    assert!(tester.game.probe()["guests"].is_null());
    tester.game.command(ToolKind::Guests);
    tester.settle();
    assert!(tester.select(&["Switch guests"])["guests"].as_u64().unwrap() > 20);
}
