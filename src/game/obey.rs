//! Carries out commands.

use super::Game;
use super::command::{Command, EditCommand, RideCommand, Setting, ViewCommand};
use super::editor::Editor;
use super::fade::Move;
use super::files::{Outcome, Purpose};
use super::ride::Ride;

impl Game {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Edit(edit) => self.with_editor(|editor, context| editor.apply(edit, context)),
            Command::View(ViewCommand::OpenEnd) => self.travel(Move::OpenEnd),
            Command::View(ViewCommand::Warning(index)) => self.travel(Move::Warning(index)),
            Command::View(ViewCommand::WholePark) => self.travel(Move::WholePark),
            Command::View(ViewCommand::LifeSize) => self.travel(Move::LifeSize),
            Command::View(nudge) => self.controls.viewpoint_mut().nudge(nudge),
            Command::Ride(RideCommand::Board | RideCommand::BackToStation) => {
                self.fade.start(Move::Board)
            }
            Command::Ride(RideCommand::FromMark) => self.fade.start(Move::BoardAtMark),
            Command::Ride(RideCommand::Leave) => self.fade.start(Move::Leave),
            Command::Ride(RideCommand::Go) => self.ride.iter_mut().for_each(Ride::go),
            Command::File(file) => {
                self.editor.let_go();
                if let Some(outcome) = self.files.apply(file, &mut self.document) {
                    self.follow(outcome);
                }
            }
            Command::Setting(setting) => self.set(setting),
            Command::Tab(tab) => self.tab = tab,
            Command::Cancel if self.files.dialog.is_some() => self.files.dialog = None,
            Command::Cancel if self.aboard => self.fade.start(Move::Leave),
            Command::Cancel => self.editor.cancel(),
            Command::BringPanels => {
                if let Some(headset) = self.controls.headset() {
                    headset.bring_panels(&mut self.interface.room);
                }
            }
        }
        self.files.store_settings();
    }

    fn set(&mut self, setting: Setting) {
        let settings = &mut self.files.settings;
        match setting {
            Setting::KeepReach(keep) => settings.keep_reach = keep,
            Setting::AngleSnap(snap) => settings.angle_snap = snap,
            Setting::Colouring(colouring) => settings.colouring = colouring,
            Setting::Graph(shown) => settings.graph = shown,
            Setting::Ghost(shown) => settings.ghost = shown,
        }
    }

    fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Saved(name) => self.notify(format!("Saved “{name}”.")),
            Outcome::Entered(Purpose::Number(quantity), text) => {
                match text.replace(',', ".").parse::<f64>() {
                    Ok(value) if value.is_finite() => {
                        self.obey(EditCommand::Set(quantity, value).into())
                    }
                    _ => self.notify(format!("“{text}” is not a number.")),
                }
            }
            Outcome::Entered(_, name) => {
                self.with_editor(|editor, context| editor.rename(name, context.document))
            }
            Outcome::Quit => self.quitting = true,
            Outcome::Opened => {
                (self.editor, self.ride, self.aboard, self.notice) =
                    (Editor::default(), None, false, None);
                self.arrive(Move::WholePark);
            }
        }
    }

    /// On a screen a cut does no harm, so only a headset fades.
    fn travel(&mut self, destination: Move) {
        match self.controls.headset() {
            Some(_) => self.fade.start(destination),
            None => self.arrive(destination),
        }
    }

    pub(super) fn arrive(&mut self, destination: Move) {
        let coaster = self.editor.coaster();
        match destination {
            Move::Board | Move::BoardAtMark => {
                self.editor.drop_gesture();
                let (built, mark) = (
                    &self.document.coasters()[coaster],
                    self.editor.mark().filter(|_| destination == Move::BoardAtMark),
                );
                let from_mark =
                    mark.and_then(|distance| Ride::from_distance(coaster, built, distance));
                self.ride = Some(from_mark.unwrap_or_else(|| Ride::new(coaster, built)));
                if !std::mem::replace(&mut self.aboard, true) {
                    self.controls.board(&mut self.interface);
                }
            }
            Move::Leave => {
                self.aboard = false;
                self.ride = self.ride.take().filter(Ride::is_airborne);
                if self.ride.is_some() {
                    self.notify("The cart flew off the end of the track.".into());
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
            Move::WholePark => {
                self.controls.viewpoint_mut().frame(self.document.surroundings().track_bounds())
            }
            Move::LifeSize => self.controls.viewpoint_mut().nudge(ViewCommand::LifeSize),
        }
    }
}
