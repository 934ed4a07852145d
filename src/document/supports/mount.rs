//! One place on the track that is to be held up, and the room round it.

use glam::{DVec3, Vec3Swizzles};

use super::SupportMember;
use crate::math::{Area, Pose};
use crate::park::{Obstacles, Part};
use crate::track::{Piece, Profile, Section, TrackFrame};

/// Track that is more metres above the ground than this is left to float.
pub const MAX_HEIGHT: f64 = 250.0;
/// How far the spine lies below the rails.
const SPINE_DEPTH: f64 = 0.42;
/// Metres from a member's surface to the riders' envelope, and from its axis to a station.
const RIDER_MARGIN: f64 = 0.15;
const STATION_CLEARANCE: f64 = 0.9;
/// A footer reaches about this far beyond twice its leg's radius.
const FOOTER_REACH: f64 = 0.4;
/// Track this near along the line is what the support holds, so it may touch it.
const HELD_TRACK: f64 = 3.0;
/// A leaning leg's foot is found by this many refinements, since the ground there may slope.
const FOOTING_ITERATIONS: usize = 3;

/// Where a support meets the track.
pub struct Mount<'a> {
    pub heartline: TrackFrame,
    /// With the spine below it, as track is modelled.
    pub rails: Pose,
    pub profile: Profile,
    pub section: Section,
    /// Metres along its piece.
    pub along: f64,
    /// The level direction that points out of the turn.
    pub outward: DVec3,
    /// As [`Piece::start`] counts.
    distance: f64,
    obstacles: &'a Obstacles<'a>,
    /// Grows to hold every member that is tried.
    pub probed: Area,
}

impl<'a> Mount<'a> {
    /// At some metres along a piece.
    pub fn new(piece: &Piece, along: f64, obstacles: &'a Obstacles<'a>) -> Self {
        let frame = piece.span.frame(along);
        let rails = piece.profile.as_modelled(frame.rails(piece.profile));
        let level_right = rails.forward.cross(DVec3::Y).normalize_or(rails.right());
        Self {
            heartline: frame,
            rails,
            profile: piece.profile,
            section: piece.section,
            along,
            outward: level_right * -level_right.dot(frame.curvature).signum(),
            distance: piece.start + along,
            obstacles,
            probed: Area::NOWHERE,
        }
    }

    /// Of the rails, above the ground.
    pub fn height(&self) -> f64 {
        self.obstacles.land.terrain.headroom(self.rails.position)
    }

    pub fn is_in_the_ground(&self) -> bool {
        let headroom = self.obstacles.land.terrain.headroom(self.heartline.pose.position);
        !self.section.is_station() && (self.height() < 0.5 || headroom < self.profile.envelope)
    }

    /// The middle of the spine.
    pub fn spine(&self) -> DVec3 {
        self.rails.position - self.rails.up * SPINE_DEPTH
    }

    /// A tube from `top` to the ground, leaning out by `splay` for each metre that it falls.
    pub fn leg(&self, top: DVec3, splay: DVec3, radius: f64) -> SupportMember {
        let terrain = &self.obstacles.land.terrain;
        let mut foot = top;
        for _ in 0..FOOTING_ITERATIONS {
            let fall = top.y - terrain.height(foot.xz());
            foot = terrain.on_ground((top + splay * fall).xz());
        }
        SupportMember { footed: true, ..SupportMember::tube(top, foot, radius) }
    }

    /// Whether a member can stand, and misses all riders and all but the track that it holds.
    pub fn has_room_for(&mut self, member: &SupportMember) -> bool {
        self.probed =
            self.probed.with(Area::under([member.from, member.to]).widened(2.0 * FOOTER_REACH));
        let is_on_path =
            self.obstacles.has_path_near(member.to.xz(), FOOTER_REACH + 2.0 * member.radius);
        let can_stand =
            !member.footed || (0.0..MAX_HEIGHT).contains(&member.height()) && !is_on_path;
        can_stand
            && self.misses_own_riders(member)
            && self.misses_own_track(member)
            && self.misses_other_coasters(member)
    }

    fn misses_other_coasters(&self, member: &SupportMember) -> bool {
        let others = &self.obstacles.others;
        let ends = [member.from, member.to];
        let meets =
            |part| others.any_beside(part, ends, |profile| clearance(member, part, profile));
        ![Part::Heartline, Part::Track, Part::Stations].into_iter().any(meets)
    }

    /// The distances along the coaster itself at which a part of it comes too near to a member.
    fn own_near(&self, member: &SupportMember, part: Part) -> impl Iterator<Item = f64> {
        let clearance = clearance(member, part, self.profile);
        self.obstacles.own.of(part).beside([member.from, member.to], clearance)
    }

    fn misses_own_riders(&self, member: &SupportMember) -> bool {
        let Profile { envelope, heartline, .. } = self.profile;
        let mut riders = self.own_near(member, Part::Heartline);
        // An envelope may take in the track itself, but riders cannot reach through that.
        let is_under_rails = |end: DVec3| (end - self.rails.position).dot(self.rails.up) < 0.0;
        if envelope > heartline.abs() && is_under_rails(member.from) && is_under_rails(member.to) {
            let shielded = HELD_TRACK + envelope;
            return riders.all(|distance| self.is_within(shielded, distance));
        }
        riders.next().is_none()
    }

    fn misses_own_track(&self, member: &SupportMember) -> bool {
        let is_held = |distance| self.is_within(HELD_TRACK, distance);
        self.own_near(member, Part::Track).all(is_held)
            && self.own_near(member, Part::Stations).all(is_held)
    }

    /// Whether a distance along the coaster is less than `reach` from here.
    fn is_within(&self, reach: f64, distance: f64) -> bool {
        self.obstacles.apart_along_track(distance, self.distance) < reach
    }
}

/// How far a member's axis keeps from a part of a coaster.
fn clearance(member: &SupportMember, part: Part, profile: Profile) -> f64 {
    match part {
        Part::Heartline => profile.envelope + RIDER_MARGIN + member.radius,
        Part::Track => profile.track_radius() + member.radius,
        Part::Stations => STATION_CLEARANCE,
    }
}
