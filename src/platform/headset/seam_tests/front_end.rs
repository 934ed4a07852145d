//! The whole front end, with its window, on runtimes that are slow to start, stall or hang. A
//! second thread plays the runtime's part, and watches the game through its probe file.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::fault_injector::injector;
use super::{
    connect_through_the_injector, is_under_the_rig, last_frame_had_a_layer, run_again_under_the_rig,
};
use crate::app::Game;
use crate::editor::CoasterCommand;
use crate::platform::{FrontEnd, interrupt, play_on};
use crate::storage::SavesFolder;

const PROBE_VARIABLE: &str = "AIRTIME_PROBE";
/// Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(120);
const PROMPT: &str = "Put on your headset";
const FINISHED: &str = "the scenario was played to its end";

#[test]
fn a_headset_that_is_put_on_late_stalls_and_hangs_at_the_end_loses_nothing() {
    let Some(saves) = play_under_the_rig(|| {
        wait_for("the prompt", || probe()["dialog"] == PROMPT);
        injector().stays_idle = false;
        wait_for("a picture in the headset", last_frame_had_a_layer);
        wait_for("the prompt to go", || probe()["dialog"].is_null());

        injector().forbids_rendering = true;
        wait_for("a second session", || injector().sessions_created == 2);
        wait_for("a picture in it", last_frame_had_a_layer);
        assert_eq!(probe()["park"], "Lakeside Park", "the park keeps its name");
        injector().hangs_when_destroyed = true;
    }) else {
        return;
    };
    assert!(saves.path().join("Lakeside Park (unsaved).ron").exists());
}

#[test]
fn the_window_can_be_chosen_while_the_headset_is_not_worn() {
    play_under_the_rig(|| {
        wait_for("the prompt", || probe()["dialog"] == PROMPT);
        let press_enter = "search --name ^Airtime$ windowfocus --sync %1 sleep 1 key Return";
        assert!(Command::new("xdotool").args(press_enter.split(' ')).status().unwrap().success());
        wait_for("the game in the window", || probe()["places"]["Ride"].is_array());
        let frame = probe()["frame"].as_u64().unwrap();
        wait_for("more frames", || probe()["frame"].as_u64() > Some(frame + 3));
        assert!(!last_frame_had_a_layer());
    });
}

/// Plays a game that has unsaved work, on a runtime that is idle at first, and interrupts it after
/// `scenario`. Outside the rig, this gives the saves folder once the game has ended with success.
fn play_under_the_rig(scenario: fn()) -> Option<tempfile::TempDir> {
    if !is_under_the_rig() {
        let saves = tempfile::tempdir().unwrap();
        let printed =
            run_again_under_the_rig(&[(PROBE_VARIABLE, &saves.path().join("probe.json"))]);
        assert!(printed.contains(FINISHED), "{printed}");
        return Some(saves);
    }
    let saves = probe_path().parent().map(Path::to_owned);
    let mut game = Game::start(SavesFolder::open(saves).unwrap(), None).unwrap();
    game.skip_introductions();
    game.command(CoasterCommand::Rename("Unsaved".into()));
    injector().stays_idle = true;
    std::thread::spawn(move || {
        if std::panic::catch_unwind(scenario).is_ok() {
            println!("{FINISHED}");
        }
        interrupt::request();
    });
    play_on(connect_through_the_injector, game, FrontEnd::Headset, None).unwrap();
    None
}

fn probe_path() -> PathBuf {
    std::env::var_os(PROBE_VARIABLE).unwrap().into()
}

fn probe() -> Value {
    std::fs::read(probe_path()).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
}

fn wait_for(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}: {}", probe());
        std::thread::sleep(Duration::from_millis(20));
    }
}
