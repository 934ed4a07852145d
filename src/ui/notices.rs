//! What the player is told has happened.

use super::Ui;
use super::dialog::Dialog;
use super::game_view::GameView;
use super::tabs::{SceneryShelf, Tabs};
use crate::storage::StorageEvent;

const NOTICE_SECONDS: f64 = 6.0;

/// A passing message.
pub(super) struct Notice {
    pub text: String,
    pub seconds_left: f64,
    pub offers_undo: bool,
}

impl Ui {
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| notice.text.as_str())
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice =
            Some(Notice { text: text.into(), seconds_left: NOTICE_SECONDS, offers_undo: false });
    }

    /// With a button to undo it.
    pub fn notify_of_removal(&mut self, text: String) {
        self.notice = Some(Notice { text, seconds_left: 2.0 * NOTICE_SECONDS, offers_undo: true });
    }

    /// Another state of the park is shown, so Undo would no longer take a removal back.
    pub fn follow_park(&mut self) {
        self.notice.take_if(|notice| notice.offers_undo);
        self.refresh();
    }

    /// Tells the player what has come of a storage command, or asks them what it needs to know.
    pub fn report(&mut self, event: StorageEvent, game: &GameView) {
        match &event {
            StorageEvent::Saved { name } => self.notify(format!("Saved “{name}”.")),
            StorageEvent::BlueprintSaved(path) => {
                self.notify(format!("Saved the blueprint as {}", path.display()))
            }
            StorageEvent::ModelOpened(_) | StorageEvent::BlueprintOpened(_)
                if !game.is_building() =>
            {
                self.notify("It will be in your hand when you go back to building.");
            }
            StorageEvent::ModelOpened(model) => {
                self.notify(format!("Choose a place for “{}”.", model.kind.name));
                self.show_scenery(SceneryShelf::OwnModels);
            }
            StorageEvent::Opened { .. } => {
                self.notice = None;
                self.tabs = Tabs::default();
                self.dialogs.close_if(|dialog| matches!(dialog, Dialog::Importing(_)));
                self.tutorial.enter_park(game);
                self.search.clear();
                if let Some(dialog) = Dialog::about_models(game.view.park) {
                    self.dialogs.show_later(dialog);
                }
            }
            _ => {}
        }
        if let Some(dialog) = Dialog::about(event, game.view.park) {
            self.dialogs.show(dialog);
        }
        self.refresh();
    }
}
