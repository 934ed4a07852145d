//! Carrying a piece of scenery over the ground. The wheel, the stick or a twist of the wrist turns it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::editor::context::EditContext;
use crate::editor::markers::add_ground_ring;
use crate::editor::picking::ground_point;
use crate::editor::tool::Drag;
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::{Colour, Pose};
use crate::park::land::Prop;
use crate::scene::Scene;

/// Degrees: for each notch of the wheel, for each degree of the wrist's twist, and the step.
const TURN_A_NOTCH: f64 = 15.0;
const TURN_A_TWIST: f64 = 2.0;
const TURN_STEP: f64 = 5.0;
const RING_MARGIN: f64 = 0.3;

pub fn add_prop_ring(prop: &Prop, colour: Colour, view: &EditView, scene: &mut Scene) {
    add_ground_ring(prop.place, prop.radius() + RING_MARGIN, colour, view, scene);
}

pub struct PropDrag {
    original: Prop,
    /// The ground under the pointer: as it took hold, and now.
    grabbed_at: DVec2,
    point: DVec3,
    wrist: Option<Pose>,
    degrees_turned: f64,
}

impl PropDrag {
    /// `point` stands in for the ground under the pointer, if there is none.
    pub fn new(original: Prop, point: DVec3, pointer: &Pointer, view: &EditView) -> Self {
        let point = ground_point(pointer, view.park.ground()).unwrap_or(point);
        let wrist = pointer.hand.map(|hand| hand.pose);
        Self { original, grabbed_at: point.xz(), point, wrist, degrees_turned: 0.0 }
    }

    fn carried(&self) -> Prop {
        let Prop { place, turn, scale, .. } = self.original;
        let turned = (self.degrees_turned / TURN_STEP).round() * TURN_STEP;
        self.original.placed(place + self.point.xz() - self.grabbed_at, turn + turned, scale)
    }
}

impl Drag for PropDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        self.point = ground_point(pointer, context.view().park.ground()).unwrap_or(self.point);
        self.degrees_turned += pointer.push * TURN_A_NOTCH;
        if let Some(hand) = pointer.hand
            && let Some(before) = self.wrist.replace(hand.pose)
        {
            self.degrees_turned -= TURN_A_TWIST * before.twist_to(&hand.pose).to_degrees();
        }

        let carried = self.carried();
        let is_lifted = context.workspace.preview.prop.is_some();
        if !is_lifted && carried != self.original {
            let id = carried.id;
            context.dab(move |land| land.scenery.remove(id));
        }
        if is_lifted || carried != self.original {
            context.workspace.preview.prop = Some(carried);
        }
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        context.workspace.prop = Some(self.original.id);
        context.workspace.feedback.tick = true;
        context.edit(|park| park.land.scenery.put(self.carried()));
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("Turn it")
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.point)
    }
}
