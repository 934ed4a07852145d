//! Keeps the guests in step with the rest of the game: the gates, the selection, and the accounts.

use super::systems::{Audience, Systems};
use crate::park::Accounts;
use crate::present::Fireworks;
use crate::sim::WorldCommand;
use crate::ui::Ui;

impl Systems {
    /// With this many guests in the park, or as many as its rides draw.
    pub fn open_gates(&mut self, count: Option<usize>) {
        self.audience = Audience { has_open_gates: true, ..Audience::default() };
        self.simulation.send(WorldCommand::OpenGates(count));
    }

    pub fn follow_guests(&mut self, seconds: f64) {
        let wants_guests =
            self.storage.settings().guests || self.document.design().attempt.is_some();
        if wants_guests && !self.audience.has_open_gates {
            self.open_gates(None);
        } else if !wants_guests && self.audience.has_open_gates {
            self.audience.has_open_gates = false;
            self.simulation.send(WorldCommand::CloseGates);
        }
        let attention = self.editor.attention();
        if std::mem::replace(&mut self.audience.attention, attention) != attention {
            self.simulation.send(WorldCommand::Attend(attention));
        }
        let followed = self.edit_view().followed();
        self.player.follow_guest(followed, seconds);
        self.audience.fireworks = self.audience.fireworks.and_then(|show| show.after(seconds));
    }

    /// Writes a challenge's accounts into the park, so that they are saved.
    /// Says whether a star has been won.
    pub fn keep_accounts(&mut self, ui: &mut Ui) -> bool {
        // A park that is being saved or left must hold still, and the world may yet be the last park's.
        let may_change = self.is_settled()
            && !self.storage.is_busy()
            && !ui.has_dialog()
            && self.simulation.has_shown_cuts();
        let Some(attempt) = self.document.design().attempt.as_ref().filter(|_| may_change) else {
            return false;
        };
        let accounts = self.simulation.view().crowd().map(|crowd| crowd.digest.totals.accounts);
        let Some(accounts) = accounts.filter(|accounts| *accounts != attempt.accounts) else {
            return false;
        };
        let has_won = accounts.star_count() > attempt.accounts.star_count();
        if has_won {
            self.storage.record_stars(&attempt.challenge.title, accounts.star_count());
            ui.notify(congratulation(&accounts));
            self.audience.fireworks = Some(self.fireworks(accounts.star_count()));
        }
        self.document.change_history(|history| history.keep_accounts(accounts));
        has_won
    }

    fn fireworks(&self, stars: u8) -> Fireworks {
        let ground = self.document.compiled().ground();
        let mut in_view = self.player.focus(ground);
        if !self.player.mode().is_building() {
            in_view.radius = Fireworks::LIFE_SIZE_RADIUS;
        }
        let head = self.stage().pose_in_park(&self.player.rig.head());
        Fireworks::over(in_view, head.forward.as_vec3(), ground, stars)
    }
}

fn congratulation(accounts: &Accounts) -> &'static str {
    match accounts.star_count() {
        1 => "You have won a star!",
        2 => "You have won a second star!",
        _ => "You have won all three stars!",
    }
}
