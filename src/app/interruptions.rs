//! What the game does when its front end fails, changes or ends under it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

use super::Game;
use super::queue::Request;
use crate::ui::Dialog;
use crate::worker::Wait;

impl Game {
    /// Saves any unsaved work, and waits for the disk. Call it however a front end ends, and
    /// before anything is torn down.
    pub fn keep_work(&mut self) -> Result<()> {
        self.finish_edits();
        self.systems.storage.rescue(&mut self.systems.document)
    }

    /// As [`Game::keep_work`], for when the game means to go on: if an autosave will do, the park
    /// keeps its name and its file.
    pub fn secure_work(&mut self) -> Result<()> {
        self.finish_edits();
        if self.systems.storage.autosave_now(&self.systems.document) {
            return Ok(());
        }
        self.keep_work()
    }

    fn finish_edits(&mut self) {
        // The game may be ending in a panic, and a second one must not stand before the rescue.
        let finished = catch_unwind(AssertUnwindSafe(|| {
            // A search for an offer would only hold things up.
            self.requests.push(Request::StopBuilding);
            self.run_requests(Wait::Yes);
            self.wait_for_workers();
        }));
        if finished.is_err() {
            tracing::warn!("the last edits could not be made");
        }
    }

    /// Says why the player has been moved to the window.
    pub fn report_lost_headset(&mut self) {
        let text = "Your work is saved, and you can carry on in this window.".into();
        self.requests.push(Request::StopBuilding);
        self.ui.dialogs.show_over(Dialog::Report { title: "The headset was lost", text });
    }

    /// Asks for the headset to be put on, and offers the window instead.
    pub fn ask_for_headset(&mut self) {
        self.ui.dialogs.show_over(Dialog::PutOnHeadset);
    }

    /// False once the player has chosen the window.
    pub fn is_asking_for_headset(&self) -> bool {
        self.ui.dialogs.any(|dialog| matches!(dialog, Dialog::PutOnHeadset))
    }

    pub fn stop_asking_for_headset(&mut self) {
        self.ui.dialogs.remove(|dialog| matches!(dialog, Dialog::PutOnHeadset));
    }
}
