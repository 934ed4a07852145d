//! What a line has to keep clear of: the ground, paths, other coasters and itself.

use glam::{DVec3, Vec3Swizzles};

use super::line::{KnotFrame, Line};
use crate::math::{Area, PointIndex};
use crate::park::{CoasterGeometry, Land, PATH_HEADROOM, PathIndex, Site, Terrain};
use crate::shaping::limits::lowest_heartline;
use crate::track::Profile;

/// Metres more than a test run asks for, from the ground and from other track.
const GROUND_MARGIN: f64 = 0.5;
const TRACK_MARGIN: f64 = 0.8;
/// A station needs this share of its half width more than plain track does.
const STATION_MARGIN: f64 = 0.6875;
/// Track is looked for from these metres beyond its clearance, since a step may close that gap.
const LOOKOUT: f64 = 2.5;
/// Track within this many metres along the line is a knot's own.
const OWN_TRACK_REACH: f64 = 13.0;
/// Two tracks cross, and do not run side by side, if the sine of their angle is above this.
const MIN_CROSSING_SINE: f64 = 0.3;

/// Takes a hill out of the floors where a line goes deep into it, which asks for a tunnel.
fn tunnel_through_hills(floors: &mut [f64], points: &[DVec3], terrain: &Terrain) {
    /// Metres under the ground.
    const DEEP: f64 = 3.0;
    let mut start = 0;
    while start < points.len() {
        let length =
            (start..points.len()).take_while(|&index| points[index].y < floors[index]).count();
        let end = start + length;
        if points[start..end].iter().any(|&point| terrain.headroom(point) < -DEEP) {
            let portals = [start.saturating_sub(1), end.min(points.len() - 1)];
            let portal_floor = floors[portals[0]].min(floors[portals[1]]);
            for floor in &mut floors[start..end] {
                *floor = floor.min(portal_floor);
            }
        }
        start = end + 1;
    }
}

/// The part of a park that is not the coaster in hand.
pub struct Grounds<'a> {
    others: Vec<&'a CoasterGeometry>,
    /// With no scenery, which makes way for new track.
    land: Land,
    posts: PointIndex<Post>,
    profile: Profile,
}

/// A point of track that is to be kept away from.
#[derive(Clone, Copy)]
struct Post {
    position: DVec3,
    forward: DVec3,
    clearance: f64,
    /// Metres along the line, if it is on it.
    distance: Option<f64>,
    gives_way: bool,
}

/// A knot must move at least some metres in a direction; fewer than none if it has room to spare.
pub struct Push {
    pub knot: usize,
    pub direction: DVec3,
    pub metres: f64,
}

impl<'a> Grounds<'a> {
    /// For a coaster with this profile.
    pub fn new(others: Vec<&'a CoasterGeometry>, land: &Land, profile: Profile) -> Self {
        let mut posts = Vec::new();
        for piece in others.iter().flat_map(|other| other.layout.pieces()) {
            let clearance = clearance(profile, piece.profile, piece.section.is_station());
            for point in &piece.span.table().clearance_points {
                let position = point.heart;
                let forward = point.up.cross(point.right);
                posts.push((
                    position,
                    Post { position, forward, clearance, distance: None, gives_way: false },
                ));
            }
        }
        let land = Land { scenery: Default::default(), ..land.clone() };
        Self { others, land, posts: PointIndex::from_iter(posts), profile }
    }

