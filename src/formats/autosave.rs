//! Copies of unsaved work.
//!
//! The newest few are kept. While the newest holds work that is in no park, a marker file says
//! so, and a start that finds the marker offers that work back.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::{park_file, write_atomically};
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
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| number(path).is_some()).collect();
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
        Ok(older.iter().rev().skip(KEPT - 1).try_for_each(std::fs::remove_file)?)
    }

    /// Notes that nothing is at risk any more.
    pub fn all_is_safe(&self) {
        // There is no marker unless something was at risk.
        let _ = std::fs::remove_file(self.folder.join(MARKER));
    }
}

fn number(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_suffix(".ron")?.parse().ok()
}
