//! Paints the ground.

use glam::DVec2;

use crate::editor::context::EditContext;
use crate::editor::drags::{LandBrush, LandStroke};
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::park::land::{Cover, Path};
use crate::scene::Scene;

pub struct PaintTool(pub Cover);

impl Tool for PaintTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        LandStroke::begin(hit, context, |_| Painting { cover: self.0, last: None })
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        LandStroke::<Painting>::prompt()
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Painting>::draw_cursor(view, scene);
    }
}

struct Painting {
    cover: Cover,
    /// Where the brush was a frame ago, so that a quick stroke leaves no gaps.
    last: Option<DVec2>,
}

impl LandBrush for Painting {
    fn work(&mut self, centre: DVec2, radius: f64, _: f64, context: &mut EditContext) {
        let last = self.last.replace(centre);
        if last == Some(centre) {
            return;
        }
        let cover = self.cover;
        let swept = [last.unwrap_or(centre), centre];
        context.dab(move |land| {
            land.cover = land
                .cover
                .painted(cover, |place| Path::offset_from(&swept, place).length() < radius)
        });
    }
}
