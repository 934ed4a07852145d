//! The stage: the player's room, and where it is in the park. On the desktop it is the camera.

use glam::{Affine3A, DAffine3, DQuat, DVec3, Vec3};

use crate::input::{Pointer, PointingHand};
use crate::math::{Pose, Ray};

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub origin: DVec3,
    pub rotation: DQuat,
    /// Metres of park to one metre of room.
    pub scale: f64,
}

impl Stage {
    /// The life-size stage that puts `in_room` at `in_park`.
    pub fn matching(in_room: &Pose, in_park: &Pose) -> Self {
        let rotation = in_park.rotation() * in_room.rotation().inverse();
        Self { origin: in_park.position - rotation * in_room.position, rotation, scale: 1.0 }
    }

    /// Moved so that the point `in_room` is at `in_park`.
    pub fn pinned(self, in_room: DVec3, in_park: DVec3) -> Self {
        Self { origin: in_park - self.rotation * in_room * self.scale, ..self }
    }

    pub fn to_park(self, point: DVec3) -> DVec3 {
        self.origin + self.rotation * point * self.scale
    }

    pub fn to_room(self, point: DVec3) -> DVec3 {
        self.rotation.inverse() * (point - self.origin) / self.scale
    }

    pub fn pose_in_park(self, pose: &Pose) -> Pose {
        Pose { position: self.to_park(pose.position), ..pose.rotated(self.rotation) }
    }

    pub fn ray_in_park(self, ray: Ray) -> Ray {
        Ray { origin: self.to_park(ray.origin), direction: self.rotation * ray.direction }
    }

    pub fn pointer_in_park(self, pointer: Pointer) -> Pointer {
        let in_park = |hand: PointingHand| PointingHand {
            pose: self.pose_in_park(&hand.pose),
            scale: self.scale,
            helper: hand.helper.map(|helper| self.pose_in_park(&helper)),
        };
        Pointer { ray: self.ray_in_park(pointer.ray), hand: pointer.hand.map(in_park), ..pointer }
    }

    /// The same as [`Stage::world_from_stage`], in double precision.
    pub fn world_from_room(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(
            DVec3::splat(self.scale),
            self.rotation,
            self.origin,
        )
    }

    pub fn world_from_stage(self) -> Affine3A {
        let scale = Vec3::splat(self.scale as f32);
        Affine3A::from_scale_rotation_translation(
            scale,
            self.rotation.as_quat(),
            self.origin.as_vec3(),
        )
    }
}
