//! Copies of unsaved work, written on a thread of their own so that no export holds them up.

mod folder;
mod stranded;
mod thinning;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use self::folder::Marker;
pub use self::folder::{Autosave, AutosaveFolder};
pub use self::stranded::{Stranded, StrandedWork};
use super::origin::Origin;
use crate::park::Park;
use crate::worker::{Job, Wait, Worker};

/// The seconds between two autosaves, and between two tries at one.
const PERIOD: f64 = 3.0;
/// With nothing new to keep, the last is looked for this often, in case it has been deleted.
const REVIEW_PERIOD: f64 = 30.0;
/// The autosaves of this many earlier games are kept.
const GAMES_KEPT: usize = 5;

/// The open park, as autosave sees it.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub park: &'a Park,
    pub origin: Option<&'a Origin>,
    pub is_unsaved: bool,
}

pub struct Autosaver {
    worker: Worker,
    /// Only the worker locks it.
    files: Arc<Mutex<OwnFiles>>,
    job: Job<Result<()>>,
    /// The unsaved work that was last handed to the worker.
    sent: Option<Park>,
    seconds_since: f64,
    /// Why the last try failed.
    failure: Option<String>,
}

impl Autosaver {
    pub fn start(root: PathBuf) -> Self {
        let files =
            OwnFiles { folder: AutosaveFolder::fresh(&root), newest: None, adopted: Vec::new() };
        let worker = Worker::spawn("autosave");
        worker.start(move || remove_old_folders(&root));
        Self {
            worker,
            files: Arc::new(Mutex::new(files)),
            job: Job::default(),
            sent: None,
            seconds_since: PERIOD,
            failure: None,
        }
    }

    /// It stands until an autosave has been written again.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Takes in how the last try went.
    pub fn collect(&mut self, wait: Wait) {
        let Some(outcome) = self.job.collect(wait) else { return };
        let failure = outcome.err().map(|error| format!("{error:#}"));
        match (&self.failure, &failure) {
            (None, Some(cause)) => tracing::warn!("Autosave is not working: {cause}"),
            (Some(_), None) => tracing::info!("Autosave is working again"),
            _ => {}
        }
        self.failure = failure;
    }

    /// Call it every frame, played or not.
    pub fn follow(&mut self, work: Work, seconds: f64) {
        self.seconds_since += seconds;
        if self.job.is_pending() {
            return;
        }
        let wait = match &self.sent {
            _ if self.failure.is_some() => PERIOD,
            None if !work.is_unsaved => return,
            Some(_) if !work.is_unsaved => 0.0,
            Some(sent) if sent == work.park => REVIEW_PERIOD,
            _ => PERIOD,
        };
        if self.seconds_since >= wait {
            self.send(work, None);
        }
    }

    /// Brings the autosaves up to date now, and waits for that. It says whether it could.
    pub fn flush(&mut self, work: Work, rescued_as: Option<PathBuf>) -> bool {
        self.collect(Wait::Yes);
        self.send(work, rescued_as);
        self.collect(Wait::Yes);
        self.failure.is_none()
    }

    /// Leaves the marker for the next start, although the open park now counts as saved.
    pub fn leave_marked(&mut self) {
        self.sent = None;
    }

    /// Takes up another game's work. Its folder stays marked until this game has its own copy.
    pub fn adopt(&mut self, folder: AutosaveFolder, work: Work) {
        self.job = self.with_files(move |files| {
            files.adopted.push(folder);
            Ok(())
        });
        self.send(work, None);
    }

    fn send(&mut self, work: Work, rescued_as: Option<PathBuf>) {
        let park = work.park.clone();
        self.sent = work.is_unsaved.then(|| park.clone());
        self.job = if work.is_unsaved {
            self.seconds_since = 0.0;
            let marker = Marker { origin: work.origin.cloned(), rescued_as, ..Marker::default() };
            self.with_files(move |files| files.keep(park, marker))
        } else if self.failure.is_some() {
            self.seconds_since = 0.0;
            self.with_files(move |files| files.prove_writable(&park))
        } else {
            self.with_files(OwnFiles::mark_safe)
        };
    }

    fn with_files(
        &self,
        work: impl FnOnce(&mut OwnFiles) -> Result<()> + Send + 'static,
    ) -> Job<Result<()>> {
        let files = Arc::clone(&self.files);
        self.worker.start(move || work(&mut files.lock().unwrap_or_else(PoisonError::into_inner)))
    }
    pub fn worker(&self) -> &Worker {
        &self.worker
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.worker.drain();
    }
}

/// What the worker knows of the disk.
struct OwnFiles {
    folder: AutosaveFolder,
    newest: Option<Written>,
    /// Other games' folders, whose work this one has taken up.
    adopted: Vec<AutosaveFolder>,
}

struct Written {
    park: Park,
    marker: Marker,
    path: PathBuf,
}

impl OwnFiles {
    fn keep(&mut self, park: Park, marker: Marker) -> Result<()> {
        let is_there = self.newest.take_if(|old| {
            old.park == park
                && old.marker == marker
                && old.path.exists()
                && self.folder.marker().is_some()
        });
        self.newest = Some(match is_there {
            Some(written) => written,
            None => {
                self.newest = None;
                let path = self.folder.write(&park, Some(marker.clone()))?.path;
                Written { park, marker, path }
            }
        });
        self.release_adopted()
    }

    fn mark_safe(&mut self) -> Result<()> {
        self.folder.mark_safe()?;
        self.release_adopted()
    }

    /// For when there is no unsaved work to try it with.
    fn prove_writable(&mut self, park: &Park) -> Result<()> {
        self.mark_safe()?;
        self.newest = None;
        self.folder.write(park, None).map(drop)
    }

    fn release_adopted(&mut self) -> Result<()> {
        self.adopted.drain(..).try_for_each(|folder| folder.mark_safe())
    }
}

/// Every game's autosaves, in no order.
pub fn all_autosaves(root: &Path) -> Vec<Autosave> {
    AutosaveFolder::all(root).iter().flat_map(AutosaveFolder::autosaves).collect()
}

fn remove_old_folders(root: &Path) {
    for folder in AutosaveFolder::all(root).into_iter().rev().skip(GAMES_KEPT) {
        if let Err(error) = folder.remove_if_done_with() {
            tracing::warn!("cannot remove old autosaves from {}: {error}", root.display());
        }
    }
}
