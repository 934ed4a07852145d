//! A tank's wheels, belts and levers, and the things on its proving ground.

use std::f64::consts::TAU;

use glam::{Affine3A, DQuat, DVec3, Quat, Vec3, dvec3};

use crate::assets::{Mesh, stock};
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene};
use crate::sim::{Belt, ObstacleShape, TankParts};
use crate::train::STEP;

const TREAD_LENGTH: f64 = 0.22;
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
/// The right lever's foot, and its lean in radians at full speed.
const LEVER_FOOT: DVec3 = dvec3(0.27, 2.2, -0.1);
const LEVER_LEAN: f64 = 0.6;
/// These keep their detail as if they had such a radius.
const WHEEL_DETAIL: f32 = 2.5;
const LEVER_DETAIL: f32 = 1.5;

pub fn add_parts(scene: &mut Scene, parts: &TankParts, hull: &Pose, paint: Colour, blend: f64) {
    for (belt, pushed) in parts.belts.iter().zip(parts.levers) {
        add_belt(scene, belt, hull, paint, blend);
        let leaning = hull.rotated(DQuat::from_axis_angle(hull.right(), -pushed * LEVER_LEAN));
        let pose =
            Pose { position: hull.point(LEVER_FOOT.with_x(LEVER_FOOT.x * belt.side)), ..leaning };
        scene
            .solids
            .push(Instance { size: LEVER_DETAIL, ..Instance::at(&stock::LEVER, &pose, paint) });
    }
    for obstacle in &parts.obstacles {
        let mesh: &Mesh = match obstacle.shape {
            ObstacleShape::Ramp => &stock::RAMP,
            ObstacleShape::Log => &stock::LOG,
            ObstacleShape::Crate => &stock::CRATE,
        };
        scene.solids.push(Instance::at(mesh, &obstacle.motion.at(blend), Colour::WHITE));
    }
}

fn add_belt(scene: &mut Scene, belt: &Belt, hull: &Pose, paint: Colour, blend: f64) {
    let world_from_hull = hull.affine().as_affine3a();
    let travel = belt.travel - belt.speed() * STEP * (1.0 - blend);
    let mut add_wheel = |centre: DVec3, radius: f64| {
        let spin = Quat::from_rotation_x((-travel / radius).rem_euclid(TAU) as f32);
        let scale = Vec3::new(1.0, radius as f32, radius as f32);
        let hull_from_wheel =
            Affine3A::from_scale_rotation_translation(scale, spin, centre.as_vec3());
        let wheel = Instance::new(&stock::ROAD_WHEEL, world_from_hull * hull_from_wheel, paint);
        scene.solids.push(Instance { size: WHEEL_DETAIL, ..wheel });
    };
    for (index, wheel) in belt.wheels.iter().enumerate() {
        add_wheel(belt.hub(index, wheel.lift), Belt::WHEEL_RADIUS);
    }
    for roller in ROLLERS {
        add_wheel(dvec3(belt.offset(), roller.height, roller.aft), roller.radius);
    }

    // The belt's first bone is the hull's, and each wheel has one.
    let bone = |lift: f64| {
        world_from_hull * Affine3A::from_translation(dvec3(belt.offset(), lift, 0.0).as_vec3())
    };
    let lifts = [0.0].into_iter().chain(belt.wheels.iter().map(|wheel| wheel.belt_lift()));
    let instance = Instance::new(&stock::BELT, bone(0.0), paint).scrolled(travel / TREAD_LENGTH);
    scene.add_posed(instance, lifts.map(bone));
}
