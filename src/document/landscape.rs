//! The land as something to draw: ground, scenery, the woods beyond, and the table.

use std::sync::Arc;

use glam::{DVec2, Vec3, Vec3Swizzles, vec3};

use super::ground_map::{Light, ground_map};
use crate::assets::{Assets, Mesh, stock};
use crate::math::{Area, Colour};
use crate::park::land::Prop;
use crate::park::land::natural::{noise, tree_at};
use crate::park::{Land, Terrain};
use crate::scene::{
    Assembly, Cluster, GroundTile, Instance, Picture, Scene, country_height, prop_instance,
};

/// How deep the model's sides go, as in `ground.wgsl`.
const MODEL_DEPTH: f32 = 13.0;
const TIMBER: Colour = Colour::hex(0xb9834f);
const FLOOR: Colour = Colour::hex(0xaeb6b8);
/// The scenery is clustered in squares, this many to a side of the park.
const PLOTS: usize = 16;

/// What the landscape needs to know of the rides.
#[derive(Clone, Default, PartialEq)]
pub struct Footprint {
    /// How far they reach from the centre, along X or Z.
    pub reach: f64,
    pub lights: Vec<Light>,
}

impl Footprint {
    /// How far from the centre the hills of the country begin.
    fn level(&self) -> f64 {
        ((self.reach / 100.0).ceil() * 100.0).max(Terrain::HALF_SIDE)
    }
}

#[derive(Default)]
pub struct Landscape {
    assets: Assets,
    pub land: Land,
    pub footprint: Footprint,
    ground: Arc<[Arc<GroundTile>]>,
    woods: Arc<Assembly>,
    map: Arc<[Arc<Picture>]>,
    props: Arc<Assembly>,
}

impl Landscape {
    pub fn new(assets: Assets, land: Land, footprint: Footprint) -> Self {
        Self { assets, ..Self::default() }.edited(land, footprint)
    }

    /// Shares with this one whatever has not changed.
    pub fn edited(&self, land: Land, footprint: Footprint) -> Self {
        let (level, terrain) = (footprint.level(), &land.terrain);
        let is_like = !self.ground.is_empty() && self.footprint.level() == level;
        let reshaped = if is_like { terrain.changes(&self.land.terrain) } else { Area::EVERYWHERE };
        let changed = land.changes(&self.land);
        let relit = Area::of_changes(&self.footprint.lights, &footprint.lights, |light| {
            Area::around(light.0, 0.0)
        });
        let keeps_woods = Area::around(DVec2::ZERO, Terrain::HALF_SIDE).holds(reshaped);
        Self {
            ground: GroundTile::all(terrain, level, &self.ground, reshaped),
            woods: if keeps_woods { Arc::clone(&self.woods) } else { woods(terrain, level) },
            map: ground_map(&land, &footprint.lights, &self.map, changed.with(relit)),
            assets: self.assets.clone(),
            props: props(&self.assets, &land, &self.props.clusters, changed),
            land,
            footprint,
        }
    }

    /// As the scene has it: a model on a table, or a place with country all round.
    pub fn add_to(&self, scene: &mut Scene) {
        (scene.ground, scene.ground_map) = (Arc::clone(&self.ground), Arc::clone(&self.map));
        scene.assemblies.push((Arc::clone(&self.props), None));
        if scene.on_table {
            add_table(scene);
        } else {
            scene.assemblies.push((Arc::clone(&self.woods), None));
        }
    }
}

/// The number of the square that holds a place, in a grid that reaches `half` from the centre.
fn plot(place: DVec2, half: f64) -> usize {
    let at = ((place / half + 1.0) / 2.0 * PLOTS as f64).as_usizevec2().min([PLOTS - 1; 2].into());
    at.y * PLOTS + at.x
}

/// The clusters of `old` that lie outside `changed` are kept.
fn props(assets: &Assets, land: &Land, old: &[Arc<Cluster>], changed: Area) -> Arc<Assembly> {
    let [first, last] = [changed.min, changed.max].map(|corner| plot(corner, Terrain::HALF_SIDE));
    let is_stale = |plot: usize| {
        old.is_empty()
            || (first / PLOTS..=last / PLOTS).contains(&(plot / PLOTS))
                && (first % PLOTS..=last % PLOTS).contains(&(plot % PLOTS))
    };
    let mut plots: Vec<Option<Vec<Instance>>> =
        (0..PLOTS * PLOTS).map(|plot| is_stale(plot).then(Vec::new)).collect();
    for prop in land.props.iter().filter(|_| old.is_empty() || changed != Area::NOWHERE) {
        if let Some(plot) = &mut plots[plot(prop.place, Terrain::HALF_SIDE)] {
            plot.push(prop_instance(assets, prop, land.terrain.height(prop.place)));
        }
    }
    let cluster = |(index, plot): (usize, Option<Vec<Instance>>)| {
        plot.map_or_else(
            || Arc::clone(&old[index]),
            |instances| Cluster::new(instances, Vec::new()),
        )
    };
    Assembly::of(plots.into_iter().enumerate().map(cluster).collect())
}

/// Trees past the park's edge, larger with distance so that few are needed.
fn woods(terrain: &Terrain, level: f64) -> Arc<Assembly> {
    let mut random = fastrand::Rng::with_seed(2);
    let tree = |_| {
        let (way, beyond) =
            (DVec2::from_angle(random.f64() * std::f64::consts::TAU), random.f64().powi(2) * 330.0);
        let place = way / way.abs().max_element() * (level + 4.0 + beyond);
        let tree = tree_at(place, &mut random);
        let prop = Prop { place, scale: tree.scale * (1.0 + beyond / 400.0), ..tree };
        (noise(place / 55.0) > -0.05).then(|| Instance {
            casts_shadow: beyond < 60.0,
            ..prop_instance(
                Assets::builtin(),
                &prop,
                country_height(terrain, level, place) - beyond / 200.0,
            )
        })
    };
    let mut plots = vec![Vec::new(); PLOTS * PLOTS];
    for tree in (0..3000).filter_map(tree) {
        plots[plot(tree.bounds.centre.xz().as_dvec2(), level + 340.0)].push(tree);
    }
    Assembly::of(plots.into_iter().map(|trees| Cluster::new(trees, Vec::new())).collect())
}

/// A rim round the model, and legs down to the stage's floor.
fn add_table(scene: &mut Scene) {
    let (metre, floor) =
        (scene.world_from_stage.x_axis.length(), Vec3::from(scene.world_from_stage.translation));
    let (half, rim, drop) =
        (Terrain::HALF_SIDE as f32, 0.03 * metre, (-floor.y - MODEL_DEPTH).max(0.0) / 2.0);
    let mut add = |mesh: &Mesh, position, scale, paint| {
        scene.solids.push(Instance {
            casts_shadow: false,
            ..Instance::upright(mesh, position, scale, paint)
        })
    };
    for sign in [-1.0, 1.0] {
        let (side, size) =
            (vec3(sign * (half + rim), -MODEL_DEPTH, 0.0), vec3(rim, rim, half + 2.0 * rim));
        add(&stock::SLAB, side, size, TIMBER);
        add(&stock::SLAB, side.zyx(), size.zyx(), TIMBER);
        for corner in [vec3(sign, 0.0, -1.0), vec3(sign, 0.0, 1.0)] {
            add(
                &stock::SLAB,
                corner * (half - rim) - Vec3::Y * (drop + MODEL_DEPTH),
                vec3(rim, drop, rim),
                TIMBER,
            );
        }
    }
    if drop > 0.0 {
        add(&stock::DISC, floor, Vec3::splat(60.0 * metre), FLOOR);
    }
}
