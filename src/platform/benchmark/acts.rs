//! What the benchmark's player does, act by act and frame by frame.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use super::script::{FRAME_SECONDS, HEAD, Script, table};
use crate::app::Game;
use crate::catalog::CraftPhysics;
use crate::document::CompiledCoaster;
use crate::editor::{CoasterCommand, EditCommand, ElementCommand, Placing, Quantity, ToolKind};
use crate::formats::{AngleSnap, Colouring};
use crate::input::Action;
use crate::math::Pose;
use crate::park::land::Brush;
use crate::player::{Destination, Mode, PlayerCommand};
use crate::storage::SettingChange;
use crate::track::{ElementKind, Parameter};
use crate::ui::{Command, UiCommand};

/// How much of the park's time an act's frames are spread over, in seconds.
const BOATING_SECONDS: f64 = 30.0;
const TUNNEL_SECONDS: f64 = 4.0;
const CROWD_SECONDS: f64 = 10.0;
/// The tunnel is entered from these metres before it.
const TUNNEL_RUN_UP: f64 = 15.0;
/// A stroke or a drag is let go with this share of its frames left, which show it being made.
const FINISHING_SHARE: f64 = 0.25;
/// A button is pressed once in so many frames.
const FRAMES_A_PRESS: usize = 6;
/// In the park: the middle and the size of the circuit that is drawn, and the ground that is raised.
const SKETCH_MIDDLE: DVec3 = DVec3::new(-200.0, 50.0, 200.0);
const SKETCH_SIZE: DVec3 = DVec3::new(60.0, 12.0, 45.0);
const SCULPTED_FROM_TRACK: DVec3 = DVec3::new(12.0, 0.0, 0.0);
/// Frames that long make the autosave come round.
const AUTOSAVE_FRAME: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Overview,
    Drag,
    Ride,
    Boat,
    Sketch,
    Element,
    Undo,
    Sculpt,
    Tunnel,
    Crowd,
    Autosave,
}

impl Act {
    pub const ALL: [Self; 11] = [
        Self::Overview,
        Self::Drag,
        Self::Ride,
        Self::Boat,
        Self::Sketch,
        Self::Element,
        Self::Undo,
        Self::Sculpt,
        Self::Tunnel,
        Self::Crowd,
        Self::Autosave,
    ];

    /// Its share of some frames.
    pub fn frames_of(self, all: usize) -> usize {
        all / Self::ALL.len() + usize::from((self as usize) < all % Self::ALL.len())
    }

    /// The park's time that is to be played out unmeasured, shared among its frames. So however
    /// few they are, they show all of a ride.
    pub fn seconds_skipped(self, game: &Game) -> f64 {
        match self {
            Self::Ride => game.view().view.coaster().report.statistics.duration,
            Self::Boat => BOATING_SECONDS,
            Self::Tunnel => TUNNEL_SECONDS,
            Self::Crowd => CROWD_SECONDS,
            _ => 0.0,
        }
    }

    pub fn frame_seconds(self) -> f64 {
        if self == Self::Autosave { AUTOSAVE_FRAME } else { FRAME_SECONDS }
    }
}

impl Script {
    /// Sets the scene for an act, in the park as it was opened. Says whether that has what it needs.
    pub fn begin(&mut self, game: &mut Game, act: Act) -> bool {
        *self = Self::AT_REST;
        self.pass(game, 1.0);
        if !game.view().is_building() {
            self.ask_and_wait(game, Destination::Back);
        }
        while game.view().history.can_undo() {
            self.ask_and_wait(game, Action::Undo);
        }
        if game.has_panels_open() {
            game.command(UiCommand::TogglePanels);
        }
        game.command(ToolKind::Shape);
        game.command(SettingChange::Colouring(Colouring::Paint));
        let first = game.view().view.park.coasters[0].id;
        self.take_in_hand(game, |coaster| coaster.id == first);
        self.ask_and_wait(game, Destination::WholePark);
        match act {
            Act::Overview | Act::Undo => true,
            Act::Drag => self.grab_a_joint(game),
            Act::Ride => self.board(game, None),
            Act::Boat => self.board_a_boat(game),
            Act::Sketch => self.take_up(game, ToolKind::Draw, SKETCH_MIDDLE),
            Act::Element => self.select_a_lift(game),
            Act::Sculpt => self.take_up(
                game,
                ToolKind::Sculpt(Brush::Raise),
                middle_joint(game).with_y(0.0) + SCULPTED_FROM_TRACK,
            ),
            Act::Tunnel => self.board_before_a_tunnel(game),
            Act::Crowd => self.step_into_the_crowd(game),
            Act::Autosave => {
                self.ask_and_wait(game, raise_the_coaster());
                game.view().has_unsaved
            }
        }
    }

