//! One side of a tank: its sprung road wheels, and the belt that runs round them.

use glam::{Affine3A, DVec3, Quat, Vec3, dvec3};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, PhysicsWorld, Pose as BodyPose, QueryFilter};

use crate::allocations::uncounted;
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene};

// As in the model, whose origin is on the ground when the tank is at rest.
pub const WHEELS: usize = 6;
const HALF_TRACK: f64 = 1.25;
pub const WHEEL_RADIUS: f64 = 0.33;
const BELT_THICKNESS: f64 = 0.06;
const TREAD_LENGTH: f64 = 0.22;
/// The idler, the sprocket and the upper rollers: height, how far aft, and radius.
const ROLLERS: [(f64, f64, f64); 5] = [
    (0.82, -2.35, 0.28),
    (0.82, 2.35, 0.28),
    (0.99, -1.1, 0.11),
    (0.99, 0.0, 0.11),
    (0.99, 1.1, 0.11),
];
/// How far a wheel can hang below its place at rest, and rise above it.
pub const DROOP: f64 = 0.2;
const BUMP: f64 = 0.45;
/// The belt hangs this much below a wheel that is in the air.
const SAG: f64 = 0.06;

#[derive(Clone, Copy, Default)]
pub struct Wheel {
    /// Above its place at rest.
    pub lift: f64,
    pub grounded: bool,
    /// At its rim, in metres a second.
    pub speed: f64,
}

pub struct Side {
    /// -1 on the left.
    sign: f64,
    pub wheels: [Wheel; WHEELS],
    /// The speed that the engine and the brake are holding it to.
    pub demand: f64,
    /// How far every wheel on this side has turned.
    pub angle: f64,
}

impl Side {
    pub fn new(sign: f64) -> Self {
        Self { sign, wheels: Default::default(), demand: 0.0, angle: 0.0 }
    }

    /// A wheel's centre, in the hull's space.
    pub fn hub(&self, wheel: usize, lift: f64) -> DVec3 {
        dvec3(
            self.sign * HALF_TRACK,
            WHEEL_RADIUS + BELT_THICKNESS + lift,
            wheel as f64 * 0.7 - 1.75,
        )
    }

    /// Lowers each wheel until it meets something.
    pub fn find_ground(&mut self, world: &PhysicsWorld, hull: &Pose) {
        let (tyre, reach) = (
            Ball::new((WHEEL_RADIUS + BELT_THICKNESS) as f32),
            ShapeCastOptions::with_max_time_of_impact((BUMP + DROOP) as f32),
        );
        for index in 0..WHEELS {
            let top = BodyPose::from_translation(hull.point(self.hub(index, BUMP)).as_vec3());
            let hit = uncounted(|| {
                world.cast_shape(&top, -hull.up.as_vec3(), &tyre, reach, QueryFilter::only_fixed())
            });
            self.wheels[index].grounded = hit.is_some();
            self.wheels[index].lift =
                hit.map_or(-DROOP, |(_, hit)| BUMP - f64::from(hit.time_of_impact));
        }
    }

    /// The mean of the wheels that are on the ground, or of all of them if none is.
    pub fn speed(&self) -> f64 {
        let any = self.wheels.iter().any(|wheel| wheel.grounded);
        let counted = || self.wheels.iter().filter(move |wheel| wheel.grounded || !any);
        counted().map(|wheel| wheel.speed).sum::<f64>() / counted().count() as f64
    }

    /// How far each of the belt's bones is above its place at rest: the hull's, then each wheel's.
    pub fn bones(&self) -> impl Iterator<Item = f64> {
        [0.0]
            .into_iter()
            .chain(self.wheels.map(|wheel| wheel.lift - if wheel.grounded { 0.0 } else { SAG }))
    }

    /// `angle` is this side's at the display time.
    pub fn add_to(&self, scene: &mut Scene, hull: &Pose, angle: f64, paint: Colour) {
        let (world_from_hull, rolled) = (hull.affine().as_affine3a(), angle * WHEEL_RADIUS);
        let road =
            (0..WHEELS).map(|index| (self.hub(index, self.wheels[index].lift), WHEEL_RADIUS));
        let rollers = ROLLERS.map(|(y, z, radius)| (dvec3(self.sign * HALF_TRACK, y, z), radius));
        scene.solids.extend(road.chain(rollers).map(|(centre, radius)| {
            let spin =
                Quat::from_rotation_x((-rolled / radius).rem_euclid(std::f64::consts::TAU) as f32);
            let hull_from_wheel = Affine3A::from_scale_rotation_translation(
                Vec3::new(1.0, radius as f32, radius as f32),
                spin,
                centre.as_vec3(),
            );
            Instance {
                size: 2.5,
                ..Instance::new(&stock::ROAD_WHEEL, world_from_hull * hull_from_wheel, paint)
            }
        }));
        let bone = |lift: f64| {
            world_from_hull
                * Affine3A::from_translation(dvec3(self.sign * HALF_TRACK, lift, 0.0).as_vec3())
        };
        scene.add_posed(
            Instance::new(&stock::BELT, bone(0.0), paint).scrolled(rolled / TREAD_LENGTH),
            self.bones().map(bone),
        );
    }
}
