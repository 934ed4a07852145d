//! The giant gull that the player rides, and the flock that shares its roost.

use glam::{DQuat, DVec3};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Ball, ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use super::flock::Flock;
use super::gull::{Gull, TURN_RATE};
use super::{CraftParts, Environment, Vehicle, VehicleInput};
use crate::math::Pose;
use crate::park::Attraction;
use crate::sim::physics::{Motion, body_pose, in_layer, layer, others_in};
use crate::train::{GRAVITY, STEP};

/// Of the ball that other craft meet.
pub(super) const BODY_RADIUS: f32 = 2.0;

/// Metres a second.
pub(super) const CRUISE: f64 = 14.0;
const FLAPPING_CLIMB: f64 = 6.0;
/// Flapping lifts it no higher than this.
const CEILING: f64 = 200.0;
/// Rates, per second, at which its speed and its climb follow what is wanted, and at which it
/// forgets a bump.
const SPEED_RESPONSE: f64 = 0.3;
const CLIMB_RESPONSE: f64 = 2.0;
const RECOVERY: f64 = 1.5;
/// The share of gravity that speeds a dive and slows a climb.
const GRAVITY_SHARE: f64 = 0.8;
/// Below this share of its cruising speed it cannot hold its nose up.
const STALL: f64 = 0.6;
/// A full stick asks for a turn of this many radians, and for a slope of this.
const STICK_TURN: f64 = 0.3;
const STICK_SLOPE: f64 = 0.8;
const GIANT_TURN_RATE: f64 = TURN_RATE * 0.6;

pub struct GiantGull {
    gull: Gull,
    body: RigidBodyHandle,
    /// From its wingbeats, in metres a second.
    climb: f64,
    /// Turns it away from the last craft that it bumped into.
    recoil: DVec3,
    pub(super) flock: Flock,
}

impl GiantGull {
    pub fn new(
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) -> Self {
        let shape = ColliderBuilder::ball(BODY_RADIUS).collision_groups(in_layer(layer::CRAFT));
        let (body, _) = physics.insert(RigidBodyBuilder::kinematic_position_based(), shape);
        Self {
            gull: Gull::new(Pose::ORIGIN, CRUISE, Attraction::GIANT_GULL_SIZE),
            body,
            climb: 0.0,
            recoil: DVec3::ZERO,
            flock: Flock::new(attraction, environment),
        }
    }

    /// The way that the rider asks for, as far as the gull's speed allows.
    fn wanted_way(&self, input: VehicleInput, cruise: f64) -> DVec3 {
        let level = self.gull.heading().with_y(0.0).normalize();
        let turned = DQuat::from_rotation_y(-input.steer * STICK_TURN) * level;
        let by_stick = turned - DVec3::Y * input.throttle * STICK_SLOPE;
        let way = input.aim.unwrap_or(by_stick).normalize_or(level);
        let steepest_climb = (self.gull.speed / cruise - STALL) * 0.7;
        way.with_y(way.y.min(steepest_climb))
    }

    fn fly(&mut self, input: VehicleInput, attraction: &Attraction, environment: &Environment) {
        let cruise = CRUISE * attraction.tuned("speed");
        let avoidance = self.gull.avoidance(environment) + self.recoil;
        let way = self.wanted_way(input, cruise) + avoidance;
        let urgency = 1.0 + avoidance.length().min(1.0);
        let turn_rate = GIANT_TURN_RATE * attraction.tuned("steering") * urgency;

        let gull = &mut self.gull;
        let from_slope = -GRAVITY * GRAVITY_SHARE * gull.heading().y;
        let acceleration = from_slope + (cruise - gull.speed) * SPEED_RESPONSE;
        gull.speed = (gull.speed + acceleration * STEP).max(cruise / 2.0);
        gull.fly(way, turn_rate, attraction.tuned("bank"), &environment.ground);
        gull.beat_wings(input.boost);

        let is_climbing = input.boost && gull.position().y < CEILING;
        let climb = if is_climbing { FLAPPING_CLIMB * attraction.tuned("flap") } else { 0.0 };
        self.climb += (climb - self.climb) * STEP * CLIMB_RESPONSE;
        gull.motion.now.position.y += self.climb * STEP;
    }

    /// Cuts the last step short where another craft is in the way, and slides along it.
    fn slide_past_craft(&mut self, physics: &PhysicsWorld) {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.05),
            snap_to_ground: None,
            ..Default::default()
        };
        let Motion { before, now } = self.gull.motion;
        let mut away = None;
        let moved = controller.move_shape(
            STEP as f32,
            &physics.query_pipeline_with_filter(others_in(layer::CRAFT, self.body)),
            &Ball::new(BODY_RADIUS),
            &body_pose(&before),
            (now.position - before.position).as_vec3(),
            |collision| away = Some(collision.hit.normal1.as_dvec3()),
        );
        self.recoil *= 1.0 - RECOVERY * STEP;
        if let Some(away) = away {
            self.gull.motion.now.position = before.position + moved.translation.as_dvec3();
            // Two that meet head on both keep to the right.
            self.recoil = away + now.right() * 2.0;
        }
    }
}

impl Vehicle for GiantGull {
    fn step(
        &mut self,
        input: VehicleInput,
        attraction: &Attraction,
        environment: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        self.flock.step(&self.gull, attraction, environment);
        self.fly(input, attraction, environment);
        self.slide_past_craft(physics);
        physics.bodies[self.body].set_next_kinematic_translation(self.gull.position().as_vec3());
    }

    fn follow_physics(&mut self, _: &PhysicsWorld) {}

    fn motion(&self) -> Motion {
        self.gull.motion
    }

    fn velocity(&self) -> DVec3 {
        self.gull.heading() * self.gull.speed
    }

    fn set_down(
        &mut self,
        pose: Pose,
        _: &Attraction,
        _: &Environment,
        physics: &mut PhysicsWorld,
    ) {
        self.gull = Gull::new(pose, CRUISE, Attraction::GIANT_GULL_SIZE);
        self.climb = 0.0;
        self.recoil = DVec3::ZERO;
        physics.bodies[self.body].set_translation(pose.position.as_vec3(), true);
    }

    fn remove(&self, physics: &mut PhysicsWorld) {
        physics.remove_body(self.body);
    }

    fn parts(&self) -> CraftParts {
        CraftParts::Gulls {
            giant: self.gull,
            flock: self.flock.members.iter().map(|member| member.gull).collect(),
            caller: self.flock.caller(),
        }
    }
}
