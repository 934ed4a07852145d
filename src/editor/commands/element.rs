//! Commands for the element that is selected or on offer.

use crate::editor::context::EditContext;
use crate::editor::element_work::Choosing;
use crate::editor::selection::Selection;
use crate::editor::tool_kind::ToolKind;

use crate::shaping::ElementEdit;
use crate::track::{Channel, Easing, Element, ForceKey, Parameter, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ElementCommand {
    /// Takes up Elements, and selects and shows the element that this piece is part of.
    Select(usize),
    /// Selects the one that is this many on.
    SelectNext(isize),
    Choose(Choosing),
    BuildBackward(bool),
    Mirror,
    MoveEarlier,
    MoveLater,
    Side(Side),
    /// Of a launch.
    BothWays(bool),
    /// Leaves a parameter to suit the speed.
    Unset(Parameter),
    /// The rest are for the curves of a force section.
    Channel(Channel),
    GrabKey(usize),
    /// Adds one, and takes hold of it.
    AddKey {
        at: f64,
        value: f64,
    },
    MoveKey {
        at: f64,
        value: f64,
    },
    ReleaseKey,
    RemoveKey,
    Easing(Easing),
}

impl ElementCommand {
    /// Whether it is about the built track, so that an offer is put down first.
    pub(super) fn interrupts(self) -> bool {
        matches!(
            self,
            Self::Select(_)
                | Self::SelectNext(_)
                | Self::Choose(_)
                | Self::BuildBackward(_)
                | Self::Mirror
                | Self::MoveEarlier
                | Self::MoveLater
        )
    }

    pub(super) fn apply(self, context: &mut EditContext) {
        let work = &mut context.workspace.elements;
        let (channel, number) = (work.channel, work.key);
        match self {
            Self::Select(piece) => select(piece, context),
            Self::SelectNext(by) => select_next(by, context),
            Self::Choose(choosing) => work.choosing = Some(choosing),
            Self::BuildBackward(backward) => work.builds_backward = backward,
            Self::Mirror => edit_selected(ElementEdit::Mirror, context),
            Self::MoveEarlier => edit_selected(ElementEdit::MoveEarlier, context),
            Self::MoveLater => edit_selected(ElementEdit::MoveLater, context),
            Self::BothWays(both_ways) => change(context, |element| element.both_ways = both_ways),
            Self::Side(side) => {
                work.side = side;
                change(context, |element| element.side = side);
            }
            Self::Unset(parameter) => change(context, |element| element.set[parameter] = None),
            Self::Channel(chosen) => {
                work.channel = chosen;
                work.key = 0;
            }
            Self::GrabKey(grabbed) => {
                work.key = grabbed;
                work.is_key_held = true;
            }
            Self::AddKey { at, value } => {
                let mut added = number;
                preview(context, |element| {
                    added = element.curves.add(channel, ForceKey::smooth(at, value))
                });
                Self::GrabKey(added).apply(context);
            }
            Self::MoveKey { at, value } if work.is_key_held => {
                preview_key(context, |key| ForceKey { at, value, ..key })
            }
            Self::MoveKey { .. } => {}
            Self::ReleaseKey => {
                if std::mem::take(&mut work.is_key_held) && work.pending.is_some() {
                    context.keep_unless_on_offer();
                }
            }
            Self::RemoveKey => {
                work.key = number.saturating_sub(1);
                change(context, |element| element.curves.remove(channel, number));
            }
            Self::Easing(easing) => {
                preview_key(context, |key| ForceKey { easing, ..key });
                context.keep_unless_on_offer();
            }
        }
    }
}

fn select(piece: usize, context: &mut EditContext) {
    context.workspace.deselect();
    context.workspace.mark = None;
    context.workspace.selection = Selection::element(context.view().coaster().track(), piece);
    context.workspace.next_tool = Some(ToolKind::Elements);
    context.workspace.feedback.show = context.view().element_as_subject();
}

/// With none selected, it starts from the station.
fn select_next(by: isize, context: &mut EditContext) {
    let view = context.view();
    let outline = view.coaster().track().outline();
    let selected = view
        .selected_element()
        .and_then(|selected| outline.iter().position(|laid| *laid == selected));
    let next = (selected.unwrap_or(0) as isize + by).rem_euclid(outline.len() as isize);
    select(outline[next as usize].pieces.start, context);
}

/// Makes an edit of the selected element, which it names by its first piece.
pub(super) fn edit_selected(edit: fn(usize) -> ElementEdit, context: &mut EditContext) {
    if let Some(laid) = context.view().selected_element() {
        context.propose_elements(edit(laid.pieces.start));
        context.commit_track();
    }
}

fn change(context: &mut EditContext, change: impl FnOnce(&mut Element)) {
    preview(context, change);
    context.keep_unless_on_offer();
}

/// Shows the element with a change, and all that follows from it.
pub(super) fn preview(context: &mut EditContext, change: impl FnOnce(&mut Element)) {
    let view = context.view();
    let Some(mut element) = view.element().filter(|element| element.kind.is_parametric()) else {
        return;
    };
    change(&mut element);
    let edit = match (&view.element_work().pending, view.selected_element()) {
        (Some(ElementEdit::Insert(place, _)), _) => ElementEdit::Insert(*place, element),
        (Some(ElementEdit::Replace(piece, _)), _) => ElementEdit::Replace(*piece, element),
        (Some(ElementEdit::Change(..)) | None, Some(laid)) => {
            ElementEdit::Change(laid.pieces.start, element)
        }
        _ => return,
    };
    context.propose_elements(edit);
}

/// Likewise, with a change to its chosen key.
pub(super) fn preview_key(context: &mut EditContext, change: impl FnOnce(ForceKey) -> ForceKey) {
    let Some(key) = context.view().force_key() else { return };
    let work = &context.workspace.elements;
    let (channel, number) = (work.channel, work.key);
    preview(context, |element| element.curves.set(channel, number, change(key)));
}
