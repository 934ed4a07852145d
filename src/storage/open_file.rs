//! The open park's file: new, load, save, autosave and quit.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use anyhow::Result;

use super::autosave::{Autosaver, Stranded, Work};
use super::disk::{Disk, Loaded, SaveOutcome, SaveTarget};
use super::import_preview::{ImportPreview, SplineImport};
use super::io_worker::{IoReply, IoWorker};
use super::listing::Listing;
use super::messages::{StorageCommand, StorageEvent};
use super::origin::Origin;
use super::park_source::ParkSource;
use super::settings_store::{SettingChange, SettingsStore};
use crate::catalog::Catalog;
use crate::document::Document;
use crate::formats::exchange::{self, ExchangeFormat};
use crate::formats::{Blueprint, Settings, model_file};
use crate::park::Park;
use crate::worker::{Wait, Worker};

/// A way of leaving the open park.
enum Departure {
    Open(Box<Loaded>),
    Quit,
}

/// How the open park stands with the disk.
#[derive(Default)]
struct SaveState {
    /// The file that saving writes to.
    origin: Option<Origin>,
    /// The park as it was when last opened or saved, unless it came from an autosave.
    saved: Option<Park>,
}

impl SaveState {
    fn work<'a>(&'a self, document: &'a Document) -> Work<'a> {
        let park = document.design();
        Work { park, origin: self.origin.as_ref(), is_unsaved: self.saved.as_ref() != Some(park) }
    }
}

pub struct Storage {
    io: IoWorker,
    autosaver: Autosaver,
    settings: SettingsStore,
    /// Commands that wait for the worker.
    queue: VecDeque<StorageCommand>,
    state: SaveState,
    /// It waits for the player's answer, or for the save that they asked for.
    departure: Option<Departure>,
    /// These wait for the player's answers, in the order in which they are offered.
    stranded: VecDeque<Stranded>,
}

impl Storage {
    pub(super) fn new(
        disk: Disk,
        settings: SettingsStore,
        loaded: Loaded,
        stranded: VecDeque<Stranded>,
    ) -> Self {
        let mut storage = Self {
            autosaver: Autosaver::start(disk.folder.autosave_root()),
            io: IoWorker::start(disk),
            settings,
            queue: VecDeque::new(),
            state: SaveState::default(),
            departure: None,
            stranded,
        };
        storage.note_saved(loaded.park.design.clone(), loaded.origin);
        storage
    }

    pub fn catalog(&self) -> &Catalog {
        &self.io.disk.content.catalog
    }

    pub fn settings(&self) -> &Settings {
        &self.settings.current
    }

    pub fn change_setting(&mut self, change: SettingChange) {
        self.settings.apply(change);
        self.settings.store(&self.io.worker);
    }

    /// Keeps the most that a challenge has had.
    pub fn record_stars(&mut self, title: &str, stars: u8) {
        let best = self.settings.current.stars.entry(title.into()).or_default();
        *best = stars.max(*best);
        self.settings.store(&self.io.worker);
    }

    pub fn has_unsaved(&self, document: &Document) -> bool {
        self.state.work(document).is_unsaved
    }

