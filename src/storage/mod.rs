//! The saves folder, autosave, and the thread that does their reading and writing.
//!
//! Nothing here drops unsaved work without asking. It asks by giving a [`StorageEvent`], and is
//! answered by a [`StorageCommand`]; what the player sees of that is the business of `ui/`.

mod autosave;
mod io_worker;
mod listing;
mod open_file;
mod park_source;
mod saves_folder;
mod settings_store;

pub use self::listing::{ListedPark, Listing, ParkPlan};
pub use self::open_file::{Storage, StorageCommand, StorageEvent};
pub use self::park_source::ParkSource;
pub use self::saves_folder::SavesFolder;
pub use self::settings_store::SettingChange;
