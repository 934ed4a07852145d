//! What a test run showed: its samples, figures and warnings.

use std::sync::Arc;

use super::force_limits::breaches;
use super::{
    Blocks, Ending, Line, Losses, Run, STEP, Sample, Seats, Statistics, TrainConfig, Warning,
    WarningKind,
};
use crate::track::Layout;

/// Warnings of one kind within this many metres of one another count as one.
const SAME_PLACE: f64 = 12.0;

/// One run from the station.
#[derive(Clone, Debug)]
pub struct Report {
    pub line: Arc<Line>,
    pub blocks: Blocks,
    /// Whether the train got all the way round a circuit, or a shuttle out and back.
    pub completes: bool,
    pub statistics: Statistics,
    /// In the order in which the train meets them.
    pub warnings: Vec<Warning>,
    /// The whole run, which is never empty.
    samples: Vec<Sample>,
    /// How many of them come before any stall.
    outbound: usize,
    /// Where on the route the run began.
    origin: f64,
}

impl Report {
    pub fn new(layout: &Layout, config: TrainConfig) -> Self {
        Self::of_forces(layout, config).with_blocks(None)
    }

    /// The run, with every row's forces, figures and warnings, but with no trial of the blocks.
    pub fn of_forces(layout: &Layout, config: TrainConfig) -> Self {
        let line = Arc::new(Line::new(layout, config));
        let mut run = Run::from_station(&line, Losses::DEFAULT).quick();
        let mut samples = Vec::with_capacity(layout.length() as usize + 600);
        samples.extend(&mut run);
        let (ending, origin) = (run.ending(), line.stop_mark.unwrap_or(0.0));
        let (completes, last) = (ending == Some(Ending::Lap), samples.len() - 1);
        // A train takes a moment to start, and its last steps into the station are at rest too.
        let moving = samples.iter().position(|sample| sample.speed > 0.0).unwrap_or(last);
        let turn = (moving..=last)
            .find(|&i| samples[i].speed <= 0.0)
            .filter(|&i| !completes || samples[last].time - samples[i].time > 5.5 * STEP);
        let stall = turn.filter(|_| !(config.shuttle && completes));
        let seats = Seats::through(&samples, &line, origin);

        let is_endless = ending == Some(Ending::TimedOut) && stall.is_none();
        let overshoots = completes && line.stop_mark.is_some() && samples[last].speed != 0.0;
        let violations = [
            (WarningKind::NoStation, line.stop_mark.is_none().then_some(0)),
            (WarningKind::Endless, is_endless.then_some(last)),
            (WarningKind::Stall, stall),
            (WarningKind::Overshoot, overshoots.then_some(last)),
        ];
        let violations: Vec<_> = (violations.into_iter())
            .filter_map(|(kind, sample)| Some((kind, sample?)))
            .chain(breaches(&seats, stall.unwrap_or(last)))
            .collect();
        let mut report = Self {
            statistics: Statistics::of(&seats),
            outbound: turn.unwrap_or(last) + 1,
            blocks: Blocks::default(),
            warnings: Vec::new(),
            line,
            completes,
            samples,
            origin,
        };
        report.warn_at_samples(violations);
        report
    }

    /// Tries the blocks, which takes as long again as the run, unless some are `known`.
    pub fn with_blocks(mut self, known: Option<&Blocks>) -> Self {
        let last = self.samples.len() - 1;
        let parks = self.completes && self.samples[last].speed == 0.0 && self.outbound > last;
        if let Some(lap) = self.line.lap.filter(|_| parks) {
            self.blocks = known.cloned().unwrap_or_else(|| Blocks::of_circuit(&self.line, lap));
        }
        let reached = |at: &f64| self.samples.partition_point(|s| s.distance < *at).min(last);
        let faulty = self.blocks.faulty.iter().map(|at| (WarningKind::BadBlock, reached(at)));
        let crowded = self.completes && self.line.config.trains > self.blocks.most_trains();
        self.warn_at_samples(
            faulty.chain(crowded.then_some((WarningKind::TooManyTrains, 0))).collect(),
        );
        self
    }

    fn warn_at_samples(&mut self, violations: Vec<(WarningKind, usize)>) {
        let warning = |(kind, sample): (WarningKind, usize)| {
            let Sample { distance, position, .. } = self.samples[sample];
            Warning { kind, distance, position }
        };
        self.warn(violations.into_iter().map(warning).collect::<Vec<_>>());
    }

    /// With the usual train.
    #[cfg(test)]
    pub fn of(layout: &Layout) -> Self {
        Self::new(layout, TrainConfig::default())
    }

    /// Adds warnings. A string of them of one kind is kept as its first.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        self.warnings.extend(warnings);
        self.warnings.sort_by(|a, b| {
            (a.kind as u8).cmp(&(b.kind as u8)).then(a.distance.total_cmp(&b.distance))
        });
        let strings =
            self.warnings.chunk_by(|a, b| a.kind == b.kind && b.distance - a.distance < SAME_PLACE);
        self.warnings = strings.map(|string| string[0]).collect();
        self.warnings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    }

    /// The run as far as the train gets before any stall.
    pub fn outbound(&self) -> &[Sample] {
        &self.samples[..self.outbound]
    }

    /// A distance on the layout's route, as a distance from where the run began.
    pub fn run_distance(&self, on_route: f64) -> f64 {
        self.line.lap.map_or(on_route - self.origin, |lap| (on_route - self.origin).rem_euclid(lap))
    }

    pub fn route_distance(&self, on_run: f64) -> f64 {
        on_run + self.origin
    }

    /// The train as it first passes a distance on the route, if it gets there.
    pub fn passing(&self, on_route: f64) -> Option<Sample> {
        let (distance, outbound) = (self.run_distance(on_route), self.outbound());
        let last = outbound[outbound.len() - 1];
        let reached = -0.01..=last.distance + last.speed * STEP * 1.5 + 0.01;
        reached
            .contains(&distance)
            .then(|| Sample::at(outbound, distance, |sample| sample.distance))
    }

    /// Where on the route the train is at a time, if the run is repeated for ever.
    pub fn looping(&self, seconds: f64) -> f64 {
        let time = seconds % (self.statistics.duration + STEP);
        self.origin + Sample::at(&self.samples, time, |sample| sample.time).distance
    }
}
