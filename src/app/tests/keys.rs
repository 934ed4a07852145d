//! Changing keys in the settings.

use std::fs;

use serde_json::Value;

use super::tester::{Tester, assert_says};
use crate::input::Key;

impl Tester {
    fn ask_to_change(&mut self, group: &str, shortcut: &str) {
        self.select(&["Settings", "Keys", group, &format!("Key for {shortcut}")]);
    }

    fn change_key(&mut self, group: &str, shortcut: &str, key: Key) {
        self.ask_to_change(group, shortcut);
        self.key(key);
        self.select(&["Done"]);
    }
}

#[test]
fn a_new_key_works_and_the_old_one_does_not() {
    let mut tester = Tester::at_a_desk();
    tester.change_key("Riding", "Ride", Key::K);
    assert_eq!(tester.key(Key::R)["ride"], Value::Null);
    assert_ne!(tester.key(Key::K)["ride"], Value::Null);
}

#[test]
fn a_new_key_is_named_in_the_help_and_is_there_after_a_restart() {
    let mut tester = Tester::at_a_desk();
    tester.change_key("Riding", "Ride", Key::K);
    let mut tester = tester.restarted();
    tester.point("Ride");
    assert_eq!(tester.wait(1)["tool_tip"], "Ride (K) Get into the train.");
}

#[test]
fn a_key_for_moving_both_pans_and_walks() {
    let mut tester = Tester::at_a_desk();
    tester.change_key("Moving", "Forward", Key::I);
    let eye = tester.eye();
    tester.key(Key::I);
    tester.wait(1);
    assert_ne!(tester.eye(), eye);

    let start = tester.key(Key::V)["walk"].take();
    tester.mouse.held.push(Key::I);
    assert_ne!(tester.wait(1)["walk"][2], start[2]);
}

#[test]
fn a_key_that_is_in_use_is_refused() {
    let mut tester = Tester::at_a_desk();
    tester.ask_to_change("Riding", "Ride");
    assert_eq!(tester.key(Key::B)["dialog"], "Press a key");
    assert_eq!(tester.key(Key::Escape)["dialog"], "Settings");
    assert!(tester.settings().keys.is_empty());
}

#[test]
fn a_spare_key_can_be_given_to_something_else() {
    let mut tester = Tester::at_a_desk();
    tester.change_key("Building", "Erase", Key::Space);
    assert_eq!(tester.key(Key::Space)["tool"], "Erase");
}

#[test]
fn a_letter_that_is_given_to_quit_can_still_be_typed() {
    let mut tester = Tester::at_a_desk();
    tester.change_key("Park", "Quit", Key::Q);
    tester.select(&["Save as"]);
    assert_eq!(tester.key(Key::Q)["dialog"], "Save the park as");
}

#[test]
fn the_usual_keys_can_be_restored() {
    let mut tester = Tester::at_a_desk();
    tester.change_key("Riding", "Ride", Key::K);
    tester.select(&["Settings", "Restore the usual keys", "Done"]);
    assert_ne!(tester.key(Key::R)["ride"], Value::Null);
}

#[test]
fn a_settings_file_that_names_no_real_key_says_where() {
    let tester = Tester::at_a_desk();
    let config = tester.folder.path().join("config");
    fs::create_dir_all(&config).unwrap();
    fs::write(config.join("settings.ron"), "(version: 1,\nkeys: {\"ride\": \"Banana\"})").unwrap();
    assert_says(&tester.after_a_crash().settle()["error"], "settings.ron, line 2");
}
