//! A line of track as other tools give it: points, each with its up.

use glam::DVec3;

use crate::math::running_distances;

#[derive(Clone, Copy, Debug, Default)]
pub struct LinePoint {
    pub position: DVec3,
    /// The riders' up.
    pub up: DVec3,
    /// The metres to which its file rounded each coordinate.
    pub rounding: DVec3,
}

impl LinePoint {
    pub fn exact(position: DVec3, up: DVec3) -> Self {
        Self { position, up, rounding: DVec3::ZERO }
    }

    pub fn distance(&self, other: &Self) -> f64 {
        self.position.distance(other.position)
    }

    /// Moved along its own up.
    pub(super) fn raised(&self, metres: f64) -> Self {
        Self { position: self.position + self.up.normalize_or_zero() * metres, ..*self }
    }

    /// The sum of some points, each times its weight. It is as coarsely rounded as any of them.
    pub(super) fn blend(weighted: impl Iterator<Item = (Self, f64)>) -> Self {
        let mut sum = Self::default();
        for (point, weight) in weighted {
            sum.position += point.position * weight;
            sum.up += point.up * weight;
            sum.rounding = sum.rounding.max(point.rounding);
        }
        sum
    }
}

/// The metres along a line to each of its points.
pub fn distances(points: &[LinePoint]) -> Vec<f64> {
    running_distances(points.iter().map(|point| point.position))
}
