//! A track with its curves worked out, and the route that a train takes along it.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::continuity::shape_spans;
use super::{Profile, Section, Span, Track, TrackFrame, counterparts};
use crate::math::Pose;

/// One piece of the route.
#[derive(Clone, Debug)]
pub struct Leg {
    pub piece: usize,
    pub distances: Range<f64>,
}

/// One piece of a layout, on the route or not.
#[derive(Clone, Debug)]
pub struct Piece {
    /// That of the joint that it starts from.
    pub index: usize,
    /// The distance to its start through all the pieces in order, from the first joint.
    pub start: f64,
    pub section: Section,
    pub profile: Profile,
    /// Shared with the layout that this one was edited from, unless its shape has changed.
    pub span: Arc<Span>,
}

impl Piece {
    /// Whether no edit has come between the two, though they may be numbered differently.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.span, &other.span)
            && self.section == other.section
            && self.profile == other.profile
    }

    /// Between the rails, some metres along it.
    pub fn rails(&self, along: f64) -> Pose {
        self.span.frame(along).rails(self.profile)
    }
}

/// The curves of a [`Track`].
///
/// The route is the unbroken stretch through the first joint, where distance is zero. Pieces
/// that lead up to that joint on unfinished track are at negative distances.
#[derive(Clone, Debug)]
pub struct Layout {
    track: Track,
    profile: Profile,
    /// One for each joint, which is `None` at a gap.
    spans: Vec<Option<Arc<Span>>>,
    pieces: Vec<Piece>,
    route: Vec<Leg>,
    closed: bool,
}

/// A place on the route, by the piece that it is on.
struct RoutePlace<'a> {
    section: Section,
    span: &'a Span,
    /// Metres from the piece's start. Past an open end, this lies outside the piece.
    along: f64,
}

/// One place on a walk along track.
#[derive(Clone, Copy)]
pub struct WalkStep {
    pub distance: f64,
    pub section: Section,
    pub frame: TrackFrame,
}

impl Layout {
    /// Works out every curve.
    pub fn new(track: Track, profile: Profile) -> Self {
        Self::reusing(track, profile, &[])
    }

    /// With the profile of the first type in the catalog.
    #[cfg(test)]
    pub fn standard(track: Track) -> Self {
        Self::new(track, Profile::standard())
    }

    /// The same as [`Layout::new`], but sharing the curves that have not changed.
    pub fn edited(&self, track: Track) -> Self {
        Self::reusing(track, self.profile, &self.spans)
    }

    fn reusing(track: Track, profile: Profile, old: &[Option<Arc<Span>>]) -> Self {
        let spans = shape_spans(&track, old);
        let mut pieces = Vec::with_capacity(spans.len());
        let mut start = 0.0;
        for (index, span) in spans.iter().enumerate() {
            if let Some(span) = span
                && let Some(section) = track.section(index)
            {
                pieces.push(Piece { index, start, section, profile, span: Arc::clone(span) });
                start += span.length();
            }
        }
        let route = trace_route(&spans);
        let closed = track.is_closed();
        Self { track, profile, spans, pieces, route, closed }
    }

    /// The joints that it was worked out from.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// That of its coaster's type.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// Whether it is a circuit, with no gap.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The length of all the pieces.
    pub fn length(&self) -> f64 {
        self.pieces.last().map_or(0.0, |last| last.start + last.span.length())
    }

    /// The curve of a piece, if there is such a piece.
    pub fn span(&self, piece: usize) -> Option<&Span> {
        self.spans.get(piece)?.as_deref()
    }

    /// Every piece, on the route or not.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces whose indices are in a range.
    pub fn stretch(&self, indices: &Range<usize>) -> &[Piece] {
        let first = self.pieces.partition_point(|piece| piece.index < indices.start);
        let rest = &self.pieces[first..];
        &rest[..rest.partition_point(|piece| piece.index < indices.end)]
    }

    /// The pieces that `other` does not have.
    pub fn apart_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Piece> {
        self.pieces.iter().enumerate().filter_map(|(place, piece)| {
            let mut candidates = counterparts(&other.pieces, place, self.pieces.len());
            let is_shared = candidates.any(|candidate| candidate.is_same_as(piece));
            (!is_shared).then_some(piece)
        })
    }

