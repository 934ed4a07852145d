//! What a tank has to play with: ramps and logs to cross, and crates to push over.

use glam::{DVec3, Vec3, Vec3Swizzles, dvec3, vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use super::vehicle::{Surroundings, pose_of, rigid, set_down};
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene};

const CRATE: f64 = 1.1;

pub struct ProvingGround {
    fixtures: Vec<Instance>,
    /// Each with where it is stacked, and where it was a step ago.
    crates: Vec<(RigidBodyHandle, Pose, Pose)>,
}

impl ProvingGround {
    /// The things stand on the straights of the course that a proving ground starts with.
    pub fn new(world: &mut PhysicsWorld, around: &Surroundings) -> Self {
        let home = around.attraction.home(around.terrain);
        let on_straight = |sixth: f64, aside: f64, ahead: f64| {
            let turned = home.rotated(glam::DQuat::from_rotation_y(
                -(sixth + 0.5) * std::f64::consts::TAU / 6.0,
            ));
            let place = turned.point(dvec3(ahead, 0.0, aside - 22.0));
            Pose::new(around.terrain.on_ground(place.xz()), turned.right(), DVec3::Y)
        };
        let ramp: Vec<Vec3> = [(-0.3, 5.6), (1.3, 1.0)]
            .into_iter()
            .flat_map(|(y, z)| {
                [vec3(2.5, y, z), vec3(-2.5, y, z), vec3(2.5, y, -z), vec3(-2.5, y, -z)]
            })
            .collect();
        let ramps = [1.0, 4.0].map(|sixth| {
            (
                &*stock::RAMP,
                on_straight(sixth, 0.0, 0.0),
                ColliderBuilder::convex_hull(&ramp).expect("a ramp has volume"),
            )
        });
        let logs = [-4.0, -1.0, 2.0, 5.0].map(|ahead| {
            (&*stock::LOG, on_straight(2.0, 0.0, ahead), ColliderBuilder::capsule_x(2.8, 0.3))
        });
        let fix = |(mesh, pose, shape): (&crate::assets::Mesh, Pose, ColliderBuilder)| {
            world.insert_collider(shape.position(rigid(&pose)), None);
            Instance::at(mesh, &pose, Colour::WHITE)
        };
        let fixtures = ramps.into_iter().chain(logs).map(fix).collect();

        let stack = (0..3).flat_map(|tier| {
            (0..3 - tier)
                .map(move |index| (f64::from(tier), f64::from(index) + f64::from(tier) / 2.0 - 1.0))
        });
        let stack_up = |(tier, across): (f64, f64)| {
            let base = on_straight(0.0, across * (CRATE + 0.05), 0.0);
            let (pose, half) = (
                Pose { position: base.position + DVec3::Y * (tier + 0.51) * CRATE, ..base },
                CRATE as f32 / 2.0,
            );
            (
                world
                    .insert(
                        RigidBodyBuilder::dynamic().pose(rigid(&pose)),
                        ColliderBuilder::cuboid(half, half, half).density(40.0),
                    )
                    .0,
                pose,
                pose,
            )
        };
        Self { fixtures, crates: stack.map(stack_up).collect() }
    }

    pub fn restack(&mut self, world: &mut PhysicsWorld) {
        self.crates
            .iter()
            .for_each(|(body, stacked, _)| set_down(&mut world.bodies[*body], stacked));
    }

    /// Call it before the world steps.
    pub fn remember(&mut self, world: &PhysicsWorld) {
        self.crates
            .iter_mut()
            .for_each(|(body, _, before)| *before = pose_of(&world.bodies[*body]));
    }

    pub fn add_to(&self, scene: &mut Scene, world: &PhysicsWorld, blend: f64) {
        scene.solids.extend(&self.fixtures);
        let shown = |(body, _, before): &(RigidBodyHandle, Pose, Pose)| {
            Instance::at(
                &stock::CRATE,
                &before.toward(&pose_of(&world.bodies[*body]), blend),
                Colour::WHITE,
            )
        };
        scene.solids.extend(self.crates.iter().map(shown));
    }
}
