//! Lays a row of one kind of scenery in one stroke.

use glam::DVec2;

use crate::catalog::{Handle, SceneryType};
use crate::editor::context::EditContext;
use crate::editor::drags::{LandBrush, LandStroke};

use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;

use crate::scene::Scene;

/// In metres.
const POINT_SPACING: f64 = 1.5;

pub struct RowTool(pub Handle<SceneryType>);

impl Tool for RowTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        LandStroke::begin(hit, context, |_| Lining { kind: self.0.clone(), points: Vec::new() })
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new(
            "Lay a row",
            "Drag along one side of a path, or anywhere on the ground, to lay a row.",
        )
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Lining>::draw_cursor(view, scene);
    }
}

struct Lining {
    kind: Handle<SceneryType>,
    points: Vec<DVec2>,
}

impl LandBrush for Lining {
    fn work(&mut self, centre: DVec2, _: f64, _: f64, context: &mut EditContext) {
        let last = self.points.last().copied().unwrap_or(centre);
        if self.points.is_empty() {
            self.points.push(centre);
        }
        // A quick stroke is filled in, so that it can be drawn to a path that bends.
        let steps = (last.distance(centre) / POINT_SPACING) as u32;
        if steps == 0 {
            return;
        }
        self.points
            .extend((1..=steps).map(|step| last.lerp(centre, f64::from(step) / f64::from(steps))));
        let bare = context.view().park.land().clone();
        let points = self.points.clone();
        let kind = self.kind.clone();
        context.dab(move |land| {
            *land = bare;
            for prop in land.row_along(&points, &kind) {
                land.scenery.add(prop);
            }
        });
    }
}
