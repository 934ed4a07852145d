//! A train as one mass: `dv/dt = -g sin(slope) - mu g - k v^2`, with the slope taken as the mean
//! over its cars, integrated by fourth-order Runge-Kutta-Nyström on a fixed step.

use glam::DVec2;

use super::drives::{can_hold, driven, for_return, stopping};
use super::line::{Zone, felt};
use super::{Forces, GRAVITY, Line};
use crate::track::Section;

/// Seconds in one step of the simulation.
pub const STEP: f64 = 0.01;
/// The fastest that drives and brakes build up or let go, in metres a second cubed.
pub(super) const JERK: f64 = 4.0 * GRAVITY;
/// With no station, a train is pushed off at this speed.
const PUSH_OFF: f64 = 4.0;
/// A train this slow and this near to where it is to stop is held there.
const HOLDING_SPEED: f64 = 0.5;
const HOLDING_REACH: f64 = 0.002;
/// A test run crosses this many metres at once where nothing is about to happen: where the train
/// is at least this fast, and is free or is driven with an acceleration that changes by less than this.
const LEAP: f64 = 1.2;
const LEAPING_SPEED: f64 = 3.0;
const STEADY: f64 = 0.05;

/// What slows a free train.
#[derive(Clone, Copy, Debug)]
pub struct Losses {
    /// The coefficient of rolling friction.
    pub friction: f64,
    /// Deceleration over speed squared, per metre.
    pub drag: f64,
}

impl Losses {
    /// Fits to NoLimits 2's behaviour.
    pub const DEFAULT: Self = Self { friction: 0.026, drag: 1e-4 };

    /// The speed after a short `distance` that climbs by `climb`, from the energy that is left.
    fn coast(&self, speed: f64, climb: f64, distance: f64) -> f64 {
        let (drag, spent) =
            (self.drag * distance, 2.0 * GRAVITY * (climb + self.friction * distance));
        ((speed * speed * (1.0 - drag) - spent) * (1.0 + drag).recip()).max(0.0).sqrt()
    }

    /// On track that rises by `rise` a metre, moving the way of `direction`'s sign.
    pub(super) fn free_acceleration(&self, rise: f64, speed: f64, direction: f64) -> f64 {
        -GRAVITY * rise - direction * (self.friction * GRAVITY + self.drag * speed * speed)
    }
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The train came back to where it started, and stopped in the station.
    Parked,
    /// It came round to where it started, and is still moving.
    Lapped,
    /// Its middle left an open end.
    OffTheEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Train {
    /// Of its middle, along the route.
    pub distance: f64,
    /// Negative when rolling back.
    pub speed: f64,
    /// The section that is acting on it, and the acceleration that this adds.
    pub section: Section,
    pub drive: f64,
    /// Where this lap began.
    pub(super) origin: f64,
    losses: Losses,
    /// Whether sections act on it.
    driven: bool,
    rolled_back: bool,
    /// Where it next enters or leaves a zone, as last worked out.
    next_edge: f64,
    /// A distance with the mean height and rise there, which are asked for again and again.
    footing: (f64, DVec2),
}

impl Train {
    /// At rest in the middle of the first station. With no station, it is pushed off from the
    /// first joint.
    pub fn at_station(line: &Line, losses: Losses) -> Self {
        let (distance, speed) = line.stop_mark.map_or((0.0, PUSH_OFF), |mark| (mark, 0.0));
        let mut train =
            Self { distance, origin: distance, driven: true, ..Self::coasting(speed, losses) };
        if speed == 0.0 {
            train.hold_at(line, distance);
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
            next_edge: f64::MIN,
            footing: (f64::MIN, DVec2::ZERO),
        }
    }

    /// Whether it has moved backward on this lap.
    pub fn has_rolled_back(&self) -> bool {
        self.rolled_back
    }

    pub(super) fn hold_at(&mut self, line: &Line, distance: f64) {
        (self.distance, self.speed) = (distance, 0.0);
        self.drive = GRAVITY * line.mean_height_and_rise(distance).y;
    }

