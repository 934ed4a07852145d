//! A train that has left the track, as a chain of rigid bodies.

use rapier3d::prelude::{
    ColliderBuilder, PhysicsWorld, Pose as BodyPose, RigidBodyBuilder, RigidBodyHandle,
    SphericalJointBuilder, Vector,
};

use crate::math::Pose;
use crate::track::{Frame, Profile};

/// Half the size of the box that stands for a car.
const HALF_SIZE: Vector = Vector::new(0.7, 0.55, 0.6);

pub struct Flight {
    world: Box<PhysicsWorld>,
    cars: Vec<RigidBodyHandle>,
}

impl Flight {
    /// Takes over the position, velocity and spin of cars that are at these frames, front first.
    /// `world` holds what they may land on.
    pub fn launch(
        frames: &[Frame],
        profile: Profile,
        speed: f64,
        mut world: Box<PhysicsWorld>,
    ) -> Self {
        let cars: Vec<_> =
            frames.iter().map(|frame| add_car(&mut world, frame, profile, speed)).collect();
        for (pair, frames) in cars.windows(2).zip(frames.windows(2)) {
            let coupling =
                frames[0].rails(profile).position.midpoint(frames[1].rails(profile).position);
            let [ahead, behind] = [0, 1].map(|car| {
                frames[car].rails(profile).affine().inverse().transform_point3(coupling).as_vec3()
            });
            let joint = SphericalJointBuilder::new().local_anchor1(ahead).local_anchor2(behind);
            world.impulse_joints.insert(pair[0], pair[1], joint, true);
        }
        Self { world, cars }
    }

    /// Moves on by [`STEP`].
    pub fn step(&mut self) {
        self.world.step();
    }

    /// The point of each car that ran between the rails.
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        let poses = self.cars.iter().map(|&car| self.world.bodies[car].position());
        poses.map(|pose| Pose::from_rotation(pose.translation.as_dvec3(), pose.rotation.as_dquat()))
    }
}

fn add_car(
    world: &mut PhysicsWorld,
    frame: &Frame,
    profile: Profile,
    speed: f64,
) -> RigidBodyHandle {
    let (rails, forward) = (frame.rails(profile), frame.pose.forward);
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
    world.insert(body, shape).0
}
