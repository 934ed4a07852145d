//! The game: it owns the parts, and runs one frame of them in a fixed order. It takes a
//! [`FrameInput`] and gives a [`Scene`], and knows nothing of windows, headsets or GPUs.

mod audience;
mod dispatch;
mod interruptions;
mod output;
mod probe;
mod queue;
#[cfg(test)]
pub mod random_player;
mod systems;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use self::dispatch::carry_out;
use self::queue::{Request, RequestQueue};
use self::systems::Systems;
use crate::allocations;
use crate::document::Content;
use crate::editor::{EditCommand, Landing, PropCommand};
use crate::formats::Blueprint;
use crate::input::{Actions, Activity, FrameInput, InputContext};
use crate::player::{Destination, Rig};
use crate::scene::Scene;
use crate::sim::{Tempo, WorldCommand};
use crate::storage::{self, ParkSource, SavesFolder, SettingChange, StorageCommand, StorageEvent};
use crate::ui::{Command, Dialog, FrameTimes, GameView, Ui};
use crate::worker::Wait;

/// After a longer hitch than this, in seconds, the game carries on from where it was.
const LONGEST_FRAME: f64 = 0.5;

pub struct Game {
    systems: Systems,
    ui: Ui,
    requests: RequestQueue,
    /// For the models and blueprints that have been opened, until the player is building.
    deliveries: Vec<EditCommand>,
    scene: Scene,
    /// Whether the world stands still, because the player cannot attend to it.
    is_paused: bool,
    is_over: bool,
    frames: u64,
    /// Counts the snaps and presses, and those of them that a hand has felt.
    ticks: u32,
    ticks_felt: u32,
}

impl Game {
    /// Opens `park`; failing that the last park; and failing that the example.
    pub fn start(folder: SavesFolder, park: Option<&Path>) -> Result<Self> {
        Self::with_content(folder, Content::builtin(), park)
    }

    fn with_content(folder: SavesFolder, content: Content, park: Option<&Path>) -> Result<Self> {
        let opening = storage::start(folder, content, park)?;
        let systems = Systems::new(opening.storage, opening.park);
        let mut ui = Ui::new();
        let mut requests = RequestQueue::default();
        let boards = opening
            .events
            .iter()
            .any(|event| matches!(event, StorageEvent::Opened { boards: true, .. }));
        if boards {
            requests.push(boarding(&systems));
        }
        for dialog in opening
            .events
            .into_iter()
            .filter_map(|event| Dialog::about(event, systems.document.compiled()))
            .chain(Dialog::about_models(systems.document.compiled()))
        {
            ui.dialogs.show_later(dialog);
        }
        if !systems.storage.settings().tutored && !boards {
            ui.tutorial.invite(&systems.view());
        }
        Ok(Self {
            systems,
            ui,
            requests,
            deliveries: Vec::new(),
            scene: Scene::default(),
            is_paused: false,
            is_over: false,
            frames: 0,
            ticks: 0,
            ticks_felt: 0,
        })
    }

    /// One frame. It never waits for a worker.
    pub fn update(&mut self, frame: &FrameInput) {
        let seconds = frame.seconds.clamp(0.0, LONGEST_FRAME);
        self.frames += u64::from(seconds > 0.0);
        self.scene.frame_seconds = seconds as f32;
        let is_held_aboard = self.ui.has_dialog() && self.systems.player.mode().is_aboard();
        self.is_paused = !frame.is_attended() || is_held_aboard;
        let world_seconds = if self.is_paused { 0.0 } else { seconds };
        let is_building = self.systems.player.mode().is_building();
        self.systems.simulation.tempo =
            if is_building { self.systems.tempo } else { Tempo::Normal };
        self.systems.simulation.advance(world_seconds);
        self.collect(Wait::No);

        let actions = self.read_input(frame);
        self.systems.with_player(|player, context| {
            player.update(&actions, seconds, context);
            player.follow_world(world_seconds, context);
        });
        self.apply_player_feedback();
        let pointer = actions.pointer.filter(|_| self.systems.player.mode().is_building());
        let pointer = pointer.map(|pointer| self.systems.stage().pointer_in_park(pointer));
        self.requests.push(Request::Pointer(pointer));
        self.requests.push_commands(actions.triggered.into_iter().map(Command::Action));

        self.run_requests(Wait::No);
        self.run_panels(seconds);
        self.run_requests(Wait::No);
        self.apply_editor_feedback();
        self.follow_tutorial();
        self.systems.follow_guests(seconds);
        // Takings after the last question would be unsaved work, which leaving would then keep.
        if !self.is_over {
            self.ticks += u32::from(self.systems.keep_accounts(&mut self.ui));
        }

        self.systems.simulation.request(self.systems.player.input());
        self.systems.storage.autosave(&self.systems.document, seconds);
    }

