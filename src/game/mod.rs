//! The game itself: it takes a [`FrameInput`] and makes a [`Scene`], and knows nothing of
//! windows, headsets or GPUs.

mod colouring;
mod command;
mod controls;
mod document;
mod editor;
mod fade;
mod files;
mod hearing;
pub mod input;
mod interface;
mod obey;
mod picture;
mod pointer;
mod probe;
mod ride;
#[cfg(test)]
mod tests;
mod traffic;
mod units;
mod view;

use std::path::Path;

use anyhow::Result;
use glam::DVec3;

use self::colouring::Scale;
use self::command::{Command, FileCommand};
use self::controls::{Controls, Reading, Situation};
use self::document::Document;
use self::editor::{Editor, Hint};
use self::fade::{Fade, Move};
use self::files::{Dialog, Files};
use self::input::FrameInput;
use self::interface::{HandPanels, Interface, State, Tabs};
pub use self::picture::{Shot, still};
use self::ride::Ride;
use self::traffic::Traffic;
use crate::formats::Library;
use crate::scene::{Scene, Soundscape};

/// After a longer hitch than this, the game carries on from where it was.
const LONGEST_FRAME: f64 = 0.5;
const NOTICE_SECONDS: f64 = 4.0;

pub struct Game {
    files: Files,
    document: Document,
    editor: Editor,
    interface: Interface,
    controls: Controls,
    traffic: Traffic,
    ride: Option<Ride>,
    /// Whether the trains stand still, because the player cannot attend to them.
    paused: bool,
    fade: Fade,
    /// A passing message, and the seconds that it has left.
    notice: Option<(String, f64)>,
    scene: Scene,
    /// Counts the snaps and presses, and those of them that a hand has felt.
    ticks: u32,
    ticks_felt: u32,
    quitting: bool,
    frames: u64,
    /// Seconds of play, which the ghost train runs by.
    clock: f64,
    tabs: Tabs,
}

impl Game {
    /// Opens `park`; failing that the last park; and failing that the example.
    pub fn start(library: Library, park: Option<&Path>) -> Result<Self> {
        let (files, document) = Files::start(library, park)?;
        let mut game = Self {
            files,
            traffic: Traffic::new(&document),
            document,
            editor: Editor::default(),
            interface: Interface::default(),
            controls: Controls::Desktop(Default::default()),
            ride: None,
            paused: false,
            fade: Fade::default(),
            notice: None,
            scene: Scene::default(),
            ticks: 0,
            ticks_felt: 0,
            quitting: false,
            frames: 0,
            clock: 0.0,
            tabs: Tabs::default(),
        };
        game.arrive(Move::WholePark);
        Ok(game)
    }

    pub fn update(&mut self, input: &FrameInput) {
        let seconds = input.seconds.clamp(0.0, LONGEST_FRAME);
        self.frames += u64::from(seconds > 0.0);
        self.clock += seconds;
        self.notice = self
            .notice
            .take()
            .map(|(text, left)| (text, left - seconds))
            .filter(|(_, left)| *left > 0.0);
        if self.controls.headset().is_some() != matches!(input.devices, input::Devices::Headset(_))
        {
            self.controls = Controls::for_devices(&input.devices);
            self.arrive(Move::WholePark);
        }

        if self.controls.headset().is_some()
            && !self.files.settings.welcomed
            && self.files.dialog.is_none()
        {
            (self.files.dialog, self.files.settings.welcomed) = (Some(Dialog::Welcome), true);
        }
        let situation = Situation {
            editor: &self.editor,
            ride: self.ride.as_ref(),
            dialog: self.files.dialog.is_some(),
            comfort: self.files.settings.comfort,
        };
        let reading = self.controls.read(input, situation, &mut self.interface);
        self.edit(&reading);
        let untracked =
            matches!(&input.devices, input::Devices::Headset(headset) if headset.head.is_none());
        self.paused =
            !input.focused || untracked || self.files.dialog.is_some() && self.ride.is_some();
        self.advance_trains(if self.paused { 0.0 } else { seconds });
        if let Some(destination) = self.fade.advance(seconds) {
            self.arrive(destination);
        }
        reading.commands.iter().for_each(|command| self.obey(command.clone()));
        for command in self.run_panels(seconds, &reading) {
            self.ticks += 1;
            self.obey(command);
        }
        self.heed_editor();
        self.advance_trains(0.0);
    }

    /// For a frame that is not played, as while the window is minimised.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// What is to be heard now.
    pub fn soundscape(&self) -> Soundscape {
        let gain = |percent: u8| (f32::from(percent.min(100)) / 100.0).powi(2);
        let (volumes, ride) = (self.files.settings.volumes, self.ride.as_ref());
        let head = self.controls.stage(ride).pose_in_park(&self.controls.head());
        let volume = if self.paused { 0.0 } else { gain(volumes.rides) };
        let voices = hearing::voices(&self.traffic, &head, ride.map(|ride| ride.coaster), volume);
        Soundscape { voices, clicks: self.ticks, click_loudness: gain(volumes.interface) }
    }

    /// How hard both controllers should shake, from 0 to 1.
    pub fn rumble(&self) -> f32 {
        self.ride.as_ref().filter(|_| !self.paused).map_or(0.0, Ride::rumble)
    }

