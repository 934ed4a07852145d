//! All that is worked out from a park's design. An edit works out again only what it touches.

mod ground_map;
mod landscape;
#[cfg(test)]
mod skin_tests;
mod structure;
mod supports;
mod supports_model;
mod track_model;

pub use self::landscape::{Footprint, Landscape};
pub use self::structure::{Structure, track_changes};
pub use self::supports::SupportMember;
pub use self::supports_model::SupportsModel;
pub use self::track_model::{Module, TrackModel};
