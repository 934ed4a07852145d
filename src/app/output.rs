//! What a front end takes from the game after each frame: its picture, its sound and its haptics.

use glam::DVec3;

use super::Game;
use crate::formats::Graphics;
use crate::input::Panels;
use crate::player::Mode;
use crate::present::{self, Miniature, Overlay, ShownHands, ShownPark};
use crate::scene::{Scene, Soundscape};
use crate::sim::Tempo;
use crate::ui::Dialog;

impl Game {
    /// The picture of the game as it now stands.
    pub fn scene(&mut self) -> &Scene {
        let systems = &self.systems;
        let shown = ShownPark { editor: &systems.editor, view: systems.edit_view() };
        let hands = systems
            .input
            .hands()
            .map(|hands| ShownHands { hands, panel_reaches: self.ui.panel_reaches(hands) });
        let overlay = Overlay {
            hands,
            miniatures: self.ui.miniatures(),
            demonstration: self.ui.demonstration(&systems.view()),
            fireworks: systems.audience.fireworks,
            shows_handles: !self.ui.has_dialog() || self.ui.is_typing_in_place(),
            has_true_depth: self.has_true_depth(),
        };
        present::compose(&mut self.scene, shown, &systems.player, overlay);
        &self.scene
    }

    /// Whether the scene is drawn with one depth for everything. A dialog or a menu has to be read
    /// wherever it stands, and a flat screen loses nothing by having its handles on top.
    pub fn has_true_depth(&self) -> bool {
        self.systems.input.hands().is_some() && !self.ui.has_dialog() && !self.ui.is_menu_open()
    }

    /// Where in the room one of the palette's models stands, while it shows.
    pub fn palette_model(&self, model: Miniature) -> Option<DVec3> {
        self.ui.palette_model(model)
    }

    /// Whether a text field has the keyboard.
    pub fn is_typing(&self) -> bool {
        matches!(self.ui.dialogs.open(), Some(Dialog::Entry(_)))
    }

    /// What has been copied or cut from one since this was last asked.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.ui.dialogs.copied.take()
    }

    /// How finely the player has asked for it to be drawn.
    pub fn graphics(&self) -> Graphics {
        self.systems.storage.settings().graphics
    }

    /// What is to be heard now.
    pub fn soundscape(&self) -> Soundscape {
        let systems = &self.systems;
        let head = systems.stage().pose_in_park(&systems.player.rig.head());
        let is_silent = self.is_paused || systems.simulation.tempo == Tempo::Paused;
        let world = (!is_silent).then(|| systems.simulation.view());
        let park = systems.document.compiled();
        let enclosure = park.landscape.map.darkness(head.position, park.ground());
        present::soundscape(world, &head, enclosure, systems.storage.settings().volumes, self.ticks)
    }

    /// How hard both controllers should shake, from 0 to 1.
    pub fn rumble(&self) -> f32 {
        match self.systems.player.mode() {
            Mode::Ride(ride) if !self.is_paused => ride.rumble(),
            _ => 0.0,
        }
    }

    /// The hand that should feel a tick, if something has snapped since this was last asked.
    pub fn take_tick(&mut self) -> Option<usize> {
        let is_new = self.ticks_felt != self.ticks;
        self.ticks_felt = self.ticks;
        self.systems.input.hands().filter(|_| is_new).map(|hands| hands.active)
    }
}
