//! Fairing: moves a line as little as makes it a good ride.
//!
//! Each round gives the line its drives and so its speeds, banks it for them, and then moves it
//! toward its goals, a smooth curvature, bearable forces and clear air. The result gets a real test
//! run, and is faired again more strictly if that has warnings. Strokes, soft grabs and repairs all
//! come here, and differ only in which knots are free and what their goals are.

mod assembly;
mod bank;
mod drives;
mod grounds;
mod knot;
mod line;
mod orientation;
mod step;

use glam::{DVec3, Vec3Swizzles};

use self::assembly::assemble;
pub use self::drives::{Traction, plan_drives};
pub use self::grounds::Grounds;
pub use self::knot::{Knot, Origin, along_polyline, distances};
pub use self::line::{Line, SPACING, frames};
pub use self::orientation::orient;
use self::step::ForceTargets;
use super::{Proposal, Refusal};
use crate::park::CoasterGeometry;
use crate::train::{Report, TrainConfig, Warning, WarningKind};

/// Tried in turn until the test run has no warning.
const COMFORTS: [ForceTargets; 3] = [
    ForceTargets { most_vertical: 3.8, least_vertical: -0.8, most_lateral: 0.6, smoothing: 1.0 },
    ForceTargets { most_vertical: 2.9, least_vertical: -0.6, most_lateral: 0.5, smoothing: 1.1 },
    ForceTargets { most_vertical: 1.9, least_vertical: -0.4, most_lateral: 0.5, smoothing: 1.3 },
];
/// Rounds end once no knot wants to move these metres.
const SETTLED: f64 = 0.05;
const MAX_ROUNDS: usize = 24;
/// Which way up the riders are is decided afresh in these rounds, as the line takes shape.
const ORIENTING_ROUNDS: [usize; 2] = [0, 3];
/// Metres of old track on each side of a warning that may change, at the first try.
const REPAIR_REACH: f64 = 30.0;
/// The player is shown where track is more than these metres from where they put it.
const NOTICEABLE: f64 = 2.0;

/// How a line is to be faired.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub grounds: &'a Grounds<'a>,
    pub config: TrainConfig,
    pub traction: Traction,
}

/// A line that has been faired and made into track.
#[derive(Clone)]
pub struct Faired {
    pub proposal: Proposal,
    /// Its test run, with no scenery in the way.
    pub report: Report,
    /// Where the player put each point that the track had to leave, and where that now is.
    pub departures: Vec<Departure>,
}

#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub asked: DVec3,
    pub built: DVec3,
}

impl Faired {
    /// For a line whose heights nobody drew, so that only its plan can have been departed from.
    pub fn into_plan(mut self) -> Self {
        self.departures.retain(|each| each.asked.xz().distance(each.built.xz()) > NOTICEABLE);
        self
    }

    /// How far it is from a good ride, where 0 is one.
    pub fn fault_count(&self) -> usize {
        let is_stuck = self.proposal.layout.is_closed() && !self.report.completes;
        let refused = usize::from(self.proposal.refusal.is_some());
        self.report.warnings.len() + 10 * usize::from(is_stuck) + 100 * refused
    }
}

/// Whether moving track, or adding drives, can clear a kind of warning.
pub fn can_mend(kind: WarningKind) -> bool {
    use WarningKind::*;
    let is_of_machinery = matches!(kind, BadBlock | Endless | NoStation | UnsuitedLaunch);
    let is_of_trains = matches!(kind, ShortStation | TooManyTrains);
    !is_of_machinery && !is_of_trains && kind != HitsScenery && kind.cure().is_some()
}

/// Fairs a line, and frees more of it wherever the result has a warning that `is_wanted`.
pub fn fair_until_clear(
    mut line: Line,
    brief: Brief,
    is_wanted: impl Fn(&Warning) -> bool,
) -> Result<Faired, Refusal> {
    let mut best: Option<Faired> = None;
    let mut level = 0;
    for attempt in 1..=2 * COMFORTS.len() {
        let faired = match fair_at(&mut line, brief, COMFORTS[level]) {
            Ok(faired) => faired,
            Err(refusal) => return best.ok_or(refusal),
        };
        let mendable = |warning: &&Warning| can_mend(warning.kind) && is_wanted(warning);
        let warnings: Vec<Warning> =
            faired.report.warnings.iter().filter(mendable).copied().collect();
        if warnings.is_empty() && faired.proposal.refusal.is_none() {
            return Ok(faired);
        }
        if best.as_ref().is_none_or(|best| faired.fault_count() < best.fault_count()) {
            best = Some(faired);
        }

        let places: Vec<usize> =
            warnings.iter().map(|warning| line.nearest(warning.position)).collect();
        if places.iter().all(|&place| line.knots[place].is_free()) {
            level += 1;
        }
        if level == COMFORTS.len() {
            break;
        }
        for place in places {
            line.release_round(place, REPAIR_REACH * attempt as f64);
        }
    }
    best.ok_or(Refusal::NoRoute)
}

/// Fairs a line once, whatever its test run then finds. This is quick enough to follow a hand.
pub fn fair(mut line: Line, brief: Brief) -> Result<Faired, Refusal> {
    fair_at(&mut line, brief, COMFORTS[0])
}

fn fair_at(line: &mut Line, brief: Brief, comfort: ForceTargets) -> Result<Faired, Refusal> {
    let mut is_settled = false;
    for round in 0.. {
        line.respace();
        let frames = line.frames();
        if ORIENTING_ROUNDS.contains(&round) {
            orient(&mut line.knots, &frames);
        }
        plan_drives(&mut line.knots, &frames, brief.config, brief.traction);
        bank::bank(&mut line.knots, &frames);
        if is_settled || round == MAX_ROUNDS {
            break;
        }
        is_settled = step::step(line, &frames, brief.grounds, comfort) < SETTLED;
    }

    let site = brief.grounds.site();
    let proposal =
        Proposal::judge(&line.layout, assemble(line)?).above(&site.land.terrain, &line.layout);
    let report = CoasterGeometry::new(proposal.layout.clone(), brief.config).report(&site);
    Ok(Faired { proposal, report, departures: departures(line) })
}

fn departures(line: &Line) -> Vec<Departure> {
    let mut departures = Vec::new();
    for (knot, frame) in line.knots.iter().zip(line.frames()) {
        let miss = (knot.goal - knot.position).reject_from_normalized(frame.pose.forward);
        if knot.origin == Origin::Drawn && miss.length() > NOTICEABLE {
            departures.push(Departure { asked: knot.position + miss, built: knot.position });
        }
    }
    departures
}
