//! Places one kind of scenery.

use glam::{DVec2, Vec3Swizzles};

use crate::catalog::{Handle, SceneryType};
use crate::editor::context::EditContext;
use crate::editor::drags::{PropDrag, add_prop_ring};
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::park::land::{Prop, WATER_LEVEL};
use crate::scene::{Instance, Scene, prop_instance};

/// Each natural thing is turned by this many degrees from the last, so that no two face alike.
const NATURAL_TURN: f64 = 137.0;
const GHOST_GLOW: Colour = Colour::PREVIEW.amount(0.3);

pub struct PlaceTool(pub Handle<SceneryType>);

impl PlaceTool {
    /// It is turned and scaled like the last one, if that was of its kind.
    fn new_prop(&self, place: DVec2, view: &EditView) -> Prop {
        let last = view.selected_prop().filter(|last| last.kind == self.0);
        let turn =
            last.map_or(0.0, |last| last.turn) + if self.0.natural { NATURAL_TURN } else { 0.0 };
        Prop::new(self.0.clone(), place, turn, last.map_or(1.0, |last| last.scale))
    }
}

impl Tool for PlaceTool {
    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { point, .. }) = hit else { return Press::Ignored };
        let is_on_water = point.y < WATER_LEVEL + 0.01;
        if is_on_water && !self.0.stands_in_water {
            context.workspace.notify("Only rocks can stand in the water.");
            return Press::Handled;
        }
        let prop = self.new_prop(point.xz(), &context.view());
        context.workspace.preview.prop = Some(prop.clone());
        Press::drag(PropDrag::new(prop, point, pointer, &context.view()))
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new(
            "Place it",
            "Select the ground to place it. Hold, and twist your wrist to turn it.",
        )
        .or_with_mouse(
            "Click the ground to place it. While you hold the button, the {Adjust} turns it.",
        )
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if is_dragging {
            return;
        }
        if let Some(selected) = view.selected_prop() {
            add_prop_ring(selected, Colour::HIGHLIGHT, view, scene);
        }
        if let Some(hit) = view.hover() {
            let prop = self.new_prop(hit.point.xz(), view);
            let ghost =
                prop_instance(&view.park.assets, &prop, view.park.ground().height(prop.place));
            scene.solids.push(Instance { glow: GHOST_GLOW, ..ghost });
        }
    }
}
