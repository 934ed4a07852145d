//! Draws a path. Trees and the like give way to it.

use glam::DVec2;

use crate::editor::context::EditContext;
use crate::editor::drags::{LandBrush, LandStroke};
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::park::land::Path;
use crate::scene::Scene;

/// Metres between a path's points, and from its edge to the nearest tree that is left.
const POINT_SPACING: f64 = 3.0;
const VERGE: f64 = 0.5;

pub struct PathTool;

impl Tool for PathTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        LandStroke::begin(hit, context, |_| Paving::default())
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new("Draw a path", "Drag over the ground to draw a path.")
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Paving>::draw_cursor(view, scene);
    }
}

#[derive(Default)]
struct Paving {
    points: Vec<DVec2>,
}

impl LandBrush for Paving {
    fn work(&mut self, centre: DVec2, radius: f64, _: f64, context: &mut EditContext) {
        if self.points.last().is_some_and(|last| last.distance(centre) <= POINT_SPACING) {
            return;
        }
        self.points.push(centre);
        if self.points.len() < 2 {
            return;
        }
        // Each new point smooths the one before, so the whole path is laid again.
        let path = Path::along(&self.points, 2.0 * radius);
        let unpaved = context.view().park.land().clone();
        context.dab(move |land| {
            *land = unpaved;
            land.scenery
                .remove_where(|prop| prop.kind.natural && path.distance(prop.place) <= VERGE);
            land.paths_mut().push(path);
        });
    }
}
