//! What stands in some part of the park, indexed so that what is near a place is quickly found.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Land;
use super::bore::Bore;
use super::path_index::{PATH_HEADROOM, PathIndex};
use super::props_in_the_way::Riders;
use super::site::{Site, ground_of};
use super::track_points::{Neighbours, Part, TrackPoints};
use crate::math::Area;
use crate::track::Layout;

/// Rails that are too low to pass over a path must be this many metres beside it.
const PATH_VERGE: f64 = 0.5;
/// Bridges and stairs are looked for under track that is less than these metres above the ground.
const HIGHEST_DECK: f64 = 25.0;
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
        let riders = Riders { profile: self.own.profile, heart, margin };
        let mut props = self.land.scenery.near(Area::around(heart.xz(), riders.reach()));
        props.any(|prop| riders.meet(prop, self.land))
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
