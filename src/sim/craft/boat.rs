//! The speedboat: a rigid body that floats on eight points of its hull, and is steered by a couple.
//!
//! The hull's origin is amidships, on the waterline.

use glam::{DVec3, Vec3, Vec3Swizzles, dvec3, vec3};
use rapier3d::prelude::{
    ColliderBuilder, MassProperties, PhysicsWorld, RigidBody, RigidBodyBuilder,
};

use super::wake::Wake;
use super::{CraftParts, Environment, Vehicle, VehicleInput};
use crate::math::{Pose, approach};
use crate::park::Attraction;
use crate::park::land::WATER_LEVEL;
use crate::scene::water_height;
use crate::sim::physics::{Motion, TrackedBody, in_layer, layer};
use crate::train::{GRAVITY, STEP};

const MASS: f64 = 600.0;
const INERTIA: Vec3 = vec3(850.0, 950.0, 260.0);
const MASS_HEIGHT: f64 = -0.2;
/// The corners of the hull's right half.
const HALF_HULL: [Vec3; 5] = [
    vec3(0.0, 0.55, -2.5),
    vec3(0.0, -0.3, -1.5),
    vec3(0.9, 0.5, -0.9),
    vec3(0.9, 0.45, 2.1),
    vec3(0.7, -0.3, 2.1),
];

const DRAUGHT: f64 = 0.3;
const HALF_BEAM: f64 = 0.75;
/// How far aft each pair of floating points is. Their mean is zero.
const RIBS: [f64; 4] = [-1.8, -0.6, 0.6, 1.8];
const FLOATS: usize = 2 * RIBS.len();
/// The lift grows until a point is this many draughts deep.
const DEEPEST_LIFT: f64 = 3.0;
/// Per second.
const HEAVE_DAMPING: f64 = 5.0;
/// With its up direction lower than this, the air under its deck rolls it back.
const CAPSIZED_UP: f64 = 0.6;

const PROPELLER: DVec3 = dvec3(0.0, -0.55, 2.1);
/// The propeller has its full grip this many metres under.
const PROPELLER_BITE: f64 = 0.1;
/// Thrust from low down, and the water that piles up under the bow, both raise the bow, as if the
/// thrust acted this much lower still.
const THRUST_DROP: f64 = 0.55;
const THRUST: f64 = 4.6 * MASS;
/// Shares of the thrust.
const ASTERN: f64 = -0.5;
const BOOST: f64 = 0.7;
/// The wheel's travel in a second.
const HELM_RATE: f64 = 3.0;
/// The throttle's travel in a second.
const THROTTLE_RATE: f64 = 2.0;
/// A full boost lifts the bow clear, and the boat pivots this much farther aft, up to a limit.
const BOOST_SHIFT: f64 = 0.4;
const AFTMOST_PIVOT: f64 = 1.3;

const STEERING_TORQUE: f64 = 2400.0;
/// Deceleration for each metre a second: sideways, ahead, and ahead for the square of that.
const KEEL_DRAG: f64 = 3.0;
const HULL_DRAG: f64 = 0.15;
const WAVE_DRAG: f64 = 0.016;
/// The keel acts at two points, this far ahead of the pivot and behind it.
const KEEL_REACH: f64 = 1.2;
/// A V-shaped hull is pushed square to its bottom, along a line that passes this far above its
/// centre of mass, and so it leans into a turn.
const LEAN_LEVER: f64 = 0.45;

/// A force, and the point that it acts at.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub force: DVec3,
    pub point: DVec3,
}

pub struct Boat {
    hull: TrackedBody,
    throttle: f64,
    /// Where the wheel is. It follows the steering, for the look of it alone.
    helm: f64,
    boost: f64,
    /// Metres aft of amidships.
    pivot: f64,
    wake: Wake,
}

