//! Which props are in the way of track and its riders.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use glam::{DVec3, Vec3Swizzles};

use super::Land;
use super::bore::Bore;
use super::land::Prop;
use crate::math::Area;
use crate::track::{ClearancePoint, Piece, Profile};

/// Metres from the rails down to the underside of the spine.
const UNDERSIDE_DEPTH: f64 = 0.5;
/// The share of a prop's radius that is solid enough to be in the way.
const PROP_CORE: f64 = 0.8;
/// Metres that are cleared of props beyond the riders' reach, along track and round a station.
const TRACK_CLEARING: f64 = 0.5;
const STATION_CLEARING: f64 = 2.5;

/// Riders at a point of a heartline, and the track below them, with `margin` to spare.
pub(super) struct Riders {
    pub profile: Profile,
    pub heart: DVec3,
    pub margin: f64,
}

impl Riders {
    pub fn reach(&self) -> f64 {
        self.profile.envelope + self.margin
    }

    fn lowest(&self) -> f64 {
        let Profile { heartline, envelope, .. } = self.profile;
        self.heart.y - envelope.max(heartline + UNDERSIDE_DEPTH) - self.margin
    }

    pub fn meet(&self, prop: &Prop, land: &Land) -> bool {
        let Self { profile, heart, .. } = *self;
        let reach = self.reach();
        let apart = prop.place.distance(heart.xz());
        if !prop.kind.is_cylinder() {
            let is_near = apart < corner_reach(prop) + reach;
            return is_near && prop.distance_from_blocks(heart, &land.terrain) < reach;
        }
        if apart >= PROP_CORE * prop.radius() + reach {
            return false;
        }
        let base = prop.base(&land.terrain).y;
        self.lowest() < base + prop.height()
            && heart.y + reach > base - uncovered_depth(heart, profile, land)
    }
}

/// A block's corners reach beyond the radius.
fn corner_reach(prop: &Prop) -> f64 {
    SQRT_2 * prop.reach()
}

/// The few props that a piece's riders may come within a margin of.
pub struct PropsBeside<'a> {
    props: Vec<&'a Prop>,
    land: &'a Land,
    profile: Profile,
    margin: f64,
}

impl<'a> PropsBeside<'a> {
    pub fn new(piece: &Piece, margin: f64, land: &'a Land) -> Self {
        let profile = piece.profile;
        let table = piece.span.table();
        let riders_at = |point: &ClearancePoint| Riders { profile, heart: point.heart, margin };
        let heights = table.clearance_points.iter().map(|point| riders_at(point).lowest());
        let lowest = heights.fold(f64::INFINITY, f64::min);
        let area = table.area.widened(profile.envelope + margin);
        let is_beside = |prop: &&Prop| Area::around(prop.place, corner_reach(prop)).meets(area);
        let is_too_short = |prop: &Prop| {
            prop.kind.is_cylinder() && prop.base(&land.terrain).y + prop.height() <= lowest
        };
        let beside = land.scenery.near(area).filter(is_beside);
        let props = beside.filter(|prop| !is_too_short(prop)).collect();
        Self { props, land, profile, margin }
    }

    /// Those that are in the way at a point of the piece's heartline.
    pub fn met_at(&self, heart: DVec3) -> impl Iterator<Item = &'a Prop> {
        let riders = Riders { profile: self.profile, heart, margin: self.margin };
        self.props.iter().copied().filter(move |prop| riders.meet(prop, self.land))
    }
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
            let props = PropsBeside::new(piece, margin, self);
            for point in &piece.span.table().clearance_points {
                in_the_way.extend(props.met_at(point.heart).map(|prop| prop.id));
            }
        }
        self.scenery.remove_where(|prop| in_the_way.contains(&prop.id));
        in_the_way.len()
    }
}
