//! The tools and the palette, and the selected piece's panel.

use egui::Align2;

use super::form::{Button, Form, TILE};
use super::icons::Icon;
use super::{State, theme};
use crate::formats::AngleSnap;
use crate::game::command::{Command, EditCommand, ViewCommand};
use crate::game::editor::{Axis, Tool};
use crate::shaping::PieceKind;
use crate::track::Section;

const BUILD_WIDTH: f32 = 3.0 * TILE.x + 2.0 * theme::GAP;
const PIECE_WIDTH: f32 = 4.0 * 66.0 + 3.0 * theme::GAP;
/// The speeds, in metres a second, that a lift or brake can be set to.
const SPEEDS: [f64; 2] = [1.0, 30.0];

const TOOLS: [(Tool, &str, Icon, &str); 3] = [
    (
        Tool::Shape,
        "Shape",
        Icon::Shape,
        "Select a piece and bend it, or pull new track out of an arrow.",
    ),
    (Tool::Move, "Move", Icon::Move, "Pull a piece off an end and snap it on elsewhere."),
    (Tool::Erase, "Erase", Icon::Erase, "Take pieces away."),
];

pub fn build(form: &mut Form, state: &State) {
    form.width(BUILD_WIDTH);
    form.row(|form| {
        for (tool, name, icon, help) in TOOLS {
            let chosen = state.editor.tool() == tool && state.editor.carried().is_none();
            form.button(
                Button::tile(name, icon).chosen(chosen).help(help),
                EditCommand::Tool(tool),
            );
        }
    });
    palette(form, state);
    view(form, state);
}

fn palette(form: &mut Form, state: &State) {
    use PieceKind::*;
    let piece = |form: &mut Form, kind: PieceKind| {
        let button = Button::tile(kind.name(), Icon::Piece(kind))
            .help("Take this piece, and bring it to an arrow to snap it on.");
        form.button(button.chosen(state.editor.carried() == Some(kind)), EditCommand::Pick(kind));
    };
    form.heading("Pieces");
    for row in [[TurnLeft, Straight, TurnRight], [TwistLeft, HillUp, TwistRight]] {
        form.row(|form| row.into_iter().for_each(|kind| piece(form, kind)));
    }
    let open = state.editor.open_end(state.document).is_some();
    form.row(|form| {
        let end = Button::tile("Open end", Icon::Target).help("Go to the open end (E).");
        form.button(end.enabled(open), ViewCommand::OpenEnd);
        piece(form, HillDown);
        let close = Button::tile("Join ends", Icon::Circuit)
            .help("Close the circuit with the simplest curve between its ends (J).");
        form.button(close.enabled(open), EditCommand::CloseCircuit);
    });
}

fn view(form: &mut Form, state: &State) {
    let tiles = |form: &mut Form, tiles: [(&str, Icon, ViewCommand); 3]| {
        form.row(|form| {
            tiles
                .into_iter()
                .for_each(|(name, icon, command)| form.button(Button::tile(name, icon), command))
        });
    };
    form.heading(&state.scale.map_or("View".into(), |scale| format!("Table, at 1:{scale:.0}")));
    tiles(
        form,
        [
            ("Spin left", Icon::SpinLeft, ViewCommand::Turn(-1.0)),
            ("Whole park", Icon::Frame, ViewCommand::WholePark),
            ("Spin right", Icon::SpinRight, ViewCommand::Turn(1.0)),
        ],
    );
    if state.scale.is_some() {
        tiles(
            form,
            [
                ("Smaller", Icon::ZoomOut, ViewCommand::Zoom(-1.0)),
                ("Bigger", Icon::ZoomIn, ViewCommand::Zoom(1.0)),
                ("Life size", Icon::Person, ViewCommand::LifeSize),
            ],
        );
        form.row(|form| {
            let half = (BUILD_WIDTH - theme::GAP) / 2.0;
            form.button(Button::tile("Lower", Icon::Down).width(half), ViewCommand::Raise(-1.0));
            form.button(Button::tile("Raise", Icon::Up).width(half), ViewCommand::Raise(1.0));
        });
    }
}

