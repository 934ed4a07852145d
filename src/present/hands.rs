//! The hands, and the ray from each. Lengths are in metres of room.

use glam::DVec3;

use super::glove::Glove;
use crate::input::{Hands, Skeleton};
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
const NIB_RADIUS: f64 = 0.004;

/// The hands, and how far each one's ray goes before it meets a panel.
#[derive(Clone, Copy)]
pub struct ShownHands<'a> {
    pub hands: &'a Hands,
    pub panel_reaches: [Option<f64>; 2],
}

/// What the active hand does in the park.
#[derive(Clone, Copy)]
pub enum Aim {
    /// With the point that it is on, if any.
    Ray(Option<DVec3>),
    /// It works where it is, or shows its own way.
    NoRay,
}

pub fn add_hands(scene: &mut Scene, shown: ShownHands, stage: Stage, aim: Aim) {
    for (side, hand) in shown.hands.hands.iter().enumerate() {
        let Some(controller) = hand.controller else { continue };
        let is_active = side == shown.hands.active;
        let colour = if is_active { Colour::PREVIEW } else { Colour::WHITE };
        let skeleton = controller
            .skeleton
            .unwrap_or_else(|| Skeleton::behind(&controller.aim, side, controller.shape()));
        let glove =
            Glove { colour: Colour::WHITE, cuff: colour, world_from_hand: stage.world_from_room() };
        glove.add_to(scene, &skeleton);

        let nose = stage.to_park(controller.aim.position);
        let pointed_at = match aim {
            Aim::Ray(point) => point,
            Aim::NoRay if shown.panel_reaches[side].is_some() => None,
            Aim::NoRay => {
                scene.handles.push(glowing_ball(nose, NIB_RADIUS * stage.scale, colour));
                continue;
            }
        };

        let ray = Ray::along(&controller.aim);
        let in_park =
            pointed_at.filter(|_| is_active).map(|point| ray.nearest_along(stage.to_room(point)));
        let reach = in_park.or(shown.panel_reaches[side]);
        let length = reach.unwrap_or(if is_active { ACTIVE_RAY_LENGTH } else { IDLE_RAY_LENGTH });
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
