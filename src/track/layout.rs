//! A track with its curves worked out, and the route that a train takes along it.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::span::natural_curvatures;
use super::{Frame, Profile, Section, Span, Track};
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

/// What the item at `index` of a list of `count` may have been before an edit, which leaves
/// items at the same place from one end or from the other.
pub fn counterparts<T>(old: &[T], index: usize, count: usize) -> impl Iterator<Item = &T> {
    [index, (index + old.len()).wrapping_sub(count)].into_iter().filter_map(|at| old.get(at))
}

/// The curves of a [`Track`].
///
/// The route is the unbroken stretch through the first joint, where distance is zero. Pieces
/// that lead up to that joint on unfinished track are at negative distances.
#[derive(Clone, Debug)]
pub struct Layout {
    track: Track,
    profile: Profile,
    spans: Vec<Option<Arc<Span>>>,
    pieces: Vec<Piece>,
    route: Vec<Leg>,
    closed: bool,
}

impl Layout {
    pub fn new(track: Track, profile: Profile) -> Self {
        Self::reusing(track, profile, &[])
    }

    #[cfg(test)]
    pub fn standard(track: Track) -> Self {
        Self::new(track, Profile::standard())
    }

    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// Between the rails, at a distance on the route.
    pub fn rails(&self, distance: f64) -> Pose {
        self.frame(distance).rails(self.profile)
    }

    /// The same as [`Layout::new`], but sharing the curves that have not changed.
    pub fn edited(&self, track: Track) -> Self {
        Self::reusing(track, self.profile, &self.spans)
    }

    fn reusing(track: Track, profile: Profile, old: &[Option<Arc<Span>>]) -> Self {
        let (spans, mut passed) = (shape_spans(&track, old), 0.0);
        let piece = |(index, span): (usize, &Option<Arc<Span>>)| {
            let (start, span) = (passed, span.clone()?);
            passed += span.length();
            Some(Piece { index, start, section: track.section(index)?, profile, span })
        };
        let pieces = spans.iter().enumerate().filter_map(piece).collect();
        Self {
            closed: track.is_closed(),
            route: trace_route(&spans),
            track,
            profile,
            spans,
            pieces,
        }
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn span(&self, piece: usize) -> Option<&Span> {
        self.spans.get(piece)?.as_deref()
    }

    /// Every piece, on the route or not, with its index.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, Section, &Span)> {
        self.pieces.iter().map(|piece| (piece.index, piece.section, &*piece.span))
    }

    pub fn all(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces that `other` does not have.
    pub fn apart_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Piece> {
        let is_new = move |(place, piece): &(usize, &Piece)| {
            !counterparts(&other.pieces, *place, self.pieces.len()).any(|old| old.is_same_as(piece))
        };
        self.pieces.iter().enumerate().filter(is_new).map(|(_, piece)| piece)
    }

    /// Frames at most `spacing` apart along every piece, each with its section and its distance
    /// through the pieces in order.
    pub fn walk(&self, spacing: f64) -> impl Iterator<Item = (f64, Section, Frame)> {
        let mut passed = 0.0;
        self.pieces().flat_map(move |(_, section, span)| {
            let (start, count) = (passed, (span.length() / spacing).ceil().max(1.0));
            passed += span.length();
            (0..).zip(span.frames(spacing)).map(move |(index, frame)| {
                (start + span.length() * f64::from(index) / count, section, frame)
            })
        })
    }

    /// As [`Layout::walk`], but evenly along one stretch, with distances from its start.
    pub fn walk_along(
        &self,
        pieces: &Range<usize>,
        spacing: f64,
    ) -> impl Iterator<Item = (f64, Section, Frame)> + use<'_> {
        let stretch: Vec<_> = self.pieces().filter(|(piece, ..)| pieces.contains(piece)).collect();
        let length: f64 = stretch.iter().map(|(.., span)| span.length()).sum();
        let (count, mut piece, mut passed) = ((length / spacing).ceil().max(2.0), 0, 0.0);
        (0..=count as usize).map(move |index| {
            let along = length * index as f64 / count;
            while piece + 1 < stretch.len() && along > passed + stretch[piece].2.length() {
                (passed, piece) = (passed + stretch[piece].2.length(), piece + 1);
            }
            (along, stretch[piece].1, stretch[piece].2.frame(along - passed))
        })
    }

