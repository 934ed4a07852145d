//! A place and an attitude.

use glam::{DAffine3, DMat3, DQuat, DVec3};

/// A position with unit, perpendicular `forward` and `up` directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub forward: DVec3,
    pub up: DVec3,
}

impl Pose {
    /// At the origin, upright, and facing -Z.
    pub const ORIGIN: Self = Self { position: DVec3::ZERO, forward: DVec3::NEG_Z, up: DVec3::Y };

    /// Faces along `forward`, with its up as near to `up` as is possible.
    pub fn new(position: DVec3, forward: DVec3, up: DVec3) -> Self {
        let forward = forward.normalize_or(DVec3::NEG_Z);
        let squared_up = up.reject_from_normalized(forward).try_normalize();
        let up = squared_up.unwrap_or_else(|| forward.any_orthonormal_vector());
        Self { position, forward, up }
    }

    /// The pose whose -Z and +Y axes are those of `rotation`.
    pub fn from_rotation(position: DVec3, rotation: DQuat) -> Self {
        Self::new(position, rotation * DVec3::NEG_Z, rotation * DVec3::Y)
    }

    /// Its +X axis.
    pub fn right(&self) -> DVec3 {
        self.forward.cross(self.up)
    }

    /// The rotation that takes -Z to `forward` and +Y to `up`.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_mat3(&self.basis()).normalize()
    }

    /// The transform from this pose's own space to the world.
    pub fn affine(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.basis(), self.position)
    }

    fn basis(&self) -> DMat3 {
        DMat3::from_cols(self.right(), self.up, -self.forward)
    }

    /// A point of this pose's own space, in the world.
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.position + self.basis() * point
    }

    /// A share of the way to another pose.
    pub fn toward(&self, other: &Self, share: f64) -> Self {
        Self::from_rotation(
            self.position.lerp(other.position, share),
            self.rotation().slerp(other.rotation(), share),
        )
    }

    /// The same place, facing the other way.
    pub fn reversed(&self) -> Self {
        Self { forward: -self.forward, ..*self }
    }

    /// Moved straight ahead.
    pub fn advanced(&self, distance: f64) -> Self {
        Self { position: self.position + self.forward * distance, ..*self }
    }

    /// Moved down its own up direction, as from the heartline to the rails.
    pub fn lowered(&self, distance: f64) -> Self {
        Self { position: self.position - self.up * distance, ..*self }
    }

    /// A head's place and heading, without its tilt. Looking straight down, its up is the heading.
    pub fn levelled(&self) -> Self {
        let heading = self.forward * self.up.y.abs() - self.up * self.forward.y;
        Self::new(self.position, heading.with_y(0.0), DVec3::Y)
    }

    /// Turned on the spot.
    pub fn rotated(&self, rotation: DQuat) -> Self {
        Self::new(self.position, rotation * self.forward, rotation * self.up)
    }

    /// Rolled about its forward direction; a positive angle lowers the right side.
    pub fn rolled(&self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { up: self.up * cos + self.right() * sin, ..*self }
    }

    /// The roll, within half a turn either way, that brings this pose's up nearest to `up`.
    pub fn roll_to(&self, up: DVec3) -> f64 {
        up.dot(self.right()).atan2(up.dot(self.up))
    }

    /// The roll from this pose to another, apart from any change of direction.
    pub fn twist_to(&self, other: &Self) -> f64 {
        self.carried(other.position, other.forward).roll_to(other.up)
    }

    /// Parallel transport: brought to a new place and unit direction without rolling. Frames are
    /// carried like this, never derived from world up, so they cannot flip on vertical track.
    pub fn carried(&self, position: DVec3, forward: DVec3) -> Self {
        // The least rotation between two directions reflects what is square to the first in
        // the plane that is square to their bisector.
        let bisector = self.forward + forward;
        let reflection = 2.0 * self.up.dot(forward) / bisector.length_squared().max(1e-12);
        Self::new(position, forward, self.up - bisector * reflection)
    }

    /// The compass direction of `forward`: zero along -Z, and positive to the right.
    pub fn heading(&self) -> f64 {
        self.forward.x.atan2(-self.forward.z)
    }

    /// The angle of `forward` above the horizon.
    pub fn slope(&self) -> f64 {
        self.forward.y.clamp(-1.0, 1.0).asin()
    }

    /// The roll away from upright. It means nothing on vertical track.
    pub fn bank(&self) -> f64 {
        Self::new(self.position, self.forward, DVec3::Y).roll_to(self.up)
    }
}
