//! The cross-section of a type of coaster.

use crate::catalog::CoasterType;

/// The gauge that the models of track and its hardware are made for, in metres.
const MODELLED_GAUGE: f64 = 1.1;
/// As modelled, rails, ties and spine fit in a tube of this radius, whose middle lies this far
/// below the rails.
const MODELLED_TRACK_RADIUS: f64 = 0.9;
const TRACK_MIDDLE_DEPTH: f64 = 0.2;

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
    /// As the type's record gives it.
    pub fn of(kind: &CoasterType) -> Self {
        Self { heartline: kind.heartline, gauge: kind.gauge, envelope: kind.envelope }
    }

    /// That of the first type in the catalog.
    #[cfg(test)]
    pub fn standard() -> Self {
        Self::of(&crate::catalog::Catalog::builtin().coaster_types[0])
    }

    /// How much wider than they are modelled its track, stations and trestles are.
    pub fn width_scale(self) -> f64 {
        self.gauge / MODELLED_GAUGE
    }

    /// The radius of the tube that holds the track itself: rails, ties and spine.
    pub fn track_radius(self) -> f64 {
        MODELLED_TRACK_RADIUS * self.width_scale()
    }

    /// How far the middle of that tube lies below the heartline.
    pub fn track_depth(self) -> f64 {
        self.heartline + TRACK_MIDDLE_DEPTH
    }

    /// How far apart two heartlines must be for the riders on each to miss the other's track,
    /// whichever way up they are.
    pub fn separation_from(self, other: Self) -> f64 {
        let track_reach = |profile: Self| profile.track_depth().abs() + profile.track_radius();
        f64::max(self.envelope + track_reach(other), other.envelope + track_reach(self))
    }
}
