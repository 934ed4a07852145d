//! What stands in some part of the park, indexed so that what is near a place is quickly found.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::Land;
use super::land::{Path, Prop};
use super::site::{Site, ground_of};
use crate::math::{Area, PointIndex};
use crate::track::{ClearancePoint, Layout, Piece, Profile};

/// Points of a station's platform, posts and roof as modelled: metres to each side of the rails'
/// middle, and above it.
const STATION_OUTLINE: [DVec2; 6] = [
    dvec2(2.2, 0.2),
    dvec2(3.2, 0.2),
    dvec2(3.2, 1.8),
    dvec2(3.3, 3.4),
    dvec2(2.0, 3.9),
    dvec2(0.6, 4.4),
];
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

/// Points along one coaster. Each is labelled with its distance, as [`Piece::start`] counts.
pub struct CoasterPoints {
    pub profile: Profile,
    pub heartline: PointIndex,
    /// The middle of the track itself, which reaches [`Profile::track_radius`] from them.
    pub track: PointIndex,
    /// The outlines of its stations.
    pub stations: PointIndex,
}

impl CoasterPoints {
    fn within(area: Area, layout: &Layout) -> Self {
        let profile = layout.profile();
        let pieces: Vec<&Piece> =
            layout.pieces().iter().filter(|piece| ground_of(piece).meets(area)).collect();
        let count = pieces.iter().map(|piece| piece.span.table().posts.len()).sum();
        let mut heartline = Vec::with_capacity(count);
        let mut track = Vec::with_capacity(count);
        let mut stations = Vec::new();
        for piece in pieces {
            for point in &piece.span.table().posts {
                let distance = piece.start + point.along;
                heartline.push((point.heart, distance));
                track.push((point.heart - point.up * profile.track_depth(), distance));
                if piece.section.is_station() {
                    stations.extend(station_outline(point, profile).map(|place| (place, distance)));
                }
            }
        }
        Self {
            profile,
            heartline: PointIndex::from_iter(heartline),
            track: PointIndex::from_iter(track),
            stations: PointIndex::from_iter(stations),
        }
    }
}

/// A station's cross-section at one point.
fn station_outline(point: &ClearancePoint, profile: Profile) -> impl Iterator<Item = DVec3> {
    let rails = point.rails(profile);
    STATION_OUTLINE.into_iter().flat_map(move |offset| {
        let aside = point.right * offset.x * profile.width_scale();
        let above = point.up * offset.y;
        [rails + aside + above, rails - aside + above]
    })
}

/// A path between two of its points.
#[derive(Clone, Copy)]
struct PathSegment<'a> {
    ends: &'a [DVec2],
    width: f64,
}

/// Everything that one coaster has to keep clear of, itself included, within an area.
pub struct Obstacles<'a> {
    pub land: &'a Land,
    pub own: CoasterPoints,
    pub others: Vec<CoasterPoints>,
    site: &'a Site<'a>,
    layout: &'a Layout,
    area: Area,
    /// These two are indexed by their places at height zero.
    props: PointIndex<&'a Prop>,
    paths: PointIndex<PathSegment<'a>>,
    widest_prop: f64,
}

impl<'a> Obstacles<'a> {
    /// For the coaster that has `layout`.
    pub fn within(area: Area, layout: &'a Layout, site: &'a Site<'a>) -> Self {
        let neighbours = site.others.iter().filter(|other| other.area.meets(area));
        let is_in_area = |prop: &&Prop| Area::around(prop.place, prop.radius()).meets(area);
        let props: Vec<&Prop> = site.land.props.iter().filter(is_in_area).collect();
        Self {
            land: site.land,
            own: CoasterPoints::within(area, layout),
            others: neighbours.map(|other| CoasterPoints::within(area, &other.layout)).collect(),
            site,
            layout,
            area,
            widest_prop: props.iter().map(|prop| prop.radius()).fold(0.0, f64::max),
            props: PointIndex::scattered(
                props.into_iter().map(|prop| (at_height_zero(prop.place), prop)),
            ),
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
        let meets = |coaster: &CoasterPoints| coaster.stations.has_near(heart, reach);
        meets(&self.own) || self.others.iter().any(meets)
    }

    /// Whether riders at a point of the heartline, or the track below, would come within
    /// `margin` of a prop.
    pub fn meets_scenery(&self, heart: DVec3, margin: f64) -> bool {
        let Profile { heartline, envelope, .. } = self.own.profile;
        let reach = envelope + margin;
        let lowest = heart.y - envelope.max(heartline + UNDERSIDE_DEPTH) - margin;
        self.props.any_near(heart.with_y(0.0), self.widest_prop + reach, |prop| {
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
