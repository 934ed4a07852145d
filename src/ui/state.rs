//! What the panels are drawn from.

use super::dialog::Dialog;
use super::frame_stats::FrameStats;
use super::game_view::GameView;
use super::radial::RadialMenu;
use super::tabs::Tabs;
use super::tutorial::Step;
use crate::editor::EditView;
use crate::formats::{Settings, Units};
use crate::input::LabelLine;

/// A panel reads this and gives commands. It changes nothing itself.
pub struct UiState<'a> {
    pub game: GameView<'a>,
    pub dialog: Option<&'a Dialog>,
    /// The number of its highlighted choice.
    pub highlight: usize,
    pub tabs: Tabs,
    pub hint: String,
    pub notice: Option<&'a str>,
    /// What is written at each hand. On the desktop the right one is the mouse.
    pub labels: [Option<Vec<LabelLine>>; 2],
    pub radial: Option<&'a RadialMenu>,
    pub frame_stats: &'a FrameStats,
    pub tutorial: Option<Step>,
}

impl<'a> UiState<'a> {
    pub fn view(&self) -> &EditView<'a> {
        &self.game.view
    }

    pub fn settings(&self) -> &'a Settings {
        self.game.view.settings
    }

    pub fn units(&self) -> Units {
        self.settings().units
    }
}
