//! What stands round the park: its woods and villages, or else the table that it is a model on.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, vec3};

use crate::assets::{Assets, Mesh, stock};
use crate::catalog::Catalog;
use crate::math::Colour;
use crate::park::Terrain;
use crate::park::land::natural::{tree_at, woodedness};
use crate::park::land::{Prop, Scenery};
use crate::scene::{Assembly, Cluster, Instance, Scene, country_height, prop_instance};

/// In metres: the gap before the woods, their depth, and how far into them trees cast shadows.
const VERGE: f64 = 4.0;
const WOODS_DEPTH: f64 = 900.0;
const SHADOW_DEPTH: f64 = 60.0;
/// A thing this many metres out is of twice the size, so that few are needed.
const DOUBLING_DEPTH: f64 = 380.0;
/// Far ground is drawn coarsely, so things are sunk by a metre for every so many, not to float.
const SINKING_DEPTH: f64 = 130.0;

/// What is on the skyline: its id, its bearing in degrees, and how many metres out it is.
const LANDMARKS: [(&str, f64, f64); 9] = [
    ("castle-keep", 238.0, 330.0),
    ("castle-turret", 241.0, 310.0),
    ("castle-turret", 100.0, 260.0),
    ("mine-wind-pump", 20.0, 190.0),
    ("mine-wind-pump", 27.0, 230.0),
    ("mine-water-tower", 150.0, 210.0),
    ("mine-headframe", 192.0, 250.0),
    ("space-radar-dish", 305.0, 300.0),
    ("space-control-tower", 310.0, 270.0),
];

/// The woods and the landmarks past the plain's edge.
pub fn country(terrain: &Terrain, plain_reach: f64) -> Arc<Assembly> {
    const TRIES: usize = 4200;
    const MIN_WOODEDNESS: f64 = -0.05;
    let half_side = plain_reach + WOODS_DEPTH + 10.0;
    let place_at = |radians: f64, depth: f64| {
        let direction = DVec2::from_angle(radians);
        direction / direction.abs().max_element() * (plain_reach + VERGE + depth)
    };
    let mut plots = vec![Vec::new(); Scenery::PLOT_COUNT];
    let mut add = |prop: Prop, place: DVec2, depth: f64| {
        // A new prop is held inside the park, so its place is set again.
        let prop = Prop { place, scale: prop.scale * (1.0 + depth / DOUBLING_DEPTH), ..prop };
        let height = country_height(terrain, plain_reach, place) - depth / SINKING_DEPTH;
        let instance =
            prop_instance(Assets::builtin(), &prop, DVec3::new(place.x, height, place.y));
        // They are clustered as the park's scenery is, on a larger grid.
        let plot = Scenery::plot_at(place * Terrain::HALF_SIDE / half_side);
        plots[plot].push(Instance { casts_shadow: depth < SHADOW_DEPTH, ..instance });
    };

    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..TRIES {
        let depth = random.f64().powi(3) * WOODS_DEPTH;
        let place = place_at(random.f64() * TAU, depth);
        let tree = tree_at(place, &mut random);
        if woodedness(place) > MIN_WOODEDNESS {
            add(tree, place, depth);
        }
    }
    for (id, degrees, depth) in LANDMARKS {
        let landmark = Prop::new(Catalog::builtin().scenery.stock(id), DVec2::ZERO, -degrees, 1.7);
        add(landmark, place_at(degrees.to_radians(), depth), depth);
    }
    Assembly::of(plots.into_iter().map(|things| Cluster::new(things, Vec::new())).collect())
}

/// A rim round the model, and legs down to the stage's floor.
pub fn add_table(scene: &mut Scene) {
    /// How deep the model's sides go in the park's metres, as in `interface.wgsl`.
    const MODEL_DEPTH: f32 = 13.0;
    const HALF_SIDE: f32 = Terrain::HALF_SIDE as f32;
    /// In the room's metres.
    const RIM_HALF_WIDTH: f32 = 0.03;
    const FLOOR_RADIUS: f32 = 60.0;
    const TIMBER: Colour = Colour::hex(0xb9834f);
    /// The table stands on a lawn, which is paler than the model's own grass.
    const FLOOR: Colour = Colour::hex(0x9fb88a);

    let room_metre = scene.world_from_stage.x_axis.length();
    let floor = Vec3::from(scene.world_from_stage.translation);
    let rim = RIM_HALF_WIDTH * room_metre;
    let half_leg = (-floor.y - MODEL_DEPTH).max(0.0) / 2.0;
    let mut add = |mesh: &Mesh, middle: Vec3, half_size: Vec3, paint: Colour| {
        let instance = Instance::upright(mesh, middle, half_size, paint);
        scene.solids.push(Instance { casts_shadow: false, ..instance });
    };
    for x in [-1.0, 1.0] {
        let middle = vec3(x * (HALF_SIDE + rim), -MODEL_DEPTH, 0.0);
        let half_size = vec3(rim, rim, HALF_SIDE + 2.0 * rim);
        add(&stock::SLAB, middle, half_size, TIMBER);
        add(&stock::SLAB, middle.zyx(), half_size.zyx(), TIMBER);
        for z in [-1.0, 1.0] {
            let corner = vec3(x, 0.0, z) * (HALF_SIDE - rim);
            let middle = corner - Vec3::Y * (half_leg + MODEL_DEPTH);
            add(&stock::SLAB, middle, vec3(rim, half_leg, rim), TIMBER);
        }
    }
    if half_leg > 0.0 {
        add(&stock::DISC, floor, Vec3::splat(FLOOR_RADIUS * room_metre), FLOOR);
    }
}
