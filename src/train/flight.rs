//! A cart that has left the track, as a rigid body above flat ground.

use rapier3d::prelude::{
    ColliderBuilder, PhysicsWorld, Pose as BodyPose, RigidBodyBuilder, RigidBodyHandle, Vector,
};

use super::{GRAVITY, STEP};
use crate::track::{Frame, Pose};

/// Half the size of the box that stands for the cart.
const HALF_SIZE: Vector = Vector::new(0.7, 0.55, 1.3);
const GROUND_DEPTH: f32 = 50.0;

pub struct Flight {
    world: Box<PhysicsWorld>,
    cart: RigidBodyHandle,
}

impl Flight {
    /// Takes over the position, velocity and spin of a cart leaving the track at `frame`.
    pub fn launch(frame: &Frame, speed: f64) -> Self {
        let mut world = Box::new(PhysicsWorld::new());
        world.gravity = Vector::NEG_Y * GRAVITY as f32;
        world.integration_parameters.dt = STEP as f32;

        let rails = frame.rails();
        let below = rails.position.as_vec3().with_y(-GROUND_DEPTH);
        let ground = ColliderBuilder::cuboid(2000.0, GROUND_DEPTH, 2000.0).friction(0.8);
        world.insert(RigidBodyBuilder::fixed().translation(below), ground);

        let forward = frame.pose.forward;
        let spin = (forward.cross(frame.curvature) + forward * frame.roll_rate) * speed;
        let body = RigidBodyBuilder::dynamic()
            .pose(BodyPose::from_parts(rails.position.as_vec3(), rails.rotation().as_quat()))
            .linvel((forward * speed).as_vec3())
            .angvel(spin.as_vec3())
            .angular_damping(0.2);
        let shape = ColliderBuilder::cuboid(HALF_SIZE.x, HALF_SIZE.y, HALF_SIZE.z)
            .translation(Vector::Y * (HALF_SIZE.y - 0.15))
            .friction(0.8)
            .restitution(0.3);
        let (cart, _) = world.insert(body, shape);
        Self { world, cart }
    }

    /// Moves on by [`STEP`].
    pub fn step(&mut self) {
        self.world.step();
    }

    /// The point of the cart that ran between the rails.
    pub fn pose(&self) -> Pose {
        let pose = self.world.bodies[self.cart].position();
        Pose::from_rotation(pose.translation.as_dvec3(), pose.rotation.as_dquat())
    }
}
