//! Work that was never saved is offered back, and the player is told when it would not be.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::tester::{Tester, assert_says, both};
use crate::editor::CoasterCommand;
use crate::input::Key;
use crate::storage::{ParkSource, SavesFolder, Shelf};

impl Tester {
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

    /// Makes an edit, and gives autosave its time.
    fn name_the_coaster(&mut self, name: &str) -> Value {
        self.game.command(CoasterCommand::Rename(name.into()));
        self.wait(4)
    }

    fn coaster_name(&self) -> &str {
        &self.park().coasters[0].name
    }

    fn autosave_root(&self) -> PathBuf {
        self.folder.path().join("autosave")
    }

    /// The newest first.
    fn autosaves(&self) -> Vec<PathBuf> {
        let listed =
            SavesFolder::open(Some(self.folder.path().into())).unwrap().list(Shelf::EarlierWork);
        let path = |source| match source {
            ParkSource::Autosave(autosave) => Some(autosave.path),
            _ => None,
        };
        listed.into_iter().filter_map(path).collect()
    }
}

fn cut_short(path: &PathBuf) {
    fs::write(path, &fs::read(path).unwrap()[..300]).unwrap();
}

#[test]
fn after_a_crash_the_work_is_offered_back_as_unsaved() {
    let tester = Tester::with_unsaved_work();
    let work = tester.track();
    let mut tester = tester.after_a_crash();
    assert_eq!(tester.select(&["Recover"])["unsaved"], true);
    assert_eq!(tester.track(), work);
}

#[test]
fn work_that_was_recovered_is_offered_once_after_a_second_crash() {
    let mut tester = Tester::with_unsaved_work().after_a_crash();
    tester.select(&["Recover"]);
    let state = tester.after_a_crash().select(&["Recover"]);
    assert_eq!(state["pieces"], 8);
    assert_eq!(state["dialog"], Value::Null);
}

