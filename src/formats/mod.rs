//! Bytes to values and back: parks, settings, and other programs' files.

mod checksum;
pub mod examples;
pub mod exchange;
#[cfg(test)]
mod hardship_tests;
mod key_chord;
pub mod model_file;
pub mod park_file;
#[cfg(test)]
mod recipes;
mod settings;
mod text_file;
mod units;

pub use self::checksum::Checksum;
pub use self::key_chord::KeyChord;
pub use self::park_file::Blueprint;
pub use self::settings::{AngleSnap, Colouring, Comfort, Graphics, Horizon, Settings, Volumes};
pub use self::text_file::write_atomically;
pub use self::units::{Unit, Units};
