//! The trains, the craft, the gulls, the guests and the walker, stepped together. Given the same park, seed,
//! commands and input, it does exactly the same.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rapier3d::prelude::PhysicsWorld;

use super::carrier::Carrier;
use super::circuit::Circuit;
use super::course::Course;
use super::craft::{Environment, VehicleInput};
use super::guests::{Attention, Carriers, Crowd, Digest, GUEST_STEP, PlayerSeat, Sights};
use super::physics::empty_world;
use super::snapshot::Snapshot;
use super::static_colliders::StaticColliders;
use super::walker::{WalkInput, Walker};
use crate::catalog::CraftPhysics;
use crate::document::CompiledPark;
use crate::math::Area;
use crate::park::{Attraction, AttractionId, CoasterId};
use crate::train::STEP;

/// A train that is faster than this, in metres a second, scares gulls.
const ROARING_SPEED: f64 = 12.0;
const SHOOING_SECONDS: f64 = 1.0;
/// A ride that is joined within these seconds of its start is a whole one.
const LATEST_WHOLE_RIDE: f64 = 1.0;
const STEPS_A_GUEST_STEP: u64 = (GUEST_STEP / STEP + 0.5) as u64;

pub enum WorldCommand {
    /// Starts afresh in another park. Only the clock carries on.
    Open(Arc<CompiledPark>),
    /// Keeps up with an edit of the same park.
    Follow(Arc<CompiledPark>),
    /// Readies a train for a rider: in the station, or at a distance on the route.
    Board {
        coaster: CoasterId,
        at: Option<f64>,
    },
    Dispatch(CoasterId),
    Alight(CoasterId),
    /// Whether the tubs of the rider's train are kept facing forward.
    LockSpin(CoasterId, bool),
    /// Brings a craft to where a driver takes it over.
    ResetCraft(AttractionId),
    StartWalking {
        near: DVec2,
        yaw: f64,
    },
    StopWalking,
    Teleport(DVec2),
    WalkTo(DVec2),
    /// Scares off the gulls near the player.
    Shoo,
    /// Fills the park with this many guests, or as many as its rides draw. More come by themselves.
    OpenGates(Option<usize>),
    CloseGates,
    Attend(Attention),
    /// Shows what the other commands have done, though the clock stands still.
    Refresh,
}

impl WorldCommand {
    /// Whether it is given while the view is dark, so that the picture may jump to its result.
    pub fn is_cut(&self) -> bool {
        matches!(
            self,
            Self::Open(_)
                | Self::Board { .. }
                | Self::ResetCraft(_)
                | Self::StartWalking { .. }
                | Self::Refresh
        )
    }
}

/// What the player goes on asking for, until they ask for something else.
#[derive(Clone, Copy, Default)]
pub struct PlayerInput {
    pub aboard: Option<Aboard>,
    pub on_foot: Option<WalkInput>,
    pub seat: Option<PlayerSeat>,
}

#[derive(Clone, Copy)]
pub struct Aboard {
    pub attraction: AttractionId,
    /// `None` for a passenger.
    pub controls: Option<VehicleInput>,
    /// Whether the craft is kept at its start.
    pub is_held: bool,
}

pub struct World {
    park: Arc<CompiledPark>,
    seed: u64,
    random: fastrand::Rng,
    steps: u64,
    cuts: u64,
    physics: Box<PhysicsWorld>,
    static_colliders: StaticColliders,
    environment: Environment,
    circuits: Vec<Circuit>,
    courses: Vec<Course>,
    walker: Option<Walker>,
    crowd: Option<Crowd>,
    /// The time until which the player is shooing gulls.
    shooing_until: f64,
}

impl World {
    pub fn new(park: Arc<CompiledPark>, seed: u64) -> Self {
        let mut physics = empty_world();
        let mut world = Self {
            seed,
            random: fastrand::Rng::with_seed(seed),
            steps: 0,
            cuts: 0,
            static_colliders: StaticColliders::new(park.land(), &mut physics),
            physics,
            environment: Environment::new(park.ground().clone()),
            circuits: Vec::new(),
            courses: Vec::new(),
            walker: None,
            crowd: None,
            shooing_until: 0.0,
            park: Arc::clone(&park),
        };
        world.follow(park);
        world
    }

    /// Seconds, at the end of the last step.
    pub fn time(&self) -> f64 {
        self.steps as f64 * STEP
    }

