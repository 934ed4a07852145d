//! The inspector's page for an element, built or on offer.

use egui::Align2;

use super::steppers::steppers;
use crate::editor::{Choosing, ElementCommand, Quantity};
use crate::input::Action;
use crate::track::{Element, ElementKind, Side};
use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::hint::explain;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const ARROW_WIDTH: f32 = 34.0;
const DONE_WIDTH: f32 = 52.0;

pub fn built(form: &mut Form, state: &UiState, element: &Element) {
    let kind = element.kind;
    form.row(|form| {
        let step = |label, name, by, help| {
            Button::new(label, ElementCommand::SelectNext(by))
                .named(name)
                .width(ARROW_WIDTH)
                .help(help)
        };
        form.button(step("‹", "Previous element", -1, "Select the element before this one."));
        form.cell(
            kind.name(),
            form.width - 2.0 * ARROW_WIDTH - DONE_WIDTH - 3.0 * theme::GAP,
            Align2::CENTER_CENTER,
            theme::NOTICE,
        );
        form.button(step("›", "Next element", 1, "Select the element after this one."));
        form.button(done());
    });
    settings(form, state, element);

    match kind {
        ElementKind::HandShaped => {
            form.note("It keeps its shape, and moves with what comes before it.")
        }
        ElementKind::ClosingStretch => {
            form.note("It is found again after each change, so that the circuit stays closed.")
        }
        _ => {}
    }

    let is_movable = kind != ElementKind::Station;
    let has_a_shape = is_movable && kind != ElementKind::ClosingStretch;
    form.buttons([
        Button::new("Insert after", ElementCommand::Choose(Choosing::Follower))
            .width(100.0)
            .help("Choose an element to follow this one."),
        Button::new("Replace", ElementCommand::Choose(Choosing::Replacement))
            .enabled(has_a_shape)
            .help("Choose an element to take its place."),
        Button::new("Mirror", ElementCommand::Mirror)
            .enabled(has_a_shape)
            .help("Swap its left and right."),
    ]);
    form.buttons([
        Button::new("Earlier", ElementCommand::MoveEarlier)
            .enabled(has_a_shape)
            .help("Change places with the element before it."),
        Button::new("Later", ElementCommand::MoveLater)
            .width(44.0)
            .enabled(has_a_shape)
            .help("Change places with the element after it."),
        copy().width(44.0),
        save_blueprint(kind.name()).width(76.0),
        Button::new("Delete", Action::Delete)
            .enabled(is_movable)
            .destructive()
            .help("Take it out. What follows moves up."),
    ]);
}

/// Its side and its figures, and why it does not fit if it does not.
pub fn settings(form: &mut Form, state: &UiState, element: &Element) {
    if element.kind.has_a_side() {
        form.choice(
            element.side,
            &[("Left", Side::Left), ("Right", Side::Right)],
            ElementCommand::Side,
        );
    }
    steppers(
        form,
        state,
        element.kind.knobs().iter().map(|knob| Quantity::Element(knob.parameter)),
    );
    if element.kind == ElementKind::Launch {
        form.button(fire_both_ways(element.both_ways, ElementCommand::BothWays));
    }
    if element.kind == ElementKind::ForceSection {
        steppers(
            form,
            state,
            [Quantity::KeyTime, Quantity::KeyValue(state.view().element_work().channel)],
        );
    }
    match state.view().misfit().filter(|_| state.view().refusal().is_none()) {
        Some(misfit) => form.text(&explain(misfit, state.units()), theme::SMALL, theme::WARNING),
        None if element.kind.is_parametric() => speeds(form, state),
        None => {}
    }
}

/// How fast the train goes in and comes out. It is always one line, so that no button moves.
fn speeds(form: &mut Form, state: &UiState) {
    let coaster = state.view().shown_coaster();
    let speed_at = |piece: usize, is_its_end: bool| {
        let leg = coaster.layout().leg(piece)?;
        Some(
            state
                .units()
                .speed(coaster.report.passing(if is_its_end { leg.end } else { leg.start })?.speed),
        )
    };
    let pieces = state.view().laid_element().map(|laid| laid.pieces);
    let both =
        pieces.and_then(|pieces| speed_at(pieces.start, false).zip(speed_at(pieces.end - 1, true)));
    form.note(&both.map_or("The train does not get through it yet.".into(), |(entry, exit)| {
        format!("In at {entry}, and out at {exit}.")
    }));
}

/// `set` gives the command for a launch that is to fire both ways, or not to.
pub fn fire_both_ways<C: Into<Command>>(is_on: bool, set: impl Fn(bool) -> C) -> Button {
    let label = if is_on { "Fires both ways: needs a hill behind" } else { "Fire both ways" };
    let help =
        "A train that rolls back is thrown backward, then forward again, until it clears its hill.";
    Button::new(label, set(!is_on)).named("Fire both ways").chosen(is_on).help(help)
}

pub fn done() -> Button {
    Button::new("Done", Action::Cancel).named("Deselect").width(DONE_WIDTH).help("Select nothing.")
}

pub fn copy() -> Button {
    Button::new("Copy", Action::Copy).help("Keep it, to paste at an open end or after an element.")
}

/// Of the selection, or with none of the whole coaster.
pub fn save_blueprint(name: &str) -> Button {
    Button::new("Blueprint", DialogCommand::Ask(EntryPurpose::BlueprintName, name.into()))
        .named("Save blueprint")
        .help("Save it as a blueprint: a file to place in any park, or to send to a friend.")
}
