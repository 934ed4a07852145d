//! Everything in a park that is not a ride: terrain, scenery and paths.

pub mod natural;
mod scenery;
mod terrain;

use std::sync::Arc;

use glam::DVec2;

pub use self::scenery::{Path, Prop, PropId};
pub use self::terrain::{Brush, Terrain, WATER_LEVEL};
use crate::math::Area;

/// Its parts are shared between copies, so that undo keeps only what changed.
#[derive(Clone, Debug, Default)]
pub struct Land {
    pub terrain: Terrain,
    pub props: Arc<Vec<Prop>>,
    pub paths: Arc<Vec<Path>>,
}

/// It is compared every frame, nearly always with a copy of itself.
impl PartialEq for Land {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain
            && (Arc::ptr_eq(&self.props, &other.props) || self.props == other.props)
            && (Arc::ptr_eq(&self.paths, &other.paths) || self.paths == other.paths)
    }
}

impl Land {
    /// An area that holds every difference between two lands.
    pub fn changes(&self, other: &Self) -> Area {
        let props = Area::of_changes(&self.props, &other.props, |prop| {
            Area::around(prop.place, prop.radius())
        });
        let paths = Area::of_changes(&self.paths, &other.paths, |path| {
            Path::ground(&path.points, path.width)
        });
        // Scenery rises and falls with the ground at its middle.
        self.terrain.changes(&other.terrain).widened(25.0).with(props).with(paths)
    }

    pub fn prop(&self, id: PropId) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.id == id)
    }

    pub fn props_mut(&mut self) -> &mut Vec<Prop> {
        Arc::make_mut(&mut self.props)
    }

    pub fn paths_mut(&mut self) -> &mut Vec<Path> {
        Arc::make_mut(&mut self.paths)
    }

    /// How far a place is from the edge of the nearest path.
    pub fn distance_to_path(&self, place: DVec2) -> f64 {
        self.paths.iter().map(|path| path.distance(place)).fold(f64::INFINITY, f64::min)
    }

    /// Adds a prop if it would stand on dry, gentle, empty ground.
    pub fn plant(&mut self, prop: Prop) {
        let height = self.terrain.height(prop.place);
        let is_gentle = [DVec2::X, DVec2::Y]
            .iter()
            .all(|&way| (self.terrain.height(prop.place + way) - height).abs() < 0.55);
        let crowds = |other: &Prop| {
            other.place.distance(prop.place) < 0.8 * (other.radius() + prop.radius())
        };
        if height > WATER_LEVEL + 0.7
            && is_gentle
            && !self.props.iter().any(crowds)
            && self.distance_to_path(prop.place) > prop.radius().min(1.5)
        {
            self.props_mut().push(prop);
        }
    }

    /// Takes away the scenery and the stretches of path within a circle.
    pub fn clear(&mut self, centre: DVec2, radius: f64) {
        let inside = |place: &DVec2| place.distance(centre) < radius;
        if self.props.iter().any(|prop| inside(&prop.place)) {
            self.props_mut().retain(|prop| !inside(&prop.place));
        }
        if self.paths.iter().flat_map(|path| &path.points).any(inside) {
            let parts = self.paths.iter().flat_map(|path| {
                path.points
                    .split(inside)
                    .filter(|part| part.len() > 1)
                    .map(|part| Path { points: part.to_vec(), ..*path })
            });
            self.paths = Arc::new(parts.collect());
        }
    }
}
