//! The front ends. They differ only in where input comes from and where pictures go.

#![allow(unsafe_code)]

pub mod benchmark;
mod desktop;
mod headset;
mod meters;
mod mouse_and_keys;
mod painter;
mod window;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::headset::Runtime;
use self::painter::Painter;
use self::window::Desk;
use crate::audio::Speaker;
use crate::game::Game;
use crate::gpu::Gpu;
use crate::scene::Quality;

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    Headset,
    Window,
    /// The headset if there is one.
    Either,
}

static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

/// Runs the game until the player leaves it.
pub fn play(mut game: Game, display: Display, quality: Option<Quality>) -> Result<()> {
    headset::quieten_loader();
    // Ctrl+C ends the frame loop like any other exit, so that unsaved work is kept.
    ctrlc::set_handler(|| {
        // A closing terminal sends two signals at once, so only a late one means "now".
        if INTERRUPTED.get_or_init(Instant::now).elapsed() > Duration::from_secs(3) {
            std::process::exit(130);
        }
    })?;
    let runtime = match display {
        Display::Window => None,
        Display::Headset => Some(Runtime::connect()?),
        Display::Either => {
            Runtime::connect().map_err(|why| tracing::info!("Playing in a window: {why:#}")).ok()
        }
    };
    let mut session = Session {
        game: &mut game,
        quality,
        speaker: Speaker::open(),
        probe: std::env::var_os("AIRTIME_PROBE").map(PathBuf::from),
    };
    match runtime {
        Some(runtime) => {
            let desk = Desk::open().map_err(|why| tracing::info!("No mirror window: {why:#}")).ok();
            headset::run(runtime, desk, &mut session)
        }
        None => desktop::run(Desk::open()?, &mut session),
    }
}

/// The game as a front end runs it.
struct Session<'a> {
    game: &'a mut Game,
    /// What the command line asked for.
    quality: Option<Quality>,
    speaker: Speaker,
    /// Where the tests want the game described.
    probe: Option<PathBuf>,
}

impl Session<'_> {
    fn painter(&self, gpu: &Rc<Gpu>, format: ash::vk::Format, eyes: u32) -> Result<Painter> {
        Painter::new(gpu, format, eyes, self.game.graphics().quality, self.quality)
    }

    fn is_over(&self) -> bool {
        self.game.is_over() || INTERRUPTED.get().is_some()
    }

    fn end_frame(&self) -> Result<()> {
        self.speaker.play(self.game.soundscape());
        let Some(path) = &self.probe else { return Ok(()) };
        let partial = path.with_extension("partial");
        let written = std::fs::write(&partial, self.game.probe().to_string())
            .and_then(|()| std::fs::rename(partial, path));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// Runs a frame loop, then keeps any unsaved work, even after an error or a panic. The
    /// caller still holds the GPU and the headset, whose shutdown may hang or kill the process.
    fn run(&mut self, frames: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| frames(self)));
        let kept = self.game.close().context("unsaved work could not be kept");
        match outcome {
            Ok(Err(error)) if kept.is_err() => kept.context(format!("{error:#}")),
            Ok(outcome) => outcome.and(kept),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }
}
