//! The element that is selected or on offer, as it is shown.

use enum_map::EnumMap;

use super::element_work::{Choosing, ElementWork};
use super::selection::Selection;
use super::view::EditView;
use crate::document::Misfit;
use crate::formats::Blueprint;
use crate::math::Subject;
use crate::park::Coaster;
use crate::park::land::PropGroup;
use crate::shaping::{ElementEdit, Place, entry_values};
use crate::track::{Channel, Element, ForceKey, LaidElement};

impl<'a> EditView<'a> {
    pub fn element_work(&self) -> &'a ElementWork {
        &self.workspace.elements
    }

    /// With any change that is still being worked out.
    pub fn element(&self) -> Option<Element> {
        let pending = self.element_work().pending_element().cloned();
        pending.or_else(|| Some(self.selected_element()?.element))
    }

    /// As it is built.
    pub fn selected_element(&self) -> Option<LaidElement> {
        let Selection::Element(pieces) = self.selection()? else { return None };
        self.coaster().track().element_at(pieces.start)
    }

    /// As it stands in [`EditView::shown_layout`].
    pub fn laid_element(&self) -> Option<LaidElement> {
        match (self.draft(), &self.element_work().pending) {
            (Some(draft), Some(_)) if !draft.pieces.is_empty() => {
                draft.layout.track().element_at(draft.pieces.start)
            }
            (None, Some(ElementEdit::Change(..)) | None) => self.selected_element(),
            _ => None,
        }
    }

    /// Of the element that is selected or on offer, as it is shown.
    pub(super) fn element_as_subject(&self) -> Option<Subject> {
        let model = self.draft_model(self.coaster().id).unwrap_or(&self.coaster().track_model);
        model.subject(&self.laid_element()?.pieces)
    }

    pub fn misfit(&self) -> Option<Misfit> {
        let start = self.laid_element()?.pieces.start;
        let misfit =
            self.shown_coaster().misfits.iter().find(|misfit| misfit.pieces.start == start);
        misfit.map(|misfit| misfit.why)
    }

    /// The chosen key of a force section.
    pub fn force_key(&self) -> Option<ForceKey> {
        let work = self.element_work();
        self.element()?.curves.keys(work.channel).get(work.key).copied()
    }

    /// What each curve of a force section starts from.
    pub fn entry_values(&self) -> Option<EnumMap<Channel, f64>> {
        let laid = self.laid_element()?;
        let speed = laid.outcome.needs.unwrap_or(laid.outcome.entry_speed);
        Some(entry_values(&self.shown_layout().joint_frame(laid.pieces.start), speed))
    }

    /// Where the next element from the palette would go. A circuit with no closing stretch has no
    /// such place until an element is selected.
    pub fn place(&self) -> Option<Place> {
        let track = self.coaster().track();
        if let Some(selected) = self.selected_element() {
            // In hand-shaped track, it goes where that was pointed at.
            let layout = self.coaster().layout();
            let is_marked = |piece: &usize| {
                layout.leg(*piece).zip(self.mark()).is_some_and(|(leg, mark)| leg.contains(&mark))
            };
            let marked = selected.pieces.clone().find(is_marked);
            return Some(Place::After(marked.unwrap_or(selected.pieces.end - 1)));
        }
        let backward_end = track.open_ends().last().filter(|_| self.element_work().builds_backward);
        backward_end.map(|end| Place::at(end, track)).or_else(|| Place::usual(track))
    }

    pub fn is_replacing(&self) -> bool {
        self.element_work().choosing == Some(Choosing::Replacement)
            && self.selected_element().is_some()
    }

    /// Of the selected scenery or track, or else of the whole coaster in hand.
    pub fn blueprint(&self, name: String) -> Option<Blueprint> {
        let props = Vec::from_iter(self.selected_props().cloned());
        if !props.is_empty() {
            return Some(Blueprint::Scenery(PropGroup::copied(name, &props, self.park.land())));
        }
        let pieces = self.selection().map(Selection::pieces).filter(|pieces| !pieces.is_empty());
        let track = match &pieces {
            Some(pieces) => self.coaster().layout().excerpt(pieces).ok()?,
            None => self.design().track.clone(),
        };
        let coaster = Coaster { name, track, ..self.design().clone() };
        Some(if pieces.is_some() {
            Blueprint::Stretch(coaster)
        } else {
            Blueprint::Coaster(coaster)
        })
    }
}
