//! The open park's file: new, load, save, autosave and quit.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use anyhow::Result;

use super::io_worker::{Disk, IoReply, IoRequest, IoWorker, Loaded, SaveTarget};
use super::listing::Listing;
use super::park_source::ParkSource;
use super::saves_folder::SavesFolder;
use super::settings_store::{SettingChange, SettingsStore};
use crate::catalog::Catalog;
use crate::document::{CompiledPark, Content, Document};
use crate::formats::exchange::ExchangeFormat;
use crate::formats::{Settings, examples, park_file};
use crate::park::{CoasterId, Park};
use crate::worker::Wait;

const AUTOSAVE_SECONDS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub enum StorageCommand {
    New,
    Load(ParkSource),
    Quit,
    Save,
    SaveAs {
        name: String,
        replace: bool,
    },
    SuggestName,
    List {
        page: usize,
    },
    Export(ExchangeFormat, CoasterId),
    /// The three answers to [`StorageEvent::WouldLoseWork`].
    SaveAndLeave,
    DiscardAndLeave,
    Stay,
    /// The two answers to [`StorageEvent::WorkIsStranded`].
    Recover,
    SetAside,
}

pub enum StorageEvent {
    /// The document has been replaced. With what an import did, if it was one.
    Opened {
        notes: Vec<String>,
    },
    Quit,
    Saved {
        name: String,
    },
    Exported(PathBuf),
    Listed(Listing),
    NameSuggested(String),
    NameTaken(String),
    /// With the percentage that is done.
    Importing(Arc<AtomicU8>),
    WouldLoseWork,
    /// A game ended without saving a park of this name.
    WorkIsStranded {
        name: String,
    },
    Failed(String),
}

/// What the game starts with.
pub struct Opening {
    pub storage: Storage,
    pub park: Arc<CompiledPark>,
    /// What the player is to be told first, in order.
    pub events: Vec<StorageEvent>,
}

/// A way of leaving the open park.
enum Departure {
    Open(Loaded),
    Quit,
}

/// The work in an autosave that no park holds.
struct Stranded {
    path: PathBuf,
    park: Park,
}

pub struct Storage {
    io: IoWorker,
    /// Commands that wait for the worker.
    queue: VecDeque<StorageCommand>,
    settings: SettingsStore,
    path: Option<PathBuf>,
    /// The park as it was when last opened or saved, unless it came from an autosave.
    saved: Option<Park>,
    /// It waits for the player's answer, or for the save that they asked for.
    departure: Option<Departure>,
    stranded: Option<Stranded>,
    /// The unsaved work that was last autosaved, and the seconds since then.
    autosaved: Option<Park>,
    since_autosave: f64,
}

impl Storage {
    /// Opens the park in `path`; with none, the last one; and failing that, the showcase.
    pub fn start(folder: SavesFolder, content: Content, path: Option<&Path>) -> Result<Opening> {
        let disk = Disk { folder, content };
        let mut problems = Vec::new();
        let mut note = |error: anyhow::Error, consequence: &str| {
            tracing::warn!("{error:#}");
            problems.push(format!("{error:#}\n{consequence}"));
        };
        let mut settings =
            SettingsStore::read(disk.folder.settings_path()).unwrap_or_else(|error| {
                note(error, "The usual settings are in use, and that file is left as it is.");
                SettingsStore::default()
            });
        let load = |source| disk.load(&source, |_| {});
        let showcase = ParkSource::Example(&examples::SHOWCASE);
        let loaded = if let Some(path) = path {
            load(ParkSource::at(path.into()))?
        } else if let Some(last) = settings.current.last_park.take() {
            // Opening it puts it back; one that has gone is reported only once.
            load(ParkSource::File(disk.folder.path().join(last))).or_else(|error| {
                note(error, "The example park is open instead.");
                load(showcase)
            })?
        } else {
            load(showcase)?
        };

        let stranded = Stranded::find(&disk);
        let mut events = Vec::new();
        if let Some(Stranded { park, .. }) = &stranded {
            events.push(StorageEvent::WorkIsStranded { name: park.name.clone() });
        }
        events.push(match problems.is_empty() {
            true => StorageEvent::Opened { notes: loaded.notes },
            false => StorageEvent::Failed(problems.join("\n\n")),
        });
        let mut storage = Self {
            io: IoWorker::start(disk),
            queue: VecDeque::new(),
            settings,
            path: None,
            saved: None,
            departure: None,
            stranded,
            autosaved: None,
            since_autosave: 0.0,
        };
        storage.mark_safe(loaded.park.design.clone(), loaded.path);
        Ok(Opening { storage, park: loaded.park, events })
    }

