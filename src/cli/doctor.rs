//! `airtime doctor`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::formats::Library;
use crate::platform::doctor::{self, Finding};

#[derive(clap::Args)]
pub struct Doctor {
    /// The saves folder to check [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

impl Doctor {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let rest =
            [doctor::display(), ("Sound", crate::audio::check()), ("Saves", self.check_saves())];
        let findings: Vec<Finding> =
            doctor::vulkan().into_iter().chain(doctor::openxr()).chain(rest).collect();
        for (part, found) in &findings {
            match found {
                Ok(text) => writeln!(out, "ok       {part}: {text}"),
                Err(problem) => writeln!(out, "problem  {part}: {problem:#}"),
            }?;
        }
        let has = |wanted| findings.iter().any(|(part, found)| *part == wanted && found.is_ok());
        out.flush()?;
        ensure!(
            has("Vulkan") && has("Saves") && (has("Headset") || has("Display")),
            "the game cannot be played until these are mended"
        );
        let place = if has("Headset") { "in the headset" } else { "in a window" };
        Ok(writeln!(out, "The game can be played {place}.")?)
    }

    fn check_saves(&self) -> Result<String> {
        let library = Library::open(self.saves.clone())?;
        let folder = library.folder().display();
        let written =
            tempfile::tempfile_in(library.folder()).and_then(|mut file| file.write_all(b"trial"));
        written.with_context(|| {
            format!(
                "cannot write in {folder}; free some space, or name another folder with --saves"
            )
        })?;
        Ok(format!("{folder}, with the log in {}", library.log_path().display()))
    }
}
