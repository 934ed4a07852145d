//! The game itself: it takes a [`FrameInput`] and makes a [`Scene`], and knows nothing of
//! windows, headsets or GPUs.

pub mod benchmark;
mod colouring;
mod command;
mod controls;
mod document;
mod driving;
mod editor;
mod fade;
mod fairground;
mod files;
mod hearing;
pub mod input;
mod interface;
#[cfg(test)]
pub mod monkey;
mod obey;
mod pace;
mod picture;
mod pointer;
mod probe;
mod ride;
mod senses;

#[cfg(test)]
mod tests;
mod traffic;
mod tutorial;
mod units;
mod view;
mod walk;

use std::path::Path;

use anyhow::Result;
use glam::DVec3;

use self::command::{Command, FileCommand};
use self::controls::{Controls, Reading, Situation};
use self::document::Document;
use self::editor::Editor;
use self::fade::{Fade, Move};
use self::fairground::Fairground;
use self::files::{Dialog, Files};
use self::input::FrameInput;
use self::interface::{HandPanels, Interface, State, Tabs};
pub use self::pace::FrameTimes;
use self::pace::Pace;
pub use self::picture::{Shot, View, still};
use self::ride::{Camera, Outing, Ride};
use self::traffic::Traffic;
use self::tutorial::{Step, Tutorial};
use self::view::Stage;
use self::walk::Walk;
use crate::allocations::uncounted;
use crate::formats::{Graphics, Library, Shelved};
use crate::math::Pose;
use crate::scene::Scene;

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
    fairground: Fairground,
    outing: Option<Outing>,
    /// Seconds for which the player is still shooing gulls.
    shooing: f64,
    /// It lasts through a ride that was boarded on foot.
    walk: Option<Walk>,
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
    pace: Pace,
    tutorial: Option<Tutorial>,
}

impl Game {
    /// Opens `park`; failing that the last park; and failing that the example.
    pub fn start(library: Library, park: Option<&Path>) -> Result<Self> {
        let (files, document) = Files::start(library, park)?;
        let mut game = Self {
            files,
            traffic: Traffic::new(&document),
            fairground: Fairground::new(&document),
            outing: None,
            shooing: 0.0,
            document,
            editor: Editor::default(),
            interface: Interface::default(),
            controls: Controls::Desktop(Default::default()),
            ride: None,
            walk: None,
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
            pace: Pace::default(),
            tutorial: None,
        };
        game.arrive(Move::WholePark);
        if !game.files.settings.tutored {
            game.go_to_step(Step::Invitation);
        }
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
            (self.controls, self.walk) = (Controls::for_devices(&input.devices), None);
            self.arrive(Move::WholePark);
        }

