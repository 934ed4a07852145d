//! What can be wrong with a ride.

use glam::DVec3;

use super::Sample;

/// Warnings at one place are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WarningKind {
    Stall,
    Overshoot,
    Endless,
    OffTheEnd,
    NoStation,
    ShortStation,
    UnsuitedLaunch,
    UnsuitedInversion,
    TooManyTrains,
    BadBlock,
    VerticalForce,
    NegativeForce,
    LateralForce,
    LongitudinalForce,
    /// The same axis, where it carries the riders' weight.
    ProneForce,
    TightCurve,
    Underground,
    HitsTrack,
    HitsSupport,
    HitsScenery,
    BlocksPath,
}

impl WarningKind {
    /// The name that `check --json` prints.
    pub fn code(self) -> &'static str {
        match self {
            Self::Stall => "stall",
            Self::Overshoot => "overshoot",
            Self::Endless => "endless",
            Self::OffTheEnd => "off_the_end",
            Self::NoStation => "no_station",
            Self::ShortStation => "short_station",
            Self::UnsuitedLaunch => "unsuited_launch",
            Self::UnsuitedInversion => "unsuited_inversion",
            Self::TooManyTrains => "too_many_trains",
            Self::BadBlock => "bad_block",
            Self::VerticalForce => "vertical_force",
            Self::NegativeForce => "negative_force",
            Self::LateralForce => "lateral_force",
            Self::LongitudinalForce | Self::ProneForce => "longitudinal_force",
            Self::TightCurve => "tight_curve",
            Self::Underground => "underground",
            Self::HitsTrack => "hits_track",
            Self::HitsSupport => "hits_support",
            Self::HitsScenery => "hits_scenery",
            Self::BlocksPath => "blocks_path",
        }
    }

    /// What is wrong.
    pub fn message(self) -> &'static str {
        match self {
            Self::Stall => "The train stalls.",
            Self::Overshoot => "The train is too fast to stop in the station.",
            Self::Endless => "The ride lasts more than ten minutes.",
            Self::OffTheEnd => "The train runs off the end of the track.",
            Self::NoStation => "There is no station.",
            Self::ShortStation => "The train is longer than its station.",
            Self::UnsuitedLaunch => "This type of coaster cannot be launched.",
            Self::UnsuitedInversion => "This type of coaster cannot go upside down.",
            Self::ProneForce => "Riders are pressed into their restraints too hard.",
            Self::TooManyTrains => "Each train needs a block, and one block must stay empty.",
            Self::BadBlock => "A train cannot stop in this block brake, or cannot get on from it.",
            Self::VerticalForce => "Riders are pressed down too hard.",
            Self::NegativeForce => "Riders are thrown up too hard.",
            Self::LateralForce => "Riders are thrown sideways too hard.",
            Self::LongitudinalForce => "The train changes speed too sharply.",
            Self::TightCurve => "A curve is too tight for the train.",
            Self::Underground => "Riders or track meet the water, or ground that cannot be dug.",
            Self::HitsTrack => "Riders would hit other track.",
            Self::HitsSupport => "Riders would hit a station or its supports.",
            Self::HitsScenery => "The track runs through scenery.",
            Self::BlocksPath => "The track is too low over a path.",
        }
    }

    /// Whether guests are kept off a ride that has it.
    pub fn closes_the_ride(self) -> bool {
        !matches!(
            self,
            Self::ShortStation
                | Self::UnsuitedLaunch
                | Self::UnsuitedInversion
                | Self::TooManyTrains
                | Self::BadBlock
                | Self::TightCurve
        )
    }

    /// What the game can do about it, if anything, as a button says it.
    pub fn cure(self) -> Option<&'static str> {
        Some(match self {
            Self::OffTheEnd | Self::UnsuitedInversion => return None,
            Self::Stall => "Add a drive",
            Self::Overshoot => "Add brakes",
            Self::Endless => "Speed up",
            Self::NoStation => "Add one",
            Self::ShortStation => "Fewer cars",
            Self::UnsuitedLaunch => "Use a lift",
            Self::TooManyTrains => "Run fewer",
            Self::BadBlock => "Make a trim",
            Self::VerticalForce | Self::NegativeForce | Self::ProneForce | Self::TightCurve => {
                "Widen it"
            }
            Self::LateralForce => "Bank it",
            Self::LongitudinalForce => "Ease it",
            Self::Underground | Self::BlocksPath => "Raise it",
            Self::HitsTrack | Self::HitsSupport => "Move it",
            Self::HitsScenery => "Clear it",
        })
    }

    /// What the player can do about it.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Stall => "Make that piece a lift or a launch, or lower it.",
            Self::Overshoot => "Make the piece before it a brake.",
            Self::Endless => "Speed up its lifts, or shorten it.",
            Self::OffTheEnd => "Build that end higher, or slow the train before it.",
            Self::NoStation => "Make a level piece a station.",
            Self::ShortStation => "Lengthen the station, or run fewer cars.",
            Self::UnsuitedLaunch => "Use a lift, or choose another type.",
            Self::UnsuitedInversion => "Take the inversion out, or choose another type.",
            Self::TooManyTrains => "Add a block brake, or run fewer trains.",
            Self::BadBlock => "Lengthen it, raise it, or move it away from the next.",
            Self::VerticalForce | Self::ProneForce => "Widen the curve, or slow the train.",
            Self::NegativeForce => "Widen the crest, or raise it.",
            Self::LateralForce => "Auto-bank it, or widen the turn.",
            Self::LongitudinalForce => "Brake earlier, on level track.",
            Self::TightCurve => "Lengthen it, or smooth it.",
            Self::Underground => "Raise the track, or lower the land.",
            Self::HitsTrack => "Move one over or beside the other.",
            Self::HitsSupport => "Move the track aside.",
            Self::HitsScenery => "Clear it away, under Land, or move the track.",
            Self::BlocksPath => "Raise the track, or move the path.",
        }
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

impl Warning {
    pub(super) fn at(kind: WarningKind, sample: &Sample) -> Self {
        Self { kind, distance: sample.distance, position: sample.position }
    }
}