    /// Moves on by [`STEP`]. `signal` is a distance short of the station that it is to stop at.
    pub fn step(&mut self, line: &Line, signal: Option<f64>) -> Option<Event> {
        let home = if self.rolled_back {
            Some(self.origin)
        } else {
            line.lap.map(|lap| self.origin + lap)
        };
        let stop = signal.or(home).filter(|_| self.driven && line.stop_mark.is_some());
        if let Some(stop) = stop
            && (stop - self.distance).abs() < HOLDING_REACH
            && self.speed.abs() < HOLDING_SPEED
        {
            self.hold_at(line, stop);
            let parks = signal.is_none() && (line.config.shuttle || !self.rolled_back);
            return parks.then(|| self.begin_lap(stop, Event::Parked));
        }
        if self.driven {
            self.work_drives(line, stop);
        }
        if let Some(direction) = self.direction(line) {
            self.integrate(line, direction);
        }
        match line.lap.map(|lap| self.origin + lap) {
            Some(home) => {
                (self.distance >= home + HOLDING_REACH).then(|| self.begin_lap(home, Event::Lapped))
            }
            None => (!(line.extent.start..=line.extent.end).contains(&self.distance))
                .then_some(Event::OffTheEnd),
        }
    }

    /// As [`Train::step`], but leaping where it can. Also gives the seconds that have passed.
    pub(super) fn stride(&mut self, line: &Line, signal: Option<f64>) -> (f64, Option<Event>) {
        match self.leap(line, signal) {
            Some(seconds) => (seconds, None),
            None => (STEP, self.step(line, signal)),
        }
    }

    fn leap(&mut self, line: &Line, signal: Option<f64>) -> Option<f64> {
        if self.speed < LEAPING_SPEED || self.rolled_back {
            return None;
        }
        // The last step may have crossed an edge without its section having acted yet.
        let behind = self.distance - 1.5 * self.speed * STEP;
        if self.next_edge < behind {
            self.next_edge = line.next_edge(behind);
        }
        let stop = signal.unwrap_or(line.lap.map_or(line.extent.end, |lap| self.origin + lap));
        let [to_edge, to_stop] = [self.next_edge, stop].map(|place| place - self.distance - LEAP);
        let is_free = self.section == Section::Plain;
        // Drives fade before an edge, and brake before a stop.
        let caution = if is_free { 0.0 } else { self.speed };
        if to_edge <= 0.3 * caution || to_stop <= 0.4 * caution * caution {
            return None;
        }
        let (here, there) =
            (self.height_and_rise(line), line.mean_height_and_rise(self.distance + LEAP));
        let speed = if is_free {
            Some(self.losses.coast(self.speed, there.x - here.x, LEAP))
                .filter(|&speed| speed > LEAPING_SPEED)?
        } else {
            let after = |acceleration: f64| {
                (self.speed * self.speed + 2.0 * acceleration * LEAP).max(0.0).sqrt()
            };
            let now = self.drive + self.losses.free_acceleration(here.y, self.speed, 1.0);
            let free = self.losses.free_acceleration(there.y, after(now), 1.0);
            let then = Some(driven(self.section, free, after(now)))
                .filter(|then| (then - now).abs() < STEADY && after(now) > LEAPING_SPEED)?;
            self.drive = then - free;
            after(now.midpoint(then))
        };
        self.distance += LEAP;
        self.footing = (self.distance, there);
        Some(2.0 * LEAP / (std::mem::replace(&mut self.speed, speed) + speed))
    }

    fn begin_lap(&mut self, origin: f64, event: Event) -> Event {
        (self.origin, self.rolled_back) = (origin, false);
        event
    }

