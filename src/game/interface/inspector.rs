//! The panel for whatever is in hand: an offer, the selection, or else the coaster.

use egui::Align2;

use super::build_panels::sides;
use super::coaster_panel::{coaster, figures};
use super::form::{Button, Form};
use super::icons::Icon;
use super::{State, land_panels, theme};
use crate::formats::AngleSnap;
use crate::game::command::{Command, EditCommand, FileCommand, SelectionCommand, Setting};
use crate::game::editor::{Axis, Offer, Quantity, Selection};
use crate::game::files::Purpose;
use crate::shaping::{Addition, PieceKind, Refusal};
use crate::track::Section;

pub const WIDTH: f32 = 292.0;

pub fn inspector(form: &mut Form, state: &State) {
    form.width(WIDTH);
    match (state.editor.offer(), state.editor.selection()) {
        (Some(on_offer), _) => offer(form, state, on_offer),
        (_, Some(Selection::Piece(_))) => piece(form, state),
        (_, Some(Selection::Joint(_))) => joint(form, state),
        (_, Some(Selection::Stretch(pieces))) => stretch(form, state, pieces.len()),
        _ if let Some(prop) = state.editor.prop(state.document) => land_panels::prop(form, prop),
        (None, None) => coaster(form, state),
    }
}

fn offer(form: &mut Form, state: &State, offer: &Offer) {
    let title = match offer {
        Offer::Addition(Addition::Element(element, _)) => element.name(),
        Offer::Addition(Addition::Force(_)) => "Shape by force",
        Offer::Addition(Addition::Copy(_)) => "Paste",
        Offer::Solving(_) | Offer::Completion => "Auto-complete",
    };
    form.text(title, theme::TITLE, theme::TEXT);
    match offer {
        Offer::Addition(Addition::Element(..)) => sides(form, state, WIDTH),
        Offer::Addition(Addition::Force(_)) => steppers(
            form,
            state,
            &[Quantity::Vertical, Quantity::Lateral, Quantity::Roll, Quantity::Seconds],
        ),
        _ => {}
    }
    let length = state.editor.offered_length(state.document);
    let build =
        Button::label("Build").primary().enabled(length.is_ok() && !state.editor.is_solving());
    form.buttons(
        WIDTH,
        [(Button::label("Cancel"), Command::Cancel), (build, EditCommand::Place.into())],
    );
    match length {
        _ if state.editor.is_solving() => {
            form.text("Looking for a way round…", theme::BODY, theme::QUIET)
        }
        Ok(length) => {
            form.text(
                &format!("Adds {} of track.", state.units().length(length)),
                theme::BODY,
                theme::QUIET,
            );
            figures(form, state);
        }
        Err(refusal @ Refusal::TooSlow(needed)) => form.text(
            &format!("Not possible: {refusal}. It needs {}.", state.units().speed(needed)),
            theme::BODY,
            theme::WARNING,
        ),
        Err(refusal) => {
            form.text(&format!("Not possible: {refusal}."), theme::BODY, theme::WARNING)
        }
    }
}

fn action(
    name: &'static str,
    help: &'static str,
    command: SelectionCommand,
) -> (Button<'static>, Command) {
    (Button::label(name).help(help), command.into())
}

fn auto_bank() -> (Button<'static>, Command) {
    action(
        "Auto-bank",
        "Bank this track so that riders feel nothing sideways (B).",
        SelectionCommand::AutoBank,
    )
}

fn delete() -> (Button<'static>, Command) {
    action("Delete", "Take this track away (Delete).", SelectionCommand::Delete)
}

fn piece(form: &mut Form, state: &State) {
    let settings = &state.files.settings;
    let Some((_, stretch)) = state.editor.selected_shape(state.document, settings) else { return };
    steppers(form, state, &Axis::ALL.map(Quantity::Bend));
    let reach = if settings.keep_reach {
        format!("Keep reach ×{stretch:.2}")
    } else {
        "Keep reach: off".into()
    };
    let help = "Stretch a piece as it bends, so that it reaches as far ahead as when straight.";
    form.row(|form| {
        let button =
            Button::text(&reach, 158.0).named("Keep reach".into()).chosen(settings.keep_reach);
        form.button(button.help(help), Setting::KeepReach(!settings.keep_reach));
        snap(form, state, WIDTH - 158.0 - theme::GAP);
    });
    sections(form, state);
    form.buttons(
        WIDTH,
        [
            action(
                "Split",
                "Cut this piece in two, with a new joint between.",
                SelectionCommand::Split,
            ),
            action("Insert", "Add a straight piece after this one.", SelectionCommand::Insert),
        ],
    );
    form.buttons(WIDTH, [auto_bank(), delete()]);
}

const JOINT: [Quantity; 6] = [
    Quantity::Place(1),
    Quantity::Place(0),
    Quantity::Place(2),
    Quantity::Heading,
    Quantity::Slope,
    Quantity::Bank,
];

