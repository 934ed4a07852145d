//! The pages of things to build, and the Build panel that has them in a headset.

use super::{craft, guests, land, scenery, track};
use crate::editor::ToolKind;
use crate::park::land::Brush;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::toolbar::tool_buttons;

const WIDTH: f32 = 336.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ToolGroup {
    Track,
    Land,
    Scenery,
    Rides,
    Guests,
}

impl ToolGroup {
    const ALL: [Self; 5] = [Self::Track, Self::Land, Self::Scenery, Self::Rides, Self::Guests];

    pub fn of(tool: &ToolKind) -> Self {
        match tool {
            ToolKind::Sculpt(_)
            | ToolKind::Paint(_)
            | ToolKind::Path
            | ToolKind::Trees
            | ToolKind::Clear => Self::Land,
            ToolKind::Place(_)
            | ToolKind::Row(_)
            | ToolKind::Stamp
            | ToolKind::Arrange
            | ToolKind::Gather => Self::Scenery,
            ToolKind::Course(_) | ToolKind::Site { .. } => Self::Rides,
            ToolKind::Guests => Self::Guests,
            ToolKind::Shape
            | ToolKind::Joints
            | ToolKind::Stretch
            | ToolKind::Draw
            | ToolKind::Move
            | ToolKind::Erase
            | ToolKind::Hills
            | ToolKind::Rider
            | ToolKind::Elements
            | ToolKind::Coaster
            | ToolKind::Supports
            | ToolKind::NewCoaster
            | ToolKind::Piece(_)
            | ToolKind::Offer(_) => Self::Track,
        }
    }

    /// It takes up the group's first tool.
    pub fn tile(self, state: &UiState) -> Button {
        let button = match self {
            Self::Track => {
                Button::tile("Track", Icon::Shape, ToolKind::Shape).help("Build coasters.")
            }
            Self::Land => Button::tile("Land", Icon::Path, ToolKind::Sculpt(Brush::Raise))
                .help("Hills, lakes, paths and woods."),
            Self::Scenery => Button::tile("Scenery", Icon::Tree, ToolKind::Arrange)
                .help("Themes, trees, signs and your own models."),
            Self::Rides => Button::tile(
                "Rides",
                Icon::Boat,
                ToolKind::Course(state.game.catalog.craft[0].clone()),
            )
            .help("The boat, the tank and the seagull."),
            Self::Guests => Button::tile("Guests", Icon::People, ToolKind::Guests)
                .help("What guests think and spend. Select one, follow them, or ride beside them."),
        };
        button.chosen(self == Self::of(state.view().tool()))
    }
}

pub fn build(form: &mut Form, state: &UiState) {
    form.set_width(WIDTH);
    form.buttons(ToolGroup::ALL.map(|group| group.tile(state)));
    if ToolGroup::of(state.view().tool()) == ToolGroup::Track {
        form.grid(5, tool_buttons(state.view().lasting_tool()));
    }
    page(form, state);
    if let ToolKind::Offer(_) = state.view().tool() {
        form.buttons(track::answers_to_offer(state, "tools"));
    }
}

/// What the tool in hand has to choose from.
pub fn page(form: &mut Form, state: &UiState) {
    match ToolGroup::of(state.view().tool()) {
        ToolGroup::Track if *state.view().lasting_tool() == ToolKind::Elements => {
            track::elements(form, state)
        }
        ToolGroup::Track => track::pieces(form, state),
        ToolGroup::Land => land::land(form, state),
        ToolGroup::Scenery => scenery::scenery(form, state),
        ToolGroup::Guests => guests::guests(form, state),
        ToolGroup::Rides => craft::attractions(form, state),
    }
}
