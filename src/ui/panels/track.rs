//! The palettes of pieces and of elements.

use crate::editor::{ElementCommand, Offer, ToolKind};
use crate::input::Action;
use crate::shaping::PieceKind;
use crate::storage::StorageCommand;
use crate::track::{ElementKind, Family};
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::line_picture;
use crate::ui::state::UiState;
use crate::ui::tabs::Tabs;

/// These are on the first page too, so that it has enough for a whole ride.
const FAVOURITES: [ElementKind; 5] = [
    ElementKind::CurvedDrop,
    ElementKind::AirtimeHill,
    ElementKind::BankedTurn,
    ElementKind::Helix,
    ElementKind::Loop,
];

pub fn pieces(form: &mut Form, state: &UiState) {
    let is_open = state.view().open_end().is_some();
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
            .help(PASTE_HELP),
        piece(PieceKind::HillDown),
        Button::tile("Join ends", Icon::Circuit, Action::JoinEnds)
            .enabled(is_open)
            .help("Close a gap with the simplest curve between its ends."),
    ]);
    form.button(auto_complete(state));
}

const PASTE_HELP: &str = "Add the track that was copied.";

pub fn auto_complete(state: &UiState) -> Button {
    Button::new("Auto-complete", Action::AutoComplete)
        .primary()
        .enabled(state.view().open_end().is_some())
        .help("Find a way back to the station, with whatever lifts and brakes it needs.")
}

/// Cancel and Build, for where the hand already is. `place` tells them from the inspector's.
pub fn answers_to_offer(state: &UiState, place: &str) -> [Button; 2] {
    let is_ready = !state.view().is_shaping() && state.view().refusal().is_none();
    [
        Button::new("Cancel", Action::Cancel).named(format!("Cancel ({place})")),
        Button::new("Build", Action::Build)
            .named(format!("Build ({place})"))
            .primary()
            .enabled(is_ready),
    ]
}

pub fn elements(form: &mut Form, state: &UiState) {
    let view = state.view();
    let page = |name: &str, family: Family| {
        Button::new(name, Tabs { family, ..state.tabs })
            .named(format!("{name} page"))
            .chosen(family == state.tabs.family)
    };
    form.buttons([
        page("Basics", Family::Basics),
        page("Hills", Family::Hills),
        page("Turns", Family::Turns),
        page("Inversions", Family::Inversions).width(86.0),
    ]);

    let own = ElementKind::all().filter(|kind| kind.family() == Some(state.tabs.family));
    let favourites = FAVOURITES.into_iter().filter(|_| state.tabs.family == Family::Basics);
    let buttons = own.chain(favourites).map(|kind| {
        let is_suited = view.design().kind.suits(kind.code());
        let tool = ToolKind::Offer(Offer::Element(kind));
        Button::new(kind.name(), tool.clone())
            .line_picture(line_picture::of_element(kind))
            .chosen(*view.tool() == tool)
            .enabled(is_suited)
            .help(if is_suited {
                "Preview this, sized for the train's speed there. Then press Build."
            } else {
                "This does not suit the coaster's type."
            })
    });
    form.grid(3, buttons);

    let paste = match view.can_paste() {
        true => Button::new("Paste", Action::Paste).help(PASTE_HELP),
        false => Button::new("Blueprints", StorageCommand::ListBlueprints(0))
            .named("Blueprints (palette)")
            .help("Add track that was saved as a blueprint."),
    };
    let paste = paste.width(82.0).enabled(!view.is_replacing());
    if view.selected_element().is_some() {
        let back = Button::new("Back", Action::Cancel).help("Back to the selected element.");
        return form.buttons([paste, back]);
    }
    if view.open_end().is_none() {
        let first = Button::new("Select an element", ElementCommand::SelectNext(1))
            .help("Select the first element after the station.");
        return form.buttons([paste, first]);
    }
    let is_backward = view.element_work().builds_backward;
    let end = Button::new(if is_backward { "Home end" } else { "Far end" }, ElementCommand::BuildBackward(!is_backward))
        .named("Which end")
        .width(80.0)
        .help("Add elements at the end that the train runs off, or at the one that leads home to the station.");
    form.buttons([paste, end, auto_complete(state)]);
}
