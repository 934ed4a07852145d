//! The land as something to draw: ground, scenery, the woods beyond, and the table.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, Vec3, Vec3Swizzles, vec3};

use super::ground_map::{Floodlight, ground_map};
use crate::assets::{Assets, Mesh, stock};
use crate::math::{Area, Colour};
use crate::park::land::natural::{tree_at, woodedness};
use crate::park::land::{Prop, Scenery};
use crate::park::{Land, Terrain};
use crate::scene::{
    Assembly, Bitmap, Cluster, GroundTile, Instance, Scene, country_height, prop_instance,
};

/// The plain round the park grows in steps of this many metres, so that few edits change it.
const PLAIN_STEP: f64 = 100.0;

/// What the landscape needs to know of the rides.
#[derive(Clone, Default, PartialEq)]
pub struct Footprint {
    /// How far they reach from the centre, along X or Z.
    pub reach: f64,
    pub lights: Vec<Floodlight>,
}

impl Footprint {
    /// How far from the centre the hills of the country begin.
    fn plain_reach(&self) -> f64 {
        ((self.reach / PLAIN_STEP).ceil() * PLAIN_STEP).max(Terrain::HALF_SIDE)
    }
}

/// A park's land, with the models that are made from it.
#[derive(Default)]
pub struct Landscape {
    assets: Assets,
    pub land: Land,
    pub footprint: Footprint,
    ground: Arc<[Arc<GroundTile>]>,
    woods: Arc<Assembly>,
    map: Arc<[Arc<Bitmap>]>,
    props: Arc<Assembly>,
}

impl Landscape {
    /// Makes every model afresh.
    pub fn new(assets: Assets, land: Land, footprint: Footprint) -> Self {
        Self { assets, ..Self::default() }.edited(land, footprint)
    }

    /// Shares with this one whatever has not changed.
    pub fn edited(&self, land: Land, footprint: Footprint) -> Self {
        let terrain = &land.terrain;
        let plain_reach = footprint.plain_reach();
        let is_same_plain = !self.ground.is_empty() && self.footprint.plain_reach() == plain_reach;
        let reshaped =
            if is_same_plain { terrain.changes(&self.land.terrain) } else { Area::EVERYWHERE };
        let changed = land.changes(&self.land);
        let relit = Area::of_changes(&self.footprint.lights, &footprint.lights, |light| {
            Area::around(light.place, 0.0)
        });
        let keeps_woods = Area::around(DVec2::ZERO, Terrain::HALF_SIDE).holds(reshaped);
        Self {
            assets: self.assets.clone(),
            ground: GroundTile::all(terrain, plain_reach, &self.ground, reshaped),
            woods: if keeps_woods { Arc::clone(&self.woods) } else { woods(terrain, plain_reach) },
            map: ground_map(&land, &footprint.lights, &self.map, changed.with(relit)),
            props: props(&self.assets, &land, &self.props.clusters, changed),
            land,
            footprint,
        }
    }

    /// As the scene has it: a model on a table, or a place with country all round.
    pub fn add_to(&self, scene: &mut Scene) {
        scene.ground = Arc::clone(&self.ground);
        scene.ground_map = Arc::clone(&self.map);
        scene.add_untinted(&self.props);
        if scene.on_table {
            add_table(scene);
        } else {
            scene.add_untinted(&self.woods);
        }
    }
}

/// A cluster for each plot of scenery. Those of `old` that lie outside `changed` are kept.
fn props(assets: &Assets, land: &Land, old: &[Arc<Cluster>], changed: Area) -> Arc<Assembly> {
    let instance = |prop: &Prop| prop_instance(assets, prop, land.terrain.height(prop.place));
    let cluster = |plot: usize| {
        Cluster::new(land.scenery.plot(plot).iter().map(instance).collect(), Vec::new())
    };
    if old.is_empty() {
        return Assembly::of((0..Scenery::PLOT_COUNT).map(cluster).collect());
    }
    let mut clusters = old.to_vec();
    for plot in Scenery::plots_in(changed) {
        clusters[plot] = cluster(plot);
    }
    Assembly::of(clusters)
}

/// Trees in a band past the plain's edge, larger with distance so that few are needed.
fn woods(terrain: &Terrain, plain_reach: f64) -> Arc<Assembly> {
    const TRIES: usize = 3000;
    const MIN_WOODEDNESS: f64 = -0.05;
    /// In metres: the gap before the band, its depth, and how far into it trees cast shadows.
    const VERGE: f64 = 4.0;
    const DEPTH: f64 = 330.0;
    const SHADOW_DEPTH: f64 = 60.0;
    /// A tree this many metres into the band would be of twice the size.
    const DOUBLING_DEPTH: f64 = 400.0;
    /// Far ground is drawn coarsely, so trees are sunk by a metre for every so many, not to float.
    const SINKING_DEPTH: f64 = 200.0;

    let half_side = plain_reach + DEPTH + 10.0;
    let mut random = fastrand::Rng::with_seed(2);
    let mut plots = vec![Vec::new(); Scenery::PLOT_COUNT];
    for _ in 0..TRIES {
        let direction = DVec2::from_angle(random.f64() * TAU);
        let depth = random.f64().powi(2) * DEPTH;
        let on_unit_square = direction / direction.abs().max_element();
        let place = on_unit_square * (plain_reach + VERGE + depth);
        let tree = tree_at(place, &mut random);
        if woodedness(place) <= MIN_WOODEDNESS {
            continue;
        }
        // A new prop is held inside the park, so its place is set again.
        let tree = Prop { place, scale: tree.scale * (1.0 + depth / DOUBLING_DEPTH), ..tree };
        let height = country_height(terrain, plain_reach, place) - depth / SINKING_DEPTH;
        let instance = Instance {
            casts_shadow: depth < SHADOW_DEPTH,
            ..prop_instance(Assets::builtin(), &tree, height)
        };
        // They are clustered as the park's scenery is, on a larger grid.
        let on_grid = instance.bounds.centre.xz().as_dvec2() * Terrain::HALF_SIDE / half_side;
        plots[Scenery::plot_at(on_grid)].push(instance);
    }
    Assembly::of(plots.into_iter().map(|trees| Cluster::new(trees, Vec::new())).collect())
}

/// A rim round the model, and legs down to the stage's floor.
fn add_table(scene: &mut Scene) {
    /// How deep the model's sides go in the park's metres, as in `ground.wgsl`.
    const MODEL_DEPTH: f32 = 13.0;
    const HALF_SIDE: f32 = Terrain::HALF_SIDE as f32;
    /// In the room's metres.
    const RIM_HALF_WIDTH: f32 = 0.03;
    const FLOOR_RADIUS: f32 = 60.0;
    const TIMBER: Colour = Colour::hex(0xb9834f);
    const FLOOR: Colour = Colour::hex(0xaeb6b8);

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
