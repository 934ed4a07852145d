//! The front ends. They differ only in where input comes from and where pictures go.

#![allow(unsafe_code)]

pub mod benchmark;
mod desktop;
pub mod doctor;
mod frame_renderer;
mod headset;
mod meters;
mod mouse_and_keys;
mod runner;
#[cfg(test)]
mod soak_test;
mod window;

use anyhow::Result;

pub use self::headset::quieten_openxr_loader;
use self::headset::{HeadsetLost, HeadsetNotStarted, XrRuntime};
use self::runner::GameRunner;
use self::window::Window;
use crate::app::Game;
use crate::scene::Quality;

/// Where the player has asked to play.
#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Headset,
    Desktop,
    /// The headset if there is one, and otherwise the desktop.
    Automatic,
}

/// Runs the game until the player leaves it. `quality` overrides the one in the settings.
pub fn play(game: Game, front_end: FrontEnd, quality: Option<Quality>) -> Result<()> {
    runner::catch_interrupts()?;
    let runtime = match front_end {
        FrontEnd::Headset => Some(XrRuntime::connect()?),
        FrontEnd::Desktop => None,
        FrontEnd::Automatic => XrRuntime::connect()
            .inspect_err(|error| tracing::info!("Playing in a window: {error:#}"))
            .ok(),
    };
    let mut runner = GameRunner::new(game, quality);
    match runtime {
        Some(runtime) => play_in_headset(runtime, front_end, &mut runner),
        None => desktop::run(Window::open()?, &mut runner),
    }
}

/// If the headset fails, the game goes on in the window that was its mirror.
fn play_in_headset(runtime: XrRuntime, front_end: FrontEnd, runner: &mut GameRunner) -> Result<()> {
    let mut window =
        Window::open().inspect_err(|error| tracing::info!("No mirror window: {error:#}")).ok();
    let Err(error) = headset::run(runtime, window.as_mut(), runner) else { return Ok(()) };
    let Some(window) = window else { return Err(error) };
    if error.is::<HeadsetLost>() {
        tracing::warn!("Carrying on in the window: {error:#}");
        runner.game.report_lost_headset();
    } else if error.is::<HeadsetNotStarted>() && front_end == FrontEnd::Automatic {
        tracing::info!("Playing in a window: {error:#}");
    } else {
        return Err(error);
    }
    desktop::run(window, runner)
}
