//! The land as something to draw and to stand on: ground, paths, earthworks, scenery and the country beyond.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::compiled_coaster::CompiledCoaster;
use super::country::{add_table, country};
use super::earthworks::{Earthworks, Ring};
use super::effects::{Effect, effects};
use super::ground_map::{Floodlight, GroundMap, MapSources};
use super::own_models::OwnModels;
use super::path_model::path_model;
use super::scenery_model::SceneryModel;
use super::track_model::TrackModel;
use crate::assets::Assets;
use crate::math::Area;
use crate::park::land::{Path, PathGraph, PathSegment, WATER_LEVEL};
use crate::park::{CoasterId, Land, Money, Terrain, prices};
use crate::scene::{Assembly, GroundTile, Scene};

/// The plain round the park grows in steps of this many metres, so that few edits change it.
const PLAIN_STEP: f64 = 100.0;

/// What the landscape needs to know of the rides.
#[derive(Clone, Default)]
pub struct Footprint {
    pub coasters: Vec<Arc<CompiledCoaster>>,
    pub lights: Vec<Floodlight>,
    /// Those that are laid by themselves.
    pub paths: Vec<Path>,
}

impl Footprint {
    /// How far from the centre the hills of the country begin.
    fn plain_reach(&self) -> f64 {
        let area: Area = self.coasters.iter().map(|coaster| coaster.geometry.area).collect();
        let reach = area.max.max(-area.min).max_element();
        ((reach / PLAIN_STEP).ceil() * PLAIN_STEP).max(Terrain::HALF_SIDE)
    }
}

/// A park's land, with the models that are made from it.
#[derive(Default)]
pub struct Landscape {
    pub models: OwnModels,
    pub land: Land,
    pub footprint: Footprint,
    pub paths: Arc<PathGraph>,
    pub map: GroundMap,
    pub effects: Vec<Effect>,
    /// Of its scenery and the player's own paths.
    pub cost: Money,
    /// For each of the footprint's coasters.
    earthworks: Vec<Arc<Earthworks>>,
    ground: Arc<[Arc<GroundTile>]>,
    country: Arc<Assembly>,
    decks: Arc<Assembly>,
    scenery: SceneryModel,
}

impl Landscape {
    /// Makes every model afresh.
    pub fn new(assets: Assets, land: Land, footprint: Footprint) -> Self {
        Self { models: OwnModels::none_in(assets), ..Self::default() }.edited(land, footprint)
    }

    /// Shares with this one whatever has not changed.
    pub fn edited(&self, land: Land, footprint: Footprint) -> Self {
        let terrain = &land.terrain;
        let plain_reach = footprint.plain_reach();
        let is_same_plain = !self.ground.is_empty() && self.footprint.plain_reach() == plain_reach;
        let reshaped =
            if is_same_plain { terrain.changes(&self.land.terrain) } else { Area::EVERYWHERE };
        let repainted = land.cover.changes(&self.land.cover);
        let changed = land.changes(&self.land);
        let models = self.models.edited(&land.models);
        let restocked =
            if models.assets.is_same_as(&self.models.assets) { changed } else { Area::EVERYWHERE };

        let is_undermined = |path: &Path| path.area().widened(Terrain::CELL).meets(reshaped);
        let all_paths = || land.paths.iter().chain(&footprint.paths);
        let has_same_paths =
            land.paths == self.land.paths && footprint.paths == self.footprint.paths;
        let keeps_paths = has_same_paths && !all_paths().any(is_undermined);
        let paths = if keeps_paths {
            Arc::clone(&self.paths)
        } else {
            Arc::new(PathGraph::new(all_paths(), terrain))
        };
        let earthworks = self.earthworks_for(&footprint, terrain, reshaped);
        let light_area = |light: &Floodlight| Area::around(light.place, 0.0);
        let mut remapped =
            vec![changed, Area::of_changes(&self.footprint.lights, &footprint.lights, light_area)];
        remapped.extend(ring_changes(&self.earthworks, &earthworks));
        remapped.extend(path_changes(&self.paths, &paths));
        let rings = earthworks.iter().flat_map(|works| &works.rings);
        let sources = MapSources { land: &land, paths: &paths, lights: &footprint.lights, rings };
        let keeps_country = Area::around(DVec2::ZERO, Terrain::HALF_SIDE).holds(reshaped);
        Self {
            ground: GroundTile::all(&land, plain_reach, &self.ground, reshaped.with(repainted)),
            country: if keeps_country {
                Arc::clone(&self.country)
            } else {
                country(terrain, plain_reach)
            },
            map: self.map.edited(sources, &remapped),
            decks: if keeps_paths {
                Arc::clone(&self.decks)
            } else {
                path_model(&paths, &land, &self.decks)
            },
            scenery: self.scenery.edited(&models.assets, &land, restocked),
            cost: prices::of_land(&land),
            effects: effects(&land, &footprint.coasters),
            earthworks,
            paths,
            models,
            land,
            footprint,
        }
    }

