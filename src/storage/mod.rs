//! The saves folder, autosave, and the threads that do their reading and writing.
//!
//! Nothing here drops unsaved work without asking. It asks by giving a [`StorageEvent`], and is
//! answered by a [`StorageCommand`]; what the player sees of that is the business of `ui/`.

mod autosave;
mod blueprints;
mod directory;
mod disk;
mod import_preview;
mod io_worker;
mod listing;
mod messages;
mod open_file;
mod origin;
mod park_plan;
mod park_source;
mod picture_line;
mod saves_folder;
mod settings_store;
mod start;
mod time_label;

pub use self::autosave::StrandedWork;
pub use self::blueprints::{BlueprintContents, BlueprintListing, ListedBlueprint};
pub use self::import_preview::{ImportPreview, PreviewedRide, SplineImport};
pub use self::listing::{ListedPark, Listing};
pub use self::messages::{StorageCommand, StorageEvent};
pub use self::open_file::Storage;
pub use self::park_plan::ParkPlan;
pub use self::park_source::ParkSource;
pub use self::saves_folder::{SavesFolder, Shelf};
pub use self::settings_store::SettingChange;
pub use self::start::start;
