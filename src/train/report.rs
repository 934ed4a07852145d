//! What a test run showed: its samples, figures and warnings.

use std::sync::Arc;

use super::faults::FinishedRun;
use super::force_limits::breaches;
use super::forces::{Forces, force_at};
use super::row_forces::{RowForces, RowInstant};
use super::sample::Bracket;
use super::{
    Blocks, Felt, Losses, RouteTable, STEP, Sample, Sensation, Statistics, TestRun, TrainConfig,
    Warning, WarningKind,
};
use crate::catalog::SeatPlace;
use crate::track::Layout;

/// Warnings of one kind within this many metres of one another count as one.
const SAME_PLACE: f64 = 12.0;
/// A warning within this many metres of one of its kind in another run is the same one.
const SAME_WARNING: f64 = 5.0;

/// A train counts as reaching a place that is this many metres outside its run.
const REACH_TOLERANCE: f64 = 0.01;
/// A quick run takes about one sample a metre, and this many more where it is slow.
const SPARE_SAMPLES: usize = 600;

/// One run from the station.
#[derive(Clone, Debug)]
pub struct Report {
    pub line: Arc<RouteTable>,
    pub blocks: Blocks,
    /// Whether the train got all the way round a circuit, or a shuttle out and back.
    pub completes: bool,
    pub statistics: Statistics,
    /// In the order in which the train meets them.
    pub warnings: Vec<Warning>,
    /// The whole run, which is never empty. Its forces are along the riders' axes.
    samples: Vec<Sample>,
    /// How many of them come before the train turns back.
    outbound_count: usize,
    /// If a launch threw the train to and fro: those of them in which it last passed each place.
    last_pass: Vec<Sample>,
    /// Every row at every sample, unless the heartline tells all.
    rows: Vec<RowInstant>,
    /// Where on the route the run began.
    origin: f64,
}

impl Report {
    /// The run, and a trial of the blocks.
    #[cfg(test)]
    pub fn new(layout: &Layout, config: TrainConfig) -> Self {
        Self::of_forces(layout, config).with_blocks(None)
    }

    /// With the usual train.
    #[cfg(test)]
    pub fn of(layout: &Layout) -> Self {
        Self::new(layout, TrainConfig::default())
    }

    /// The run, with every row's forces, figures and warnings, but with no trial of the blocks.
    pub fn of_forces(layout: &Layout, config: TrainConfig) -> Self {
        let line = Arc::new(RouteTable::new(layout, config));
        let mut run = TestRun::from_station(&line, Losses::DEFAULT).quick();
        let mut samples = Vec::with_capacity(layout.length() as usize + SPARE_SAMPLES);
        samples.extend(&mut run);
        let origin = run.origin();
        let swings = run.swings();
        let finished = FinishedRun { line: &line, samples: &samples, ending: run.ending(), swings };
        let last = samples.len() - 1;
        let forces = RowForces::through(&samples, &line, origin);
        let mut warnings = finished.warnings();
        for breach in breaches(&forces, finished.stall().unwrap_or(last)) {
            warnings.push(Warning::at(breach.kind, &samples[breach.sample]));
        }
        let mut report = Self {
            statistics: Statistics::of(&forces),
            outbound_count: finished.turning_point().unwrap_or(last) + 1,
            completes: finished.completes(),
            rows: forces.rows,
            last_pass: Vec::new(),
            blocks: Blocks::default(),
            warnings: Vec::new(),
            line,
            samples,
            origin,
        };
        for (sample, rows) in report.samples.iter_mut().zip(report.rows.chunks(config.cars)) {
            sample.forces = rows[config.middle_row()].forces.into();
        }
        if swings > 0 {
            report.last_pass = last_pass(report.outbound());
        }
        report.warn(warnings);
        report
    }

    /// Tries the blocks, which takes as long again as the run, unless some are `known`.
    pub fn with_blocks(mut self, known: Option<&Blocks>) -> Self {
        let last = self.samples.len() - 1;
        let parks = self.completes && self.samples[last].speed == 0.0 && self.outbound_count > last;
        // A train that swings back through its station must have the track to itself.
        if parks
            && self.last_pass.is_empty()
            && let Some(lap) = self.line.lap
        {
            self.blocks = known.cloned().unwrap_or_else(|| Blocks::of_circuit(&self.line, lap));
        }

        let mut warnings = Vec::new();
        for &stop in &self.blocks.faulty {
            let reached = self.samples.partition_point(|sample| sample.distance < stop).min(last);
            warnings.push(Warning::at(WarningKind::BadBlock, &self.samples[reached]));
        }
        if self.completes && self.line.config.trains > self.blocks.most_trains() {
            warnings.push(Warning::at(WarningKind::TooManyTrains, &self.samples[0]));
        }
        self.warn(warnings);
        self
    }

