//! A train as one mass: `dv/dt = -g sin(slope) - mu g - k v^2`, with the slope taken as the mean
//! over its cars, integrated by fourth-order Runge-Kutta-Nyström on a fixed step.

mod holding;
mod leap;
mod swing_launch;

use super::drives::{can_hold, driven, for_return, stopping, thrown_backward};
use super::elevation::Elevation;
use super::forces::force_at;
use super::kinematics::Progress;
use super::zone::Zone;
use super::{Forces, GRAVITY, Losses, RouteTable};
use crate::track::Section;

/// Seconds in one step of the simulation.
pub const STEP: f64 = 0.01;
/// The fastest that drives and brakes build up or let go, in metres a second cubed.
pub(super) const JERK: f64 = 4.0 * GRAVITY;
/// With no station, a train is pushed off at this speed.
const PUSH_OFF_SPEED: f64 = 4.0;
/// A train this slow, and within this many metres of where it is to stop, is held there.
const HOLDING_SPEED: f64 = 0.5;
const HOLDING_REACH: f64 = 0.002;
/// A slower train is taken to have this speed when working out how soon it leaves a zone.
const CREEPING_SPEED: f64 = 0.1;

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrainEvent {
    /// The train came back to where it started, and stopped in the station.
    Parked,
    /// It came round to where it started, and is still moving.
    Lapped,
    /// Its middle left an open end.
    OffTheEnd,
}

/// One trip back through a launch that fires both ways, and forward again.
#[derive(Clone, Copy, Debug)]
struct Swing {
    /// Where the train began to roll back.
    turned_at: f64,
    /// The fastest that it may be thrown backward.
    backward_speed: f64,
}

/// Where a train is on its [`RouteTable`], and how it is moving.
#[derive(Clone, Copy, Debug)]
pub struct Train {
    /// Of its middle, along the route.
    pub distance: f64,
    /// Negative when rolling back.
    pub speed: f64,
    /// The section that is acting on it.
    pub section: Section,
    /// The acceleration that this adds.
    pub drive: f64,
    /// Where this lap began.
    pub(super) origin: f64,
    losses: Losses,
    /// Whether sections act on it.
    driven: bool,
    rolled_back: bool,
    /// While a launch throws it to and fro.
    swing: Option<Swing>,
    /// How often a launch has been left to catch it as it rolled back.
    pub(super) swings: usize,
    /// How long it has hung in a holding brake, and where the last one let it go.
    held_seconds: f64,
    released_at: f64,
    /// Where it next enters or leaves a zone, as last worked out.
    next_edge: f64,
    /// Its elevation is asked for again and again, so the last is kept with its distance.
    cached_elevation: Elevation,
    cached_at: f64,
}

impl Train {
    /// At rest in the middle of the first station. With no station, it is pushed off from the
    /// first joint.
    pub fn at_station(line: &RouteTable, losses: Losses) -> Self {
        let mut train = Self { driven: true, ..Self::coasting(PUSH_OFF_SPEED, losses) };
        if let Some(mark) = line.stop_mark {
            train.origin = mark;
            train.hold_at(line, mark);
        }
        train
    }

    /// At the first joint, and free of every section.
    pub fn coasting(speed: f64, losses: Losses) -> Self {
        Self {
            distance: 0.0,
            speed,
            section: Section::Plain,
            drive: 0.0,
            origin: 0.0,
            losses,
            driven: false,
            rolled_back: false,
            swing: None,
            swings: 0,
            held_seconds: 0.0,
            released_at: f64::MIN,
            next_edge: f64::MIN,
            cached_elevation: Elevation::default(),
            cached_at: f64::MIN,
        }
    }

    /// Whether it has moved backward on this lap, other than for a launch to throw it again.
    pub fn has_rolled_back(&self) -> bool {
        self.rolled_back
    }

    /// Along the track, in metres a second squared.
    pub fn acceleration(&self, line: &RouteTable) -> f64 {
        match self.direction(line) {
            Some(direction) => self.drive + self.free_acceleration(line, direction),
            None => 0.0,
        }
    }