    pub fn catalog(&self) -> &Catalog {
        &self.io.disk.content.catalog
    }

    pub fn settings(&self) -> &Settings {
        &self.settings.current
    }

    pub fn change_setting(&mut self, change: SettingChange) {
        self.settings.apply(change);
        self.store_settings();
    }

    pub fn has_unsaved(&self, document: &Document) -> bool {
        self.saved.as_ref() != Some(document.design())
    }

    /// Whether a command is still to take effect.
    pub fn is_busy(&self) -> bool {
        self.io.is_busy() || !self.queue.is_empty()
    }

    /// Whether a command has not even begun.
    pub fn has_waiting_command(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn request(&mut self, command: StorageCommand) {
        self.queue.push_back(command);
    }

    /// Carries commands on until something comes of one. A failure leaves the open park as it is.
    pub fn proceed(&mut self, document: &mut Document, wait: Wait) -> Option<StorageEvent> {
        loop {
            let event = if self.io.is_busy() {
                match self.io.collect(wait)? {
                    Ok(reply) => self.receive(reply, document),
                    Err(error) => {
                        tracing::warn!("{error:#}");
                        self.departure = None;
                        Some(StorageEvent::Failed(format!(
                            "{error:#}\nThe open park is as it was."
                        )))
                    }
                }
            } else {
                let command = self.queue.pop_front()?;
                self.begin(command, document)
            };
            if event.is_some() {
                return event;
            }
        }
    }

    /// Every few seconds, has any new unsaved work autosaved.
    pub fn autosave(&mut self, document: &Document, seconds: f64) {
        self.since_autosave += seconds;
        if !self.has_unsaved(document) {
            if self.autosaved.take().is_some() {
                self.io.in_background(|disk| disk.folder.autosaves().mark_safe());
            }
        } else if self.since_autosave > AUTOSAVE_SECONDS
            && self.autosaved.as_ref() != Some(document.design())
        {
            let park = document.design().clone();
            self.autosaved = Some(park.clone());
            self.since_autosave = 0.0;
            self.io.in_background(move |disk| disk.folder.autosaves().keep(&park));
        }
    }

    /// For when there is no chance to ask: unsaved work becomes a park of its own, which the
    /// next start opens. This waits for the disk.
    pub fn rescue(&mut self, document: &mut Document) -> Result<()> {
        self.departure = None;
        if self.has_unsaved(document) {
            let reply = self.io.disk.rescue(document.design())?;
            self.receive(reply, document);
        }
        self.autosave(document, 0.0);
        self.io.drain();
        Ok(())
    }

    fn begin(&mut self, command: StorageCommand, document: &mut Document) -> Option<StorageEvent> {
        let park = document.design().clone();
        let departure = self.departure.take();
        match command {
            StorageCommand::New => self.io.send(IoRequest::New),
            StorageCommand::Load(source) => return self.load(source),
            // Asked twice: go, and let `rescue` keep the work.
            StorageCommand::Quit if matches!(departure, Some(Departure::Quit)) => {
                return Some(StorageEvent::Quit);
            }
            StorageCommand::Quit => return Some(self.leave(Departure::Quit, document)),
            StorageCommand::Save => self.save(park),
            StorageCommand::SaveAs { name, replace } => {
                let target = match replace {
                    true => SaveTarget::ItsNameReplacing,
                    false => SaveTarget::ItsName { own_file: self.path.clone() },
                };
                self.io.send(IoRequest::Save(Park { name, ..park }, target));
            }
            StorageCommand::SuggestName => self.io.send(IoRequest::SuggestName(park.name)),
            StorageCommand::List { page } => self.io.send(IoRequest::List { page }),
            StorageCommand::Export(format, coaster) => {
                let coaster = park.coaster_index(coaster)?;
                self.io.send(IoRequest::Export { park, format, coaster });
            }
            StorageCommand::SaveAndLeave => {
                self.departure = departure;
                self.save(park);
            }
            StorageCommand::DiscardAndLeave => {
                let departure = departure?;
                self.saved = Some(park);
                return Some(self.leave(departure, document));
            }
            StorageCommand::Stay => {}
            StorageCommand::Recover => {
                let Stranded { path, .. } = self.stranded.take()?;
                return self.load(ParkSource::Autosave(path));
            }
            StorageCommand::SetAside => {
                // Newer autosaves would push it out.
                let Stranded { park, .. } = self.stranded.take()?;
                self.io.in_background(move |disk| {
                    disk.rescue(&park)?;
                    disk.folder.autosaves().mark_safe()
                });
            }
        }
        None
    }

    fn load(&mut self, source: ParkSource) -> Option<StorageEvent> {
        let percent = Arc::default();
        let is_import = matches!(source, ParkSource::Import(_));
        self.io.send(IoRequest::Load(source, Arc::clone(&percent)));
        is_import.then_some(StorageEvent::Importing(percent))
    }

    fn save(&mut self, park: Park) {
        let target = self.path.clone().map_or(SaveTarget::UnusedName, SaveTarget::File);
        self.io.send(IoRequest::Save(park, target));
    }

    fn receive(&mut self, reply: IoReply, document: &mut Document) -> Option<StorageEvent> {
        Some(match reply {
            IoReply::Loaded(loaded) => self.leave(Departure::Open(loaded), document),
            IoReply::Listed(listing) => StorageEvent::Listed(listing),
            IoReply::Suggested(name) => StorageEvent::NameSuggested(name),
            IoReply::NameTaken(name) => StorageEvent::NameTaken(name),
            IoReply::Exported(path) => StorageEvent::Exported(path),
            IoReply::Saved { park, path } => {
                let name = park.name.clone();
                document.change_history(|history| history.rename(&name));
                self.mark_safe(park, Some(path.clone()));
                match self.departure.take() {
                    // Saving has just rewritten the very file that was chosen.
                    Some(Departure::Open(chosen)) if chosen.path == self.path => {
                        return self.load(ParkSource::File(path));
                    }
                    Some(departure) => self.leave(departure, document),
                    None => StorageEvent::Saved { name },
                }
            }
        })
    }

    fn leave(&mut self, departure: Departure, document: &mut Document) -> StorageEvent {
        if self.has_unsaved(document) {
            self.departure = Some(departure);
            return StorageEvent::WouldLoseWork;
        }
        let Departure::Open(loaded) = departure else { return StorageEvent::Quit };
        if loaded.is_unsaved {
            // With no file it can overwrite nothing, and as unsaved it is not lost again.
            self.path = None;
            self.saved = None;
            self.since_autosave = AUTOSAVE_SECONDS;
        } else {
            self.mark_safe(loaded.park.design.clone(), loaded.path);
        }
        *document = Document::new(loaded.park);
        StorageEvent::Opened { notes: loaded.notes }
    }

    /// Notes that `park` is safe, in `path` if it has one.
    fn mark_safe(&mut self, park: Park, path: Option<PathBuf>) {
        if let Some(path) = &path {
            let relative = path.strip_prefix(self.io.disk.folder.path()).unwrap_or(path);
            self.settings.current.last_park = Some(relative.into());
        }
        self.saved = Some(park);
        self.path = path;
        self.store_settings();
    }

    fn store_settings(&mut self) {
        if let Some(settings) = self.settings.take_changed() {
            self.io.in_background(move |disk| settings.write(&disk.folder.settings_path()));
        }
    }
}

impl Stranded {
    fn find(disk: &Disk) -> Option<Self> {
        let path = disk.folder.autosaves().stranded()?;
        let park = park_file::read(&path, &disk.content.catalog).ok()?;
        Some(Self { path, park })
    }
}
