//! The panel for whatever is in hand: an offer, the selection, or else the coaster.

use std::mem::discriminant;

use super::build::{self, ToolGroup};
use super::steppers::steppers;
use super::{coaster, element, guest, prop, repair, scenery};
use crate::editor::{
    Axis, EditCommand, ElementCommand, Offer, Placing, Quantity, Selection, SelectionCommand,
    ToolKind,
};
use crate::formats::AngleSnap;
use crate::input::Action;
use crate::shaping::{PieceKind, Refusal};
use crate::storage::SettingChange;
use crate::track::Section;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::theme;

const WIDTH: f32 = 292.0;

pub fn inspector(form: &mut Form, state: &UiState) {
    form.set_width(WIDTH);
    if let ToolKind::Offer(offered) = state.view().tool() {
        return offer(form, state, *offered);
    }
    if *state.view().tool() == ToolKind::Draw {
        let endings = [("Close the circuit", true), ("Leave it open", false)];
        form.choice(state.view().closes_strokes(), &endings, EditCommand::CloseStrokes);
    }
    let view = state.view();
    if let Some(portrait) = view.selected_guest() {
        return guest::guest(form, state, portrait);
    }
    // A window has no other panel for the palettes.
    let has_palettes = !state.game.is_headset();
    match (view.selection(), view.selected_prop()) {
        _ if has_palettes && wants_a_palette(state) => build::page(form, state),
        (Some(Selection::Piece(_)), _) => piece(form, state),
        (Some(Selection::Joint(_)), _) => joint(form, state),
        (Some(Selection::Stretch(pieces)), _) => stretch(form, state, pieces.len()),
        (Some(Selection::Element(_)), _) => {
            if let Some(selected) = view.element() {
                element::built(form, state, &selected);
            }
        }
        (None, Some(first)) if has_palettes && matches!(view.tool(), ToolKind::Place(_)) => {
            build::page(form, state);
            prop::in_brief(form, state, first);
        }
        (None, Some(first)) => {
            if has_palettes {
                scenery::tools(form, state);
            }
            prop::in_full(form, state, first);
        }
        (None, None) => coaster::coaster(form, state),
    }
}

fn wants_a_palette(state: &UiState) -> bool {
    let view = state.view();
    let has_selection = view.selection().is_some() || view.selected_prop().is_some();
    match view.tool() {
        ToolKind::Elements => !has_selection || view.element_work().choosing.is_some(),
        ToolKind::Shape | ToolKind::Piece(_) => !has_selection && view.open_end().is_some(),
        tool => !has_selection && ToolGroup::of(tool) != ToolGroup::Track,
    }
}

fn offer(form: &mut Form, state: &UiState, offer: Offer) {
    let view = state.view();
    form.title(match offer {
        Offer::Element(kind) => kind.name(),
        Offer::Paste => "A stretch of track",
        Offer::Completion => "Auto-complete",
        Offer::Repair(_) => "Make it work",
    });
    // They come first, so that they stay put whatever is said below.
    let is_solving = offer == Offer::Completion && view.is_shaping();
    form.buttons([
        Button::new("Cancel", Action::Cancel),
        Button::new("Build", Action::Build)
            .primary()
            .enabled(!is_solving && view.refusal().is_none()),
    ]);
    if let (Offer::Element(_), Some(offered)) = (offer, view.element()) {
        element::settings(form, state, &offered);
    }
    match (view.refusal(), offer) {
        _ if is_solving => form.text("Looking for a way round…", theme::BODY, theme::QUIET),
        (None, Offer::Element(_)) => {}
        (None, Offer::Repair(_)) => {
            repair::summary(form, state, theme::BODY);
            coaster::figures(form, state);
        }
        (None, _) => {
            let added = view.shown_layout().length() - view.coaster().layout().length();
            form.text(
                &format!("The ride's length changes by {}.", state.units().length(added)),
                theme::BODY,
                theme::QUIET,
            );
            coaster::figures(form, state);
        }
        (Some(refusal @ Refusal::TooSlow(needed)), _) => {
            let text =
                format!("Not possible: {refusal}. It needs {}.", state.units().speed(needed));
            form.text(&text, theme::SMALL, theme::WARNING);
        }
        (Some(refusal), _) => {
            form.text(&format!("Not possible: {refusal}."), theme::SMALL, theme::WARNING)
        }
    }
}