    /// The foremost zone under the train drives it, but a lift holds it while any car is on it.
    fn work_drives(&mut self, line: &Line, stop: Option<f64>) {
        let (half, way) = (line.config.half_length(), self.speed.signum());
        let free = self.free_acceleration(line, self.speed, way);
        let returning = line.config.shuttle && self.rolled_back;
        let wanted = |zone: &Zone| {
            let section = if returning { for_return(zone.section) } else { zone.section };
            let reach = zone.distances.start - half..zone.distances.end;
            match stop.filter(|stop| can_hold(section) && reach.contains(stop)) {
                Some(stop) => stopping(section, free, self.speed, stop - self.distance),
                None => driven(section, free, self.speed),
            }
        };
        let (mut total, mut least, mut room) = (free, f64::MIN, 0.0);
        self.section = Section::Plain;
        for zone in line.zones_under(self.distance) {
            let to_leave = half
                + if way < 0.0 {
                    self.distance - zone.distances.start
                } else {
                    zone.distances.end - self.distance
                };
            if to_leave > room {
                (total, room, self.section) = (wanted(&zone), to_leave, zone.section);
            }
            if matches!(zone.section, Section::Lift { .. }) && free < 0.0 && !returning {
                least = least.max(wanted(&zone).min(0.0));
            }
        }
        // The drive has faded out by the time that the last car leaves it.
        let most = JERK * room / self.speed.abs().max(0.1);
        let ramp = self.drive - JERK * STEP..self.drive + JERK * STEP;
        self.drive = (total.max(least) - free).clamp(ramp.start, ramp.end).clamp(-most, most);
    }

    pub fn acceleration(&self, line: &Line) -> f64 {
        self.direction(line).map_or(0.0, |direction| {
            self.drive + self.free_acceleration(line, self.speed, direction)
        })
    }

    /// On the seat that is `offset` metres ahead of the train's middle.
    pub fn forces(&self, line: &Line, offset: f64) -> Forces {
        felt(&line.waypoint(self.distance, offset), self.speed, self.acceleration(line)).into()
    }

    fn height_and_rise(&self, line: &Line) -> DVec2 {
        if self.footing.0 == self.distance {
            self.footing.1
        } else {
            line.mean_height_and_rise(self.distance)
        }
    }

    fn free_acceleration(&self, line: &Line, speed: f64, direction: f64) -> f64 {
        self.losses.free_acceleration(self.height_and_rise(line).y, speed, direction)
    }

    /// The sign of the motion, or `None` while friction or an anti-rollback holds the train.
    fn direction(&self, line: &Line) -> Option<f64> {
        if self.speed != 0.0 {
            return Some(self.speed.signum());
        }
        let ratcheted = matches!(self.section, Section::Lift { .. })
            && !(line.config.shuttle && self.rolled_back);
        let moves = |&way: &f64| (self.drive + self.free_acceleration(line, 0.0, way)) * way > 0.0;
        [1.0, -1.0].into_iter().find(moves).filter(|&way| way > 0.0 || !ratcheted)
    }

    fn integrate(&mut self, line: &Line, direction: f64) {
        let (s, v) = (self.distance, self.speed);
        let rise = |on: f64| line.mean_height_and_rise(s + on).y;
        let rate = |rise, gain: f64| {
            self.drive + self.losses.free_acceleration(rise, v + gain * STEP, direction)
        };
        let k1 = rate(self.height_and_rise(line).y, 0.0);
        let midway = rise((v + k1 * STEP / 4.0) * STEP / 2.0);
        let k2 = rate(midway, k1 / 2.0);
        let k3 = rate(midway, k2 / 2.0);
        let k4 = rate(rise((v + k3 * STEP / 2.0) * STEP), k3);
        let moved = (v + (k1 + k2 + k3) * (STEP / 6.0)) * STEP;
        let speed = v + (k1 + 2.0 * (k2 + k3) + k4) * (STEP / 6.0);
        // Friction changes sides at rest, so a reversal stops there and starts afresh.
        self.distance += direction * (moved * direction).max(0.0);
        self.speed = if speed * direction < 0.0 { 0.0 } else { speed };
        self.rolled_back |= self.speed < 0.0;
        self.footing = (self.distance, line.mean_height_and_rise(self.distance));
    }
}
