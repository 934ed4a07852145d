//! Draws a coaster in the air, or its plan on the ground.

use crate::editor::context::EditContext;
use crate::editor::drags::{Sketch, SketchStart, anchor};
use crate::editor::markers::add_arrows;
use crate::editor::picking::{Hit, Target};
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::tool_kind::ToolKind;
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::scene::Scene;

#[derive(Default)]
pub struct DrawTool {
    /// Whether the last stroke was the mouse's and was closed, so that its heights come next.
    drew_a_plan: bool,
}

impl Tool for DrawTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        anchor(pointer, view)
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let start = match hit {
            Some(Hit { target: Target::End(end), .. }) => SketchStart::Arrow(end),
            Some(Hit { target: Target::Piece { coaster, .. }, point }) => {
                SketchStart::Track { coaster, point }
            }
            _ => SketchStart::Anywhere,
        };
        self.drew_a_plan = pointer.hand.is_none() && context.view().closes_strokes();
        Press::drag(Sketch::begin(start, pointer, context))
    }

    fn edit_ended(&mut self, was_made: bool, context: &mut EditContext) {
        if was_made && std::mem::take(&mut self.drew_a_plan) {
            context.workspace.next_tool = Some(ToolKind::Hills);
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::End(_)) => Prompt::new("Draw from here", "Draw on from this end."),
            Some(Target::Piece { .. }) => Prompt::new(
                "Redraw from here",
                "Draw from here to farther along the track, to replace what lies between.",
            ),
            _ => Prompt::new("Draw a coaster", "Hold select, and sweep a circuit through the air.")
                .or_with_mouse("Drag a circuit on the ground. It gets its hills when you let go."),
        }
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if !is_dragging {
            add_arrows(view.end_handles(), view, scene);
        }
    }

    fn points_with_ray(&self) -> bool {
        false
    }
}