pub fn piece(form: &mut Form, state: &State) {
    let settings = &state.files.settings;
    let Some((shape, stretch)) = state.editor.selected_shape(state.document, settings) else {
        return;
    };
    let track = state.document.layout(state.editor.coaster()).track();
    form.width(PIECE_WIDTH);
    for axis in Axis::ALL {
        let commands = [-1.0, 1.0].map(|steps| EditCommand::Step(axis, steps));
        stepper(form, axis.name(), theme::colour(axis.colour()), &axis.describe(&shape), commands);
    }
    form.row(|form| {
        let reach = if settings.keep_reach {
            format!("Keep reach ×{stretch:.2}")
        } else {
            "Keep reach: off".into()
        };
        let button =
            Button::text(&reach, 158.0).named("Keep reach".into()).chosen(settings.keep_reach);
        let help = "Stretch a piece as it bends, so that it reaches as far ahead as when straight.";
        form.button(button.help(help), Command::KeepReach(!settings.keep_reach));

        let snap = settings
            .angle_snap
            .degrees()
            .map_or("Snap: off".into(), |degrees| format!("Snap: {degrees}°"));
        let next = match settings.angle_snap {
            AngleSnap::Off => AngleSnap::Fine,
            AngleSnap::Fine => AngleSnap::Coarse,
            AngleSnap::Coarse => AngleSnap::Off,
        };
        let button = Button::text(&snap, 116.0)
            .named("Snap".into())
            .chosen(settings.angle_snap != AngleSnap::Off);
        form.button(button.help("The step that angles move in."), Command::AngleSnap(next));
    });
    if let Some(section) = state.editor.selected().and_then(|piece| track.section(piece)) {
        sections(form, section);
    }
    form.button(
        Button::text("Delete piece", PIECE_WIDTH).help("Take this piece away (Delete)."),
        EditCommand::Delete,
    );
}

fn sections(form: &mut Form, current: Section) {
    form.heading("This piece is");
    form.row(|form| {
        for (name, icon, section, help) in [
            ("Plain", Icon::Piece(PieceKind::Straight), Section::Plain, "The cart rolls freely."),
            (
                "Station",
                Icon::Station,
                Section::Station,
                "The cart starts and stops in the first station.",
            ),
            ("Lift", Icon::Lift, Section::LIFT, "A chain pulls a slower cart along."),
            ("Brake", Icon::Brake, Section::BRAKE, "Brakes slow a faster cart down."),
        ] {
            let chosen = std::mem::discriminant(&section) == std::mem::discriminant(&current);
            let button = Button::tile(name, icon).width(66.0).chosen(chosen).help(help);
            form.button(button, EditCommand::Section(if chosen { current } else { section }));
        }
    });
    if let Some(speed) = current.speed() {
        let commands = [-1.0, 1.0].map(|step| {
            EditCommand::Section(current.with_speed((speed + step).clamp(SPEEDS[0], SPEEDS[1])))
        });
        stepper(form, "Speed", theme::TEXT, &format!("{:.0} km/h", speed * 3.6), commands);
    }
}

fn stepper(
    form: &mut Form,
    name: &str,
    colour: egui::Color32,
    value: &str,
    [less, more]: [EditCommand; 2],
) {
    form.row(|form| {
        form.cell(name, 66.0, Align2::LEFT_CENTER, colour);
        form.button(Button::text("−", 46.0).named(format!("{name} less")), less);
        form.cell(
            value,
            PIECE_WIDTH - 158.0 - 3.0 * theme::GAP,
            Align2::CENTER_CENTER,
            theme::TEXT,
        );
        form.button(Button::text("+", 46.0).named(format!("{name} more")), more);
    });
}