    /// On the heartline under its middle, along the track's axes.
    pub fn forces(&self, line: &RouteTable) -> Forces {
        force_at(&line.waypoint(self.distance, 0.0), self.speed, self.acceleration(line)).into()
    }

    pub(super) fn progress(&self, line: &RouteTable) -> Progress {
        let acceleration = self.acceleration(line);
        Progress { distance: self.distance, speed: self.speed, acceleration }
    }

    /// Puts it at rest, with just the drive that keeps it there.
    pub(super) fn hold_at(&mut self, line: &RouteTable, distance: f64) {
        self.distance = distance;
        self.speed = 0.0;
        self.drive = GRAVITY * line.elevation(distance).rise;
    }

    /// Moves on by [`STEP`]. `signal` is a distance short of the station that it is to stop at.
    pub fn step(&mut self, line: &RouteTable, signal: Option<f64>) -> Option<TrainEvent> {
        let stop = self.next_stop(line, signal);
        if let Some(stop) = stop
            && (stop - self.distance).abs() < HOLDING_REACH
            && self.speed.abs() < HOLDING_SPEED
        {
            self.hold_at(line, stop);
            let has_failed = self.rolled_back && !line.config.shuttle;
            if signal.is_some() || has_failed {
                return None;
            }
            self.begin_lap(stop);
            return Some(TrainEvent::Parked);
        }

        let comes_first = |hold: &f64| signal.is_none_or(|signal| *hold < signal);
        if let Some(hold) = self.holding_brake(line, 0.0).filter(comes_first) {
            self.work_holding_brake(line, hold);
        } else if self.driven {
            self.work_drives(line, stop);
        }
        if let Some(direction) = self.direction(line) {
            let was_going_back = self.speed < 0.0;
            self.integrate(line, direction);
            if self.speed < 0.0 && !was_going_back {
                self.turn_back(line);
            }
            self.end_swing_when_clear(line);
        }

        match self.lap_end(line) {
            Some(lap_end) if self.distance >= lap_end + HOLDING_REACH => {
                self.begin_lap(lap_end);
                Some(TrainEvent::Lapped)
            }
            Some(_) => None,
            None if (line.extent.start..=line.extent.end).contains(&self.distance) => None,
            None => Some(TrainEvent::OffTheEnd),
        }
    }

    /// Where it is to come to rest: at a signal, or else in the station.
    #[inline]
    fn next_stop(&self, line: &RouteTable, signal: Option<f64>) -> Option<f64> {
        if !self.driven || line.stop_mark.is_none() || self.swing.is_some() {
            return None;
        }
        let home = if self.rolled_back { Some(self.origin) } else { self.lap_end(line) };
        signal.or(home)
    }

    /// Where this lap of a circuit ends.
    #[inline]
    fn lap_end(&self, line: &RouteTable) -> Option<f64> {
        line.lap.map(|lap| self.origin + lap)
    }

    fn begin_lap(&mut self, origin: f64) {
        self.origin = origin;
        self.rolled_back = false;
    }

    /// Whether it is a shuttle on its way back.
    #[inline]
    fn is_returning(&self, line: &RouteTable) -> bool {
        line.config.shuttle && self.rolled_back
    }

    /// The foremost zone under the train drives it, but a lift holds it while any car is on it.
    fn work_drives(&mut self, line: &RouteTable, stop: Option<f64>) {
        let direction = self.speed.signum();
        let free = self.free_acceleration(line, direction);
        let slides_back = free < 0.0 && !self.is_returning(line);
        let mut wanted = free;
        let mut held_to = f64::MIN;
        let mut room = 0.0;
        self.section = Section::Plain;
        for zone in line.zones_under(self.distance) {
            // All else stands aside for a train that swings.
            if self.swing.is_some() && !zone.section.fires_both_ways() {
                continue;
            }
            let to_zone_end = if direction < 0.0 {
                self.distance - zone.distances.start
            } else {
                zone.distances.end - self.distance
            };
            let to_leave = line.config.half_length() + to_zone_end;
            if to_leave > room {
                room = to_leave;
                wanted = self.acceleration_in(&zone, line, free, stop);
                self.section = zone.section;
            }
            if slides_back && zone.section.is_lift() {
                held_to = held_to.max(self.acceleration_in(&zone, line, free, stop).min(0.0));
            }
        }
        let wanted_drive = wanted.max(held_to) - free;
        let ramped = wanted_drive.clamp(self.drive - JERK * STEP, self.drive + JERK * STEP);
        // The drive has faded out by the time that the last car leaves it.
        let fading = JERK * room / self.speed.abs().max(CREEPING_SPEED);
        self.drive = ramped.clamp(-fading, fading);
    }

