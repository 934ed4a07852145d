//! What can be wrong with a ride.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WarningKind {
    Stall,
    Overshoot,
    Endless,
    NoStation,
    TooManyTrains,
    BadBlock,
    VerticalForce,
    NegativeForce,
    LateralForce,
    LongitudinalForce,
    TightCurve,
    Underground,
    HitsTrack,
    HitsSupport,
    HitsScenery,
    BlocksPath,
}

impl WarningKind {
    /// The name that `check --json` prints, the message and the remedy.
    #[expect(clippy::too_many_lines, reason = "a table, with an entry for each")]
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Stall => {
                ["stall", "The train stalls.", "Make that piece a lift or a launch, or lower it."]
            }
            Self::Overshoot => [
                "overshoot",
                "The train is too fast to stop in the station.",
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
            Self::TooManyTrains => [
                "too_many_trains",
                "Each train needs a block, and one block must stay empty.",
                "Add a block brake, or run fewer trains.",
            ],
            Self::BadBlock => [
                "bad_block",
                "A train cannot stop in this block brake, or cannot get on from it.",
                "Lengthen it, raise it, or move it away from the next.",
            ],
            Self::VerticalForce => [
                "vertical_force",
                "Riders are pressed down too hard.",
                "Widen the curve, or slow the train.",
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
                "The train changes speed too sharply.",
                "Brake earlier, on level track.",
            ],
            Self::TightCurve => {
                ["tight_curve", "A curve is too tight for the train.", "Lengthen it, or smooth it."]
            }
            Self::Underground => [
                "underground",
                "Riders or track meet the ground or the water.",
                "Raise the track, or lower the land.",
            ],
            Self::HitsScenery => [
                "hits_scenery",
                "The track runs through scenery.",
                "Clear it away, under Land, or move the track.",
            ],
            Self::BlocksPath => [
                "blocks_path",
                "The track is too low over a path.",
                "Raise the track, or move the path.",
            ],
            Self::HitsTrack => [
                "hits_track",
                "Riders would hit other track.",
                "Move one over or beside the other.",
            ],
            Self::HitsSupport => [
                "hits_support",
                "Riders would hit a station or its supports.",
                "Move the track aside.",
            ],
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
