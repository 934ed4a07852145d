//! `airtime doctor`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::audio;
use crate::platform::doctor::{self, Finding, Subsystem};
use crate::storage::SavesFolder;

#[derive(clap::Args)]
pub struct DoctorArgs {
    /// The saves folder to check [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

impl DoctorArgs {
    /// Prints a line for each part of the machine, and fails if the game cannot be played.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let findings = self.examine();
        for Finding { subsystem, outcome } in &findings {
            match outcome {
                Ok(description) => writeln!(out, "ok       {subsystem}: {description}")?,
                Err(problem) => writeln!(out, "problem  {subsystem}: {problem:#}")?,
            }
        }
        // The findings must come before the error, which goes to another stream.
        out.flush()?;

        let works = |subsystem| {
            findings.iter().any(|finding| finding.subsystem == subsystem && finding.outcome.is_ok())
        };
        let has_output = works(Subsystem::Headset) || works(Subsystem::Display);
        ensure!(
            works(Subsystem::Vulkan) && works(Subsystem::Saves) && has_output,
            "the game cannot be played until these are mended"
        );
        let place = if works(Subsystem::Headset) { "in the headset" } else { "in a window" };
        writeln!(out, "The game can be played {place}.")?;
        Ok(())
    }

    fn examine(&self) -> Vec<Finding> {
        let display = doctor::check_display();
        let sound = Finding::new(Subsystem::Sound, audio::check());
        let saves = Finding::new(Subsystem::Saves, self.check_saves());
        let mut findings = doctor::check_vulkan();
        findings.extend(doctor::check_openxr());
        findings.extend([display, sound, saves]);
        findings
    }

    fn check_saves(&self) -> Result<String> {
        let saves_folder = SavesFolder::open(self.saves.clone())?;
        let folder = saves_folder.path().display();
        let remedy = "free some space, or name another folder with --saves";
        write_trial_file(saves_folder.path())
            .with_context(|| format!("cannot write in {folder}; {remedy}"))?;
        Ok(format!("{folder}, with the log in {}", saves_folder.log_path().display()))
    }
}

fn write_trial_file(folder: &Path) -> io::Result<()> {
    tempfile::tempfile_in(folder)?.write_all(b"trial")
}
