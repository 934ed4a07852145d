//! One side of a tank: its sprung road wheels, and the belt that runs round them.
//!
//! The measurements are the model's, whose origin is on the ground when the tank is at rest.

use glam::DVec3;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, PhysicsWorld, Pose as BodyPose, QueryFilter};

use crate::math::Pose;
use crate::scene::BeltLook;

/// How far a wheel can hang below its place at rest, and rise above it.
pub const DROOP: f64 = 0.2;
const BUMP: f64 = 0.45;
/// The belt hangs this much below a wheel that is in the air.
const SAG: f64 = 0.06;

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
    pub(super) fn find_ground(&mut self, hull: &Pose, physics: &PhysicsWorld) {
        let tyre = Ball::new((Self::WHEEL_RADIUS + BeltLook::THICKNESS) as f32);
        let reach = ShapeCastOptions::with_max_time_of_impact((BUMP + DROOP) as f32);
        let down = -hull.up.as_vec3();
        for index in 0..Self::WHEELS {
            let top = BodyPose::from_translation(hull.point(self.hub(index, BUMP)).as_vec3());
            let hit = physics.cast_shape(&top, down, &tyre, reach, QueryFilter::only_fixed());
            let wheel = &mut self.wheels[index];
            wheel.is_grounded = hit.is_some();
            wheel.lift = hit.map_or(-DROOP, |(_, hit)| BUMP - f64::from(hit.time_of_impact));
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