    pub fn apply(&mut self, command: WorldCommand) {
        self.cuts += u64::from(command.is_cut());
        match command {
            WorldCommand::Open(park) => {
                *self = Self { steps: self.steps, cuts: self.cuts, ..Self::new(park, self.seed) };
            }
            WorldCommand::Follow(park) => self.follow(park),
            WorldCommand::Board { coaster, at } => {
                self.with_circuit(coaster, |circuit, physics| circuit.board(at, physics));
                // Part of a ride is worth no ticket, and guests could not judge it.
                let report = self.park.coaster(coaster).map(|coaster| &coaster.report);
                let start = report.zip(at).and_then(|(report, at)| report.passing(at));
                let is_whole = start.is_none_or(|sample| sample.time < LATEST_WHOLE_RIDE);
                if let Some(crowd) = self.crowd.as_mut().filter(|_| is_whole) {
                    crowd.join_player(
                        coaster,
                        &mut Carriers { circuits: &mut self.circuits, courses: &mut self.courses },
                    );
                }
            }
            WorldCommand::Dispatch(coaster) => {
                self.with_circuit(coaster, |circuit, _| circuit.dispatch())
            }
            WorldCommand::Alight(coaster) => self.with_circuit(coaster, Circuit::alight),
            WorldCommand::LockSpin(coaster, is_locked) => {
                self.with_circuit(coaster, |circuit, _| circuit.lock_spin(is_locked));
            }
            WorldCommand::ResetCraft(attraction) => {
                if let Some(course) =
                    self.courses.iter_mut().find(|each| each.attraction.id == attraction)
                {
                    course.reset(&self.environment, &mut self.physics);
                }
            }
            WorldCommand::StartWalking { near, yaw } => {
                self.stop_walking();
                self.walker = Some(Walker::new(near, yaw, &self.park.landscape, &mut self.physics));
            }
            WorldCommand::StopWalking => self.stop_walking(),
            WorldCommand::Teleport(place) => {
                if let Some(walker) = &mut self.walker {
                    walker.teleport(place, &self.park.landscape, &self.physics);
                }
            }
            WorldCommand::WalkTo(place) => {
                if let Some(walker) = &mut self.walker {
                    walker.send(place, &self.park.landscape, &self.physics);
                }
            }
            WorldCommand::Shoo => self.shooing_until = self.time() + SHOOING_SECONDS,
            WorldCommand::OpenGates(count) => {
                self.crowd = Some(Crowd::new(Arc::clone(&self.park), count, self.seed, self.time()))
            }
            WorldCommand::CloseGates => self.close_gates(),
            WorldCommand::Attend(attention) => {
                if let Some(crowd) = &mut self.crowd {
                    crowd.attend(attention);
                }
            }
            WorldCommand::Refresh => {}
        }
    }

    /// Moves on by [`STEP`].
    pub fn step(&mut self, input: &PlayerInput) {
        self.survey(input);
        if self.steps.is_multiple_of(STEPS_A_GUEST_STEP) {
            self.step_guests(input);
            self.choose_solid_trains();
        }
        let physics = &mut *self.physics;
        for circuit in &mut self.circuits {
            circuit.step(physics, &mut self.random);
        }
        for course in &mut self.courses {
            let aboard = input.aboard.filter(|aboard| aboard.attraction == course.attraction.id);
            if aboard.is_some_and(|aboard| aboard.is_held) {
                course.reset(&self.environment, physics);
                continue;
            }
            if aboard.is_none() && course.serve_guests(&self.environment, physics) {
                continue;
            }
            course.step(aboard.and_then(|aboard| aboard.controls), &self.environment, physics);
        }
        if let Some(walker) = &mut self.walker {
            walker.step(input.on_foot, &self.park.landscape, physics);
        }

        physics.step();
        self.steps += 1;

        for circuit in &mut self.circuits {
            circuit.follow_physics(physics);
        }
        for course in &mut self.courses {
            course.vehicle.follow_physics(physics);
        }
    }

    fn step_guests(&mut self, input: &PlayerInput) {
        let time = self.time();
        let Some(crowd) = &mut self.crowd else { return };
        let sights = Sights {
            fast_trains: &self.environment.scares,
            walker: self.walker.as_ref().map(|walker| walker.state.feet),
            player_seat: input.seat,
        };
        crowd.step(
            time,
            &mut Carriers { circuits: &mut self.circuits, courses: &mut self.courses },
            sights,
        );
    }

    fn choose_solid_trains(&mut self) {
        let craft = self.courses.iter().filter(|course| !course.attraction.craft.flies());
        let mut movers = Vec::from_iter(craft.map(|course| course.vehicle.motion().now.position));
        movers.extend(self.walker.as_ref().map(|walker| walker.state.feet));
        movers.extend(self.circuits.iter().flat_map(Circuit::loose_cars));
        for circuit in &mut self.circuits {
            circuit.be_solid_near(&movers, &mut self.physics);
        }
    }