    /// The length of all the pieces.
    pub fn length(&self) -> f64 {
        self.pieces.last().map_or(0.0, |last| last.start + last.span.length())
    }

    pub fn route(&self) -> &[Leg] {
        &self.route
    }

    /// Where a piece lies on the route, if it is on it.
    pub fn leg(&self, piece: usize) -> Option<Range<f64>> {
        let index = (piece + self.spans.len() - self.route[0].piece) % self.spans.len();
        self.route.get(index).map(|leg| leg.distances.clone())
    }

    /// The heartline at a joint.
    pub fn joint_frame(&self, joint: usize) -> Frame {
        let arriving = || self.span(self.track.before(joint)).map(|span| span.frame(span.length()));
        let frame = self.span(joint).map(|span| span.frame(0.0)).or_else(arriving);
        Frame {
            pose: self.track.joints()[joint].pose,
            ..frame.expect("every joint touches a piece")
        }
    }

    /// The distances at which the route begins and ends.
    pub fn extent(&self) -> Range<f64> {
        self.route[0].distances.start..self.route[self.route.len() - 1].distances.end
    }

    /// The frame on the route. A circuit repeats; past an open end the route runs straight on.
    pub fn frame(&self, distance: f64) -> Frame {
        let (_, span, along) = self.locate(distance);
        let mut frame = span.frame(along);
        frame.pose = frame.pose.advanced(along - along.clamp(0.0, span.length()));
        frame
    }

    /// The section and the direction of travel on the route.
    pub fn section_and_forward(&self, distance: f64) -> (Section, DVec3) {
        let (section, span, along) = self.locate(distance);
        (section, span.forward(along))
    }

    fn locate(&self, distance: f64) -> (Section, &Span, f64) {
        let distance = if self.closed { distance.rem_euclid(self.extent().end) } else { distance };
        let leg = &self.route[self.route[1..].partition_point(|l| l.distances.start <= distance)];
        let (section, span) = (self.track.section(leg.piece).zip(self.span(leg.piece)))
            .expect("the route holds only pieces");
        (section, span, distance - leg.distances.start)
    }
}

/// Gives each joint the rates of bend and roll that its two pieces agree on.
fn shape_spans(track: &Track, old: &[Option<Arc<Span>>]) -> Vec<Option<Arc<Span>>> {
    let joints = track.joints();
    let indices = 0..joints.len();
    let ends = |i: usize| joints[i].piece.map(|_| (&joints[i].pose, &joints[track.after(i)].pose));

    let natural: Vec<_> =
        indices.clone().map(|i| ends(i).map(|(a, b)| natural_curvatures(a, b))).collect();
    let curvature = |i: usize| {
        let agreed = || agree(natural[track.before(i)].map(|k| k[1]), natural[i].map(|k| k[0]));
        joints[i].rates.map_or_else(agreed, |rates| {
            rates.curvature.reject_from_normalized(joints[i].pose.forward)
        })
    };
    let span = |i: usize| {
        let ((start, end), curvatures) = (ends(i)?, [i, track.after(i)].map(curvature));
        let mut kept = counterparts(old, i, joints.len()).flatten();
        let kept = kept.find(|span| span.ends == ([*start, *end], curvatures));
        Some(kept.cloned().unwrap_or_else(|| Arc::new(Span::new(start, end, curvatures))))
    };
    let mut spans: Vec<_> = indices.map(span).collect();

    let rolls: Vec<_> =
        spans.iter().map(|span| span.as_ref().map(|s| DVec3::X * s.mean_roll_rate())).collect();
    for (i, span) in spans.iter_mut().enumerate() {
        if let Some(span) = span {
            let agreed = |joint: usize| agree(rolls[track.before(joint)], rolls[joint]).x;
            let rate = |joint: usize| joints[joint].rates.map_or(agreed(joint), |rates| rates.roll);
            let rates = [i, track.after(i)].map(rate);
            if span.roll_rates != Some(rates) {
                Arc::make_mut(span).set_roll_rates(rates);
            }
        }
    }
    spans
}

/// The smaller of two rates where they point the same way, falling to zero where they do not.
/// So straights stay straight, equal turns make a true arc, and a lone turn eases in and out.
fn agree(arriving: Option<DVec3>, leaving: Option<DVec3>) -> DVec3 {
    let (Some(a), Some(b)) = (arriving, leaving) else {
        return arriving.or(leaving).unwrap_or_default();
    };
    let ratio = |part: f64, whole: f64| (part / whole.max(1e-24)).clamp(0.0, 1.0);
    let smallest_between = a.lerp(b, ratio(a.dot(a - b), a.distance_squared(b)));
    smallest_between * ratio(a.dot(b), a.length_squared().min(b.length_squared()))
}

