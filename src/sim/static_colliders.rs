//! The park as something to bump into. An edit replaces only the colliders of what it changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, IVec2, Vec3, vec3};
use rapier3d::parry::shape::HeightFieldFlags;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, Pose as BodyPose};

use super::physics::{in_layer, layer};
use crate::catalog::SceneryCollider;
use crate::document::{CompiledCoaster, SupportMember};
use crate::park::land::{Prop, PropId};
use crate::park::{Land, Terrain};

const GROUND_FRICTION: f32 = 0.8;
/// Even low scenery stops a person, as if it were this many metres tall.
const LOWEST_OBSTACLE: f64 = 1.2;
/// A support's footer is wider than its leg by about this many metres.
const FOOTER_MARGIN: f32 = 0.1;
/// The wall stands this many metres inside the edge of the terrain.
const WALL_INSET: f32 = 0.5;

/// Some colliders, and what they were made from.
struct Solid<T> {
    source: T,
    colliders: Vec<ColliderHandle>,
}

impl<T> Solid<T> {
    fn insert(
        source: T,
        shapes: impl IntoIterator<Item = ColliderBuilder>,
        physics: &mut PhysicsWorld,
    ) -> Self {
        let colliders = shapes.into_iter().map(|shape| physics.insert_collider(shape, None));
        Self { source, colliders: colliders.collect() }
    }

    fn remove(&self, physics: &mut PhysicsWorld) {
        for &collider in &self.colliders {
            physics.remove_collider(collider);
        }
    }
}

#[derive(PartialEq)]
struct StandingProp {
    prop: Prop,
    base: DVec3,
}

pub struct StaticColliders {
    ground: Solid<Land>,
    /// In order, so that the same edits always leave the same world.
    props: BTreeMap<PropId, Solid<StandingProp>>,
    supports: Vec<Solid<Arc<CompiledCoaster>>>,
}

impl StaticColliders {
    /// The ground, its scenery, and a wall round it.
    pub fn new(land: &Land, physics: &mut PhysicsWorld) -> Self {
        Solid::insert((), walls(), physics);
        let ground = Solid::insert(land.clone(), [heightfield(&land.terrain)], physics);
        let mut colliders = Self { ground, props: BTreeMap::new(), supports: Vec::new() };
        colliders.follow_props(land, physics);
        colliders
    }

    pub fn follow_land(&mut self, land: &Land, physics: &mut PhysicsWorld) {
        if self.ground.source == *land {
            return;
        }
        if self.ground.source.terrain != land.terrain {
            self.ground.remove(physics);
            self.ground = Solid::insert(land.clone(), [heightfield(&land.terrain)], physics);
        }
        self.ground.source = land.clone();
        self.follow_props(land, physics);
    }

    fn follow_props(&mut self, land: &Land, physics: &mut PhysicsWorld) {
        let mut outdated = std::mem::take(&mut self.props);
        for prop in land.scenery.iter() {
            let standing = StandingProp { prop: prop.clone(), base: prop.base(&land.terrain) };
            let is_unchanged = outdated.get(&prop.id).is_some_and(|old| old.source == standing);
            let kept = if is_unchanged { outdated.remove(&prop.id) } else { None };
            let solid = kept.unwrap_or_else(|| {
                let shapes = prop_shapes(&standing);
                Solid::insert(standing, shapes, physics)
            });
            self.props.insert(prop.id, solid);
        }
        for solid in outdated.values() {
            solid.remove(physics);
        }
    }

    /// Only the supports that stand on the ground are in anything's way.
    pub fn follow_supports(
        &mut self,
        coasters: &[Arc<CompiledCoaster>],
        physics: &mut PhysicsWorld,
    ) {
        let is_outdated = |solid: &mut Solid<Arc<CompiledCoaster>>| {
            !coasters.iter().any(|coaster| Arc::ptr_eq(coaster, &solid.source))
        };
        for solid in self.supports.extract_if(.., is_outdated) {
            solid.remove(physics);
        }
        for coaster in coasters {
            if !self.supports.iter().any(|solid| Arc::ptr_eq(coaster, &solid.source)) {
                let legs = coaster.structure.members().filter(|member| member.footed);
                self.supports.push(Solid::insert(
                    Arc::clone(coaster),
                    legs.map(leg_shape),
                    physics,
                ));
            }
        }
    }
}

fn heightfield(terrain: &Terrain) -> ColliderBuilder {
    let count = Terrain::POINTS;
    let mut columns = Vec::with_capacity(count * count);
    for x in 0..count as i32 {
        columns.extend((0..count as i32).map(|z| terrain.point(IVec2::new(x, z)) as f32));
    }
    let side = 2.0 * Terrain::HALF_SIDE as f32;
    // Or whatever slides over level ground would catch on the edges between its triangles.
    let flags = HeightFieldFlags::FIX_INTERNAL_EDGES;
    ColliderBuilder::heightfield_with_flags(
        Array2::new(count, count, columns),
        vec3(side, 1.0, side),
        flags,
    )
    .friction(GROUND_FRICTION)
    .collision_groups(in_layer(layer::LAND))
}

/// A block as large as the park, beyond each of its sides.
fn walls() -> [ColliderBuilder; 4] {
    let half = Terrain::HALF_SIDE as f32;
    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|outward| {
        ColliderBuilder::cuboid(half, half, half)
            .translation(outward * (2.0 * half - WALL_INSET))
            .collision_groups(in_layer(layer::STRUCTURE))
    })
}

fn prop_shapes(StandingProp { prop, base }: &StandingProp) -> Vec<ColliderBuilder> {
    let world_from_prop = BodyPose::from_parts(base.as_vec3(), prop.rotation().as_quat());
    let scale = prop.scale as f32;
    // Each reaches as far below its base, so that on a slope nothing passes under it.
    let height = prop.height().max(LOWEST_OBSTACLE) as f32;
    let shape = |collider: &SceneryCollider| match *collider {
        SceneryCollider::Post { x, radius } => ColliderBuilder::cylinder(height, radius * scale)
            .position(world_from_prop * BodyPose::from_translation(Vec3::X * x * scale)),
        SceneryCollider::Wall { half_x, half_z } => {
            ColliderBuilder::cuboid(half_x * scale, height, half_z * scale)
                .position(world_from_prop)
        }
        SceneryCollider::Block { centre, half } => {
            let Vec3 { x, y, z } = half * scale;
            ColliderBuilder::cuboid(x, y, z)
                .position(world_from_prop * BodyPose::from_translation(centre * scale))
        }
    };
    let shapes = prop.kind.colliders.iter().map(shape);
    shapes.map(|shape| shape.collision_groups(in_layer(layer::LAND))).collect()
}

pub fn leg_shape(leg: &SupportMember) -> ColliderBuilder {
    let radius = leg.radius as f32 + FOOTER_MARGIN;
    ColliderBuilder::capsule_from_endpoints(leg.from.as_vec3(), leg.to.as_vec3(), radius)
        .collision_groups(in_layer(layer::STRUCTURE))
}
