//! What a front end takes from the game after each frame: its picture, its sound and its haptics.

use super::Game;
use crate::formats::Graphics;
use crate::player::Mode;
use crate::present::{self, ShownHands, ShownPark};
use crate::scene::{Scene, Soundscape};

impl Game {
    /// The picture of the game as it now stands.
    pub fn scene(&mut self) -> &Scene {
        let systems = &self.systems;
        let shown = ShownPark {
            editor: &systems.editor,
            view: systems.edit_view(),
            world: systems.simulation.view(),
        };
        let hands = systems
            .input
            .hands()
            .map(|hands| ShownHands { hands, panel_reaches: self.ui.panel_reaches(hands) });
        present::compose(&mut self.scene, shown, &systems.player, hands, !self.ui.has_dialog());
        &self.scene
    }

    /// How finely the player has asked for it to be drawn.
    pub fn graphics(&self) -> Graphics {
        self.systems.storage.settings().graphics
    }

    /// What is to be heard now.
    pub fn soundscape(&self) -> Soundscape {
        let systems = &self.systems;
        let head = systems.stage().pose_in_park(&systems.player.rig.head());
        let world = (!self.is_paused).then(|| systems.simulation.view());
        present::soundscape(world, &head, systems.storage.settings().volumes, self.ticks)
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
