//! The tank: a convex hull on twelve sprung wheels, steered by the speeds of its two belts.

use glam::{DVec3, FloatExt, Vec3, dvec3, vec3};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, MassProperties, PhysicsWorld, RigidBody,
    RigidBodyBuilder,
};

use super::proving_ground::{Obstacle, ProvingGround};
use super::running_gear::{Belt, DROOP};
use super::{CraftParts, Environment, Vehicle, VehicleInput};
use crate::math::{Pose, approach};
use crate::park::Attraction;
use crate::sim::physics::{Motion, TrackedBody, in_layer, in_layer_meeting, layer};
use crate::train::{GRAVITY, STEP};

const MASS: f64 = 8000.0;
const CENTRE_OF_MASS: Vec3 = vec3(0.0, 0.7, 0.0);
const INERTIA: Vec3 = vec3(16_000.0, 18_000.0, 7000.0);
const MASS_A_WHEEL: f64 = MASS / (2 * Belt::WHEELS) as f64;
/// The corners of a quarter of the hull.
const QUARTER_HULL: [Vec3; 3] = [vec3(0.95, 0.6, 1.9), vec3(1.5, 1.0, 2.65), vec3(1.2, 1.6, 2.0)];
/// Other craft and crates meet a box. The sloping nose would ride up them, and leave the belts in
/// the air.
const FENDER_HALF_SIZE: Vec3 = vec3(1.5, 0.7, 2.65);
const FENDER_MIDDLE: Vec3 = vec3(0.0, 0.9, 0.0);
/// A corner of the ground that it stands on.
const FOOTPRINT: DVec3 = dvec3(1.5, 0.0, 2.5);
/// A driver starts this many metres before the first gate.
const RUN_UP: f64 = 14.0;

/// Speeds, in metres a second.
const TOP_SPEED: f64 = 8.0;
/// Of each belt, in a turn on the spot, which gives way to braking one belt by the second speed.
const SPIN_SPEED: f64 = 1.7;
const ROLLING_SPEED: f64 = 2.5;
/// Above this, the throttle against the way that it is going only brakes.
const CREEPING_SPEED: f64 = 0.3;
/// A share of the top speed.
const REVERSE: f64 = -0.5;
/// The inner belt is braked by up to this share, and at speed by no more than the second figure
/// over the speed, or the tank would spin out.
const INNER_BRAKING: f64 = 0.7;
const SPIN_OUT: f64 = 10.0;
/// How fast a belt's speed is raised and lowered, in metres a second squared.
const DRIVING: f64 = 3.0;
const BRAKING: f64 = 7.0;

/// Coefficients of friction: along the belt, across it, and across it at full steering.
const TRACTION: f64 = 1.0;
const SIDE_GRIP: f64 = 0.9;
const SKIDDING_GRIP: f64 = 0.42;
/// Rates, per second: of giving up that grip, of taking up slip, and of the springs' damping.
const SKID_RATE: f64 = 3.0;
const BITE: f64 = 12.0;
const DAMPING: f64 = 7.0;

pub struct Tank {
    hull: TrackedBody,
    pub(super) belts: [Belt; 2],
    /// How far the sideways grip has been given up for steering, from 0 to 1.
    pub(super) skid: f64,
    ground: ProvingGround,
}

/// What can be seen of a tank besides its hull.
pub struct TankParts {
    pub belts: [Belt; 2],
    /// How far forward each belt's lever is pushed, where 1 is full speed.
    pub levers: [f64; 2],
    pub obstacles: Vec<Obstacle>,
}

/// What is the same for every wheel in a step.
struct Suspension {
    hull: Pose,
    stiffness: f64,
    side_grip: f64,
    /// The force on each grounded wheel with which the brakes hold, before anything has slipped.
    holding: DVec3,
}

impl Tank {
    pub fn new(
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) -> Self {
        let quarters = |corner: Vec3| mirrored(corner.as_dvec3()).map(|corner| corner.as_vec3());
        let corners: Vec<Vec3> = QUARTER_HULL.into_iter().flat_map(quarters).collect();
        let shape = ColliderBuilder::convex_hull(&corners)
            .expect("the hull has volume")
            .density(0.0)
            .friction(0.2)
            .collision_groups(in_layer(layer::CRAFT));
        let mass = MassProperties::new(CENTRE_OF_MASS, MASS as f32, INERTIA);
        let body = RigidBodyBuilder::dynamic().can_sleep(false).additional_mass_properties(mass);
        let (handle, _) = physics.insert(body, shape);
        let fender =
            ColliderBuilder::cuboid(FENDER_HALF_SIZE.x, FENDER_HALF_SIZE.y, FENDER_HALF_SIZE.z)
                .translation(FENDER_MIDDLE)
                .friction(0.0)
                .friction_combine_rule(CoefficientCombineRule::Min)
                .density(0.0)
                .collision_groups(in_layer_meeting(layer::CRAFT, layer::CRAFT | layer::LOOSE));
        physics.insert_collider(fender, Some(handle));
        Self {
            hull: TrackedBody::new(handle, physics),
            belts: Belt::pair(),
            skid: 0.0,
            ground: ProvingGround::new(attraction, &environment.ground, physics),
        }
    }

