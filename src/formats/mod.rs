//! Files: parks, settings, and the folder that holds them.

mod library;
pub mod park_file;
mod settings;
mod text_file;

pub use library::{Library, Shelved};
pub use settings::{AngleSnap, Settings};
pub use text_file::write_atomically;
