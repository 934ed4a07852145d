//! Films a player in a headset who draws a coaster and rides it, for the README.

use std::f64::consts::TAU;
use std::path::Path;

use anyhow::{Context, Result};
use glam::{DVec3, dvec3};

use crate::app::Game;
use crate::editor::ToolKind;
use crate::gpu::Photographer;
use crate::input::{Action, Controller, Devices, FrameInput, HeadsetInput};
use crate::math::{Pose, ease};
use crate::player::Destination;
use crate::present::Miniature;
use crate::scene::{Eye, FieldOfView};
use crate::storage::{SavesFolder, StorageCommand};

const PICTURES_A_SECOND: f64 = 10.0;
/// The game plays this many frames for each picture.
const FRAMES_A_PICTURE: usize = 6;
/// The tangent of half the view's height.
const VIEW_TANGENT: f32 = 0.52;

// In the room.
const EYES: DVec3 = dvec3(0.0, 1.6, 0.0);
const TABLE: DVec3 = dvec3(0.0, 1.2, -0.47);
const LEFT_HAND: DVec3 = dvec3(-0.29, 1.24, -0.33);
const RIGHT_HAND: DVec3 = dvec3(0.1, 1.27, -0.27);

struct Actor<F> {
    game: Game,
    photographer: Photographer,
    aspect: f32,
    head: Pose,
    hand: DVec3,
    is_pinching: bool,
    keep: F,
}

/// `keep` is given each picture's pixels. `saves` is an empty folder.
pub fn film(saves: &Path, size: [u32; 2], keep: impl FnMut(Vec<u8>) -> Result<()>) -> Result<()> {
    let mut actor = Actor {
        game: Game::start(SavesFolder::open(Some(saves.into()))?, None)?,
        photographer: Photographer::new(1, size)?,
        aspect: size[0] as f32 / size[1] as f32,
        head: Pose::new(EYES, TABLE - EYES, DVec3::Y),
        hand: RIGHT_HAND,
        is_pinching: false,
        keep,
    };
    actor.game.skip_introductions();
    actor.game.command(StorageCommand::New);
    actor.skip(1.0);
    actor.game.command(ToolKind::Draw);
    actor.game.command(Destination::DrawingBoard);
    actor.skip(1.0);

    actor.reach(stroke(0.0), 0.4)?;
    actor.is_pinching = true;
    actor.act(3.6, |actor, share| actor.hand = stroke(0.96 * share))?;
    actor.is_pinching = false;
    actor.reach(RIGHT_HAND, 1.0)?;
    let car = actor.game.palette_model(Miniature::Car).context("the palette is not showing")?;
    actor.reach(car.lerp(EYES, 0.1), 0.6)?;
    actor.reach(car, 0.2)?;

    actor.skip(1.0);
    actor.head = Pose::new(EYES, dvec3(0.0, -0.2, -1.0), DVec3::Y);
    actor.hand = RIGHT_HAND.with_y(1.0);
    actor.game.command(Action::Go);
    let samples = actor.game.view().view.coaster().report.outbound();
    let highest = samples.iter().max_by(|a, b| a.position.y.total_cmp(&b.position.y));
    let to_the_top = highest.map_or(0.0, |sample| sample.time);
    actor.skip(to_the_top + 2.5);
    actor.act(4.0, |_, _| {})
}

/// A share of the way round a circuit with a high hill and a lower one.
fn stroke(share: f64) -> DVec3 {
    let (sine, cosine) = (TAU * (share - 0.1)).sin_cos();
    let hills = (1.0 - (2.0 * TAU * share).cos()) / 2.0 * (1.0 - 0.7 * share);
    TABLE + dvec3(0.06 + 0.27 * sine, 0.15 * hills, 0.17 * cosine - 0.05)
}

impl<F: FnMut(Vec<u8>) -> Result<()>> Actor<F> {
    fn frame(&mut self, seconds: f64) {
        let hand =
            |position| Controller::at_rest(Pose::new(position, dvec3(0.0, -0.5, -1.0), DVec3::Y));
        let left = self.game.view().is_building().then(|| hand(LEFT_HAND));
        let right = Controller {
            select: self.is_pinching,
            menu: None,
            shortcut: None,
            stick: None,
            ..hand(self.hand)
        };
        let headset =
            HeadsetInput { head: Some(self.head), hands: [left, Some(right)], recentred: false };
        self.game.update(&FrameInput {
            seconds,
            focused: true,
            devices: Devices::Headset(headset),
        });
        self.game.wait_for_workers();
    }

    /// Plays some seconds that are left out of the film.
    fn skip(&mut self, seconds: f64) {
        for _ in 0..(seconds * PICTURES_A_SECOND) as usize {
            self.frame(1.0 / PICTURES_A_SECOND);
        }
    }

    fn reach(&mut self, place: DVec3, seconds: f64) -> Result<()> {
        let start = self.hand;
        self.act(seconds, |actor, share| actor.hand = start.lerp(place, ease(share)))
    }

    /// `pose` is given the share of the seconds that has passed, before each frame.
    fn act(&mut self, seconds: f64, pose: impl Fn(&mut Self, f64)) -> Result<()> {
        let frames = (seconds * PICTURES_A_SECOND).round() as usize * FRAMES_A_PICTURE;
        for frame in 1..=frames {
            pose(self, frame as f64 / frames as f64);
            self.frame(seconds / frames as f64);
            if frame % FRAMES_A_PICTURE == 0 {
                let fov = FieldOfView::symmetrical(VIEW_TANGENT * self.aspect, VIEW_TANGENT);
                let eye = Eye { stage_from_eye: self.head.affine().as_affine3a(), fov };
                (self.keep)(self.photographer.take(self.game.scene(), &[eye])?)?;
            }
        }
        Ok(())
    }
}
