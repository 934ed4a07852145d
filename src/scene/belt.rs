//! One of a tank's belts, with its wheels, as something to draw.

use std::f64::consts::TAU;

use glam::{Affine3A, DVec3, Quat, Vec3, dvec3};

use super::{Instance, Scene};
use crate::assets::stock;
use crate::math::{Colour, Pose};

const HALF_TRACK: f64 = 1.25;
const WHEEL_SPACING: f64 = 0.7;
const TREAD_LENGTH: f64 = 0.22;
/// The wheels keep their detail as if they had this radius.
const WHEEL_DETAIL: f32 = 2.5;

/// A wheel that carries no weight.
struct Roller {
    height: f64,
    aft: f64,
    radius: f64,
}

/// The idler, the sprocket, and three under the top of the belt.
const ROLLERS: [Roller; 5] = [
    Roller { height: 0.82, aft: -2.35, radius: 0.28 },
    Roller { height: 0.82, aft: 2.35, radius: 0.28 },
    Roller { height: 0.99, aft: -1.1, radius: 0.11 },
    Roller { height: 0.99, aft: 0.0, radius: 0.11 },
    Roller { height: 0.99, aft: 1.1, radius: 0.11 },
];

#[derive(Default)]
pub struct BeltLook {
    /// -1 on the left, and 1 on the right.
    pub side: f64,
    /// How far each road wheel, and the belt under it, is above its place at rest.
    pub wheel_lifts: [f64; Self::WHEELS],
    pub belt_lifts: [f64; Self::WHEELS],
    /// How many metres of it have gone round.
    pub travel: f64,
}

impl BeltLook {
    pub const WHEELS: usize = 6;
    pub const WHEEL_RADIUS: f64 = 0.33;
    pub const THICKNESS: f64 = 0.06;

    /// A road wheel's centre, in the hull's space.
    pub fn hub(side: f64, wheel: usize, lift: f64) -> DVec3 {
        let aft = (wheel as f64 - (Self::WHEELS - 1) as f64 / 2.0) * WHEEL_SPACING;
        dvec3(side * HALF_TRACK, Self::WHEEL_RADIUS + Self::THICKNESS + lift, aft)
    }

    pub fn add_to(&self, scene: &mut Scene, hull: &Pose, paint: Colour) {
        let world_from_hull = hull.affine().as_affine3a();
        let offset = self.side * HALF_TRACK;
        let mut add_wheel = |centre: DVec3, radius: f64| {
            let spin = Quat::from_rotation_x((-self.travel / radius).rem_euclid(TAU) as f32);
            let scale = Vec3::new(1.0, radius as f32, radius as f32);
            let hull_from_wheel =
                Affine3A::from_scale_rotation_translation(scale, spin, centre.as_vec3());
            let wheel = Instance::new(&stock::ROAD_WHEEL, world_from_hull * hull_from_wheel, paint);
            scene.solids.push(Instance { size: WHEEL_DETAIL, ..wheel });
        };
        for (index, lift) in self.wheel_lifts.into_iter().enumerate() {
            add_wheel(Self::hub(self.side, index, lift), Self::WHEEL_RADIUS);
        }
        for roller in ROLLERS {
            add_wheel(dvec3(offset, roller.height, roller.aft), roller.radius);
        }

        // The belt's first bone is the hull's, and each wheel has one.
        let bone = |lift: f64| Affine3A::from_translation(Vec3::Y * lift as f32);
        let world_from_belt = world_from_hull * Affine3A::from_translation(Vec3::X * offset as f32);
        let instance = Instance::new(&stock::BELT, world_from_belt, paint)
            .scrolled(self.travel / TREAD_LENGTH);
        scene.add_posed(instance, [0.0].into_iter().chain(self.belt_lifts).map(bone));
    }
}
