//! What a test run showed: its samples, figures and warnings.

use super::force_limits::breaches;
use super::{Cart, Ending, Losses, Run, STEP, Sample, Statistics, Warning, WarningKind};
use crate::track::{Layout, Section};

/// Warnings of one kind within this many metres of one another count as one.
const SAME_PLACE: f64 = 12.0;

/// One run from the station.
#[derive(Clone, Debug)]
pub struct Report {
    /// Whether the cart got all the way round a circuit.
    pub completes: bool,
    pub statistics: Statistics,
    /// In the order in which the cart meets them.
    pub warnings: Vec<Warning>,
    /// The whole run, which is never empty.
    samples: Vec<Sample>,
    /// How many of them come before any stall.
    outbound: usize,
    /// Where on the route the run began, and a lap's length if there are laps.
    origin: f64,
    lap: Option<f64>,
}

impl Report {
    pub fn of(layout: &Layout) -> Self {
        let mut run = Run::from_station(layout, Losses::DEFAULT);
        let samples: Vec<Sample> = run.by_ref().collect();
        let completes = run.ending() == Some(Ending::Lap);
        let stall = (1..samples.len() - usize::from(completes)).find(|&i| samples[i].speed <= 0.0);
        let origin = Cart::at_station(layout, Losses::DEFAULT).distance;
        let has_station = layout.section_and_forward(origin).0 == Section::Station;
        let outbound = stall.map_or(samples.len(), |index| index + 1);

        let troubles = [
            (WarningKind::NoStation, samples.first().filter(|_| !has_station)),
            (
                WarningKind::Endless,
                samples
                    .last()
                    .filter(|_| run.ending() == Some(Ending::TimedOut) && stall.is_none()),
            ),
            (WarningKind::Stall, stall.map(|index| &samples[index])),
            (
                WarningKind::Overshoot,
                samples.last().filter(|last| completes && has_station && last.speed > 0.0),
            ),
        ];
        let warnings: Vec<Warning> = (troubles.into_iter())
            .filter_map(|(kind, sample)| Some((kind, sample?)))
            .chain(breaches(&samples[..outbound]))
            .map(|(kind, sample)| Warning {
                kind,
                distance: sample.distance,
                position: sample.position,
            })
            .collect();
        let lap = layout.is_closed().then(|| layout.extent().end);
        let mut report = Self {
            completes,
            statistics: Statistics::of(&samples),
            warnings: Vec::new(),
            samples,
            outbound,
            origin,
            lap,
        };
        report.warn(warnings);
        report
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

    /// The run as far as the cart gets before any stall.
    pub fn outbound(&self) -> &[Sample] {
        &self.samples[..self.outbound]
    }

    /// A distance on the layout's route, as a distance from where the run began.
    pub fn run_distance(&self, on_route: f64) -> f64 {
        self.lap.map_or(on_route - self.origin, |lap| (on_route - self.origin).rem_euclid(lap))
    }

    pub fn route_distance(&self, on_run: f64) -> f64 {
        on_run + self.origin
    }

    /// The cart as it first passes a distance on the route, if it gets there.
    pub fn passing(&self, on_route: f64) -> Option<&Sample> {
        let (distance, outbound) = (self.run_distance(on_route), self.outbound());
        let sample = &outbound
            [outbound.partition_point(|sample| sample.distance < distance).min(outbound.len() - 1)];
        ((sample.distance - distance).abs() <= sample.speed * STEP * 1.5 + 0.01).then_some(sample)
    }

    /// Where on the route the cart is at a time, if the run is repeated for ever.
    pub fn looping(&self, seconds: f64) -> f64 {
        let step = (seconds / STEP) % self.samples.len() as f64;
        let [from, to] = [0, 1]
            .map(|next| self.samples[(step as usize + next).min(self.samples.len() - 1)].distance);
        self.origin + from + (to - from) * step.fract()
    }
}
