//! `airtime`, with no command.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;

use anyhow::Result;

use super::log;
use crate::app::Game;
use crate::platform::{self, FrontEnd};
use crate::scene::Quality;
use crate::storage::SavesFolder;

#[derive(clap::Args)]
pub struct PlayArgs {
    /// The park to open, or a track to import [default: the last one, or the example]
    park: Option<PathBuf>,
    /// Play in the headset, and fail if there is none
    #[arg(long, conflicts_with = "desktop")]
    vr: bool,
    /// Play in a window, without looking for a headset
    #[arg(long)]
    desktop: bool,
    /// Keep parks and settings in this folder [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// How fine the picture is, this time [default: as in the settings]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
}

impl PlayArgs {
    /// Runs the game until the player leaves it.
    pub fn run(&self) -> Result<()> {
        let saves_folder = SavesFolder::open(self.saves.clone());
        // The log starts either way, since it is the log that prints an error.
        match &saves_folder {
            Ok(saves_folder) => log::start_with_file(&saves_folder.log_path()),
            Err(_) => log::start_on_stderr(),
        }
        let saves_folder = saves_folder?;
        let log_path = saves_folder.log_path();
        let play = || {
            let game = Game::start(saves_folder, self.park.as_deref())?;
            platform::play(game, self.front_end(), self.quality)
        };
        // Shown from here and not from the panic hook, a message cannot hold up the rescue.
        catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| {
            log::show_if_unseen(&format!("Airtime has crashed. {}", log::after_a_crash(&log_path)));
            resume_unwind(panic)
        })
    }

    fn front_end(&self) -> FrontEnd {
        if self.vr {
            FrontEnd::Headset
        } else if self.desktop {
            FrontEnd::Desktop
        } else {
            FrontEnd::Automatic
        }
    }
}
