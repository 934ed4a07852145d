//! The front ends. They differ only in where input comes from and where pictures go.

#![allow(unsafe_code)]

pub mod benchmark;
#[cfg(windows)]
pub mod console;
mod deadline;
mod desktop;
pub mod doctor;
pub mod film;
mod frame_renderer;
mod headset;
mod interrupt;
#[cfg(test)]
mod memory_tests;
mod meters;
mod mouse_and_keys;
mod runner;
mod window;

use anyhow::Result;

pub use self::headset::quieten_openxr_loader;
use self::headset::{HeadsetNotStarted, XrRuntime};
#[cfg(unix)]
pub use self::interrupt::survive_failed_writes;
use self::runner::{GameRunner, HeadsetLost};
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
    interrupt::catch()?;
    #[cfg(windows)]
    console::hold_off_closing();
    play_on(XrRuntime::connect, game, front_end, quality)
}

fn play_on(
    connect: impl Fn() -> Result<XrRuntime>,
    game: Game,
    front_end: FrontEnd,
    quality: Option<Quality>,
) -> Result<()> {
    // The window comes first: winit panics if a runtime or the sound has made COM multithreaded.
    let mut window = Window::open();
    let runtime = match front_end {
        FrontEnd::Headset => Some(connect()?),
        FrontEnd::Desktop => None,
        FrontEnd::Automatic => {
            connect().inspect_err(|error| tracing::info!("Playing in a window: {error:#}")).ok()
        }
    };
    let mut runner = GameRunner::new(game, quality);
    if let Some(runtime) = runtime {
        let mirror =
            window.as_mut().inspect_err(|error| tracing::info!("No mirror window: {error:#}"));
        if let Err(error) = headset::run(runtime, connect, mirror.ok(), &mut runner) {
            fall_back(error, window.is_ok(), front_end, &mut runner.game)?;
        }
    }
    if runner.is_over() {
        return Ok(());
    }
    desktop::run(window?, &mut runner)
}

/// Passes on an error of the headset's, unless the game can go on in the window.
fn fall_back(
    error: anyhow::Error,
    has_window: bool,
    front_end: FrontEnd,
    game: &mut Game,
) -> Result<()> {
    if error.is::<HeadsetLost>() {
        game.keep_work()?;
    }
    if has_window && error.is::<HeadsetLost>() {
        tracing::warn!("Carrying on in the window: {error:#}");
        game.report_lost_headset();
    } else if has_window && error.is::<HeadsetNotStarted>() && front_end == FrontEnd::Automatic {
        tracing::info!("Playing in a window: {error:#}");
    } else {
        return Err(error);
    }
    Ok(())
}
