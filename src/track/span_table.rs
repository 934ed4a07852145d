//! A piece's curve tabulated at short steps, for whatever must visit all of it quickly.

use glam::{DVec3, Vec3A};

use super::{Profile, TrackFrame};
use crate::math::Area;

/// The most metres between waypoints.
const SPACING: f64 = 0.4;
/// Even the shortest piece has this many intervals between its clearance points.
const MIN_CLEARANCE_INTERVALS: f64 = 4.0;

/// A point of the heartline, as a train needs it.
///
/// Single precision is enough for all but the position, and lets four numbers be worked at once.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub position: DVec3,
    pub forward: Vec3A,
    /// World up, along the riders' up, right and front.
    pub up_in_seat: Vec3A,
    /// The curvature, along the same axes.
    pub curvature_in_seat: Vec3A,
    /// Radians a metre.
    pub roll_rate: f32,
}

impl From<&TrackFrame> for Waypoint {
    fn from(TrackFrame { pose, curvature, roll_rate }: &TrackFrame) -> Self {
        let in_seat = |way: DVec3| {
            DVec3::new(way.dot(pose.up), way.dot(pose.right()), way.dot(pose.forward)).as_vec3a()
        };
        Self {
            position: pose.position,
            forward: pose.forward.as_vec3a(),
            up_in_seat: in_seat(DVec3::Y),
            curvature_in_seat: in_seat(*curvature),
            roll_rate: *roll_rate as f32,
        }
    }
}

impl Waypoint {
    /// A share of the way to one that is `step` metres on.
    #[inline]
    pub fn toward(&self, next: &Self, share: f64, step: f64) -> Self {
        // How far the curve stands off the chord between the two.
        let bow = (self.forward - next.forward) * (step * share * (1.0 - share) / 2.0) as f32;
        Self {
            position: self.position.lerp(next.position, share) + bow.as_dvec3(),
            forward: self.forward.lerp(next.forward, share as f32),
            up_in_seat: self.up_in_seat.lerp(next.up_in_seat, share as f32),
            curvature_in_seat: self.curvature_in_seat.lerp(next.curvature_in_seat, share as f32),
            roll_rate: self.roll_rate + (next.roll_rate - self.roll_rate) * share as f32,
        }
    }
}

/// A place on a piece, for finding what it comes near.
#[derive(Clone, Copy, Debug)]
pub struct ClearancePoint {
    /// Metres along the piece.
    pub along: f64,
    /// On the heartline.
    pub heart: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    /// One over the radius.
    pub curvature: f64,
    /// The part of that which is toward the riders' up.
    curvature_up: f64,
}

impl ClearancePoint {
    fn new(along: f64, frame: &TrackFrame) -> Self {
        Self {
            along,
            heart: frame.pose.position,
            right: frame.pose.right(),
            up: frame.pose.up,
            curvature: frame.curvature.length(),
            curvature_up: frame.curvature.dot(frame.pose.up),
        }
    }

    /// That of the curve midway between the rails. It is negative where they would fold over.
    pub fn rails_radius(&self, profile: Profile) -> f64 {
        (1.0 + self.curvature_up * profile.heartline) / self.curvature
    }

    /// The point between the rails.
    pub fn rails(&self, profile: Profile) -> DVec3 {
        self.heart - self.up * profile.heartline
    }
}

/// The waypoints and the clearance points of one piece.
#[derive(Clone, Debug)]
pub struct SpanTable {
    waypoints: Vec<Waypoint>,
    /// Metres between waypoints.
    step: f64,
    /// At every other waypoint, both ends included.
    pub clearance_points: Vec<ClearancePoint>,
    /// Under the heartline.
    pub area: Area,
}

impl SpanTable {
    pub(super) fn new(length: f64, frame_at: impl Fn(f64) -> TrackFrame) -> Self {
        let steps = 2 * (length / SPACING / 2.0).ceil().max(MIN_CLEARANCE_INTERVALS) as usize;
        let step = length / steps as f64;
        let mut waypoints = Vec::with_capacity(steps + 1);
        let mut clearance_points = Vec::with_capacity(steps / 2 + 1);
        for index in 0..=steps {
            let along = step * index as f64;
            let frame = frame_at(along);
            waypoints.push(Waypoint::from(&frame));
            if index % 2 == 0 {
                clearance_points.push(ClearancePoint::new(along, &frame));
            }
        }
        let area = Area::under(clearance_points.iter().map(|point| point.heart));
        Self { waypoints, step, clearance_points, area }
    }

    /// Adds `count` waypoints, the first `along` the piece and the rest `spacing` apart.
    pub fn resample(&self, along: f64, spacing: f64, count: usize, into: &mut Vec<Waypoint>) {
        let first = along / self.step;
        let stride = spacing / self.step;
        // Floats convert to and from `i32` faster than `usize`.
        let last_interval = self.waypoints.len() as i32 - 2;
        into.extend((0..count as i32).map(|index| {
            let steps = first + stride * f64::from(index);
            let interval = (steps as i32).clamp(0, last_interval);
            let pair = &self.waypoints[interval as usize..][..2];
            pair[0].toward(&pair[1], steps - f64::from(interval), self.step)
        }));
    }
}