    /// Frames at most `spacing` apart along every piece, each with its distance through the
    /// pieces in order and its section.
    pub fn walk(&self, spacing: f64) -> impl Iterator<Item = WalkStep> {
        self.pieces.iter().flat_map(move |piece| {
            let distances = piece.span.distances(spacing);
            distances.map(|along| WalkStep {
                distance: piece.start + along,
                section: piece.section,
                frame: piece.span.frame(along),
            })
        })
    }

    /// As [`Layout::walk`], but evenly along one stretch, with distances from its start.
    pub fn walk_along(
        &self,
        pieces: &Range<usize>,
        spacing: f64,
    ) -> impl Iterator<Item = WalkStep> + use<'_> {
        let mut ahead = self.stretch(pieces);
        let length: f64 = ahead.iter().map(|piece| piece.span.length()).sum();
        let steps = (length / spacing).ceil().max(2.0);
        let mut passed = 0.0;
        (0..=steps as usize).map(move |step| {
            let along = length * step as f64 / steps;
            while ahead.len() > 1 && along > passed + ahead[0].span.length() {
                passed += ahead[0].span.length();
                ahead = &ahead[1..];
            }
            let frame = ahead[0].span.frame(along - passed);
            WalkStep { distance: along, section: ahead[0].section, frame }
        })
    }

    /// The heartline at a joint.
    pub fn joint_frame(&self, joint: usize) -> TrackFrame {
        let frame = match self.span(joint) {
            Some(leaving) => leaving.frame(0.0),
            None => {
                let arriving =
                    self.span(self.track.before(joint)).expect("every joint touches a piece");
                arriving.frame(arriving.length())
            }
        };
        TrackFrame { pose: self.track.joints()[joint].pose, ..frame }
    }

    /// The pieces that a train can reach, in the order in which it does.
    pub fn route(&self) -> &[Leg] {
        &self.route
    }

    /// Where a piece lies on the route, if it is on it.
    pub fn leg(&self, piece: usize) -> Option<Range<f64>> {
        let index = (piece + self.spans.len() - self.route[0].piece) % self.spans.len();
        self.route.get(index).map(|leg| leg.distances.clone())
    }

    /// The distances at which the route begins and ends.
    pub fn extent(&self) -> Range<f64> {
        self.route[0].distances.start..self.route[self.route.len() - 1].distances.end
    }

    /// The frame on the route. A circuit repeats; past an open end the route runs straight on.
    pub fn frame(&self, distance: f64) -> TrackFrame {
        let RoutePlace { span, along, .. } = self.locate(distance);
        let frame = span.frame(along);
        let overshoot = along - along.clamp(0.0, span.length());
        TrackFrame { pose: frame.pose.advanced(overshoot), ..frame }
    }

    /// Between the rails, at a distance on the route.
    pub fn rails(&self, distance: f64) -> Pose {
        self.frame(distance).rails(self.profile)
    }

    /// The section at a distance on the route.
    pub fn section_at(&self, distance: f64) -> Section {
        self.locate(distance).section
    }

    /// Only the direction of travel on the route, which costs much less than a whole frame.
    pub fn forward(&self, distance: f64) -> DVec3 {
        let RoutePlace { span, along, .. } = self.locate(distance);
        span.forward(along)
    }

    fn locate(&self, distance: f64) -> RoutePlace<'_> {
        let distance = if self.closed { distance.rem_euclid(self.extent().end) } else { distance };
        let index = self.route[1..].partition_point(|leg| leg.distances.start <= distance);
        let leg = &self.route[index];
        RoutePlace {
            section: self.track.section(leg.piece).expect("the route holds only pieces"),
            span: self.span(leg.piece).expect("the route holds only pieces"),
            along: distance - leg.distances.start,
        }
    }
}

