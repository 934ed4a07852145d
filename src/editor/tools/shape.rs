//! Selects and bends pieces, and pulls new track out of an open end.

use super::pull::Pull;
use crate::editor::context::EditContext;
use crate::editor::drags::{HandleDrag, handle_prompt, selection_gizmo};
use crate::editor::gizmo::{Gizmo, GizmoHandle};
use crate::editor::markers::add_arrows;
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::selection::Selection;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::scene::Scene;

#[derive(Default)]
pub struct ShapeTool {
    /// Which of the selected piece's bones has the rings, if not the middle one.
    bone: Option<usize>,
}

impl Tool for ShapeTool {
    /// Handles come before track, as they are drawn over it.
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        let handles = picking::gizmo_handles(self.gizmo(view))
            .chain(view.end_handles().map(Candidate::of_end));
        picking::best(pointer, handles).or_else(|| picking::piece(pointer, view.park))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target, point }) = hit else { return Press::Ignored };
        match target {
            Target::Handle(handle) => {
                if let GizmoHandle::Bone(bone) = handle {
                    self.bone = Some(bone);
                }
                let view = context.view();
                HandleDrag::begin(self.gizmo(&view), handle, point, pointer, &view)
            }
            Target::End(end) => {
                context.workspace.work_on(end.coaster);
                context.workspace.selection = None;
                Press::drag(Pull::new(end, point, pointer))
            }
            Target::Piece { coaster, piece, along } => {
                self.bone = None;
                context.mark_piece(coaster, piece, along);
                context.workspace.selection = Some(Selection::Piece(piece));
                Press::Handled
            }
            _ => Press::Ignored,
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Handle(handle)) => handle_prompt(handle, view),
            Some(Target::End(_)) => {
                Prompt::new("Pull out track", "Drag the arrow to pull out new track.")
            }
            Some(Target::Piece { .. }) => Prompt::new(
                "Select piece",
                "Select this piece to bend it, or to make it a lift or a brake.",
            ),
            _ => next_step(view),
        }
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if !is_dragging {
            add_arrows(view.end_handles(), view, scene);
        }
    }

    fn gizmo(&self, view: &EditView) -> Option<Gizmo> {
        selection_gizmo(view, self.bone)
    }
}

/// Advice for how far the coaster has come.
fn next_step(view: &EditView) -> Prompt {
    if view.selection().is_some() {
        Prompt::idle(view, "Hold a bone, and pull it or turn your wrist.")
            .or_with_mouse("Drag a ring or a bone to bend the piece.")
    } else if view.coaster().track().piece_count() == 1 {
        Prompt::idle(view, "A quick start: take Draw, and sweep out a circuit.")
    } else if view.open_end().is_some() {
        Prompt::idle(view, "Add a piece or an element, or pull track out of the arrow.")
            .or_with_mouse(
                "Add a piece or an element, or pull track out of the arrow. \
             {Orbit}-drag orbits; the {Zoom} zooms.",
            )
    } else {
        Prompt::idle(view, "Ride it, select a piece to bend it, or find a challenge under Load.")
            .or_with_mouse(
                "Ride it, click a piece to bend it, or start a new park. \
             {Orbit}-drag orbits; the {Zoom} zooms.",
            )
    }
}
