//! What a rider feels.

use glam::Vec3A;

use super::GRAVITY;
use crate::track::Waypoint;

/// What an accelerometer on the heartline reads, in g.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forces {
    /// +1 at rest.
    pub vertical: f64,
    /// Positive in an unbanked right turn.
    pub lateral: f64,
    /// Positive when the seat back pushes the rider.
    pub longitudinal: f64,
}

/// Where many forces are worked at once, each is a vector with these axes.
pub(super) const VERTICAL: Vec3A = Vec3A::X;
pub(super) const LATERAL: Vec3A = Vec3A::Y;
pub(super) const LONGITUDINAL: Vec3A = Vec3A::Z;

impl From<Vec3A> for Forces {
    #[inline]
    fn from(g: Vec3A) -> Self {
        Self { vertical: g.x.into(), lateral: g.y.into(), longitudinal: g.z.into() }
    }
}

/// The force at a waypoint, in a train with this speed and acceleration.
#[inline]
pub(super) fn force_at(waypoint: &Waypoint, speed: f64, acceleration: f64) -> Vec3A {
    let turning = (speed * speed * GRAVITY.recip()) as f32;
    let surging = (acceleration * GRAVITY.recip()) as f32;
    waypoint.up_in_seat + waypoint.curvature_in_seat * turning + LONGITUDINAL * surging
}
