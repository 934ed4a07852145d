//! What an import is told, and what it gives.

use super::axes::{LengthUnit, UpAxis};
use crate::catalog::{CoasterType, Handle};
use crate::park::Park;
use crate::shaping::tracing::Reference;

/// What a file does not say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// `None` for the usual one.
    pub kind: Option<Handle<CoasterType>>,
    /// Which line of the track the points are on. `None` takes the format's usual one.
    pub line: Option<Reference>,
    /// Whether to join the ends. `None` joins them if they nearly meet.
    pub closed: Option<bool>,
    /// Of a table's points. `None` takes those in its header, or else metres.
    pub units: Option<LengthUnit>,
    /// `None` goes by the way that the riders' heads point.
    pub up: Option<UpAxis>,
    /// Metres a second, for an element that is not a whole ride. It then gets a run-up, and no
    /// machinery of its own.
    pub entry_speed: Option<f64>,
}

impl ImportOptions {
    pub const ENTRY_SPEEDS: std::ops::RangeInclusive<f64> = 1.0..=70.0;
}

/// A park of what was imported.
pub struct Imported {
    pub park: Park,
    /// What was done to the track, a sentence each.
    pub notes: Vec<String>,
}
