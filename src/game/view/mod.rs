//! Where the player stands in the park. The game moves the stage, never the head.

mod orbit;
mod table;

use glam::{Affine3A, DQuat, DVec3, Vec3};
pub use orbit::Orbit;
pub use table::Table;

use super::command::ViewCommand;
use crate::math::{Pose, Sphere};
use crate::park::Terrain;

/// Places the stage, the player's room, in the park.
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

    pub fn world_from_stage(self) -> Affine3A {
        let scale = Vec3::splat(self.scale as f32);
        Affine3A::from_scale_rotation_translation(
            scale,
            self.rotation.as_quat(),
            self.origin.as_vec3(),
        )
    }
}

/// How the park is seen while building.
pub trait Viewpoint {
    fn stage(&self) -> Stage;
    /// The part of the park that the player is attending to.
    fn focus(&self) -> Sphere;
    /// Takes in the whole of `bounds`.
    fn frame(&mut self, bounds: Sphere);
    /// Makes sure that `bounds` can be seen. A player in a headset just turns their head.
    fn take_in(&mut self, _bounds: Sphere) {}
    /// Brings a point near enough to work on.
    fn go_to(&mut self, point: DVec3);
    /// Brings a point near enough to follow a person there.
    fn watch(&mut self, point: DVec3) {
        self.go_to(point);
    }
    /// Keeps the eyes out of the ground.
    fn keep_above(&mut self, terrain: &Terrain);
    /// Moves the player through the park.
    fn slide(&mut self, by: DVec3);
    /// Obeys the commands that need no knowledge of the park.
    fn nudge(&mut self, command: ViewCommand);
}
