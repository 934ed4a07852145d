//! One coaster's trains at work. A rider is always in the first.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use rapier3d::prelude::{PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use super::carrier::{Carrier, Moment};
use super::physics::{Motion, body_pose};
use super::wreck::{Wreck, car_shape};
use crate::document::CompiledCoaster;
use crate::math::Pose;
use crate::math::random::within;
use crate::train::{Felt, Operation, STEP, TrainState};

/// How long a train that has left the track is left to tumble.
const WRECK_SECONDS: f64 = 8.0;
/// How long a train waits in the station: at first, and then each time that it comes in.
const FIRST_DWELL_SECONDS: f64 = 1.0;
const DWELL_SECONDS: Range<f64> = 4.0..9.0;
/// It leaves this long after the last guest has sat down.
const HOLD_SECONDS: f64 = 1.0;
/// No train and craft close by more than these metres between two looks for what is near.
const SOLID_REACH: f64 = 16.0;
const UNTIL_DISPATCHED: f64 = f64::INFINITY;

pub struct Circuit {
    pub coaster: Arc<CompiledCoaster>,
    operation: Operation,
    /// A kinematic body for each car of each train, while any of them could be hit.
    cars: Vec<RigidBodyHandle>,
    wreck: Option<Wreck>,
    /// Whether the first train waits for its rider's word, rather than for a time.
    is_ridden: bool,
    /// Whether it stands at speed in the middle of the ride, waiting for that word.
    is_poised: bool,
    restarts: u32,
}

impl Circuit {
    pub fn new(coaster: Arc<CompiledCoaster>) -> Self {
        Self {
            operation: in_station(&coaster, false),
            coaster,
            cars: Vec::new(),
            wreck: None,
            is_ridden: false,
            is_poised: false,
            restarts: 0,
        }
    }

    /// Keeps up with an edit. Trains whose track has changed start afresh from the station.
    pub fn follow_edit(&mut self, coaster: &Arc<CompiledCoaster>, physics: &mut PhysicsWorld) {
        let old = std::mem::replace(&mut self.coaster, Arc::clone(coaster));
        let has_same_rails =
            old.track() == coaster.track() && old.layout().profile() == coaster.layout().profile();
        if !has_same_rails || old.config() != coaster.config() {
            self.restart(physics);
        }
    }

    /// Readies a train for a rider: in the station, or alone at a distance on the route, with the
    /// speed that it would have there.
    pub fn board(&mut self, at: Option<f64>, physics: &mut PhysicsWorld) {
        self.is_ridden = true;
        self.restart(physics);
        let Some(sample) = at.and_then(|distance| self.coaster.report.passing(distance)) else {
            return;
        };

        self.remove_bodies(physics);
        self.operation.trains.truncate(1);
        self.operation.trains[0].skip_loading(&self.operation.line);
        for _ in 0..(sample.time / STEP).round() as usize {
            self.operation.step(|_| UNTIL_DISPATCHED);
        }
        let ridden = &mut self.operation.trains[0];
        ridden.before = ridden.train.distance;
        self.is_poised = true;
    }

    /// Sends the rider's train off.
    pub fn dispatch(&mut self) {
        self.is_poised = false;
        if let Some(dwell) = &mut self.operation.trains[0].dwell {
            *dwell = dwell.min(0.0);
        }
    }

    pub fn lock_spin(&mut self, is_locked: bool) {
        self.operation.trains[0].is_spin_locked = is_locked && self.is_ridden;
    }

    /// Hands the rider's train back to the timetable.
    pub fn alight(&mut self, physics: &mut PhysicsWorld) {
        self.is_ridden = false;
        if self.wreck.is_none() {
            self.restart(physics);
        }
    }

