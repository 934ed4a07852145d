//! What kind of ride a guest likes.

use std::ops::Range;

use crate::document::RideOffer;

/// A ride this much more intense than a guest likes has no appeal at all.
const DARING: f64 = 0.8;
/// One that is too tame keeps at least this share of its appeal, and loses that for each point.
const LEAST_TAME_APPEAL: f64 = 0.12;
const TAME_APPEAL_LOST: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Taste {
    Family,
    Casual,
    ThrillSeeker,
}

impl Taste {
    pub const ALL: [Self; 3] = [Self::Family, Self::Casual, Self::ThrillSeeker];

    /// As the ratings have it.
    pub fn intensities(self) -> Range<f64> {
        match self {
            Self::Family => 0.0..5.5,
            Self::Casual => 2.5..8.0,
            Self::ThrillSeeker => 5.5..10.0,
        }
    }

    /// The discomfort that hurts.
    pub(super) fn tolerance(self) -> f64 {
        match self {
            Self::Family => 0.9,
            Self::Casual => 1.0,
            Self::ThrillSeeker => 1.2,
        }
    }

    /// The rating for nausea that is too much.
    pub(super) fn stomach(self) -> f64 {
        match self {
            Self::Family => 4.5,
            Self::Casual => 6.0,
            Self::ThrillSeeker => 8.0,
        }
    }

    /// How much they want to ride it, in points of excitement.
    pub(super) fn appeal(self, ride: &RideOffer) -> f64 {
        if ride.closure.is_some() {
            return 0.0;
        }
        let liked = self.intensities();
        let too_wild = (ride.intensity - liked.end).max(0.0);
        let too_tame = (liked.start - ride.intensity).max(0.0);
        let daring = (1.0 - too_wild / DARING).max(0.0);
        let interest = (1.0 - too_tame * TAME_APPEAL_LOST).max(LEAST_TAME_APPEAL);
        ride.excitement * daring * interest
    }
}
