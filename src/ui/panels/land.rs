//! The panel for the land's brushes.

use super::settings::time_of_day;
use crate::editor::{EditCommand, ToolKind};
use crate::park::land::{Brush, Cover, Paving};
use crate::ui::button::Button;
use crate::ui::form::{Counter, Form};
use crate::ui::icons::Icon;
use crate::ui::state::UiState;

const COVERS: [(&str, Cover); 5] = [
    ("Grass", Cover::Grass),
    ("Rock", Cover::Rock),
    ("Sand", Cover::Sand),
    ("Dirt", Cover::Dirt),
    ("Snow", Cover::Snow),
];
const PAVINGS: [(&str, Paving); 6] = [
    ("Setts", Paving::Setts),
    ("Bricks", Paving::Bricks),
    ("Slabs", Paving::Slabs),
    ("Gravel", Paving::Gravel),
    ("Boards", Paving::Boards),
    ("Queue", Paving::Queue),
];

pub fn land(form: &mut Form, state: &UiState) {
    let in_hand = state.view().tool();
    let tile = |name, icon, tool: ToolKind| {
        Button::tile(name, icon, tool.clone()).chosen(tool == *in_hand)
    };
    form.grid(
        2,
        [
            tile("Raise land", Icon::Hill, ToolKind::Sculpt(Brush::Raise))
                .help("Build up a hill. Track that it covers gets a tunnel."),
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
                .help("Draw a path. It gets stairs and bridges where it needs them."),
            tile("Trees", Icon::Tree, ToolKind::Trees)
                .help("Scatter trees, clear of track, paths and water."),
            tile("Clear", Icon::Erase, ToolKind::Clear).help("Take away scenery and paths."),
        ],
    );
    if *in_hand == ToolKind::Path {
        form.note("Paving");
        form.choice(state.view().paving(), &PAVINGS, EditCommand::Paving);
    }
    form.note("Paint the ground");
    form.buttons(COVERS.map(|(name, cover)| {
        Button::new(name, ToolKind::Paint(cover)).chosen(*in_hand == ToolKind::Paint(cover))
    }));
    brush_width(form, state);
    time_of_day(form, state);
}

pub fn brush_width(form: &mut Form, state: &UiState) {
    let brush = state.view().brush();
    form.counter(Counter {
        name: "Width",
        figure: state.units().length(brush.width(state.view().tool())),
        less: brush.smaller().map(EditCommand::BrushSize),
        more: brush.larger().map(EditCommand::BrushSize),
    });
}
