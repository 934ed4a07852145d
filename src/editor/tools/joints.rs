//! Moves, turns and banks joints.

use glam::DVec3;

use crate::document::CompiledPark;
use crate::editor::context::EditContext;
use crate::editor::drags::{HandleDrag, handle_prompt, selection_gizmo};
use crate::editor::gizmo::{BONE_COLOUR, Gizmo, GizmoHandle};
use crate::editor::markers::add_bead;
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::selection::Selection;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::scene::Scene;

/// In metres, for pointing; and as a fraction of the distance from the eye, for drawing.
const JOINT_RADIUS: f64 = 1.8;
const BEAD_RADIUS: f64 = 0.006;
/// A bead is at least these radians from each of this many before it.
const BEAD_SPACING: f64 = 5.0 * BEAD_RADIUS;
const MOST_NEIGHBOURS: usize = 100;

pub struct JointsTool;

impl Tool for JointsTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::best(pointer, picking::gizmo_handles(self.gizmo(view)))
            .or_else(|| picking::best(pointer, joints(view.park)))
            .or_else(|| picking::piece(pointer, view.park))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target, point }) = hit else { return Press::Ignored };
        let handle = match target {
            Target::Handle(handle) => handle,
            Target::Joint { coaster, joint } => {
                context.workspace.work_on(coaster);
                context.workspace.selection = Some(Selection::Joint(joint));
                GizmoHandle::Centre
            }
            Target::Piece { coaster, piece, along } => {
                context.mark_piece(coaster, piece, along);
                let layout = context.view().coaster().layout();
                let is_nearer_end =
                    layout.span(piece).is_some_and(|span| along > span.length() / 2.0);
                let joint = if is_nearer_end { layout.track().after(piece) } else { piece };
                context.workspace.selection = Some(Selection::Joint(joint));
                return Press::Handled;
            }
            _ => return Press::Ignored,
        };
        let view = context.view();
        HandleDrag::begin(self.gizmo(&view), handle, point, pointer, &view)
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Handle(handle)) => handle_prompt(handle, view),
            Some(Target::Joint { .. }) => handle_prompt(GizmoHandle::Centre, view),
            Some(Target::Piece { .. }) => Prompt::new("Select joint", "Select the nearest joint."),
            _ => Prompt::idle(view, "Grab a joint to move, turn or bank it."),
        }
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        if view.draft().is_some() {
            return;
        }
        // Where they would overlap, only some are shown, and whichever is pointed at.
        let mut shown: Vec<DVec3> = Vec::new();
        for joint in joints(view.park) {
            let sight = (joint.point - view.eye).normalize_or_zero();
            let is_crowded = shown
                .iter()
                .rev()
                .take(MOST_NEIGHBOURS)
                .any(|other| other.distance(sight) < BEAD_SPACING);
            if is_crowded && view.target() != Some(joint.target) {
                continue;
            }
            shown.push(sight);
            let colour =
                if view.target() == Some(joint.target) { Colour::HIGHLIGHT } else { BONE_COLOUR };
            add_bead(joint.point, BEAD_RADIUS, colour, view, scene);
        }
    }

    fn gizmo(&self, view: &EditView) -> Option<Gizmo> {
        selection_gizmo(view, None)
    }
}

/// Every joint in the park.
fn joints(park: &CompiledPark) -> impl Iterator<Item = Candidate> {
    park.coasters.iter().flat_map(|coaster| {
        coaster.track().joints().iter().enumerate().map(|(index, joint)| Candidate {
            target: Target::Joint { coaster: coaster.id, joint: index },
            point: joint.pose.position,
            radius: JOINT_RADIUS,
        })
    })
}
