//! The paths in some part of the park, indexed so that those near a place are quickly found.

use std::cell::OnceCell;

use glam::{DVec2, DVec3};

use super::Land;
use super::land::{Path, PathGraph};
use crate::math::{Area, PointIndex};

/// Rails must be this many metres above a path.
pub const PATH_HEADROOM: f64 = 2.8;
/// A path is indexed by a point for every so many metres, and looked for from this far, which
/// is more than the widest needs.
const POINT_SPACING: f64 = 8.0;
const SEARCH_RADIUS: f64 = 30.0;

/// A path between two of its points.
#[derive(Clone, Copy)]
struct Segment<'a> {
    ends: &'a [DVec2],
    width: f64,
}

/// Its segments are indexed by their places at height zero.
pub struct PathIndex<'a> {
    segments: PointIndex<Segment<'a>>,
    land: &'a Land,
    /// Made only if track passes over a path.
    graph: OnceCell<PathGraph>,
    area: Area,
}

impl<'a> PathIndex<'a> {
    pub fn within(area: Area, land: &'a Land) -> Self {
        let mut points = Vec::new();
        for path in land.paths.iter() {
            for ends in path.points.windows(2) {
                if !Path::ground(ends, path.width).meets(area) {
                    continue;
                }
                let parts = (ends[0].distance(ends[1]) / POINT_SPACING).ceil();
                for part in 0..parts as usize {
                    let middle = ends[0].lerp(ends[1], (part as f64 + 0.5) / parts);
                    points.push((at_height_zero(middle), Segment { ends, width: path.width }));
                }
            }
        }
        Self { segments: PointIndex::from_iter(points), land, graph: OnceCell::new(), area }
    }

    /// The height of the bridge or the stairs at a place, if there are any.
    pub fn deck_height(&self, place: DVec2) -> Option<f64> {
        let graph = self.graph.get_or_init(|| {
            let near = self.land.paths.iter().filter(|path| path.area().meets(self.area));
            PathGraph::new(near, &self.land.terrain)
        });
        graph.deck_height(place)
    }

    /// Whether a place is on a path, or within `verge` metres of its edge.
    pub fn has_near(&self, place: DVec2, verge: f64) -> bool {
        self.segments.any_near(at_height_zero(place), SEARCH_RADIUS, |segment| {
            Path::offset_from(segment.ends, place).length() < segment.width / 2.0 + verge
        })
    }
}

fn at_height_zero(place: DVec2) -> DVec3 {
    DVec3::new(place.x, 0.0, place.y)
}
