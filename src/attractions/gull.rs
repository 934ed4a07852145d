//! One gull in flight. The cross product of its heading with the way that it wants to go is its
//! angular velocity.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::vehicle::{Surroundings, approach};
use crate::assets::{Playing, stock};
use crate::math::{Colour, Pose};
use crate::park::Terrain;
use crate::scene::{Instance, Scene};
use crate::train::{GRAVITY, STEP};

/// Radians a second, with the goal square to the heading.
pub const TURN_RATE: f64 = 1.2;
/// The sine of the steepest climb or dive.
const STEEPEST: f64 = 0.8;
const CEILING: f64 = 220.0;
const BEATS_A_SECOND: f64 = 2.6;

#[derive(Clone, Copy)]
pub struct Gull {
    pub pose: Pose,
    pub before: Pose,
    pub speed: f64,
    /// Times the size of a real one.
    pub size: f64,
    /// The angular velocity, which takes a moment to follow the wish.
    turning: DVec3,
    bank: f64,
    /// How hard it is flapping, from 0 to 1, and its wingbeats so far.
    pub effort: f64,
    beats: f64,
}

impl Gull {
    pub fn new(pose: Pose, speed: f64, size: f64) -> Self {
        Self {
            pose,
            before: pose,
            speed,
            size,
            turning: DVec3::ZERO,
            bank: 0.0,
            effort: 0.0,
            beats: pose.position.x,
        }
    }

    /// The way to a point, unless that lies inside the turning circle: then it flies on, until
    /// there is room to turn.
    pub fn way_to(&self, target: DVec3, rate: f64) -> DVec3 {
        let (way, distance) = (target - self.pose.position).normalize_and_length();
        let is_inside =
            distance + 1.5 < 2.0 * self.speed / rate * way.cross(self.pose.forward).length();
        if is_inside { self.pose.forward } else { way }
    }

    /// A push away from the ground, track and the park's edge, wherever those lie just ahead.
    pub fn caution(&self, around: &Surroundings) -> DVec3 {
        let room = 4.0 + self.size * 0.5;
        let away = |seconds: f64| {
            let point = self.pose.advanced(self.speed * seconds).position;
            let track = around
                .track
                .near(point, room)
                .map(|rail| (point - rail).normalize_or(DVec3::Y) + DVec3::Y * 0.3)
                .sum::<DVec3>();
            let outside = (point.abs()
                - DVec3::new(Terrain::HALF_SIDE - 15.0, CEILING, Terrain::HALF_SIDE - 15.0))
            .max(DVec3::ZERO)
                * point.signum();
            DVec3::Y * (1.0 - around.terrain.headroom(point) / room).clamp(0.0, 2.0) * 2.0
                + track.reject_from_normalized(self.pose.forward).normalize_or_zero() * 2.0
                - outside * 0.3
        };
        [0.2, 0.6, 1.0, 1.5].into_iter().map(away).sum()
    }

    /// One step toward `way`, turning at up to `rate`. `banking` scales the lean.
    pub fn fly(&mut self, way: DVec3, rate: f64, banking: f64, terrain: &Terrain) {
        let (heading, way) = (self.pose.forward, way.normalize_or(self.pose.forward));
        let axis = match heading.cross(way) {
            // The cross product dwindles to nothing straight behind, where the need is greatest.
            across if heading.dot(way) < 0.0 => {
                (across + DVec3::Y * 0.3_f64.copysign(across.y)).normalize()
            }
            across => (across * 3.0).clamp_length_max(1.0),
        };
        self.turning = self.turning.lerp(axis * rate, STEP * 6.0);
        let turned = DQuat::from_scaled_axis(self.turning * STEP) * heading;
        let rise = turned.y.clamp(-STEEPEST, STEEPEST);
        let heading = turned.with_y(0.0).normalize() * (1.0 - rise * rise).sqrt() + DVec3::Y * rise;
        let lean =
            ((-self.turning.y * self.speed / GRAVITY).atan() * 0.8 * banking).clamp(-1.3, 1.3);
        self.bank += (lean - self.bank) * STEP * 3.0;

        let moved = (self.pose.position + heading * self.speed * STEP)
            .clamp(DVec3::splat(-Terrain::HALF_SIDE), DVec3::splat(Terrain::HALF_SIDE));
        let position = moved + DVec3::Y * (0.3 * self.size - terrain.headroom(moved)).max(0.0);
        self.before = std::mem::replace(
            &mut self.pose,
            Pose::new(position, heading, DVec3::Y).rolled(self.bank),
        );
        self.beats += BEATS_A_SECOND / self.size.sqrt() * STEP;
    }

    /// It flaps to climb, and now and then on the level; otherwise it glides.
    pub fn beat_wings(&mut self, must: bool) {
        let spell = (self.beats * 0.6 + self.pose.position.xz().length() * 0.01).sin() > 0.4
            && self.pose.forward.y > -0.1;
        approach(
            &mut self.effort,
            f64::from(must || spell || self.pose.forward.y > 0.12),
            STEP * 2.5,
        );
    }

    pub fn add_to(&self, scene: &mut Scene, blend: f64) {
        let transform = self.before.toward(&self.pose, blend).affine()
            * glam::DAffine3::from_scale(DVec3::splat(self.size));
        let instance = Instance::new(&stock::GULL, transform.as_affine3a(), Colour::WHITE);
        scene.add_animated(
            Instance { size: instance.size.max(3.0), ..instance },
            [Playing(0, self.beats / 6.0), Playing(1, self.beats)],
            self.effort as f32,
        );
    }
}
