//! A half-line, such as a pointer casts.

use glam::DVec3;

use super::Pose;

/// A ray that meets a plane at a smaller sine than this only grazes it.
const GRAZING_SINE: f64 = 0.02;

/// The points at and ahead of `origin`.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    /// From a pose, straight ahead.
    pub fn along(pose: &Pose) -> Self {
        Self { origin: pose.position, direction: pose.forward }
    }

    /// The point that is `distance` along it.
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// How far along the ray it comes nearest to `point`.
    pub fn nearest_along(&self, point: DVec3) -> f64 {
        (point - self.origin).dot(self.direction).max(0.0)
    }

    /// Where it meets a plane, unless it points away or only grazes it.
    pub fn on_plane(&self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let sine = self.direction.dot(normal);
        let distance = (point - self.origin).dot(normal) / sine;
        (sine.abs() > GRAZING_SINE && distance > 0.0).then(|| self.at(distance))
    }
}
