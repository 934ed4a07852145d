//! The track tools' buttons.

use super::button::Button;
use super::icons::Icon;
use crate::editor::ToolKind;
use crate::input::Action;

pub struct ToolButton {
    pub tool: ToolKind,
    pub name: &'static str,
    pub icon: Icon,
    pub help: &'static str,
}

/// In the order of the number keys.
pub const TRACK_TOOLS: &[ToolButton] = &[
    ToolButton {
        tool: ToolKind::Shape,
        name: "Shape",
        icon: Icon::Shape,
        help: "Select a piece and bend it, or pull new track out of an arrow.",
    },
    ToolButton {
        tool: ToolKind::Joints,
        name: "Joints",
        icon: Icon::Joints,
        help: "Move, turn or bank any joint.",
    },
    ToolButton {
        tool: ToolKind::Stretch,
        name: "Stretch",
        icon: Icon::Stretch,
        help: "Select several pieces to move, smooth, bank, mirror or copy.",
    },
    ToolButton {
        tool: ToolKind::Draw,
        name: "Draw",
        icon: Icon::Draw,
        help: "Draw a whole coaster in one stroke, or draw over part of one.",
    },
    ToolButton {
        tool: ToolKind::Move,
        name: "Move",
        icon: Icon::Move,
        help: "Pull a piece off an end and snap it on elsewhere.",
    },
    ToolButton {
        tool: ToolKind::Erase,
        name: "Erase",
        icon: Icon::Erase,
        help: "Take pieces away.",
    },
    ToolButton {
        tool: ToolKind::Hills,
        name: "Hills",
        icon: Icon::Hill,
        help: "Push or pull a whole hill. The bank and the drives follow.",
    },
    ToolButton {
        tool: ToolKind::Rider,
        name: "Rider",
        icon: Icon::Person,
        help: "Put a model rider on a ride or on the ground, and become them.",
    },
    ToolButton {
        tool: ToolKind::Elements,
        name: "Elements",
        icon: Icon::Loop,
        help: "Build from lifts, drops, loops and turns, or select one and change it.",
    },
    ToolButton {
        tool: ToolKind::Coaster,
        name: "Coaster",
        icon: Icon::Whole,
        help: "A whole coaster's figures, trains and look. Move it, copy it, or add another.",
    },
];

/// Their numbers, in the order in which they are shown: from the broadest to the finest.
const SHOWN: [usize; 10] = [4, 7, 9, 1, 2, 3, 5, 6, 10, 8];

/// `in_hand` is lit.
pub fn tool_buttons(in_hand: &ToolKind) -> impl Iterator<Item = Button> {
    let in_hand = if matches!(in_hand, ToolKind::Piece(_)) { &ToolKind::Shape } else { in_hand };
    SHOWN.into_iter().map(move |number| {
        let each = &TRACK_TOOLS[number - 1];
        Button::tile(each.name, each.icon, Action::Tool(number))
            .chosen(each.tool == *in_hand)
            .help(each.help)
    })
}
