//! A player in a headset who always does the same.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, Vec2};

use crate::formats::{AngleSnap, Colouring};
use crate::game::Game;
use crate::game::command::{Command, DriveCommand, EditCommand, RideCommand, Setting};
use crate::game::editor::Tool;
use crate::game::input::{ButtonNames, Controller, Devices, FrameInput, HeadsetInput};
use crate::math::Pose;
use crate::park::Craft;
use crate::scene::Eye;

const FRAME_SECONDS: f64 = 1.0 / 120.0;
const HEAD: DVec3 = DVec3::new(0.0, 1.6, 0.0);
const HAND: DVec3 = DVec3::new(0.2, 1.35, -0.3);
const BOATING_SECONDS: f64 = 30.0;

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

pub struct Script {
    head: Pose,
    hand: DVec3,
    /// Where in the room the right hand points, and whether its trigger is held.
    target: DVec3,
    held: bool,
    /// Where in the room the joint that is dragged began.
    joint: DVec3,
}

impl Script {
    pub fn new(game: &mut Game) -> Self {
        game.skip_introductions();
        Self {
            head: Pose { position: HEAD, ..Pose::ORIGIN },
            hand: HAND,
            target: DVec3::NEG_Z,
            held: false,
            joint: DVec3::ZERO,
        }
    }

    /// Sets the scene for an act, and says whether the park has what it needs.
    pub fn begin(&mut self, game: &mut Game, act: Act) -> bool {
        (self.head, self.target, self.held) =
            (Pose { position: HEAD, ..Pose::ORIGIN }, DVec3::NEG_Z, false);
        self.hand = HAND;
        match act {
            Act::Overview => self.obey(game, []),
            Act::Drag => self.grab_a_joint(game),
            Act::Ride => {
                self.obey(game, [EditCommand::Undo.into(), RideCommand::Board.into()]);
                self.obey(game, [RideCommand::Go.into()]);
            }
            Act::Boat => {
                self.obey(game, [Command::Cancel]);
                self.obey(game, [DriveCommand::Board(Craft::Boat).into()]);
                self.obey(game, [DriveCommand::Tour(true).into()]);
            }
        }
        [true, game.editor.is_dragging(), game.ride.is_some(), game.outing.is_some()][act as usize]
    }

    /// The input for one of an act's frames. The time between a ride's frames is played out
    /// first, so that however few they are, they show all of it.
    pub fn cue(&mut self, game: &mut Game, act: Act, frame: usize, frames: usize) -> FrameInput {
        let (sin, cos) = (TAU * frame as f64 / frames as f64).sin_cos();
        let looking_at = |point: DVec3| Pose::new(HEAD, point - HEAD, DVec3::Y);
        match act {
            Act::Overview => {
                self.target = game.stage().to_room(DVec3::new(60.0 * sin, 0.0, 60.0 * cos));
                self.head = looking_at(DVec3::new(0.5 * sin, 1.1, -1.2));
            }
            Act::Drag => {
                self.target = self.joint + DVec3::new(sin, 1.0 - cos, 0.0) / game.stage().scale;
                (self.head, self.held) = (looking_at(self.joint), frame + 1 < frames);
            }
            Act::Ride => self
                .pass(game, game.document.coasters()[0].report.statistics.duration / frames as f64),
            Act::Boat => {
                self.pass(game, BOATING_SECONDS / frames as f64);
                self.head =
                    Pose { position: HEAD, ..Pose::ORIGIN.rotated(DQuat::from_rotation_y(sin)) };
            }
        }
        self.input(FRAME_SECONDS)
    }

    pub fn input(&self, seconds: f64) -> FrameInput {
        let controller = |aim, select| {
            let (button, stick, names) = (Some(false), Some(Vec2::ZERO), ButtonNames::default());
            Some(Controller {
                aim,
                select,
                grab: button,
                menu: button,
                shortcut: button,
                stick,
                names,
            })
        };
        let hands = [
            controller(Pose { position: HAND.with_x(-HAND.x), ..Pose::ORIGIN }, false),
            controller(Pose::new(self.hand, self.target - self.hand, DVec3::Y), self.held),
        ];
        FrameInput {
            seconds,
            focused: true,
            devices: Devices::Headset(HeadsetInput {
                head: Some(self.head),
                hands,
                recentred: false,
            }),
        }
    }

    /// Each sees 100 degrees across and up.
    pub fn eyes(&self) -> [Eye; 2] {
        [-0.032, 0.032].map(|side| Eye {
            stage_from_eye: Pose { position: self.head.point(DVec3::X * side), ..self.head }
                .affine()
                .as_affine3a(),
            tangents: [-1.19, 1.19, 1.19, -1.19],
        })
    }

    fn grab_a_joint(&mut self, game: &mut Game) {
        let joints = game.document.layout(0).track().joints();
        let place = joints[joints.len() / 2].pose.position;
        game.controls.viewpoint_mut().go_to(place);
        let [smooth, coloured] =
            [Setting::AngleSnap(AngleSnap::Off), Setting::Colouring(Colouring::Vertical)];
        self.obey(game, [EditCommand::Tool(Tool::Joints).into(), smooth.into(), coloured.into()]);
        self.joint = game.stage().to_room(place);
        // From above, clear of the panels.
        self.hand = self.joint + DVec3::new(0.15, 0.15, 0.15);
        for held in [false, true] {
            (self.target, self.held) = (self.joint, held);
            self.pass(game, FRAME_SECONDS);
        }
    }

    /// Waits for any fade, too.
    fn obey<const N: usize>(&self, game: &mut Game, commands: [Command; N]) {
        commands.into_iter().for_each(|command| game.obey(command));
        self.pass(game, 1.0);
    }

    fn pass(&self, game: &mut Game, seconds: f64) {
        let steps = (seconds / 0.25).ceil();
        (0..steps as usize).for_each(|_| game.update(&self.input(seconds / steps)));
    }
}
