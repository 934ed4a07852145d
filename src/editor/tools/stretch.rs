//! Selects several pieces, by the first and the last, and moves them together.

use crate::editor::context::EditContext;
use crate::editor::drags::{HandleDrag, handle_prompt, selection_gizmo};
use crate::editor::gizmo::Gizmo;
use crate::editor::markers::{Highlights, add_bead};
use crate::editor::picking::{self, Hit, Target};
use crate::editor::selection::Selection;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::scene::Scene;

/// As a fraction of the distance from the eye.
const BEAD_RADIUS: f64 = 0.004;

#[derive(Default)]
pub struct StretchTool {
    /// Whether the selected piece is the first of a stretch whose last is still to be chosen.
    has_begun: bool,
}

impl StretchTool {
    fn first_piece(&self, view: &EditView) -> Option<usize> {
        view.selection().filter(|_| self.has_begun).map(|selection| selection.pieces().start)
    }

    /// Ends the stretch at a piece, or if it cannot, begins another there.
    fn choose(&mut self, piece: usize, context: &mut EditContext) {
        let view = context.view();
        let between = self.first_piece(&view).map(|first| first.min(piece)..first.max(piece) + 1);
        let stretch = between.filter(|pieces| view.coaster().track().is_stretch(pieces));
        self.has_begun = stretch.is_none();
        context.workspace.selection = Some(Selection::Stretch(stretch.unwrap_or(piece..piece + 1)));
    }
}

impl Tool for StretchTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::best(pointer, picking::gizmo_handles(self.gizmo(view)))
            .or_else(|| picking::piece(pointer, view.park))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        match hit {
            Some(Hit { target: Target::Handle(handle), point }) => {
                let view = context.view();
                HandleDrag::begin(self.gizmo(&view), handle, point, pointer, &view)
            }
            Some(Hit { target: Target::Piece { coaster, piece, along }, .. }) => {
                context.mark_piece(coaster, piece, along);
                self.choose(piece, context);
                Press::Handled
            }
            _ => Press::Ignored,
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        let has_begun = self.first_piece(view).is_some();
        match view.target() {
            Some(Target::Handle(handle)) => handle_prompt(handle, view),
            Some(Target::Piece { .. }) if has_begun => {
                Prompt::new("End the stretch", "Select the stretch as far as this piece.")
            }
            Some(Target::Piece { .. }) => {
                Prompt::new("Start a stretch", "Start a stretch at this piece.")
            }
            _ if has_begun => Prompt::idle(view, "Now choose the stretch's last piece."),
            _ if view.selection().is_some() => {
                Prompt::idle(view, "Move the stretch by its handles, or use its panel.")
            }
            _ => Prompt::idle(view, "Choose the first piece of a stretch."),
        }
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        let Some(selection) = view.selection() else { return };
        let joints = view.shown_layout().track().joints();
        for index in selection.joints() {
            add_bead(
                joints[index % joints.len()].pose.position,
                BEAD_RADIUS,
                Colour::HIGHLIGHT,
                view,
                scene,
            );
        }
    }

    fn highlights(&self) -> Highlights {
        Highlights { selected: Highlights::USUAL.hovered, ..Highlights::USUAL }
    }

    fn gizmo(&self, view: &EditView) -> Option<Gizmo> {
        selection_gizmo(view, None).filter(|_| !self.has_begun)
    }
}
