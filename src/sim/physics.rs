//! The rigid-body world that all solid things share, and poses to and from it.

use glam::{DVec3, Vec3};
use rapier3d::prelude::{
    Group, InteractionGroups, InteractionTestMode, PhysicsWorld, Pose as BodyPose, QueryFilter,
    RigidBody, RigidBodyHandle,
};

use crate::math::Pose;
use crate::train::{GRAVITY, STEP};

/// What kind of thing a collider is.
pub mod layer {
    use super::Group;

    /// The terrain, and scenery.
    pub const LAND: Group = Group::GROUP_1;
    /// Supports, and the wall round the park. A train can be inside these as it leaves the track.
    pub const STRUCTURE: Group = Group::GROUP_2;
    pub const TRAIN: Group = Group::GROUP_3;
    pub const CRAFT: Group = Group::GROUP_4;
    pub const WALKER: Group = Group::GROUP_5;
    /// Things on the land that can be pushed about.
    pub const LOOSE: Group = Group::GROUP_6;
}

/// For a collider in a layer that meets only those in `others`.
pub const fn in_layer_meeting(layer: Group, others: Group) -> InteractionGroups {
    InteractionGroups::new(layer, others, InteractionTestMode::And)
}

/// For a collider in a layer that meets everything.
pub const fn in_layer(layer: Group) -> InteractionGroups {
    in_layer_meeting(layer, Group::ALL)
}

/// A query for the colliders in some layers, but for those of one body.
pub fn others_in(layers: Group, own: RigidBodyHandle) -> QueryFilter<'static> {
    QueryFilter::new().groups(in_layer_meeting(Group::ALL, layers)).exclude_rigid_body(own)
}

/// An empty world, on the game's step.
pub fn empty_world() -> Box<PhysicsWorld> {
    let mut physics = Box::new(PhysicsWorld::new());
    physics.gravity = Vec3::NEG_Y * GRAVITY as f32;
    physics.integration_parameters.dt = STEP as f32;
    physics
}

pub fn pose_of(body: &RigidBody) -> Pose {
    let position = body.position();
    Pose::from_rotation(position.translation.as_dvec3(), position.rotation.as_dquat())
}

pub fn body_pose(pose: &Pose) -> BodyPose {
    BodyPose::from_parts(pose.position.as_vec3(), pose.rotation().as_quat())
}

/// Where something was at the start of the last step, and at its end.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub before: Pose,
    pub now: Pose,
}

impl Motion {
    pub fn at_rest(pose: Pose) -> Self {
        Self { before: pose, now: pose }
    }

    /// Ends one more step at `pose`.
    pub fn move_to(&mut self, pose: Pose) {
        self.before = self.now;
        self.now = pose;
    }

    /// At a share of the way through the step. Past 1 it carries on as it was going.
    pub fn at(&self, blend: f64) -> Pose {
        self.before.toward(&self.now, blend)
    }
}

/// A dynamic body, and how it moved in the last step.
#[derive(Clone, Copy)]
pub struct TrackedBody {
    pub handle: RigidBodyHandle,
    pub motion: Motion,
    pub velocity: DVec3,
}

impl TrackedBody {
    pub fn new(handle: RigidBodyHandle, physics: &PhysicsWorld) -> Self {
        let body = &physics.bodies[handle];
        Self { handle, motion: Motion::at_rest(pose_of(body)), velocity: body.linvel().as_dvec3() }
    }

    /// Call it after each step of the physics.
    pub fn follow(&mut self, physics: &PhysicsWorld) {
        let body = &physics.bodies[self.handle];
        self.motion.move_to(pose_of(body));
        self.velocity = body.linvel().as_dvec3();
    }

    /// Puts it at rest at a pose.
    pub fn set_down(&mut self, pose: Pose, physics: &mut PhysicsWorld) {
        let body = &mut physics.bodies[self.handle];
        body.set_position(body_pose(&pose), true);
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
        self.motion = Motion::at_rest(pose);
        self.velocity = DVec3::ZERO;
    }
}
