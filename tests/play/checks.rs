//! What is looked for both in the window and in the headset.

use std::process::Command;

use serde_json::Value;

use crate::common::picture::{Pixel, Window};
use crate::common::running::RunningGame;
use crate::common::sandbox::Outcome;
use crate::common::{AIRTIME, VULKAN_VALIDATION, assert_contains, number};

/// Faster than a station's tyres push a train, in metres a second.
const UNDER_WAY_SPEED: f64 = 4.5;

/// The share of a window's pixels that are the green of grass.
pub fn share_of_grass(window: &Window) -> f64 {
    window.screenshot().share(|Pixel { red, green, blue }| green > red + 10 && green > blue + 30)
}

pub fn wait_for_the_train_to_move(game: &mut RunningGame) {
    wait_for_speed(game, UNDER_WAY_SPEED);
}

/// Waits until the player's train is faster than so many metres a second.
pub fn wait_for_speed(game: &mut RunningGame, speed: f64) {
    game.wait_for("more speed", |state| state["ride"]["speed"].as_f64() > Some(speed));
}

pub fn wait_for_the_end_of_a_lap(game: &mut RunningGame) {
    game.wait_for("a lap", |state| state["ride"]["laps"] == 1 && state["ride"]["moving"] == false);
}

/// Waits until the player has taken over a craft, and turned it well to the right since `before`.
pub fn wait_for_a_turn_to_the_right(game: &mut RunningGame, before: &Value) {
    let first_heading = number(&before["drive"]["heading"]);
    game.wait_for("a turn to the right", |state| {
        let turn = number(&state["drive"]["heading"]) - first_heading;
        state["drive"]["touring"] == false && turn.sin() > 0.5
    });
}

/// Runs a command under the validation layer, with this process's display and runtime, and gives
/// what it printed.
pub fn run_validated(arguments: &[&str]) -> String {
    Outcome::of(Command::new(AIRTIME).args(arguments).envs(VULKAN_VALIDATION)).valid_success()
}

/// The journeys draw with the low preset, as a software driver does by itself.
pub fn assert_the_high_preset_is_valid() {
    let figures =
        run_validated(&["benchmark", "--quality", "high", "--size", "48x48", "--frames", "8"]);
    assert_contains(&figures, "llvmpipe");
}
