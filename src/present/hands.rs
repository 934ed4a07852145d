//! The controllers, and the ray from each. Lengths are in metres of room.

use glam::DVec3;

use crate::assets::stock;
use crate::input::Hands;
use crate::math::{Colour, Ray};
use crate::player::Stage;
use crate::scene::{Instance, Scene, glowing_ball};

/// Of a ray that ends on nothing.
const ACTIVE_RAY_LENGTH: f64 = 0.5;
const IDLE_RAY_LENGTH: f64 = 0.12;
const RAY_RADIUS: f64 = 0.0011;
/// The dot on its end grows by the second figure for each metre, so that it stays in sight.
const DOT_RADIUS: f64 = 0.002;
const DOT_GROWTH: f64 = 0.003;

/// The controllers, and how far each one's ray goes before it meets a panel.
#[derive(Clone, Copy)]
pub struct ShownHands<'a> {
    pub hands: &'a Hands,
    pub panel_reaches: [Option<f64>; 2],
}

/// `pointed_at` is the point of the park that the active hand is on.
pub fn add_hands(scene: &mut Scene, shown: ShownHands, stage: Stage, pointed_at: Option<DVec3>) {
    for (side, hand) in shown.hands.hands.iter().enumerate() {
        let Some(controller) = hand.controller else { continue };
        let is_active = side == shown.hands.active;
        let colour = if is_active { Colour::PREVIEW } else { Colour::WHITE };
        let transform = stage.world_from_stage() * controller.aim.affine().as_affine3a();
        scene.handles.push(Instance::new(&stock::CONTROLLER, transform, colour));

        let ray = Ray::along(&controller.aim);
        let in_park =
            pointed_at.filter(|_| is_active).map(|point| ray.nearest_along(stage.to_room(point)));
        let reach = in_park.or(shown.panel_reaches[side]);
        let length = reach.unwrap_or(if is_active { ACTIVE_RAY_LENGTH } else { IDLE_RAY_LENGTH });
        let nose = stage.to_park(ray.origin);
        let end = stage.to_park(ray.at(length));
        let radius = (RAY_RADIUS * stage.scale) as f32;
        scene.handles.push(Instance::rod(nose.as_vec3(), end.as_vec3(), radius, colour).glowing());
        if reach.is_some() {
            scene.handles.push(glowing_ball(
                end,
                (DOT_RADIUS + DOT_GROWTH * length) * stage.scale,
                colour,
            ));
        }
    }
}
