//! New, save, save as, load and quit, with their dialogs. None of them drops unsaved work
//! without asking.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::command::FileCommand;
use super::document::Document;
use super::editor::Quantity;
use super::shelf::{Entry, PARKS_A_PAGE};
use crate::formats::exchange::{self, Imported};
use crate::formats::{Autosave, Library, Settings, Shelved, park_file};
use crate::park::Park;

const MAX_NAME_CHARS: usize = 40;
const AUTOSAVE_SECONDS: f64 = 3.0;
const MOST_NOTES: usize = 10;

pub enum Dialog {
    /// While `suggested`, typing replaces the text instead of adding to it.
    Entry {
        purpose: Purpose,
        text: String,
        suggested: bool,
    },
    Replace {
        name: String,
    },
    Load {
        entries: Vec<Entry>,
        page: usize,
        pages: usize,
    },
    /// Offers the work of a game that ended without saving it.
    Recover(Box<Park>),
    Export,
    /// A title, and what was done.
    Report(&'static str, String),
    Unsaved(Departure),
    Error(String),
    Settings,
    /// The comfort presets, at the first start in a headset.
    Welcome,
}

/// What typed text is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    ParkName,
    CoasterName,
    Number(Quantity),
}

/// A way of leaving the open park.
pub enum Departure {
    /// With the file that saving writes to, and anything that there is to say of it.
    Open(Box<Park>, Option<PathBuf>, Vec<String>),
    Quit,
}

/// What a command did that the rest of the game should know.
pub enum Outcome {
    Saved(String),
    Entered(Purpose, String),
    Opened,
    Quit,
}

pub struct Files {
    library: Library,
    pub settings: Settings,
    /// What the settings file holds, or `None` if it is unreadable and so must be left alone.
    stored_settings: Option<Settings>,
    path: Option<PathBuf>,
    /// The park as it was when last opened or saved.
    saved: Park,
    pub dialog: Option<Dialog>,
    autosave: Autosave,
    /// The unsaved work that was last autosaved, and the seconds since the park was compared with it.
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
        let stored_settings = Settings::read(&library.settings_path())
            .map_err(|error| {
                noted(error, "The usual settings are in use, and that file is left as it is.")
            })
            .ok();
        let mut settings = stored_settings.clone().unwrap_or_default();
        // Opening it puts it back; one that has gone is reported only once.
        let last = settings.last_park.take().map(|last| library.folder().join(last));
        let read =
            |shelved: Shelved| Ok::<_, anyhow::Error>((shelved.read_with_notes()?, shelved.path()));
        let opened = match (path, last) {
            (Some(path), _) => Some(read(Shelved::at(path.into()))?),
            (None, Some(last)) => read(Shelved::File(last))
                .map_err(|error| noted(error, "The example park is open instead."))
                .ok(),
            (None, None) => None,
        };
        let (Imported { park, notes }, path) =
            opened.map_or_else(|| read(Shelved::Example(0)), Ok)?;
        let path = path.map(std::path::absolute).transpose()?;

