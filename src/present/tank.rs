//! A tank's wheels, belts and levers, and the things on its proving ground.

use glam::{DQuat, DVec3, dvec3};

use crate::assets::{Mesh, stock};
use crate::math::{Colour, Pose};
use crate::scene::{BeltLook, Instance, Scene};
use crate::sim::{Belt, ObstacleShape, TankParts};
use crate::train::STEP;

/// The right lever's foot, and its lean in radians at full speed.
const LEVER_FOOT: DVec3 = dvec3(0.27, 2.2, -0.1);
const LEVER_LEAN: f64 = 0.6;
/// A lever keeps its detail as if it had this radius.
const LEVER_DETAIL: f32 = 1.5;

pub fn add_parts(scene: &mut Scene, parts: &TankParts, hull: &Pose, paint: Colour, blend: f64) {
    for (belt, pushed) in parts.belts.iter().zip(parts.levers) {
        belt_look(belt, blend).add_to(scene, hull, paint);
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

fn belt_look(belt: &Belt, blend: f64) -> BeltLook {
    BeltLook {
        side: belt.side,
        wheel_lifts: belt.wheels.map(|wheel| wheel.lift),
        belt_lifts: belt.wheels.map(|wheel| wheel.belt_lift()),
        travel: belt.travel - belt.speed() * STEP * (1.0 - blend),
    }
}