    /// Why work is not being autosaved, for as long as it is not.
    pub fn autosave_failure(&self) -> Option<&str> {
        self.autosaver.failure()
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
                    Err(error) => Some(self.fail(&error)),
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

    /// Takes in how the writing went that nobody asked for. Gives why the settings could not be
    /// kept, if they could not.
    pub fn collect_background(&mut self, wait: Wait) -> Option<String> {
        self.autosaver.collect(wait);
        self.settings.collect(wait)
    }

    /// Every few seconds, has any new unsaved work autosaved.
    pub fn autosave(&mut self, document: &Document, seconds: f64) {
        self.autosaver.follow(self.state.work(document), seconds);
    }

    /// Waits for the disk, and says whether the next start would offer all unsaved work.
    pub fn autosave_now(&mut self, document: &Document) -> bool {
        self.autosaver.flush(self.state.work(document), None)
    }

    /// For when there is no chance to ask: unsaved work becomes a park of its own, which the
    /// next start opens, or offers if it opens another. This waits for the disk.
    pub fn rescue(&mut self, document: &mut Document) -> Result<()> {
        self.departure = None;
        // The autosave goes first, since the process may not be given long.
        self.autosave_now(document);
        if self.has_unsaved(document) {
            let outcome = self.io.disk.rescue(document.design())?;
            if let SaveOutcome::Saved { origin, .. } = &outcome {
                self.autosaver.flush(self.state.work(document), Some(origin.path.clone()));
                self.autosaver.leave_marked();
            }
            self.receive(IoReply::Save(outcome), document);
        }
        self.settings.store(&self.io.worker);
        self.io.worker.drain();
        Ok(())
    }

    fn begin(&mut self, command: StorageCommand, document: &mut Document) -> Option<StorageEvent> {
        let park = document.design().clone();
        let origin = self.state.origin.clone();
        let departure = self.departure.take();
        let own_file = origin.clone().map_or(SaveTarget::UnusedName, SaveTarget::OwnFile);
        match command {
            StorageCommand::New => self.io.send(|disk| Ok(IoReply::Loaded(disk.new_park()))),
            StorageCommand::Load(ParkSource::Model(path)) => self.open_model(path),
            StorageCommand::Load(source) => return self.load(source),
            StorageCommand::PreviewImport(import) => self.preview(import, |_| {}),
            StorageCommand::OpenImport(import) => self.open_import(import),
            StorageCommand::PlaceImport(import) => self.place_import(import),
            // Asked twice: go, and let `rescue` keep the work.
            StorageCommand::Quit if matches!(departure, Some(Departure::Quit)) => {
                return Some(StorageEvent::Quit);
            }
            StorageCommand::Quit => return Some(self.leave(Departure::Quit, document)),
            StorageCommand::Save => self.save(park, own_file, None),
            StorageCommand::SaveAs { name, replace: true } => {
                let path = self.io.disk.folder.path_for(&name);
                self.save(Park { name, ..park }, SaveTarget::Replacing(path), None);
            }
            StorageCommand::SaveAs { name, replace: false } => {
                self.save(Park { name, ..park }, SaveTarget::ItsName(origin), None);
            }
            StorageCommand::SuggestName => self.suggest_name(park.name),
            StorageCommand::List { shelf, page } => {
                self.ask(move |disk| Ok(StorageEvent::Listed(Listing::of(disk, shelf, page))));
            }
            StorageCommand::Export(format, coaster) => {
                let coaster = park.coaster_index(coaster)?;
                self.ask(move |disk| {
                    disk.export(&park, coaster, format).map(StorageEvent::Exported)
                });
            }
            StorageCommand::SaveBlueprint(blueprint) => self.save_blueprint(blueprint),
            StorageCommand::ListBlueprints(page) => {
                self.ask(move |disk| Ok(StorageEvent::BlueprintsListed(disk.list_blueprints(page))))
            }
            StorageCommand::OpenBlueprint(path) => self.open_blueprint(path),
            StorageCommand::SaveAndLeave => self.save(park, own_file, departure),
            StorageCommand::DiscardAndLeave => {
                let departure = departure?;
                self.state.saved = Some(park);
                return Some(self.leave(departure, document));
            }
            StorageCommand::KeepBoth => self.save(park, SaveTarget::UnusedName, departure),
            StorageCommand::Overwrite => {
                self.save(park, SaveTarget::Replacing(origin?.path), departure)
            }
            StorageCommand::Stay => {}
            StorageCommand::Recover => {
                let stranded = self.stranded.pop_front()?;
                self.io.send(|disk| Ok(IoReply::Loaded(disk.recover(stranded))));
            }
            StorageCommand::SetAside => {
                let stranded = self.stranded.pop_front()?;
                self.io.send(|disk| disk.set_aside(stranded).map(|()| IoReply::Done));
            }
        }
        None
    }

    fn ask(&mut self, request: impl FnOnce(&Disk) -> Result<StorageEvent> + Send + 'static) {
        self.io.send(|disk| request(disk).map(IoReply::Event));
    }

    fn open_model(&mut self, path: PathBuf) {
        self.ask(move |_| model_file::read(&path).map(StorageEvent::ModelOpened));
    }

    fn save_blueprint(&mut self, blueprint: Arc<Blueprint>) {
        self.ask(move |disk| disk.save_blueprint(&blueprint).map(StorageEvent::BlueprintSaved));
    }

    fn open_blueprint(&mut self, path: PathBuf) {
        self.ask(move |disk| {
            Ok(StorageEvent::BlueprintOpened(Blueprint::read(&path, &disk.content.catalog)?.into()))
        });
    }

    fn load(&mut self, source: ParkSource) -> Option<StorageEvent> {
        let percent = Arc::new(AtomicU8::new(0));
        let is_import = matches!(source, ParkSource::Import(_));
        let event = is_import.then(|| StorageEvent::Importing(Arc::clone(&percent)));
        let progress = move |share: f64| percent.store((share * 100.0) as u8, Ordering::Relaxed);
        match source {
            ParkSource::Import(path) if ExchangeFormat::is_a_spline(&path) => {
                self.preview(SplineImport { path, options: Default::default() }, progress);
            }
            _ => self.io.send(move |disk| disk.load(&source, progress).map(IoReply::Loaded)),
        }
        event
    }

    fn suggest_name(&mut self, name: String) {
        self.ask(move |disk| Ok(StorageEvent::NameSuggested(disk.folder.unused_name(&name))));
    }

    fn open_import(&mut self, import: SplineImport) {
        self.io.send(|disk| disk.import(import).map(IoReply::Loaded));
    }

    fn place_import(&mut self, SplineImport { path, options }: SplineImport) {
        self.ask(move |_| {
            let stretch = Blueprint::Stretch(exchange::import_stretch(&path, options)?);
            Ok(StorageEvent::BlueprintOpened(stretch.into()))
        });
    }

    fn preview(&mut self, import: SplineImport, progress: impl FnMut(f64) + Send + 'static) {
        self.ask(|_| Ok(StorageEvent::ImportPreviewed(ImportPreview::of(import, progress).into())));
    }

    fn save(&mut self, park: Park, target: SaveTarget, then: Option<Departure>) {
        self.departure = then;
        self.io.send(|disk| disk.save(park, target).map(IoReply::Save));
    }

    fn fail(&mut self, error: &anyhow::Error) -> StorageEvent {
        tracing::warn!("{error:#}");
        self.departure = None;
        StorageEvent::Failed(format!("{error:#}\nThe open park is as it was."))
    }

    fn receive(&mut self, reply: IoReply, document: &mut Document) -> Option<StorageEvent> {
        match reply {
            IoReply::Loaded(loaded) => {
                Some(self.leave(Departure::Open(Box::new(loaded)), document))
            }
            IoReply::Save(SaveOutcome::Saved { park, origin }) => {
                self.follow_save(park, origin, document)
            }
            IoReply::Save(SaveOutcome::NameTaken(name)) => Some(StorageEvent::NameTaken(name)),
            IoReply::Save(SaveOutcome::ChangedOutside(path)) => {
                Some(StorageEvent::ChangedOutside(path))
            }
            IoReply::Event(event) => Some(event),
            IoReply::Done => None,
        }
    }

    fn follow_save(
        &mut self,
        park: Park,
        origin: Origin,
        document: &mut Document,
    ) -> Option<StorageEvent> {
        let name = park.name.clone();
        let path = origin.path.clone();
        // Undoing must not part the park from its file.
        document.change_history(|history| history.rewrite(|park| park.name.clone_from(&name)));
        self.note_saved(park, Some(origin));
        let was_rewritten = |chosen: &Loaded| {
            !chosen.is_unsaved && chosen.origin.as_ref().is_some_and(|origin| origin.path == path)
        };
        match self.departure.take() {
            Some(Departure::Open(chosen)) if was_rewritten(&chosen) => {
                self.load(ParkSource::File(path))
            }
            Some(departure) => Some(self.leave(departure, document)),
            None => Some(StorageEvent::Saved { name }),
        }
    }

    fn leave(&mut self, departure: Departure, document: &mut Document) -> StorageEvent {
        if self.has_unsaved(document) {
            self.departure = Some(departure);
            return StorageEvent::WouldLoseWork;
        }
        let Departure::Open(loaded) = departure else { return StorageEvent::Quit };
        let Loaded { park, origin, notes, boards, is_unsaved, stranded_in } = *loaded;
        if is_unsaved {
            self.state = SaveState { origin, saved: None };
        } else {
            self.note_saved(park.design.clone(), origin);
        }
        *document = Document::new(park);
        if let Some(folder) = stranded_in {
            self.autosaver.adopt(folder, self.state.work(document));
        }
        StorageEvent::Opened { notes, boards }
    }

    /// Notes that `park` is safe, in `origin` if it has one.
    fn note_saved(&mut self, park: Park, origin: Option<Origin>) {
        if let Some(Origin { path, .. }) = &origin {
            let relative = path.strip_prefix(self.io.disk.folder.path()).unwrap_or(path);
            self.settings.current.last_park = Some(relative.into());
        }
        self.state = SaveState { origin, saved: Some(park) };
        self.settings.store(&self.io.worker);
    }
    /// The threads for files and for autosaves.
    pub fn workers(&self) -> [&Worker; 2] {
        [&self.io.worker, self.autosaver.worker()]
    }
}
