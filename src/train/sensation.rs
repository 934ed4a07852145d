//! What a moment of a ride is like: the delight in it, and the discomfort.

use super::{Forces, Sample};

/// What a rider is aware of at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Felt {
    /// With their weight as the vertical, even if they are prone.
    pub forces: Forces,
    pub speed: f64,
    pub height: f64,
    /// As in a [`Sample`].
    pub upright: f64,
}

impl From<&Sample> for Felt {
    fn from(sample: &Sample) -> Self {
        Self {
            forces: sample.forces,
            speed: sample.speed,
            height: sample.position.y,
            upright: sample.upright,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thrill {
    Airtime,
    Falling,
    Inversion,
    Launch,
    Weight,
    Speed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pain {
    Jolt,
    Sideways,
    Crushing,
    Ejection,
    Braking,
}

/// The strongest of each kind. A delight of 1 is as good as a ride gets, and a discomfort of 1
/// hurts an ordinary rider.
#[derive(Clone, Copy, Debug)]
pub struct Sensation {
    pub thrill: Thrill,
    pub delight: f64,
    pub pain: Pain,
    pub discomfort: f64,
}

// What gives a delight of 1: in g, and in metres a second.
const AIRTIME_FROM_G: f64 = 0.6;
const FULL_AIRTIME_G: f64 = -0.3;
const FULL_FALL: f64 = 18.0;
const FULL_LAUNCH_G: f64 = 1.1;
const FULL_WEIGHT_G: f64 = 5.0;
const FULL_SPEED: f64 = 55.0;
const INVERSION_DELIGHT: f64 = 0.95;
// What hurts: in g, and in g a second.
const SIDEWAYS_G: f64 = 1.5;
const CRUSHING_G: f64 = 5.0;
const EJECTION_G: f64 = -1.6;
const BRAKING_G: f64 = -1.5;
const SIDEWAYS_JERK: f64 = 7.0;
const VERTICAL_JERK: f64 = 18.0;

impl Sensation {
    /// The seconds between the two instants that one is made of.
    pub const INTERVAL: f64 = 0.1;

    pub fn of(before: &Felt, now: &Felt) -> Self {
        let Forces { vertical, lateral, longitudinal } = now.forces;
        let rate = |of: fn(&Felt) -> f64| (of(now) - of(before)) / Self::INTERVAL;
        let (thrill, delight) = strongest([
            (Thrill::Speed, now.speed.abs() / FULL_SPEED),
            (
                Thrill::Airtime,
                (AIRTIME_FROM_G - vertical) / (AIRTIME_FROM_G - FULL_AIRTIME_G)
                    * now.upright.max(0.0),
            ),
            (Thrill::Falling, -rate(|felt| felt.height) / FULL_FALL),
            (Thrill::Inversion, -now.upright * INVERSION_DELIGHT),
            // A lift presses a rider into their seat too.
            (
                Thrill::Launch,
                rate(|felt| felt.speed).min(longitudinal * super::GRAVITY)
                    / super::GRAVITY
                    / FULL_LAUNCH_G,
            ),
            (Thrill::Weight, (vertical - 1.0) / (FULL_WEIGHT_G - 1.0)),
        ]);
        let (pain, discomfort) = strongest([
            (Pain::Sideways, lateral.abs() / SIDEWAYS_G),
            (Pain::Jolt, rate(|felt| felt.forces.lateral).abs() / SIDEWAYS_JERK),
            (Pain::Jolt, rate(|felt| felt.forces.vertical).abs() / VERTICAL_JERK),
            (Pain::Crushing, (vertical - 1.0) / (CRUSHING_G - 1.0)),
            (Pain::Ejection, vertical / EJECTION_G),
            (Pain::Braking, longitudinal / BRAKING_G),
        ]);
        Self { thrill, delight: delight.min(1.0), pain, discomfort }
    }
}

fn strongest<Kind, const COUNT: usize>(all: [(Kind, f64); COUNT]) -> (Kind, f64) {
    all.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there is more than one kind")
}
