//! A test run: one train sent along a track, sampled at every step.

use glam::DVec3;

use super::{Event, Forces, Line, Losses, STEP, Train};

/// A run gives up after this many seconds, or this many at rest.
const LONGEST_RUN: f64 = 600.0;
const LONGEST_REST: f64 = 2.0;
const REST_SPEED: f64 = 0.01;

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
            last_moved: 0.0,
            ends_at_stall,
            ending: None,
            finished: false,
        }
    }

    /// Samples this row, and not the train's middle.
    pub fn in_row(self, row: usize) -> Self {
        Self { offset: self.line.fleet.offset(row), ..self }
    }

    /// Why the run ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn time(&self) -> f64 {
        f64::from(self.steps) * STEP
    }

    fn advance(&mut self) {
        let event = self.train.step(self.line, None);
        self.steps += 1;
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
        let (position, upright) = self.line.place(distance + self.offset);
        let forces = self.line.forces(distance + self.offset, speed, acceleration);
        let sample = Sample {
            time: self.time(),
            distance: distance - self.origin,
            speed,
            acceleration,
            position,
            upright,
            forces,
        };
        match self.ending {
            Some(_) => self.finished = true,
            None => self.advance(),
        }
        Some(sample)
    }
}
