//! Selects all the scenery that a brush passes over.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::editor::context::EditContext;
use crate::editor::drags::add_selection_rings;
use crate::editor::markers::add_ground_ring;
use crate::editor::picking::{Hit, ground_point};
use crate::editor::tool::{Drag, Press, Prompt, Tool};
use crate::editor::tool_kind::ToolKind;
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::park::land::Path;
use crate::scene::Scene;

pub struct GatherTool;

impl Tool for GatherTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, _: &mut EditContext) -> Press {
        hit.map_or(Press::Ignored, |hit| Press::drag(Sweep { point: hit.point }))
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new("Sweep", "Sweep over scenery to add it to the selection.")
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        add_selection_rings(view, scene);
        if let Some(hit) = view.hover() {
            add_brush(hit.point.xz(), view, scene);
        }
    }
}

fn radius(view: &EditView) -> f64 {
    view.brush().width(&ToolKind::Gather) / 2.0
}

fn add_brush(centre: DVec2, view: &EditView, scene: &mut Scene) {
    add_ground_ring(centre, radius(view), Colour::PREVIEW, view, scene);
}

struct Sweep {
    point: DVec3,
}

impl Drag for Sweep {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let park = context.park();
        let from = self.point.xz();
        self.point = ground_point(pointer, park.ground()).unwrap_or(self.point);
        let swept = [from, self.point.xz()];
        let radius = radius(&context.view());
        let near = park.land().scenery.near(Path::ground(&swept, 2.0 * radius));
        let under = near.filter(|prop| {
            Path::offset_from(&swept, prop.place).length() < radius + prop.radius() / 2.0
        });
        context.workspace.props.extend(under.map(|prop| prop.id));
    }

    /// What has been gathered can then be dragged.
    fn release(self: Box<Self>, context: &mut EditContext) {
        if !context.workspace.props.is_empty() {
            context.workspace.next_tool = Some(ToolKind::Arrange);
        }
    }

    fn prompt(&self) -> Prompt {
        Prompt::new("Release to keep", "Let go when you have all that you want.")
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.point)
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        add_brush(self.point.xz(), view, scene);
    }
}
