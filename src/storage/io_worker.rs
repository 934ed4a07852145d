//! Does the game's reading and writing on a thread of its own, in order, so that no frame waits
//! for the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use anyhow::{Result, anyhow};

use super::listing::Listing;
use super::park_source::ParkSource;
use super::saves_folder::SavesFolder;
use crate::document::{CompiledPark, Content};
use crate::formats::exchange::{self, ExchangeFormat, Imported};
use crate::formats::park_file;
use crate::park::Park;
use crate::worker::{Job, Wait, Worker};

/// Work that has a reply.
pub enum IoRequest {
    New,
    /// With where to tell the percentage that is done.
    Load(ParkSource, Arc<AtomicU8>),
    List {
        page: usize,
    },
    SuggestName(String),
    Save(Park, SaveTarget),
    Export {
        park: Park,
        format: ExchangeFormat,
        coaster: usize,
    },
}

/// Where a park is to be saved.
pub enum SaveTarget {
    File(PathBuf),
    /// Under its name, numbered if that is taken.
    UnusedName,
    /// Under its name, unless that is taken by a file other than its own.
    ItsName {
        own_file: Option<PathBuf>,
    },
    ItsNameReplacing,
}

pub enum IoReply {
    Loaded(Loaded),
    Listed(Listing),
    Suggested(String),
    NameTaken(String),
    Saved { park: Park, path: PathBuf },
    Exported(PathBuf),
}

/// A park that is ready to be shown.
pub struct Loaded {
    pub park: Arc<CompiledPark>,
    /// The file that saving writes to.
    pub path: Option<PathBuf>,
    /// What an import did.
    pub notes: Vec<String>,
    /// It is from an autosave, and so in no park's file.
    pub is_unsaved: bool,
}

/// What the work needs to know.
pub struct Disk {
    pub folder: SavesFolder,
    pub content: Content,
}

pub struct IoWorker {
    pub disk: Arc<Disk>,
    worker: Worker,
    reply: Job<Result<IoReply>>,
}

impl IoWorker {
    pub fn start(disk: Disk) -> Self {
        Self { disk: Arc::new(disk), worker: Worker::spawn("files"), reply: Job::default() }
    }

    /// Whether a reply is due. No other request may be sent until it has been collected.
    pub fn is_busy(&self) -> bool {
        self.reply.is_pending()
    }

    pub fn send(&mut self, request: IoRequest) {
        let disk = Arc::clone(&self.disk);
        self.reply = self.worker.start(move || {
            // No file may take the game down with it.
            let outcome = catch_unwind(AssertUnwindSafe(|| disk.serve(request)));
            outcome.unwrap_or_else(|_| Err(anyhow!("Airtime met a fault of its own; see its log")))
        });
    }

    pub fn collect(&mut self, wait: Wait) -> Option<Result<IoReply>> {
        self.reply.collect(wait)
    }

    /// For work that nobody waits for. A failure goes to the log.
    pub fn in_background(&self, work: impl FnOnce(&Disk) -> Result<()> + Send + 'static) {
        let disk = Arc::clone(&self.disk);
        self.worker.start(move || {
            if let Err(error) = work(&disk) {
                tracing::warn!("{error:#}");
            }
        });
    }

    /// Waits for all that has been sent so far.
    pub fn drain(&self) {
        self.worker.drain();
    }
}

impl Drop for IoWorker {
    fn drop(&mut self) {
        self.drain();
    }
}

impl Disk {
    fn serve(&self, request: IoRequest) -> Result<IoReply> {
        Ok(match request {
            IoRequest::New => {
                let park = self.compile(Park::new(&self.folder.unused_name("My park")));
                IoReply::Loaded(Loaded { park, path: None, notes: Vec::new(), is_unsaved: false })
            }
            IoRequest::Load(source, percent) => {
                let progress = |share: f64| percent.store((share * 100.0) as u8, Ordering::Relaxed);
                IoReply::Loaded(self.load(&source, progress)?)
            }
            IoRequest::List { page } => {
                IoReply::Listed(Listing::of(self.folder.list(), page, &self.content.catalog))
            }
            IoRequest::SuggestName(name) => IoReply::Suggested(self.folder.unused_name(&name)),
            IoRequest::Save(park, target) => self.save(park, target)?,
            IoRequest::Export { park, format, coaster } => {
                let name = if format == ExchangeFormat::Glb {
                    &park.name
                } else {
                    &park.coasters[coaster].name
                };
                let path = self.folder.export_path(name, format)?;
                exchange::export(&park, coaster, &path, None, exchange::DEFAULT_SPACING_METRES)?;
                IoReply::Exported(path)
            }
        })
    }

    pub fn load(&self, source: &ParkSource, progress: impl FnMut(f64)) -> Result<Loaded> {
        let Imported { park, notes } = source.read_with_notes(&self.content.catalog, progress)?;
        Ok(Loaded {
            park: self.compile(park),
            path: source.save_path().map(std::path::absolute).transpose()?,
            notes,
            is_unsaved: matches!(source, ParkSource::Autosave(_)),
        })
    }

    pub fn compile(&self, park: Park) -> Arc<CompiledPark> {
        Arc::new(CompiledPark::new(park, self.content.assets.clone()))
    }

    /// Saves unsaved work as a park of its own.
    pub fn rescue(&self, park: &Park) -> Result<IoReply> {
        const SUFFIX: &str = " (unsaved)";
        let name = park.name.split(SUFFIX).next().unwrap_or_default();
        self.save(Park { name: format!("{name}{SUFFIX}"), ..park.clone() }, SaveTarget::UnusedName)
    }

    fn save(&self, mut park: Park, target: SaveTarget) -> Result<IoReply> {
        if matches!(target, SaveTarget::UnusedName) {
            park.name = self.folder.unused_name(&park.name);
        }
        let named = self.folder.path_for(&park.name);
        let path = match target {
            SaveTarget::File(path) => path,
            SaveTarget::ItsName { own_file }
                if named.exists() && own_file.as_ref() != Some(&named) =>
            {
                return Ok(IoReply::NameTaken(park.name));
            }
            _ => named,
        };
        park_file::write(&park, &path)?;
        tracing::info!("saved {}", path.display());
        Ok(IoReply::Saved { park, path })
    }
}
