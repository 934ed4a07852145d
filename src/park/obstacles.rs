//! What stands in some part of the park, sorted so that what is near a place is quickly found.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::land::{Path, Prop};
use super::{CoasterGeometry, Land, Site};
use crate::math::{Area, PointIndex};
use crate::track::{Layout, Piece, Post};

/// Points of a station's platforms, posts and roof: to the side of the rails, and above them.
const STATION_OUTLINE: [(f64, f64); 6] =
    [(2.2, 0.2), (3.2, 0.2), (3.2, 1.8), (3.3, 3.4), (2.0, 3.9), (0.6, 4.4)];
/// Track must pass this far above a path, except in a station.
const HEADROOM: f64 = 2.8;
/// An area is gathered with this many metres to spare, so that it serves the next few pieces.
const SPARE: f64 = 20.0;

/// How far along the coaster itself a point is, as [`Piece::start`] counts; `None` on another.
pub type Whose = Option<f64>;

/// Everything that one coaster has to keep clear of, itself included, within an area.
pub struct Obstacles<'a> {
    pub land: &'a Land,
    site: &'a Site<'a>,
    own: &'a Layout,
    area: Area,
    pub heartlines: PointIndex<Whose>,
    pub rails: PointIndex<Whose>,
    pub stations: PointIndex<Whose>,
    /// By their places at height zero. A path's are its stretches.
    props: PointIndex<&'a Prop>,
    paths: PointIndex<(&'a [DVec2], f64)>,
    widest_prop: f64,
}

/// Whatever belongs to a piece lies over this.
pub fn ground_of(piece: &Piece) -> Area {
    piece.span.table().area.widened(6.0)
}

impl<'a> Obstacles<'a> {
    pub fn within(area: Area, own: &'a Layout, site: &'a Site<'a>) -> Self {
        let is_near = |other: &&&CoasterGeometry| other.area.meets(area);
        let others = site.others.iter().filter(is_near).flat_map(|other| other.layout.all());
        let pieces =
            own.all().iter().map(|piece| (piece, true)).chain(others.map(|piece| (piece, false)));
        let mut posts: Vec<(&Post, Whose, &Piece)> = Vec::new();
        for (piece, is_own) in pieces.filter(|(piece, _)| ground_of(piece).meets(area)) {
            let label = |post: &'a Post| (post, is_own.then_some(piece.start + post.along), piece);
            posts.extend(piece.span.table().posts.iter().map(label));
        }
        let station = |&(post, whose, piece): &(&'a Post, Whose, &'a Piece)| {
            let both_sides =
                STATION_OUTLINE.into_iter().flat_map(|(side, up)| [(side, up), (-side, up)]);
            both_sides.map(move |(side, up)| {
                (post.rails(piece.profile) + post.right * side + post.up * up, whose)
            })
        };
        let props = site
            .land
            .props
            .iter()
            .filter(|prop| Area::around(prop.place, prop.radius()).meets(area));
        let props: Vec<_> = props.map(|prop| (level(prop.place), prop)).collect();
        Self {
            heartlines: posts.iter().map(|&(post, whose, _)| (post.heart, whose)).collect(),
            rails: posts
                .iter()
                .map(|&(post, whose, piece)| (post.rails(piece.profile) - post.up * 0.2, whose))
                .collect(),
            stations: posts
                .iter()
                .filter(|post| post.2.section.is_station())
                .flat_map(station)
                .collect(),
            widest_prop: props.iter().map(|(_, prop)| prop.radius()).fold(0.0, f64::max),
            props: props.into_iter().collect(),
            paths: stretches(site.land, area),
            land: site.land,
            site,
            own,
            area,
        }
    }

    /// Moves on to an area, unless this has it already.
    pub fn cover(&mut self, area: Area) {
        if !self.area.holds(area) {
            *self = Self::within(area.widened(SPARE), self.own, self.site);
        }
    }

    /// Whether a point is on the coaster itself, within `reach` along it of a place.
    pub fn is_own(&self, whose: Whose, along: f64, reach: f64) -> bool {
        let apart = whose.map(|other| (other - along).abs());
        apart.is_some_and(|apart| apart.min(self.own.length() - apart) < reach)
    }

    /// Whether a rider at this point of a heartline, or the track below, would meet a prop.
    pub fn meets_scenery(&self, point: DVec3, margin: f64) -> bool {
        self.props.near(point.with_y(0.0), self.widest_prop + margin).any(|prop| {
            prop.place.distance(point.xz()) < 0.8 * prop.radius() + margin
                && point.y - margin - 0.6 < self.land.terrain.height(prop.place) + prop.height()
        })
    }

    /// Whether rails at this point would be in the way of people on a path.
    pub fn blocks_path(&self, rails: DVec3) -> bool {
        let is_on = |(stretch, width): (&[DVec2], f64)| {
            Path::offset_from(stretch, rails.xz()).length() < width / 2.0 + 0.5
        };
        self.land.terrain.headroom(rails) < HEADROOM
            && self.paths.near(rails.with_y(0.0), Path::WIDTHS[1]).any(is_on)
    }
}

fn level(place: DVec2) -> DVec3 {
    DVec3::new(place.x, 0.0, place.y)
}

/// Each stretch of path with its width, by a point for every few metres of it.
fn stretches(land: &Land, area: Area) -> PointIndex<(&[DVec2], f64)> {
    let all =
        land.paths.iter().flat_map(|path| path.points.windows(2).map(|pair| (pair, path.width)));
    let near = all.filter(|(pair, width)| Path::ground(pair, *width).meets(area));
    let points = near.flat_map(|(pair, width)| {
        let count = (pair[0].distance(pair[1]) / 8.0).ceil();
        let point = move |part: usize| level(pair[0].lerp(pair[1], (part as f64 + 0.5) / count));
        (0..count as usize).map(move |part| (point(part), (pair, width)))
    });
    points.collect()
}