    /// Takes what the workers have finished.
    fn collect(&mut self, wait: Wait) {
        let systems = &mut self.systems;
        if systems.with_editor(|editor, surroundings| editor.collect(surroundings, wait)) {
            systems.simulation.send(WorldCommand::Follow(Arc::clone(systems.document.compiled())));
            self.ui.follow_park();
        }
        systems.simulation.collect(wait);
        if let Some(cause) = systems.storage.collect_background(wait) {
            self.ui.notify(format!("The settings are not kept: {cause}"));
        }
    }

    fn run_requests(&mut self, wait: Wait) {
        self.follow_storage(wait);
        // A save that has not begun must not see the edits that were asked for after it.
        while self.systems.is_settled()
            && !self.systems.storage.has_waiting_command()
            && let Some(request) = self.requests.pop()
        {
            carry_out(request, &mut self.systems, &mut self.ui);
            self.follow_storage(wait);
        }
    }

    fn follow_storage(&mut self, wait: Wait) {
        let systems = &mut self.systems;
        // An edit that is still being made is unsaved work too.
        while systems.is_settled()
            && let Some(event) = systems.storage.proceed(&mut systems.document, wait)
        {
            match event {
                StorageEvent::Opened { boards, .. } => {
                    systems.enter_park();
                    self.deliveries.clear();
                    if boards {
                        self.requests.push(boarding(systems));
                    }
                }
                StorageEvent::Quit => self.is_over = true,
                StorageEvent::BlueprintOpened(ref blueprint) => {
                    self.deliveries.push(EditCommand::Place(Arc::clone(blueprint)));
                }
                StorageEvent::ModelOpened(ref model) => {
                    self.deliveries.push(EditCommand::Prop(PropCommand::AddModel(model.clone())));
                }
                _ => {}
            }
            self.ui.report(event, &systems.view());
        }
        if systems.player.mode().is_building() {
            self.requests.push_commands(self.deliveries.drain(..).map(Command::Edit));
        }
    }

    fn read_input(&mut self, frame: &FrameInput) -> Actions {
        let systems = &mut self.systems;
        if systems.input.follow_devices(&frame.devices) {
            let rig = if systems.input.hands().is_some() { Rig::headset() } else { Rig::desktop() };
            systems.with_player(|player, context| player.change_rig(rig, context));
        }
        if systems.player.rig.is_headset() && !systems.storage.settings().welcomed {
            systems.storage.change_setting(SettingChange::Welcomed);
            self.ui.dialogs.show_later(Dialog::Welcome);
        }

        let context = InputContext {
            activity: match self.ui.dialogs.open() {
                Some(Dialog::NameKey { .. }) => Activity::NamingKey,
                Some(Dialog::Entry(_)) => Activity::Typing,
                Some(_) => Activity::Dialog,
                None => systems.player.activity(),
            },
            grasp: systems.editor.grasp(),
            comfort: systems.storage.settings().comfort,
            ..InputContext::default()
        };
        let actions = systems.input.read(frame, context, &self.ui);
        self.requests.push_commands(self.ui.follow_pointers(&actions, &systems.view()));

        actions
    }

    fn run_panels(&mut self, seconds: f64) {
        // egui takes its text as new strings, and makes its meshes anew.
        let commands = allocations::for_panels(|| {
            self.ui.run(seconds, &self.systems.view(), &mut self.scene.canvas)
        });
        self.ticks += commands.iter().filter(|command| !command.is_part_of_a_drag()).count() as u32;
        self.requests.push_commands(commands);
        self.systems.editor.point_on_graph(self.ui.graph_pointer());
    }

    fn apply_player_feedback(&mut self) {
        let player = &mut self.systems.player;
        let feedback = player.take_feedback();
        if feedback.has_arrived {
            self.ui.refresh();
        }
        if feedback.has_boarded {
            self.ui.follow_boarding(&player.rig.body());
            self.requests.push(Request::StopBuilding);
        }
        if let Some(lap) = feedback.lap {
            let record =
                EditCommand::RecordLap { attraction: lap.attraction, seconds: lap.seconds };
            self.requests.push(Request::Command(record.into()));
        }
        if let Some(notice) = feedback.notice {
            self.ui.notify(notice);
        }
    }

