//! The questions and reports that can stand between the player and the park.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use crate::editor::Quantity;
use crate::storage::{Listing, StorageCommand, StorageEvent};

const MOST_NOTES: usize = 10;
const MOST_LETTERS: usize = 40;

pub enum Dialog {
    Entry(Entry),
    Replace {
        name: String,
    },
    Load(Listing),
    /// With the percentage that is done.
    Importing(Arc<AtomicU8>),
    /// Offers the work of a game that ended without saving it.
    Recover {
        name: String,
    },
    Export,
    Report {
        title: &'static str,
        text: String,
    },
    Unsaved,
    Error(String),
    Settings,
    /// The comfort presets, at the first start in a headset.
    Welcome,
}

/// A line of text that is being typed.
pub struct Entry {
    pub purpose: EntryPurpose,
    pub text: String,
    /// While it is set, typing replaces the text instead of adding to it.
    pub is_suggestion: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryPurpose {
    ParkName,
    CoasterName,
    Number(Quantity),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DialogCommand {
    ShowSettings,
    ShowExport,
    /// Asks for some text, suggesting this.
    Ask(EntryPurpose, String),
    Type(char),
    Backspace,
    Confirm,
    Dismiss,
}

/// What the player said by closing a dialog.
pub enum Answer {
    Storage(StorageCommand),
    Entered(EntryPurpose, String),
}

/// The first is open, and the others wait for it to close.
#[derive(Default)]
pub struct Dialogs(VecDeque<Dialog>);

impl Dialog {
    /// What the player is asked or told about an event, if it needs a dialog.
    pub fn about(event: StorageEvent) -> Option<Self> {
        Some(match event {
            StorageEvent::Opened { mut notes } if !notes.is_empty() => {
                notes.truncate(MOST_NOTES);
                Self::Report { title: "Imported", text: notes.join("\n") }
            }
            StorageEvent::Opened { .. } | StorageEvent::Saved { .. } | StorageEvent::Quit => {
                return None;
            }
            StorageEvent::Exported(path) => {
                Self::Report { title: "Exported", text: format!("It is in {}", path.display()) }
            }
            StorageEvent::Listed(listing) => Self::Load(listing),
            StorageEvent::NameSuggested(name) => Self::asking(EntryPurpose::ParkName, name),
            StorageEvent::NameTaken(name) => Self::Replace { name },
            StorageEvent::Importing(percent) => Self::Importing(percent),
            StorageEvent::WouldLoseWork => Self::Unsaved,
            StorageEvent::WorkIsStranded { name } => Self::Recover { name },
            StorageEvent::Failed(message) => Self::Error(message),
        })
    }

    fn asking(purpose: EntryPurpose, suggestion: String) -> Self {
        Self::Entry(Entry { purpose, text: suggestion, is_suggestion: true })
    }

    /// Left unanswered, the work would be pushed out by newer autosaves.
    fn must_be_answered(&self) -> bool {
        matches!(self, Self::Recover { .. })
    }

    fn can_be_confirmed(&self) -> bool {
        match self {
            Self::Entry(entry) => !entry.text.trim().is_empty(),
            Self::Load(_) | Self::Importing(_) | Self::Export => false,
            _ => true,
        }
    }

    fn confirmed(self) -> Option<Answer> {
        Some(match self {
            Self::Entry(entry) => Answer::Entered(entry.purpose, entry.text.trim().into()),
            Self::Replace { name } => {
                Answer::Storage(StorageCommand::SaveAs { name, replace: true })
            }
            Self::Unsaved => Answer::Storage(StorageCommand::SaveAndLeave),
            Self::Recover { .. } => Answer::Storage(StorageCommand::Recover),
            _ => return None,
        })
    }

    fn dismissed(self) -> Option<Answer> {
        match self {
            Self::Unsaved => Some(Answer::Storage(StorageCommand::Stay)),
            Self::Recover { .. } => Some(Answer::Storage(StorageCommand::SetAside)),
            _ => None,
        }
    }
}

impl Dialogs {
    pub fn open(&self) -> Option<&Dialog> {
        self.0.front()
    }

    /// In place of the one that is open, unless that must be answered.
    pub fn show(&mut self, dialog: Dialog) {
        self.close_if(|open| !open.must_be_answered());
        self.0.push_front(dialog);
    }

    pub fn show_later(&mut self, dialog: Dialog) {
        self.0.push_back(dialog);
    }

    pub fn close_if(&mut self, is_done: impl FnOnce(&Dialog) -> bool) -> Option<Dialog> {
        self.0.pop_front_if(|dialog| is_done(dialog))
    }

    /// Closes the open one with no answer, since the player has turned to something else.
    pub fn make_way(&mut self) {
        if !self.open().is_some_and(Dialog::must_be_answered) {
            self.close();
        }
    }

    /// An import cannot be called off, so its dialog stays.
    fn close(&mut self) -> Option<Dialog> {
        self.close_if(|dialog| !matches!(dialog, Dialog::Importing(_)))
    }

    pub fn apply(&mut self, command: DialogCommand) -> Option<Answer> {
        match command {
            DialogCommand::ShowSettings => self.show(Dialog::Settings),
            DialogCommand::ShowExport => self.show(Dialog::Export),
            DialogCommand::Ask(purpose, suggestion) => {
                self.show(Dialog::asking(purpose, suggestion))
            }
            DialogCommand::Type(letter) => {
                let text = self.text_to_edit()?;
                if text.chars().count() < MOST_LETTERS {
                    text.push(letter);
                }
            }
            DialogCommand::Backspace => {
                self.text_to_edit()?.pop();
            }
            DialogCommand::Confirm => return self.close_if(Dialog::can_be_confirmed)?.confirmed(),
            DialogCommand::Dismiss => return self.close()?.dismissed(),
        }
        None
    }

    fn text_to_edit(&mut self) -> Option<&mut String> {
        let Dialog::Entry(entry) = self.0.front_mut()? else { return None };
        if entry.is_suggestion {
            entry.is_suggestion = false;
            entry.text.clear();
        }
        Some(&mut entry.text)
    }
}