fn piece(form: &mut Form, state: &UiState) {
    let Some(correction) = state.view().length_correction() else { return };
    part_of_element(form, state);
    steppers(form, state, Axis::ALL.map(Quantity::Bend));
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
            .width(54.0)
            .help("Cut this piece in two, with a new joint between."),
        Button::new("Insert", SelectionCommand::Insert)
            .width(60.0)
            .help("Add a straight piece after this one."),
        auto_bank(),
        delete().width(64.0),
    ]);
}

/// The way from a piece to the element that it is part of.
fn part_of_element(form: &mut Form, state: &UiState) {
    let view = state.view();
    let Some(piece) = view.selection().map(|selection| selection.pieces().start) else { return };
    let Some(laid) = view.coaster().track().element_at(piece) else { return };
    let help = match laid.kind().is_parametric() {
        true => {
            "Change the whole element by its figures. Bending one of its pieces makes it hand-shaped."
        }
        false => "Select all of it as an element, to insert others or to move it.",
    };
    let whole =
        Button::new(format!("Part of: {}", laid.kind().name()), ElementCommand::Select(piece));
    form.buttons([whole.named("Whole element").help(help), element::done()]);
}

fn joint(form: &mut Form, state: &UiState) {
    steppers(form, state, Placing::ALL.map(Quantity::Joint));
    steppers(form, state, [Quantity::Slope, Quantity::Bank]);
    let remove = Button::new("Remove joint", Action::Delete)
        .destructive()
        .help("Make one piece of the two that meet here.");
    form.buttons([snap(state).width(120.0), remove]);
}

fn stretch(form: &mut Form, state: &UiState, count: usize) {
    let noun = if count == 1 { "piece" } else { "pieces" };
    form.buttons([
        Button::new("Smooth", SelectionCommand::Smooth)
            .help("Iron out kinks. Press again for more."),
        auto_bank(),
        Button::new("Mirror", SelectionCommand::Mirror).help(
            "Swap left and right. In a circuit this opens a gap, which Auto-complete can close.",
        ),
    ]);
    form.buttons([
        element::copy(),
        Button::new("Paste", Action::Paste)
            .enabled(state.view().can_paste())
            .help("Add the track that was copied."),
        element::save_blueprint(&format!("{count} {noun}")),
        delete(),
    ]);
    steppers(form, state, Placing::ALL.map(Quantity::Joint));
    sections(form, state);
}

fn auto_bank() -> Button {
    Button::new("Auto-bank", Action::AutoBank)
        .help("Bank this track so that riders feel nothing sideways.")
}

fn delete() -> Button {
    Button::new("Delete", Action::Delete).destructive().help("Take this track away.")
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
    let shared = state.view().selected_section();
    let tile = |name: &str, icon, section: Section| {
        // Pressing the kind that it already is keeps its speed.
        let current = shared.filter(|shared| discriminant(shared) == discriminant(&section));
        let command = SelectionCommand::Section(current.unwrap_or(section));
        let button = if state.game.is_headset() {
            Button::tile(name, icon, command)
        } else {
            Button::new(name, command)
        };
        button.chosen(current.is_some())
    };
    form.buttons([
        tile("Plain", Icon::Piece(PieceKind::Straight), Section::Plain)
            .help("The train rolls freely."),
        tile("Station", Icon::Station, Section::STATION)
            .help("The train starts and stops in the first station."),
        tile("Lift", Icon::Lift, Section::LIFT).help("A chain pulls a slower train along."),
        tile("Launch", Icon::Launch, Section::LAUNCH)
            .help("Motors throw a slower train forward. Not every type of coaster has them.")
            .enabled(state.view().design().kind.limits.launches),
    ]);
    form.buttons([
        tile("Brake", Icon::Brake, Section::BRAKE).help("A trim brake slows a faster train down."),
        tile("Block", Icon::Block, Section::BLOCK)
            .help("A block brake also holds a train until the way is clear."),
        tile("Tyres", Icon::Tyres, Section::TYRES)
            .help("Drive tyres move a train along at a steady speed."),
    ]);
    if shared.is_some() {
        steppers(form, state, [Quantity::Speed, Quantity::Acceleration]);
    }
    if let Some(Section::Launch { speed, acceleration, both_ways }) = shared {
        let set = |both_ways| {
            SelectionCommand::Section(Section::Launch { speed, acceleration, both_ways })
        };
        form.button(element::fire_both_ways(both_ways, set));
    }
}
