//! Raises, lowers, smooths and flattens the ground.

use glam::{DVec2, Vec3Swizzles};

use crate::editor::context::EditContext;
use crate::editor::drags::{LandBrush, LandStroke};
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::park::land::Brush;
use crate::scene::Scene;

pub struct SculptTool(pub Brush);

impl Tool for SculptTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        let park = context.park();
        LandStroke::begin(hit, context, |start| Sculpting {
            brush: self.0,
            level: park.ground().height(start.xz()),
        })
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        LandStroke::<Sculpting>::prompt()
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Sculpting>::draw_cursor(view, scene);
    }
}

struct Sculpting {
    brush: Brush,
    /// How high the ground was where the stroke began.
    level: f64,
}

impl LandBrush for Sculpting {
    fn work(&mut self, centre: DVec2, radius: f64, seconds: f64, context: &mut EditContext) {
        let Self { brush, level } = *self;
        context.dab(move |land| {
            land.terrain = land.terrain.brushed(brush, centre, radius, seconds, level)
        });
    }
}
