//! The cross-section of a type of coaster.

use std::f64::consts::PI;

use crate::catalog::{CoasterType, StationSize};
use crate::math::Pose;

/// As modelled, rails, ties and spine fit in a tube of this radius, whose middle lies this far
/// from the rails, toward the spine.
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
    /// Whether the cars are under the rails, and the spine above them.
    pub hangs: bool,
    /// Of the tightest curve of the rails that the wheels follow.
    pub min_radius: f64,
    pub station: StationSize,
}

impl Profile {
    /// As the type's record gives it.
    pub fn of(kind: &CoasterType) -> Self {
        Self {
            heartline: kind.heartline,
            gauge: kind.gauge,
            envelope: kind.envelope,
            hangs: kind.hangs(),
            min_radius: kind.limits.min_radius,
            station: kind.station,
        }
    }

    /// That of the first type in the catalog.
    #[cfg(test)]
    pub fn standard() -> Self {
        Self::of(&crate::catalog::Catalog::builtin().coaster_types[0])
    }

    /// A pose between the rails, turned so that the spine is below it, as track is modelled.
    pub fn as_modelled(self, rails: Pose) -> Pose {
        if self.hangs { rails.rolled(PI) } else { rails }
    }

    /// How much wider than they are modelled its track, bogies and trestles are.
    pub fn width_scale(self) -> f64 {
        self.gauge / CoasterType::MODELLED_GAUGE
    }

    /// The radius of the tube that holds the track itself: rails, ties and spine.
    pub fn track_radius(self) -> f64 {
        MODELLED_TRACK_RADIUS * self.width_scale()
    }

    /// How far the middle of that tube lies below the heartline.
    pub fn track_depth(self) -> f64 {
        self.heartline + if self.hangs { -TRACK_MIDDLE_DEPTH } else { TRACK_MIDDLE_DEPTH }
    }

    /// How far apart two heartlines must be for the riders on each to miss the other's track,
    /// whichever way up they are.
    pub fn separation_from(self, other: Self) -> f64 {
        let track_reach = |profile: Self| profile.track_depth().abs() + profile.track_radius();
        f64::max(self.envelope + track_reach(other), other.envelope + track_reach(self))
    }
}