    /// Sets the speed that each belt is held to.
    fn govern(&mut self, input: VehicleInput, attraction: &Attraction) {
        let power = attraction.tuned("power");
        let speed = self.hull.velocity.dot(self.hull.motion.now.forward);
        let is_braking = input.throttle * speed < 0.0 && speed.abs() > CREEPING_SPEED;
        let throttle = if is_braking { 0.0 } else { input.throttle.max(REVERSE) };
        let wanted = throttle * TOP_SPEED * power.sqrt();
        let at_rest = 1.0 - (wanted.abs().max(speed.abs()) / ROLLING_SPEED).min(1.0);
        let braked = (INNER_BRAKING * wanted.abs()).min(SPIN_OUT / speed.abs()).copysign(wanted);
        for belt in &mut self.belts {
            let inward = belt.side * input.steer * attraction.tuned("steering");
            let goal = wanted - braked * inward.max(0.0) - inward * SPIN_SPEED * at_rest;
            let is_slowing = (goal - belt.demand) * belt.demand < 0.0;
            let rate = if is_slowing { BRAKING } else { DRIVING * power };
            belt.demand = approach(belt.demand, goal, STEP * rate);
        }
        self.skid = approach(self.skid, input.steer.abs(), STEP * SKID_RATE);
    }
}

impl Suspension {
    /// Springs carry the hull, and each grounded wheel grips in proportion to its load.
    fn bear_on(&self, belt: &mut Belt, body: &mut RigidBody) {
        let hull = &self.hull;
        for index in 0..Belt::WHEELS {
            let contact = hull.point(belt.hub(index, belt.wheels[index].lift - Belt::WHEEL_RADIUS));
            let wheel = &mut belt.wheels[index];
            if !wheel.is_grounded {
                wheel.speed = belt.demand;
                continue;
            }
            let velocity = body.velocity_at_point(contact.as_vec3()).as_dvec3();
            wheel.speed = velocity.dot(hull.forward);

            let spring = GRAVITY * (1.0 + wheel.lift / DROOP * self.stiffness);
            let damping = DAMPING * self.stiffness.sqrt() * velocity.dot(hull.up);
            let load = (MASS_A_WHEEL * (spring - damping)).max(0.0);
            let traction = self.friction(hull.forward, wheel.speed - belt.demand, TRACTION * load);
            let grip =
                self.friction(hull.right(), velocity.dot(hull.right()), self.side_grip * load);
            let force = hull.up * load + traction + grip;
            body.add_force_at_point(force.as_vec3(), contact.as_vec3(), true);
        }
        belt.travel += belt.speed() * STEP;
    }

    fn friction(&self, along: DVec3, slip: f64, limit: f64) -> DVec3 {
        let wanted = self.holding.dot(along) - slip * BITE * MASS_A_WHEEL;
        along * wanted.clamp(-limit, limit)
    }
}

/// A point, and its images to the left and to the front.
fn mirrored(point: DVec3) -> [DVec3; 4] {
    let DVec3 { x, y, z } = point;
    [point, dvec3(x, y, -z), dvec3(-x, y, z), dvec3(-x, y, -z)]
}

impl Vehicle for Tank {
    fn step(
        &mut self,
        input: VehicleInput,
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        let hull = self.hull.motion.now;
        self.govern(input.without_aim(&hull), attraction);
        for belt in &mut self.belts {
            belt.find_ground(&hull, &environment.ground, physics);
        }
        let grounded: usize = self.belts.iter().map(Belt::grounded_wheels).sum();
        let suspension = Suspension {
            hull,
            stiffness: attraction.tuned("springs"),
            side_grip: SIDE_GRIP.lerp(SKIDDING_GRIP, self.skid) * attraction.tuned("grip"),
            holding: DVec3::Y * GRAVITY * MASS / grounded.max(1) as f64,
        };
        let body = &mut physics.bodies[self.hull.handle];
        body.reset_forces(true);
        body.reset_torques(true);
        for belt in &mut self.belts {
            suspension.bear_on(belt, body);
        }
    }

    fn follow_physics(&mut self, physics: &PhysicsWorld) {
        self.hull.follow(physics);
        self.ground.follow_physics(physics);
    }

    fn motion(&self) -> Motion {
        self.hull.motion
    }

    fn velocity(&self) -> DVec3 {
        self.hull.velocity
    }

    /// Its home is the middle of its course, from where every gate is edge on.
    fn start(&self, attraction: &Attraction, environment: &Environment) -> Pose {
        attraction.gate(0, &environment.ground).advanced(-RUN_UP)
    }

    fn set_down(
        &mut self,
        pose: Pose,
        _: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        let headrooms =
            mirrored(FOOTPRINT).map(|corner| environment.ground.headroom(pose.point(corner)));
        let buried = -headrooms.into_iter().fold(0.0, f64::min);
        self.hull.set_down(Pose { position: pose.position + DVec3::Y * buried, ..pose }, physics);
        self.belts = Belt::pair();
        self.ground.restack(physics);
    }

    fn remove(&self, physics: &mut PhysicsWorld) {
        physics.remove_body(self.hull.handle);
        self.ground.remove(physics);
    }

    fn parts(&self) -> CraftParts {
        CraftParts::Tank(Box::new(TankParts {
            belts: self.belts,
            levers: self.belts.map(|belt| belt.demand / TOP_SPEED),
            obstacles: self.ground.obstacles(),
        }))
    }
}