        let stranded = Autosave::stranded(&library).and_then(|path| park_file::read(&path).ok());
        let trouble = (!problems.is_empty()).then(|| Dialog::Error(problems.join("\n\n")));
        let dialog = stranded
            .map(|park| Dialog::Recover(Box::new(park)))
            .or(trouble)
            .or(import_report(&notes));
        let autosave = Autosave::start(&library);
        let mut files = Self {
            library,
            settings,
            stored_settings,
            path: None,
            saved: park.clone(),
            dialog,
            autosave,
            autosaved: None,
            since_autosave: 0.0,
        };
        files.settle(&park, path);
        Ok((files, Document::new(park)))
    }

    pub fn has_unsaved(&self, document: &Document) -> bool {
        *document.park() != self.saved
    }

    /// Every few seconds, hands any new unsaved work to the autosave.
    pub fn watch(&mut self, document: &Document, seconds: f64) {
        self.since_autosave += seconds;
        if !self.has_unsaved(document) {
            self.autosaved.take().into_iter().for_each(|_| self.autosave.all_is_safe());
        } else if self.since_autosave > AUTOSAVE_SECONDS
            && self.autosaved.as_ref() != Some(document.park())
        {
            self.autosave.keep(document.park());
            (self.autosaved, self.since_autosave) = (Some(document.park().clone()), 0.0);
        }
    }

    /// Closes the dialog with no answer.
    pub fn dismiss(&mut self) {
        if let Some(Dialog::Recover(_)) = self.dialog.take() {
            self.autosave.all_is_safe();
        }
    }

    /// A failure becomes a dialog, and leaves the open park as it is.
    pub fn apply(&mut self, command: FileCommand, document: &mut Document) -> Option<Outcome> {
        self.try_apply(command, document).unwrap_or_else(|error| {
            tracing::warn!("{error:#}");
            self.dialog = Some(Dialog::Error(format!("{error:#}\nThe open park is as it was.")));
            None
        })
    }

    fn try_apply(
        &mut self,
        command: FileCommand,
        document: &mut Document,
    ) -> Result<Option<Outcome>> {
        match (command, self.dialog.take()) {
            (FileCommand::Save, _) => return self.save(document).map(Some),
            (FileCommand::New, _) => {
                let park = Park::new(&self.library.unused_name("My park"));
                return Ok(
                    self.ask_then(Departure::Open(Box::new(park), None, Vec::new()), document)
                );
            }
            (FileCommand::Load(shelved), _) => {
                let Imported { park, notes } = shelved.read_with_notes()?;
                let departure = Departure::Open(Box::new(park), shelved.path(), notes);
                return Ok(self.ask_then(departure, document));
            }
            // Asked twice: go, and let `close` keep the work.
            (FileCommand::Quit, Some(Dialog::Unsaved(Departure::Quit))) => {
                return Ok(Some(Outcome::Quit));
            }
            (FileCommand::Quit, _) => return Ok(self.ask_then(Departure::Quit, document)),
            (FileCommand::Confirm, Some(dialog)) => return self.confirm(dialog, document),
            (FileCommand::Discard, Some(Dialog::Unsaved(departure))) => {
                self.saved = document.park().clone();
                return Ok(Some(self.depart(departure, document)));
            }
            (FileCommand::ShowExport, _) => self.dialog = Some(Dialog::Export),
            (FileCommand::Export(format, coaster), _) => {
                let park = document.park();
                let name = if format == exchange::Format::Glb {
                    &park.name
                } else {
                    &park.coasters[coaster].name
                };
                let path = self.library.export_path(name, format)?;
                exchange::export(park, coaster, &path, None, exchange::USUAL_SPACING)?;
                self.dialog =
                    Some(Dialog::Report("Exported", format!("It is in {}", path.display())));
            }
            (FileCommand::ShowSettings, _) => self.dialog = Some(Dialog::Settings),
            (FileCommand::ShowSaveAs, _) => {
                let name = self.library.unused_name(&document.park().name);
                self.dialog =
                    Some(Dialog::Entry { purpose: Purpose::ParkName, text: name, suggested: true });
            }
            (FileCommand::Ask(purpose, text), _) => {
                self.dialog = Some(Dialog::Entry { purpose, text, suggested: true })
            }
            (FileCommand::ShowLoad { page }, _) => {
                let parks = self.library.list();
                let pages = parks.len().div_ceil(PARKS_A_PAGE);
                let entries = parks
                    .into_iter()
                    .skip(page * PARKS_A_PAGE)
                    .take(PARKS_A_PAGE)
                    .map(Entry::of)
                    .collect();
                self.dialog = Some(Dialog::Load { entries, page, pages });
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
        Ok(None)
    }

    fn confirm(&mut self, dialog: Dialog, document: &mut Document) -> Result<Option<Outcome>> {
        match dialog {
            Dialog::Entry { ref text, .. } if text.trim().is_empty() => self.dialog = Some(dialog),
            Dialog::Entry { purpose: Purpose::ParkName, text: name, .. } => {
                let (path, name) = (self.library.path_for(&name), name.trim().to_owned());
                if !path.exists() || self.path.as_ref() == Some(&path) {
                    return self.save_as(&name, document).map(Some);
                }
                self.dialog = Some(Dialog::Replace { name });
            }
            Dialog::Replace { name } => return self.save_as(&name, document).map(Some),
            Dialog::Unsaved(departure) => {
                self.save(document)?;
                return Ok(Some(self.depart(departure, document)));
            }
            Dialog::Error(_) | Dialog::Report(..) | Dialog::Settings | Dialog::Welcome => {}
            // It has no file, and counts as unsaved, so it can overwrite nothing and is not lost again.
            Dialog::Recover(park) => {
                (self.path, self.autosaved) = (None, Some((*park).clone()));
                *document = Document::new(*park);
                return Ok(Some(Outcome::Opened));
            }
            Dialog::Entry { purpose, text, .. } => {
                return Ok(Some(Outcome::Entered(purpose, text.trim().into())));
            }
            Dialog::Load { .. } | Dialog::Export => self.dialog = Some(dialog),
        }
        Ok(None)
    }

    fn ask_then(&mut self, departure: Departure, document: &mut Document) -> Option<Outcome> {
        if self.has_unsaved(document) {
            self.dialog = Some(Dialog::Unsaved(departure));
            return None;
        }
        Some(self.depart(departure, document))
    }

    fn depart(&mut self, departure: Departure, document: &mut Document) -> Outcome {
        let Departure::Open(park, path, notes) = departure else { return Outcome::Quit };
        // "Save first" may just have rewritten the very file that was chosen.
        let park = path.as_deref().and_then(|path| park_file::read(path).ok()).unwrap_or(*park);
        self.dialog = import_report(&notes);
        self.settle(&park, path);
        *document = Document::new(park);
        Outcome::Opened
    }

    fn save(&mut self, document: &mut Document) -> Result<Outcome> {
        match self.path.clone() {
            Some(path) => self.write(document.park(), path),
            None => self.save_as(&self.library.unused_name(&document.park().name), document),
        }
    }

    fn save_as(&mut self, name: &str, document: &mut Document) -> Result<Outcome> {
        let park = Park { name: name.into(), ..document.park().clone() };
        let outcome = self.write(&park, self.library.path_for(name))?;
        document.change(|history| history.rename(name));
        Ok(outcome)
    }

    fn write(&mut self, park: &Park, path: PathBuf) -> Result<Outcome> {
        park_file::write(park, &path)?;
        tracing::info!("saved {}", path.display());
        self.settle(park, Some(path));
        Ok(Outcome::Saved(park.name.clone()))
    }

    /// Notes that `park` is safe, in `path` if it has one.
    fn settle(&mut self, park: &Park, path: Option<PathBuf>) {
        self.saved = park.clone();
        if let Some(path) = &path {
            self.settings.last_park =
                Some(path.strip_prefix(self.library.folder()).unwrap_or(path).into());
        }
        self.path = path;
        self.store_settings();
    }

    pub fn store_settings(&mut self) {
        if self.stored_settings.as_ref().is_some_and(|stored| *stored != self.settings) {
            match self.settings.write(&self.library.settings_path()) {
                Ok(()) => self.stored_settings = Some(self.settings.clone()),
                Err(error) => tracing::warn!("{error:#}"),
            }
        }
    }

    /// For when the game ends without the chance to ask: unsaved work becomes a park of its
    /// own, which the next start opens.
    pub fn close(&mut self, document: &mut Document) -> Result<()> {
        if self.has_unsaved(document) {
            let name = document.park().name.split(" (unsaved)").next().unwrap_or_default();
            self.save_as(&self.library.unused_name(&format!("{name} (unsaved)")), document)?;
        }
        self.watch(document, 0.0);
        self.autosave.finish();
        Ok(())
    }
}

fn import_report(notes: &[String]) -> Option<Dialog> {
    (!notes.is_empty())
        .then(|| Dialog::Report("Imported", notes[..notes.len().min(MOST_NOTES)].join("\n")))
}

fn typed(mut name: String, key: &FileCommand) -> String {
    match key {
        FileCommand::Type(letter) if name.chars().count() < MAX_NAME_CHARS => name.push(*letter),
        FileCommand::Backspace => drop(name.pop()),
        _ => {}
    }
    name
}