    /// The picture of the game as it now stands.
    pub fn scene(&mut self) -> &Scene {
        let (stage, eye) = (self.controls.stage(self.ride.as_ref()), self.eye());
        let headset = self.controls.headset();
        let setting = picture::Setting {
            stage,
            eye,
            scale: Scale::of(self.files.settings.colouring, self.files.settings.units)
                .filter(|_| self.ride.is_none()),
            focus: self
                .ride
                .as_ref()
                .map_or_else(|| self.controls.viewpoint().focus(), picture::ride_focus),
            on_table: self.ride.is_none()
                && headset.is_some_and(|headset| headset.table.is_model()),
        };
        picture::compose(&mut self.scene, &self.document, &self.editor, &self.traffic, &setting);
        self.scene.fade = self.fade.level();
        let strength = f32::from(self.files.settings.comfort.vignette.min(100)) / 100.0;
        self.scene.vignette = strength * self.ride.as_ref().map_or(0.0, |ride| ride.unease as f32);
        if self.ride.is_none() && self.files.dialog.is_none() {
            self.editor.add_handles(&mut self.scene, &self.document, eye);
            if self.files.settings.ghost {
                self.editor.add_ghosts(&mut self.scene, &self.document, self.clock);
            }
        }
        if let Some(headset) = headset {
            headset.add_hands(&mut self.scene, stage, &self.editor);
        }
        &self.scene
    }

    /// The hand that should feel a tick, if something has snapped since this was last asked.
    pub fn take_tick(&mut self) -> Option<usize> {
        let hand = self.controls.headset().map(|headset| headset.active);
        hand.filter(|_| std::mem::replace(&mut self.ticks_felt, self.ticks) != self.ticks)
    }

    /// The player has closed the window. Unsaved work is asked about first.
    pub fn request_quit(&mut self) {
        self.obey(Command::File(FileCommand::Quit));
    }

    pub fn is_over(&self) -> bool {
        self.quitting
    }

    /// Keeps any unsaved work. Call it however the game ends, and before anything is torn down.
    pub fn close(&mut self) -> Result<()> {
        self.files.close(&mut self.document)
    }

    /// The player's eyes, in the park.
    fn eye(&self) -> DVec3 {
        self.controls.stage(self.ride.as_ref()).to_park(self.controls.head().position)
    }

    fn with_editor(&mut self, work: impl FnOnce(&mut Editor, &mut editor::Context)) {
        let eye = self.eye();
        work(
            &mut self.editor,
            &mut editor::Context {
                document: &mut self.document,
                settings: &self.files.settings,
                eye,
            },
        );
    }

    fn edit(&mut self, reading: &Reading) {
        self.with_editor(|editor, context| editor.update(reading.pointer.as_ref(), context));
    }

    fn heed_editor(&mut self) {
        let feedback = self.editor.take_feedback();
        self.ticks += u32::from(feedback.tick);
        self.controls.viewpoint_mut().slide(feedback.slide);
        feedback.show.into_iter().for_each(|bounds| self.controls.viewpoint_mut().take_in(bounds));
        if let Some(notice) = feedback.notice {
            self.notify(notice);
        }
    }

    fn notify(&mut self, text: String) {
        self.notice = Some((text, NOTICE_SECONDS));
    }

    fn advance_trains(&mut self, seconds: f64) {
        self.traffic.follow(&self.document);
        self.traffic.advance(seconds);
        let Some(ride) = &mut self.ride else { return };
        let circuit = &self.traffic.circuits[ride.coaster];
        ride.follow(circuit, seconds, self.files.settings.comfort.horizon);
        if circuit.is_airborne() {
            self.fade.start(Move::Leave);
        }
    }

    fn hint(&self) -> Hint {
        let mut hint = self.editor.hint(&self.document, self.controls.headset().is_some());
        let text = match self.ride.as_ref() {
            Some(ride) if ride.stalled => {
                Some("The train has stalled. R returns it to the station, and Esc leaves.")
            }
            Some(ride) if !ride.waiting => {
                Some("Drag to look around. R returns to the station, and Esc leaves.")
            }
            Some(_) => Some("Press Space to go. Drag to look around. Esc leaves."),
            None => self.interface.help(),
        };
        if let Some(text) = text {
            // A headset has no keys to name.
            let keys = text.rfind(" (").filter(|_| self.controls.headset().is_some());
            hint.text = keys.map_or_else(|| text.into(), |at| format!("{}.", &text[..at]));
        }
        hint
    }

    fn run_panels(&mut self, seconds: f64, reading: &Reading) -> Vec<Command> {
        let hint = self.hint();
        let (editor, ride) = (&self.editor, self.ride.as_ref());
        let headset = self.controls.headset();
        let readout = editor.readout(&self.document, &self.files.settings);
        let situation = Situation {
            editor,
            ride,
            dialog: self.files.dialog.is_some(),
            comfort: self.files.settings.comfort,
        };
        let hands = match headset {
            Some(headset) => headset.hand_panels(situation, hint.action, readout),
            None => HandPanels { labels: [None, readout], radial: None },
        };
        let state = State {
            document: &self.document,
            editor,
            files: &self.files,
            ride,
            hint: &hint,
            notice: self.notice.as_ref().map(|(text, _)| text.as_str()),
            scale: headset.map(|_| self.controls.viewpoint().stage().scale),
            hands: &hands,
            tabs: self.tabs,
        };
        let commands = self.interface.run(seconds, &reading.canvas, &state, &mut self.scene.canvas);
        self.editor.on_graph = self.interface.graph_pointer();
        commands
    }
}