impl Boat {
    pub fn new(physics: &mut PhysicsWorld) -> Self {
        let mirrored = |corner: Vec3| [corner, corner.with_x(-corner.x)];
        let corners: Vec<Vec3> = HALF_HULL.into_iter().flat_map(mirrored).collect();
        let shape = ColliderBuilder::convex_hull(&corners)
            .expect("the hull has volume")
            .density(0.0)
            .friction(0.3)
            .restitution(0.3)
            .collision_groups(in_layer(layer::CRAFT));
        let (handle, _) = physics.insert(RigidBodyBuilder::dynamic().can_sleep(false), shape);
        let hull = TrackedBody::new(handle, physics);
        let mut boat =
            Self { hull, throttle: 0.0, helm: 0.0, boost: 0.0, pivot: 0.0, wake: Wake::default() };
        boat.move_pivot(0.0, physics);
        boat
    }

    /// A couple turns a body about its centre of mass wherever it acts, so that is what moves.
    fn move_pivot(&mut self, pivot: f64, physics: &mut PhysicsWorld) {
        self.pivot = pivot;
        let centre = dvec3(0.0, MASS_HEIGHT, pivot).as_vec3();
        let body = &mut physics.bodies[self.hull.handle];
        body.set_additional_mass_properties(
            MassProperties::new(centre, MASS as f32, INERTIA),
            true,
        );
        body.recompute_mass_properties_from_colliders(&physics.colliders);
    }

    /// A point of the hull, level with its centre of mass and measured from there.
    fn beside_pivot(&self, right: f64, aft: f64) -> DVec3 {
        self.hull.motion.now.point(dvec3(right, MASS_HEIGHT, self.pivot + aft))
    }

    /// Two equal and opposite forces, one on each side of the pivot.
    pub(super) fn couple(&self, torque: f64) -> [Push; 2] {
        [-1.0, 1.0].map(|side| Push {
            force: self.hull.motion.now.forward * -side * torque / (2.0 * HALF_BEAM),
            point: self.beside_pivot(side * HALF_BEAM, 0.0),
        })
    }

    /// The lift at each floating point. The hull is fuller where the weight is, so it floats level.
    fn buoyancy(&self, body: &RigidBody, environment: &Environment) -> [Push; FLOATS] {
        let spread = RIBS.iter().map(|aft| aft * aft).sum::<f64>() / RIBS.len() as f64;
        std::array::from_fn(|index| {
            let aft = RIBS[index / 2];
            let right = if index % 2 == 0 { -HALF_BEAM } else { HALF_BEAM };
            let point = self.hull.motion.now.point(dvec3(right, -DRAUGHT, aft));
            let share = (1.0 + aft * self.pivot / spread).max(0.1) / FLOATS as f64;
            let sunk = depth(point, environment) / DRAUGHT;
            let damping = HEAVE_DAMPING * velocity_at(body, point).y * sunk.min(1.0);
            let lift = GRAVITY * sunk.min(DEEPEST_LIFT) - damping;
            Push { force: DVec3::Y * MASS * share * lift.max(0.0), point }
        })
    }

    /// What the water does to a hull that is `wet` from 0 to 1.
    fn drag(&self, body: &RigidBody, wet: f64, keel: f64) -> [Push; 3] {
        let pose = self.hull.motion.now;
        let sideways = |aft: f64| {
            let point = self.beside_pivot(0.0, aft);
            let slip = velocity_at(body, point).dot(pose.right());
            let force = -pose.right() * slip * MASS * KEEL_DRAG * keel * wet / 2.0;
            Push { force, point: point + pose.up * LEAN_LEVER }
        };
        let speed = self.hull.velocity.dot(pose.forward);
        let ahead = Push {
            force: -pose.forward * speed * (HULL_DRAG + WAVE_DRAG * speed.abs()) * MASS * wet,
            point: self.beside_pivot(0.0, 0.0),
        };
        [sideways(-KEEL_REACH), sideways(KEEL_REACH), ahead]
    }

