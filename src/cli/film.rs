//! `airtime film`, which `scripts/film` uses, and which is no command for players.

use std::path::PathBuf;

use anyhow::Result;

use super::render::opaque_png;
use crate::formats::write_atomically;
use crate::platform::film::film;

const SIZE: [u32; 2] = [960, 540];

#[derive(clap::Args)]
pub struct FilmArgs {
    /// Gets the numbered pictures
    folder: PathBuf,
}

impl FilmArgs {
    pub fn run(&self) -> Result<()> {
        let saves = tempfile::tempdir()?;
        let mut count = 0;
        film(saves.path(), SIZE, |pixels| {
            count += 1;
            let path = self.folder.join(format!("{count:03}.png"));
            write_atomically(&path, &opaque_png(&pixels, SIZE[0], SIZE[1])?)
        })
    }
}
