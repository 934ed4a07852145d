//! Copies of unsaved work, written in the background.
//!
//! The newest few are kept. While the newest holds work that is in no park, a marker file says
//! so, and a start that finds the marker offers that work back.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::SystemTime;

use anyhow::Result;

use super::{Library, park_file, write_atomically};
use crate::park::Park;

const KEPT: usize = 5;
const MARKER: &str = "unsaved";

pub struct Autosave {
    /// A park to keep, or `None` to say that nothing is at risk any more.
    worker: Option<(Sender<Option<Park>>, JoinHandle<()>)>,
}

impl Autosave {
    pub fn start(library: &Library) -> Self {
        let (folder, (sender, receiver)) = (library.autosave_folder(), channel::<Option<Park>>());
        let thread = std::thread::spawn(move || {
            for job in receiver {
                let done = match job {
                    Some(park) => keep(&park, &folder),
                    None => Ok(drop(std::fs::remove_file(folder.join(MARKER)))),
                };
                done.unwrap_or_else(|error| tracing::warn!("Autosave failed: {error:#}"));
            }
        });
        Self { worker: Some((sender, thread)) }
    }

    /// The autosave of a game that ended without saving or discarding it.
    pub fn stranded(library: &Library) -> Option<PathBuf> {
        let folder = library.autosave_folder();
        Self::all(&folder).pop().filter(|_| folder.join(MARKER).exists())
    }

    /// The oldest first.
    pub(super) fn all(folder: &Path) -> Vec<PathBuf> {
        let entries =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> = entries.filter(|path| number(path).is_some()).collect();
        files.sort_by_key(|path| number(path));
        files
    }

    pub fn keep(&self, park: &Park) {
        self.send(Some(park.clone()));
    }

    pub fn all_is_safe(&self) {
        self.send(None);
    }

    fn send(&self, job: Option<Park>) {
        // The thread lasts as long as the sender.
        let _ = self.worker.as_ref().map(|(sender, _)| sender.send(job));
    }

    /// Waits for what has been asked so far, and takes no more.
    pub fn finish(&mut self) {
        let _ = self.worker.take().map(|(_, thread)| thread).map(JoinHandle::join);
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish();
    }
}

fn number(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_suffix(".ron")?.parse().ok()
}

fn keep(park: &Park, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let older = Autosave::all(folder);
    // Numbered by the clock, so that two games do not collide, unless it has been set back.
    let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64);
    let next = older.last().and_then(|path| number(path)).map_or(0, |last| last.saturating_add(1));
    park_file::write(park, &folder.join(format!("{}.ron", now.max(next))))?;
    write_atomically(&folder.join(MARKER), b"")?;
    Ok(older.iter().rev().skip(KEPT - 1).try_for_each(std::fs::remove_file)?)
}