    /// What a zone would have of a train that would otherwise have the acceleration `free`.
    #[inline]
    fn acceleration_in(&self, zone: &Zone, line: &RouteTable, free: f64, stop: Option<f64>) -> f64 {
        if let Some(swing) = self.swing.filter(|_| self.speed < 0.0) {
            return thrown_backward(zone.section, self.speed, swing.backward_speed);
        }
        let section = if self.is_returning(line) { for_return(zone.section) } else { zone.section };
        let reach = zone.distances.start - line.config.half_length()..zone.distances.end;
        match stop {
            Some(stop) if can_hold(section) && reach.contains(&stop) => {
                stopping(section, free, self.speed, stop - self.distance)
            }
            _ => driven(section, free, self.speed),
        }
    }

    #[inline]
    fn elevation(&self, line: &RouteTable) -> Elevation {
        if self.cached_at == self.distance {
            self.cached_elevation
        } else {
            line.elevation(self.distance)
        }
    }

    /// Keeps the elevation that it has where it now is.
    #[inline]
    fn cache_elevation(&mut self, elevation: Elevation) {
        self.cached_elevation = elevation;
        self.cached_at = self.distance;
    }

    fn free_acceleration(&self, line: &RouteTable, direction: f64) -> f64 {
        self.losses.free_acceleration(self.elevation(line).rise, self.speed, direction)
    }

    /// The sign of the motion, or `None` while friction or an anti-rollback holds the train.
    fn direction(&self, line: &RouteTable) -> Option<f64> {
        if self.speed != 0.0 {
            return Some(self.speed.signum());
        }
        let is_ratcheted = self.section.is_lift() && !self.is_returning(line);
        if self.drive + self.free_acceleration(line, 1.0) > 0.0 {
            Some(1.0)
        } else if self.drive + self.free_acceleration(line, -1.0) < 0.0 && !is_ratcheted {
            Some(-1.0)
        } else {
            None
        }
    }

    /// One step of Runge-Kutta-Nyström, whose four trial accelerations are `k1` to `k4`.
    fn integrate(&mut self, line: &RouteTable, direction: f64) {
        let speed = self.speed;
        let rise_after = |metres: f64| line.elevation(self.distance + metres).rise;
        let acceleration = |rise: f64, speed: f64| {
            self.drive + self.losses.free_acceleration(rise, speed, direction)
        };
        let k1 = acceleration(self.elevation(line).rise, speed);
        let midway_rise = rise_after((speed + k1 * STEP / 4.0) * STEP / 2.0);
        let k2 = acceleration(midway_rise, speed + k1 / 2.0 * STEP);
        let k3 = acceleration(midway_rise, speed + k2 / 2.0 * STEP);
        let end_rise = rise_after((speed + k3 * STEP / 2.0) * STEP);
        let k4 = acceleration(end_rise, speed + k3 * STEP);
        let moved = (speed + (k1 + k2 + k3) * (STEP / 6.0)) * STEP;
        let new_speed = speed + (k1 + 2.0 * (k2 + k3) + k4) * (STEP / 6.0);

        // Friction changes sides at rest, so a reversal stops there and starts afresh.
        self.distance += direction * (moved * direction).max(0.0);
        self.speed = if new_speed * direction < 0.0 { 0.0 } else { new_speed };

        self.cache_elevation(line.elevation(self.distance));
    }
}
