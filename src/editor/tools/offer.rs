//! Offers track: it is shown first, and built only when the player agrees.

use crate::editor::context::EditContext;
use crate::editor::preview::NoDraft;
use crate::editor::rework::Occasion;
use crate::editor::tool::{Prompt, Tool};
use crate::editor::tool_kind::{Offer, ToolKind};
use crate::editor::view::EditView;
use crate::input::Grasp;
use crate::math::Sphere;
use crate::shaping::{self, Addition};
use crate::worker::Worker;

pub struct OfferTool(pub Offer);

impl Tool for OfferTool {
    fn start(&mut self, context: &mut EditContext) {
        let workspace = &*context.workspace;
        let addition = match (self.0, &workspace.clipboard) {
            (Offer::Element(element), _) => Addition::Element(element, workspace.side),
            (Offer::ByForce, _) => Addition::Force(workspace.force),
            (Offer::Paste, Some(joints)) => Addition::Copy(joints.clone()),
            (Offer::Paste, None) => return context.workspace.next_tool = Some(ToolKind::Shape),
            (Offer::Completion, _) => return search_for_completion(context),
            (Offer::Repair(warning), _) => return repair(warning, context),
        };
        context.propose(workspace.coaster, move |coaster, park| {
            addition.propose(coaster.layout(), &coaster.report, park.ground())
        });
    }

    fn previewed(&mut self, context: &mut EditContext) {
        let Some(draft) = context.view().draft() else { return };
        if draft.pieces.is_empty() {
            return;
        }
        let offered =
            draft.model.modules.iter().filter(|module| draft.pieces.contains(&module.piece));
        context.workspace.feedback.show = Some(Sphere::around(offered.map(|module| module.centre)));
    }

    fn confirm(&mut self, context: &mut EditContext) {
        // A search may take long, and the player has yet to see what it finds.
        if self.0 != Offer::Completion || !context.view().is_shaping() {
            context.commit_track();
        }
    }

    fn edit_ended(&mut self, _: bool, context: &mut EditContext) {
        context.workspace.next_tool = Some(ToolKind::Shape);
    }

    fn grasp(&self) -> Grasp {
        Grasp::Offer
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new("Slide the park", "Look it over, then build it or cancel.")
            .or_with_mouse("Look it over. {Build} builds it, and {Cancel} cancels.")
    }
}

fn repair(warning: Option<usize>, context: &mut EditContext) {
    let view = context.view();
    let warnings = &view.coaster().report.warnings;
    if warnings.is_empty() {
        context.workspace.notify("It has no warning to clear.");
        context.workspace.next_tool = Some(ToolKind::Shape);
        return;
    }
    let only = warning.and_then(|number| warnings.get(number).copied());
    let index = view.coaster_index();
    let occasion = Occasion::Repaired(only.map(|warning| warning.kind));
    context.propose_ride(view.design().clone(), occasion, move |sketcher, park| {
        let coaster = &park.coasters[index];
        shaping::repair(&coaster.geometry, &coaster.report, &sketcher.grounds, only)
    });
}

/// On a thread of its own, so that if it is cancelled, no edit has to wait for it to end.
fn search_for_completion(context: &mut EditContext) {
    let search = context.drafting(context.workspace.coaster, |coaster, park| {
        shaping::complete(&coaster.geometry, &park.site_of(coaster)).map_err(NoDraft::Refused)
    });
    context.workspace.preview.track.request(&Worker::spawn("auto-complete"), search);
}
