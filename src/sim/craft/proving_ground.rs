//! What a tank has to play with: ramps and logs to cross, and crates to push over.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, Vec3, Vec3Swizzles, dvec3, vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};

use crate::math::Pose;
use crate::park::{Attraction, Terrain};
use crate::sim::physics::{Motion, TrackedBody, body_pose, in_layer, layer};

/// The things stand on the straights of the course that a proving ground starts with, each of
/// which passes this many metres from its middle.
const STRAIGHTS: u8 = 6;
const STRAIGHT_DISTANCE: f64 = 22.0;
const CRATE_STRAIGHT: u8 = 0;
const RAMP_STRAIGHTS: [u8; 2] = [1, 4];
const LOG_STRAIGHT: u8 = 2;
/// Metres along their straight.
const LOGS: [f64; 4] = [-4.0, -1.0, 2.0, 5.0];
const CRATE_SIDE: f64 = 1.1;
const CRATE_GAP: f64 = 0.05;
const CRATE_DENSITY: f32 = 40.0;
const CRATE_TIERS: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum ObstacleShape {
    Ramp,
    Log,
    Crate,
}

/// One of the things, as it can be seen.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub shape: ObstacleShape,
    pub motion: Motion,
}

struct Item {
    shape: ObstacleShape,
    home: Pose,
    body: TrackedBody,
}

pub struct ProvingGround {
    items: Vec<Item>,
}

impl ProvingGround {
    pub fn new(attraction: &Attraction, terrain: &Terrain, physics: &mut PhysicsWorld) -> Self {
        let middle = attraction.home(terrain);
        let on_straight = |straight: u8, aside: f64, along: f64| {
            let angle = (f64::from(straight) + 0.5) * TAU / f64::from(STRAIGHTS);
            let outward = middle.rotated(DQuat::from_rotation_y(-angle));
            let place = outward.point(dvec3(along, 0.0, aside - STRAIGHT_DISTANCE));
            Pose::new(terrain.on_ground(place.xz()), outward.right(), DVec3::Y)
        };

        let mut items = Vec::new();
        for straight in RAMP_STRAIGHTS {
            items.push(Item::new(ObstacleShape::Ramp, on_straight(straight, 0.0, 0.0), physics));
        }
        for along in LOGS {
            items.push(Item::new(
                ObstacleShape::Log,
                on_straight(LOG_STRAIGHT, 0.0, along),
                physics,
            ));
        }
        for tier in 0..CRATE_TIERS {
            let count = CRATE_TIERS - tier;
            for index in 0..count {
                let across = f64::from(index) - f64::from(count - 1) / 2.0;
                let mut pose = on_straight(CRATE_STRAIGHT, across * (CRATE_SIDE + CRATE_GAP), 0.0);
                pose.position.y += (f64::from(tier) + 0.51) * CRATE_SIDE;
                items.push(Item::new(ObstacleShape::Crate, pose, physics));
            }
        }
        Self { items }
    }

    pub fn restack(&mut self, physics: &mut PhysicsWorld) {
        for item in self.crates() {
            item.body.set_down(item.home, physics);
        }
    }

    pub fn follow_physics(&mut self, physics: &PhysicsWorld) {
        for item in self.crates() {
            item.body.follow(physics);
        }
    }

    pub fn remove(&self, physics: &mut PhysicsWorld) {
        for item in &self.items {
            physics.remove_body(item.body.handle);
        }
    }

    pub fn obstacles(&self) -> Vec<Obstacle> {
        self.items
            .iter()
            .map(|item| Obstacle { shape: item.shape, motion: item.body.motion })
            .collect()
    }

    fn crates(&mut self) -> impl Iterator<Item = &mut Item> {
        self.items.iter_mut().filter(|item| item.shape == ObstacleShape::Crate)
    }
}

impl Item {
    fn new(shape: ObstacleShape, home: Pose, physics: &mut PhysicsWorld) -> Self {
        let half = CRATE_SIDE as f32 / 2.0;
        let (body, collider) = match shape {
            ObstacleShape::Ramp => (RigidBodyBuilder::fixed(), ramp()),
            ObstacleShape::Log => (RigidBodyBuilder::fixed(), ColliderBuilder::capsule_x(2.8, 0.3)),
            ObstacleShape::Crate => (
                RigidBodyBuilder::dynamic(),
                ColliderBuilder::cuboid(half, half, half).density(CRATE_DENSITY),
            ),
        };
        let layers =
            if shape == ObstacleShape::Crate { layer::LAND | layer::LOOSE } else { layer::LAND };
        let collider = collider.collision_groups(in_layer(layers));
        let (handle, _) = physics.insert(body.pose(body_pose(&home)), collider);
        Self { shape, home, body: TrackedBody::new(handle, physics) }
    }
}

fn ramp() -> ColliderBuilder {
    const FOOT: Vec3 = vec3(2.5, -0.3, 5.6);
    const TOP: Vec3 = vec3(2.5, 1.3, 1.0);
    let mut corners = Vec::new();
    for Vec3 { x, y, z } in [FOOT, TOP] {
        corners.extend([vec3(x, y, z), vec3(-x, y, z), vec3(x, y, -z), vec3(-x, y, -z)]);
    }
    ColliderBuilder::convex_hull(&corners).expect("a ramp has volume")
}
