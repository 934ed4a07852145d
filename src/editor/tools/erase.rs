//! Takes pieces of track away.

use crate::editor::commands::delete_pieces;
use crate::editor::context::EditContext;
use crate::editor::markers::{Highlights, REFUSED};
use crate::editor::picking::{self, Hit, Target};
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;

pub struct EraseTool;

impl Tool for EraseTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::piece(pointer, view.park)
    }

    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target: Target::Piece { coaster, piece, .. }, .. }) = hit else {
            return Press::Ignored;
        };
        context.workspace.work_on(coaster);
        context.workspace.mark = None;
        delete_pieces(piece..piece + 1, context);
        Press::Handled
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Piece { .. }) => Prompt::new("Erase", "Erase this piece."),
            _ => Prompt::idle(view, "Choose a piece to erase it."),
        }
    }

    fn highlights(&self) -> Highlights {
        Highlights { hovered: REFUSED, ..Highlights::USUAL }
    }
}
