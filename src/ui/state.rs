//! What the panels are drawn from.

use super::canvas_input::CanvasInput;
use super::dialog::{Dialog, Entry, EntryPurpose};
use super::frame_stats::FrameStats;
use super::game_view::GameView;
use super::hint::{ToolTip, misfit_in_a_drag};
use super::radial::RadialMenu;
use super::tabs::Tabs;
use super::text_field::TextField;
use super::tutorial::TutorialStep;
use crate::editor::{EditView, Quantity};
use crate::formats::{Settings, Units};
use crate::input::{LabelLine, RIGHT};
use crate::sim::Digest;

/// A panel reads this and gives commands. It changes nothing itself.
pub struct UiState<'a> {
    pub game: GameView<'a>,
    pub dialog: Option<&'a Dialog>,
    /// The number of its highlighted choice.
    pub highlight: usize,
    pub tabs: Tabs,
    /// What the scenery is being searched for, if anything.
    pub search: &'a str,
    /// The newest, unless one of its thoughts is pointed at.
    pub digest: Option<&'a Digest>,
    pub hint: String,
    pub notice: Option<&'a str>,
    /// Whether the notice comes with a button to undo what it tells of.
    pub offers_undo: bool,
    /// The lines of the tool tip, once the mouse has rested on a button.
    pub tool_tip: Option<ToolTip>,
    pub input: CanvasInput,
    /// What is written at each hand. On the desktop the right one is the mouse.
    pub labels: [Option<Vec<LabelLine>>; 2],
    pub radial: Option<&'a RadialMenu>,
    pub frame_stats: &'a FrameStats,
    pub tutorial: Option<TutorialStep>,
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
        let is_wrong = self.view().refusal().is_some() || misfit_in_a_drag(&self.game).is_some();
        let refusal = is_wrong.then_some(self.hint.as_str());
        let message = match self.game.is_headset() {
            true => refusal.or(self.notice),
            false => refusal.filter(|_| self.game.editor.grasp().is_holding()),
        };
        message.filter(|_| side == working_side)
    }

    /// The figure that is being typed on its own panel. A headset has a dialog for it, with keys.
    pub fn typed_in_place(&self) -> Option<(Quantity, &'a TextField)> {
        match self.dialog {
            Some(Dialog::Entry(Entry { purpose: EntryPurpose::Number(quantity), field }))
                if !self.game.is_headset() =>
            {
                Some((*quantity, field))
            }
            _ => None,
        }
    }

    pub fn units(&self) -> Units {
        self.settings().units
    }
}
