//! A stroke of a brush over the land. It changes a copy, which becomes the park's on letting go.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::editor::context::EditContext;
use crate::editor::markers::add_ground_ring;
use crate::editor::picking::{Hit, ground_point};
use crate::editor::tool::{Drag, Press, Prompt};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::scene::Scene;

/// Even the shortest click works for this many seconds, and so leaves its mark.
const FIRST_TOUCH_SECONDS: f64 = 0.1;

/// What a stroke does to the land.
pub trait LandBrush {
    /// Of the circle that shows where it works.
    const COLOUR: Colour = Colour::PREVIEW;

    /// Works within `radius` of a place for some seconds, by [`EditContext::dab`].
    fn work(&mut self, centre: DVec2, radius: f64, seconds: f64, context: &mut EditContext);
}

pub struct LandStroke<B> {
    brush: B,
    point: DVec3,
}

impl<B: LandBrush + 'static> LandStroke<B> {
    /// `brush` is made from the point of the ground that was pressed.
    pub fn begin(
        hit: Option<Hit>,
        context: &mut EditContext,
        brush: impl FnOnce(DVec3) -> B,
    ) -> Press {
        let Some(Hit { point, .. }) = hit else { return Press::Ignored };
        let mut stroke = Self { brush: brush(point), point };
        stroke.work(FIRST_TOUCH_SECONDS, context);
        Press::drag(stroke)
    }

    /// What to say before a stroke.
    pub fn prompt() -> Prompt {
        Prompt::new("Brush", "Hold the trigger on the ground.")
            .or_with_mouse("Hold the button on the ground. {DragPark}-drag or {Pan} pans, and {Orbit}-drag orbits.")
    }

    /// Shows where a stroke would begin.
    pub fn draw_cursor(view: &EditView, scene: &mut Scene) {
        if let Some(hit) = view.hover() {
            add_ground_ring(hit.point.xz(), radius(view), B::COLOUR, view, scene);
        }
    }

    fn work(&mut self, seconds: f64, context: &mut EditContext) {
        self.brush.work(self.point.xz(), radius(&context.view()), seconds, context);
    }
}

fn radius(view: &EditView) -> f64 {
    view.brush().width(view.tool()) / 2.0
}

impl<B: LandBrush + 'static> Drag for LandStroke<B> {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        // The ground as it was, or a rising hill would walk toward the pointer.
        self.point = ground_point(pointer, context.view().park.ground()).unwrap_or(self.point);
        self.work(pointer.seconds, context);
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        context.commit_land();
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.point)
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        add_ground_ring(self.point.xz(), radius(view), B::COLOUR, view, scene);
    }
}
