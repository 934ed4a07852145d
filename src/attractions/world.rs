//! The park as something to bump into.

use glam::{IVec2, Vec3, vec3};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose};

use crate::catalog::SceneryCollider;
use crate::document::SupportMember;
use crate::park::land::Prop;
use crate::park::{Land, Terrain};
use crate::train::{GRAVITY, STEP};

/// A world on the game's step, with only the terrain in it.
pub fn solid_ground(terrain: &Terrain) -> Box<PhysicsWorld> {
    let mut world = Box::new(PhysicsWorld::new());
    world.gravity = Vec3::NEG_Y * GRAVITY as f32;
    world.integration_parameters.dt = STEP as f32;
    let (count, side) = (Terrain::POINTS, 2.0 * Terrain::HALF_SIDE as f32);
    let columns = (0..count as i32)
        .flat_map(|x| (0..count as i32).map(move |z| terrain.point(IVec2::new(x, z)) as f32));
    let ground = ColliderBuilder::heightfield(
        Array2::new(count, count, columns.collect()),
        vec3(side, 1.0, side),
    );
    world.insert_collider(ground.friction(0.8), None);
    world
}

/// Terrain, scenery, the supports that stand on the ground, and a wall round the park.
pub fn solid_park<'a>(
    land: &Land,
    supports: impl Iterator<Item = &'a SupportMember>,
) -> Box<PhysicsWorld> {
    let mut world = solid_ground(&land.terrain);
    for prop in land.props.iter() {
        let base = Pose::from_parts(
            land.terrain.on_ground(prop.place).as_vec3(),
            prop.rotation().as_quat(),
        );
        for (middle, shape) in solids(prop) {
            world.insert_collider(
                shape.position(base * Pose::from_translation(middle * prop.scale as f32)),
                None,
            );
        }
    }
    for member in supports.filter(|member| member.footed) {
        let leg = ColliderBuilder::capsule_from_endpoints(
            member.from.as_vec3(),
            member.to.as_vec3(),
            member.radius as f32 + 0.1,
        );
        world.insert_collider(leg, None);
    }
    let edge = Terrain::HALF_SIDE as f32;
    for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        world.insert_collider(
            ColliderBuilder::cuboid(edge, edge, edge).translation(way * (2.0 * edge - 0.5)),
            None,
        );
    }
    // Queries see colliders only after a step.
    world.step();
    world
}

/// The parts of a prop that stop a person, each with its middle before scaling.
fn solids(prop: &Prop) -> Vec<(Vec3, ColliderBuilder)> {
    let (scale, tall) = (prop.scale as f32, prop.height().max(1.2) as f32);
    let post = |x: f32, radius: f32| (Vec3::X * x, ColliderBuilder::cylinder(tall, radius * scale));
    let wall = |x: f32, z: f32| (Vec3::ZERO, ColliderBuilder::cuboid(x * scale, tall, z * scale));
    let solid = |collider: &SceneryCollider| match *collider {
        SceneryCollider::Post { x, radius } => post(x, radius),
        SceneryCollider::Wall { half_x, half_z } => wall(half_x, half_z),
    };
    prop.kind.colliders.iter().map(solid).collect()
}
