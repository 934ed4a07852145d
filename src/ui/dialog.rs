//! The questions and reports that can stand between the player and the park, and their answers.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use super::text_field::TextField;
use crate::document::{CompiledCoaster, CompiledPark};
use crate::editor::Quantity;
use crate::input::{KeyRefusal, Shortcut};
use crate::park::land::Prop;
use crate::storage::{
    BlueprintListing, ImportPreview, Listing, Shelf, StorageCommand, StorageEvent, StrandedWork,
};

const MOST_NOTES: usize = 10;
const MOST_WARNINGS: usize = 3;

pub enum Dialog {
    Entry(Entry),
    Replace {
        name: String,
    },
    ChangedOutside(PathBuf),
    Load(Listing),
    Blueprints(BlueprintListing),
    /// With the percentage that is done.
    Importing(Arc<AtomicU8>),
    ImportPreview(Box<ImportPreview>),
    /// Offers the work of a game that ended without saving it.
    Recover(StrandedWork),
    Export,
    Report {
        title: &'static str,
        text: String,
    },
    Unsaved,
    Error(String),
    Settings,
    /// Asks for a shortcut's new key.
    NameKey {
        shortcut: &'static Shortcut,
        refusal: Option<KeyRefusal>,
    },
    /// The comfort presets, at the first start in a headset.
    Welcome,
    /// In the window, while the headset shows nothing.
    PutOnHeadset,
}

/// A line of text that is being typed.
pub struct Entry {
    pub purpose: EntryPurpose,
    pub field: TextField,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryPurpose {
    ParkName,
    CoasterName,
    BlueprintName,
    SignText,
    ScenerySearch,
    Number(Quantity),
}

/// One of the buttons at a dialog's foot, each of which closes it.
pub struct Choice {
    pub label: &'static str,
    pub answer: Option<Answer>,
    pub is_enabled: bool,
}

/// What the player said by closing a dialog.
pub enum Answer {
    Storage(StorageCommand),
    Entered(EntryPurpose, String),
}

impl Choice {
    fn closing(label: &'static str) -> Self {
        Self { label, answer: None, is_enabled: true }
    }

    fn of(label: &'static str, command: StorageCommand) -> Self {
        Self { label, answer: Some(Answer::Storage(command)), is_enabled: true }
    }
}

impl Dialog {
    /// What the player is asked or told about an event, if it needs a dialog.
    pub fn about(event: StorageEvent, park: &CompiledPark) -> Option<Self> {
        Some(match event {
            StorageEvent::Opened { mut notes, boards } if !notes.is_empty() => {
                notes.truncate(MOST_NOTES);
                // From a seat, the player cannot see the coasters' panels.
                if boards {
                    let warnings =
                        park.coasters.iter().filter_map(|coaster| first_warning(coaster));
                    notes.extend(warnings.take(MOST_WARNINGS));
                }
                Self::Report { title: "Imported", text: notes.join("\n") }
            }
            StorageEvent::Opened { .. }
            | StorageEvent::Saved { .. }
            | StorageEvent::Quit
            | StorageEvent::BlueprintSaved(_)
            | StorageEvent::ModelOpened(_)
            | StorageEvent::BlueprintOpened(_) => return None,
            StorageEvent::BlueprintsListed(listing) => Self::Blueprints(listing),
            StorageEvent::Exported(path) => {
                Self::Report { title: "Exported", text: format!("It is in {}", path.display()) }
            }
            StorageEvent::Listed(listing) => Self::Load(listing),
            StorageEvent::NameSuggested(name) => Self::asking(EntryPurpose::ParkName, name),
            StorageEvent::NameTaken(name) => Self::Replace { name },
            StorageEvent::Importing(percent) => Self::Importing(percent),
            StorageEvent::ImportPreviewed(preview) => Self::ImportPreview(preview),
            StorageEvent::WouldLoseWork => Self::Unsaved,
            StorageEvent::ChangedOutside(path) => Self::ChangedOutside(path),
            StorageEvent::WorkIsStranded(work) => Self::Recover(work),
            StorageEvent::Failed(message) => Self::Error(message),
        })
    }

    /// For a park that has just been opened, if any of its models cannot be read.
    pub fn about_models(park: &CompiledPark) -> Option<Self> {
        let faults = Vec::from_iter(park.landscape.models.faults().take(MOST_NOTES));
        let text = faults.join("\n")
            + "\nThe rest of the park is whole. Import the same file again to mend one.";
        (!faults.is_empty()).then_some(Self::Report { title: "A model is damaged", text })
    }

