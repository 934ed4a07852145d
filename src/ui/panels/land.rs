//! The panels for the land's brushes, the scenery's palette, and a selected prop.

use egui::Align2;

use super::settings::time_of_day;
use crate::editor::{EditCommand, PropCommand, ToolKind};
use crate::park::land::{Brush, Prop};
use crate::ui::button::Button;
use crate::ui::form::{Counter, Form};
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::{theme, thumbnails};

const TURN_STEP_DEGREES: f64 = 15.0;
const SCALE_STEP: f64 = 0.1;

pub fn land(form: &mut Form, state: &UiState) {
    let in_hand = state.view().tool();
    let tile = |name, icon, tool: ToolKind| {
        Button::tile(name, icon, tool.clone()).chosen(tool == *in_hand)
    };
    form.grid(
        2,
        [
            tile("Raise land", Icon::Hill, ToolKind::Sculpt(Brush::Raise)).help("Build up a hill."),
            tile("Lower land", Icon::Hollow, ToolKind::Sculpt(Brush::Lower))
                .help("Dig a hollow. A deep one fills with water."),
            tile("Smooth land", Icon::Draw, ToolKind::Sculpt(Brush::Smooth))
                .help("Soften bumps and cliffs."),
            tile("Flatten", Icon::Level, ToolKind::Sculpt(Brush::Flatten))
                .help("Level the ground to the height at which you start."),
        ],
    );
    form.grid(
        3,
        [
            tile("Path", Icon::Path, ToolKind::Path)
                .help("Draw a path. Trees in its way are felled."),
            tile("Trees", Icon::Tree, ToolKind::Trees)
                .help("Scatter trees, clear of track, paths and water."),
            tile("Clear", Icon::Erase, ToolKind::Clear).help("Take away scenery and paths."),
        ],
    );
    let brush = state.view().brush();
    form.counter(Counter {
        name: "Width",
        figure: state.units().length(brush.width(in_hand)),
        less: brush.smaller().map(EditCommand::BrushSize),
        more: brush.larger().map(EditCommand::BrushSize),
    });
    time_of_day(form, state);
}

pub fn scenery(form: &mut Form, state: &UiState) {
    let button = |name: &str, tool: ToolKind| {
        Button::new(name, tool.clone()).chosen(tool == *state.view().tool())
    };
    form.button(button("Select and move", ToolKind::Arrange));
    let context = form.ui.ctx().clone();
    let kinds = state.game.catalog.scenery.iter().map(|kind| {
        let picture = thumbnails::of_scenery(kind, &state.view().park.assets, &context);
        button(&kind.name, ToolKind::Place(kind.clone())).thumbnail(picture)
    });
    form.grid(4, kinds);
}

pub fn prop(form: &mut Form, prop: &Prop) {
    let delete = Button::new("Delete", PropCommand::Delete).width(80.0).destructive();
    form.row(|form| {
        form.cell(
            &prop.kind.name,
            form.width - 80.0 - theme::GAP,
            Align2::LEFT_CENTER,
            theme::NOTICE,
        );
        form.button(delete);
    });
    form.counter(Counter {
        name: "Turn",
        figure: format!("{}°", prop.turn),
        less: Some(PropCommand::Turn(-TURN_STEP_DEGREES)),
        more: Some(PropCommand::Turn(TURN_STEP_DEGREES)),
    });
    form.counter(Counter {
        name: "Size",
        figure: format!("{:.0}%", prop.scale * 100.0),
        less: (prop.scale > *Prop::SCALES.start()).then_some(PropCommand::Scale(-SCALE_STEP)),
        more: (prop.scale < *Prop::SCALES.end()).then_some(PropCommand::Scale(SCALE_STEP)),
    });
}
