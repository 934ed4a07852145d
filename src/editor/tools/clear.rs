//! Takes scenery and paths away.

use glam::DVec2;

use crate::editor::context::EditContext;
use crate::editor::drags::{LandBrush, LandStroke};
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::scene::Scene;

pub struct ClearTool;

impl Tool for ClearTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        LandStroke::begin(hit, context, |_| Self)
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        LandStroke::<Self>::prompt()
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Self>::draw_cursor(view, scene);
    }
}

impl LandBrush for ClearTool {
    const COLOUR: Colour = Colour::ALERT;

    fn work(&mut self, centre: DVec2, radius: f64, _: f64, context: &mut EditContext) {
        context.dab(move |land| land.clear(centre, radius));
    }
}
