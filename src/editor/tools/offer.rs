//! Offers track: it is shown first, and built only when the player agrees.

use crate::editor::arrows::{self, Arrow};
use crate::editor::context::EditContext;
use crate::editor::drags::{ARROW_PROMPT, ArrowDrag, arrow_readout};
use crate::editor::element_work::Choosing;
use crate::editor::markers::{Highlights, add_bead};
use crate::editor::picking::{self, Hit, Target};
use crate::editor::preview::NoDraft;
use crate::editor::rework::Occasion;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::tool_kind::Offer;
use crate::editor::view::EditView;
use crate::input::{Grasp, LabelLine, Pointer};
use crate::math::Colour;
use crate::scene::Scene;
use crate::shaping::{self, ElementEdit, Place};
use crate::track::{Element, ElementKind};
use crate::worker::Worker;

/// Of the bead at an end that nothing can be built from, as a fraction of its distance from the eye.
const REFUSAL_RADIUS: f64 = 0.014;

pub struct OfferTool {
    offer: Offer,
    /// The view takes the offer in once, and then stays still while it is changed.
    has_been_shown: bool,
    /// What Build was pressed on. If that is refused it stays on offer, with all its figures.
    confirmed: Option<ElementEdit>,
}

impl OfferTool {
    pub fn new(offer: Offer) -> Self {
        Self { offer, has_been_shown: false, confirmed: None }
    }
}

impl Tool for OfferTool {
    fn start(&mut self, context: &mut EditContext) {
        let edit = match self.offer {
            Offer::Completion => return search_for_completion(context),
            Offer::Repair(warning) => return repair(warning, context),
            Offer::Element(kind) => element_edit(kind, &context.view()),
            Offer::Paste => {
                let Some(track) = context.workspace.clipboard.clone() else {
                    return context.rest();
                };
                context.view().place().map(|place| ElementEdit::Paste(place, track))
            }
        };
        let Some(edit) = edit else {
            context.workspace.notify("Select the track where it is to go.");
            return context.rest();
        };
        context.propose_elements(edit);
    }

    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::best(pointer, self.arrows(view).iter().flat_map(Arrow::candidates))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Target::Arrow(quantity)) = hit.map(|hit| hit.target) else {
            return Press::Ignored;
        };
        let view = context.view();
        ArrowDrag::begin(&self.arrows(&view), quantity, pointer, &view)
    }

    fn previewed(&mut self, context: &mut EditContext) {
        let Some(draft) = context.view().draft() else { return };
        if draft.pieces.is_empty() || std::mem::replace(&mut self.has_been_shown, true) {
            return;
        }
        context.workspace.feedback.show = draft.model.subject(&draft.pieces);
    }

    fn confirm(&mut self, context: &mut EditContext) {
        // A search may take long, and the player has yet to see what it finds.
        if self.offer != Offer::Completion || !context.view().is_shaping() {
            self.confirmed.clone_from(&context.workspace.elements.pending);
            context.commit_track();
        }
    }

    /// After an element in the middle of a ride, the next goes after that one. At an end, the next
    /// goes at the end.
    fn edit_ended(&mut self, was_made: bool, context: &mut EditContext) {
        if let Some(edit) = self.confirmed.take().filter(|_| !was_made) {
            return context.propose_elements(edit);
        }
        let view = context.view();
        let track = view.coaster().track();
        let is_at_an_end = view.selected_element().is_some_and(|laid| {
            let is_last = Place::usual(track) == Some(Place::After(laid.pieces.end - 1));
            is_last || track.section(track.before(laid.pieces.start)).is_none()
        });
        if was_made && view.is_replacing() {
            context.workspace.elements.choosing = None;
        } else if is_at_an_end {
            context.workspace.deselect();
        } else if was_made {
            context.workspace.elements.choosing = Some(Choosing::Follower);
        }
        context.rest();
    }

    fn grasp(&self) -> Grasp {
        Grasp::Offer
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match (view.target(), self.offer) {
            (Some(Target::Arrow(_)), _) => ARROW_PROMPT,
            (_, Offer::Element(ElementKind::ForceSection)) => {
                Prompt::new("Slide the park", "Drag its keys on the graph, then build it.")
            }
            (_, Offer::Element(_)) => Prompt::new(
                "Slide the park",
                "Change it by its arrows or its figures, then build it.",
            )
            .or_with_mouse(
                "Change it by its arrows or its figures. {Build} builds it, and {Cancel} cancels.",
            ),
            _ => Prompt::new("Slide the park", "Look it over, then build it or cancel.")
                .or_with_mouse("Look it over. {Build} builds it, and {Cancel} cancels."),
        }
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        arrow_readout(view)
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if !is_dragging {
            arrows::draw_all(&self.arrows(view), view, scene);
        }
        // With no track to show as refused, the end that it would start from shows where.
        if let Some(end) =
            view.open_end().filter(|_| view.refusal().is_some() && view.draft().is_none())
        {
            add_bead(
                view.coaster().track().outward(end).position,
                REFUSAL_RADIUS,
                Colour::ALERT,
                view,
                scene,
            );
        }
    }

    fn highlights(&self) -> Highlights {
        Highlights::OF_ELEMENTS
    }
}

impl OfferTool {
    fn arrows(&self, view: &EditView) -> Vec<Arrow> {
        if matches!(self.offer, Offer::Element(_)) { arrows::of_element(view) } else { Vec::new() }
    }
}

fn element_edit(kind: ElementKind, view: &EditView) -> Option<ElementEdit> {
    let replaced = view.selected_element().filter(|_| view.is_replacing());
    let place = view.place()?;
    let mut element = Element::new(kind, view.element_work().side);

    if kind == ElementKind::ForceSection {
        let coaster = view.coaster();
        let track = coaster.track();
        let joint = replaced.as_ref().map_or(place.joint(track), |laid| laid.pieces.start);
        let arrival = coaster
            .layout()
            .leg(track.before(joint))
            .and_then(|leg| coaster.report.passing(leg.end));
        element.curves = shaping::first_curves(arrival.map_or(0.0, |sample| sample.speed));
    }
    Some(match replaced {
        Some(laid) => ElementEdit::Replace(laid.pieces.start, element),
        None => ElementEdit::Insert(place, element),
    })
}

fn repair(warning: Option<usize>, context: &mut EditContext) {
    let view = context.view();
    let warnings = &view.coaster().report.warnings;
    if warnings.is_empty() {
        context.workspace.notify("It has no warning to clear.");
        return context.rest();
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
