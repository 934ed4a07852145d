//! Everything in a park that is not a ride: terrain, scenery and paths.

mod cover;
mod group;
pub mod natural;
mod own_model;
mod path;
mod path_graph;
mod placing;
mod prop;
mod row;
mod scenery;
mod terrain;

use std::collections::HashSet;
use std::sync::Arc;

use glam::DVec2;

pub use self::cover::{Cover, GroundCover};
pub use self::group::{PropGroup, Rearrangement};
pub use self::own_model::OwnModel;
pub use self::path::{Path, Paving};
pub use self::path_graph::{PathGraph, PathSegment, Way};

pub use self::prop::{Prop, PropDetails, PropId};
pub use self::scenery::Scenery;
pub use self::terrain::{Brush, Terrain, WATER_LEVEL};
use crate::catalog::{Handle, SceneryType};
use crate::math::Area;

/// Scenery rises and falls with the ground at its middle, and reaches this many metres from it.
const SCENERY_REACH: f64 = 25.0;
/// A prop is planted at least this many metres above the water, on ground that rises by less
/// than this a metre.
const MIN_BANK_HEIGHT: f64 = 0.7;
const MAX_PLANTING_SLOPE: f64 = 0.55;
/// Props may overlap until their distance is this share of their two radii.
const CROWDING: f64 = 0.8;
/// A prop may overhang a path once its middle is this many metres from the edge.
const TRUNK_ROOM: f64 = 1.5;

/// The ground and what lies on it. Its parts are shared between copies, so that undo keeps only
/// what changed.
#[derive(Clone, Debug, Default)]
pub struct Land {
    pub terrain: Terrain,
    pub cover: GroundCover,
    pub scenery: Scenery,
    pub paths: Arc<Vec<Path>>,
    /// On the palette, whether or not any is placed.
    pub models: Arc<Vec<OwnModel>>,
}

/// It is compared every frame, nearly always with a copy of itself.
impl PartialEq for Land {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain
            && self.cover == other.cover
            && self.models == other.models
            && self.scenery == other.scenery
            && (Arc::ptr_eq(&self.paths, &other.paths) || self.paths == other.paths)
    }
}

impl Land {
    /// An area that holds every difference between two lands, but those in their cover.
    pub fn changes(&self, other: &Self) -> Area {
        let props = self.scenery.changes(&other.scenery);
        let paths = Area::of_changes(&self.paths, &other.paths, Path::area);
        self.terrain.changes(&other.terrain).widened(SCENERY_REACH).with(props).with(paths)
    }

    /// About how many bytes this holds that `other` does not share.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let heights = self.terrain.centimetres();
        let is_shared = std::ptr::eq(heights, other.terrain.centimetres());
        let terrain = if is_shared { 0 } else { size_of_val(heights) };
        let covers = self.cover.points();
        let cover =
            if std::ptr::eq(covers, other.cover.points()) { 0 } else { size_of_val(covers) };
        let scenery = self.scenery.bytes_apart_from(&other.scenery);
        let unshared = self.models.iter().filter(|model| !other.models.contains(model));
        let models: usize = unshared.map(|model| model.data.len()).sum();
        terrain + cover + scenery + models + self.path_bytes_apart_from(other)
    }

    fn path_bytes_apart_from(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.paths, &other.paths) {
            return 0;
        }
        let shared: HashSet<_> = other.paths.iter().map(|path| path.points.as_ptr()).collect();
        let apart = self.paths.iter().filter(|path| !shared.contains(&path.points.as_ptr()));
        let points: usize = apart.map(|path| size_of_val(&*path.points)).sum();
        self.paths.capacity() * size_of::<Path>() + points
    }

    /// Puts a model on the palette, in place of any with the same contents, which may be damaged.
    pub fn add_model(&mut self, model: OwnModel) {
        let models = Arc::make_mut(&mut self.models);
        let Some(old) = models.iter_mut().find(|old| old.kind == model.kind) else {
            return models.push(model);
        };
        // One that was missing altogether has only a stand-in's name and size.
        let placed = self.scenery.iter().filter(|prop| prop.kind == model.kind);
        let renewed =
            placed.map(|prop| Prop { kind: model.kind.clone(), ..prop.clone() }).collect();
        self.scenery.put_all(renewed);
        *old = model;
    }

    /// With every prop of it.
    pub fn remove_model(&mut self, kind: &Handle<SceneryType>) {
        Arc::make_mut(&mut self.models).retain(|model| model.kind != *kind);
        self.scenery.remove_where(|prop| prop.kind == *kind);
    }

    /// Copies the paths first if they are shared.
    pub fn paths_mut(&mut self) -> &mut Vec<Path> {
        Arc::make_mut(&mut self.paths)
    }

    /// How far a place is from the edge of the nearest path.
    pub fn distance_to_path(&self, place: DVec2) -> f64 {
        self.paths.iter().map(|path| path.distance(place)).fold(f64::INFINITY, f64::min)
    }

    /// Adds a prop if it would stand on dry, gentle, empty ground.
    pub fn plant(&mut self, prop: Prop) {
        if self.is_dry_and_gentle(prop.place) && self.has_room_for(&prop) {
            self.scenery.add(prop);
        }
    }

    fn is_dry_and_gentle(&self, place: DVec2) -> bool {
        let height = self.terrain.height(place);
        let slope_along = |way: DVec2| (self.terrain.height(place + way) - height).abs();
        let slope = f64::max(slope_along(DVec2::X), slope_along(DVec2::Y));
        height > WATER_LEVEL + MIN_BANK_HEIGHT && slope < MAX_PLANTING_SLOPE
    }

    fn has_room_for(&self, prop: &Prop) -> bool {
        let crowds_it = |other: &Prop| {
            other.place.distance(prop.place) < CROWDING * (other.radius() + prop.radius())
        };
        !self.scenery.near(Area::around(prop.place, prop.radius())).any(crowds_it)
            && self.distance_to_path(prop.place) > prop.radius().min(TRUNK_ROOM)
    }

    /// Takes away the scenery and the stretches of path within a circle.
    pub fn clear(&mut self, centre: DVec2, radius: f64) {
        // What has nothing to lose is left shared.
        let is_inside = |place: &DVec2| place.distance(centre) < radius;
        self.scenery.remove_where(|prop| is_inside(&prop.place));
        if self.paths.iter().flat_map(|path| path.points.iter()).any(is_inside) {
            let mut remains = Vec::new();
            for path in self.paths.iter() {
                if !path.points.iter().any(is_inside) {
                    remains.push(path.clone());
                    continue;
                }
                for points in path.points.split(is_inside).filter(|points| points.len() > 1) {
                    remains.push(Path { points: points.into(), ..*path });
                }
            }
            self.paths = Arc::new(remains);
        }
    }
}
