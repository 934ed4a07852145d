//! One attraction at work: its craft, driven by the player or going round by itself, and its laps.

use std::sync::Arc;

use glam::DVec3;
use rapier3d::prelude::PhysicsWorld;

use super::craft::{self, CraftParts, Environment, Vehicle, VehicleInput};
use super::physics::Motion;
use crate::math::Pose;
use crate::park::Attraction;
use crate::train::STEP;

/// Left to itself, a craft that finds no gate for this long is put back on its course.
const STUCK_SECONDS: f64 = 40.0;
/// Left to itself, it boosts toward a gate that is this many metres above it.
const BOOST_BELOW: f64 = 8.0;

/// A lap that the player has driven all of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lap {
    /// From 1, since the craft was last reset.
    pub number: u32,
    pub seconds: f64,
}

/// How far round its course a craft is.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub next_gate: usize,
    pub seconds_since_gate: f64,
    /// Since the first gate, on a lap that the player has driven all of.
    pub lap_seconds: Option<f64>,
    pub last_lap: Option<Lap>,
}

pub struct Course {
    pub attraction: Arc<Attraction>,
    pub vehicle: Box<dyn Vehicle>,
    progress: Progress,
}

impl Course {
    pub fn new(
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) -> Self {
        let mut vehicle = craft::launch(attraction, environment, physics);
        vehicle.set_down(attraction.berth(&environment.ground), attraction, environment, physics);
        Self { attraction: Arc::new(attraction.clone()), vehicle, progress: Progress::default() }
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
        self.progress = Progress::default();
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
    pub progress: Progress,
    pub parts: CraftParts,
}
