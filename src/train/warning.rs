//! What can be wrong with a ride.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WarningKind {
    Stall,
    Overshoot,
    Endless,
    NoStation,
    VerticalForce,
    NegativeForce,
    LateralForce,
    LongitudinalForce,
    TightCurve,
    Underground,
    HitsTrack,
    HitsSupport,
}

impl WarningKind {
    /// The name that `check --json` prints, the message and the remedy.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Stall => {
                ["stall", "The cart stalls.", "Make that piece a lift or a launch, or lower it."]
            }
            Self::Overshoot => [
                "overshoot",
                "The cart is too fast to stop in the station.",
                "Make the piece before it a brake.",
            ],
            Self::Endless => [
                "endless",
                "The ride lasts more than ten minutes.",
                "Speed up its lifts, or shorten it.",
            ],
            Self::NoStation => {
                ["no_station", "There is no station.", "Make a level piece a station."]
            }
            Self::VerticalForce => [
                "vertical_force",
                "Riders are pressed down too hard.",
                "Widen the curve, or slow the cart.",
            ],
            Self::NegativeForce => [
                "negative_force",
                "Riders are thrown up too hard.",
                "Widen the crest, or raise it.",
            ],
            Self::LateralForce => [
                "lateral_force",
                "Riders are thrown sideways too hard.",
                "Auto-bank it, or widen the turn.",
            ],
            Self::LongitudinalForce => [
                "longitudinal_force",
                "The cart changes speed too sharply.",
                "Brake earlier, on level track.",
            ],
            Self::TightCurve => {
                ["tight_curve", "A curve is too tight for the cart.", "Lengthen it, or smooth it."]
            }
            Self::Underground => {
                ["underground", "Riders or track meet the ground.", "Raise the track."]
            }
            Self::HitsTrack => [
                "hits_track",
                "Riders would hit other track.",
                "Move one over or beside the other.",
            ],
            Self::HitsSupport => {
                ["hits_support", "Riders would hit a support.", "Move the track aside."]
            }
        }
    }

    pub fn code(self) -> &'static str {
        self.words()[0]
    }

    pub fn message(self) -> &'static str {
        self.words()[1]
    }

    pub fn remedy(self) -> &'static str {
        self.words()[2]
    }
}

/// Something wrong with a ride, and where.
#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub kind: WarningKind,
    /// Along the heartline, from where the run began.
    pub distance: f64,
    pub position: DVec3,
}