    pub(super) fn asking(purpose: EntryPurpose, suggestion: String) -> Self {
        /// A longer one would not fit on the panels.
        const LONGEST_NAME: usize = 40;
        let most_letters =
            if purpose == EntryPurpose::SignText { Prop::MOST_LETTERS } else { LONGEST_NAME };
        Self::Entry(Entry { purpose, field: TextField::new(suggestion, most_letters) })
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Entry(entry) => match entry.purpose {
                EntryPurpose::ParkName => "Save the park as",
                EntryPurpose::CoasterName => "Name the coaster",
                EntryPurpose::BlueprintName => "Name the blueprint",
                EntryPurpose::SignText => "Write the sign",
                EntryPurpose::ScenerySearch => "Find scenery",
                EntryPurpose::Number(quantity) => quantity.name(),
            },
            Self::Replace { .. } => "Replace that park?",
            Self::ChangedOutside(_) => "This park's file has changed",
            Self::Load(listing) if listing.shelf == Shelf::Challenges => "Choose a challenge",
            Self::Load(_) => "Load a park",
            Self::Blueprints(_) => "Place a blueprint",
            Self::Importing(_) => "Importing",
            Self::ImportPreview(_) => "Import a track",
            Self::Recover(_) => "Take up your unsaved work?",
            Self::Export => "Export",
            Self::Report { title, .. } => title,
            Self::Unsaved => "Save your changes?",
            Self::Error(_) => "That did not work",
            Self::Settings => "Settings",
            Self::NameKey { .. } => "Press a key",
            Self::Welcome => "How would you like to ride?",
            Self::PutOnHeadset => "Put on your headset",
        }
    }

    /// From left to right. The last is highlighted at first, so it never loses anything; it is
    /// also where a double click on the dialog before would land.
    pub fn choices(&self) -> Vec<Choice> {
        let cancel = Choice::closing("Cancel");
        let stay = Choice::of("Cancel", StorageCommand::Stay);
        match self {
            Self::Entry(entry) => vec![cancel, entry.choice()],
            Self::Replace { name } => {
                let replace = StorageCommand::SaveAs { name: name.clone(), replace: true };
                vec![Choice::of("Replace", replace), cancel]
            }
            Self::ChangedOutside(_) => vec![
                stay,
                Choice::of("Replace it", StorageCommand::Overwrite),
                Choice::of("Keep both", StorageCommand::KeepBoth),
            ],
            Self::Recover(_) => vec![
                Choice::of("Not now", StorageCommand::SetAside),
                Choice::of("Recover", StorageCommand::Recover),
            ],
            Self::Unsaved => vec![
                stay,
                Choice::of("Don't save", StorageCommand::DiscardAndLeave),
                Choice::of("Save", StorageCommand::SaveAndLeave),
            ],
            Self::ImportPreview(preview) => {
                let ride = preview.ride.as_ref();
                let place = Choice::of(
                    "Add to my coaster",
                    StorageCommand::PlaceImport(preview.import.clone()),
                );
                let open = Choice::of(
                    "Open as a park",
                    StorageCommand::OpenImport(preview.import.clone()),
                );
                vec![
                    cancel,
                    Choice { is_enabled: ride.is_ok_and(|ride| !ride.is_closed), ..place },
                    Choice { is_enabled: ride.is_ok(), ..open },
                ]
            }
            Self::Load(_) | Self::Blueprints(_) | Self::Export => vec![cancel],
            Self::Report { .. } | Self::Error(_) => vec![Choice::closing("OK")],
            Self::Settings => vec![Choice::closing("Done")],
            Self::PutOnHeadset => vec![Choice::closing("Play in this window")],
            Self::Importing(_) | Self::Welcome | Self::NameKey { .. } => Vec::new(),
        }
    }

    /// What Esc means.
    pub(super) fn dismissed(self) -> Option<Answer> {
        match self {
            Self::Unsaved | Self::ChangedOutside(_) => Some(Answer::Storage(StorageCommand::Stay)),
            Self::Recover(_) => Some(Answer::Storage(StorageCommand::SetAside)),
            _ => None,
        }
    }

    /// Whether it comes back after another dialog has come over it.
    pub(super) fn must_be_answered(&self) -> bool {
        matches!(self, Self::Recover(_) | Self::PutOnHeadset)
    }
}

fn first_warning(coaster: &CompiledCoaster) -> Option<String> {
    let warning = coaster.report.warnings.first()?;
    Some(format!("“{}” has a warning. {}", coaster.name(), warning.kind.message()))
}

impl Entry {
    fn choice(&self) -> Choice {
        let text = self.field.text();
        let text = text.trim();
        Choice {
            label: if matches!(self.purpose, EntryPurpose::ParkName | EntryPurpose::BlueprintName) {
                "Save"
            } else {
                "OK"
            },
            answer: Some(Answer::Entered(self.purpose, text.into())),
            is_enabled: !text.is_empty()
                || matches!(self.purpose, EntryPurpose::SignText | EntryPurpose::ScenerySearch),
        }
    }
}
