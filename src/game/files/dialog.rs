//! The questions and reports that can stand between the player and the park.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use super::shelf::Entry;
use crate::game::editor::Quantity;
use crate::park::Park;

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
    /// With the percentage that is done.
    Importing(Arc<AtomicU8>),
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

impl Dialog {
    pub fn asking(purpose: Purpose, suggestion: String) -> Self {
        Self::Entry { purpose, text: suggestion, suggested: true }
    }

    /// What an import did, if there was one.
    pub fn of_import(notes: &[String]) -> Option<Self> {
        let shown = &notes[..notes.len().min(MOST_NOTES)];
        (!shown.is_empty()).then(|| Self::Report("Imported", shown.join("\n")))
    }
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
    /// Takes up the work in an autosave.
    Resume(Box<Park>),
    Quit,
}
