//! The figures and warnings of a test run.

use glam::DVec3;

use super::run::Sample;
use super::{Cart, Ending, Losses, Run};
use crate::track::{Layout, Section};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WarningKind {
    Stall,
    Overshoot,
    NoStation,
    Underground,
}

impl WarningKind {
    /// The name that `check --json` prints.
    pub fn code(self) -> &'static str {
        match self {
            Self::Stall => "stall",
            Self::Overshoot => "overshoot",
            Self::NoStation => "no_station",
            Self::Underground => "underground",
        }
    }

    pub fn message(self) -> &'static str {
        match self {
            Self::Stall => "The cart stalls.",
            Self::Overshoot => "The cart is too fast to stop in the station.",
            Self::NoStation => "There is no station.",
            Self::Underground => "The track runs into the ground.",
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::Stall => "Make that piece a lift, or lower it.",
            Self::Overshoot => "Make the piece before it a brake.",
            Self::NoStation => "Make a level piece a station.",
            Self::Underground => "Raise it.",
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

/// What one run from the station showed.
#[derive(Clone, Debug)]
pub struct Report {
    /// Whether the cart got all the way round a circuit.
    pub completes: bool,
    pub duration: f64,
    pub top_speed: f64,
    pub max_vertical_g: f64,
    pub min_vertical_g: f64,
    /// To either side.
    pub max_lateral_g: f64,
    pub warnings: Vec<Warning>,
}

impl Report {
    pub fn of(layout: &Layout) -> Self {
        let mut run = Run::from_station(layout, Losses::DEFAULT);
        let samples: Vec<Sample> = run.by_ref().collect();
        let most = |value: fn(&Sample) -> f64| samples.iter().map(value).fold(f64::MIN, f64::max);
        Self {
            completes: run.ending() == Some(Ending::Lap),
            duration: most(|sample| sample.time),
            top_speed: most(|sample| sample.speed.abs()),
            max_vertical_g: most(|sample| sample.forces.vertical),
            min_vertical_g: -most(|sample| -sample.forces.vertical),
            max_lateral_g: most(|sample| sample.forces.lateral.abs()),
            warnings: warnings(layout, &samples, run.ending()),
        }
    }
}

fn warnings(layout: &Layout, samples: &[Sample], ending: Option<Ending>) -> Vec<Warning> {
    let origin = Cart::at_station(layout, Losses::DEFAULT).distance;
    let has_station = layout.section_and_forward(origin).0 == Section::Station;
    let lapped = ending == Some(Ending::Lap);
    let moving = &samples[1.min(samples.len())..samples.len() - usize::from(lapped)];

    let stall = moving.iter().find(|sample| sample.speed <= 0.0);
    let overshoot = samples.last().filter(|last| lapped && has_station && last.speed > 0.0);
    let extent = layout.extent();
    let underground = (extent.start.ceil() as i64..=extent.end as i64)
        .map(|metre| metre as f64)
        .find(|&distance| layout.frame(distance).rails().position.y < 0.0);
    [
        (WarningKind::NoStation, (!has_station).then_some(0.0)),
        (WarningKind::Stall, stall.map(|sample| sample.distance)),
        (WarningKind::Overshoot, overshoot.map(|sample| sample.distance)),
        (WarningKind::Underground, underground.map(|distance| distance - origin)),
    ]
    .into_iter()
    .filter_map(|(kind, distance)| {
        let distance = distance?;
        Some(Warning { kind, distance, position: layout.frame(origin + distance).pose.position })
    })
    .collect()
}
