//! The panel for whatever is in hand: an offer, the selection, or else the coaster.

use std::mem::discriminant;

use egui::Align2;

use super::{coaster, land, repair};
use crate::editor::{Axis, EditCommand, Offer, Quantity, Selection, SelectionCommand, ToolKind};
use crate::formats::AngleSnap;
use crate::input::Action;
use crate::shaping::{PieceKind, Refusal, Side};
use crate::storage::SettingChange;
use crate::track::Section;
use crate::ui::button::Button;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::{Form, STEP_WIDTH};
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::theme;

const WIDTH: f32 = 292.0;
const NAME_WIDTH: f32 = 66.0;
const PLACING: [Quantity; 4] = [Quantity::Height, Quantity::X, Quantity::Z, Quantity::Heading];
const FORCES: [Quantity; 4] =
    [Quantity::VerticalForce, Quantity::LateralForce, Quantity::Roll, Quantity::Duration];

pub fn inspector(form: &mut Form, state: &UiState) {
    form.set_width(WIDTH);
    if let ToolKind::Offer(offered) = state.view().tool() {
        return offer(form, state, *offered);
    }
    if *state.view().tool() == ToolKind::Draw {
        let endings = [("Close the circuit", true), ("Leave it open", false)];
        form.choice(state.view().closes_strokes(), &endings, EditCommand::CloseStrokes);
    }
    match (state.view().selection(), state.view().selected_prop()) {
        (Some(Selection::Piece(_)), _) => piece(form, state),
        (Some(Selection::Joint(_)), _) => joint(form, state),
        (Some(Selection::Stretch(pieces)), _) => stretch(form, state, pieces.len()),
        (None, Some(prop)) => land::prop(form, prop),
        (None, None) => coaster::coaster(form, state),
    }
}

fn offer(form: &mut Form, state: &UiState, offer: Offer) {
    let view = state.view();
    match offer {
        Offer::Element(element) => {
            form.title(element.name());
            form.choice(
                view.side(),
                &[("Left", Side::Left), ("Right", Side::Right)],
                EditCommand::Side,
            );
        }
        Offer::ByForce => {
            form.title("Shape by force");
            steppers(form, state, &FORCES);
        }
        Offer::Paste => form.title("Paste"),
        Offer::Completion => form.title("Auto-complete"),
        Offer::Repair(_) => form.title("Make it work"),
    }
    let is_solving = offer == Offer::Completion && view.is_shaping();
    form.buttons([
        Button::new("Cancel", Action::Cancel),
        Button::new("Build", Action::Build)
            .primary()
            .enabled(!is_solving && view.refusal().is_none()),
    ]);

    match view.refusal() {
        _ if is_solving => form.text("Looking for a way round…", theme::BODY, theme::QUIET),
        None if matches!(offer, Offer::Repair(_)) => {
            repair::summary(form, state, theme::BODY);
            coaster::figures(form, state);
        }
        None => {
            let added = view.shown_layout().length() - view.coaster().layout().length();
            form.text(
                &format!("Adds {} of track.", state.units().length(added)),
                theme::BODY,
                theme::QUIET,
            );
            coaster::figures(form, state);
        }
        Some(refusal @ Refusal::TooSlow(needed)) => {
            let text =
                format!("Not possible: {refusal}. It needs {}.", state.units().speed(needed));
            form.text(&text, theme::BODY, theme::WARNING);
        }
        Some(refusal) => {
            form.text(&format!("Not possible: {refusal}."), theme::BODY, theme::WARNING)
        }
    }
}

fn piece(form: &mut Form, state: &UiState) {
    let Some(correction) = state.view().length_correction() else { return };
    steppers(form, state, &Axis::ALL.map(Quantity::Bend));
    let keeps_reach = state.settings().keep_reach;
    let label = if keeps_reach {
        format!("Keep reach ×{correction:.2}")
    } else {
        "Keep reach: off".into()
    };
    let reach = Button::new(label, SettingChange::KeepReach(!keeps_reach))
        .named("Keep reach")
        .width(158.0)
        .chosen(keeps_reach)
        .help("Stretch a piece as it bends, so that it reaches as far ahead as when straight.");
    form.buttons([reach, snap(state)]);
    sections(form, state);
    form.buttons([
        Button::new("Split", SelectionCommand::Split)
            .help("Cut this piece in two, with a new joint between."),
        Button::new("Insert", SelectionCommand::Insert)
            .help("Add a straight piece after this one."),
    ]);
    form.buttons([auto_bank(), delete()]);
}

fn joint(form: &mut Form, state: &UiState) {
    steppers(form, state, &PLACING);
    steppers(form, state, &[Quantity::Slope, Quantity::Bank]);
    let remove = Button::new("Remove joint", Action::Delete)
        .help("Make one piece of the two that meet here.");
    form.buttons([snap(state).width(120.0), remove]);
}

