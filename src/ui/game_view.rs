//! The rest of the game, as the interface may read it.

use crate::catalog::Catalog;
use crate::editor::{EditView, Editor};
use crate::input::Input;
use crate::park::{History, Money};
use crate::player::Player;
use crate::sim::Tempo;

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub editor: &'a Editor,
    pub view: EditView<'a>,
    pub history: &'a History,
    pub catalog: &'a Catalog,
    pub player: &'a Player,
    pub input: &'a Input,
    pub tempo: Tempo,
    pub has_unsaved: bool,
    /// Whether a worker has an edit or a preview still to give.
    pub is_editor_working: bool,
    pub is_storage_busy: bool,
    pub autosave_failure: Option<&'a str>,
}

impl GameView<'_> {
    pub fn is_building(&self) -> bool {
        self.player.mode().is_building()
    }

    pub fn is_headset(&self) -> bool {
        self.input.hands().is_some()
    }

    /// `None` in the sandbox.
    pub fn cash(&self) -> Option<Money> {
        Some(self.history.park().attempt.as_ref()?.cash(self.view.park.cost))
    }

    /// Of what is being built, if it has one and money matters.
    pub fn price(&self) -> Option<Money> {
        self.cash().map(|_| self.view.price()).filter(|&price| price != 0)
    }

    /// How many times larger the park is than it looks.
    pub fn table_scale(&self) -> f64 {
        self.player.rig.viewpoint().stage().scale
    }
}
