//! A test run's short cut: where nothing is about to happen, a train crosses many steps' worth
//! of track at once.

use super::{JERK, STEP, Train, TrainEvent};
use crate::track::Section;
use crate::train::RouteTable;
use crate::train::drives::{accelerated, driven};
use crate::train::elevation::Elevation;

const LEAP_METRES: f64 = 1.2;
/// A slower train never leaps.
const LEAPING_SPEED: f64 = 3.0;
/// A driven train leaps only if its acceleration changes by less than this, in metres a second
/// squared.
const STEADY_ACCELERATION: f64 = 0.05;
/// A drive may start to fade this many seconds before the edge of its zone, or a strong one sooner.
const FADING_SECONDS: f64 = 0.3;
/// It may start to brake this many metres before a stop, for each unit of speed squared.
const BRAKING_ROOM: f64 = 0.4;

/// What came of a step or a leap.
pub struct Advance {
    pub seconds: f64,
    pub event: Option<TrainEvent>,
}

impl Train {
    /// As [`Train::step`], but leaping where it can.
    pub(in crate::train) fn leap_or_step(
        &mut self,
        line: &RouteTable,
        signal: Option<f64>,
    ) -> Advance {
        match self.leap(line, signal) {
            Some(seconds) => Advance { seconds, event: None },
            None => Advance { seconds: STEP, event: self.step(line, signal) },
        }
    }

    /// Gives the seconds that the leap took, or `None` if it cannot be made.
    fn leap(&mut self, line: &RouteTable, signal: Option<f64>) -> Option<f64> {
        let runs_on = self.speed >= LEAPING_SPEED && !self.rolled_back && self.swing.is_none();
        if !runs_on || !self.has_room_to_leap(line, signal) {
            return None;
        }
        let here = self.elevation(line);
        let there = line.elevation(self.distance + LEAP_METRES);
        let speed = if self.section == Section::Plain {
            self.coast_across(here, there)?
        } else {
            self.drive_across(here, there)?
        };
        let seconds = 2.0 * LEAP_METRES / (self.speed + speed);
        self.speed = speed;
        self.distance += LEAP_METRES;
        self.cache_elevation(there);
        Some(seconds)
    }

    /// Whether a leap would end well short of the next stop, and of the next edge of a zone.
    #[inline]
    fn has_room_to_leap(&mut self, line: &RouteTable, signal: Option<f64>) -> bool {
        // The last step may have crossed an edge without its section having acted yet.
        let behind = self.distance - 1.5 * self.speed * STEP;
        if self.next_edge < behind {
            self.next_edge = line.next_edge(behind);
        }
        let stop = signal.or(self.lap_end(line)).unwrap_or(line.extent.end);
        let to_edge = self.next_edge - self.distance - LEAP_METRES;
        let to_stop = stop - self.distance - LEAP_METRES;
        let driven_speed = if self.section == Section::Plain { 0.0 } else { self.speed };
        to_edge > FADING_SECONDS.max(self.drive.abs() / JERK) * driven_speed
            && self.holding_brake(line, LEAP_METRES).is_none()
            && to_stop > BRAKING_ROOM * driven_speed * driven_speed
    }

    /// A free train's speed after a leap, unless it gets too slow.
    #[inline]
    fn coast_across(&self, here: Elevation, there: Elevation) -> Option<f64> {
        let speed = self.losses.coast(self.speed, there.height - here.height, LEAP_METRES);
        (speed > LEAPING_SPEED).then_some(speed)
    }

    /// A driven train's speed after a leap, unless it gets too slow or is not steady. It sets
    /// the drive for there.
    #[inline]
    fn drive_across(&mut self, here: Elevation, there: Elevation) -> Option<f64> {
        let acceleration = self.drive + self.losses.free_acceleration(here.rise, self.speed, 1.0);
        let trial_speed = accelerated(self.speed, acceleration, LEAP_METRES);
        let free_there = self.losses.free_acceleration(there.rise, trial_speed, 1.0);
        let acceleration_there = driven(self.section, free_there, trial_speed);
        let is_steady = (acceleration_there - acceleration).abs() < STEADY_ACCELERATION;
        if !is_steady || trial_speed <= LEAPING_SPEED {
            return None;
        }
        self.drive = acceleration_there - free_there;
        Some(accelerated(self.speed, acceleration.midpoint(acceleration_there), LEAP_METRES))
    }
}
