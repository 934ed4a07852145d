//! What a test run showed: its samples, figures and warnings.

use std::sync::Arc;

use super::force_limits::breaches;
use super::{
    Blocks, Ending, Fleet, Forces, Line, Losses, Run, STEP, Sample, Statistics, Warning,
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
    pub fn new(layout: &Layout, fleet: Fleet) -> Self {
        let line = Arc::new(Line::new(layout, fleet));
        let mut run = Run::from_station(&line, Losses::DEFAULT);
        let samples: Vec<Sample> = run.by_ref().collect();
        let (ending, origin) = (run.ending(), line.stop_mark.unwrap_or(0.0));
        let (completes, last) = (ending == Some(Ending::Lap), samples.len() - 1);
        // A train takes a moment to start, and its last steps into the station are at rest too.
        let moving = samples.iter().position(|sample| sample.speed > 0.0).unwrap_or(last);
        let turn = (moving..=last)
            .find(|&i| samples[i].speed <= 0.0)
            .filter(|&i| !completes || i + 5 < last);
        let stall = turn.filter(|_| !(fleet.shuttle && completes));
        let row = |offset: f64| {
            samples
                .iter()
                .map(|s| line.forces(origin + s.distance + offset, s.speed, s.acceleration))
                .collect()
        };
        let rows: Vec<Vec<Forces>> = fleet.offsets().map(row).collect();
        let parks = completes && samples[last].speed == 0.0;
        let blocks = line
            .lap
            .filter(|_| parks && turn.is_none())
            .map(|lap| Blocks::of_circuit(&line, lap))
            .unwrap_or_default();

        let troubles = [
            (WarningKind::NoStation, line.stop_mark.is_none().then_some(0)),
            (
                WarningKind::Endless,
                (ending == Some(Ending::TimedOut) && stall.is_none()).then_some(last),
            ),
            (WarningKind::Stall, stall),
            (
                WarningKind::Overshoot,
                (completes && line.stop_mark.is_some() && !parks).then_some(last),
            ),
            (
                WarningKind::TooManyTrains,
                (completes && fleet.trains > blocks.most_trains()).then_some(0),
            ),
        ];
        let faulty = blocks.faulty.iter().map(|&at| {
            (WarningKind::BadBlock, samples.partition_point(|s| s.distance < at).min(last))
        });
        let warnings: Vec<Warning> = (troubles.into_iter())
            .filter_map(|(kind, step)| Some((kind, step?)))
            .chain(faulty)
            .chain(rows.iter().flat_map(|row| breaches(&row[..=stall.unwrap_or(last)])))
            .map(|(kind, step)| Warning {
                kind,
                distance: samples[step].distance,
                position: samples[step].position,
            })
            .collect();
        let (statistics, outbound) = (Statistics::of(&samples, &rows), turn.unwrap_or(last) + 1);
        let mut report = Self {
            line,
            blocks,
            completes,
            statistics,
            warnings: Vec::new(),
            samples,
            outbound,
            origin,
        };
        report.warn(warnings);
        report
    }

    /// With the usual train.
    #[cfg(test)]
    pub fn of(layout: &Layout) -> Self {
        Self::new(layout, Fleet::default())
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
    pub fn passing(&self, on_route: f64) -> Option<&Sample> {
        let (distance, outbound) = (self.run_distance(on_route), self.outbound());
        let sample = &outbound
            [outbound.partition_point(|sample| sample.distance < distance).min(outbound.len() - 1)];
        ((sample.distance - distance).abs() <= sample.speed * STEP * 1.5 + 0.01).then_some(sample)
    }

    /// Where on the route the train is at a time, if the run is repeated for ever.
    pub fn looping(&self, seconds: f64) -> f64 {
        let step = (seconds / STEP) % self.samples.len() as f64;
        let [from, to] = [0, 1]
            .map(|next| self.samples[(step as usize + next).min(self.samples.len() - 1)].distance);
        self.origin + from + (to - from) * step.fract()
    }
}
