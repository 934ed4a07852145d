//! Saving, loading, importing, and all that keeps work from being lost.

use std::fs;

use serde_json::Value;

use super::tester::{Tester, assert_says, start_game};
use crate::input::Key;

impl Tester {
    fn save_as(&mut self, name: &str) -> Value {
        self.select(&["Save as"]);
        self.type_text(name);
        self.key(Key::Enter)
    }

    /// They have made seven edits, each of which has been autosaved.
    fn with_unsaved_work() -> Self {
        let mut tester = Self::at_a_desk();
        tester.select(&["New", "Straight"]);
        for _ in 0..7 {
            tester.key(Key::Enter);
            tester.wait(4);
        }
        tester
    }
}

#[test]
fn unfinished_track_is_saved_and_found_again() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Hill up", "Twist left"]);
    assert_eq!(tester.ctrl(Key::S)["unsaved"], false);
    let park = tester.park().clone();
    assert_eq!(*tester.restarted().park(), park);
}

#[test]
fn a_new_park_asks_about_unsaved_work_first() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Straight"]);
    assert_eq!(tester.select(&["New", "Cancel"])["pieces"], 2);
    assert_eq!(tester.select(&["New", "Save"])["pieces"], 1);
    assert_eq!(tester.select(&["Load", "My park"])["pieces"], 2);
}

#[test]
fn quitting_asks_about_unsaved_work_first() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Straight"]);
    tester.select(&["Save", "Erase", "piece 1", "Quit"]);
    assert!(!tester.game.is_over());
    tester.select(&["Don't save"]);
    assert!(tester.game.is_over());
    assert_eq!(tester.restarted().settle()["pieces"], 2);
}

#[test]
fn another_park_is_replaced_only_after_asking() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("One");
    let path = tester.folder.path().join("One.ron");
    let text = fs::read_to_string(&path).unwrap();
    tester.select(&["New"]);
    tester.save_as("One");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    tester.select(&["Replace"]);
    assert_ne!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_broken_file_gives_its_place_and_the_open_park_stays() {
    let mut tester = Tester::at_a_desk();
    fs::write(tester.folder.path().join("Bad.ron"), "(\n  version: 1,\n  name: 7,").unwrap();
    tester.build(&["Straight"]);
    assert_says(&tester.select(&["Load", "Bad"])["error"], "Bad.ron, line 3, column ");
    assert_eq!(tester.select(&["OK"])["pieces"], 2);
}

#[test]
fn a_save_that_fails_says_so_and_the_work_stays_open() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("One");
    let path = tester.folder.path().join("One.ron");
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    let state = tester.select(&["Erase", "piece 5", "Quit", "Save"]);
    assert_says(&state["error"], "cannot write");
    assert_eq!(state["unsaved"], true);
    assert!(!tester.game.is_over());
}

#[test]
fn a_missing_last_park_is_reported_and_does_not_stop_the_game() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("Gone");
    fs::remove_file(tester.folder.path().join("Gone.ron")).unwrap();
    assert_says(&tester.restarted().settle()["error"], "Gone.ron");
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_never_overwritten() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("One");
    tester.game.keep_work().unwrap();
    let settings = tester.folder.path().join("config/settings.ron");
    fs::write(&settings, "(version: 9)").unwrap();
    let mut tester = tester.restarted();
    assert_says(&tester.settle()["error"], "newer Airtime");
    tester.select(&["OK", "Save"]);
    tester.game.keep_work().unwrap();
    assert_eq!(fs::read_to_string(settings).unwrap(), "(version: 9)");
}

#[test]
fn the_last_five_autosaves_are_kept_beside_the_mark_of_unsaved_work() {
    let tester = Tester::with_unsaved_work().after_a_crash();
    assert_eq!(fs::read_dir(tester.folder.path().join("autosave")).unwrap().count(), 5 + 1);
}

#[test]
fn after_a_crash_the_work_is_offered_back_as_unsaved() {
    let tester = Tester::with_unsaved_work();
    let work = tester.track();
    let mut tester = tester.after_a_crash();
    assert_eq!(tester.select(&["Recover"])["unsaved"], true);
    assert_eq!(tester.track(), work);
    assert_eq!(
        tester.after_a_crash().select(&["Recover"])["pieces"],
        8,
        "and after a second crash"
    );
}

#[test]
fn work_that_is_not_taken_up_is_offered_only_once_and_is_under_load() {
    let tester = Tester::with_unsaved_work();
    let work = tester.track();
    let mut tester = tester.after_a_crash();
    tester.select(&["Not now"]);
    let mut tester = tester.after_a_crash();
    tester.select(&["Load", "My park (unsaved)"]);
    assert_eq!(tester.track(), work);
    assert_eq!(tester.select(&["Load", "My park (autosave)"])["unsaved"], true);
}

#[test]
fn work_is_still_offered_back_after_another_park_is_dropped_on_the_window() {
    let tester = Tester::with_unsaved_work();
    let work = tester.track();
    let mut tester = tester.after_a_crash();
    tester
        .game
        .open_dropped(concat!(env!("CARGO_MANIFEST_DIR"), "/saves/loop-garden.ron").as_ref());
    assert_eq!(tester.settle()["park"], "Loop Garden");
    tester.select(&["Recover"]);
    assert_eq!(tester.track(), work);
}

#[test]
fn an_exported_track_is_imported_by_dropping_it_on_the_window() {
    let mut tester = Tester::at_a_desk();
    let length = tester.select(&["Export", "Track CSV", "OK"])["length"].as_f64().unwrap();
    tester.game.open_dropped(&tester.folder.path().join("exports/Red Kite.csv"));
    tester.settle();
    let state = tester.select(&["OK"]);
    assert_eq!(state["park"], "Red Kite");
    assert_eq!(state["completes"], true);
    assert!((state["length"].as_f64().unwrap() - length).abs() < 0.1);
}

#[test]
fn a_track_in_the_saves_folder_is_imported_from_the_load_panel() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Export", "Track CSV", "OK"]);
    let saves = tester.folder.path();
    fs::copy(saves.join("exports/Red Kite.csv"), saves.join("Copy.csv")).unwrap();
    assert_eq!(tester.select(&["Load", "Copy.csv (import)", "OK"])["park"], "Copy");
}

#[test]
fn starting_with_a_track_file_does_not_forget_the_last_park() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("One");
    tester.select(&["Export", "Track CSV", "OK"]);
    let Tester { game, folder, .. } = tester;
    drop(game);
    drop(start_game(folder.path(), Some(&folder.path().join("exports/Red Kite.csv"))));
    assert_eq!(Tester::new(folder, None).settle()["park"], "One");
}
