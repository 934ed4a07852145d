//! Files: parks, settings, and the folder that holds them.

mod autosave;
pub mod exchange;
#[cfg(test)]
mod hardship_tests;
mod library;
pub mod park_file;
#[cfg(test)]
mod recipes;
mod settings;
mod text_file;

pub use library::{Library, Shelved};
pub use settings::{AngleSnap, Colouring, Comfort, Graphics, Horizon, Settings, Units, Volumes};
pub use text_file::write_atomically;