        if self.controls.headset().is_some()
            && !self.files.settings.welcomed
            && self.files.dialog.is_none()
        {
            (self.files.dialog, self.files.settings.welcomed) = (Some(Dialog::Welcome), true);
        }
        let situation = Situation::of(
            &self.editor,
            (&self.ride, &self.outing, &self.walk),
            &self.files,
            &self.document,
        );
        let reading = self.controls.read(input, situation, &mut self.interface);
        self.controls.viewpoint_mut().keep_above(&self.document.land().terrain);
        self.edit(&reading);
        self.stroll(&reading, seconds);
        let untracked =
            matches!(&input.devices, input::Devices::Headset(headset) if headset.head.is_none());
        self.paused =
            !input.focused || untracked || self.files.dialog.is_some() && self.seat().is_some();
        let running = if self.paused { 0.0 } else { seconds };
        self.advance_trains(running);
        self.advance_crafts(&reading, running);
        if let Some(destination) = self.fade.advance(seconds) {
            self.arrive(destination);
        }
        reading.commands.iter().for_each(|command| self.obey(command.clone()));
        // egui takes its text as new strings, and makes its meshes anew.
        for command in uncounted(|| self.run_panels(seconds, &reading)) {
            self.ticks += 1;
            self.obey(command);
        }
        self.attend_to_files(false);
        self.heed_editor();
        self.tutor();
        self.advance_trains(0.0);
        self.files.watch(&self.document, seconds);
    }

    pub fn graphics(&self) -> Graphics {
        self.files.settings.graphics
    }

    pub fn note_times(&mut self, times: FrameTimes) {
        self.pace.add(times);
    }

    /// For a frame that is not played, as while the window is minimised.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// The player has closed the window. Unsaved work is asked about first.
    pub fn request_quit(&mut self) {
        self.obey(Command::File(FileCommand::Quit));
    }

    /// The player has dropped a park or a track on the window.
    pub fn open_dropped(&mut self, path: &Path) {
        self.obey(FileCommand::Load(Shelved::at(path.into())).into());
    }

    pub fn is_over(&self) -> bool {
        self.quitting
    }

    /// Saves any unsaved work, and waits for the disk. Call it however a front end ends, and
    /// before anything is torn down.
    pub fn keep_work(&mut self) -> Result<()> {
        self.attend_to_files(true);
        self.files.rescue(&mut self.document)
    }

    /// Says why the player has been moved to the window.
    pub fn report_lost_headset(&mut self) {
        let text = "Your work is saved, and you can carry on in this window.";
        self.editor.drop_gesture();
        self.files.dialog = Some(Dialog::Report("The headset was lost", text.into()));
    }

    /// For a player who is a script.
    pub fn skip_introductions(&mut self) {
        (self.files.settings.welcomed, self.tutorial) = (true, None);
    }

    /// Where the player's room is in the park.
    fn stage(&self) -> Stage {
        let on_foot = self.on_foot().and_then(|walk| walk.stage(&self.document.land().terrain));
        on_foot.unwrap_or_else(|| self.controls.stage(self.seat()))
    }

    /// Where the player looks from while they are aboard anything.
    fn seat(&self) -> Option<(Pose, Camera)> {
        self.ride
            .as_ref()
            .map(|ride| (ride.view, ride.camera))
            .or(self.outing.as_ref().map(|outing| (outing.view, outing.camera)))
    }

    fn on_foot(&self) -> Option<&Walk> {
        self.walk.as_ref().filter(|_| self.seat().is_none())
    }

    fn stroll(&mut self, reading: &Reading, seconds: f64) {
        let (stage, head) = (self.stage(), self.controls.head());
        let aboard = self.seat().is_some();
        let Some(walk) = self.walk.as_mut().filter(|_| !aboard) else { return };
        let snapped = self.controls.headset().is_some()
            && reading.stride.look.x != 0.0
            && !self.files.settings.comfort.smooth_turning;
        if walk.follow(&reading.stride, stage, &head, &self.document.land().terrain, seconds)
            || snapped
        {
            self.fade.blink();
        }
    }

    /// The player's eyes, in the park.
    fn eye(&self) -> DVec3 {
        self.stage().to_park(self.controls.head().position)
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
        if feedback.go_to_end {
            self.fade.start(Move::OpenEnd);
        }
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

    fn run_panels(&mut self, seconds: f64, reading: &Reading) -> Vec<Command> {
        let hint = self.hint();
        let (editor, ride) = (&self.editor, self.ride.as_ref());
        let headset = self.controls.headset();
        let readout = editor.readout(&self.document, &self.files.settings);
        let situation = Situation::of(
            editor,
            (&self.ride, &self.outing, &self.walk),
            &self.files,
            &self.document,
        );
        let hands = match headset {
            Some(headset) => headset.hand_panels(situation, hint.action, readout),
            None => HandPanels { labels: [None, readout], radial: None },
        };
        let state = State {
            document: &self.document,
            editor,
            files: &self.files,
            ride,
            walk: situation.walk,
            offer: situation.offer,
            outing: self
                .outing
                .as_ref()
                .and_then(|outing| Some((outing, self.fairground.course(outing.craft)?))),
            hint: &hint,
            notice: self.notice.as_ref().map(|(text, _)| text.as_str()),
            scale: headset.map(|_| self.controls.viewpoint().stage().scale),
            hands: &hands,
            tabs: self.tabs,
            pace: &self.pace,
            tutorial: self.tutorial_step(),
        };
        let commands = self.interface.run(seconds, &reading.canvas, &state, &mut self.scene.canvas);
        self.editor.on_graph = self.interface.graph_pointer();
        commands
    }
}
