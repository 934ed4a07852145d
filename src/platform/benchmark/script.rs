//! A player in a headset, whom the acts move about.

use glam::DVec3;

use crate::app::Game;
use crate::input::{Controller, Devices, FrameInput, HeadsetInput};
use crate::math::Pose;
use crate::player::Stage;
use crate::scene::{Eye, FieldOfView};
use crate::ui::Command;

pub const FRAME_SECONDS: f64 = 1.0 / 90.0;
/// Time that is not measured goes by in frames of this many seconds.
const SKIPPING_FRAME: f64 = 0.25;

pub(super) const HEAD: Pose = Pose { position: DVec3::new(0.0, 1.6, 0.0), ..Pose::ORIGIN };
const HAND: DVec3 = DVec3::new(0.2, 1.35, -0.3);
const HALF_EYE_SPACING: f64 = 0.032;
/// Each eye sees 100 degrees across and up.
const VIEW_TANGENT: f32 = 1.19;

/// Its places are in the room.
pub struct Script {
    pub(super) head: Pose,
    pub(super) hand: DVec3,
    /// What the right hand points at.
    pub(super) target: DVec3,
    pub(super) is_trigger_down: bool,
    /// What the act is about, such as the joint that is dragged.
    pub(super) subject: DVec3,
}

impl Script {
    pub(super) const AT_REST: Self = Self {
        head: HEAD,
        hand: HAND,
        target: DVec3::NEG_Z,
        is_trigger_down: false,
        subject: DVec3::ZERO,
    };

    pub fn new(game: &mut Game) -> Self {
        game.skip_introductions();
        Self::AT_REST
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

    pub(super) fn look_at(&mut self, point: DVec3) {
        self.head = Pose::new(HEAD.position, point - HEAD.position, DVec3::Y);
    }

    pub(super) fn ask_and_wait(&self, game: &mut Game, command: impl Into<Command>) {
        game.command(command);
        self.pass(game, SKIPPING_FRAME);
        while game.view().player.is_fading() {
            self.pass(game, SKIPPING_FRAME);
        }
    }

    pub(super) fn pass(&self, game: &mut Game, seconds: f64) {
        let frames = (seconds / SKIPPING_FRAME).ceil();
        for _ in 0..frames as usize {
            game.update(&self.input(seconds / frames));
            game.wait_for_workers();
        }
    }
}

pub(super) fn table(game: &Game) -> Stage {
    game.view().player.rig.viewpoint().stage()
}
