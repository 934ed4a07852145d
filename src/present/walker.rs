//! The walker, and the ring on the ground that shows where it would go.

use glam::DVec3;

use crate::assets::{Playing, stock};
use crate::math::{Colour, Pose};
use crate::player::{Person, Walk};
use crate::scene::{Instance, Scene, glowing_ball, glowing_handle};

/// The clips of its model, with the seconds that one takes and the metres that the other covers.
const IDLE: usize = 0;
const STRIDE: usize = 1;
const IDLE_SECONDS: f64 = 4.0;
const STRIDE_LENGTH: f64 = 2.0;
/// It keeps its detail as if it had this radius.
const DETAIL_RADIUS: f32 = 4.0;
const RING_RADIUS: f64 = 0.5;
/// It grows by this for each metre that it is away, so that it stays in sight.
const RING_GROWTH: f64 = 0.04;
const RING_HEIGHT: f64 = 0.12;
/// The dots of a teleport's arc. Each grows by the last figure for each metre from the hand.
const ARC_DOTS: u32 = 32;
const ARC_DOT_RADIUS: f64 = 0.004;
const ARC_DOT_GROWTH: f64 = 0.004;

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
    let colour = if walk.aim.is_some() && walk.walker.can_reach_aim {
        Colour::PREVIEW
    } else {
        Colour::ALERT
    };
    if let Some(arc) = walk.arc {
        let dot = |step: u32| arc.at(f64::from(step) / f64::from(ARC_DOTS));
        for point in (1..ARC_DOTS).map(dot) {
            let radius = ARC_DOT_RADIUS + ARC_DOT_GROWTH * point.distance(dot(0));
            scene.handles.push(glowing_ball(point, radius, colour));
        }
    }
    if let Some(point) = walk.aim {
        let flat = Pose::new(point + DVec3::Y * RING_HEIGHT, DVec3::Y, DVec3::X);
        let radius = RING_RADIUS + RING_GROWTH * point.distance(walk.pose.position);
        let ring = glowing_handle(&stock::RING, &flat, radius, 3.0 * radius, colour);
        scene.solids.push(Instance { casts_shadow: false, ..ring });
    }
}
