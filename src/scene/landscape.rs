//! The land as something to draw: ground, scenery, the woods beyond, and the table.

use std::sync::Arc;

use glam::{Affine3A, DVec2, DVec3, Vec3, Vec3Swizzles, vec3};

use super::ground::country_height;
use super::ground_map::{Light, ground_map};
use super::{Assembly, Cluster, Colour, GroundTile, Instance, Mesh, Picture, Scene};
use crate::park::land::natural::{noise, tree_at};
use crate::park::land::{Kind, Prop};
use crate::park::{Land, Terrain};
use crate::track::Area;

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
    pub land: Land,
    pub footprint: Footprint,
    ground: Arc<[Arc<GroundTile>]>,
    woods: Arc<Assembly>,
    map: Arc<[Arc<Picture>]>,
    props: Arc<Assembly>,
}

impl Landscape {
    pub fn new(land: Land, footprint: Footprint) -> Self {
        Self::default().edited(land, footprint)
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
            props: props(&land, &self.props.clusters, changed),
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
fn props(land: &Land, old: &[Arc<Cluster>], changed: Area) -> Arc<Assembly> {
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
            plot.push(scenery(prop, land.terrain.height(prop.place)));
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

/// A prop, standing at `height`.
pub fn scenery(prop: &Prop, height: f64) -> Instance {
    let mut random =
        fastrand::Rng::with_seed(prop.place.x.to_bits() ^ prop.place.y.to_bits().rotate_left(21));
    let mut foliage = |one: u32, other: u32| {
        let leaf = Colour::hex(one).mix(Colour::hex(other), random.f32());
        [leaf, leaf.mix(Colour::hex(0x1c3320), 0.2)]
    };
    let paints = match prop.kind {
        Kind::Oak => foliage(0x4d9137, 0x7cab3c),
        Kind::Maple => foliage(0xd8702a, 0xe2b23a),
        Kind::Cherry => [0xf9b9cf, 0xe996b6].map(Colour::hex),
        Kind::Fir => foliage(0x245f3f, 0x3c7c46),
        Kind::Poplar => foliage(0x6ba63c, 0x9bbb45),
        Kind::Bush => foliage(0x3a7d36, 0x62a040),
        Kind::Flowers | Kind::Planter => {
            [[0xe8384a, 0xffd23f], [0x9468e0, 0xffffff], [0xffc933, 0xf5791b], [0xf56fae, 0xfff0f4]]
                [(prop.place.element_sum().abs() / 9.0) as usize % 4]
                .map(Colour::hex)
        }
        _ => {
            [Colour::hex(
                [0xe0452f, 0x1fa3a8, 0x2f7fe0, 0xf06fa8][prop.turn.abs() as usize / 16 % 4],
            ); 2]
        }
    };
    let place = DVec3::new(prop.place.x, height, prop.place.y).as_vec3();
    let transform = Affine3A::from_scale_rotation_translation(
        Vec3::splat(prop.scale as f32),
        prop.rotation().as_quat(),
        place,
    );
    let instance = Instance::new(prop.kind.into(), transform, Colour::WHITE);
    Instance { paints, size: instance.size.max(2.2) * 1.3, ..instance }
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
            ..scenery(&prop, country_height(terrain, level, place) - beyond / 200.0)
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
    let mut add = |mesh, position, scale, paint| {
        scene.solids.push(Instance {
            casts_shadow: false,
            ..Instance::upright(mesh, position, scale, paint)
        })
    };
    for sign in [-1.0, 1.0] {
        let (side, size) =
            (vec3(sign * (half + rim), -MODEL_DEPTH, 0.0), vec3(rim, rim, half + 2.0 * rim));
        add(Mesh::Slab, side, size, TIMBER);
        add(Mesh::Slab, side.zyx(), size.zyx(), TIMBER);
        for corner in [vec3(sign, 0.0, -1.0), vec3(sign, 0.0, 1.0)] {
            add(
                Mesh::Slab,
                corner * (half - rim) - Vec3::Y * (drop + MODEL_DEPTH),
                vec3(rim, drop, rim),
                TIMBER,
            );
        }
    }
    if drop > 0.0 {
        add(Mesh::Disc, floor, Vec3::splat(60.0 * metre), FLOOR);
    }
}
