//! Copies of unsaved work.
//!
//! The newest few are kept. While the newest holds work that is in no park, a marker file says
//! so, and a start that finds the marker offers that work back.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::formats::{park_file, write_atomically};
use crate::park::Park;

const KEPT: usize = 5;
const MARKER: &str = "unsaved";

pub struct Autosaves {
    pub(super) folder: PathBuf,
}

impl Autosaves {
    /// The autosave of a game that ended without saving or discarding it.
    pub fn stranded(&self) -> Option<PathBuf> {
        self.all().pop().filter(|_| self.folder.join(MARKER).exists())
    }

    /// The oldest first.
    pub(super) fn all(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> =
            files_in(&self.folder).filter(|path| number(path).is_some()).collect();
        files.sort_by_key(|path| number(path));
        files
    }

    pub fn keep(&self, park: &Park) -> Result<()> {
        std::fs::create_dir_all(&self.folder)?;
        let older = self.all();
        // Numbered by the clock, so that two games do not collide, unless it has been set back.
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64);
        let next =
            older.last().and_then(|path| number(path)).map_or(0, |last| last.saturating_add(1));
        park_file::write(park, &self.folder.join(format!("{}.ron", now.max(next))))?;
        write_atomically(&self.folder.join(MARKER), b"")?;
        for outdated in older.iter().rev().skip(KEPT - 1) {
            std::fs::remove_file(outdated)?;
        }
        Ok(())
    }

    /// Notes that nothing is at risk any more.
    pub fn mark_safe(&self) -> Result<()> {
        let marker = self.folder.join(MARKER);
        if marker.exists() {
            std::fs::remove_file(marker)?;
        }
        Ok(())
    }
}

/// None, if the folder cannot be read.
pub(super) fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| Some(entry.ok()?.path()))
}

fn number(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_suffix(".ron")?.parse().ok()
}
