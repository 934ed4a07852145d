//! Frames go on while a worker is behind, and nothing that the player did is lost.

use glam::{DVec3, Vec2};

use super::tester::Tester;
use crate::app::random_player::RandomPlayer;
use crate::editor::{CoasterCommand, SelectionCommand};
use crate::input::{Action, Key, RIGHT};
use crate::park::Park;
use crate::track::Section;

impl Tester {
    fn hurried_frame(&mut self) {
        self.frame_without_waiting(0.01);
    }

    /// The same park, played once by a player who waits for the workers after every frame, and once
    /// with the document's worker held up throughout.
    fn with_and_without_a_stall(
        prepare: fn(&mut Self),
        play: fn(&mut Self, fn(&mut Self)),
    ) -> [Park; 2] {
        [false, true].map(|is_stalled| {
            let mut tester = Self::at_a_desk();
            prepare(&mut tester);
            let stall = is_stalled.then(|| tester.game.systems.document.worker().hold_up());
            play(
                &mut tester,
                if is_stalled { Self::hurried_frame } else { |tester| tester.frame(0.01) },
            );
            drop(stall);
            tester.settle();
            tester.park().clone()
        })
    }

    fn click(&mut self, place: DVec3, frame: fn(&mut Self)) {
        self.mouse.cursor = Some(place.truncate().as_vec2());
        for is_down in [false, true, false] {
            self.mouse.left = is_down;
            frame(self);
        }
    }
}

#[test]
fn a_click_does_not_overtake_a_key_that_was_pressed_before_it() {
    let prepare = |tester: &mut Tester| {
        tester.build(&["Straight"; 4]);
        tester.select(&["Erase"]);
    };
    let [waited, stalled] = Tester::with_and_without_a_stall(prepare, |tester, frame| {
        tester.click(tester.place("piece 4"), frame);
        tester.press_key(Key::Num1, false);
        frame(tester);
        tester.click(tester.place("piece 2"), frame);
    });
    assert_eq!(waited.coasters[0].track.piece_count(), 4);
    assert!(stalled == waited);
}

#[test]
fn a_stroke_that_is_made_while_the_worker_is_busy_keeps_its_middle() {
    let prepare = |tester: &mut Tester| {
        tester.select(&["New", "Land", "Raise land"]);
        tester.aim(RIGHT, DVec3::new(500.0, 450.0, 0.0));
    };
    let [waited, stalled] = Tester::with_and_without_a_stall(prepare, |tester, frame| {
        tester.game.command(CoasterCommand::Rename("Swift".into()));
        frame(tester);
        for step in 0..50_u8 {
            tester.mouse.left = step < 49;
            tester.mouse.cursor = Some(Vec2::new(500.0 + 10.0 * f32::from(step), 450.0));
            frame(tester);
        }
    });
    assert!(waited.land != Park::new("").land);
    assert!(stalled == waited);
}

#[test]
fn a_counter_that_is_pressed_twice_while_the_worker_is_busy_counts_twice() {
    let prepare = |tester: &mut Tester| drop(tester.select(&["New", "Coaster", "Trains"]));
    let [_, stalled] = Tester::with_and_without_a_stall(prepare, |tester, frame| {
        for _ in 0..2 {
            tester.click(tester.place("Cars more"), frame);
        }
    });
    assert_eq!(stalled.coasters[0].trains.cars, Park::new("").coasters[0].trains.cars + 2);
}

#[test]
fn random_play_with_workers_held_up_at_random_ends_showing_the_park_that_it_would_save() {
    for seed in 0..3 {
        let mut tester = Tester::at_a_desk();
        let mut random = fastrand::Rng::with_seed(seed);
        let mut player = RandomPlayer::new(seed);
        for _ in 0..60 {
            let systems = &tester.game.systems;
            let [files, autosave] = systems.storage.workers();
            let stall = [systems.document.worker(), files, autosave][random.usize(..3)].hold_up();
            for _ in 0..random.usize(..20) {
                player.play_without_waiting(&mut tester.game, seed == 0, 0.1);
                tester.game.scene();
            }
            drop(stall);
            player.play(&mut tester.game, seed == 0, 0.1);
            let shown = &tester.game.view().view.park.design;
            assert!(shown.is_built_like(tester.park()), "seed {seed}");
        }
    }
}

#[test]
fn a_save_holds_the_park_as_it_was_when_it_was_asked_for() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Straight"]);
    let busy = tester.game.systems.document.worker().hold_up();
    for action in [Action::Build, Action::Save, Action::Undo] {
        tester.game.command(action);
    }
    drop(busy);
    tester.settle();
    assert_eq!(tester.after_a_crash().settle()["pieces"], 2);
}

#[test]
fn boarding_one_coaster_does_not_divert_an_edit_of_another() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Straight"; 3]);
    tester.add_a_coaster();
    tester.select(&["Next"]);
    let busy = tester.game.systems.document.worker().hold_up();
    tester.game.command(Action::Ride);
    tester.game.command(CoasterCommand::Next);
    tester.game.command(Action::SelectAll);
    tester.game.command(SelectionCommand::Section(Section::LIFT));
    while tester.game.view().is_building() {
        tester.hurried_frame();
    }
    drop(busy);
    tester.settle();
    let [first, second] = [0, 1].map(|index| &tester.park().coasters[index].track);
    assert_eq!(first.piece_count(), 4);
    assert_eq!(second.section(0), Some(Section::LIFT));
}

#[test]
fn a_held_piece_follows_the_pointer_while_the_worker_is_busy() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Straight"]);
    tester.aim(RIGHT, DVec3::new(500.0, 250.0, 0.0));
    let _busy = tester.game.systems.document.worker().hold_up();
    let mut drawn_after_a_move = || {
        tester.mouse.cursor = tester.mouse.cursor.map(|cursor| cursor + Vec2::new(30.0, 0.0));
        tester.frame_without_waiting(0.01);
        let scene = tester.game.scene();
        scene.assemblies.iter().map(|shown| shown.assembly.bounds.centre).collect::<Vec<_>>()
    };
    assert_ne!(drawn_after_a_move(), drawn_after_a_move());
}

#[test]
fn edits_that_are_asked_for_while_the_worker_is_busy_are_all_made_in_order() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Straight"]);
    let busy = tester.game.systems.document.worker().hold_up();
    for _ in 0..3 {
        tester.press_key(Key::Enter, false);
        tester.frame_without_waiting(0.01);
    }
    tester.press_key(Key::Z, true);
    tester.frame_without_waiting(0.01);
    assert_eq!(tester.game.probe()["pieces"], 1);
    drop(busy);
    assert_eq!(tester.settle()["pieces"], 3);
}

#[test]
fn an_edit_that_is_still_being_made_is_kept_when_the_game_ends() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Straight"]);
    let busy = tester.game.systems.document.worker().hold_up();
    tester.press_key(Key::Enter, false);
    tester.frame_without_waiting(0.01);
    drop(busy);
    assert_eq!(tester.restarted().settle()["pieces"], 2);
}
