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

/// An end within these metres of another path's edge runs on to its middle.
const JOINING_REACH: f64 = 2.5;

/// With each end that is near another path taken on into it, so that the two meet cleanly.
fn joined(stroke: &[DVec2], others: &[Path]) -> Vec<DVec2> {
    let junction = |end: DVec2| {
        let near = others.iter().filter(|path| path.distance(end) < JOINING_REACH);
        near.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)))
            .map_or(end, |path| path.nearest(end))
    };
    let mut points = stroke.to_vec();
    for end in [0, stroke.len() - 1] {
        points[end] = junction(stroke[end]);
    }
    points
}

pub struct PathTool;

impl Tool for PathTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        LandStroke::begin(hit, context, |_| Laying::default())
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new("Draw a path", "Drag over the ground to draw a path.")
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Laying>::draw_cursor(view, scene);
    }
}

#[derive(Default)]
struct Laying {
    points: Vec<DVec2>,
}

impl LandBrush for Laying {
    fn work(&mut self, centre: DVec2, radius: f64, _: f64, context: &mut EditContext) {
        if self.points.last().is_some_and(|last| last.distance(centre) <= POINT_SPACING) {
            return;
        }
        self.points.push(centre);
        if self.points.len() < 2 {
            return;
        }
        // Each new point smooths the one before, so the whole path is laid again.
        let unpaved = context.view().park.land().clone();
        let points = joined(&self.points, &unpaved.paths);
        let path = Path { paving: context.workspace.paving, ..Path::along(&points, 2.0 * radius) };
        context.dab(move |land| {
            *land = unpaved;
            land.scenery
                .remove_where(|prop| prop.kind.natural && path.distance(prop.place) <= VERGE);
            land.paths_mut().push(path);
        });
    }
}
