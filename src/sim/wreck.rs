//! A train that has left the track, as a chain of rigid bodies.

use glam::Vec3;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, SphericalJointBuilder};

use super::physics::{Motion, TrackedBody, body_pose, in_layer_meeting, layer};
use crate::track::{Profile, TrackFrame};
use crate::train::STEP;

/// A car collides as a box, whose half width is this share of the riders' envelope.
const WIDTH_SHARE: f32 = 0.7;
const HALF_LENGTH: f32 = 0.6;
/// Metres that the box reaches past the rails, for the wheels.
const PAST_RAILS: f32 = 0.15;
/// Of the box of a car that rides on top of its track.
const HEIGHT: f32 = 1.1;
/// Metres that the box of a hanging car reaches below the heartline.
const LEGS: f32 = 1.0;
const SPIN_DAMPING: f32 = 0.2;

pub struct Wreck {
    cars: Vec<TrackedBody>,
    /// Since it left the track.
    pub seconds: f64,
}

/// One car, on the track or off it, about the point between its rails.
pub fn car_shape(profile: Profile) -> ColliderBuilder {
    let height = if profile.hangs { profile.heartline.abs() as f32 + LEGS } else { HEIGHT };
    let toward_riders = if profile.hangs { Vec3::NEG_Y } else { Vec3::Y };
    ColliderBuilder::cuboid(WIDTH_SHARE * profile.envelope as f32, height / 2.0, HALF_LENGTH)
        .translation(toward_riders * (height / 2.0 - PAST_RAILS))
        .friction(0.8)
        .restitution(0.3)
        .collision_groups(in_layer_meeting(layer::TRAIN, layer::STRUCTURE.complement()))
}

impl Wreck {
    /// Takes over the position, velocity and spin of cars that are at these frames, front first.
    pub fn launch(
        frames: &[TrackFrame],
        profile: Profile,
        speed: f64,
        physics: &mut PhysicsWorld,
    ) -> Self {
        let cars: Vec<_> =
            frames.iter().map(|frame| add_car(frame, profile, speed, physics)).collect();
        for [ahead, behind] in cars.array_windows() {
            let coupling = ahead.motion.now.position.midpoint(behind.motion.now.position);
            let anchor = |car: &TrackedBody| {
                car.motion.now.affine().inverse().transform_point3(coupling).as_vec3()
            };
            let joint = SphericalJointBuilder::new()
                .local_anchor1(anchor(ahead))
                .local_anchor2(anchor(behind));
            physics.insert_impulse_joint(ahead.handle, behind.handle, joint);
        }
        Self { cars, seconds: 0.0 }
    }

    /// Call it after each step of the physics.
    pub fn follow(&mut self, physics: &PhysicsWorld) {
        self.seconds += STEP;
        for car in &mut self.cars {
            car.follow(physics);
        }
    }

    /// Of the point of each car that ran between the rails.
    pub fn motions(&self) -> Vec<Motion> {
        self.cars.iter().map(|car| car.motion).collect()
    }

    pub fn remove(&self, physics: &mut PhysicsWorld) {
        for car in &self.cars {
            physics.remove_body(car.handle);
        }
    }
}

fn add_car(
    frame: &TrackFrame,
    profile: Profile,
    speed: f64,
    physics: &mut PhysicsWorld,
) -> TrackedBody {
    let forward = frame.pose.forward;
    let spin = (forward.cross(frame.curvature) + forward * frame.roll_rate) * speed;
    let body = RigidBodyBuilder::dynamic()
        .pose(body_pose(&frame.rails(profile)))
        .linvel((forward * speed).as_vec3())
        .angvel(spin.as_vec3())
        .angular_damping(SPIN_DAMPING);
    let (handle, _) = physics.insert(body, car_shape(profile));
    TrackedBody::new(handle, physics)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::park::Land;
    use crate::sim::physics::empty_world;
    use crate::sim::static_colliders::StaticColliders;
    use crate::track::testing::track_of;
    use crate::track::{Bend, Layout};
    use crate::train::GRAVITY;

    /// A car that leaves level track 60 m up at 20 m/s: where it left, and where it is later.
    fn flight(steps: usize) -> Motion {
        let mut physics = empty_world();
        StaticColliders::new(&Land::default(), &mut physics);
        let frame = Layout::standard(track_of(&[Bend::straight(10.0)])).frame(10.0);
        let mut wreck = Wreck::launch(&[frame], Profile::standard(), 20.0, &mut physics);
        let before = wreck.motions()[0].now;
        for _ in 0..steps {
            physics.step();
            wreck.follow(&physics);
        }
        Motion { before, now: wreck.motions()[0].now }
    }

    #[test]
    fn a_car_off_the_end_falls_in_a_parabola() {
        let Motion { before, now } = flight(200);
        let expected = glam::dvec3(0.0, -2.0 * GRAVITY, -40.0);
        assert!((now.position - before.position).distance(expected) < 0.15, "{now:?}");
    }

    #[test]
    fn it_comes_to_rest_on_the_ground() {
        let height = flight(2200).now.position.y;
        assert!((0.0..1.5).contains(&height), "{height}");
    }
}
