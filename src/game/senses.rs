//! What the player sees, hears, feels and is told.

use super::colouring::Scale;
use super::editor::Hint;
use super::ride::{Camera, Ride};
use super::tutorial::Step;
use super::walk::{Person, Walk};
use super::{Game, hearing, picture};
use crate::park::Craft;
use crate::scene::{Scene, Soundscape};

impl Game {
    /// What is to be heard now.
    pub fn soundscape(&self) -> Soundscape {
        let gain = |percent: u8| (f32::from(percent.min(100)) / 100.0).powi(2);
        let (volumes, head) =
            (self.files.settings.volumes, self.stage().pose_in_park(&self.controls.head()));
        let volume = if self.paused { 0.0 } else { gain(volumes.rides) };
        let voices = hearing::voices(&self.traffic, &self.fairground, &head, volume);
        Soundscape { voices, clicks: self.ticks, click_loudness: gain(volumes.interface) }
    }

    /// How hard both controllers should shake, from 0 to 1.
    pub fn rumble(&self) -> f32 {
        self.ride.as_ref().filter(|_| !self.paused).map_or(0.0, Ride::rumble)
    }

    /// The picture of the game as it now stands.
    pub fn scene(&mut self) -> &Scene {
        let (stage, eye, headset) = (self.stage(), self.eye(), self.controls.headset());
        let (settings, ride) = (&self.files.settings, self.ride.as_ref());
        let seat = self.seat();
        let walk = self.walk.as_ref().filter(|_| seat.is_none());
        let building = seat.is_none() && walk.is_none();
        let at_table = building
            || walk.is_some_and(|walk| walk.stage(&self.document.land().terrain).is_none());
        let own_focus = seat
            .map(|(view, _)| picture::ride_focus(&view))
            .or(walk.map(Walk::focus))
            .filter(|_| !at_table);
        let setting = picture::Setting {
            stage,
            scale: Scale::of(settings.colouring, settings.units).filter(|_| building),
            focus: own_focus.unwrap_or_else(|| self.controls.viewpoint().focus()),
            on_table: at_table && headset.is_some_and(|headset| headset.table.is_model()),
            hour: settings.hour,
            clock: self.clock,
        };
        picture::compose(&mut self.scene, &self.document, &self.editor, &self.traffic, &setting);
        let driven =
            self.outing.as_ref().and_then(|outing| self.document.park().attraction(outing.craft));
        let edited = self.editor.course(&self.document).filter(|_| building);
        self.fairground.add_to(&mut self.scene, driven.or(edited), !building);
        self.scene.fade = self.fade.level();
        let gliding = walk
            .filter(|walk| walk.person == Person::First)
            .map(|walk| (walk.visitor.speed / 4.0).min(0.7));
        let horizons =
            ride.map(|ride| &ride.horizons).or(self.outing.as_ref().map(|outing| &outing.horizons));
        let seated = horizons.filter(|_| seat.is_some_and(|(_, camera)| camera == Camera::Seat));
        let unease = seated.map(|horizons| horizons.unease).or(gliding).unwrap_or(0.0);
        self.scene.vignette = f32::from(settings.comfort.vignette.min(100)) / 100.0 * unease as f32;
        walk.into_iter().for_each(|walk| walk.add_to(&mut self.scene));
        if building && self.files.dialog.is_none() {
            self.editor.add_handles(&mut self.scene, &self.document, eye);
            if settings.ghost {
                self.editor.add_ghosts(&mut self.scene, &self.document, self.clock);
            }
        }
        if let Some(headset) = headset {
            headset.add_hands(
                &mut self.scene,
                stage,
                walk.map_or(self.editor.pointed_at(), Walk::pointed_at),
            );
        }
        &self.scene
    }

    /// The hand that should feel a tick, if something has snapped since this was last asked.
    pub fn take_tick(&mut self) -> Option<usize> {
        let hand = self.controls.headset().map(|headset| headset.active);
        hand.filter(|_| std::mem::replace(&mut self.ticks_felt, self.ticks) != self.ticks)
    }

    pub(super) fn hint(&self) -> Hint {
        let mut hint = self.editor.hint(&self.document, self.controls.headset().is_some());
        let text = match self.ride.as_ref() {
            Some(ride) if ride.stalled => {
                Some("The train has stalled. R returns it to the station, and Esc leaves.")
            }
            Some(ride) if !ride.waiting => {
                Some("Drag to look around. R returns to the station, and Esc leaves.")
            }
            Some(_) => Some("Press Space to go. Drag to look around. Esc leaves."),
            None if let Some(outing) = &self.outing => Some(match outing.craft {
                Craft::Boat => {
                    "WASD drives, or hold the left button to go there. Space boosts. R resets, and Esc leaves."
                }
                Craft::Tank => {
                    "WASD drives, or hold the left button to go there. R resets, and Esc leaves."
                }
                Craft::Seagull => {
                    "Hold the left button to fly there, or steer with WASD. Space flaps. Esc leaves."
                }
            }),
            None if self.walk.is_some() => Some(
                "WASD or a click walks. Drag to look around. V changes the view, and Esc goes back to building.",
            ),
            // The editor's advice for an empty park would differ from the tutorial's.
            None if matches!(self.tutorial_step(), Some(Step::MoveThePark | Step::LayTrack))
                && !self.editor.is_busy() =>
            {
                self.interface.help().or(Some("Follow the tutorial, or skip it."))
            }
            None => self.interface.help(),
        };
        if let Some(text) = text {
            // A headset has no keys to name.
            let keys = text.rfind(" (").filter(|_| self.controls.headset().is_some());
            hint.text = keys.map_or_else(|| text.into(), |at| format!("{}.", &text[..at]));
        }
        hint
    }
}
