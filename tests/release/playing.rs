//! The game starts in the release's saves folder, with the release's flags.

use serde_json::Value;

use crate::common::assert_contains;
use crate::common::desktop::{DesktopPlayer, Xvfb};
use crate::common::sandbox::{FAILURE, Sandbox, WRONG_USAGE};
use crate::{EVERYTHING, saves_folder};

/// The saves folder as it would be had the release not been killed.
fn saves_folder_with_no_work_at_risk() -> Sandbox {
    let saves = saves_folder();
    std::fs::remove_file(saves.path("autosave/unsaved")).unwrap();
    saves
}

fn state_at_the_start(saves: &Sandbox, arguments: &[&str]) -> Value {
    let xvfb = Xvfb::start();
    DesktopPlayer::start(&xvfb, saves.folder(), arguments).game.state()
}

#[test]
fn the_settings_are_read_and_the_last_park_is_opened() {
    let state = state_at_the_start(&saves_folder_with_no_work_at_risk(), &["--desktop"]);
    assert_eq!(state["error"], Value::Null);
    assert_eq!(state["park"], "Everything");
    assert_eq!(state["tutorial"], Value::Null, "the tutorial has been offered already");
}

#[test]
fn work_that_was_only_autosaved_is_recovered() {
    let xvfb = Xvfb::start();
    let saves = saves_folder();
    let mut player = DesktopPlayer::start(&xvfb, saves.folder(), &["--desktop"]);
    player.click("Recover");
    player.press("ctrl+s");
    player.quit();
    assert_eq!(saves.check("Everything 2.ron")["coasters"][4]["name"], "Only autosaved");
}

#[test]
fn a_park_that_is_named_is_opened() {
    let saves = saves_folder_with_no_work_at_risk();
    let state = state_at_the_start(&saves, &["My park.ron", "--desktop", "--quality", "medium"]);
    assert_eq!(state["park"], "My park");
}

#[test]
fn a_track_that_is_named_is_imported() {
    let state = state_at_the_start(&saves_folder_with_no_work_at_risk(), &["exports/Ring.csv"]);
    assert_eq!(state["park"], "Ring");
}

#[test]
fn the_headset_can_be_insisted_on() {
    saves_folder().run(&["--vr", "--saves", "."]).assert_refused(FAILURE, "no OpenXR");
}

#[test]
fn the_window_can_be_insisted_on_at_each_quality() {
    for quality in ["low", "medium", "high"] {
        let arguments = [EVERYTHING, "--desktop", "--saves", ".", "--quality", quality];
        saves_folder().run(&arguments).assert_refused(FAILURE, "no display");
    }
}

#[test]
fn the_headset_and_the_window_cannot_both_be_insisted_on() {
    saves_folder().run(&["--vr", "--desktop"]).assert_refused(WRONG_USAGE, "--desktop");
}

#[test]
fn the_log_is_where_it_was() {
    let saves = saves_folder();
    saves.run(&["--desktop", "--saves", "."]);
    assert_contains(&saves.read_text("logs/airtime.log"), "no display");
}
