//! The curve of one piece: a quintic Hermite heartline, a frame carried along it, and roll
//! added to that frame.

use std::ops::{Add, Mul, Sub};
use std::sync::OnceLock;

use glam::DVec3;

use super::Profile;
use super::table::Table;
use crate::math::Pose;

/// Metres between entries of the table that turns distance into the curve's parameter.
const NODE_SPACING: f64 = 0.75;

/// The heartline at one point.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub pose: Pose,
    /// Points to the centre of curvature; its length is one over the radius.
    pub curvature: DVec3,
    /// Radians a metre.
    pub roll_rate: f64,
}

impl Frame {
    /// How a point fixed at `offset` from the heartline moves for each metre of heartline.
    ///
    /// This is the turn-radius correction: `1 - curvature . offset` is `(R + offset) / R`,
    /// with the offset measured away from the centre of curvature.
    pub fn travel_at(&self, offset: DVec3) -> DVec3 {
        let forward = self.pose.forward;
        forward * (1.0 - self.curvature.dot(offset)) + forward.cross(offset) * self.roll_rate
    }

    /// Midway between the rails, facing along them. Where track rolls, the rails wind round
    /// the heartline, so their direction is not the heartline's.
    pub fn rails(&self, profile: Profile) -> Pose {
        let offset = self.pose.up * -profile.heartline;
        Pose::new(self.pose.position + offset, self.travel_at(offset), self.pose.up)
    }
}

