//! Selects and moves scenery.

use glam::DVec3;

use crate::editor::context::EditContext;
use crate::editor::drags::{PropDrag, add_prop_ring, add_selection_rings};
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::park::Terrain;
use crate::park::land::Prop;
use crate::scene::Scene;

pub struct ArrangeTool;

impl Tool for ArrangeTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        let props = view.park.land().scenery.under(pointer.beam(0.0));
        picking::best(pointer, props.flat_map(|prop| stack_of_balls(prop, view.park.ground())))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target: Target::Prop(id), point }) = hit else { return Press::Ignored };
        // One of the selection takes all of it along.
        if !context.workspace.props.contains(&id) {
            context.workspace.props = [id].into();
        }
        let view = context.view();
        Press::drag(PropDrag::new(view.selected_props().cloned().collect(), point, pointer, &view))
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Prop(_)) => {
                Prompt::new("Grab it", "Select it, or drag it somewhere else.")
            }
            _ => Prompt::idle(
                view,
                "Choose something to place, or select a piece of scenery to move or change it.",
            ),
        }
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if let Some(prop) = hovered(view) {
            add_prop_ring(prop, Colour::WHITE, view, scene);
        }
        if !is_dragging {
            add_selection_rings(view, scene);
        }
    }
}

fn hovered<'a>(view: &EditView<'a>) -> Option<&'a Prop> {
    let Target::Prop(id) = view.target()? else { return None };
    view.park.land().scenery.iter().find(|prop| prop.id == id)
}

/// Three balls, one above another, that stand for a prop's shape.
fn stack_of_balls(prop: &Prop, ground: &Terrain) -> [Candidate; 3] {
    let base = prop.base(ground);
    let radius = (prop.radius() * 0.8).max(prop.height() / 5.0);
    [0.15, 0.5, 0.85].map(|share| Candidate {
        target: Target::Prop(prop.id),
        point: base + prop.rotation() * DVec3::Y * prop.height() * share,
        radius,
    })
}
