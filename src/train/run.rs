//! A test run: one train sent along a track, and sampled as it goes.

use glam::DVec3;

use super::line::felt;
use super::{Event, Forces, Line, Losses, STEP, Train};

/// A run gives up after this many seconds, or this many at rest.
const LONGEST_RUN: f64 = 600.0;
const LONGEST_REST: f64 = 2.0;
const REST_SPEED: f64 = 0.01;
/// A quick run takes a sample once this many metres or seconds have passed.
const SAMPLE_METRES: f64 = 0.5;
const SAMPLE_SECONDS: f64 = 0.045;

/// A train, and one of its seats, at one instant of a run.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub time: f64,
    /// Along the heartline, from where the run began.
    pub distance: f64,
    pub speed: f64,
    pub acceleration: f64,
    pub position: DVec3,
    /// How far the riders' up points up, from -1 to 1.
    pub upright: f64,
    pub forces: Forces,
}

impl Sample {
    /// Where `measure`, which never falls, first has a value.
    pub(super) fn at(samples: &[Self], value: f64, measure: impl Fn(&Self) -> f64) -> Self {
        let next = samples.partition_point(|sample| measure(sample) < value);
        match (samples.get(next.wrapping_sub(1)), samples.get(next)) {
            (Some(from), Some(to)) => {
                from.toward(to, (value - measure(from)) / (measure(to) - measure(from)))
            }
            _ => samples[next.saturating_sub(1)],
        }
    }

    fn toward(&self, next: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        let [from, to] = [self.forces, next.forces];
        Self {
            time: mix(self.time, next.time),
            distance: mix(self.distance, next.distance),
            speed: mix(self.speed, next.speed),
            acceleration: mix(self.acceleration, next.acceleration),
            position: self.position.lerp(next.position, share),
            upright: mix(self.upright, next.upright),
            forces: Forces {
                vertical: mix(from.vertical, to.vertical),
                lateral: mix(from.lateral, to.lateral),
                longitudinal: mix(from.longitudinal, to.longitudinal),
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Lap,
    OffTheEnd,
    Stalled,
    TimedOut,
}

/// Yields a sample every [`STEP`] until the run ends.
pub struct Run<'a> {
    line: &'a Line,
    train: Train,
    /// How far the sampled seat is ahead of the train's middle.
    offset: f64,
    origin: f64,
    steps: u32,
    /// Whether it is quick, and the seconds that leaps have added to the steps.
    quick: bool,
    leapt: f64,
    last_moved: f64,
    ends_at_stall: bool,
    ending: Option<Ending>,
    finished: bool,
}

impl<'a> Run<'a> {
    /// The ride as a player gets it.
    pub fn from_station(line: &'a Line, losses: Losses) -> Self {
        Self::new(line, Train::at_station(line, losses), false)
    }

    /// Free motion from the first joint, as far as the first stall.
    pub fn coasting(line: &'a Line, speed: f64, losses: Losses) -> Self {
        Self::new(line, Train::coasting(speed, losses), true)
    }

    fn new(line: &'a Line, train: Train, ends_at_stall: bool) -> Self {
        Self {
            line,
            train,
            offset: 0.0,
            origin: train.distance,
            steps: 0,
            quick: false,
            leapt: 0.0,
            last_moved: 0.0,
            ends_at_stall,
            ending: None,
            finished: false,
        }
    }

    /// Leaps where it can, and takes fewer samples, at uneven times.
    pub fn quick(self) -> Self {
        Self { quick: true, ..self }
    }

    /// Samples this row, and not the train's middle.
    pub fn in_row(self, row: usize) -> Self {
        Self { offset: self.line.config.offset(row), ..self }
    }

    /// Why the run ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn time(&self) -> f64 {
        f64::from(self.steps) * STEP + self.leapt
    }

    fn is_due_after(&self, last: &Sample) -> bool {
        !self.quick
            || (self.train.speed > 0.0) != (last.speed > 0.0)
            || self.train.distance - self.origin - last.distance > SAMPLE_METRES
            || self.time() - last.time > SAMPLE_SECONDS
    }

    /// Whoever builds on needs the speed at the very end.
    fn is_near_an_open_end(&self) -> bool {
        self.line.lap.is_none() && self.line.extent.end - self.train.distance < 2.5
    }

    fn advance(&mut self) {
        let (seconds, event) = match self.quick {
            true => self.train.stride(self.line, None),
            false => (STEP, self.train.step(self.line, None)),
        };
        (self.steps, self.leapt) = (self.steps + 1, self.leapt + (seconds - STEP));
        if self.train.speed.abs() > REST_SPEED {
            self.last_moved = self.time();
        }
        let stalled = self.ends_at_stall && self.train.speed <= 0.0;
        self.ending = match event {
            Some(Event::Parked | Event::Lapped) => Some(Ending::Lap),
            _ if stalled || self.time() - self.last_moved >= LONGEST_REST => Some(Ending::Stalled),
            Some(Event::OffTheEnd) => Some(Ending::OffTheEnd),
            None => (self.time() >= LONGEST_RUN).then_some(Ending::TimedOut),
        };
        // There is no track under that last step to take a sample on.
        self.finished = event == Some(Event::OffTheEnd);
    }
}

impl Iterator for Run<'_> {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.finished {
            return None;
        }
        let (Train { distance, speed, .. }, acceleration) =
            (self.train, self.train.acceleration(self.line));
        let seat = self.line.waypoint(distance, self.offset);
        let sample = Sample {
            time: self.time(),
            distance: distance - self.origin,
            speed,
            acceleration,
            position: seat.position,
            upright: seat.lean.x.into(),
            forces: felt(&seat, speed, acceleration).into(),
        };
        self.finished = self.ending.is_some();
        while self.ending.is_none() {
            self.advance();
            if self.is_due_after(&sample) || self.quick && self.is_near_an_open_end() {
                break;
            }
        }
        Some(sample)
    }
}
