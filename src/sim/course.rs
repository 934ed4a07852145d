//! One attraction at work: its craft, driven by the player or going round by itself, and its laps.

use std::sync::Arc;

use glam::DVec3;
use rapier3d::prelude::PhysicsWorld;

use super::carrier::Carrier;
use super::craft::{self, CraftParts, Environment, Vehicle, VehicleInput};
use super::physics::Motion;
use crate::math::Pose;
use crate::park::Attraction;
use crate::train::STEP;

/// Left to itself, a craft that finds no gate for this long is put back on its course.
const STUCK_SECONDS: f64 = 40.0;
/// Left to itself, it boosts toward a gate that is this many metres above it.
const BOOST_BELOW: f64 = 8.0;

/// It is hauled to its berth from within these metres, or from anywhere after those seconds.
const HAULING_REACH: f64 = 7.0;
const LONGEST_HOMING: f64 = 25.0;
/// Metres a second at most, and the share of the way that it comes in a second.
const HAULING_SPEED: f64 = 3.0;
const HAULING_RATE: f64 = 1.0;
/// Within these metres it is moored, for at least those seconds.
const MOORING_REACH: f64 = 0.05;
const MOORING_SECONDS: f64 = 3.0;

/// What a craft does for guests, while the player leaves it alone.
#[derive(Clone, Copy, PartialEq)]
enum Duty {
    /// It has yet to pass a gate.
    SettingOff,
    Touring,
    Homing {
        seconds: f64,
    },
    Hauled,
    Moored {
        seconds_left: f64,
    },
}

/// A lap that the player has driven all of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lap {
    /// From 1, since the craft was last reset.
    pub number: u32,
    pub seconds: f64,
}

/// How far round its course a craft is.
#[derive(Clone, Copy, Default)]
pub struct LapProgress {
    pub next_gate: usize,
    pub seconds_since_gate: f64,
    /// Since the first gate, on a lap that the player has driven all of.
    pub lap_seconds: Option<f64>,
    pub last_lap: Option<Lap>,
}

pub struct Course {
    pub attraction: Arc<Attraction>,
    pub vehicle: Box<dyn Vehicle>,
    progress: LapProgress,
    duty: Duty,
    /// Whether any guest wants to get on or off.
    is_called: bool,
    moorings: u32,
    resets: u32,
}

impl Course {
    pub fn new(
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) -> Self {
        let mut vehicle = craft::launch(attraction, environment, physics);
        vehicle.set_down(attraction.berth(&environment.ground), attraction, environment, physics);
        Self {
            attraction: Arc::new(attraction.clone()),
            vehicle,
            progress: LapProgress::default(),
            duty: Duty::Touring,
            is_called: false,
            moorings: 0,
            resets: 0,
        }
    }

    /// Keeps up with an edit of its gates or its tuning.
    pub fn follow_edit(&mut self, attraction: &Attraction) {
        self.progress.next_gate %= attraction.gates.len();
        self.attraction = Arc::new(attraction.clone());
    }

    /// Back to where a lap starts from.
    pub fn reset(&mut self, environment: &Environment, physics: &mut PhysicsWorld) {
        let start = self.vehicle.start(&self.attraction, environment);
        self.vehicle.set_down(start, &self.attraction, environment, physics);
        self.progress = LapProgress::default();
        self.duty = Duty::Touring;
        self.resets += 1;
    }

