//! What stands in some part of the park, indexed so that what is near a place is quickly found.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Land;
use super::land::Path;
use super::site::{Site, ground_of};
use super::track_points::{Neighbours, Part, TrackPoints};
use crate::math::{Area, PointIndex};
use crate::track::{Layout, Profile};

/// Metres from the rails down to the underside of the spine.
const UNDERSIDE_DEPTH: f64 = 0.5;
/// The share of a prop's radius that is solid enough to be in the way.
const PROP_CORE: f64 = 0.8;
/// Rails must be this many metres above a path, or this many beside it.
const PATH_HEADROOM: f64 = 2.8;
const PATH_VERGE: f64 = 0.5;
/// A path is indexed by a point for every so many metres, and looked for from this far, which
/// is more than the widest needs.
const PATH_POINT_SPACING: f64 = 8.0;
const PATH_SEARCH_RADIUS: f64 = 30.0;
/// An area is gathered with this many metres to spare, so that it serves the next few pieces.
const SPARE: f64 = 20.0;

/// A path between two of its points.
#[derive(Clone, Copy)]
struct PathSegment<'a> {
    ends: &'a [DVec2],
    width: f64,
}

/// Everything that one coaster has to keep clear of, itself included, within an area.
pub struct Obstacles<'a> {
    pub land: &'a Land,
    pub own: TrackPoints,
    pub others: Neighbours,
    site: &'a Site<'a>,
    layout: &'a Layout,
    area: Area,
    /// Indexed by their places at height zero.
    paths: PointIndex<PathSegment<'a>>,
}

impl<'a> Obstacles<'a> {
    /// For the coaster that has `layout`.
    pub fn within(area: Area, layout: &'a Layout, site: &'a Site<'a>) -> Self {
        let own = layout.pieces().iter().filter(|piece| ground_of(piece).meets(area));
        Self {
            land: site.land,
            own: TrackPoints::along(layout.profile(), own),
            others: site.neighbours_in(area),
            site,
            layout,
            area,
            paths: path_index(site.land, area),
        }
    }

    /// Moves on to an area, unless this has it already.
    pub fn cover(&mut self, area: Area) {
        if !self.area.holds(area) {
            *self = Self::within(area.widened(SPARE), self.layout, self.site);
        }
    }

    /// The metres between two distances along the coaster itself, by the shorter way round.
    pub fn apart_along_track(&self, one: f64, other: f64) -> f64 {
        let apart = (one - other).abs();
        apart.min(self.layout.length() - apart)
    }

    /// Whether riders at a point of the heartline would come within `margin` of any station.
    pub fn meets_station(&self, heart: DVec3, margin: f64) -> bool {
        let reach = self.own.profile.envelope + margin;
        self.own.of(Part::Stations).has_near(heart, reach)
            || self.others.any_near(Part::Stations, heart, |_| reach)
    }

    /// Whether riders at a point of the heartline, or the track below, would come within
    /// `margin` of a prop.
    pub fn meets_scenery(&self, heart: DVec3, margin: f64) -> bool {
        let Profile { heartline, envelope, .. } = self.own.profile;
        let reach = envelope + margin;
        let lowest = heart.y - envelope.max(heartline + UNDERSIDE_DEPTH) - margin;
        self.land.scenery.near(Area::around(heart.xz(), reach)).any(|prop| {
            let is_beside = prop.place.distance(heart.xz()) < PROP_CORE * prop.radius() + reach;
            is_beside && lowest < self.land.terrain.height(prop.place) + prop.height()
        })
    }

    /// Whether rails at this point would be in the way of people on a path.
    pub fn blocks_path(&self, rails: DVec3) -> bool {
        if self.land.terrain.headroom(rails) >= PATH_HEADROOM {
            return false;
        }
        let verge = PATH_VERGE * self.own.profile.width_scale();
        self.paths.any_near(rails.with_y(0.0), PATH_SEARCH_RADIUS, |segment| {
            Path::offset_from(segment.ends, rails.xz()).length() < segment.width / 2.0 + verge
        })
    }
}

fn at_height_zero(place: DVec2) -> DVec3 {
    DVec3::new(place.x, 0.0, place.y)
}

fn path_index(land: &Land, area: Area) -> PointIndex<PathSegment<'_>> {
    let mut points = Vec::new();
    for path in land.paths.iter() {
        for ends in path.points.windows(2) {
            if !Path::ground(ends, path.width).meets(area) {
                continue;
            }
            let parts = (ends[0].distance(ends[1]) / PATH_POINT_SPACING).ceil();
            for part in 0..parts as usize {
                let middle = ends[0].lerp(ends[1], (part as f64 + 0.5) / parts);
                points.push((at_height_zero(middle), PathSegment { ends, width: path.width }));
            }
        }
    }
    PointIndex::from_iter(points)
}
