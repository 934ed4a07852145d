//! The panels for the land's brushes, the scenery's palette, and a selected prop.

use super::build_panels::WIDTH;
use super::form::{Button, Form};
use super::icons::Icon;
use super::settings_panel::time_of_day;
use super::{State, inspector, theme};
use crate::game::command::{Command, EditCommand, PropCommand};
use crate::game::editor::{LandTool, Tool};
use crate::park::land::{Brush, Prop};

fn tool<'a>(state: &State, button: Button<'a>, tool: LandTool) -> (Button<'a>, Command) {
    (
        button.chosen(state.editor.tool() == Tool::Land(tool)),
        EditCommand::Tool(Tool::Land(tool)).into(),
    )
}

pub fn land(form: &mut Form, state: &State) {
    let tile = |(name, icon, help, which)| tool(state, Button::tile(name, icon).help(help), which);
    let brush = |(name, icon, help, brush)| tile((name, icon, help, LandTool::Brush(brush)));
    form.buttons(
        WIDTH,
        [
            ("Raise land", Icon::Hill, "Build up a hill.", Brush::Raise),
            (
                "Lower land",
                Icon::Hollow,
                "Dig a hollow. A deep one fills with water.",
                Brush::Lower,
            ),
        ]
        .map(brush),
    );
    form.buttons(
        WIDTH,
        [
            ("Smooth land", Icon::Draw, "Soften bumps and cliffs.", Brush::Smooth),
            (
                "Flatten",
                Icon::Level,
                "Level the ground to the height at which you start.",
                Brush::Flatten,
            ),
        ]
        .map(brush),
    );
    form.buttons(
        WIDTH,
        [
            ("Path", Icon::Path, "Draw a path. Trees in its way are felled.", LandTool::Path),
            (
                "Trees",
                Icon::Tree,
                "Scatter trees, clear of track, paths and water.",
                LandTool::Trees,
            ),
            ("Clear", Icon::Erase, "Take away scenery and paths.", LandTool::Clear),
        ]
        .map(tile),
    );
    if let Tool::Land(tool) = state.editor.tool() {
        let size = state.editor.brush();
        let steps = size.neighbours().map(|size| Some(EditCommand::BrushSize(size?).into()));
        form.counter(WIDTH, "Width", &state.units().length(size.width(tool)), steps);
    }
    time_of_day(form, state, WIDTH);
}

pub fn scenery(form: &mut Form, state: &State) {
    form.buttons(WIDTH, [tool(state, Button::label("Select and move"), LandTool::Arrange)]);
    for row in
        (0..crate::catalog::Catalog::builtin().scenery.len()).collect::<Vec<_>>().as_chunks::<4>().0
    {
        form.buttons(
            WIDTH,
            row.map(|kind| tool(state, Button::thumbnail(kind), LandTool::Place(kind))),
        );
    }
}

pub fn prop(form: &mut Form, prop: &Prop) {
    form.text(&prop.kind.name, theme::TITLE, theme::TEXT);
    form.counter(
        inspector::WIDTH,
        "Turn",
        &format!("{}°", prop.turn),
        [-15.0, 15.0].map(|by| Some(PropCommand::Turn(by).into())),
    );
    let steps = [(prop.scale > Prop::SCALES[0], -0.1), (prop.scale < Prop::SCALES[1], 0.1)];
    form.counter(
        inspector::WIDTH,
        "Size",
        &format!("{:.0}%", prop.scale * 100.0),
        steps.map(|(can, by)| can.then(|| PropCommand::Scale(by).into())),
    );
    form.button(Button::text("Delete", inspector::WIDTH), PropCommand::Delete);
}
