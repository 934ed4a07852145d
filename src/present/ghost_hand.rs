//! The tutorial's ghost hand, which shows a gesture over and over.

use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec3};

use super::glove::Glove;
use crate::input::{HandShape, LEFT, Skeleton};
use crate::math::{Colour, Pose, ease};
use crate::scene::{Instance, Scene};

const GHOST: Colour = Colour::hex(0x9fe4ff);
/// The shares of each showing at which the hand has arrived and closes, and at which it opens.
const CLOSES_AT: f64 = 0.15;
const OPENS_AT: f64 = 0.85;
/// In metres of hand: how far off it starts, and the thickness of the line that it leaves.
const APPROACH: f64 = 0.1;
const TRAIL_RADIUS: f64 = 0.003;
const TRAIL_SEGMENTS: usize = 48;
/// Half the length and half the width of the circuit that it sweeps, in metres of park.
const SWEEP_LENGTH: f64 = 75.0;
const SWEEP_WIDTH: f64 = 42.0;
/// The share of the way round at which it starts, well away from a new park's station.
const SWEEP_START: f64 = -0.2;
const LIFTING_HEIGHT: f64 = 16.0;

/// Places are in the park.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A circuit round a point of the ground, with hills this many metres high.
    Sweep {
        centre: DVec3,
        height: f64,
    },
    Touch(DVec3),
    /// Takes hold of a point, and raises it.
    Lift(DVec3),
}

#[derive(Clone, Copy)]
pub struct Demonstration {
    pub gesture: Gesture,
    /// Level, and away from the player.
    pub ahead: DVec3,
    pub side: usize,
    /// Metres of park to a metre of hand.
    pub scale: f64,
}

impl Demonstration {
    pub fn add_to(&self, scene: &mut Scene) {
        let seconds = match self.gesture {
            Gesture::Sweep { .. } => 5.0,
            Gesture::Touch(_) | Gesture::Lift(_) => 2.5,
        };
        let phase = (scene.clock / seconds).fract();
        let progress = ((phase - CLOSES_AT) / (OPENS_AT - CLOSES_AT)).clamp(0.0, 1.0);
        let away = (1.0 - ease(phase / CLOSES_AT)) + ease((phase - OPENS_AT) / (1.0 - OPENS_AT));
        let position =
            self.point(progress) + (DVec3::Y - self.ahead) * away * APPROACH * self.scale / 2.0;

        let is_closed = (CLOSES_AT..OPENS_AT).contains(&phase);
        let shape = if is_closed { HandShape::Pinching } else { HandShape::Pointing };
        // It reaches in from its own side, so that its fingers can be seen.
        let inward = self.ahead.cross(DVec3::Y) * if self.side == LEFT { 1.0 } else { -1.0 };
        let aim = Pose::new(DVec3::ZERO, self.ahead + 1.5 * inward - DVec3::Y, DVec3::Y);
        let world_from_hand = DAffine3::from_scale_rotation_translation(
            DVec3::splat(self.scale),
            DQuat::IDENTITY,
            position,
        );
        Glove { colour: GHOST, cuff: Colour::WHITE, world_from_hand }
            .add_to(scene, &Skeleton::behind(&aim, self.side, shape));
        self.add_trail(progress, scene);
    }

    fn add_trail(&self, progress: f64, scene: &mut Scene) {
        let point = |segment: usize| self.point(segment as f64 / TRAIL_SEGMENTS as f64).as_vec3();
        let radius = (TRAIL_RADIUS * self.scale) as f32;
        for segment in 0..(progress * TRAIL_SEGMENTS as f64) as usize {
            scene
                .handles
                .push(Instance::rod(point(segment), point(segment + 1), radius, GHOST).glowing());
        }
    }

    /// Where the fingertips are, a share of the way through the gesture.
    fn point(&self, progress: f64) -> DVec3 {
        match self.gesture {
            Gesture::Sweep { centre, height } => {
                let (sine, cosine) = (TAU * (progress + SWEEP_START)).sin_cos();
                let plan = self.ahead.cross(DVec3::Y) * SWEEP_LENGTH * sine
                    - self.ahead * SWEEP_WIDTH * cosine;
                let hills = (1.0 - (2.0 * TAU * progress).cos()) / 2.0 * (1.0 - 0.6 * progress);
                centre + plan + DVec3::Y * height * hills
            }
            Gesture::Touch(point) => point,
            Gesture::Lift(point) => point + DVec3::Y * LIFTING_HEIGHT * ease(progress),
        }
    }
}
