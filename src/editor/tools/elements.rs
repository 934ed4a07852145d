//! Selects elements and changes them by their arrows, and chooses the end to build at.

use crate::editor::arrows::{self, Arrow};
use crate::editor::context::EditContext;
use crate::editor::drags::{ARROW_PROMPT, ArrowDrag, arrow_readout};
use crate::editor::markers::{ARROW, Highlights, add_bead, add_end_arrow};
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::selection::Selection;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::math::Colour;
use crate::scene::Scene;

/// Of the bead where the next element would go, as a fraction of its distance from the eye.
const BEAD_RADIUS: f64 = 0.009;

pub struct ElementsTool;

impl Tool for ElementsTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::best(pointer, arrows::of_element(view).iter().flat_map(Arrow::candidates))
            .or_else(|| picking::best(pointer, view.end_handles().map(Candidate::of_end)))
            .or_else(|| picking::piece(pointer, view.park))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        match hit.map(|hit| hit.target) {
            Some(Target::Arrow(quantity)) => {
                let view = context.view();
                return ArrowDrag::begin(&arrows::of_element(&view), quantity, pointer, &view);
            }
            Some(Target::End(end)) => {
                context.workspace.work_on(end.coaster);
                context.workspace.deselect();
                context.workspace.elements.builds_backward = end.end.backward;
            }
            Some(Target::Piece { coaster, piece, along }) => {
                context.mark_piece(coaster, piece, along);
                context.workspace.elements.choosing = None;
                context.workspace.selection =
                    Selection::element(context.view().coaster().track(), piece);
                context.workspace.feedback.uncover = context.view().element_as_subject();
            }
            _ => return Press::Ignored,
        }
        Press::Handled
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Arrow(_)) => ARROW_PROMPT,
            Some(Target::End(_)) => Prompt::new("Build here", "Add elements at this end."),
            Some(Target::Piece { piece, .. })
                if !view.selection().is_some_and(|own| own.pieces().contains(&piece)) =>
            {
                Prompt::new("Select element", "Select this element, to change it.")
            }
            _ if view.is_replacing() => {
                Prompt::idle(view, "Choose the element that is to take its place.")
            }
            _ if view.element_work().choosing.is_some() => {
                Prompt::idle(view, "Choose an element to insert at the blue bead.")
            }
            _ if view.selected_element().is_some_and(|laid| laid.kind().is_parametric()) => {
                Prompt::idle(
                    view,
                    "Drag its arrows, or set its figures. What follows is laid again.",
                )
            }
            _ if view.place().is_some() => Prompt::idle(
                view,
                "Choose an element to add, or select one on the track to change it.",
            ),
            _ => Prompt::idle(view, "Select the track where an element is to go."),
        }
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        let Some(Target::Piece { coaster, piece, .. }) = view.target() else {
            return arrow_readout(view);
        };
        let laid = view.park.coaster(coaster)?.track().element_at(piece)?;
        Some(vec![LabelLine { name: "Select", text: laid.kind().name().into() }])
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if is_dragging {
            return;
        }
        arrows::draw_all(&arrows::of_element(view), view, scene);
        let track = view.coaster().track();
        let joint = view.place().filter(|_| !view.is_replacing()).map(|place| place.joint(track));
        let shows_place = view.selection().is_none() || view.element_work().choosing.is_some();
        if let Some(joint) = joint.filter(|_| shows_place) {
            add_bead(track.joints()[joint].pose.position, BEAD_RADIUS, ARROW, view, scene);
        }
        for end in view.end_handles().filter(|_| view.selection().is_none()) {
            let is_chosen =
                end.coaster == view.coaster().id && joint == Some(track.end_joint(end.end));
            add_end_arrow(&end, if is_chosen { ARROW } else { Colour::WHITE }, view, scene);
        }
    }

    fn highlights(&self) -> Highlights {
        Highlights::OF_ELEMENTS
    }
}