    /// Moves the player on to one of an act's frames. Gives the button that they press in it, if any.
    pub fn cue(&mut self, game: &Game, act: Act, frame: usize, frames: usize) -> Option<Command> {
        let share = frame as f64 / frames as f64;
        let of_stroke = share / (1.0 - FINISHING_SHARE);
        let (sin, cos) = (TAU * share).sin_cos();
        let metre = table(game).scale.recip();
        let is_pressing = frame.is_multiple_of(FRAMES_A_PRESS);
        // Every second press takes back the one before.
        let takes_back = !(frame / FRAMES_A_PRESS).is_multiple_of(2);
        self.is_trigger_down =
            of_stroke < 1.0 && matches!(act, Act::Drag | Act::Sketch | Act::Sculpt);
        match act {
            Act::Overview | Act::Autosave => {
                self.target = table(game).to_room(DVec3::new(sin, 0.0, cos) * 60.0);
                self.look_at(DVec3::new(0.5 * sin, 1.1, -1.2));
            }
            Act::Drag => self.target = self.subject + DVec3::new(sin, 1.0 - cos, 0.0) * metre,
            Act::Sculpt => self.target = self.subject + DVec3::new(sin, 0.0, cos) * 10.0 * metre,
            Act::Sketch => {
                let angle = TAU * of_stroke.min(1.0);
                self.hand = self.subject
                    + DVec3::new(angle.sin(), (2.0 * angle).sin(), angle.cos())
                        * SKETCH_SIZE
                        * metre;
                self.target = self.hand + DVec3::NEG_Z;
            }
            Act::Element if is_pressing => {
                let steps = if takes_back { -1.0 } else { 1.0 };
                return Some(EditCommand::Step(Quantity::Element(Parameter::Height), steps).into());
            }
            Act::Undo if is_pressing && takes_back => return Some(Action::Undo.into()),
            Act::Undo if is_pressing => return Some(raise_the_coaster()),
            Act::Element | Act::Undo | Act::Ride | Act::Tunnel => {}
            Act::Boat | Act::Crowd => {
                self.head =
                    Pose { position: HEAD.position, ..HEAD.rotated(DQuat::from_rotation_y(sin)) }
            }
        }
        None
    }

    /// Says whether any coaster will do.
    fn take_in_hand(&self, game: &mut Game, will_do: impl Fn(&CompiledCoaster) -> bool) -> bool {
        let has_one = game.view().view.park.coasters.iter().any(|coaster| will_do(coaster));
        while has_one && !will_do(game.view().view.coaster()) {
            game.command(CoasterCommand::Next);
            game.wait_for_workers();
        }
        has_one
    }

    /// With the table set out round a point of the park, and the hand over that, clear of the panels.
    fn take_up(&mut self, game: &mut Game, tool: ToolKind, point: DVec3) -> bool {
        game.command(tool);
        self.ask_and_wait(game, Destination::Point(point));
        self.subject = table(game).to_room(point);
        self.target = self.subject;
        self.hand = self.subject + DVec3::splat(0.15);
        self.look_at(self.subject);
        self.pass(game, FRAME_SECONDS);
        true
    }

    fn grab_a_joint(&mut self, game: &mut Game) -> bool {
        game.command(SettingChange::AngleSnap(AngleSnap::Off));
        game.command(SettingChange::Colouring(Colouring::Vertical));
        self.take_up(game, ToolKind::Joints, middle_joint(game));
        self.is_trigger_down = true;
        self.pass(game, FRAME_SECONDS);
        game.view().editor.grasp().is_drag()
    }

    fn select_a_lift(&mut self, game: &mut Game) -> bool {
        let lift_of = |coaster: &CompiledCoaster| {
            coaster
                .track()
                .elements()
                .iter()
                .find(|laid| laid.kind() == ElementKind::Lift)
                .map(|laid| laid.pieces.start)
        };
        self.take_in_hand(game, |coaster| lift_of(coaster).is_some());
        let Some(piece) = lift_of(game.view().view.coaster()) else { return false };
        self.ask_and_wait(game, ElementCommand::Select(piece));
        self.ask_and_wait(game, UiCommand::BringPanels);
        self.look_at(table(game).to_room(middle_joint(game)));
        true
    }

    fn board(&self, game: &mut Game, at: Option<f64>) -> bool {
        let coaster = game.view().view.coaster().id;
        self.ask_and_wait(game, Destination::Train { coaster, at });
        self.ask_and_wait(game, Action::Go);
        matches!(game.view().player.mode(), Mode::Ride(_))
    }

    fn board_before_a_tunnel(&self, game: &mut Game) -> bool {
        let ground = game.view().view.park.ground().clone();
        let mouth_of = |coaster: &CompiledCoaster| {
            let buried = coaster.report.outbound().iter().find(|sample| {
                ground.headroom(sample.position) < -coaster.layout().profile().envelope
            });
            buried.map(|sample| coaster.report.route_distance(sample.distance))
        };
        self.take_in_hand(game, |coaster| mouth_of(coaster).is_some());
        mouth_of(game.view().view.coaster())
            .is_some_and(|mouth| self.board(game, Some(mouth - TUNNEL_RUN_UP)))
    }

    fn board_a_boat(&self, game: &mut Game) -> bool {
        let attractions = &game.view().view.park.design.attractions;
        let Some(boat) = attractions.iter().find(|each| each.craft.physics == CraftPhysics::Boat)
        else {
            return false;
        };
        let boat = boat.id;
        self.ask_and_wait(game, Destination::Craft(boat));
        self.ask_and_wait(game, PlayerCommand::Tour(true));
        matches!(game.view().player.mode(), Mode::Drive(_))
    }

    /// At a stall, or else where a queue begins.
    fn step_into_the_crowd(&self, game: &mut Game) -> bool {
        let access = &game.view().view.park.access;
        let entrances = access.rides.iter().filter_map(|ride| Some(ride.ways.as_ref()?.entrance));
        let Some(place) = access.stalls.iter().map(|stall| stall.counter).chain(entrances).next()
        else {
            return false;
        };
        self.ask_and_wait(game, Destination::Ground(place));
        matches!(game.view().player.mode(), Mode::Walk(_))
    }
}

fn middle_joint(game: &Game) -> DVec3 {
    let joints = game.view().view.coaster().track().joints();
    joints[joints.len() / 2].pose.position
}

fn raise_the_coaster() -> Command {
    EditCommand::Step(Quantity::Coaster(Placing::Height), 1.0).into()
}