fn joint(form: &mut Form, state: &State) {
    steppers(form, state, &JOINT);
    form.row(|form| {
        snap(form, state, 120.0);
        let remove = Button::text("Remove joint", WIDTH - 120.0 - theme::GAP)
            .help("Make one piece of the two that meet here (Delete).");
        form.button(remove, SelectionCommand::Delete);
    });
}

fn stretch(form: &mut Form, state: &State, count: usize) {
    form.text(
        &format!("A stretch of {count} piece{}", if count == 1 { "" } else { "s" }),
        theme::TITLE,
        theme::TEXT,
    );
    form.buttons(
        WIDTH,
        [
            action("Smooth", "Iron out kinks. Press again for more.", SelectionCommand::Smooth),
            auto_bank(),
        ],
    );
    form.buttons(WIDTH, [
        action("Mirror", "Swap left and right. In a circuit this opens a gap, which Auto-complete can close.", SelectionCommand::Mirror),
        action("Copy", "Keep it, to paste at an open end (Ctrl+C).", SelectionCommand::Copy),
        delete(),
    ]);
    steppers(form, state, &JOINT[..4]);
    sections(form, state);
}

fn snap(form: &mut Form, state: &State, width: f32) {
    let current = state.files.settings.angle_snap;
    let label = current.degrees().map_or("Snap: off".into(), |degrees| format!("Snap: {degrees}°"));
    let next = match current {
        AngleSnap::Off => AngleSnap::Fine,
        AngleSnap::Fine => AngleSnap::Coarse,
        AngleSnap::Coarse => AngleSnap::Off,
    };
    let button = Button::text(&label, width).named("Snap".into()).chosen(current != AngleSnap::Off);
    form.button(button.help("The step that angles move in."), Setting::AngleSnap(next));
}

fn sections(form: &mut Form, state: &State) {
    let track = state.document.layout(state.editor.coaster()).track();
    let Some(pieces) = state.editor.selection().map(Selection::pieces) else { return };
    let shared = track
        .section(pieces.start)
        .filter(|&first| pieces.clone().all(|piece| track.section(piece) == Some(first)));
    let kinds = [
        ("Plain", Icon::Piece(PieceKind::Straight), Section::Plain, "The train rolls freely."),
        (
            "Station",
            Icon::Station,
            Section::STATION,
            "The train starts and stops in the first station.",
        ),
        ("Lift", Icon::Lift, Section::LIFT, "A chain pulls a slower train along."),
        ("Launch", Icon::Launch, Section::LAUNCH, "Motors throw a slower train forward."),
        ("Brake", Icon::Brake, Section::BRAKE, "A trim brake slows a faster train down."),
        (
            "Block",
            Icon::Block,
            Section::BLOCK,
            "A block brake also holds a train until the way is clear.",
        ),
        ("Tyres", Icon::Tyres, Section::TYRES, "Drive tyres move a train along at a steady speed."),
    ];
    let [plain, station, lift, launch, brake, block, tyres] =
        kinds.map(|(name, icon, section, help)| {
            let current = shared.filter(|shared| shared.with_speed(0.0) == section.with_speed(0.0));
            (
                Button::tile(name, icon).chosen(current.is_some()).help(help),
                SelectionCommand::Section(current.unwrap_or(section)).into(),
            )
        });
    form.buttons(WIDTH, [plain, station, lift, launch]);
    form.buttons(WIDTH, [brake, block, tyres]);
    if shared.is_some() {
        steppers(form, state, &[Quantity::Speed]);
    }
}

/// A row for each of these figures that the selection has: step it, or press it to type it.
fn steppers(form: &mut Form, state: &State, quantities: &[Quantity]) {
    for &quantity in quantities {
        let Some(value) = state.editor.value(quantity, state.document, &state.files.settings)
        else {
            continue;
        };
        let (name, shown) = (quantity.name(), quantity.describe(value, state.units()));
        let colour = match quantity {
            Quantity::Bend(axis) => Some(axis),
            Quantity::Heading => Some(Axis::Turn),
            Quantity::Slope => Some(Axis::Incline),
            Quantity::Bank => Some(Axis::Bank),
            Quantity::Place(1) => Some(Axis::Length),
            _ => None,
        };
        form.row(|form| {
            form.cell(
                name,
                66.0,
                Align2::LEFT_CENTER,
                colour.map_or(theme::TEXT, |axis| theme::colour(axis.colour())),
            );
            form.button(
                Button::text("−", 42.0).named(format!("{name} less")),
                EditCommand::Step(quantity, -1.0),
            );
            let exact = Button::text(&shown, WIDTH - 150.0 - 3.0 * theme::GAP)
                .named(format!("{name} value"))
                .help("Type an exact number.");
            form.button(
                exact,
                FileCommand::Ask(
                    Purpose::Number(quantity),
                    quantity.shown(value, state.units()).to_string(),
                ),
            );
            form.button(
                Button::text("+", 42.0).named(format!("{name} more")),
                EditCommand::Step(quantity, 1.0),
            );
        });
    }
}
