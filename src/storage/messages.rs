//! What storage can be asked for, and what it tells and asks in return.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use super::autosave::StrandedWork;
use super::blueprints::BlueprintListing;
use super::import_preview::{ImportPreview, SplineImport};
use super::listing::Listing;
use super::park_source::ParkSource;
use super::saves_folder::Shelf;
use crate::formats::Blueprint;
use crate::formats::exchange::ExchangeFormat;
use crate::park::CoasterId;
use crate::park::land::OwnModel;

#[derive(Clone, Debug, PartialEq)]
pub enum StorageCommand {
    New,
    /// A spline is previewed first.
    Load(ParkSource),
    PreviewImport(SplineImport),
    /// The answers to [`StorageEvent::ImportPreviewed`].
    OpenImport(SplineImport),
    PlaceImport(SplineImport),
    Quit,
    Save,
    SaveAs {
        name: String,
        replace: bool,
    },
    SuggestName,
    List {
        shelf: Shelf,
        page: usize,
    },
    Export(ExchangeFormat, CoasterId),
    SaveBlueprint(Arc<Blueprint>),
    /// The page with this number.
    ListBlueprints(usize),
    OpenBlueprint(PathBuf),
    /// The answers to [`StorageEvent::WouldLoseWork`].
    SaveAndLeave,
    DiscardAndLeave,
    /// The answers to [`StorageEvent::ChangedOutside`].
    KeepBoth,
    Overwrite,
    /// Calls off either of those two.
    Stay,
    /// The answers to [`StorageEvent::WorkIsStranded`].
    Recover,
    SetAside,
}

impl StorageCommand {
    /// Whether the list that is showing stays up while it is carried out.
    pub fn turns_a_page(&self) -> bool {
        matches!(self, Self::List { .. } | Self::ListBlueprints(_) | Self::PreviewImport(_))
    }

    /// Whether it comes from a dialog that storage has asked for.
    pub fn is_an_answer(&self) -> bool {
        matches!(
            self,
            Self::SaveAs { .. }
                | Self::OpenImport(_)
                | Self::PlaceImport(_)
                | Self::SaveAndLeave
                | Self::DiscardAndLeave
                | Self::KeepBoth
                | Self::Overwrite
                | Self::Stay
                | Self::Recover
                | Self::SetAside
        )
    }
}

pub enum StorageEvent {
    /// The document has been replaced. With what an import did, if it was one.
    Opened {
        notes: Vec<String>,
        /// Whether it was opened to be ridden.
        boards: bool,
    },
    Quit,
    Saved {
        name: String,
    },
    Exported(PathBuf),
    Listed(Listing),
    BlueprintSaved(PathBuf),
    BlueprintsListed(BlueprintListing),
    BlueprintOpened(Arc<Blueprint>),
    ModelOpened(OwnModel),
    NameSuggested(String),
    NameTaken(String),
    /// With the percentage that is done.
    Importing(Arc<AtomicU8>),
    ImportPreviewed(Box<ImportPreview>),
    WouldLoseWork,
    /// The open park's file is not as this game last saw it, and has not been saved over.
    ChangedOutside(PathBuf),
    WorkIsStranded(StrandedWork),
    Failed(String),
}
