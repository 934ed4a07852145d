//! One side of a tank: its sprung road wheels, and the belt that runs round them.
//!
//! The measurements are the model's, whose origin is on the ground when the tank is at rest.

use glam::{DVec3, Vec3Swizzles};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, Collider, PhysicsWorld, Pose as BodyPose, QueryFilter};

use crate::math::Pose;
use crate::park::Terrain;
use crate::scene::BeltLook;

/// How far a wheel can hang below its place at rest, and rise above it.
pub const DROOP: f64 = 0.2;
const BUMP: f64 = 0.45;
/// The belt hangs this much below a wheel that is in the air.
const SAG: f64 = 0.06;
const TYRE_RADIUS: f64 = BeltLook::WHEEL_RADIUS + BeltLook::THICKNESS;

#[derive(Clone, Copy, Default)]
pub struct Wheel {
    /// Above its place at rest.
    pub lift: f64,
    pub is_grounded: bool,
    /// At its rim, in metres a second.
    pub speed: f64,
}

impl Wheel {
    /// How far the belt under it is above its place at rest.
    pub fn belt_lift(&self) -> f64 {
        if self.is_grounded { self.lift } else { self.lift - SAG }
    }
}

#[derive(Clone, Copy)]
pub struct Belt {
    /// -1 on the left, and 1 on the right.
    pub side: f64,
    /// From the front.
    pub wheels: [Wheel; Self::WHEELS],
    /// The speed that the engine and the brake are holding it to.
    pub demand: f64,
    /// How many metres of it have gone round.
    pub travel: f64,
}

impl Belt {
    pub const WHEELS: usize = BeltLook::WHEELS;
    pub const WHEEL_RADIUS: f64 = BeltLook::WHEEL_RADIUS;

    /// The left and the right, at rest.
    pub(super) fn pair() -> [Self; 2] {
        [-1.0, 1.0].map(|side| Self { side, wheels: Default::default(), demand: 0.0, travel: 0.0 })
    }

    /// A wheel's centre, in the hull's space.
    pub fn hub(&self, wheel: usize, lift: f64) -> DVec3 {
        BeltLook::hub(self.side, wheel, lift)
    }

    /// Lowers each wheel until it meets something.
    pub(super) fn find_ground(&mut self, hull: &Pose, ground: &Terrain, physics: &PhysicsWorld) {
        let tyre = Ball::new(TYRE_RADIUS as f32);
        let reach = ShapeCastOptions::with_max_time_of_impact((BUMP + DROOP) as f32);
        // A cast at the terrain would cost more than all the rest of the world's step.
        let is_obstacle = |_, collider: &Collider| collider.shape().as_heightfield().is_none();
        let obstacles = QueryFilter::only_fixed().predicate(&is_obstacle);
        for index in 0..Self::WHEELS {
            let top = hull.point(self.hub(index, BUMP));
            let hit = physics.cast_shape(
                &BodyPose::from_translation(top.as_vec3()),
                -hull.up.as_vec3(),
                &tyre,
                reach,
                obstacles,
            );
            let to_obstacle = hit.map_or(f64::INFINITY, |(_, hit)| hit.time_of_impact.into());
            let travel = to_obstacle.min(travel_to_terrain(top, -hull.up, ground));
            let wheel = &mut self.wheels[index];
            wheel.is_grounded = travel <= BUMP + DROOP;
            wheel.lift = (BUMP - travel).max(-DROOP);
        }
    }

    pub fn grounded_wheels(&self) -> usize {
        self.wheels.iter().filter(|wheel| wheel.is_grounded).count()
    }

    /// The mean of the wheels that are on the ground, or of all of them if none is.
    pub fn speed(&self) -> f64 {
        let is_airborne = self.grounded_wheels() == 0;
        let counted = || self.wheels.iter().filter(move |wheel| wheel.is_grounded || is_airborne);
        counted().map(|wheel| wheel.speed).sum::<f64>() / counted().count() as f64
    }
}

/// How far a tyre can move from `top` before it meets the plane of the terrain under its place at rest.
fn travel_to_terrain(top: DVec3, down: DVec3, ground: &Terrain) -> f64 {
    let under = (top + down * (BUMP + TYRE_RADIUS)).xz();
    let slope = ground.gradient(under, TYRE_RADIUS);
    let normal = DVec3::new(-slope.x, 1.0, -slope.y).normalize();
    let clearance = normal.dot(top - ground.on_ground(under)) - TYRE_RADIUS;
    let closing = -normal.dot(down);
    if closing > 0.0 { (clearance / closing).max(0.0) } else { f64::INFINITY }
}