/// The pieces that lead up to the first joint, and then those that lead on from it.
fn trace_route(spans: &[Option<Arc<Span>>]) -> Vec<Leg> {
    let ahead = 0..spans.iter().position(Option::is_none).unwrap_or(spans.len());
    let last_gap = spans.iter().rposition(Option::is_none);
    let behind = last_gap.map_or(spans.len(), |gap| gap + 1)..spans.len();
    let length_of = |piece: usize| spans[piece].as_ref().map_or(0.0, |span| span.length());

    let mut start = -behind.clone().fold(0.0, |sum, piece| sum + length_of(piece));
    let mut route = Vec::with_capacity(behind.len() + ahead.len());
    for piece in behind.chain(ahead) {
        let end = start + length_of(piece);
        route.push(Leg { piece, distances: start..end });
        start = end;
    }
    route
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;
    use crate::track::Bend;
    use crate::track::testing::{any_track, assert_near, bend, circle, seeded, track_of};

    fn lone_turn() -> Layout {
        let straight = Bend::straight(10.0);
        Layout::standard(track_of(&[straight, bend(45.0, 0.0, 0.0, 12.0), straight]))
    }

    #[test]
    fn equal_turns_make_a_true_circle() {
        let layout = Layout::standard(circle(20.0, 0.0));
        assert_near(layout.length(), 20.0 * TAU, 1e-3);
        for metre in 0..500 {
            let radius = 1.0 / layout.frame(f64::from(metre)).curvature.length();
            assert_near(radius, 20.0, 0.01);
        }
    }

    #[test]
    fn straights_stay_straight_beside_a_turn() {
        let layout = lone_turn();
        for piece in [0, 2] {
            for frame in layout.span(piece).unwrap().frames(0.5) {
                assert_near(frame.curvature, DVec3::ZERO, 1e-9);
            }
        }
    }

    #[test]
    fn a_lone_turn_eases_in_and_out() {
        let mean_curvature = 45_f64.to_radians() / 12.0;
        let relative = |frame: TrackFrame| frame.curvature.dot(frame.pose.right()) / mean_curvature;
        let turning: Vec<f64> = lone_turn().span(1).unwrap().frames(0.1).map(relative).collect();
        assert!(turning.iter().all(|rate| (-1e-9..1.5).contains(rate)), "{turning:?}");
        assert!(turning[turning.len() / 2] > 1.3);
    }

    #[test]
    fn a_level_turn_stays_level_before_a_climb() {
        let turn = bend(45.0, 0.0, 0.0, 12.0);
        let layout = Layout::standard(track_of(&[turn, turn, bend(0.0, 45.0, 0.0, 12.0)]));
        for frame in layout.span(1).unwrap().frames(0.5) {
            assert_near(frame.pose.forward.y, 0.0, 1e-9);
        }
    }

    #[test]
    fn joints_are_continuous_in_position_attitude_curvature_and_roll_rate() {
        seeded(200, any_track(), |track| {
            let layout = Layout::standard(track);
            for leg in &layout.route()[1..] {
                let before = layout.frame(leg.distances.start - 1e-9);
                let after = layout.frame(leg.distances.start + 1e-9);
                assert_near(before.pose.position, after.pose.position, 1e-6);
                assert_near(before.pose.forward, after.pose.forward, 1e-6);
                assert_near(before.pose.up, after.pose.up, 1e-6);
                assert_near(before.curvature, after.curvature, 1e-6);
                assert_near(before.roll_rate, after.roll_rate, 1e-6);
            }
        });
    }

    #[test]
    fn distance_is_true_length_and_the_frame_turns_at_its_stated_rates() {
        const STRIDE: f64 = 0.37;
        const DELTA: f64 = 1e-3;
        seeded(100, any_track(), |track| {
            let layout = Layout::standard(track);
            for step in 1..(layout.length() / STRIDE) as usize {
                let distance = step as f64 * STRIDE;
                let frame = layout.frame(distance);
                let before = layout.frame(distance - DELTA / 2.0).pose;
                let after = layout.frame(distance + DELTA / 2.0).pose;
                assert_near(before.position.distance(after.position) / DELTA, 1.0, 2e-3);
                assert_near((after.forward - before.forward) / DELTA, frame.curvature, 2e-3);
                let roll = (after.up - before.up).dot(frame.pose.right());
                assert_near(roll / DELTA, frame.roll_rate, 0.01);
            }
        });
    }
}
