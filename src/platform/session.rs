//! The game as a front end runs it, and however that ends, with its work kept.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use ash::vk;

use super::painter::Painter;
use crate::audio::Speaker;
use crate::game::Game;
use crate::gpu::Gpu;
use crate::scene::Quality;

const GPU_LOST: &str = "the GPU stopped answering. Your work is saved, and the next start opens it. \
    If this happens again, update the graphics driver or try --quality low";

static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

/// Ctrl+C ends the frame loop like any other exit, so that unsaved work is kept.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        // A closing terminal sends two signals at once, so only a late one means "now".
        if INTERRUPTED.get_or_init(Instant::now).elapsed() > Duration::from_secs(3) {
            std::process::exit(130);
        }
    })?)
}

pub struct Session {
    pub game: Game,
    /// What the command line asked for.
    quality: Option<Quality>,
    speaker: Speaker,
    /// Where the tests want the game described.
    probe: Option<PathBuf>,
}

impl Session {
    pub fn new(game: Game, quality: Option<Quality>) -> Self {
        let probe = std::env::var_os("AIRTIME_PROBE").map(PathBuf::from);
        Self { game, quality, speaker: Speaker::open(), probe }
    }

    pub fn painter(&self, gpu: &Rc<Gpu>, format: vk::Format, eyes: u32) -> Result<Painter> {
        tracing::info!("Drawing with {}", gpu.name());
        Painter::new(gpu, format, eyes, self.game.graphics().quality, self.quality)
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over() || INTERRUPTED.get().is_some()
    }

    pub fn end_frame(&self) -> Result<()> {
        self.speaker.play(self.game.soundscape());
        let Some(path) = &self.probe else { return Ok(()) };
        let partial = path.with_extension("partial");
        let written = std::fs::write(&partial, self.game.probe().to_string())
            .and_then(|()| std::fs::rename(partial, path));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// Runs a frame loop, then keeps any unsaved work, even after an error or a panic. The
    /// caller still holds the GPU and the headset, whose shutdown may hang or kill the process.
    pub fn run(&mut self, frames: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outcome = catch_unwind(AssertUnwindSafe(|| frames(self)));
        let kept = self.game.keep_work().context("unsaved work could not be kept");
        match outcome {
            Ok(Err(error)) if kept.is_err() => kept.context(format!("{error:#}")),
            Ok(Err(error)) if error.downcast_ref() == Some(&vk::Result::ERROR_DEVICE_LOST) => {
                Err(anyhow!(GPU_LOST))
            }
            Ok(outcome) => outcome.and(kept),
            Err(panic) => resume_unwind(panic),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::{Library, park_file};
    use crate::game::benchmark::{Act, Script};

    #[test]
    fn a_lost_gpu_saves_the_work_and_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let mut game =
            Game::start(Library::open(Some(folder.path().into())).unwrap(), None).unwrap();
        let mut script = Script::new(&mut game);
        script.begin(&mut game, Act::Drag);
        for frame in 0..4 {
            let input = script.cue(&mut game, Act::Drag, frame, 4);
            game.update(&input);
        }
        let lose =
            |_: &mut Session| Err(vk::Result::ERROR_DEVICE_LOST).context("cannot show a picture");
        assert_eq!(Session::new(game, None).run(lose).unwrap_err().to_string(), GPU_LOST);
        assert_eq!(
            park_file::read(&folder.path().join("Lakeside Park (unsaved).ron"))
                .unwrap()
                .coasters
                .len(),
            3
        );
    }
}
