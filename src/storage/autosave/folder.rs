//! One game's autosaves, in a folder that it holds a lock on.
//!
//! The system drops a lock when its process ends, however that happens. So a folder that is
//! marked as unsaved, and is not locked, holds work that is stranded.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::thinning;
use crate::formats::{park_file, write_atomically};
use crate::park::Park;
use crate::storage::directory::paths_in;
use crate::storage::origin::Origin;

const LOCK: &str = "lock";
const MARKER: &str = "unsaved";

/// The file that says that a folder's newest autosave is in no park. The first release's is empty.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marker {
    /// The number of the autosave that the rest is true of.
    pub autosave: u64,
    pub origin: Option<Origin>,
    /// A park that was made of it as the game ended.
    pub rescued_as: Option<PathBuf>,
}

/// A park file that is named by its time, in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq)]
pub struct Autosave {
    pub path: PathBuf,
    pub number: u64,
}

impl Autosave {
    fn at(path: PathBuf) -> Option<Self> {
        let number = path.file_name()?.to_str()?.strip_suffix(".ron")?.parse().ok()?;
        Some(Self { path, number })
    }

    pub fn time(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(self.number))
    }
}

pub struct AutosaveFolder {
    path: PathBuf,
    lock: Option<File>,
}

impl AutosaveFolder {
    /// For this game. Nothing is made until something is written.
    pub fn fresh(root: &Path) -> Self {
        let name = format!("{}-{:08x}", milliseconds_now(), fastrand::u32(..));
        Self { path: root.join(name), lock: None }
    }

    /// Every game's, the oldest first. The first release kept its files in `root` itself.
    pub fn all(root: &Path) -> Vec<Self> {
        let mut paths = Vec::from_iter(paths_in(root).filter(|path| is_a_games_folder(path)));
        paths.sort();
        paths.insert(0, root.into());
        paths.into_iter().map(|path| Self { path, lock: None }).collect()
    }

    /// Takes the lock, unless another game holds it. Where the disk allows no lock, it is better
    /// to offer live work than to hide lost work.
    pub fn claim(&mut self) -> bool {
        let Ok(file) = self.open_lock() else { return true };
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        self.lock = (!is_taken).then_some(file);
        !is_taken
    }

    fn open_lock(&self) -> io::Result<File> {
        File::options().write(true).create(true).truncate(false).open(self.path.join(LOCK))
    }

    /// The oldest first.
    pub fn autosaves(&self) -> Vec<Autosave> {
        let mut autosaves = Vec::from_iter(paths_in(&self.path).filter_map(Autosave::at));
        autosaves.sort_by_key(|autosave| autosave.number);
        autosaves
    }

    /// A marker that cannot be read still marks.
    pub fn marker(&self) -> Option<Marker> {
        let path = self.path.join(MARKER);
        let text = path.exists().then(|| fs::read_to_string(path).unwrap_or_default())?;
        Some(ron::from_str(&text).unwrap_or_default())
    }

    /// With a marker, the park counts as unsaved from then on.
    pub fn write(&mut self, park: &Park, marker: Option<Marker>) -> Result<Autosave> {
        self.make()?;
        let mut numbers = Vec::from_iter(self.autosaves().iter().map(|each| each.number));
        // The clock may have been set back.
        let after_the_last = numbers.last().map_or(0, |last| last.saturating_add(1));
        let number = milliseconds_now().max(after_the_last);
        // The marker goes first, so that no autosave is ever there and not offered.
        if let Some(marker) = marker {
            // A path that is not Unicode cannot be written, and the work matters more.
            let text = ron::to_string(&Marker { autosave: number, ..marker }).unwrap_or_default();
            write_atomically(&self.path.join(MARKER), text.as_bytes())?;
        }
        let path = self.path_of(number);
        park_file::write_with_models_apart(park, &path)?;

        numbers.push(number);
        for outdated in thinning::outdated(&numbers) {
            // One that something holds open goes next time.
            let _ = fs::remove_file(self.path_of(outdated));
        }
        Ok(Autosave { path, number })
    }

    fn path_of(&self, number: u64) -> PathBuf {
        self.path.join(format!("{number}.ron"))
    }

    /// Also makes it again, if it has been deleted under the game.
    fn make(&mut self) -> Result<()> {
        if self.lock.is_some() && self.path.join(LOCK).exists() {
            return Ok(());
        }
        let root = self.path.parent().unwrap_or(&self.path);
        for folder in [root, &self.path] {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        self.claim();
        Ok(())
    }

    /// Notes that nothing in it is at risk any more.
    pub fn mark_safe(&self) -> Result<()> {
        let marker = self.path.join(MARKER);
        if !marker.exists() {
            return Ok(());
        }
        fs::remove_file(&marker).with_context(|| format!("cannot remove {}", marker.display()))
    }

    /// Deletes it, unless it is in use or holds unsaved work.
    pub fn remove_if_done_with(mut self) -> io::Result<()> {
        if !is_a_games_folder(&self.path) || !self.claim() || self.marker().is_some() {
            return Ok(());
        }
        let path = self.path.clone();
        drop(self);
        fs::remove_dir_all(path)
    }
}

impl Drop for AutosaveFolder {
    fn drop(&mut self) {
        // Closing alone would leave it held by any child process that is just starting.
        if let Some(lock) = &self.lock {
            let _ = lock.unlock();
        }
    }
}

/// A folder that the player has put there has no lock file, and is left alone.
fn is_a_games_folder(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_numbered = name.split_once('-').is_some_and(|(time, _)| time.parse::<u64>().is_ok());
    is_numbered && (path.join(LOCK).exists() || path.join(MARKER).exists())
}

fn milliseconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}
