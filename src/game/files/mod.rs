//! New, save, save as, load and quit, with their dialogs. None of them drops unsaved work
//! without asking.

mod clerk;
mod dialog;
pub mod shelf;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use self::clerk::{Answer, Clerk, Errand, Place};
use self::dialog::Departure;
pub use self::dialog::{Dialog, Purpose};
use super::command::FileCommand;
use super::document::Document;
use crate::formats::exchange::Imported;
use crate::formats::{Library, Settings, Shelved, park_file};
use crate::park::Park;

const MAX_NAME_CHARS: usize = 40;
const AUTOSAVE_SECONDS: f64 = 3.0;

/// What a command did that the rest of the game should know.
pub enum Outcome {
    Saved(String),
    Entered(Purpose, String),
    Opened,
    Quit,
}

pub struct Files {
    library: Library,
    clerk: Clerk,
    /// Commands that wait for the clerk.
    queue: VecDeque<FileCommand>,
    pub settings: Settings,
    /// What the settings file holds, or `None` if it is unreadable and so must be left alone.
    stored_settings: Option<Settings>,
    path: Option<PathBuf>,
    /// The park as it was when last opened or saved, unless it came from an autosave.
    saved: Option<Park>,
    pub dialog: Option<Dialog>,
    /// A report from the start, which waits while the player is asked about recovering work.
    next_dialog: Option<Dialog>,
    /// The unsaved work that was last autosaved, and the seconds since then.
    autosaved: Option<Park>,
    since_autosave: f64,
}

impl Files {
    /// Opens the park in `path`; failing that the last one; and failing that the example.
    pub fn start(library: Library, path: Option<&Path>) -> Result<(Self, Document)> {
        let mut problems = Vec::new();
        let mut noted = |error: anyhow::Error, consequence| {
            tracing::warn!("{error:#}");
            problems.push(format!("{error:#}\n{consequence}"));
        };
        let kept = "The usual settings are in use, and that file is left as it is.";
        let stored_settings =
            Settings::read(&library.settings_path()).map_err(|error| noted(error, kept)).ok();
        let mut settings = stored_settings.clone().unwrap_or_default();
        // Opening it puts it back; one that has gone is reported only once.
        let last =
            settings.last_park.take_if(|_| path.is_none()).map(|last| library.folder().join(last));
        let read =
            |shelved: Shelved| anyhow::Ok((shelved.read_with_notes(|_| {})?, shelved.path()));
        let opened = match (path, last) {
            (Some(path), _) => Some(read(Shelved::at(path.into()))?),
            (None, Some(last)) => read(Shelved::File(last))
                .map_err(|error| noted(error, "The example park is open instead."))
                .ok(),
            (None, None) => None,
        };
        let (Imported { park, notes }, path) =
            opened.map_or_else(|| read(Shelved::Example(0)), Ok)?;

        let stranded = library.autosaves().stranded().and_then(|path| park_file::read(&path).ok());
        let trouble = (!problems.is_empty()).then(|| Dialog::Error(problems.join("\n\n")));
        let recover = stranded.map(|park| Dialog::Recover(Box::new(park)));
        let mut dialogs = recover.into_iter().chain(trouble.or(Dialog::of_import(&notes)));
        let mut files = Self {
            clerk: Clerk::start(library.clone()),
            library,
            queue: VecDeque::new(),
            settings,
            stored_settings,
            path: None,
            saved: None,
            dialog: dialogs.next(),
            next_dialog: dialogs.next(),
            autosaved: None,
            since_autosave: 0.0,
        };
        files.settle(&park, path.map(std::path::absolute).transpose()?);
        Ok((files, Document::new(park)))
    }

    pub fn has_unsaved(&self, document: &Document) -> bool {
        self.saved.as_ref() != Some(document.park())
    }

    /// Whether a command is still to take effect.
    pub fn is_busy(&self) -> bool {
        self.clerk.is_busy() || !self.queue.is_empty()
    }

