//! The walker, and the ring on the ground that shows where it would go.

use glam::DVec3;

use crate::assets::{Playing, stock};
use crate::math::{Colour, Pose};
use crate::player::{Person, Walk};
use crate::scene::{Instance, Scene, glowing_handle};

/// The clips of its model, with the seconds that one takes and the metres that the other covers.
const IDLE: usize = 0;
const STRIDE: usize = 1;
const IDLE_SECONDS: f64 = 4.0;
const STRIDE_LENGTH: f64 = 2.0;
/// It keeps its detail as if it had this radius.
const DETAIL_RADIUS: f32 = 4.0;
const RING_RADIUS: f64 = 0.5;
const RING_HEIGHT: f64 = 0.12;

pub fn add_walk(scene: &mut Scene, walk: &Walk) {
    if walk.person == Person::Third {
        let instance = Instance {
            size: DETAIL_RADIUS,
            ..Instance::at(&stock::VISITOR, &walk.pose, Colour::WHITE)
        };
        let clips = [
            Playing { clip: IDLE, cycles: scene.clock / IDLE_SECONDS },
            Playing { clip: STRIDE, cycles: walk.walker.walked / STRIDE_LENGTH },
        ];
        scene.add_animated(instance, clips, walk.walker.gait as f32);
    }
    if let Some(point) = walk.aim {
        let flat = Pose::new(point + DVec3::Y * RING_HEIGHT, DVec3::Y, DVec3::X);
        let colour = if walk.walker.can_reach_aim { Colour::PREVIEW } else { Colour::ALERT };
        let ring = glowing_handle(&stock::RING, &flat, RING_RADIUS, RING_RADIUS, colour);
        scene.solids.push(Instance { casts_shadow: false, ..ring });
    }
}