    /// Call it before each step of the physics.
    pub fn step(&mut self, physics: &mut PhysicsWorld, random: &mut fastrand::Rng) {
        if self.wreck.is_some() || self.is_poised {
            return;
        }
        let dwell = |train: usize| {
            if self.is_ridden && train == 0 {
                return UNTIL_DISPATCHED;
            }
            within(DWELL_SECONDS, random)
        };
        let has_left_track = self.operation.step(dwell);
        if has_left_track {
            return self.derail(physics);
        }
        for (&car, pose) in self.cars.iter().zip(self.car_poses()) {
            physics.bodies[car].set_next_kinematic_position(body_pose(&pose));
        }
    }

    /// Call it after each step of the physics.
    pub fn follow_physics(&mut self, physics: &mut PhysicsWorld) {
        let Some(wreck) = &mut self.wreck else { return };
        wreck.follow(physics);
        if wreck.seconds > WRECK_SECONDS {
            self.restart(physics);
        }
    }

    /// The front of each train that is going faster than `speed`.
    pub fn trains_faster_than(&self, speed: f64) -> impl Iterator<Item = DVec3> {
        let trains = self.operation.trains.iter().map(|state| &state.train);
        let front = self.coaster.config().offset(0);
        trains
            .filter(move |train| self.wreck.is_none() && train.speed.abs() > speed)
            .map(move |train| self.coaster.layout().rails(train.distance + front).position)
    }

    pub fn state(&self) -> CircuitState {
        CircuitState {
            coaster: Arc::clone(&self.coaster),
            trains: self.operation.trains.clone(),
            wreck: self.wreck.as_ref().map(Wreck::motions),
            is_waiting: self.is_poised || self.operation.trains[0].dwell == Some(UNTIL_DISPATCHED),
        }
    }

    pub fn remove_bodies(&mut self, physics: &mut PhysicsWorld) {
        for car in self.cars.drain(..) {
            physics.remove_body(car);
        }
        if let Some(wreck) = self.wreck.take() {
            wreck.remove(physics);
        }
    }

    fn restart(&mut self, physics: &mut PhysicsWorld) {
        self.remove_bodies(physics);
        self.operation = in_station(&self.coaster, self.is_ridden);
        self.restarts += 1;
        self.is_poised = false;
    }

    /// Gives the cars bodies if a train is near to any of `movers`, and otherwise takes them away.
    /// Moving every car in the park would be most of the physics' work.
    pub fn be_solid_near(&mut self, movers: &[DVec3], physics: &mut PhysicsWorld) {
        if self.wreck.is_some() {
            return;
        }
        let reach = self.coaster.config().half_length() + SOLID_REACH;
        let is_near = |state: &TrainState| {
            let middle = self.coaster.layout().frame(state.train.distance).pose.position;
            movers.iter().any(|mover| mover.distance(middle) < reach)
        };
        if !self.operation.trains.iter().any(is_near) {
            self.remove_bodies(physics);
        } else if self.cars.is_empty() {
            self.add_cars(physics);
        }
    }

    /// Those of a train that has left the track.
    pub fn loose_cars(&self) -> impl Iterator<Item = DVec3> {
        self.wreck.iter().flat_map(Wreck::motions).map(|motion| motion.now.position)
    }

    fn add_cars(&mut self, physics: &mut PhysicsWorld) {
        let add = |pose: Pose| {
            let body = RigidBodyBuilder::kinematic_position_based().pose(body_pose(&pose));
            physics.insert(body, car_shape(self.coaster.layout().profile())).0
        };
        self.cars = self.car_poses().map(add).collect();
    }

    fn car_poses(&self) -> impl Iterator<Item = Pose> {
        self.operation.trains.iter().flat_map(|state| {
            let offsets = self.coaster.config().offsets();
            offsets.map(|offset| self.coaster.layout().rails(state.train.distance + offset))
        })
    }

    /// From where it was as this step began, since the physics is about to take the step.
    fn derail(&mut self, physics: &mut PhysicsWorld) {
        self.remove_bodies(physics);
        let TrainState { train, before, .. } = self.operation.trains[0];
        let layout = self.coaster.layout();
        let offsets = self.coaster.config().offsets();
        let frames: Vec<_> = offsets.map(|offset| layout.frame(before + offset)).collect();
        self.wreck = Some(Wreck::launch(&frames, layout.profile(), train.speed, physics));
    }
}

