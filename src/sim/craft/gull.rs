//! One gull in flight. The cross product of its heading with the way that it wants to go is its
//! angular velocity.

use glam::{DQuat, DVec3, Vec3Swizzles, dvec3};

use super::Environment;
use crate::math::{Pose, approach};
use crate::park::Terrain;
use crate::sim::physics::Motion;
use crate::train::{GRAVITY, STEP};

/// Radians a second, with the goal square to the heading.
pub const TURN_RATE: f64 = 1.2;
/// It turns at its full rate once the sine of the angle to its goal is one over this.
const TURN_GAIN: f64 = 3.0;
/// Rates, per second, at which its turn, its bank and its effort follow what is wanted.
const TURN_RESPONSE: f64 = 6.0;
const BANK_RESPONSE: f64 = 3.0;
const EFFORT_RESPONSE: f64 = 2.5;
/// It leans by this share of what would balance a turn, up to the second figure in radians.
const LEAN: f64 = 0.8;
const STEEPEST_BANK: f64 = 1.3;
/// Sines: of the steepest climb or dive, of a climb that needs flapping, and of a dive that needs none.
const STEEPEST: f64 = 0.8;
const FLAPPING_CLIMB: f64 = 0.12;
const GLIDING_DIVE: f64 = -0.1;
/// Of a gull of life size.
const BEATS_A_SECOND: f64 = 2.6;
const LEAST_HEIGHT: f64 = 0.3;

/// The corner of the air that it keeps within.
const AIRSPACE: DVec3 = dvec3(Terrain::HALF_SIDE - 15.0, 220.0, Terrain::HALF_SIDE - 15.0);
/// It looks at where it will be after each of these seconds.
const LOOK_AHEAD: [f64; 4] = [0.2, 0.6, 1.0, 1.5];
/// How strongly it shuns the ground and track, and each metre beyond its airspace, where its goal
/// draws it with a strength of 1.
const AVOIDANCE: f64 = 2.0;
const AVOIDANCE_A_METRE: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct Gull {
    pub motion: Motion,
    pub speed: f64,
    /// Times the size of a real one.
    pub size: f64,
    /// How hard it is flapping, from 0 to 1.
    pub effort: f64,
    /// Its wingbeats so far.
    pub beats: f64,
    angular_velocity: DVec3,
    bank: f64,
}

impl Gull {
    pub(super) fn new(pose: Pose, speed: f64, size: f64) -> Self {
        Self {
            motion: Motion::at_rest(pose),
            speed,
            size,
            effort: 0.0,
            // So that no two flap in time.
            beats: pose.position.x,
            angular_velocity: DVec3::ZERO,
            bank: 0.0,
        }
    }

    pub fn position(&self) -> DVec3 {
        self.motion.now.position
    }

    pub fn heading(&self) -> DVec3 {
        self.motion.now.forward
    }

    /// The way to a point, unless that lies inside the turning circle: then it flies on, until
    /// there is room to turn.
    pub(super) fn way_to(&self, target: DVec3) -> DVec3 {
        const SLACK: f64 = 1.5;
        let (way, distance) = (target - self.position()).normalize_and_length();
        let chord = 2.0 * self.speed / TURN_RATE * way.cross(self.heading()).length();
        if distance + SLACK < chord { self.heading() } else { way }
    }

    /// A push away from the ground, track and the park's edge, wherever those lie just ahead.
    pub(super) fn avoidance(&self, environment: &Environment) -> DVec3 {
        let ahead =
            LOOK_AHEAD.map(|seconds| self.motion.now.advanced(self.speed * seconds).position);
        ahead.into_iter().map(|point| self.avoidance_at(point, environment)).sum()
    }

    fn avoidance_at(&self, point: DVec3, environment: &Environment) -> DVec3 {
        let room = 4.0 + self.size * 0.5;
        let lowness = (1.0 - environment.ground.headroom(point) / room).clamp(0.0, 2.0);
        // It would rather pass over track than under it.
        let away_from = |rail: DVec3| (point - rail).normalize_or(DVec3::Y) + DVec3::Y * 0.3;
        let is_near_track = environment.track.has_near(point, room);
        let from_track = if is_near_track {
            environment.track.near(point, room).map(away_from).sum()
        } else {
            DVec3::ZERO
        };
        let swerve = from_track.reject_from_normalized(self.heading()).normalize_or_zero();
        let outside = (point.abs() - AIRSPACE).max(DVec3::ZERO) * point.signum();
        (DVec3::Y * lowness + swerve) * AVOIDANCE - outside * AVOIDANCE_A_METRE
    }

    /// One step toward `way`, turning at up to `rate`. `banking` scales the lean.
    pub(super) fn fly(&mut self, way: DVec3, rate: f64, banking: f64, ground: &Terrain) {
        let wanted = self.turn_toward(way) * rate;
        self.angular_velocity = self.angular_velocity.lerp(wanted, STEP * TURN_RESPONSE);
        let turned = DQuat::from_scaled_axis(self.angular_velocity * STEP) * self.heading();
        let rise = turned.y.clamp(-STEEPEST, STEEPEST);
        let heading = turned.with_y(0.0).normalize() * (1.0 - rise * rise).sqrt() + DVec3::Y * rise;

        let balanced = (-self.angular_velocity.y * self.speed / GRAVITY).atan();
        let lean = (balanced * LEAN * banking).clamp(-STEEPEST_BANK, STEEPEST_BANK);
        self.bank += (lean - self.bank) * STEP * BANK_RESPONSE;

        let edge = DVec3::splat(Terrain::HALF_SIDE);
        let mut position = (self.position() + heading * self.speed * STEP).clamp(-edge, edge);
        position.y += (LEAST_HEIGHT * self.size - ground.headroom(position)).max(0.0);
        self.motion.move_to(Pose::new(position, heading, DVec3::Y).rolled(self.bank));
        self.beats += BEATS_A_SECOND / self.size.sqrt() * STEP;
    }

    /// The axis to turn about, as long as the share of its full rate that it needs.
    fn turn_toward(&self, way: DVec3) -> DVec3 {
        let way = way.normalize_or(self.heading());
        let across = self.heading().cross(way);
        if self.heading().dot(way) < 0.0 {
            // The cross product dwindles to nothing straight behind, where the need is greatest.
            return (across + DVec3::Y * 0.3_f64.copysign(across.y)).normalize();
        }
        (across * TURN_GAIN).clamp_length_max(1.0)
    }

    /// It flaps to climb, and now and then on the level; otherwise it glides.
    pub(super) fn beat_wings(&mut self, must: bool) {
        let rise = self.heading().y;
        let whim = (self.beats * 0.6 + self.position().xz().length() * 0.01).sin() > 0.4;
        let is_flapping = must || rise > FLAPPING_CLIMB || (whim && rise > GLIDING_DIVE);
        self.effort = approach(self.effort, f64::from(is_flapping), STEP * EFFORT_RESPONSE);
    }
}
