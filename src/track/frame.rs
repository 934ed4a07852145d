//! The heartline at one point.

use glam::DVec3;

use super::Profile;
use crate::math::Pose;

/// The heartline's pose at one point, and how fast that changes.
#[derive(Clone, Copy, Debug)]
pub struct TrackFrame {
    pub pose: Pose,
    /// Points to the centre of curvature; its length is one over the radius.
    pub curvature: DVec3,
    /// Radians a metre.
    pub roll_rate: f64,
}

impl TrackFrame {
    /// How a point fixed at `offset` from the heartline moves for each metre of heartline.
    ///
    /// This is the turn-radius correction: `1 - curvature . offset` is `(R + offset) / R`,
    /// with the offset measured away from the centre of curvature.
    pub fn travel_at(&self, offset: DVec3) -> DVec3 {
        let forward = self.pose.forward;
        forward * (1.0 - self.curvature.dot(offset)) + forward.cross(offset) * self.roll_rate
    }

    /// Midway between the rails, facing along them. Where track rolls, the rails wind round
    /// the heartline, so their direction is not the heartline's.
    pub fn rails(&self, profile: Profile) -> Pose {
        let offset = self.pose.up * -profile.heartline;
        Pose::new(self.pose.position + offset, self.travel_at(offset), self.pose.up)
    }
}