impl Carrier for Circuit {
    fn restarts(&self) -> u32 {
        self.restarts
    }

    fn vehicle_count(&self) -> usize {
        self.operation.trains.len()
    }

    fn laps(&self, train: usize) -> u32 {
        self.operation.trains[train].laps
    }

    fn open_vehicle(&self) -> Option<usize> {
        self.operation
            .trains
            .iter()
            .position(|state| state.bars == 0.0 && state.dwell.is_some_and(|dwell| dwell > 0.0))
    }

    fn hold(&mut self, train: usize) {
        if let Some(dwell) = &mut self.operation.trains[train].dwell {
            *dwell = dwell.max(HOLD_SECONDS);
        }
    }

    fn chest(&self, train: usize, seat: usize) -> Pose {
        let (row, column) = self.coaster.row_and_column(seat);
        let state = &self.operation.trains[train];
        let rails =
            self.coaster.layout().rails(state.train.distance + self.coaster.config().offset(row));
        self.coaster.chest(&rails, state.angle(row, 1.0), column)
    }

    fn moment(&self, train: usize, seat: usize) -> Option<Moment> {
        let (row, column) = self.coaster.row_and_column(seat);
        let config = self.coaster.config();
        let state = &self.operation.trains[train];
        let distance = state.train.distance + config.offset(row);
        let heartline = self.coaster.layout().frame(distance).pose;
        let forces = state.forces(&self.operation.line, row, self.coaster.kind.seat(column));
        let felt = Felt {
            forces: config.seating.as_shown(forces),
            speed: state.train.speed,
            height: heartline.position.y,
            upright: heartline.up.y,
        };
        // Seats that tilt in the station would feel like brakes.
        state.dwell.is_none().then_some(Moment { felt, distance })
    }

    fn has_player(&self) -> bool {
        self.is_ridden
    }
}

/// Trains that would not come back stay in the station.
fn in_station(coaster: &CompiledCoaster, is_ridden: bool) -> Operation {
    let leaves_by_itself = coaster.report.completes && !is_ridden;
    let dwell = if leaves_by_itself { FIRST_DWELL_SECONDS } else { UNTIL_DISPATCHED };
    Operation::new(&coaster.report, coaster.config().trains, dwell)
}

/// One coaster's trains after a step.
pub struct CircuitState {
    pub coaster: Arc<CompiledCoaster>,
    pub trains: Vec<TrainState>,
    /// The cars of a train that has left the track.
    pub wreck: Option<Vec<Motion>>,
    /// Whether the first train waits for a rider's word.
    pub is_waiting: bool,
}

impl CircuitState {
    /// Where a train's middle is on the route, at a share of the way through the step.
    pub fn distance(&self, train: usize, blend: f64) -> f64 {
        let state = &self.trains[train];
        state.before + (state.train.distance - state.before) * blend
    }

    /// The pose between the rails, `ahead` metres in front of the middle of a car.
    pub fn rails(&self, train: usize, row: usize, ahead: f64, blend: f64) -> Pose {
        if let Some(cars) = &self.wreck {
            return cars[row].at(blend).advanced(ahead);
        }
        let offset = self.coaster.config().offset(row);
        self.coaster.layout().rails(self.distance(train, blend) + offset + ahead)
    }

    /// The same, to a few centimetres, for what is far off.
    pub fn rough_rails(&self, train: usize, row: usize, ahead: f64, blend: f64) -> Pose {
        let offset = self.coaster.config().offset(row) + ahead;
        let rough = self.coaster.report.line.rough_rails(self.distance(train, blend), offset);
        rough
            .filter(|_| self.wreck.is_none())
            .unwrap_or_else(|| self.rails(train, row, ahead, blend))
    }
}
