//! Dragging one of the gizmo's handles, which bends a piece or moves some joints.

use glam::DVec3;

use crate::editor::context::EditContext;
use crate::editor::corrections::add_corrections;
use crate::editor::gizmo::{Axis, AxisChange, Gizmo, GizmoHandle, Grab};
use crate::editor::reshape::{Reshape, Snap};
use crate::editor::selection::Selection;
use crate::editor::tool::{Drag, Press, Prompt};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::scene::Scene;
use crate::shaping::Proposal;

/// The handles of the selection, as it is shown. On a piece, the rings are on `bone`, or else on
/// the middle one.
pub fn selection_gizmo(view: &EditView, bone: Option<usize>) -> Option<Gizmo> {
    let layout = view.shown_layout();
    match view.selection()? {
        selection @ Selection::Piece(_) => {
            // A sharp bend divides it.
            let pieces = view.draft().map_or(selection.pieces(), |draft| draft.pieces.clone());
            // As it was built, so that no bone comes or goes in the hand.
            let length = view.coaster().layout().span(selection.pieces().start)?.length();
            let bones = Gizmo::bones_for(length, view.workspace.hand);
            let bone = bone.map_or((bones - 1) / 2, |bone| bone.min(bones - 1));
            Gizmo::of_piece(layout, pieces, bones, bone, view.eye)
        }
        selection => {
            Some(Gizmo::of_joint(&layout.track().joints().get(selection.pivot())?.pose, view.eye))
        }
    }
}

/// What to say while the pointer is on a handle.
pub fn handle_prompt(handle: GizmoHandle, view: &EditView) -> Prompt {
    let is_piece = matches!(view.selection(), Some(Selection::Piece(_)));
    match handle {
        GizmoHandle::Bone(_) => Prompt::new(
            "Grab the bone",
            "Hold the bone, and pull it or turn your wrist. With both hands it bends like a wire.",
        )
        .or_with_mouse("Drag the bone to bend the piece."),
        GizmoHandle::Centre => {
            Prompt::new("Grab it", "Hold it and move your hand. Twist your wrist to bank.")
                .or_with_mouse("Drag it to move it. While you do, the {Adjust} raises it.")
        }
        GizmoHandle::Axis(Axis::Turn) => {
            Prompt::new("Turn", "Drag round this ring to turn left or right.")
        }
        GizmoHandle::Axis(Axis::Incline) => {
            Prompt::new("Incline", "Drag round this ring to tilt up or down.")
        }
        GizmoHandle::Axis(Axis::Bank) => Prompt::new("Bank", "Drag round this ring to bank."),
        GizmoHandle::Axis(Axis::Length) if is_piece => {
            Prompt::new("Stretch", "Drag this arrow to lengthen or shorten the piece.")
        }
        GizmoHandle::Axis(Axis::Length) => {
            Prompt::new("Raise", "Drag this arrow to raise or lower the track.")
        }
    }
}

pub struct HandleDrag {
    grab: Grab,
    selection: Selection,
    /// The last request that could be met.
    met: Option<Reshape>,
}

impl HandleDrag {
    /// Takes hold of a handle of the selection's gizmo, at `point`.
    pub fn begin(
        gizmo: Option<Gizmo>,
        handle: GizmoHandle,
        point: DVec3,
        pointer: &Pointer,
        view: &EditView,
    ) -> Press {
        let Some((gizmo, selection)) = gizmo.zip(view.selection().cloned()) else {
            return Press::Handled;
        };
        Press::drag(Self { grab: Grab::new(gizmo, handle, point, pointer), selection, met: None })
    }

    fn reshape(&self, change: AxisChange, shift: DVec3, view: &EditView) -> Reshape {
        let snap = Snap::of(view.settings);
        match self.selection {
            Selection::Piece(piece) => {
                Reshape::bending(&view.coaster().track().grip(piece), change, snap, view.settings)
            }
            _ => Reshape::moving(&self.grab.gizmo, change, shift, snap),
        }
    }

    fn is_bending(&self) -> bool {
        matches!(self.selection, Selection::Piece(_))
    }
}

impl Drag for HandleDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let view = context.view();
        let change = self.grab.follow(pointer);
        let asked = self.reshape(change, self.grab.shift(pointer), &view);
        let untouched = self.reshape(AxisChange::default(), DVec3::ZERO, &view);
        if asked == self.met.unwrap_or(untouched) {
            context.workspace.preview.track.refusal = view.draft().and_then(|draft| draft.refusal);
            return;
        }
        if asked == untouched {
            self.met = None;
            return context.clear_track_preview();
        }
        let snaps = Snap::of(view.settings).is_on();
        match asked.propose(view.coaster().layout(), &self.selection) {
            // Past a limit, the track holds the last shape that could be built.
            Ok(Proposal { refusal: Some(refusal), .. }) | Err(refusal) => {
                context.workspace.preview.track.refusal = Some(refusal);
            }
            Ok(proposal) => {
                context.hold(proposal);
                if let Reshape::Bend(shape) = asked {
                    context.workspace.preview.track.bend = Some(shape);
                }
                context.workspace.feedback.tick |= snaps;
                self.met = Some(asked);
            }
        }
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        context.commit_track();
    }

    fn prompt(&self) -> Prompt {
        Prompt::new("Release to keep", "Let go to keep it.").or_with_mouse(
            "Let go to keep it. The {Adjust} works the green arrow, and {Cancel} cancels.",
        )
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some(if self.is_bending() { "Longer, shorter" } else { "Higher, lower" })
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        if self.is_bending() {
            view.bend_readout()
        } else {
            Some(view.joint_readout(self.selection.pivot()))
        }
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        if let Selection::Piece(piece) = self.selection {
            add_corrections(piece, view, scene);
        }
    }

    fn grab(&self) -> Option<&Grab> {
        Some(&self.grab)
    }
}
