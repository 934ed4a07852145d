//! A test run: one train sent along a track, and sampled as it goes.

use super::forces::force_at;
use super::{Losses, RouteTable, STEP, Sample, Train, TrainEvent};

/// A run gives up after this many seconds, or this many at rest.
const MAX_RUN_SECONDS: f64 = 600.0;
const MAX_REST_SECONDS: f64 = 2.0;
const REST_SPEED: f64 = 0.01;
/// A quick run takes a sample once this many metres or seconds have passed.
const SAMPLE_METRES: f64 = 0.5;
const SAMPLE_SECONDS: f64 = 0.045;
/// Within this many metres of an open end it samples every step, since whoever builds on needs
/// the speed at the very end.
const NEAR_THE_END: f64 = 2.5;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Lap,
    OffTheEnd,
    Stalled,
    TimedOut,
}

/// Yields a sample every [`STEP`] until the run ends. Its forces are on the heartline, along the
/// track's axes; a [`super::FollowedCar`] gives a rider's.
pub struct TestRun<'a> {
    line: &'a RouteTable,
    train: Train,
    /// How far the sampled seat is ahead of the train's middle.
    offset: f64,
    /// Where on the line it began.
    origin: f64,
    is_quick: bool,
    ends_at_stall: bool,
    /// Time is counted in steps, so that it gathers no rounding, and what leaps add to them.
    steps: u32,
    leapt_seconds: f64,
    /// The time at which the train last moved.
    last_moved: f64,
    ending: Option<Ending>,
    /// Whether the last sample has been taken.
    is_finished: bool,
}

impl<'a> TestRun<'a> {
    /// The ride as a player gets it.
    pub fn from_station(line: &'a RouteTable, losses: Losses) -> Self {
        Self::new(line, Train::at_station(line, losses))
    }

    /// Free motion from the first joint, as far as the first stall.
    pub fn coasting(line: &'a RouteTable, speed: f64, losses: Losses) -> Self {
        Self { ends_at_stall: true, ..Self::new(line, Train::coasting(speed, losses)) }
    }

    fn new(line: &'a RouteTable, train: Train) -> Self {
        Self {
            line,
            train,
            offset: 0.0,
            origin: train.distance,
            is_quick: false,
            ends_at_stall: false,
            steps: 0,
            leapt_seconds: 0.0,
            last_moved: 0.0,
            ending: None,
            is_finished: false,
        }
    }

    /// Leaps where it can, and takes fewer samples, at uneven times.
    pub fn quick(self) -> Self {
        Self { is_quick: true, ..self }
    }

    /// Samples this row, and not the train's middle.
    pub fn in_row(self, row: usize) -> Self {
        Self { offset: self.line.config.offset(row), ..self }
    }

    /// Why the run ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// How often the train has rolled back for a launch to throw it again.
    pub(super) fn swings(&self) -> usize {
        self.train.swings
    }

    /// Where on the line it began.
    pub fn origin(&self) -> f64 {
        self.origin
    }

    fn time(&self) -> f64 {
        f64::from(self.steps) * STEP + self.leapt_seconds
    }

    #[inline]
    fn sample(&self) -> Sample {
        let Train { distance, speed, .. } = self.train;
        let acceleration = self.train.acceleration(self.line);
        let seat = self.line.waypoint(distance, self.offset);
        Sample {
            time: self.time(),
            distance: distance - self.origin,
            speed,
            acceleration,
            position: seat.position,
            upright: seat.up_in_seat.x.into(),
            forces: force_at(&seat, speed, acceleration).into(),
        }
    }

    /// Whether it is time for the next sample.
    fn is_due_after(&self, last: &Sample) -> bool {
        let has_turned = (self.train.speed > 0.0) != (last.speed > 0.0);
        !self.is_quick
            || has_turned
            || self.train.distance - self.origin - last.distance > SAMPLE_METRES
            || self.time() - last.time > SAMPLE_SECONDS
            || self.is_near_an_open_end()
    }

    fn is_near_an_open_end(&self) -> bool {
        self.line.lap.is_none() && self.line.extent.end - self.train.distance < NEAR_THE_END
    }

    fn advance(&mut self) {
        let event = if self.is_quick {
            let advance = self.train.leap_or_step(self.line, None);
            self.leapt_seconds += advance.seconds - STEP;
            advance.event
        } else {
            self.train.step(self.line, None)
        };
        self.steps += 1;
        if self.train.speed.abs() > REST_SPEED || self.train.is_held() {
            self.last_moved = self.time();
        }
        self.ending = match event {
            Some(TrainEvent::Parked | TrainEvent::Lapped) => Some(Ending::Lap),
            _ if self.has_stalled() => Some(Ending::Stalled),
            Some(TrainEvent::OffTheEnd) => Some(Ending::OffTheEnd),
            None => (self.time() >= MAX_RUN_SECONDS).then_some(Ending::TimedOut),
        };
        // There is no track under that last step to take a sample on.
        self.is_finished = event == Some(TrainEvent::OffTheEnd);
    }

    #[inline]
    fn has_stalled(&self) -> bool {
        let has_stopped = self.ends_at_stall && self.train.speed <= 0.0;
        has_stopped || self.time() - self.last_moved >= MAX_REST_SECONDS
    }
}

impl Iterator for TestRun<'_> {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.is_finished {
            return None;
        }
        let sample = self.sample();
        self.is_finished = self.ending.is_some();
        while self.ending.is_none() {
            self.advance();
            if self.is_due_after(&sample) {
                break;
            }
        }
        Some(sample)
    }
}
