//! The track tools, and the palette of pieces and elements.

use crate::editor::{Offer, ToolKind};
use crate::input::Action;
use crate::shaping::{Element, PieceKind};
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::tabs::{PaletteTab, Tabs};
use crate::ui::toolbar::TRACK_TOOLS;

pub fn track(form: &mut Form, state: &UiState) {
    // Track is offered from within Shape, and gives way to it again.
    let in_hand = match state.view().tool() {
        ToolKind::Offer(_) => &ToolKind::Shape,
        tool => tool,
    };
    let tools = TRACK_TOOLS.iter().zip(1..).map(|(each, number)| {
        Button::tile(each.name, each.icon, Action::Tool(number))
            .chosen(each.tool == *in_hand)
            .help(each.help)
    });
    form.grid(4, tools);

    let tabs = [("Pieces", PaletteTab::Pieces), ("Elements", PaletteTab::Elements)];
    form.choice(state.tabs.palette, &tabs, |palette| Tabs { palette, ..state.tabs });
    let is_open = state.view().open_end().is_some();
    match state.tabs.palette {
        PaletteTab::Pieces => pieces(form, state, is_open),
        PaletteTab::Elements => elements(form, state, is_open),
    }
    form.buttons([
        Button::new("By force", ToolKind::Offer(Offer::ByForce)).enabled(is_open).help(
            "Ask for a vertical g, a lateral g and a roll, and get the track that gives them.",
        ),
        Button::new("Auto-complete", Action::AutoComplete)
            .primary()
            .enabled(is_open)
            .help("Find a way back to the station, with whatever lifts and brakes it needs."),
    ]);
}

fn pieces(form: &mut Form, state: &UiState, is_open: bool) {
    let piece = |kind: PieceKind| {
        Button::tile(kind.name(), Icon::Piece(kind), ToolKind::Piece(kind))
            .chosen(*state.view().tool() == ToolKind::Piece(kind))
            .help("Take this piece, and bring it to an arrow to snap it on.")
    };
    form.buttons([PieceKind::TurnLeft, PieceKind::Straight, PieceKind::TurnRight].map(piece));
    form.buttons([PieceKind::TwistLeft, PieceKind::HillUp, PieceKind::TwistRight].map(piece));
    form.buttons([
        Button::tile("Paste", Icon::New, Action::Paste)
            .enabled(is_open && state.view().can_paste())
            .help("Add the stretch that was copied."),
        piece(PieceKind::HillDown),
        Button::tile("Join ends", Icon::Circuit, Action::JoinEnds)
            .enabled(is_open)
            .help("Close a gap with the simplest curve between its ends."),
    ]);
}

fn elements(form: &mut Form, state: &UiState, is_open: bool) {
    let buttons = Element::ALL.map(|element| {
        let tool = ToolKind::Offer(Offer::Element(element));
        Button::new(element.name(), tool.clone())
            .chosen(*state.view().tool() == tool)
            .enabled(is_open)
            .help("Preview this at the open end, sized for the speed that the train has there.")
    });
    form.grid(2, buttons);
}
