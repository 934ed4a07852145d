//! The Build panel, with a page for each group of tools.

use super::{craft, land, track};
use crate::editor::ToolKind;
use crate::park::land::Brush;
use crate::ui::button::TILE;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

pub const WIDTH: f32 = 3.0 * TILE.x + 2.0 * theme::GAP;

#[derive(Clone, Copy, PartialEq)]
pub enum ToolGroup {
    Track,
    Land,
    Scenery,
    Rides,
}

impl ToolGroup {
    pub fn of(tool: &ToolKind) -> Self {
        match tool {
            ToolKind::Sculpt(_) | ToolKind::Path | ToolKind::Trees | ToolKind::Clear => Self::Land,
            ToolKind::Place(_) | ToolKind::Arrange => Self::Scenery,
            ToolKind::Course(_) | ToolKind::Site { .. } => Self::Rides,
            ToolKind::Shape
            | ToolKind::Joints
            | ToolKind::Stretch
            | ToolKind::Draw
            | ToolKind::Move
            | ToolKind::Erase
            | ToolKind::Hills
            | ToolKind::Rider
            | ToolKind::Piece(_)
            | ToolKind::Offer(_) => Self::Track,
        }
    }
}

pub fn build(form: &mut Form, state: &UiState) {
    form.set_width(WIDTH);
    let group = ToolGroup::of(state.view().tool());
    let groups = [
        ("Track", ToolGroup::Track),
        ("Land", ToolGroup::Land),
        ("Scenery", ToolGroup::Scenery),
        ("Rides", ToolGroup::Rides),
    ];
    form.choice(group, &groups, |group| match group {
        ToolGroup::Track => ToolKind::Shape,
        ToolGroup::Land => ToolKind::Sculpt(Brush::Raise),
        ToolGroup::Scenery => ToolKind::Arrange,
        ToolGroup::Rides => ToolKind::Course(state.game.catalog.craft[0].clone()),
    });
    match group {
        ToolGroup::Track => track::track(form, state),
        ToolGroup::Land => land::land(form, state),
        ToolGroup::Scenery => land::scenery(form, state),
        ToolGroup::Rides => craft::attractions(form, state),
    }
}
