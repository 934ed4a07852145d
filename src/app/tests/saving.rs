//! Saving, loading, importing, and all that keeps work from being lost.

use std::fs;

use serde_json::Value;

use super::tester::{Tester, assert_says, start_game};
use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::input::Key;
use crate::park::Park;

impl Tester {
    pub(super) fn save_as(&mut self, name: &str) -> Value {
        self.select(&["Save as"]);
        self.type_text(name);
        self.key(Key::Enter)
    }

    /// They have a saved park called Mine, with a change that is not saved, and something else has
    /// saved another park in its file.
    fn with_a_file_changed_outside() -> Self {
        let mut tester = Self::at_a_desk();
        tester.build(&[]);
        tester.save_as("Mine");
        tester.select(&["Straight", "end", "Shape"]);
        park_file::write(&Park::new("Theirs"), &tester.folder.path().join("Mine.ron")).unwrap();
        tester
    }

    /// The park in a file of the saves folder.
    pub(super) fn saved(&self, file: &str) -> Park {
        park_file::read(&self.folder.path().join(file), Catalog::builtin()).unwrap()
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
fn a_file_that_was_changed_outside_is_not_replaced_without_asking() {
    let mut tester = Tester::with_a_file_changed_outside();
    assert_eq!(tester.ctrl(Key::S)["highlighted"], "Keep both");
    assert_eq!(tester.key(Key::Escape)["unsaved"], true);
    assert_eq!(tester.saved("Mine.ron").name, "Theirs");
}

#[test]
fn saving_as_its_own_name_asks_too() {
    assert_eq!(Tester::with_a_file_changed_outside().save_as("Mine")["highlighted"], "Keep both");
}

#[test]
fn keeping_both_saves_under_a_new_name_from_then_on() {
    let mut tester = Tester::with_a_file_changed_outside();
    tester.select(&["Save", "Keep both", "Straight", "Open end", "end", "Save"]);
    assert_eq!(tester.saved("Mine.ron").name, "Theirs");
    assert_eq!(tester.saved("Mine 2.ron").coasters[0].track.piece_count(), 3);
}

#[test]
fn a_file_that_was_changed_outside_and_is_replaced_is_kept_as_a_backup() {
    let mut tester = Tester::with_a_file_changed_outside();
    tester.select(&["Save", "Replace it"]);
    assert!(tester.saved("Mine.ron") == *tester.park());
    assert_eq!(tester.saved("Mine.ron.bak").name, "Theirs");
}

#[test]
fn a_quit_that_meets_a_changed_file_goes_on_once_both_are_kept() {
    let mut tester = Tester::with_a_file_changed_outside();
    tester.select(&["Quit", "Save"]);
    assert!(!tester.game.is_over());
    tester.select(&["Keep both"]);
    assert!(tester.game.is_over());
}

#[test]
fn a_file_that_was_only_touched_is_saved_with_no_question() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("Mine");
    let path = tester.folder.path().join("Mine.ron");
    fs::write(&path, fs::read(&path).unwrap()).unwrap();
    assert_eq!(tester.select(&["Erase", "piece 5", "Save"])["unsaved"], false);
}

#[test]
fn the_park_before_the_last_save_is_under_load_however_often_that_save_was_repeated() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("Mine");
    let before = tester.track();
    tester.select(&["Erase", "piece 5", "Save", "Save"]);
    tester.select(&["Load", "Earlier work", "Mine (before its last save)"]);
    assert_eq!(tester.track(), before);
}

#[test]
fn a_read_only_park_is_not_saved_over() {
    let mut tester = Tester::at_a_desk();
    tester.save_as("Mine");
    let before = tester.park().clone();
    let path = tester.folder.path().join("Mine.ron");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_says(
        &tester.select(&["Erase", "piece 5", "Save"])["error"],
        "Mine.ron: it is read-only",
    );
    assert!(tester.saved("Mine.ron") == before);
}

#[test]
fn settings_that_cannot_be_written_are_reported_and_tried_again_at_the_end() {
    let mut tester = Tester::at_a_desk();
    fs::write(tester.folder.path().join("config"), "").unwrap();
    assert_says(&tester.select(&["Graph"])["notice"], "The settings are not kept");
    fs::remove_file(tester.folder.path().join("config")).unwrap();
    assert!(!tester.restarted().settings().graph);
}

#[test]
fn an_exported_track_is_imported_by_dropping_it_on_the_window() {
    let mut tester = Tester::at_a_desk();
    let length = tester.select(&["Export", "Track CSV", "OK"])["length"].as_f64().unwrap();
    tester.game.open_dropped(&tester.folder.path().join("exports/Red Kite.csv"));
    tester.settle();
    let state = tester.select(&["Open as a park"]);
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
    assert_eq!(tester.select(&["Load", "Copy.csv (import)", "Open as a park"])["park"], "Copy");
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
