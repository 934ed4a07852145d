//! The panels: where each goes, what fills it, and when that can change.

use egui::{Align2, Rect, pos2, vec2};

use super::form::Form;
use super::{
    State, build_panels, craft_panels, dialogs, graph, hand_panels, inspector, pace_panel,
    park_panels, ride_panel, tutorial_panel,
};
use crate::game::editor::Tool;
use crate::game::tutorial::Step;

/// The width and height of a headset panel's slot on the canvas.
pub(super) const SLOT: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Park,
    Build,
    View,
    Inspector,
    Status,
    Graph,
    Tutorial,
    Ride,
    Pace,
    Dialog,
    LeftLabel,
    RightLabel,
    Radial,
}

impl Panel {
    pub(super) const ALL: [Self; 13] = [
        Self::Park,
        Self::Build,
        Self::View,
        Self::Inspector,
        Self::Status,
        Self::Graph,
        Self::Tutorial,
        Self::Ride,
        Self::Pace,
        Self::Dialog,
        Self::LeftLabel,
        Self::RightLabel,
        Self::Radial,
    ];
    pub const LABELS: [Self; 2] = [Self::LeftLabel, Self::RightLabel];

    pub(super) fn slot(self) -> Rect {
        Rect::from_min_size(pos2(SLOT * self as usize as f32, 0.0), vec2(SLOT, SLOT))
    }

    pub(super) fn screen_anchor(self) -> Align2 {
        match self {
            Self::Park => Align2::CENTER_TOP,
            Self::Build => Align2::LEFT_TOP,
            Self::View => Align2::LEFT_BOTTOM,
            Self::Inspector | Self::Ride => Align2::RIGHT_TOP,
            Self::Pace => Align2::RIGHT_BOTTOM,
            Self::Status | Self::Graph | Self::Tutorial => Align2::CENTER_BOTTOM,
            _ => Align2::CENTER_CENTER,
        }
    }

    /// What fills the panel, if it is to be shown.
    pub(super) fn contents(self, state: &State) -> Option<fn(&mut Form, &State)> {
        let clear = state.files.dialog.is_none();
        let building = clear && state.is_building();
        let is_boarding = state.ride.is_some_and(|ride| ride.waiting)
            && state.tutorial.and_then(Step::number).is_some();
        let (shown, contents): (bool, fn(&mut Form, &State)) = match self {
            Self::Park => (building, park_panels::park),
            Self::Build => (building, build_panels::build),
            Self::View => (building, build_panels::view),
            Self::Inspector => (building, inspector::inspector),
            Self::Graph => (
                building
                    && state.files.settings.graph
                    && state.tutorial.is_none()
                    && !matches!(
                        state.editor.tool(),
                        Tool::Land(_) | Tool::Course(_) | Tool::Site(_)
                    ),
                graph::graph,
            ),
            Self::Status => (building || clear && state.scale.is_none(), park_panels::status),
            Self::Tutorial => (
                clear && state.tutorial.is_some() && (building || is_boarding),
                tutorial_panel::tutorial,
            ),
            Self::Ride if state.outing.is_some() => (clear, craft_panels::helm),
            Self::Ride => (clear && !building, ride_panel::ride),
            Self::Pace => (state.files.settings.graphics.overlay, pace_panel::pace),
            Self::Dialog => (!clear, dialogs::dialog),
            Self::LeftLabel => {
                (state.hands.labels[0].is_some(), |form, state| hand_panels::label(form, state, 0))
            }
            Self::RightLabel => {
                (state.hands.labels[1].is_some(), |form, state| hand_panels::label(form, state, 1))
            }
            Self::Radial => (state.hands.radial.is_some(), hand_panels::radial),
        };
        shown.then_some(contents)
    }

    /// Whether it can change while the player presses nothing, and does not point at it.
    pub(super) fn is_live(self) -> bool {
        !matches!(self, Self::Park | Self::Build | Self::View | Self::Inspector | Self::Graph)
    }
}