fn trace_route(spans: &[Option<Arc<Span>>]) -> Vec<Leg> {
    let length = |piece: usize| spans[piece].as_ref().map(|span| (piece, span.length()));
    let ahead: Vec<_> = (0..spans.len()).map_while(length).collect();
    let mut behind: Vec<_> = (ahead.len()..spans.len()).rev().map_while(length).collect();
    behind.reverse();
    let mut distance = -behind.iter().fold(0.0, |sum, (_, length)| sum + length);
    let leg = |(piece, length)| {
        let start = distance;
        distance += length;
        Leg { piece, distances: start..distance }
    };
    behind.into_iter().chain(ahead).map(leg).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::Bend;
    use crate::track::testing::{any_track, bend, circle, seeded, track_of};

    #[test]
    fn equal_turns_make_a_true_circle() {
        let layout = Layout::standard(circle(20.0, 0.0));
        assert!((layout.length() - 20.0 * std::f64::consts::TAU).abs() < 1e-3);
        for step in 0..500 {
            let radius = 1.0 / layout.frame(step as f64).curvature.length();
            assert!((radius - 20.0).abs() < 0.01, "radius {radius}");
        }
    }

    #[test]
    fn a_lone_turn_eases_between_straights_that_stay_straight() {
        let straight = Bend::straight(10.0);
        let layout = Layout::standard(track_of(&[straight, bend(45.0, 0.0, 0.0, 12.0), straight]));
        for piece in [0, 2] {
            let span = layout.span(piece).unwrap();
            assert!(span.frames(0.5).all(|frame| frame.curvature.length() < 1e-9));
        }
        let mean = 45_f64.to_radians() / 12.0;
        let turning: Vec<f64> = (layout.span(1).unwrap().frames(0.1))
            .map(|frame| frame.curvature.dot(frame.pose.right()) / mean)
            .collect();
        assert!(turning.iter().all(|&rate| (-1e-9..1.5).contains(&rate)), "{turning:?}");
        assert!(turning[turning.len() / 2] > 1.3);
    }

    #[test]
    fn a_level_turn_stays_level_before_a_climb() {
        let turn = bend(45.0, 0.0, 0.0, 12.0);
        let layout = Layout::standard(track_of(&[turn, turn, bend(0.0, 45.0, 0.0, 12.0)]));
        assert!(layout.span(1).unwrap().frames(0.5).all(|f| f.pose.forward.y.abs() < 1e-9));
    }

    #[test]
    fn joints_are_continuous_in_position_attitude_curvature_and_roll_rate() {
        seeded(200, any_track(), |track| {
            let layout = Layout::standard(track);
            for leg in &layout.route()[1..] {
                let [a, b] = [-1e-9, 1e-9].map(|side| layout.frame(leg.distances.start + side));
                assert!(a.pose.position.distance(b.pose.position) < 1e-6);
                assert!(a.pose.forward.distance(b.pose.forward) < 1e-6);
                assert!(a.pose.up.distance(b.pose.up) < 1e-6);
                assert!(a.curvature.distance(b.curvature) < 1e-6);
                assert!((a.roll_rate - b.roll_rate).abs() < 1e-6);
            }
        });
    }

    #[test]
    fn distance_is_true_length_and_the_frame_turns_at_its_stated_rates() {
        seeded(100, any_track(), |track| {
            let layout = Layout::standard(track);
            for step in 1..(layout.length() / 0.37) as usize {
                let [a, mid, b] = [-5e-4, 0.0, 5e-4].map(|d| layout.frame(step as f64 * 0.37 + d));
                assert!((a.pose.position.distance(b.pose.position) / 1e-3 - 1.0).abs() < 2e-3);
                assert!(((b.pose.forward - a.pose.forward) / 1e-3).distance(mid.curvature) < 2e-3);
                let roll_rate = (b.pose.up - a.pose.up).dot(mid.pose.right()) / 1e-3;
                assert!((roll_rate - mid.roll_rate).abs() < 0.01, "{roll_rate} {mid:?}");
            }
        });
    }
}