    fn close_gates(&mut self) {
        self.crowd = None;
        for course in &mut self.courses {
            course.call(false);
        }
    }

    /// `None` while the gates are closed.
    pub fn digest(&self) -> Option<&Digest> {
        Some(self.crowd.as_ref()?.digest())
    }

    /// Steps until the clock has reached `time`, with the player's hands off.
    pub fn run_until(&mut self, time: f64) {
        while self.time() < time {
            self.step(&PlayerInput::default());
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            time: self.time(),
            cuts: self.cuts,
            circuits: self.circuits.iter().map(Circuit::state).collect(),
            craft: self.courses.iter().map(Course::state).collect(),
            walker: self.walker.as_ref().map(|walker| walker.state),
            crowd: self.crowd.as_ref().map(Crowd::state),
        }
    }

    /// Notes the time, and whom the gulls follow and flee from.
    fn survey(&mut self, input: &PlayerInput) {
        let time = self.time();
        let quarry = self.quarry(input);
        let environment = &mut self.environment;
        environment.time = time;
        environment.quarry = quarry;
        environment.scares.clear();
        for circuit in &self.circuits {
            environment.scares.extend(circuit.trains_faster_than(ROARING_SPEED));
        }
        if time < self.shooing_until {
            environment.scares.extend(quarry);
        }
    }

    fn quarry(&self, input: &PlayerInput) -> Option<DVec3> {
        if input.on_foot.is_some() {
            return Some(self.walker.as_ref()?.state.feet);
        }
        let attraction = input.aboard?.attraction;
        let course = self.courses.iter().find(|course| course.attraction.id == attraction)?;
        let craft = &course.attraction.craft;
        (craft.physics == CraftPhysics::Boat).then(|| course.vehicle.motion().now.point(craft.eyes))
    }

    fn follow(&mut self, park: Arc<CompiledPark>) {
        let land_changed = self.park.land().changes(park.land());
        self.static_colliders.follow_land(park.land(), &mut self.physics);
        self.static_colliders.follow_supports(&park.coasters, &mut self.physics);
        let track = park.coasters.iter().flat_map(|coaster| coaster.track_model.outline());
        self.environment.track = track.map(|point| (point.as_dvec3(), point.as_dvec3())).collect();
        self.environment.ground = park.ground().clone();
        if let Some(crowd) = &mut self.crowd {
            crowd.follow(Arc::clone(&park));
        }
        self.park = park;
        self.follow_coasters();
        self.follow_attractions(land_changed);
    }

    fn follow_coasters(&mut self) {
        let is_gone = |circuit: &mut Circuit| self.park.coaster(circuit.coaster.id).is_none();
        for mut circuit in self.circuits.extract_if(.., is_gone) {
            circuit.remove_bodies(&mut self.physics);
        }
        for coaster in &self.park.coasters {
            match self.circuits.iter_mut().find(|circuit| circuit.coaster.id == coaster.id) {
                Some(circuit) => circuit.follow_edit(coaster, &mut self.physics),
                None => self.circuits.push(Circuit::new(Arc::clone(coaster))),
            }
        }
    }

    /// A craft starts afresh if its home has moved, or the land on its course has changed.
    fn follow_attractions(&mut self, land_changed: Area) {
        let design = &self.park.design;
        let carries_on = |old: &Attraction| {
            let has_same_home = design.attraction(old.id).is_some_and(|new| new.place == old.place);
            has_same_home && !Area::under(old.gates.iter().copied()).meets(land_changed)
        };
        for course in self.courses.extract_if(.., |course| !carries_on(&course.attraction)) {
            course.vehicle.remove(&mut self.physics);
        }
        for attraction in &design.attractions {
            match self.courses.iter_mut().find(|course| course.attraction.id == attraction.id) {
                Some(course) => course.follow_edit(attraction),
                None => {
                    self.courses.push(Course::new(attraction, &self.environment, &mut self.physics))
                }
            }
        }
    }

    fn with_circuit(
        &mut self,
        coaster: CoasterId,
        change: impl FnOnce(&mut Circuit, &mut PhysicsWorld),
    ) {
        if let Some(circuit) = self.circuits.iter_mut().find(|each| each.coaster.id == coaster) {
            change(circuit, &mut self.physics);
        }
    }

    fn stop_walking(&mut self) {
        if let Some(walker) = self.walker.take() {
            walker.remove(&mut self.physics);
        }
    }
}

#[cfg(test)]
impl World {
    pub(super) fn crowd(&self) -> &Crowd {
        self.crowd.as_ref().expect("the gates are open")
    }
}
