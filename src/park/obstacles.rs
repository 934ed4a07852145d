//! What stands in some part of the park, indexed so that what is near a place is quickly found.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Land;
use super::bore::Bore;
use super::land::Prop;
use super::path_index::{PATH_HEADROOM, PathIndex};
use super::site::{Site, ground_of};
use super::track_points::{Neighbours, Part, TrackPoints};
use crate::math::Area;
use crate::track::{Layout, Piece, Profile};

/// Metres from the rails down to the underside of the spine.
const UNDERSIDE_DEPTH: f64 = 0.5;
/// The share of a prop's radius that is solid enough to be in the way.
const PROP_CORE: f64 = 0.8;
/// Rails that are too low to pass over a path must be this many metres beside it.
const PATH_VERGE: f64 = 0.5;
/// Bridges and stairs are looked for under track that is less than these metres above the ground.
const HIGHEST_DECK: f64 = 25.0;
/// Metres that are cleared of props beyond the riders' reach, along track and round a station.
const TRACK_CLEARING: f64 = 0.5;
const STATION_CLEARING: f64 = 2.5;
/// An area is gathered with this many metres to spare, so that it serves the next few pieces.
const SPARE: f64 = 20.0;

/// Everything that one coaster has to keep clear of, itself included, within an area.
pub struct Obstacles<'a> {
    pub land: &'a Land,
    pub own: TrackPoints,
    pub others: Neighbours,
    site: &'a Site<'a>,
    layout: &'a Layout,
    area: Area,
    paths: PathIndex<'a>,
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
            paths: PathIndex::within(area, site.land),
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
        props_met(self.land, self.own.profile, heart, margin).next().is_some()
    }

    /// Whether rails, or hanging riders, at this point would be in the way of people on a path.
    pub fn blocks_path(&self, rails: DVec3) -> bool {
        let terrain = &self.land.terrain;
        let profile = self.own.profile;
        let heart = rails + DVec3::Y * profile.heartline.abs();
        let headroom = terrain.headroom(rails);
        if headroom >= HIGHEST_DECK
            || !self.has_path_near(rails.xz(), PATH_VERGE * profile.width_scale())
        {
            return false;
        }
        match self.paths.deck_height(rails.xz()) {
            Some(deck) => rails.y < deck + PATH_HEADROOM && heart.y + profile.envelope > deck,
            None => headroom < PATH_HEADROOM && !Bore::of(profile).is_buried(heart, terrain),
        }
    }

    /// Whether a place is on a path, or within `verge` metres of its edge.
    pub fn has_path_near(&self, place: DVec2, verge: f64) -> bool {
        self.paths.has_near(place, verge)
    }
}

/// The props that come within `margin` of riders at a point of a heartline, or of the track below.
fn props_met(
    land: &Land,
    profile: Profile,
    heart: DVec3,
    margin: f64,
) -> impl Iterator<Item = &Prop> {
    let Profile { heartline, envelope, .. } = profile;
    let reach = envelope + margin;
    let lowest = heart.y - envelope.max(heartline + UNDERSIDE_DEPTH) - margin;
    land.scenery.near(Area::around(heart.xz(), reach)).filter(move |prop| {
        if !prop.kind.is_cylinder() {
            // A block's corners reach beyond the radius.
            let is_near = prop.place.distance(heart.xz()) < SQRT_2 * prop.reach() + reach;
            return is_near && prop.distance_from_blocks(heart, &land.terrain) < reach;
        }
        let is_beside = prop.place.distance(heart.xz()) < PROP_CORE * prop.radius() + reach;
        is_beside
            && lowest < prop.base(&land.terrain).y + prop.height()
            && heart.y + reach > prop.base(&land.terrain).y - uncovered_depth(heart, profile, land)
    })
}

/// How far below the ground a prop is still in the way: it cannot stand over an open cutting.
fn uncovered_depth(heart: DVec3, profile: Profile, land: &Land) -> f64 {
    if Bore::of(profile).is_buried(heart, &land.terrain) {
        0.0
    } else {
        (-land.terrain.headroom(heart)).max(0.0)
    }
}

impl Land {
    /// Takes away the props that are in the way of some track, and says how many they were.
    pub fn make_way_for<'a>(&mut self, pieces: impl IntoIterator<Item = &'a Piece>) -> usize {
        let mut in_the_way = HashSet::new();
        for piece in pieces {
            let margin = if piece.section.is_station() { STATION_CLEARING } else { TRACK_CLEARING };
            for point in &piece.span.table().clearance_points {
                let props = props_met(self, piece.profile, point.heart, margin);
                in_the_way.extend(props.map(|prop| prop.id));
            }
        }
        self.scenery.remove_where(|prop| in_the_way.contains(&prop.id));
        in_the_way.len()
    }
}
