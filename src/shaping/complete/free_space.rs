//! A cheap check that new track would miss everything, before it is worth a test run.

use glam::DVec3;

use super::connector::Connector;
use crate::math::{Area, PointIndex};
use crate::park::bore::MIN_RAIL_HEIGHT;
use crate::park::{Obstacles, Part, Site, own_track_reach};
use crate::shaping::pen::Pen;
use crate::shaping::ribbon::{RibbonPoint, length_of};
use crate::track::{Layout, Profile};

/// The metres that new track leaves between its riders and other track, stations, the ground
/// and scenery. They are more than a test run asks for, since fitting moves the line a little.
const TRACK_MARGIN: f64 = 0.2;
const STATION_MARGIN: f64 = 0.5;
const GROUND_MARGIN: f64 = 0.3;
const SCENERY_MARGIN: f64 = 0.2;
/// The track that new track joins counts as its own for this many metres more than it will later.
const OWN_TRACK_MARGIN: f64 = 1.0;
/// A pen's points are so dense that one in this many will do.
const PEN_POINT_STEP: usize = 3;

/// Metres along new track to each side of the gap; infinite where it is not yet joined.
#[derive(Clone, Copy)]
struct FromEnds {
    near: f64,
    far: f64,
}

/// The room round a coaster with a gap.
pub struct FreeSpace<'a> {
    obstacles: Obstacles<'a>,
    profile: Profile,
    /// The gap's distance from the first joint, and the length of all the track.
    gap_at: f64,
    length: f64,
}

impl<'a> FreeSpace<'a> {
    /// Indexes all that stands on the site.
    pub fn new(layout: &'a Layout, site: &'a Site<'a>) -> Self {
        Self {
            obstacles: Obstacles::within(Area::EVERYWHERE, layout, site),
            profile: layout.profile(),
            gap_at: layout.extent().end,
            length: layout.length(),
        }
    }

    /// Whether there is room for what a pen drew from the near side of the gap.
    pub fn admits_departure(&self, pen: &Pen) -> bool {
        self.admits_ribbon(&pen.points, |along| FromEnds { near: along, far: f64::INFINITY })
    }

    /// Whether there is room for what a pen drew backward from the far side.
    pub fn admits_approach(&self, pen: &Pen) -> bool {
        self.admits_ribbon(&pen.points, |along| FromEnds { near: f64::INFINITY, far: along })
    }

    /// Whether there is room for a connector between the two, and it misses them and itself.
    pub fn admits_connector(&self, departure: &Pen, connector: &Connector, approach: &Pen) -> bool {
        let before = length_of(&departure.points);
        let after = length_of(&approach.points);
        let has_room = connector.measured_points().all(|(heart, along)| {
            let from_ends =
                FromEnds { near: before + along, far: after + connector.length() - along };
            self.admits(heart, from_ends)
        });
        has_room && !self.crosses_itself(departure, connector, approach)
    }

    fn admits_ribbon(&self, points: &[RibbonPoint], from_ends: impl Fn(f64) -> FromEnds) -> bool {
        let mut along = 0.0;
        points.array_windows().all(|[before, point]| {
            along += before.position.distance(point.position);
            let rails = point.position - point.up * self.profile.heartline;
            self.admits(point.position, from_ends(along))
                && self.obstacles.land.terrain.headroom(rails) > MIN_RAIL_HEIGHT
        })
    }

    fn admits(&self, heart: DVec3, from_ends: FromEnds) -> bool {
        self.obstacles.land.terrain.headroom(heart) > self.profile.envelope + GROUND_MARGIN
            && !self.meets_own_track(heart, from_ends)
            && !self.meets_other_track(heart)
            && !self.obstacles.meets_station(heart, STATION_MARGIN)
            && !self.obstacles.meets_scenery(heart, SCENERY_MARGIN)
    }

    /// How far a new heartline keeps from that of a coaster with this profile.
    fn separation_from(&self, other: Profile) -> f64 {
        self.profile.separation_from(other) + TRACK_MARGIN
    }

    fn meets_own_track(&self, heart: DVec3, from_ends: FromEnds) -> bool {
        let reach = own_track_reach(self.profile) + OWN_TRACK_MARGIN;
        // The nudge keeps the very ends from rounding to a whole lap away.
        let round_the_ring = |metres: f64| (metres + 1e-6).rem_euclid(self.length);
        let separation = self.separation_from(self.profile);
        self.obstacles.own.of(Part::Heartline).any_near(heart, separation, |distance| {
            let by_near_side = round_the_ring(self.gap_at - distance) + from_ends.near;
            let by_far_side = round_the_ring(distance - self.gap_at) + from_ends.far;
            by_near_side.min(by_far_side) >= reach
        })
    }

    fn meets_other_track(&self, heart: DVec3) -> bool {
        self.obstacles.others.any_near(Part::Heartline, heart, |other| self.separation_from(other))
    }

    fn crosses_itself(&self, departure: &Pen, connector: &Connector, approach: &Pen) -> bool {
        // Each point is labelled with about its distance from the connector's start.
        let before = back_from_tip(departure).map(|(point, back)| (point, -back));
        let after = back_from_tip(approach).map(|(point, back)| (point, connector.length() + back));
        let index: PointIndex = connector.measured_points().chain(before).chain(after).collect();
        let separation = self.separation_from(self.profile);
        let reach = own_track_reach(self.profile);
        connector.measured_points().any(|(point, along)| {
            index.any_near(point, separation, |other| (other - along).abs() > reach)
        })
    }
}

/// Some of a pen's points, each with how far it is from where the pen ended.
fn back_from_tip(pen: &Pen) -> impl Iterator<Item = (DVec3, f64)> {
    let points = pen.points.iter().step_by(PEN_POINT_STEP);
    points.map(|point| (point.position, point.position.distance(pen.pose.position)))
}