    /// Every few seconds, has any new unsaved work autosaved.
    pub fn watch(&mut self, document: &Document, seconds: f64) {
        self.since_autosave += seconds;
        if !self.has_unsaved(document) {
            self.autosaved.take().into_iter().for_each(|_| self.clerk.send(Errand::Autosave(None)));
        } else if self.since_autosave > AUTOSAVE_SECONDS
            && self.autosaved.as_ref() != Some(document.park())
        {
            self.clerk.send(Errand::Autosave(Some(Box::new(document.park().clone()))));
            (self.autosaved, self.since_autosave) = (Some(document.park().clone()), 0.0);
        }
    }

    /// Closes the dialog with no answer.
    pub fn dismiss(&mut self) {
        let dismissed = self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Importing(_)));
        if let Some(Dialog::Recover(park)) = dismissed {
            self.clerk.send(Errand::SetAside(park));
        }
    }

    pub fn ask(&mut self, command: FileCommand) {
        self.queue.push_back(command);
    }

    /// Carries commands on until one has an outcome, or has to wait for the disk while `wait`
    /// is not set. A failure becomes a dialog, and leaves the open park as it is.
    pub fn proceed(&mut self, document: &mut Document, wait: bool) -> Option<Outcome> {
        self.dialog = self.dialog.take().or_else(|| self.next_dialog.take());
        loop {
            let outcome = match self.clerk.answer(wait) {
                Some(Ok(answer)) => self.receive(answer, document),
                Some(Err(error)) => {
                    tracing::warn!("{error:#}");
                    let message = format!("{error:#}\nThe open park is as it was.");
                    self.dialog = Some(Dialog::Error(message));
                    None
                }
                None if self.clerk.is_busy() => return None,
                None => {
                    let command = self.queue.pop_front()?;
                    self.apply(command, document)
                }
            };
            if outcome.is_some() {
                return outcome;
            }
        }
    }

    fn apply(&mut self, command: FileCommand, document: &mut Document) -> Option<Outcome> {
        let park = document.park();
        match (command, self.dialog.take()) {
            (FileCommand::Save, _) => self.save(park, None),
            (FileCommand::New, _) => self.clerk.send(Errand::New),
            (FileCommand::Load(shelved), _) => {
                let percent = Arc::default();
                self.dialog = matches!(shelved, Shelved::Import(_))
                    .then(|| Dialog::Importing(Arc::clone(&percent)));
                self.clerk.send(Errand::Load(shelved, percent));
            }
            // Asked twice: go, and let `rescue` keep the work.
            (FileCommand::Quit, Some(Dialog::Unsaved(Departure::Quit))) => {
                return Some(Outcome::Quit);
            }
            (FileCommand::Quit, _) => return self.ask_then(Departure::Quit, document),
            (FileCommand::Confirm, Some(dialog)) => return self.confirm(dialog, document),
            (FileCommand::Discard, Some(Dialog::Unsaved(departure))) => {
                self.saved = Some(park.clone());
                return self.ask_then(departure, document);
            }
            (FileCommand::ShowExport, _) => self.dialog = Some(Dialog::Export),
            (FileCommand::ShowSettings, _) => self.dialog = Some(Dialog::Settings),
            (FileCommand::Ask(purpose, text), _) => {
                self.dialog = Some(Dialog::asking(purpose, text))
            }
            (FileCommand::ShowSaveAs, _) => self.clerk.send(Errand::SuggestName(park.name.clone())),
            (FileCommand::Export(format, coaster), _) => {
                self.clerk.send(Errand::Export(Box::new(park.clone()), format, coaster));
            }
            (FileCommand::ShowLoad { page }, dialog) => {
                self.dialog = dialog;
                self.clerk.send(Errand::List { page });
            }
            (
                key @ (FileCommand::Type(_) | FileCommand::Backspace),
                Some(Dialog::Entry { purpose, text, suggested }),
            ) => {
                let text = typed(if suggested { String::new() } else { text }, &key);
                self.dialog = Some(Dialog::Entry { purpose, text, suggested: false });
            }
            (_, dialog) => self.dialog = dialog,
        }
        None
    }

    fn confirm(&mut self, dialog: Dialog, document: &mut Document) -> Option<Outcome> {
        let named =
            |name: &str| Box::new(Park { name: name.trim().into(), ..document.park().clone() });
        match dialog {
            Dialog::Entry { ref text, .. } if text.trim().is_empty() => self.dialog = Some(dialog),
            Dialog::Entry { purpose: Purpose::ParkName, text, .. } => {
                self.clerk.send(Errand::Save(named(&text), Place::Named(self.path.clone()), None));
            }
            Dialog::Replace { name } => {
                self.clerk.send(Errand::Save(named(&name), Place::Replacing, None));
            }
            Dialog::Unsaved(departure) => self.save(document.park(), Some(departure)),
            Dialog::Error(_) | Dialog::Report(..) | Dialog::Settings | Dialog::Welcome => {}
            Dialog::Recover(park) => return self.ask_then(Departure::Resume(park), document),
            Dialog::Entry { purpose, text, .. } => {
                return Some(Outcome::Entered(purpose, text.trim().into()));
            }
            Dialog::Load { .. } | Dialog::Importing(_) | Dialog::Export => {
                self.dialog = Some(dialog)
            }
        }
        None
    }

    fn save(&mut self, park: &Park, then: Option<Departure>) {
        let place = self.path.clone().map_or(Place::Unused, Place::File);
        self.clerk.send(Errand::Save(Box::new(park.clone()), place, then));
    }

    fn receive(&mut self, answer: Answer, document: &mut Document) -> Option<Outcome> {
        let (park, path, then) = match answer {
            Answer::Read(departure) => return self.ask_then(departure, document),
            Answer::Show(dialog) => return self.dialog.replace(dialog).and(None),
            Answer::Saved(park, path, then) => (park, Some(path), then),
        };
        document.change(|history| history.rename(&park.name));
        self.settle(&park, path.clone());
        match then {
            // Saving has just rewritten the very file that was chosen.
            Some(Departure::Open(_, chosen, notes)) if chosen == path => {
                self.ask_then(Departure::Open(park, path, notes), document)
            }
            Some(departure) => self.ask_then(departure, document),
            None => Some(Outcome::Saved(park.name)),
        }
    }

    fn ask_then(&mut self, departure: Departure, document: &mut Document) -> Option<Outcome> {
        if self.has_unsaved(document) {
            self.dialog = Some(Dialog::Unsaved(departure));
            return None;
        }
        let park = match departure {
            Departure::Quit => return Some(Outcome::Quit),
            Departure::Open(park, path, notes) => {
                self.dialog = Dialog::of_import(&notes);
                self.settle(&park, path);
                park
            }
            // It has no file, and counts as unsaved, so it can overwrite nothing and is not lost again.
            Departure::Resume(park) => {
                (self.dialog, self.path, self.saved) = (None, None, None);
                self.since_autosave = AUTOSAVE_SECONDS;
                park
            }
        };
        *document = Document::new(*park);
        Some(Outcome::Opened)
    }

    /// Notes that `park` is safe, in `path` if it has one.
    fn settle(&mut self, park: &Park, path: Option<PathBuf>) {
        self.saved = Some(park.clone());
        if let Some(path) = &path {
            self.settings.last_park =
                Some(path.strip_prefix(self.library.folder()).unwrap_or(path).into());
        }
        self.path = path;
        self.store_settings();
    }

    pub fn store_settings(&mut self) {
        if self.stored_settings.as_ref().is_some_and(|stored| *stored != self.settings) {
            self.stored_settings = Some(self.settings.clone());
            self.clerk.send(Errand::StoreSettings(self.settings.clone()));
        }
    }

    /// For when there is no chance to ask: unsaved work becomes a park of its own, which the
    /// next start opens. This waits for the disk.
    pub fn rescue(&mut self, document: &mut Document) -> Result<()> {
        if self.has_unsaved(document) {
            let saved = clerk::run(Errand::rescuing(document.park()), &self.library)?;
            saved.and_then(|answer| self.receive(answer, document));
        }
        self.watch(document, 0.0);
        self.clerk.catch_up();
        Ok(())
    }
}

fn typed(mut name: String, key: &FileCommand) -> String {
    match key {
        FileCommand::Type(letter) if name.chars().count() < MAX_NAME_CHARS => name.push(*letter),
        FileCommand::Backspace => drop(name.pop()),
        _ => {}
    }
    name
}