    /// Brings it to its berth once a lap, if it is called. Says whether that has moved it.
    /// Call it before each step of the physics, unless the player is aboard.
    pub fn serve_guests(&mut self, environment: &Environment, physics: &mut PhysicsWorld) -> bool {
        if self.duty == Duty::Touring && self.is_called && self.progress.next_gate == 0 {
            self.duty = Duty::Homing { seconds: 0.0 };
        }
        if matches!(self.duty, Duty::SettingOff | Duty::Touring) {
            return false;
        }
        let berth = self.attraction.berth(&environment.ground);
        let pose = self.vehicle.motion().now;
        let apart = (berth.position - pose.position).with_y(0.0).length();
        if let Duty::Homing { seconds } = self.duty
            && apart > HAULING_REACH
            && seconds < LONGEST_HOMING
        {
            self.duty = Duty::Homing { seconds: seconds + STEP };
            self.vehicle.step(
                autopilot(pose.position, &berth),
                &self.attraction,
                environment,
                physics,
            );
            return true;
        }
        let share = STEP * HAULING_RATE.max(MOORING_REACH / apart).min(HAULING_SPEED / apart);
        self.vehicle.set_down(
            if apart < MOORING_REACH { berth } else { pose.toward(&berth, share) },
            &self.attraction,
            environment,
            physics,
        );
        self.progress.seconds_since_gate = 0.0;
        self.duty = match self.duty {
            Duty::Moored { seconds_left: ..0.0 } => Duty::SettingOff,
            Duty::Moored { seconds_left } => Duty::Moored { seconds_left: seconds_left - STEP },
            _ if apart > MOORING_REACH => Duty::Hauled,
            _ => {
                self.moorings += 1;
                Duty::Moored { seconds_left: MOORING_SECONDS }
            }
        };
        true
    }

    /// Call it before each step of the physics. With no `input` the craft steers itself.
    pub fn step(
        &mut self,
        input: Option<VehicleInput>,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        let gate = self.attraction.gate(self.progress.next_gate, &environment.ground);
        if input.is_none() && self.progress.seconds_since_gate > STUCK_SECONDS {
            self.vehicle.set_down(gate, &self.attraction, environment, physics);
            self.progress.seconds_since_gate = 0.0;
        }
        let position = self.vehicle.motion().now.position;
        let controls = input.unwrap_or_else(|| autopilot(position, &gate));
        self.vehicle.step(controls, &self.attraction, environment, physics);

        let is_driven = input.is_some();
        let progress = &mut self.progress;
        progress.seconds_since_gate += STEP;
        progress.lap_seconds = progress.lap_seconds.filter(|_| is_driven).map(|lap| lap + STEP);
        if gate.position.distance(position) <= self.attraction.craft.gate_radius {
            self.pass_gate(is_driven);
        }
    }

    fn pass_gate(&mut self, is_driven: bool) {
        self.duty = Duty::Touring;
        let progress = &mut self.progress;
        if progress.next_gate == 0 {
            if let Some(seconds) = progress.lap_seconds {
                let number = progress.last_lap.map_or(1, |last| last.number + 1);
                progress.last_lap = Some(Lap { number, seconds });
            }
            progress.lap_seconds = is_driven.then_some(0.0);
        }
        progress.next_gate = (progress.next_gate + 1) % self.attraction.gates.len();
        progress.seconds_since_gate = 0.0;
    }

    pub fn state(&self) -> CraftState {
        CraftState {
            attraction: Arc::clone(&self.attraction),
            motion: self.vehicle.motion(),
            velocity: self.vehicle.velocity(),
            progress: self.progress,
            parts: self.vehicle.parts(),
        }
    }
}

impl Carrier for Course {
    fn restarts(&self) -> u32 {
        self.resets
    }

    fn vehicle_count(&self) -> usize {
        1
    }

    fn laps(&self, _: usize) -> u32 {
        self.moorings
    }

    fn open_vehicle(&self) -> Option<usize> {
        matches!(self.duty, Duty::Moored { .. }).then_some(0)
    }

    fn hold(&mut self, _: usize) {
        self.duty = Duty::Moored { seconds_left: MOORING_SECONDS };
    }

    fn chest(&self, _: usize, seat: usize) -> Pose {
        let pose = self.vehicle.motion().now;
        Pose { position: pose.point(self.attraction.craft.seats[seat]), ..pose }
    }

    fn call(&mut self, is_wanted: bool) {
        self.is_called = is_wanted;
    }
}

fn autopilot(position: DVec3, gate: &Pose) -> VehicleInput {
    VehicleInput {
        aim: Some(gate.position - position),
        boost: gate.position.y > position.y + BOOST_BELOW,
        ..VehicleInput::default()
    }
}

/// One craft after a step.
pub struct CraftState {
    pub attraction: Arc<Attraction>,
    pub motion: Motion,
    pub velocity: DVec3,
    pub progress: LapProgress,
    pub parts: CraftParts,
}