/// A polynomial on 0..=1, from its value and first two derivatives at each end.
#[derive(Clone, Copy, Debug)]
struct Quintic<T>([T; 6]);

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>> Quintic<T> {
    fn hermite([p0, v0, a0]: [T; 3], [p1, v1, a1]: [T; 3]) -> Self {
        let rise = p1 - p0;
        Self([
            p0,
            v0,
            a0 * 0.5,
            rise * 10.0 - v0 * 6.0 - v1 * 4.0 - a0 * 1.5 + a1 * 0.5,
            rise * -15.0 + v0 * 8.0 + v1 * 7.0 + a0 * 1.5 - a1,
            rise * 6.0 - v0 * 3.0 - v1 * 3.0 - a0 * 0.5 + a1 * 0.5,
        ])
    }

    fn value(&self, t: f64) -> T {
        let c = &self.0;
        ((((c[5] * t + c[4]) * t + c[3]) * t + c[2]) * t + c[1]) * t + c[0]
    }

    fn first(&self, t: f64) -> T {
        let c = &self.0;
        (((c[5] * (5.0 * t) + c[4] * 4.0) * t + c[3] * 3.0) * t + c[2] * 2.0) * t + c[1]
    }

    fn second(&self, t: f64) -> T {
        let c = &self.0;
        ((c[5] * (20.0 * t) + c[4] * 12.0) * t + c[3] * 6.0) * t + c[2] * 2.0
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    distance: f64,
    /// Metres of heartline per unit of the parameter.
    pace: f64,
    unrolled: Pose,
}

/// The curve of one piece, measured by distance along its heartline.
#[derive(Clone, Debug)]
pub struct Span {
    heartline: Quintic<DVec3>,
    nodes: Vec<Node>,
    twist: f64,
    roll: Quintic<f64>,
    /// What it was made from, so that an edit can tell whether it still holds.
    pub(super) ends: ([Pose; 2], [DVec3; 2]),
    pub(super) roll_rates: Option<[f64; 2]>,
    table: OnceLock<Table>,
}

impl Span {
    /// The curve between two joints, with the given curvature at each, rolling evenly.
    pub(super) fn new(start: &Pose, end: &Pose, curvatures: [DVec3; 2]) -> Self {
        let pace = arc_length(start, end);
        let at =
            |pose: &Pose, curvature| [pose.position, pose.forward * pace, curvature * pace * pace];
        let heartline = Quintic::hermite(at(start, curvatures[0]), at(end, curvatures[1]));

        let count = ((pace / NODE_SPACING).ceil() as usize).clamp(12, 256);
        let step = 1.0 / count as f64;
        let mut last = Node { distance: 0.0, pace, unrolled: *start };
        let mut nodes = Vec::with_capacity(count + 1);
        nodes.push(last);
        for index in 1..=count {
            let t = index as f64 * step;
            let velocity = heartline.first(t);
            let pace = velocity.length().max(1e-6);
            let midway = heartline.first(t - step / 2.0).length();
            last = Node {
                distance: last.distance + (last.pace + 4.0 * midway + pace) * step / 6.0,
                pace,
                unrolled: last.unrolled.carried(heartline.value(t), velocity / pace),
            };
            nodes.push(last);
        }
        let twist = last.unrolled.roll_to(end.up);
        Self {
            heartline,
            nodes,
            twist,
            roll: Quintic([0.0, twist, 0.0, 0.0, 0.0, 0.0]),
            ends: ([*start, *end], curvatures),
            roll_rates: None,
            table: OnceLock::new(),
        }
    }

    /// The curve between two joints that are pinned to these frames.
    pub fn between(start: &Frame, end: &Frame) -> Self {
        let mut span = Self::new(&start.pose, &end.pose, [start.curvature, end.curvature]);
        span.set_roll_rates([start.roll_rate, end.roll_rate]);
        span
    }

    /// Eases the roll to these rates at the two ends.
    pub(super) fn set_roll_rates(&mut self, rates: [f64; 2]) {
        let [start, end] = rates.map(|rate| rate * self.length());
        self.roll = Quintic::hermite([0.0, start, 0.0], [self.twist, end, 0.0]);
        (self.roll_rates, self.table) = (Some(rates), OnceLock::new());
    }

    pub(super) fn mean_roll_rate(&self) -> f64 {
        self.twist / self.length()
    }

    pub fn length(&self) -> f64 {
        self.nodes[self.nodes.len() - 1].distance
    }

    /// The frame `distance` metres from the start, held to the piece's ends.
    pub fn frame(&self, distance: f64) -> Frame {
        let (node, t) = self.locate(distance);
        let velocity = self.heartline.first(t);
        let unrolled = node.unrolled.carried(self.heartline.value(t), velocity.normalize_or_zero());
        let bending = self.heartline.second(t).reject_from_normalized(unrolled.forward);
        let fraction = (distance / self.length()).clamp(0.0, 1.0);
        Frame {
            pose: unrolled.rolled(self.roll.value(fraction)),
            curvature: bending / velocity.length_squared().max(1e-12),
            roll_rate: self.roll.first(fraction) / self.length(),
        }
    }

    pub fn table(&self) -> &Table {
        self.table.get_or_init(|| Table::of(self))
    }

    /// Only the direction of travel, which costs much less than a whole frame.
    pub fn forward(&self, distance: f64) -> DVec3 {
        self.heartline.first(self.locate(distance).1).normalize_or_zero()
    }

    /// Evenly spaced frames from end to end, at most `spacing` apart.
    pub fn frames(&self, spacing: f64) -> impl Iterator<Item = Frame> {
        let count = (self.length() / spacing).ceil().max(1.0);
        (0..=count as usize).map(move |index| self.frame(self.length() * index as f64 / count))
    }

    /// The node at or before `distance`, and the parameter there, by cubic interpolation.
    fn locate(&self, distance: f64) -> (&Node, f64) {
        let intervals = self.nodes.len() - 1;
        let index = self.nodes[1..intervals].partition_point(|node| node.distance <= distance);
        let (from, to) = (&self.nodes[index], &self.nodes[index + 1]);
        let gap = to.distance - from.distance;
        let u = ((distance - from.distance) / gap).clamp(0.0, 1.0);
        let [slope0, slope1] = [from, to].map(|node| (gap * intervals as f64 / node.pace).min(3.0));
        let within = u * u * (3.0 - 2.0 * u) + u * (1.0 - u) * (slope0 * (1.0 - u) - slope1 * u);
        (from, (index as f64 + within) / intervals as f64)
    }
}

/// The rotations, as axis times angle, from the start's direction to the chord's and from the
/// chord's to the end's.
fn chord_angles(start: &Pose, end: &Pose) -> [DVec3; 2] {
    let chord = (end.position - start.position).normalize_or(start.forward);
    [(start.forward, chord), (chord, end.forward)].map(|(from, to)| {
        let axis = from.cross(to);
        axis.normalize_or_zero() * axis.length().atan2(from.dot(to))
    })
}

/// The length of a fair curve between two joints: exact if they lie on a circular arc.
fn arc_length(start: &Pose, end: &Pose) -> f64 {
    let [first, second] = chord_angles(start, end).map(|angle| over_sine(angle.length()));
    start.position.distance(end.position) * (first + second) / 2.0
}

/// `angle / sin(angle)`, which is 1 at zero.
pub(super) fn over_sine(angle: f64) -> f64 {
    if angle.abs() < 1e-6 { 1.0 } else { angle / angle.sin() }
}

/// The curvature that a piece would have at its two ends if it had no neighbours: that of the
/// clothoid through its joints. It does not depend on bank.
pub(super) fn natural_curvatures(start: &Pose, end: &Pose) -> [DVec3; 2] {
    let [first, second] = chord_angles(start, end);
    let length = arc_length(start, end);
    [
        (first * 4.0 - second * 2.0).cross(start.forward) / length,
        (second * 4.0 - first * 2.0).cross(end.forward) / length,
    ]
}
