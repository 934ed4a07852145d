//! The physics of each kind of craft.

mod boat;
mod flock;
mod giant_gull;
mod gull;
mod proving_ground;
mod running_gear;
mod tank;
#[cfg(test)]
mod tests;
mod wake;

use glam::DVec3;
use rapier3d::prelude::PhysicsWorld;

use self::boat::Boat;
use self::giant_gull::GiantGull;
pub use self::gull::Gull;
pub use self::proving_ground::ObstacleShape;
pub use self::running_gear::Belt;
use self::tank::Tank;
pub use self::tank::TankParts;
pub use self::wake::Splash;
use super::physics::Motion;
use crate::catalog::CraftPhysics;
use crate::math::{PointIndex, Pose};
use crate::park::{Attraction, Terrain};

/// What a driver asks for. Throttle and steering run from -1 to 1, forward and to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VehicleInput {
    pub throttle: f64,
    pub steer: f64,
    /// The boat's boost, or the gull's wingbeat.
    pub boost: bool,
    /// A direction to head in, which stands for the throttle and the steering.
    pub aim: Option<DVec3>,
}

impl VehicleInput {
    /// With its aim turned into throttle and steering, for something on the ground or the water.
    fn without_aim(self, pose: &Pose) -> Self {
        /// For each radian that the aim is off to one side.
        const THROTTLE_LOST: f64 = 0.8;
        const STEERING_GAINED: f64 = 2.0;

        let Some(aim) = self.aim else { return self };
        let bearing = aim.dot(pose.right()).atan2(aim.dot(pose.forward));
        Self {
            throttle: (1.0 - bearing.abs() * THROTTLE_LOST).max(0.0),
            steer: (bearing * STEERING_GAINED).clamp(-1.0, 1.0),
            boost: self.boost,
            aim: None,
        }
    }
}

/// What a craft knows of the world, besides its colliders.
pub struct Environment {
    pub ground: Terrain,
    /// Points along all the track, for gulls to keep away from.
    pub track: PointIndex<DVec3>,
    /// A player on foot or in a boat, whom gulls follow.
    pub quarry: Option<DVec3>,
    /// Fast trains, and a player who is shooing.
    pub scares: Vec<DVec3>,
    /// Seconds, which the waves go by.
    pub time: f64,
}

impl Environment {
    /// With no track and nobody about.
    pub fn new(ground: Terrain) -> Self {
        Self {
            ground,
            track: [].into_iter().collect(),
            quarry: None,
            scares: Vec::new(),
            time: 0.0,
        }
    }
}

pub trait Vehicle: Send {
    /// Applies its forces, or moves itself. Call it before each step of the physics.
    fn step(
        &mut self,
        input: VehicleInput,
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    );

    /// Call it after each step of the physics.
    fn follow_physics(&mut self, physics: &PhysicsWorld);

    fn motion(&self) -> Motion;

    fn velocity(&self) -> DVec3;

    /// Where a driver takes it over.
    fn start(&self, attraction: &Attraction, environment: &Environment) -> Pose {
        attraction.berth(&environment.ground)
    }

    /// Puts it at a pose, with its controls at rest.
    fn set_down(
        &mut self,
        pose: Pose,
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    );

    /// Takes all that it added out of the physics.
    fn remove(&self, physics: &mut PhysicsWorld);

    fn parts(&self) -> CraftParts;
}

/// What can be seen and heard of a craft, besides its body.
#[expect(
    clippy::large_enum_variant,
    reason = "there are few craft, and a box would be made in every step"
)]
pub enum CraftParts {
    Boat {
        /// From 0, idling, to 1 at full throttle, and more with the boost.
        effort: f64,
        /// From -1, hard to the left, to 1.
        helm: f64,
        wake: Vec<Splash>,
    },
    Tank(Box<TankParts>),
    Gulls {
        giant: Gull,
        flock: Vec<Gull>,
        /// Where the flock's cries come from.
        caller: DVec3,
    },
}

/// A new craft, still to be set down.
pub fn launch(
    attraction: &Attraction,
    environment: &Environment,
    physics: &mut PhysicsWorld,
) -> Box<dyn Vehicle> {
    match attraction.craft.physics {
        CraftPhysics::Boat => Box::new(Boat::new(physics)),
        CraftPhysics::Tank => Box::new(Tank::new(attraction, environment, physics)),
        CraftPhysics::Bird => Box::new(GiantGull::new(attraction, environment, physics)),
    }
}
