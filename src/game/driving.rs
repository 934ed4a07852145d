//! Boarding, driving and tuning the boat, the tank and the gull.

use glam::DVec3;

use super::Game;
use super::command::DriveCommand;
use super::controls::Reading;
use super::fade::Move;
use super::ride::Outing;
use crate::attractions::Drive;
use crate::park::{Attraction, Craft};
use crate::train::TrainConfig;

/// A train that is faster than this scares gulls.
const ROARING_SPEED: f64 = 12.0;
const SHOO_SECONDS: f64 = 1.0;

impl Game {
    pub(super) fn obey_at_the_helm(&mut self, command: DriveCommand) {
        match (command, &mut self.outing) {
            (DriveCommand::Board(craft), _) => self.fade.start(Move::Embark(craft)),
            (DriveCommand::Shoo, _) => self.shooing = SHOO_SECONDS,
            (_, None) => {}
            (DriveCommand::Reset, Some(outing)) => self.fade.start(Move::Embark(outing.craft)),
            (DriveCommand::Tour(touring), Some(outing)) => outing.touring = touring,
            (DriveCommand::ShowTuning(shown), Some(outing)) => outing.tuning = shown,
            (DriveCommand::Camera(camera), Some(outing)) => {
                outing.camera = camera;
                self.fade.blink();
            }
            (DriveCommand::Tune(knob, value), &mut Some(Outing { craft, .. })) => {
                self.change_attraction(craft, |attraction| attraction.tuning[knob] = value)
            }
        }
    }

    /// Brings a craft home, and seats the player in it.
    pub(super) fn embark(&mut self, craft: Craft) {
        self.editor.drop_gesture();
        self.fairground.reset(craft, &self.document);
        let camera = self.outing.as_ref().map(|outing| outing.camera).unwrap_or_default();
        self.outing =
            self.fairground.course(craft).map(|course| Outing::new(craft, &*course.vehicle));
        self.outing.iter_mut().for_each(|outing| outing.camera = camera);
        self.controls.board(&mut self.interface);
    }

    fn change_attraction(&mut self, craft: Craft, change: impl FnOnce(&mut Attraction)) {
        self.document.edit(|park| {
            park.attractions
                .iter_mut()
                .find(|attraction| attraction.craft == craft)
                .map_or((), change)
        });
    }

    pub(super) fn advance_crafts(&mut self, reading: &Reading, seconds: f64) {
        self.fairground.follow(&self.document);
        self.show_the_gulls(seconds);
        let stage = self.stage();
        let drive =
            Drive { aim: reading.drive.aim.map(|aim| stage.rotation * aim), ..reading.drive };
        // Touching any control takes over from the tour.
        self.outing.iter_mut().for_each(|outing| outing.touring &= drive == Drive::default());
        let driven = self
            .outing
            .as_ref()
            .filter(|outing| !outing.touring)
            .map(|outing| (outing.craft, drive));
        if let Some((time, (craft, _))) =
            self.fairground.advance(seconds, self.clock, driven).zip(driven)
        {
            self.record_lap(craft, (time * 100.0).round() / 100.0);
        }
        let Some(outing) = &mut self.outing else { return };
        match self.fairground.course(outing.craft) {
            Some(course) => outing.follow(
                &*course.vehicle,
                self.fairground.blend(),
                seconds,
                self.files.settings.comfort.horizon,
                &self.document.land().terrain,
            ),
            None => self.outing = None,
        }
    }

    fn record_lap(&mut self, craft: Craft, time: f64) {
        let best =
            self.document.park().attraction(craft).and_then(|attraction| attraction.best_seconds);
        let is_best = best.is_none_or(|best| time < best);
        if is_best {
            self.change_attraction(craft, |attraction| attraction.best_seconds = Some(time));
        }
        self.ticks += 1;
        self.notify(format!(
            "A lap in {time:.2} s{}",
            if is_best { ": the best yet!" } else { "." }
        ));
    }

    fn show_the_gulls(&mut self, seconds: f64) {
        self.shooing -= seconds;
        let boating = self
            .outing
            .as_ref()
            .map(|outing| (outing.craft == Craft::Boat).then_some(outing.view.position));
        let player: Option<DVec3> = boating.unwrap_or(self.on_foot().map(|walk| walk.visitor.feet));
        let roaring = self.traffic.circuits.iter().flat_map(|circuit| {
            (0..circuit.trains().len())
                .filter(|&index| circuit.trains()[index].train.speed.abs() > ROARING_SPEED)
                .map(|index| circuit.rails(index, 0, 0.0).position)
        });
        let neighbours = self.fairground.neighbours();
        neighbours.player = player;
        neighbours.scares.clear();
        neighbours.scares.reserve(self.traffic.circuits.len() * TrainConfig::MOST_TRAINS + 1);
        neighbours.scares.extend(roaring.chain(player.filter(|_| self.shooing > 0.0)));
    }
}
