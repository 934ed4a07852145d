//! Selects and moves scenery.

use glam::DVec3;

use crate::editor::context::EditContext;
use crate::editor::drags::{PropDrag, add_prop_ring};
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
        let props = view.park.land().scenery.iter();
        picking::best(pointer, props.flat_map(|prop| stack_of_balls(prop, view.park.ground())))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let view = context.view();
        match hovered(&view).zip(hit) {
            Some((prop, hit)) => {
                Press::drag(PropDrag::new(prop.clone(), hit.point, pointer, &view))
            }
            None => Press::Ignored,
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Prop(_)) => {
                Prompt::new("Grab it", "Select it, or drag it somewhere else.")
            }
            _ => Prompt::idle(view, "Choose a piece of scenery to move, turn, scale or delete."),
        }
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if let Some(prop) = hovered(view) {
            add_prop_ring(prop, Colour::WHITE, view, scene);
        }
        if let Some(prop) = view.selected_prop().filter(|_| !is_dragging) {
            add_prop_ring(prop, Colour::HIGHLIGHT, view, scene);
        }
    }
}

fn hovered<'a>(view: &EditView<'a>) -> Option<&'a Prop> {
    let Target::Prop(id) = view.target()? else { return None };
    view.park.land().scenery.get(id)
}

/// Three balls, one above another, that stand for a prop's shape.
fn stack_of_balls(prop: &Prop, ground: &Terrain) -> [Candidate; 3] {
    let base = ground.on_ground(prop.place);
    let radius = (prop.radius() * 0.8).max(prop.height() / 5.0);
    [0.15, 0.5, 0.85].map(|share| Candidate {
        target: Target::Prop(prop.id),
        point: base + DVec3::Y * prop.height() * share,
        radius,
    })
}