fn stretch(form: &mut Form, state: &UiState, count: usize) {
    let noun = if count == 1 { "piece" } else { "pieces" };
    form.title(&format!("A stretch of {count} {noun}"));
    form.buttons([
        Button::new("Smooth", SelectionCommand::Smooth)
            .help("Iron out kinks. Press again for more."),
        auto_bank(),
    ]);
    form.buttons([
        Button::new("Mirror", SelectionCommand::Mirror).help(
            "Swap left and right. In a circuit this opens a gap, which Auto-complete can close.",
        ),
        Button::new("Copy", Action::Copy).help("Keep it, to paste at an open end."),
        delete(),
    ]);
    steppers(form, state, &PLACING);
    sections(form, state);
}

fn auto_bank() -> Button {
    Button::new("Auto-bank", Action::AutoBank)
        .help("Bank this track so that riders feel nothing sideways.")
}

fn delete() -> Button {
    Button::new("Delete", Action::Delete).help("Take this track away.")
}

fn snap(state: &UiState) -> Button {
    let current = state.settings().angle_snap;
    let label = current.degrees().map_or("Snap: off".into(), |degrees| format!("Snap: {degrees}°"));
    let next = match current {
        AngleSnap::Off => AngleSnap::Fine,
        AngleSnap::Fine => AngleSnap::Coarse,
        AngleSnap::Coarse => AngleSnap::Off,
    };
    Button::new(label, SettingChange::AngleSnap(next))
        .named("Snap")
        .chosen(current != AngleSnap::Off)
        .help("The step that angles move in.")
}

fn sections(form: &mut Form, state: &UiState) {
    let track = state.view().coaster().track();
    let Some(mut pieces) = state.view().selection().map(Selection::pieces) else { return };
    let first = track.section(pieces.start);
    let shared = first.filter(|_| pieces.all(|piece| track.section(piece) == first));
    let tile = |name, icon, section: Section| {
        // Pressing the kind that it already is keeps its speed.
        let current = shared.filter(|shared| discriminant(shared) == discriminant(&section));
        Button::tile(name, icon, SelectionCommand::Section(current.unwrap_or(section)))
            .chosen(current.is_some())
    };
    form.buttons([
        tile("Plain", Icon::Piece(PieceKind::Straight), Section::Plain)
            .help("The train rolls freely."),
        tile("Station", Icon::Station, Section::STATION)
            .help("The train starts and stops in the first station."),
        tile("Lift", Icon::Lift, Section::LIFT).help("A chain pulls a slower train along."),
        tile("Launch", Icon::Launch, Section::LAUNCH).help("Motors throw a slower train forward."),
    ]);
    form.buttons([
        tile("Brake", Icon::Brake, Section::BRAKE).help("A trim brake slows a faster train down."),
        tile("Block", Icon::Block, Section::BLOCK)
            .help("A block brake also holds a train until the way is clear."),
        tile("Tyres", Icon::Tyres, Section::TYRES)
            .help("Drive tyres move a train along at a steady speed."),
    ]);
    if shared.is_some() {
        steppers(form, state, &[Quantity::Speed]);
    }
}

/// A row for each of these figures that the selection has: step it, or press it to type it.
fn steppers(form: &mut Form, state: &UiState, quantities: &[Quantity]) {
    let value_width = form.width - NAME_WIDTH - 2.0 * STEP_WIDTH - 3.0 * theme::GAP;
    for &quantity in quantities {
        let Some(value) = state.view().value(quantity) else { continue };
        let name = quantity.name();
        let ink = handle_of(quantity).map_or(theme::TEXT, |axis| theme::colour(axis.colour()));
        let step = |sign, word, steps| {
            Button::new(sign, EditCommand::Step(quantity, steps))
                .named(format!("{name} {word}"))
                .width(STEP_WIDTH)
        };
        let ask = DialogCommand::Ask(
            EntryPurpose::Number(quantity),
            quantity.in_unit(value, state.units()).to_string(),
        );
        let exact = Button::new(quantity.describe(value, state.units()), ask)
            .named(format!("{name} value"))
            .width(value_width)
            .help("Type an exact number.");
        form.row(|form| {
            form.cell(name, NAME_WIDTH, Align2::LEFT_CENTER, ink);
            form.button(step("−", "less", -1.0));
            form.button(exact);
            form.button(step("+", "more", 1.0));
        });
    }
}

/// The ring or the arrow that changes it, whose colour its name takes.
fn handle_of(quantity: Quantity) -> Option<Axis> {
    match quantity {
        Quantity::Bend(axis) => Some(axis),
        Quantity::Heading => Some(Axis::Turn),
        Quantity::Slope => Some(Axis::Incline),
        Quantity::Bank => Some(Axis::Bank),
        Quantity::Height => Some(Axis::Length),
        _ => None,
    }
}