    /// Adds warnings. A string of them of one kind is kept as its first.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        self.warnings.extend(warnings);
        self.warnings.sort_by(|a, b| a.kind.cmp(&b.kind).then(a.distance.total_cmp(&b.distance)));
        let strings =
            self.warnings.chunk_by(|a, b| a.kind == b.kind && b.distance - a.distance < SAME_PLACE);
        self.warnings = strings.map(|string| string[0]).collect();
        self.warnings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    }

    /// Whether it has a warning of the same kind in about the same place.
    pub fn has_one_like(&self, warning: &Warning) -> bool {
        self.warnings.iter().any(|own| {
            own.kind == warning.kind && own.position.distance(warning.position) < SAME_WARNING
        })
    }

    /// The run as far as the train gets before any stall. Its distances never fall.
    pub fn outbound(&self) -> &[Sample] {
        if self.last_pass.is_empty() { self.outbound_with_swings() } else { &self.last_pass }
    }

    /// The same, with all of any swings to and fro.
    pub fn outbound_with_swings(&self) -> &[Sample] {
        &self.samples[..self.outbound_count]
    }

    /// A distance on the layout's route, as a distance from where the run began.
    pub fn run_distance(&self, on_route: f64) -> f64 {
        let from_origin = on_route - self.origin;
        self.line.lap.map_or(from_origin, |lap| from_origin.rem_euclid(lap))
    }

    /// The inverse of [`Report::run_distance`].
    pub fn route_distance(&self, on_run: f64) -> f64 {
        on_run + self.origin
    }

    /// The train as it first passes a distance on the route, if it gets there.
    pub fn passing(&self, on_route: f64) -> Option<Sample> {
        let distance = self.run_distance(on_route);
        let outbound = self.outbound();
        let last = &outbound[outbound.len() - 1];
        // The step that leaves an open end is not sampled.
        let farthest = last.distance + last.speed * STEP * 1.5;
        let is_reached = (-REACH_TOLERANCE..=farthest + REACH_TOLERANCE).contains(&distance);
        is_reached.then(|| Sample::at(outbound, distance, |sample| sample.distance))
    }

    /// The force in the middle of a row, counted from the front, at one of its samples.
    pub fn forces_in_row(&self, row: usize, sample: &Sample) -> Forces {
        if let Some(instant) = self.row_at(row, sample.time) {
            return instant.forces.into();
        }
        let seat = self.line.waypoint(self.origin + sample.distance, self.line.config.offset(row));
        force_at(&seat, sample.speed, sample.acceleration).into()
    }

    /// What the train's corner seats feel at a distance on the route.
    pub fn sensations_at(&self, on_route: f64) -> impl Iterator<Item = Sensation> {
        let config = self.line.config;
        let passes = [0, config.cars - 1]
            .into_iter()
            .filter_map(move |row| Some((row, self.passing(on_route - config.offset(row))?)));
        passes.flat_map(move |(row, now)| {
            let before =
                Sample::at(&self.samples, now.time - Sensation::INTERVAL, |sample| sample.time);
            config.seating.outer_seats().map(move |seat| {
                Sensation::of(&self.felt_in(row, seat, &before), &self.felt_in(row, seat, &now))
            })
        })
    }

    fn felt_in(&self, row: usize, seat: SeatPlace, sample: &Sample) -> Felt {
        let seating = self.line.config.seating;
        let forces = if seating.articulation.is_free() {
            self.forces_in_row(row, sample)
        } else {
            let hinge = self.line.hinge(row);
            hinge
                .felt(
                    &hinge.at_dispatch(),
                    &self.line.kinematics(row, sample.progress(self.origin)),
                    seat,
                )
                .into()
        };
        Felt { forces: seating.as_shown(forces), ..Felt::from(sample) }
    }

    fn row_at(&self, row: usize, time: f64) -> Option<RowInstant> {
        let Bracket { before, after, share } = Bracket::of_time(&self.samples, time);
        let before = self.rows.get(before * self.line.config.cars + row)?;
        let after = self.rows[after * self.line.config.cars + row];
        Some(RowInstant {
            forces: before.forces.lerp(after.forces, share as f32),
            angle: before.angle + (after.angle - before.angle) * share,
        })
    }

    fn looped(&self, seconds: f64) -> f64 {
        seconds % (self.statistics.duration + STEP)
    }

    /// Where on the route the train is at a time, if the run is repeated for ever.
    pub fn looping(&self, seconds: f64) -> f64 {
        self.origin + Sample::at(&self.samples, self.looped(seconds), |sample| sample.time).distance
    }

    /// How far the car in a row has swung, spun or tilted then.
    pub fn looping_angle(&self, row: usize, seconds: f64) -> f64 {
        self.row_at(row, self.looped(seconds)).map_or(0.0, |instant| instant.angle)
    }
}

/// The samples that the train never came back to, from where the run began.
fn last_pass(samples: &[Sample]) -> Vec<Sample> {
    let mut kept: Vec<Sample> = Vec::new();
    for sample in samples.iter().rev() {
        if kept.last().is_none_or(|later| (0.0..later.distance).contains(&sample.distance)) {
            kept.push(*sample);
        }
    }
    kept.reverse();
    kept
}
