//! The model rider, whom the player picks up, puts down somewhere, and becomes.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::assets::stock;
use crate::editor::context::EditContext;
use crate::editor::markers::{ARROW, add_ground_ring};
use crate::editor::picking::{self, Target, least_missed};
use crate::editor::tool::{Prompt, Tool};
use crate::editor::tool_kind::ToolKind;
use crate::editor::view::EditView;
use crate::editor::workspace::Landing;
use crate::input::{Grasp, Pointer};
use crate::math::Colour;
use crate::scene::{Instance, Scene};

/// A station or a craft's home takes a rider who is put within these metres of it.
const LANDING_RADIUS: f64 = 12.0;
/// A hand this many metres of room above the ground, or lower, drops the rider straight down.
const DROPPING_HEIGHT: f64 = 0.12;
/// The model's height as a fraction of its distance from the eye, and in its own metres.
const APPARENT_HEIGHT: f64 = 0.08;
const MODEL_HEIGHT: f64 = 1.75;

#[derive(Default)]
pub struct RiderTool {
    /// Where the model's feet are.
    feet: Option<DVec3>,
    target: Option<Spot>,
    /// Letting go drops them, except as the end of the click that picked them up.
    is_armed: bool,
}

#[derive(Clone, Copy)]
struct Spot {
    landing: Landing,
    point: DVec3,
}

/// Each station and each craft's home.
fn rides<'a>(view: &EditView<'a>) -> impl Iterator<Item = Spot> + use<'a> {
    let park = view.park;
    let stations = park
        .coasters
        .iter()
        .map(|coaster| Spot { landing: Landing::Train(coaster.id), point: coaster.platform() });
    let homes = park.design.attractions.iter().map(|attraction| Spot {
        landing: Landing::Craft(attraction.id),
        point: park.ground().on_ground(attraction.place),
    });
    stations.chain(homes)
}

fn spot_under(pointer: &Pointer, view: &EditView) -> Option<Spot> {
    let ground = view.park.ground();
    let low_hand = pointer
        .hand
        .filter(|hand| ground.headroom(hand.pose.position) < DROPPING_HEIGHT * hand.scale);
    if low_hand.is_none()
        && let Some(hit) = picking::piece(pointer, view.park)
        && let Target::Piece { coaster, .. } = hit.target
    {
        return Some(Spot { landing: Landing::Train(coaster), point: hit.point });
    }
    let point = match low_hand {
        Some(hand) => ground.on_ground(hand.pose.position.xz()),
        None => picking::ground_point(pointer, ground)?,
    };
    let ride =
        least_missed(rides(view), |spot| spot.point.xz().distance(point.xz()) / LANDING_RADIUS);
    Some(ride.unwrap_or(Spot { landing: Landing::Ground(point.xz()), point }))
}

impl Tool for RiderTool {
    fn grasp(&self) -> Grasp {
        Grasp::Carrying
    }

    fn carry(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let view = context.view();
        self.target = if pointer.on_panel { None } else { spot_under(pointer, &view) };
        self.feet = match pointer.hand {
            Some(hand) => {
                Some(hand.pose.position - DVec3::Y * height_at(hand.pose.position, &view))
            }
            None => self.target.map(|spot| spot.point),
        };
        self.is_armed |= pointer.on_panel || pointer.select.pressed;
        if let Some(spot) = self.target.filter(|_| pointer.select.released && self.is_armed) {
            context.workspace.feedback.landing = Some(spot.landing);
            context.workspace.next_tool = Some(ToolKind::Shape);
        }
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        match self.target.map(|spot| spot.landing) {
            Some(Landing::Train(_)) => {
                Prompt::new("Ride this", "Put them down to ride this coaster.")
            }
            Some(Landing::Craft(_)) => Prompt::new("Board this", "Put them down to take the helm."),
            Some(Landing::Ground(_)) => {
                Prompt::new("Walk here", "Put them down to walk from here.")
            }
            None => Prompt::new(
                "Bring it to the park",
                "Put the rider on a coaster, in a ring or on the ground.",
            ),
        }
    }

    fn point(&self) -> Option<DVec3> {
        self.target.map(|spot| spot.point)
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        for spot in rides(view) {
            let is_chosen = self.target.is_some_and(|target| target.landing == spot.landing);
            let colour = if is_chosen { Colour::HIGHLIGHT } else { ARROW };
            add_ground_ring(spot.point.xz(), LANDING_RADIUS, colour, view, scene);
        }
        if let Some(feet) = self.feet {
            let scale = Vec3::splat((height_at(feet, view) / MODEL_HEIGHT) as f32);
            scene.add_standing(Instance::upright(
                &stock::VISITOR,
                feet.as_vec3(),
                scale,
                Colour::WHITE,
            ));
        }
    }
}

fn height_at(point: DVec3, view: &EditView) -> f64 {
    MODEL_HEIGHT.max(point.distance(view.eye) * APPARENT_HEIGHT)
}
