//! The cross-section of a type of coaster.

use crate::catalog::CoasterType;

/// Where the rails and the riders lie about the heartline, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// How far the heartline lies above the rails.
    pub heartline: f64,
    /// From the middle of one rail to the middle of the other.
    pub gauge: f64,
    /// The radius of the tube round the heartline that riders can reach.
    pub envelope: f64,
}

impl Profile {
    pub fn of(kind: &CoasterType) -> Self {
        Self { heartline: kind.heartline, gauge: kind.gauge, envelope: kind.envelope }
    }

    /// That of the first type in the catalog.
    #[cfg(test)]
    pub fn standard() -> Self {
        Self::of(&crate::catalog::Catalog::builtin().coaster_types[0])
    }
}
