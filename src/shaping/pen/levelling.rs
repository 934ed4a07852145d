//! Bringing track upright and level from any attitude.

use glam::DVec3;

use super::Pen;
use super::swing::Swing;
use crate::math::{Pose, wrap};

/// Steeper than this, the direction of travel gives no heading, and the riders' right does.
const STEEP: f64 = 75_f64.to_radians();
/// The seconds over which a pitch comes in, and goes out.
const PITCH_LEAD: f64 = 0.5;
/// A slope within this many radians of the one wanted is left as it is.
const SLOPE_TOLERANCE: f64 = 1e-4;
/// A roll of one radian takes this many seconds, and at least this many metres. Others take
/// longer or less by the square root of their angle, which keeps the roll's acceleration.
const ROLL_SECONDS: f64 = 0.75;
const ROLL_METRES: f64 = 9.0;
const SHORTEST_ROLL: f64 = 2.0;
/// Until the riders are upright, only so many g may fall sideways or overhead.
const MAX_SIDEWAYS_G: f64 = 2.3;
const MAX_OVERHEAD_G: f64 = 1.3;

impl Pen {
    /// Rolls upright and pitches to level, pulling out of a dive with at most `g`.
    /// `time_scale` scales the time that is taken over it.
    pub fn level_out(&mut self, g: f64, time_scale: f64) {
        self.settle(0.0, g, time_scale);
        let level = self.pose.forward.with_y(0.0).normalize_or(self.pose.forward);
        self.pose = Pose::new(self.pose.position, level, DVec3::Y);
    }

    /// As [`Pen::level_out`], but to any gentle slope.
    pub fn settle(&mut self, slope: f64, g: f64, time_scale: f64) {
        let pose = self.pose;
        let right = level_right(&pose);
        let upright = Pose::new(pose.position, pose.forward, right.cross(pose.forward));
        let ahead = DVec3::Y.cross(right);
        let excess_slope = wrap(pose.forward.y.atan2(pose.forward.dot(ahead))) - slope;
        let angle = if excess_slope.abs() < SLOPE_TOLERANCE { 0.0 } else { -excess_slope };
        let vertical_g = if excess_slope < 0.0 { g } else { push_over_g(g) };

        let roll = pose.roll_to(upright.up);
        let metres_for_a_radian = (ROLL_SECONDS * self.speed).max(ROLL_METRES);
        let over = (roll.abs().sqrt() * metres_for_a_radian * time_scale).max(SHORTEST_ROLL);
        let swing = Swing {
            axis: upright.right() * angle.signum(),
            angle: angle.abs(),
            g: vertical_g * angle.signum(),
            lead: PITCH_LEAD * time_scale,
            roll,
            roll_length: over,
        };
        self.swing(swing, bearable_g);
    }
}

/// What the riders' right would be if they were upright.
fn level_right(pose: &Pose) -> DVec3 {
    let is_steep = pose.slope().abs() > STEEP;
    let right = if is_steep { pose.right().with_y(0.0) } else { pose.forward.cross(DVec3::Y) };
    right.normalize_or(DVec3::X)
}

/// The vertical g over a crest that is about as severe as pulling out of a dive at `pull_out_g`.
fn push_over_g(pull_out_g: f64) -> f64 {
    -0.1 - (pull_out_g - 2.5) * 0.3
}

/// The most force that riders at a pose may take toward a curve's centre.
fn bearable_g(pose: &Pose, centre: DVec3) -> f64 {
    let sideways_share = centre.dot(pose.right()).abs().max(0.01);
    let overhead_share = (-centre.dot(pose.up)).max(0.01);
    f64::min(MAX_SIDEWAYS_G / sideways_share, MAX_OVERHEAD_G / overhead_share)
}
