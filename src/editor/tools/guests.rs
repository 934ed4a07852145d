//! Selects a guest, and picks them up.

use glam::{DVec3, Vec3Swizzles};

use crate::assets::stock;
use crate::editor::context::EditContext;
use crate::editor::markers::add_ground_ring;
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::tool::{Drag, HeldGuest, Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::{Colour, Pose};
use crate::scene::{Scene, glowing_handle};
use crate::sim::GuestId;

const GUEST_RADIUS: f64 = 0.8;
/// A press lifts them once the pointer has moved by this many times what counts as a hit.
const LIFTING_MISS: f64 = 3.0;
/// On a ray, they hang this far above the ground: in metres, and as a share of their distance.
const HANGING_HEIGHT: f64 = 2.2;
const APPARENT_HANGING_HEIGHT: f64 = 0.09;
/// The arrow over a guest: its length as a share of its distance and at least, and how far above their middle it ends.
const ARROW_SIZE: f64 = 0.03;
const SHORTEST_ARROW: f64 = 0.3;
const ARROW_GAP: f64 = 0.95;

pub struct GuestsTool;

impl Tool for GuestsTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        let guests = view.world.guests();
        picking::best(
            pointer,
            guests.map(|(id, point)| Candidate {
                target: Target::Guest(id),
                point,
                radius: GUEST_RADIUS,
            }),
        )
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        context.workspace.is_following = false;
        let Some(Hit { target: Target::Guest(id), point }) = hit else { return Press::Ignored };
        context.workspace.guest = Some(id);
        let pressed_at = pointer.ray.at(pointer.ray.nearest_along(point));
        Press::drag(Lift { id, pressed_at, is_by_hand: pointer.is_touching(point), held: None })
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Guest(_)) => {
                Prompt::new("Select, or pick up", "Select this guest, or drag to pick them up.")
            }
            _ => Prompt::idle(view, "Select a guest, or a thought to see its place."),
        }
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        let hovered =
            view.hover().filter(|hit| matches!(hit.target, Target::Guest(_))).map(|hit| hit.point);
        let selected =
            view.workspace.guest.filter(|_| !is_dragging).and_then(|id| view.world.place_of(id));
        for (middle, colour) in [(hovered, Colour::WHITE), (selected, Colour::HIGHLIGHT)] {
            let Some(middle) = middle else { continue };
            let size = (middle.distance(view.eye) * ARROW_SIZE).max(SHORTEST_ARROW);
            let downward =
                Pose::new(middle + DVec3::Y * (ARROW_GAP + size), DVec3::NEG_Y, DVec3::X);
            scene.handles.push(glowing_handle(&stock::ARROW, &downward, size, size, colour));
        }
    }
}

struct Lift {
    id: GuestId,
    pressed_at: DVec3,
    is_by_hand: bool,
    held: Option<HeldGuest>,
}

impl Drag for Lift {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let has_risen = self.is_by_hand && !pointer.is_touching(self.pressed_at);
        if self.held.is_none() && !has_risen && pointer.miss(self.pressed_at, 0.0) < LIFTING_MISS {
            return;
        }
        let view = context.view();
        let above = |ground: DVec3| {
            ground
                + DVec3::Y * HANGING_HEIGHT.max(ground.distance(view.eye) * APPARENT_HANGING_HEIGHT)
        };
        let collar = if self.is_by_hand {
            Some(pointer.ray.origin)
        } else {
            picking::ground_point(pointer, view.park.ground()).map(above)
        };
        self.held = collar.map(|collar| HeldGuest { id: self.id, collar }).or(self.held);
    }

    fn release(self: Box<Self>, _: &mut EditContext) {}

    fn prompt(&self) -> Prompt {
        Prompt::new("Release to set down", "Let go to set them down.")
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.held.map_or(self.pressed_at, |held| held.collar))
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        if let Some(HeldGuest { collar, .. }) = self.held {
            let radius = GUEST_RADIUS.max(collar.distance(view.eye) * ARROW_SIZE / 2.0);
            add_ground_ring(collar.xz(), radius, Colour::HIGHLIGHT, view, scene);
        }
    }

    fn held_guest(&self) -> Option<HeldGuest> {
        self.held
    }
}