    fn apply_editor_feedback(&mut self) {
        let feedback = self.systems.editor.take_feedback();
        self.ticks += u32::from(feedback.tick);
        let player = &mut self.systems.player;
        player.rig.viewpoint_mut().slide(feedback.slide);
        // Without panels a player in a headset just turns their head.
        let front = self.ui.front_of_panels().filter(|_| player.rig.is_headset());
        let shown = match front {
            Some(_) => feedback.show.or(feedback.uncover),
            None => feedback.show.filter(|_| !player.rig.is_headset()),
        };
        if let Some(subject) = shown {
            player.take_in(subject, &front.unwrap_or(player.rig.body()));
        }
        if let Some(point) = feedback.go_to {
            self.command(Destination::Point(point));
        }
        if let Some(landing) = feedback.landing {
            self.command(match landing {
                Landing::Train(coaster) => Destination::Train { coaster, at: None },
                Landing::Craft(attraction) => Destination::Craft(attraction),
                Landing::Ground(place) => Destination::Ground(place),
            });
        }
        match feedback.notice {
            Some(notice) if feedback.offers_undo => self.ui.notify_of_removal(notice),
            Some(notice) => self.ui.notify(notice),
            None => {}
        }
    }

    fn follow_tutorial(&mut self) {
        let has_dialog = self.ui.has_dialog();
        if self.ui.tutorial.advance(&self.systems.view(), has_dialog) {
            self.systems.editor.put_down();
            self.ticks += 1;
            self.ui.refresh();
        }
        self.requests.push_commands(self.ui.tutorial.take_preparations(&self.systems.view()));
    }

    /// Whether anything that the player has asked for is still to take effect.
    fn is_working(&self) -> bool {
        let Systems { editor, document, storage, .. } = &self.systems;
        editor.is_working(document) || storage.is_busy() || !self.requests.is_empty()
    }

    /// Lets every worker catch up, so that a script plays the same on any machine.
    pub fn wait_for_workers(&mut self) {
        self.collect(Wait::Yes);
        while self.is_working() {
            self.run_requests(Wait::Yes);
            self.collect(Wait::Yes);
        }
    }

    /// The same, but what they have finished is left for the next frame to take.
    pub fn let_workers_finish(&self) {
        self.systems.document.worker().drain();
        self.systems.simulation.wait();
        for worker in self.systems.storage.workers() {
            worker.drain();
        }
    }

    /// Whether a player in a headset has asked for the building panels.
    pub fn has_panels_open(&self) -> bool {
        self.ui.front_of_panels().is_some()
    }

    pub fn view(&self) -> GameView<'_> {
        self.systems.view()
    }

    pub fn note_times(&mut self, times: FrameTimes) {
        self.ui.frame_stats.add(times);
    }

    /// In place of a frame that is not played, as while the window is minimised. What the player
    /// has asked for is still carried out, and autosaved.
    pub fn idle(&mut self, seconds: f64) {
        self.is_paused = true;
        self.collect(Wait::No);
        self.run_requests(Wait::No);
        self.systems.storage.autosave(&self.systems.document, seconds);
    }

    /// Does what a button would.
    pub fn command(&mut self, command: impl Into<Command>) {
        self.requests.push(Request::Command(command.into()));
        self.run_requests(Wait::No);
    }

    /// The player has closed the window. Unsaved work is asked about first.
    pub fn request_quit(&mut self) {
        self.command(StorageCommand::Quit);
    }

    /// The player has dropped a park, a track, a model or a blueprint on the window.
    pub fn open_dropped(&mut self, path: &Path) {
        self.command(if Blueprint::is_one(path) {
            StorageCommand::OpenBlueprint(path.into())
        } else {
            StorageCommand::Load(ParkSource::at(path.into()))
        });
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Starts the guests afresh, with this many.
    pub fn admit(&mut self, guests: usize) {
        self.systems.storage.change_setting(SettingChange::Guests(guests > 0));
        self.systems.open_gates(Some(guests));
    }

    /// For a player who is a script.
    pub fn skip_introductions(&mut self) {
        self.systems.storage.change_setting(SettingChange::Welcomed);
        self.ui.tutorial.end();
    }
}

/// Takes the player to the station of the coaster in hand.
fn boarding(systems: &Systems) -> Request {
    let coaster = systems.view().view.coaster().id;
    Request::Command(Destination::Train { coaster, at: None }.into())
}