    fn thrust(&self, power: f64, environment: &Environment) -> Push {
        let pose = self.hull.motion.now;
        let propeller = pose.point(PROPELLER);
        let bite = (depth(propeller, environment) / PROPELLER_BITE).min(1.0);
        let thrust = THRUST * power * (self.throttle + BOOST * self.boost) * bite;
        Push { force: pose.forward * thrust, point: propeller - pose.up * THRUST_DROP }
    }

    fn righting_torque(&self, environment: &Environment) -> DVec3 {
        let pose = self.hull.motion.now;
        let is_in_water = depth(pose.position - DVec3::Y, environment) > 0.0;
        let heel = if is_in_water { (CAPSIZED_UP - pose.up.y).max(0.0) } else { 0.0 };
        pose.up.cross(DVec3::Y).normalize_or(pose.forward) * heel * MASS * GRAVITY
    }
}

fn velocity_at(body: &RigidBody, point: DVec3) -> DVec3 {
    body.velocity_at_point(point.as_vec3()).as_dvec3()
}

/// How far a point is under the waves; zero over land.
fn depth(point: DVec3, environment: &Environment) -> f64 {
    const SHALLOWEST_WATER: f64 = 0.1;
    if environment.ground.height(point.xz()) >= WATER_LEVEL - SHALLOWEST_WATER {
        return 0.0;
    }
    (water_height(point.xz(), environment.time) - point.y).max(0.0)
}

impl Vehicle for Boat {
    fn step(
        &mut self,
        input: VehicleInput,
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        let pose = self.hull.motion.now;
        let input = input.without_aim(&pose);
        self.helm = approach(self.helm, input.steer, HELM_RATE * STEP);
        self.throttle = approach(self.throttle, input.throttle.max(ASTERN), THROTTLE_RATE * STEP);
        self.boost = approach(self.boost, f64::from(input.boost), STEP);
        let pivot = (attraction.tuned("pivot") + BOOST_SHIFT * self.boost).min(AFTMOST_PIVOT);
        if pivot != self.pivot {
            self.move_pivot(pivot, physics);
        }

        let body = &mut physics.bodies[self.hull.handle];
        let lifts = self.buoyancy(body, environment);
        let lift: f64 = lifts.iter().map(|lift| lift.force.y).sum();
        let wet = (lift / (MASS * GRAVITY)).min(1.0);
        let drags = self.drag(body, wet, attraction.tuned("keel"));
        let steering =
            self.couple(STEERING_TORQUE * attraction.tuned("steering") * input.steer * wet);
        let thrust = self.thrust(attraction.tuned("power"), environment);

        body.reset_forces(true);
        body.reset_torques(true);
        for push in lifts.into_iter().chain(drags).chain(steering).chain([thrust]) {
            body.add_force_at_point(push.force.as_vec3(), push.point.as_vec3(), true);
        }
        body.add_torque(self.righting_torque(environment).as_vec3(), true);
        self.wake.follow(&pose, self.hull.velocity * wet, environment.time);
    }

    fn follow_physics(&mut self, physics: &PhysicsWorld) {
        self.hull.follow(physics);
    }

    fn motion(&self) -> Motion {
        self.hull.motion
    }

    fn velocity(&self) -> DVec3 {
        self.hull.velocity
    }

    fn set_down(
        &mut self,
        pose: Pose,
        attraction: &Attraction,
        _: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        self.move_pivot(attraction.tuned("pivot"), physics);
        self.hull.set_down(pose, physics);
        self.throttle = 0.0;
        self.boost = 0.0;
    }

    fn remove(&self, physics: &mut PhysicsWorld) {
        physics.remove_body(self.hull.handle);
    }

    fn parts(&self) -> CraftParts {
        CraftParts::Boat {
            effort: self.throttle.abs() + 0.6 * self.boost,
            helm: self.helm,
            wake: self.wake.splashes(),
        }
    }
}
