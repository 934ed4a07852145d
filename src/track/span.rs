//! The curve of one piece: a quintic Hermite heartline, a frame carried along it, and roll
//! added to that frame.

use std::sync::OnceLock;

use glam::DVec3;

use super::TrackFrame;
use super::quintic::{Boundary, Quintic};
use super::span_table::SpanTable;
use crate::math::Pose;

/// Metres between the knots that turn distance into the curve's parameter.
const KNOT_SPACING: f64 = 0.75;
const MIN_KNOT_INTERVALS: usize = 12;
const MAX_KNOT_INTERVALS: usize = 256;
/// A cubic from 0 to 1 never turns back while its end slopes are at most this.
const MAX_MONOTONE_SLOPE: f64 = 3.0;

/// Something that a piece has at each of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ends<T> {
    pub start: T,
    pub end: T,
}

/// An entry of the arc-length table. Knots are evenly spaced in the curve's parameter.
#[derive(Clone, Copy, Debug)]
struct Knot {
    distance: f64,
    /// Metres of heartline per unit of the parameter.
    speed: f64,
    /// The start's pose, carried here without rolling.
    unrolled: Pose,
}

/// The curve of one piece, measured by distance along its heartline.
#[derive(Clone, Debug)]
pub struct Span {
    heartline: Quintic<DVec3>,
    knots: Vec<Knot>,
    /// The whole roll from end to end.
    twist: f64,
    /// The roll at each share of the length.
    roll: Quintic<f64>,
    /// What it was made from, so that an edit can tell whether it still holds.
    poses: Ends<Pose>,
    curvatures: Ends<DVec3>,
    roll_rates: Option<Ends<f64>>,
    table: OnceLock<SpanTable>,
}

impl Span {
    /// The curve between two joints, with the given curvature at each, rolling evenly.
    pub(super) fn new(poses: Ends<Pose>, curvatures: Ends<DVec3>) -> Self {
        let speed = fair_length(&poses);
        let boundary = |pose: &Pose, curvature: DVec3| Boundary {
            value: pose.position,
            first: pose.forward * speed,
            second: curvature * speed * speed,
        };
        let heartline = Quintic::hermite(
            boundary(&poses.start, curvatures.start),
            boundary(&poses.end, curvatures.end),
        );
        let knots = knots(&heartline, Knot { distance: 0.0, speed, unrolled: poses.start });
        let twist = knots[knots.len() - 1].unrolled.roll_to(poses.end.up);
        Self {
            heartline,
            knots,
            twist,
            roll: Quintic::ramp(twist),
            poses,
            curvatures,
            roll_rates: None,
            table: OnceLock::new(),
        }
    }

    /// The curve between two joints that are pinned to these frames.
    pub fn between(start: &TrackFrame, end: &TrackFrame) -> Self {
        let poses = Ends { start: start.pose, end: end.pose };
        let mut span = Self::new(poses, Ends { start: start.curvature, end: end.curvature });
        span.set_roll_rates(Ends { start: start.roll_rate, end: end.roll_rate });
        span
    }

    pub(super) fn is_made_from(&self, poses: &Ends<Pose>, curvatures: &Ends<DVec3>) -> bool {
        self.poses == *poses && self.curvatures == *curvatures
    }

    pub(super) fn has_roll_rates(&self, rates: Ends<f64>) -> bool {
        self.roll_rates == Some(rates)
    }

    /// Eases the roll to these rates at the two ends.
    pub(super) fn set_roll_rates(&mut self, rates: Ends<f64>) {
        let length = self.length();
        self.roll = Quintic::hermite(
            Boundary { value: 0.0, first: rates.start * length, second: 0.0 },
            Boundary { value: self.twist, first: rates.end * length, second: 0.0 },
        );
        self.roll_rates = Some(rates);
        self.table = OnceLock::new();
    }

    pub(super) fn mean_roll_rate(&self) -> f64 {
        self.twist / self.length()
    }

    /// Metres of heartline.
    pub fn length(&self) -> f64 {
        self.knots[self.knots.len() - 1].distance
    }

    /// The frame `distance` metres from the start, held to the piece's ends.
    pub fn frame(&self, distance: f64) -> TrackFrame {
        let (knot, t) = self.locate(distance);
        let velocity = self.heartline.derivative(t);
        let unrolled = knot.unrolled.carried(self.heartline.value(t), velocity.normalize_or_zero());
        let bending = self.heartline.second_derivative(t).reject_from_normalized(unrolled.forward);
        let share = (distance / self.length()).clamp(0.0, 1.0);
        TrackFrame {
            pose: unrolled.rolled(self.roll.value(share)),
            curvature: bending / velocity.length_squared().max(1e-12),
            roll_rate: self.roll.derivative(share) / self.length(),
        }
    }

