//! What the panels are drawn from.

use super::dialog::Dialog;
use super::frame_stats::FrameStats;
use super::game_view::GameView;
use super::radial::RadialMenu;
use super::tabs::Tabs;
use super::tutorial::Step;
use crate::editor::EditView;
use crate::formats::{Settings, Units};
use crate::input::{LabelLine, RIGHT};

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
    /// In a headset the building panels open on request, and the palette comes with a hand.
    pub shows_panels: bool,
    pub shows_palette: bool,
}

impl<'a> UiState<'a> {
    pub fn view(&self) -> &EditView<'a> {
        &self.game.view
    }

    pub fn settings(&self) -> &'a Settings {
        self.game.view.settings
    }

    /// The hand that works, where the player is told of a refusal, and in a headset of news too.
    pub fn message_at(&self, side: usize) -> Option<&str> {
        let working_side = self.game.input.hands().map_or(RIGHT, |hands| hands.active);
        let refusal = self.view().refusal().map(|_| self.hint.as_str());
        let message = match self.game.is_headset() {
            true => refusal.or(self.notice),
            false => refusal.filter(|_| self.game.editor.grasp().is_holding()),
        };
        message.filter(|_| side == working_side)
    }

    pub fn units(&self) -> Units {
        self.settings().units
    }
}
