//! One cart as a point on the heartline: `dv/dt = -g sin(slope) - mu g - k v^2`, with
//! stations, lifts and brakes, integrated by fourth-order Runge-Kutta on a fixed step.

use glam::DVec3;

use super::GRAVITY;
use crate::track::{Frame, Layout, Section};

/// Seconds in one step of the simulation.
pub const STEP: f64 = 0.01;

/// The speed at which a station moves the cart.
const STATION_SPEED: f64 = 4.0;
/// Drives and brakes close on their speed over about this many seconds.
const RESPONSE: f64 = 0.25;
const DRIVE_ACCELERATION: f64 = 0.35 * GRAVITY;
const LAUNCH_ACCELERATION: f64 = GRAVITY;
pub const BRAKING: f64 = 0.9 * GRAVITY;
const HARDEST_BRAKING: f64 = 1.4 * GRAVITY;
/// A station starts to stop the cart once that needs this much braking.
const GENTLE_BRAKING: f64 = 0.15 * GRAVITY;
/// A cart this slow at the stop mark is held there.
const PARKING_SPEED: f64 = 0.5;

/// What slows a free cart.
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

    /// On track that rises by `rise` a metre, moving the way of `direction`'s sign.
    fn free_acceleration(&self, rise: f64, speed: f64, direction: f64) -> f64 {
        -GRAVITY * rise - direction * (self.friction * GRAVITY + self.drag * speed * speed)
    }
}

/// What an accelerometer on the heartline reads, in g.
#[derive(Clone, Copy, Debug)]
pub struct Forces {
    /// +1 at rest.
    pub vertical: f64,
    /// Positive in an unbanked right turn.
    pub lateral: f64,
    /// Positive when the seat back pushes the rider.
    pub longitudinal: f64,
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The cart came round to where it started, and stopped in the station.
    Parked,
    /// It came round to where it started, and is still moving.
    Lapped,
    /// It left an open end.
    OffTheEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Cart {
    /// Along the layout's route.
    pub distance: f64,
    /// Negative when rolling back.
    pub speed: f64,
    lap_start: f64,
    losses: Losses,
    /// Whether stations, lifts and brakes act on it.
    driven: bool,
    rolled_back: bool,
}

impl Cart {
    /// At rest in the middle of the first station. With no station, it is pushed off from the
    /// first joint.
    pub fn at_station(layout: &Layout, losses: Losses) -> Self {
        let (distance, speed) = stop_mark(layout).map_or((0.0, STATION_SPEED), |mark| (mark, 0.0));
        Self { distance, speed, lap_start: distance, losses, driven: true, rolled_back: false }
    }

    /// At the first joint, and free of every station, lift and brake.
    pub fn coasting(speed: f64, losses: Losses) -> Self {
        Self { distance: 0.0, speed, lap_start: 0.0, losses, driven: false, rolled_back: false }
    }

    /// Whether it has moved backward on this lap.
    pub fn has_rolled_back(&self) -> bool {
        self.rolled_back
    }

    /// Moves on by [`STEP`].
    pub fn step(&mut self, layout: &Layout) -> Option<Event> {
        if let Some(direction) = self.direction(layout) {
            self.integrate(layout, direction);
        }
        if !layout.is_closed() {
            let extent = layout.extent();
            let on_track = (extent.start..=extent.end).contains(&self.distance);
            return (!on_track).then_some(Event::OffTheEnd);
        }
        if self.lap_left(layout, self.distance) > 1e-3 {
            return None;
        }
        self.lap_start += layout.extent().end;
        self.rolled_back = false;
        let in_station = layout.section_and_forward(self.distance).0 == Section::Station;
        if self.driven && in_station && self.speed < PARKING_SPEED {
            self.speed = 0.0;
            return Some(Event::Parked);
        }
        Some(Event::Lapped)
    }

    pub fn forces(&self, layout: &Layout, frame: &Frame) -> Forces {
        let along = self.direction(layout).map_or(0.0, |direction| {
            self.acceleration(layout, self.distance, self.speed, direction)
        });
        let pose = frame.pose;
        let felt =
            (pose.forward * along + frame.curvature * self.speed.powi(2)) / GRAVITY + DVec3::Y;
        Forces {
            vertical: felt.dot(pose.up),
            lateral: felt.dot(pose.right()),
            longitudinal: felt.dot(pose.forward),
        }
    }