#[test]
fn an_offer_that_is_not_answered_is_made_again() {
    let mut tester = Tester::with_unsaved_work().after_a_crash().restarted();
    assert_eq!(tester.select(&["Recover"])["pieces"], 8);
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
    assert_eq!(tester.select(&["Load", "Earlier work", "My park (autosave)"])["unsaved"], true);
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
fn work_that_was_saved_is_not_offered() {
    let mut tester = Tester::with_unsaved_work();
    tester.ctrl(Key::S);
    assert_eq!(tester.after_a_crash().settle()["dialog"], Value::Null);
}

#[test]
fn an_autosave_that_fails_is_warned_of_with_its_path_for_as_long_as_it_fails() {
    for mut tester in both() {
        fs::write(tester.autosave_root(), "").unwrap();
        tester.name_the_coaster("Swift");
        tester.select(&["Save"]);
        let path = tester.autosave_root().display().to_string();
        assert_says(&tester.wait(20)["autosave_failure"], &path);
        fs::remove_file(tester.autosave_root()).unwrap();
        assert_eq!(tester.wait(4)["autosave_failure"], Value::Null);
    }
}

#[test]
fn an_autosave_that_failed_is_tried_again_with_no_further_edit() {
    let mut tester = Tester::at_a_desk();
    fs::write(tester.autosave_root(), "").unwrap();
    tester.name_the_coaster("Swift");
    fs::remove_file(tester.autosave_root()).unwrap();
    tester.wait(4);
    let mut tester = tester.after_a_crash();
    tester.select(&["Recover"]);
    assert_eq!(tester.coaster_name(), "Swift");
}

#[test]
fn autosaves_that_are_deleted_under_the_game_are_written_again() {
    let mut tester = Tester::with_unsaved_work();
    fs::remove_dir_all(tester.autosave_root()).unwrap();
    tester.wait(31);
    assert_eq!(tester.second_game().settle()["dialog"], Value::Null, "it holds its lock again");
    assert_eq!(tester.after_a_crash().select(&["Recover"])["pieces"], 8);
}

#[test]
fn the_work_of_a_game_that_is_running_is_not_offered_to_another() {
    assert_eq!(Tester::with_unsaved_work().second_game().settle()["dialog"], Value::Null);
}

#[test]
fn another_game_that_works_saves_and_quits_leaves_a_games_autosaves_alone() {
    let first = Tester::with_unsaved_work();
    let mut second = first.second_game();
    for name in ["A", "B", "C", "D", "E", "F"] {
        second.name_the_coaster(name);
    }
    second.ctrl(Key::S);
    drop(second.restarted());
    assert_eq!(first.after_a_crash().select(&["Recover"])["pieces"], 8);
}

#[test]
fn when_two_games_crash_the_work_of_each_is_offered() {
    let first = Tester::with_unsaved_work();
    let mut second = first.second_game();
    second.name_the_coaster("Second");
    drop(second);
    let mut tester = first.after_a_crash();
    assert_eq!(tester.select(&["Not now", "Recover"])["pieces"], 8);
    assert_eq!(tester.saved("Meadow Run (unsaved).ron").coasters[0].name, "Second");
}

#[test]
fn one_games_save_does_not_wipe_out_anothers() {
    let mut first = Tester::at_a_desk();
    first.save_as("Ours");
    let mut second = first.second_game();
    first.name_the_coaster("First");
    second.name_the_coaster("Second");
    first.ctrl(Key::S);
    second.ctrl(Key::S);
    second.key(Key::Enter);
    assert_eq!(first.saved("Ours.ron").coasters[0].name, "First");
    assert_eq!(first.saved("Ours 2.ron").coasters[0].name, "Second");
}

#[test]
fn when_the_newest_autosave_is_cut_short_the_one_before_is_offered() {
    let tester = Tester::with_unsaved_work();
    cut_short(&tester.autosaves()[0]);
    assert_eq!(tester.after_a_crash().select(&["Recover"])["pieces"], 7);
}

#[test]
fn when_every_autosave_is_cut_short_the_player_is_told() {
    let tester = Tester::with_unsaved_work();
    let autosaves = tester.autosaves();
    autosaves.iter().for_each(cut_short);
    assert_says(&tester.after_a_crash().settle()["error"], &autosaves[0].display().to_string());
}

fn interrupted_in_mine_and_started_in_it_again() -> Tester {
    let mut tester = Tester::at_a_desk();
    tester.save_as("Mine");
    tester.game.command(CoasterCommand::Rename("Newer".into()));
    tester.restarted_with("Mine.ron")
}

#[test]
fn work_that_was_interrupted_is_offered_when_its_park_is_named_again_and_saves_to_it() {
    let mut tester = interrupted_in_mine_and_started_in_it_again();
    tester.select(&["Recover", "Save"]);
    assert_eq!(tester.saved("Mine.ron").coasters[0].name, "Newer");
}

#[test]
fn interrupted_work_that_is_not_taken_up_is_kept_as_one_park() {
    let mut tester = interrupted_in_mine_and_started_in_it_again();
    tester.select(&["Not now"]);
    assert_eq!(tester.saved("Mine (unsaved).ron").coasters[0].name, "Newer");
    assert!(!tester.folder.path().join("Mine (unsaved) 2.ron").exists());
}

#[test]
fn interrupted_work_that_the_next_start_opens_is_not_offered_as_well() {
    let mut tester = Tester::with_unsaved_work().restarted();
    assert_eq!(tester.settle()["pieces"], 8);
    assert_eq!(tester.settle()["dialog"], Value::Null);
}

#[test]
fn only_the_last_few_games_keep_autosaves_that_nothing_depends_on() {
    let mut tester = Tester::at_a_desk();
    for game in 0..8 {
        tester.name_the_coaster(&format!("Game {game}"));
        tester.ctrl(Key::S);
        tester = tester.restarted();
    }
    tester.game.keep_work().unwrap();
    assert_eq!(fs::read_dir(tester.autosave_root()).unwrap().count(), 5);
}

#[test]
fn autosave_carries_on_while_the_window_is_minimised() {
    let mut tester = Tester::with_unsaved_work();
    tester.key(Key::Enter);
    tester.key(Key::Enter);
    tester.game.idle(4.0);
    assert_eq!(tester.after_a_crash().select(&["Recover"])["pieces"], 10);
}

#[test]
fn autosave_carries_on_during_a_long_export() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Export"]);
    tester.point("Whole park (.glb)");
    let [files, _] = tester.game.systems.storage.workers();
    let export = files.hold_up();
    tester.mouse.left = true;
    tester.frame_without_waiting(0.1);
    assert!(tester.game.view().is_storage_busy);

    tester.game.command(CoasterCommand::Rename("Swift".into()));
    tester.frame_without_waiting(0.1);
    let [_, autosave] = tester.game.systems.storage.workers();
    autosave.drain();
    assert_eq!(tester.autosaves().len(), 1);
    drop(export);
}