    fn earthworks_for(
        &self,
        footprint: &Footprint,
        terrain: &Terrain,
        reshaped: Area,
    ) -> Vec<Arc<Earthworks>> {
        let works = |coaster: &Arc<CompiledCoaster>| {
            let old = self.footprint.coasters.iter().position(|old| Arc::ptr_eq(old, coaster));
            match old.filter(|_| !coaster.geometry.area.meets(reshaped)) {
                Some(index) => Arc::clone(&self.earthworks[index]),
                None => {
                    let theme = &coaster.design.look.theme;
                    Arc::new(Earthworks::new(coaster.layout(), theme, terrain, &self.models.assets))
                }
            }
        };
        footprint.coasters.iter().map(works).collect()
    }

    /// On the bridge or the stairs at a place, or else on the ground or the water.
    pub fn underfoot(&self, place: DVec2) -> DVec3 {
        self.on_deck_or_ground(place, self.paths.deck_height(place))
    }

    /// The same, for one who knows the height of any deck there.
    pub fn on_deck_or_ground(&self, place: DVec2, deck_height: Option<f64>) -> DVec3 {
        let ground = self.land.terrain.on_ground(place);
        ground.with_y(deck_height.unwrap_or(WATER_LEVEL).max(ground.y))
    }

    /// A coaster's tunnels and trenches, by its number.
    pub fn earthworks_model(&self, coaster: usize) -> &Assembly {
        &self.earthworks[coaster].assembly
    }

    /// The paths' bridges and stairs.
    pub fn decks(&self) -> &Assembly {
        &self.decks
    }

    pub fn has_tunnel(&self, coaster: CoasterId) -> bool {
        let index = self.footprint.coasters.iter().position(|each| each.id == coaster);
        index.is_some_and(|index| self.earthworks[index].rings.iter().any(|ring| ring.is_tunnel))
    }

    /// From the middle of each module of track that the ground hides, to that of the next.
    pub fn buried_parts(&self, track: &TrackModel) -> impl Iterator<Item = [Vec3; 2]> {
        track.modules.array_windows().filter_map(|[from, to]| {
            let point = from.centre.as_dvec3();
            let is_hidden =
                self.land.terrain.headroom(point) < 0.0 && !self.map.is_hole(point.xz());
            (is_hidden && to.piece <= from.piece + 1).then_some([from.centre, to.centre])
        })
    }

    /// As the scene has it: a model on a table, or a place with country all round.
    pub fn add_to(&self, scene: &mut Scene) {
        scene.ground = Arc::clone(&self.ground);
        scene.ground_maps = self.map.layers.clone();
        let earthworks = self.earthworks.iter().map(|works| &works.assembly);
        for assembly in self.scenery.districts.iter().chain(earthworks).chain([&self.decks]) {
            if assembly.instance_count > 0 {
                scene.add_untinted(assembly);
            }
        }
        if scene.on_table {
            add_table(scene);
        } else {
            scene.add_untinted(&self.country);
        }
    }
}

fn path_changes(old: &Arc<PathGraph>, new: &Arc<PathGraph>) -> Vec<Area> {
    if Arc::ptr_eq(old, new) {
        return Vec::new();
    }
    // Ways that are laid by themselves change here and there, all through the list.
    let only_in = |own: &PathGraph, other: &PathGraph| -> Vec<Area> {
        let key = |segment: &PathSegment| segment.ends.map(|end| end.to_array().map(f64::to_bits));
        let others: HashMap<_, _> =
            other.segments().map(|segment| (key(&segment), segment)).collect();
        let changed = own.segments().filter(|segment| others.get(&key(segment)) != Some(segment));
        changed.map(|segment| segment.area()).collect()
    };
    [only_in(old, new), only_in(new, old)].concat()
}

fn ring_changes(old: &[Arc<Earthworks>], new: &[Arc<Earthworks>]) -> Vec<Area> {
    let of_one = |number: usize| {
        let [old, new] =
            [old, new].map(|all| all.get(number).map_or(&[][..], |works| &works.rings));
        Area::of_changes(old, new, Ring::area)
    };
    (0..old.len().max(new.len())).map(of_one).collect()
}
