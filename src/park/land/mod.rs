//! Everything in a park that is not a ride: terrain, scenery and paths.

pub mod natural;
mod path;
mod prop;
mod scenery;
mod terrain;

use std::collections::HashSet;
use std::sync::Arc;

use glam::DVec2;

pub use self::path::Path;
pub use self::prop::{Prop, PropId};
pub use self::scenery::Scenery;
pub use self::terrain::{Brush, Terrain, WATER_LEVEL};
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
    pub scenery: Scenery,
    pub paths: Arc<Vec<Path>>,
}

/// It is compared every frame, nearly always with a copy of itself.
impl PartialEq for Land {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain
            && self.scenery == other.scenery
            && (Arc::ptr_eq(&self.paths, &other.paths) || self.paths == other.paths)
    }
}

impl Land {
    /// An area that holds every difference between two lands.
    pub fn changes(&self, other: &Self) -> Area {
        let props = self.scenery.changes(&other.scenery);
        let paths = Area::of_changes(&self.paths, &other.paths, |path| {
            Path::ground(&path.points, path.width)
        });
        self.terrain.changes(&other.terrain).widened(SCENERY_REACH).with(props).with(paths)
    }

    /// About how many bytes this holds that `other` does not share.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let heights = self.terrain.centimetres();
        let is_shared = std::ptr::eq(heights, other.terrain.centimetres());
        let terrain = if is_shared { 0 } else { size_of_val(heights) };
        terrain + self.scenery.bytes_apart_from(&other.scenery) + self.path_bytes_apart_from(other)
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
