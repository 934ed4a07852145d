//! A player in a headset who always does the same.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use crate::app::Game;
use crate::catalog::CraftPhysics;
use crate::editor::ToolKind;
use crate::formats::{AngleSnap, Colouring};
use crate::input::{Action, Controller, Devices, FrameInput, HeadsetInput};
use crate::math::Pose;
use crate::player::{Destination, Mode, PlayerCommand, Stage};
use crate::scene::{Eye, FieldOfView};
use crate::storage::SettingChange;
use crate::ui::Command;

const FRAME_SECONDS: f64 = 1.0 / 120.0;
/// Time that is not measured goes by in frames of this many seconds.
const SKIPPING_FRAME: f64 = 0.25;
const BOATING_SECONDS: f64 = 30.0;
const HEAD: Pose = Pose { position: DVec3::new(0.0, 1.6, 0.0), ..Pose::ORIGIN };
const HAND: DVec3 = DVec3::new(0.2, 1.35, -0.3);
const HALF_EYE_SPACING: f64 = 0.032;
/// Each eye sees 100 degrees across and up.
const VIEW_TANGENT: f32 = 1.19;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Overview,
    Drag,
    Ride,
    Boat,
}

impl Act {
    pub const ALL: [Self; 4] = [Self::Overview, Self::Drag, Self::Ride, Self::Boat];
}

/// Its places are in the room.
pub struct Script {
    head: Pose,
    hand: DVec3,
    /// What the right hand points at.
    target: DVec3,
    is_trigger_down: bool,
    /// Where the joint that is dragged began.
    joint: DVec3,
}

impl Script {
    const AT_REST: Self = Self {
        head: HEAD,
        hand: HAND,
        target: DVec3::NEG_Z,
        is_trigger_down: false,
        joint: DVec3::ZERO,
    };

    pub fn new(game: &mut Game) -> Self {
        game.skip_introductions();
        Self::AT_REST
    }

    /// Sets the scene for an act, and says whether the park has what it needs.
    pub fn begin(&mut self, game: &mut Game, act: Act) -> bool {
        *self = Self::AT_REST;
        self.pass(game, 1.0);
        match act {
            Act::Overview => true,
            Act::Drag => self.grab_a_joint(game),
            Act::Ride => self.board_the_train(game),
            Act::Boat => self.board_a_boat(game),
        }
    }

    /// The input for one of an act's frames. The time between a ride's frames is played out
    /// first, so that however few they are, they show all of it.
    pub fn cue(&mut self, game: &mut Game, act: Act, frame: usize, frames: usize) -> FrameInput {
        game.wait_for_workers();
        let (sin, cos) = (TAU * frame as f64 / frames as f64).sin_cos();
        let looking_at = |point: DVec3| Pose::new(HEAD.position, point - HEAD.position, DVec3::Y);
        match act {
            Act::Overview => {
                self.target = table(game).to_room(DVec3::new(sin, 0.0, cos) * 60.0);
                self.head = looking_at(DVec3::new(0.5 * sin, 1.1, -1.2));
            }
            Act::Drag => {
                self.target = self.joint + DVec3::new(sin, 1.0 - cos, 0.0) / table(game).scale;
                self.head = looking_at(self.joint);
                // The last frame shows the edit that letting go has made.
                self.is_trigger_down = frame + 2 < frames;
            }
            Act::Ride => {
                let lap = game.view().view.coaster().report.statistics.duration;
                self.pass(game, lap / frames as f64);
            }
            Act::Boat => {
                self.pass(game, BOATING_SECONDS / frames as f64);
                self.head =
                    Pose { position: HEAD.position, ..HEAD.rotated(DQuat::from_rotation_y(sin)) };
            }
        }
        self.input(FRAME_SECONDS)
    }

    pub fn input(&self, seconds: f64) -> FrameInput {
        let left = Controller::at_rest(Pose { position: HAND.with_x(-HAND.x), ..Pose::ORIGIN });
        let aim = Pose::new(self.hand, self.target - self.hand, DVec3::Y);
        let right = Controller { select: self.is_trigger_down, ..Controller::at_rest(aim) };
        let headset = HeadsetInput {
            head: Some(self.head),
            hands: [Some(left), Some(right)],
            recentred: false,
        };
        FrameInput { seconds, focused: true, devices: Devices::Headset(headset) }
    }

    pub fn eyes(&self) -> [Eye; 2] {
        [-HALF_EYE_SPACING, HALF_EYE_SPACING].map(|side| {
            let eye = Pose { position: self.head.point(DVec3::X * side), ..self.head };
            Eye {
                stage_from_eye: eye.affine().as_affine3a(),
                fov: FieldOfView::symmetrical(VIEW_TANGENT, VIEW_TANGENT),
            }
        })
    }

    fn grab_a_joint(&mut self, game: &mut Game) -> bool {
        let joints = game.view().view.coaster().track().joints();
        let place = joints[joints.len() / 2].pose.position;
        game.command(ToolKind::Joints);
        game.command(SettingChange::AngleSnap(AngleSnap::Off));
        game.command(SettingChange::Colouring(Colouring::Vertical));
        self.ask_and_wait(game, Destination::Point(place));

        self.joint = table(game).to_room(place);
        self.target = self.joint;
        // From above, clear of the panels.
        self.hand = self.joint + DVec3::splat(0.15);
        self.pass(game, FRAME_SECONDS);
        self.is_trigger_down = true;
        self.pass(game, FRAME_SECONDS);
        game.view().editor.grasp().is_drag()
    }

    fn board_the_train(&self, game: &mut Game) -> bool {
        game.command(Action::Undo);
        self.ask_and_wait(game, Action::Ride);
        self.ask_and_wait(game, Action::Go);
        matches!(game.view().player.mode(), Mode::Ride(_))
    }

    fn board_a_boat(&self, game: &mut Game) -> bool {
        self.ask_and_wait(game, Action::Cancel);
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

    fn ask_and_wait(&self, game: &mut Game, command: impl Into<Command>) {
        game.command(command);
        self.pass(game, 1.0);
        while game.view().player.is_fading() {
            self.pass(game, SKIPPING_FRAME);
        }
    }

    fn pass(&self, game: &mut Game, seconds: f64) {
        let frames = (seconds / SKIPPING_FRAME).ceil();
        for _ in 0..frames as usize {
            game.update(&self.input(seconds / frames));
            game.wait_for_workers();
        }
    }
}

fn table(game: &Game) -> Stage {
    game.view().player.rig.viewpoint().stage()
}