    pub fn site(&self) -> Site<'_> {
        Site::among(self.others.clone(), &self.land)
    }

    /// Whether another coaster comes within some metres of a point.
    pub fn has_track_near(&self, point: DVec3, metres: f64) -> bool {
        self.posts.has_near(point, metres)
    }

    /// The lowest that a heartline should be at each of some points.
    pub fn floors(&self, points: &[DVec3]) -> Vec<f64> {
        let area = points.iter().map(|point| Area::around(point.xz(), LOOKOUT)).collect();
        let paths = PathIndex::within(area, &self.land);
        let floor_under = |&point: &DVec3| {
            let ground = point.y - self.land.terrain.headroom(point);
            let floor = if paths.has_near(point.xz(), LOOKOUT) {
                ground + PATH_HEADROOM + self.profile.heartline.abs()
            } else {
                lowest_heartline(self.profile, ground)
            };
            floor + GROUND_MARGIN
        };
        let mut floors: Vec<f64> = points.iter().map(floor_under).collect();
        tunnel_through_hills(&mut floors, points, &self.land.terrain);
        floors
    }

    /// What keeps each free knot off the track that is nearest to it.
    pub fn pushes(&self, line: &Line, frames: &[KnotFrame]) -> Vec<Push> {
        let own = own_posts(line, frames);
        let encounters: Vec<Encounter> = (0..frames.len())
            .filter(|&knot| line.knots[knot].is_free())
            .filter_map(|knot| self.encounter(knot, line, frames, &own))
            .collect();

        let mut pushes = Vec::with_capacity(encounters.len());
        for meeting in encounters.chunk_by(|a, b| a.knot + 1 == b.knot) {
            // All the knots of one crossing must go to the same side.
            let closest = meeting.iter().min_by(|a, b| a.room().total_cmp(&b.room()));
            let across = closest.and_then(Encounter::across);
            pushes.extend(meeting.iter().filter_map(|encounter| encounter.push(across)));
        }
        pushes
    }

    fn encounter(
        &self,
        knot: usize,
        line: &Line,
        frames: &[KnotFrame],
        own: &PointIndex<Post>,
    ) -> Option<Encounter> {
        let frame = frames[knot];
        let profile = line.layout.profile();
        let radius = clearance(profile, profile, true) + LOOKOUT;
        let is_elsewhere = |post: &Post| {
            let apart =
                post.distance.map_or(f64::INFINITY, |distance| (distance - frame.distance).abs());
            apart > OWN_TRACK_REACH && !is_across_the_seam(apart, line, frames)
        };
        let position = frame.pose.position;
        let near = own
            .near(position, radius)
            .filter(is_elsewhere)
            .chain(self.posts.near(position, radius));
        let encounters = near.map(|post| Encounter { knot, frame, post });
        encounters.filter(|each| each.room() < LOOKOUT).min_by(|a, b| a.room().total_cmp(&b.room()))
    }
}

/// Whether two knots that are some metres apart along a circuit are near by way of its station.
fn is_across_the_seam(apart: f64, line: &Line, frames: &[KnotFrame]) -> bool {
    let first_piece = line.knots[0].place().and_then(|place| line.layout.span(place.piece));
    let repeated = first_piece.map_or(0.0, |span| span.length());
    let lap = frames[frames.len() - 1].distance - repeated;
    line.is_closed && (lap - apart).abs() <= OWN_TRACK_REACH
}

fn clearance(own: Profile, other: Profile, is_station: bool) -> f64 {
    let for_station = if is_station { STATION_MARGIN * other.station.half_width } else { 0.0 };
    own.separation_from(other) + TRACK_MARGIN + for_station
}

fn own_posts(line: &Line, frames: &[KnotFrame]) -> PointIndex<Post> {
    let profile = line.layout.profile();
    let post = |(index, frame): (usize, &KnotFrame)| {
        let post = Post {
            position: frame.pose.position,
            forward: frame.pose.forward,
            clearance: clearance(profile, profile, line.is_in_station(index)),
            distance: Some(frame.distance),
            gives_way: line.knots[index].is_free(),
        };
        (post.position, post)
    };
    frames.iter().enumerate().map(post).collect()
}

/// A knot, and the track that comes nearest to it.
struct Encounter {
    knot: usize,
    frame: KnotFrame,
    post: Post,
}

impl Encounter {
    fn offset(&self) -> DVec3 {
        self.frame.pose.position - self.post.position
    }

    /// Metres to spare.
    fn room(&self) -> f64 {
        self.offset().length() - self.post.clearance
    }

    /// Of two knots in just the same place, one must go each way.
    fn tie_break(&self) -> DVec3 {
        let is_earlier = self.post.distance.is_none_or(|distance| self.frame.distance < distance);
        DVec3::new(0.03, 0.1, 0.02) * if is_earlier { 1.0 } else { -1.0 }
    }

    /// Square to both tracks and toward the knot's own side, if they cross.
    fn across(&self) -> Option<DVec3> {
        let normal = self.frame.pose.forward.cross(self.post.forward);
        let side = normal.dot(self.offset() + self.tie_break()).signum();
        (normal.length() > MIN_CROSSING_SINE).then(|| normal.normalize() * side)
    }

    fn push(&self, across: Option<DVec3>) -> Option<Push> {
        let offset = self.offset();
        let aside = || {
            (offset + self.tie_break())
                .reject_from_normalized(self.frame.pose.forward)
                .try_normalize()
        };
        let direction = across.or_else(aside)?;
        let beside = offset.reject_from_normalized(direction).length_squared();
        let needed = (self.post.clearance.powi(2) - beside).sqrt();
        let share = if self.post.gives_way { 0.5 } else { 1.0 };
        let metres = (needed - offset.dot(direction)) * share;
        needed.is_finite().then_some(Push { knot: self.knot, direction, metres })
    }
}
