//! The front ends. They differ only in where input comes from and where pictures go.

#![allow(unsafe_code)]

pub mod benchmark;
mod desktop;
pub mod doctor;
mod headset;
mod meters;
mod mouse_and_keys;
mod painter;
mod session;
#[cfg(test)]
mod soak_test;
mod window;

use anyhow::Result;

pub use self::headset::quieten_loader;
use self::headset::{Lost, Runtime, Unstarted};
use self::session::Session;
use self::window::Desk;
use crate::game::Game;
use crate::scene::Quality;

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    Headset,
    Window,
    /// The headset if there is one.
    Either,
}

/// Runs the game until the player leaves it.
pub fn play(game: Game, display: Display, quality: Option<Quality>) -> Result<()> {
    session::catch_interrupts()?;
    let runtime = match display {
        Display::Window => None,
        Display::Headset => Some(Runtime::connect()?),
        Display::Either => {
            Runtime::connect().map_err(|why| tracing::info!("Playing in a window: {why:#}")).ok()
        }
    };
    let mut session = Session::new(game, quality);
    let Some(runtime) = runtime else { return desktop::run(Desk::open()?, &mut session) };
    let mut desk = Desk::open().map_err(|why| tracing::info!("No mirror window: {why:#}")).ok();
    match (headset::run(runtime, desk.as_mut(), &mut session), desk) {
        (Err(error), Some(desk)) if error.is::<Lost>() => {
            tracing::warn!("Carrying on in the window: {error:#}");
            session.game.report_lost_headset();
            desktop::run(desk, &mut session)
        }
        (Err(error), Some(desk)) if error.is::<Unstarted>() && display == Display::Either => {
            tracing::info!("Playing in a window: {error:#}");
            desktop::run(desk, &mut session)
        }
        (outcome, _) => outcome,
    }
}
