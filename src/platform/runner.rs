//! The game as a front end runs it, and however that ends, with its work kept.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use std::{fs, io};

use anyhow::{Context, Result, bail};
use ash::vk;

use super::frame_renderer::FrameRenderer;
use super::interrupt;
use crate::app::Game;
use crate::audio::Speaker;
use crate::gpu::Gpu;
use crate::scene::Quality;

const GPU_LOST: &str = "the GPU stopped answering. Your work is saved, and the next start opens it. \
    If this happens again, update the graphics driver or try --quality low";

/// The runtime has failed or gone, and the GPU has not.
#[derive(Debug, thiserror::Error)]
#[error("the headset was lost")]
pub struct HeadsetLost;

/// The game, and what it needs in either front end. It outlasts a change from one to the other.
pub struct GameRunner {
    pub game: Game,
    /// What the command line asked for.
    quality_override: Option<Quality>,
    speaker: Speaker,
    /// Where the play tests want the game described after each frame.
    probe_path: Option<PathBuf>,
    is_stopped: bool,
}

impl GameRunner {
    /// Opens the sound device too.
    pub fn new(game: Game, quality_override: Option<Quality>) -> Self {
        let probe_path = std::env::var_os("AIRTIME_PROBE").map(PathBuf::from);
        Self { game, quality_override, speaker: Speaker::open(), probe_path, is_stopped: false }
    }

    /// A renderer at the quality that the command line or the settings ask for.
    pub fn create_renderer(
        &self,
        gpu: &Rc<Gpu>,
        format: vk::Format,
        eye_count: u32,
    ) -> Result<FrameRenderer> {
        tracing::info!("Drawing with {}", gpu.name());
        let quality_setting = self.game.graphics().quality;
        FrameRenderer::new(gpu, format, eye_count, quality_setting, self.quality_override)
    }

    /// Whether the player has quit, or interrupted the process.
    pub fn is_over(&self) -> bool {
        self.is_stopped || self.game.is_over() || interrupt::is_requested()
    }

    /// Ends the game with no question asked.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Plays the frame's sound, and writes the probe if there is one.
    pub fn end_frame(&self) -> Result<()> {
        self.speaker.play(self.game.soundscape());
        if let Some(path) = &self.probe_path {
            self.write_probe(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// By a rename, so that a test never reads half of it.
    fn write_probe(&self, path: &Path) -> io::Result<()> {
        let partial = path.with_extension("partial");
        fs::write(&partial, self.game.probe().to_string())?;
        fs::rename(partial, path)
    }

    /// Runs a frame loop, then keeps any unsaved work, even after an error or a panic. The
    /// caller still holds the GPU and the headset, whose shutdown may hang or kill the process.
    pub fn run_then_keep_work(
        &mut self,
        frame_loop: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let outcome = catch_unwind(AssertUnwindSafe(|| frame_loop(self)));
        let goes_on = match &outcome {
            Ok(Ok(())) => !self.is_over(),
            Ok(Err(error)) => error.is::<HeadsetLost>(),
            Err(_) => false,
        };
        let kept = if goes_on { self.game.secure_work() } else { self.game.keep_work() };
        let kept = kept.context("unsaved work could not be kept");
        let error = match outcome {
            Ok(Ok(())) => return kept,
            Ok(Err(error)) => error,
            Err(panic) => resume_unwind(panic),
        };
        kept.with_context(|| format!("{error:#}"))?;
        if error.downcast_ref() == Some(&vk::Result::ERROR_DEVICE_LOST) {
            bail!(GPU_LOST);
        }
        Err(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use crate::formats::park_file;
    use crate::platform::benchmark::{Act, Script};
    use crate::storage::SavesFolder;

    fn game_with_unsaved_work(saves: &Path) -> Game {
        const DRAG_FRAMES: usize = 4;
        let mut game = Game::start(SavesFolder::open(Some(saves.into())).unwrap(), None).unwrap();
        let mut script = Script::new(&mut game);
        script.begin(&mut game, Act::Drag);
        for frame in 0..DRAG_FRAMES {
            script.cue(&game, Act::Drag, frame, DRAG_FRAMES);
            game.update(&script.input(Act::Drag.frame_seconds()));
            game.wait_for_workers();
        }
        game
    }

    fn lose_the_gpu(game: Game) -> anyhow::Error {
        let frame_loop = |_: &mut GameRunner| {
            Err(vk::Result::ERROR_DEVICE_LOST).context("cannot show a picture")
        };
        GameRunner::new(game, None).run_then_keep_work(frame_loop).unwrap_err()
    }

    #[test]
    fn a_lost_gpu_is_explained() {
        let saves = tempfile::tempdir().unwrap();
        let error = lose_the_gpu(game_with_unsaved_work(saves.path()));
        assert_eq!(error.to_string(), GPU_LOST);
    }

    #[test]
    fn a_lost_gpu_loses_no_work() {
        let saves = tempfile::tempdir().unwrap();
        lose_the_gpu(game_with_unsaved_work(saves.path()));
        let kept =
            park_file::read(&saves.path().join("Lakeside Park (unsaved).ron"), Catalog::builtin())
                .unwrap();
        assert_eq!(kept.coasters.len(), 4);
    }
}