    /// The curve at short steps, worked out when it is first asked for.
    pub fn table(&self) -> &SpanTable {
        self.table.get_or_init(|| SpanTable::new(self.length(), |along| self.frame(along)))
    }

    /// Only the direction of travel, which costs much less than a whole frame.
    pub fn forward(&self, distance: f64) -> DVec3 {
        let (_, t) = self.locate(distance);
        self.heartline.derivative(t).normalize_or_zero()
    }

    /// Evenly spaced distances from end to end, at most `spacing` apart.
    pub fn distances(&self, spacing: f64) -> impl Iterator<Item = f64> + use<> {
        let length = self.length();
        let steps = (length / spacing).ceil().max(1.0);
        (0..=steps as usize).map(move |step| length * step as f64 / steps)
    }

    /// The frames at those [`Span::distances`].
    pub fn frames(&self, spacing: f64) -> impl Iterator<Item = TrackFrame> {
        self.distances(spacing).map(|distance| self.frame(distance))
    }

    /// The knot at or before `distance`, and the curve's parameter at `distance`, by cubic
    /// Hermite interpolation.
    fn locate(&self, distance: f64) -> (&Knot, f64) {
        let intervals = self.knots.len() - 1;
        let index = self.knots[1..intervals].partition_point(|knot| knot.distance <= distance);
        let from = &self.knots[index];
        let to = &self.knots[index + 1];
        let gap = to.distance - from.distance;
        let slope_at = |knot: &Knot| (gap * intervals as f64 / knot.speed).min(MAX_MONOTONE_SLOPE);

        let u = ((distance - from.distance) / gap).clamp(0.0, 1.0);
        let smoothstep = u * u * (3.0 - 2.0 * u);
        let from_slopes = u * (1.0 - u) * (slope_at(from) * (1.0 - u) - slope_at(to) * u);
        (from, (index as f64 + (smoothstep + from_slopes)) / intervals as f64)
    }
}

/// Measures a curve by Simpson's rule, and carries the first knot's pose along it.
fn knots(heartline: &Quintic<DVec3>, first: Knot) -> Vec<Knot> {
    let wanted = (first.speed / KNOT_SPACING).ceil() as usize;
    let intervals = wanted.clamp(MIN_KNOT_INTERVALS, MAX_KNOT_INTERVALS);
    let step = 1.0 / intervals as f64;
    let mut knots = Vec::with_capacity(intervals + 1);
    let mut last = first;
    knots.push(last);
    for index in 1..=intervals {
        let t = index as f64 * step;
        let velocity = heartline.derivative(t);
        let speed = velocity.length().max(1e-6);
        let midway_speed = heartline.derivative(t - step / 2.0).length();
        last = Knot {
            distance: last.distance + (last.speed + 4.0 * midway_speed + speed) * step / 6.0,
            speed,
            unrolled: last.unrolled.carried(heartline.value(t), velocity / speed),
        };
        knots.push(last);
    }
    knots
}

/// The rotations, as axis times angle, from the start's direction to the chord's and from the
/// chord's to the end's.
fn chord_angles(Ends { start, end }: &Ends<Pose>) -> Ends<DVec3> {
    let chord = (end.position - start.position).normalize_or(start.forward);
    let rotation = |from: DVec3, to: DVec3| {
        let axis = from.cross(to);
        axis.normalize_or_zero() * axis.length().atan2(from.dot(to))
    };
    Ends { start: rotation(start.forward, chord), end: rotation(chord, end.forward) }
}

/// The length of a fair curve between two joints: exact if they lie on a circular arc.
fn fair_length(poses: &Ends<Pose>) -> f64 {
    let angles = chord_angles(poses);
    let chord = poses.start.position.distance(poses.end.position);
    chord * (over_sine(angles.start.length()) + over_sine(angles.end.length())) / 2.0
}

/// `angle / sin(angle)`, which is 1 at zero.
pub(super) fn over_sine(angle: f64) -> f64 {
    if angle.abs() < 1e-6 { 1.0 } else { angle / angle.sin() }
}

/// The curvature that a piece would have at its two ends if it had no neighbours: that of the
/// clothoid through its joints. It does not depend on bank.
pub(super) fn natural_curvatures(poses: &Ends<Pose>) -> Ends<DVec3> {
    let angles = chord_angles(poses);
    let length = fair_length(poses);
    Ends {
        start: (angles.start * 4.0 - angles.end * 2.0).cross(poses.start.forward) / length,
        end: (angles.end * 4.0 - angles.start * 2.0).cross(poses.end.forward) / length,
    }
}
