//! What the boat, the tank and the giant gull have in common.

use glam::{DVec3, Vec3};
use rapier3d::prelude::{PhysicsWorld, RigidBody};

use super::boat::Boat;
use super::gulls::Gulls;
use super::tank::Tank;
use crate::math::{PointIndex, Pose};
use crate::park::{Attraction, Craft, Terrain};
use crate::scene::{Levels, Scene};

/// What a driver asks for. Throttle and steering run from -1 to 1, forward and to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive {
    pub throttle: f64,
    pub steer: f64,
    /// The boat's boost, or the gull's wingbeat.
    pub boost: bool,
    /// A direction to head in, which stands for the throttle and the steering.
    pub aim: Option<DVec3>,
}

impl Drive {
    /// With its aim turned into throttle and steering, for something on the ground or the water.
    pub(super) fn resolved(self, pose: &Pose) -> Self {
        let Some(aim) = self.aim else { return self };
        let bearing = aim.dot(pose.right()).atan2(aim.dot(pose.forward));
        Self {
            throttle: (1.0 - bearing.abs() * 0.8).max(0.0),
            steer: (bearing * 2.0).clamp(-1.0, 1.0),
            aim: None,
            ..self
        }
    }
}

/// Those whom the gulls take notice of.
#[derive(Default)]
pub struct Neighbours {
    /// A player who is on foot or in the boat.
    pub player: Option<DVec3>,
    /// Fast trains, and a player who is shooing.
    pub scares: Vec<DVec3>,
}

pub struct Surroundings<'a> {
    pub attraction: &'a Attraction,
    pub terrain: &'a Terrain,
    /// Points along all the track.
    pub track: &'a PointIndex<DVec3>,
    pub neighbours: &'a Neighbours,
    /// The time that the waves are drawn for.
    pub clock: f64,
}

pub trait Vehicle {
    /// Moves on by the game's fixed step.
    fn step(&mut self, drive: Drive, around: &Surroundings);
    /// At a share of the way through the last step.
    fn pose(&self, blend: f64) -> Pose;
    fn velocity(&self) -> DVec3;
    /// The driver's eyes in the vehicle's own space.
    fn eyes(&self) -> DVec3;
    /// Sets it upright and at rest on a place of its course, or with `None` at its home.
    fn reset(&mut self, place: Option<Pose>, around: &Surroundings);
    fn sounds(&self) -> Levels;
    /// Where any gulls that belong to it are crying from.
    fn callers(&self) -> Option<DVec3> {
        None
    }
    fn add_to(&self, scene: &mut Scene, blend: f64, around: &Surroundings);
}

/// A craft at its home. `world` is asked for by those that collide with the park.
pub fn launch(
    around: &Surroundings,
    world: impl FnOnce() -> Box<PhysicsWorld>,
) -> Box<dyn Vehicle> {
    let mut vehicle: Box<dyn Vehicle> = match around.attraction.craft {
        Craft::Boat => Box::new(Boat::new(world())),
        Craft::Tank => Box::new(Tank::new(world(), around)),
        Craft::Seagull => Box::new(Gulls::new(around)),
    };
    vehicle.reset(None, around);
    vehicle
}

pub(super) fn pose_of(body: &RigidBody) -> Pose {
    Pose::from_rotation(body.position().translation.as_dvec3(), body.position().rotation.as_dquat())
}

pub(super) fn rigid(pose: &Pose) -> rapier3d::prelude::Pose {
    rapier3d::prelude::Pose::from_parts(pose.position.as_vec3(), pose.rotation().as_quat())
}

/// Puts a body at rest at a pose.
pub(super) fn set_down(body: &mut RigidBody, pose: &Pose) {
    body.set_position(rigid(pose), true);
    body.set_linvel(Vec3::ZERO, true);
    body.set_angvel(Vec3::ZERO, true);
}

/// Moves a value toward a goal by at most `step`.
pub(super) fn approach(value: &mut f64, goal: f64, step: f64) {
    *value += (goal - *value).clamp(-step, step);
}

#[cfg(test)]
pub(super) mod testing {
    use glam::DVec2;

    use super::*;
    use crate::park::Land;

    /// One attraction, on some land, with no track.
    pub struct Bench {
        pub land: Land,
        pub attraction: Attraction,
        pub track: PointIndex<DVec3>,
        pub neighbours: Neighbours,
    }

    impl Bench {
        pub fn new(craft: Craft, height: impl Fn(DVec2) -> f64) -> Self {
            let land = Land { terrain: Terrain::from_fn(height), ..Land::default() };
            let attraction = Attraction::new(craft, DVec2::ZERO, &land.terrain).unwrap();
            Self {
                land,
                attraction,
                track: [].into_iter().collect(),
                neighbours: Neighbours::default(),
            }
        }

        pub fn world(&self) -> Box<PhysicsWorld> {
            crate::attractions::solid_park(&self.land, [].iter())
        }

        pub fn at(&self, clock: f64) -> Surroundings<'_> {
            Surroundings {
                attraction: &self.attraction,
                terrain: &self.land.terrain,
                track: &self.track,
                neighbours: &self.neighbours,
                clock,
            }
        }

        pub fn run(&self, vehicle: &mut impl Vehicle, drive: Drive, seconds: f64) {
            (0..(seconds * 100.0) as u32)
                .for_each(|step| vehicle.step(drive, &self.at(f64::from(step) / 100.0)));
        }
    }
}
