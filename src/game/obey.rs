//! Carries out commands.

use glam::Vec3Swizzles;

use super::Game;
use super::command::{Command, EditCommand, RideCommand, Setting, ViewCommand};
use super::editor::Editor;
use super::fade::Move;
use super::fairground::Fairground;
use super::files::{Dialog, Outcome, Purpose};
use super::ride::{Ride, Seat};
use super::traffic::Traffic;
use super::walk::{Person, Walk};

impl Game {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            // A key can be read in the very frame that boarding ends in.
            Command::Edit(_) if self.seat().is_some() => {}
            Command::Edit(edit) => self.with_editor(|editor, context| editor.apply(edit, context)),
            Command::View(ViewCommand::OpenEnd) => self.fade.start(Move::OpenEnd),
            Command::View(ViewCommand::Warning(index)) => self.fade.start(Move::Warning(index)),
            Command::View(ViewCommand::WholePark) => self.fade.start(Move::WholePark),
            Command::View(ViewCommand::LifeSize) => self.fade.start(Move::LifeSize),
            Command::View(nudge) => {
                self.controls.viewpoint_mut().nudge(nudge);
                if self.controls.headset().is_some() {
                    self.fade.blink();
                }
            }
            Command::Walk(person) => self.fade.start(Move::Walk(person)),
            Command::Drive(command) => self.obey_at_the_helm(command),
            Command::Ride(command) => self.obey_on_ride(command),
            Command::File(file) => {
                self.editor.let_go();
                self.files.ask(file);
                self.attend_to_files(false);
            }
            Command::Setting(setting) => self.set(setting),
            Command::Tabs(tabs) => self.tabs = tabs,
            Command::Tutorial(command) => self.obey_in_tutorial(command),
            Command::Cancel if self.files.dialog.is_some() => self.files.dismiss(),
            Command::Cancel if self.seat().is_some() => self.fade.start(Move::Leave),
            Command::Cancel if self.walk.is_some() => self.fade.start(Move::StepUp),
            Command::Cancel => self.editor.cancel(),
            Command::BringPanels => {
                if let Some(headset) = self.controls.headset() {
                    headset.bring_panels(&mut self.interface.room);
                }
            }
        }
        self.files.store_settings();
        self.interface.refresh();
    }

    fn obey_on_ride(&mut self, command: RideCommand) {
        match (command, &mut self.ride) {
            (RideCommand::Board | RideCommand::BackToStation, _) => self.fade.start(Move::Board),
            (RideCommand::BoardOther(coaster), _) => {
                self.editor.work_on(coaster);
                self.fade.start(Move::Board);
            }
            (RideCommand::FromMark, _) => self.fade.start(Move::BoardAtMark),
            (RideCommand::Recentre, _) => self.fade.start(Move::Recentre),
            (_, None) => {}
            (RideCommand::Leave, _) => self.fade.start(Move::Leave),
            (RideCommand::Seat(seat), _) => self.fade.start(Move::Seat(seat)),
            (RideCommand::Go, Some(ride)) => self.traffic.circuits[ride.coaster].go(),
            (RideCommand::Camera(camera), Some(ride)) => {
                ride.camera = camera;
                self.fade.blink();
            }
        }
    }

    fn set(&mut self, setting: Setting) {
        let settings = &mut self.files.settings;
        match setting {
            Setting::KeepReach(keep) => settings.keep_reach = keep,
            Setting::AngleSnap(snap) => settings.angle_snap = snap,
            Setting::Colouring(colouring) => settings.colouring = colouring,
            Setting::Graph(shown) => settings.graph = shown,
            Setting::Ghost(shown) => settings.ghost = shown,
            Setting::Hour(hour) => settings.hour = hour,
            Setting::Graphics(graphics) => settings.graphics = graphics,
            Setting::Overlay => settings.graphics.overlay ^= true,
            Setting::Units(units) => settings.units = units,
            Setting::Volumes(volumes) => settings.volumes = volumes,
            Setting::Comfort(comfort) => {
                let old = std::mem::replace(&mut settings.comfort, comfort);
                self.files.dialog.take_if(|dialog| matches!(dialog, Dialog::Welcome));
                if (old.seated, old.left_handed) != (comfort.seated, comfort.left_handed) {
                    self.fade.start(Move::Recentre);
                } else if old.horizon != comfort.horizon && self.seat().is_some() {
                    self.fade.blink();
                }
            }
        }
    }

    /// Follows what has come of the file commands; with `wait`, of all of them.
    pub(super) fn attend_to_files(&mut self, wait: bool) {
        while let Some(outcome) = self.files.proceed(&mut self.document, wait) {
            self.follow(outcome);
            self.interface.refresh();
        }
    }

    fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Saved(name) => self.notify(format!("Saved “{name}”.")),
            Outcome::Entered(Purpose::Number(quantity), text) => {
                match text.replace(',', ".").parse::<f64>() {
                    Ok(value) if value.is_finite() => self.obey(
                        EditCommand::Set(
                            quantity,
                            value / quantity.unit(self.files.settings.units).1,
                        )
                        .into(),
                    ),
                    _ => self.notify(format!("“{text}” is not a number.")),
                }
            }
            Outcome::Entered(_, name) => {
                self.with_editor(|editor, context| editor.rename(name, context.document))
            }
            Outcome::Quit => self.quitting = true,
            Outcome::Opened => {
                (self.editor, self.ride, self.walk, self.notice) =
                    (Editor::default(), None, None, None);
                (self.traffic, self.outing) = (Traffic::new(&self.document), None);
                self.fairground = Fairground::new(&self.document);
                self.fade.blink();
                self.arrive(Move::WholePark);
                self.tutor_in_new_park();
            }
        }
    }

    /// Starts a walk where the player was looking closely, or else at the entrance.
    fn step_down(&mut self, person: Person) {
        self.editor.drop_gesture();
        let (focus, ahead) = (
            self.controls.viewpoint().focus(),
            self.stage().pose_in_park(&self.controls.head()).forward,
        );
        let wanted = (focus.radius < 80.0).then_some((focus.centre.xz().as_dvec2(), ahead.xz()));
        let walk = self.walk.get_or_insert_with(|| Walk::new(&self.document, person, wanted));
        walk.person = person;
        self.controls.board(&mut self.interface);
        if self.controls.headset().is_some() {
            walk.stand(&self.controls.head(), self.files.settings.comfort.seated);
            if person == Person::Third {
                self.controls.viewpoint_mut().watch(walk.visitor.feet);
            }
        }
    }

    fn take_seat(&mut self, coaster: usize, seat: Seat) {
        let camera = self.ride.as_ref().map(|ride| ride.camera).unwrap_or_default();
        let horizon = self.files.settings.comfort.horizon;
        self.ride =
            Some(Ride::new(coaster, seat, camera, &self.traffic.circuits[coaster], horizon));
    }

    pub(super) fn arrive(&mut self, destination: Move) {
        let (coaster, seat) = (self.editor.coaster(), self.ride.as_ref().map(|ride| ride.seat));
        self.interface.refresh();
        match destination {
            Move::Board | Move::BoardAtMark => {
                self.editor.drop_gesture();
                self.notice = None;
                self.traffic.board(
                    coaster,
                    self.editor.mark().filter(|_| destination == Move::BoardAtMark),
                );
                self.take_seat(coaster, seat.unwrap_or_default());
                self.controls.board(&mut self.interface);
            }
            Move::Embark(craft) => self.embark(craft),
            Move::Seat(seat) => self.take_seat(coaster, seat),
            Move::Recentre => {
                self.obey(Command::BringPanels);
                match (self.seat(), &self.walk) {
                    (Some(_), _) => self.controls.board(&mut self.interface),
                    (None, Some(walk)) => self.step_down(walk.person),
                    (None, None) => self.arrive(Move::WholePark),
                }
            }
            Move::Walk(person) => self.step_down(person),
            Move::StepUp => self.walk = None,
            Move::Leave => {
                self.outing = None;
                let Some(ride) = self.ride.take() else { return };
                self.traffic.alight(ride.coaster);
                if self.traffic.circuits[ride.coaster].is_airborne() {
                    self.notify("The train flew off the end of the track.".into());
                }
            }
            Move::OpenEnd => match self.editor.open_end(&self.document) {
                Some(end) => self
                    .controls
                    .viewpoint_mut()
                    .go_to(self.document.layout(coaster).track().outward(end).position),
                None => self.notify("The circuit is closed, so it has no open end.".into()),
            },
            Move::Warning(index) => {
                if let Some(warning) =
                    self.document.coasters()[coaster].report.warnings.get(index).copied()
                {
                    self.controls.viewpoint_mut().go_to(warning.position);
                    self.notify(format!("{} {}", warning.kind.message(), warning.kind.remedy()));
                }
            }
            Move::WholePark => self.controls.viewpoint_mut().frame(self.document.track_bounds()),
            Move::LifeSize => self.controls.viewpoint_mut().nudge(ViewCommand::LifeSize),
        }
    }
}
