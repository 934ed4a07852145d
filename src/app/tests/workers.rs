//! Frames go on while a worker is behind, and nothing that the player did is lost.

use glam::{DVec3, Vec2};

use super::tester::Tester;
use crate::input::{Key, RIGHT};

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
        scene.assemblies.iter().map(|(assembly, _)| assembly.bounds.centre).collect::<Vec<_>>()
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