    /// The sign of the motion, or `None` while friction holds the cart still.
    fn direction(&self, layout: &Layout) -> Option<f64> {
        if self.speed != 0.0 {
            return Some(self.speed.signum());
        }
        [1.0, -1.0]
            .into_iter()
            .find(|&sign| self.acceleration(layout, self.distance, 0.0, sign) * sign > 0.0)
    }

    fn integrate(&mut self, layout: &Layout, direction: f64) {
        let (s, v) = (self.distance, self.speed);
        let rates = |(ds, dv): (f64, f64), dt: f64| {
            (v + dv * dt, self.acceleration(layout, s + ds * dt, v + dv * dt, direction))
        };
        let k1 = rates((0.0, 0.0), 0.0);
        let k2 = rates(k1, STEP / 2.0);
        let k3 = rates(k2, STEP / 2.0);
        let k4 = rates(k3, STEP);
        let moved = (k1.0 + 2.0 * (k2.0 + k3.0) + k4.0) * STEP / 6.0;
        let speed = v + (k1.1 + 2.0 * (k2.1 + k3.1) + k4.1) * STEP / 6.0;
        // Friction changes sides at rest, so a reversal stops there and starts afresh.
        self.distance += direction * (moved * direction).max(0.0);
        self.speed = if speed * direction < 0.0 { 0.0 } else { speed };
        self.rolled_back |= self.speed < 0.0;
    }

    fn acceleration(&self, layout: &Layout, distance: f64, speed: f64, direction: f64) -> f64 {
        let (section, forward) = layout.section_and_forward(distance);
        let free = self.losses.free_acceleration(forward.y, speed, direction);
        let toward = |target: f64| (target - speed) / RESPONSE;
        match section {
            _ if !self.driven => free,
            Section::Station if self.rolled_back && speed <= 0.0 => {
                toward(0.0).min(HARDEST_BRAKING)
            }
            Section::Station => {
                let driving = toward(STATION_SPEED).clamp(-BRAKING, DRIVE_ACCELERATION);
                let stopping = speed * speed / (2.0 * self.lap_left(layout, distance).max(1e-3));
                if stopping > GENTLE_BRAKING {
                    driving.min(-stopping.min(HARDEST_BRAKING))
                } else {
                    driving
                }
            }
            _ => driven(section, free, speed, direction),
        }
    }

    fn lap_left(&self, layout: &Layout, distance: f64) -> f64 {
        if layout.is_closed() {
            self.lap_start + layout.extent().end - distance
        } else {
            f64::INFINITY
        }
    }
}

/// The acceleration on a lift, launch or brake, of a cart that would otherwise have `free`.
fn driven(section: Section, free: f64, speed: f64, direction: f64) -> f64 {
    let toward = |target: f64| (target - speed) / RESPONSE;
    let hardest = |forward: f64| if speed < 0.0 { HARDEST_BRAKING } else { forward };
    match section {
        Section::Plain | Section::Station => free,
        Section::Lift { speed: chain } => free.max(toward(chain).min(hardest(DRIVE_ACCELERATION))),
        Section::Launch { speed: top } => free.max(toward(top).min(hardest(LAUNCH_ACCELERATION))),
        Section::Brake { speed: limit } => {
            let free = free * direction;
            direction * (toward(limit * direction) * direction).clamp(free - BRAKING, free)
        }
    }
}

/// A cart's speed after `distance` more metres, a short way, of track that rises by `rise` a
/// metre; zero if it stalls. Tools use this to design track for the speed that it will see.
pub fn speed_after(section: Section, rise: f64, speed: f64, distance: f64) -> f64 {
    let after = |at_speed: f64, metres: f64| {
        let acceleration =
            driven(section, Losses::DEFAULT.free_acceleration(rise, at_speed, 1.0), at_speed, 1.0);
        (speed * speed + 2.0 * acceleration * metres).max(0.0).sqrt()
    };
    after(after(speed, distance / 2.0), distance)
}

/// The middle of the first run of station pieces from the first joint on.
fn stop_mark(layout: &Layout) -> Option<f64> {
    let is_station = |piece| layout.track().section(piece) == Some(Section::Station);
    let route = layout.route();
    let first_joint = route.iter().position(|leg| leg.piece == 0)?;
    let mut run = (route[first_joint..].iter().chain(&route[..first_joint]))
        .skip_while(|leg| !is_station(leg.piece))
        .take_while(|leg| is_station(leg.piece));
    let first = run.next()?.distances.clone();
    let end = run.fold(first.end, |end, leg| end.max(leg.distances.end));
    Some((first.start + end) / 2.0)
}
