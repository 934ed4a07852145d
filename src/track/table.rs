//! A piece's curve tabulated at short steps, for whatever must visit all of it quickly.

use glam::{DVec3, Vec3A};

use super::{Frame, Profile, Span};
use crate::math::Area;

const SPACING: f64 = 0.4;

/// Single precision is enough for all but the position, and lets four numbers be worked at once.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub position: DVec3,
    pub forward: Vec3A,
    /// World up and the curvature, each along the riders' up, right and front.
    pub lean: Vec3A,
    pub bend: Vec3A,
}

impl From<&Frame> for Waypoint {
    fn from(Frame { pose, curvature, .. }: &Frame) -> Self {
        let in_seat = |way: DVec3| {
            DVec3::new(way.dot(pose.up), way.dot(pose.right()), way.dot(pose.forward)).as_vec3a()
        };
        Self {
            position: pose.position,
            forward: pose.forward.as_vec3a(),
            lean: in_seat(DVec3::Y),
            bend: in_seat(*curvature),
        }
    }
}

impl Waypoint {
    /// A share of the way to one that is `step` metres on.
    #[inline]
    pub fn toward(&self, next: &Self, share: f64, step: f64) -> Self {
        let bow = (self.forward - next.forward) * (step * share * (1.0 - share) / 2.0) as f32;
        Self {
            position: self.position.lerp(next.position, share) + bow.as_dvec3(),
            forward: self.forward.lerp(next.forward, share as f32),
            lean: self.lean.lerp(next.lean, share as f32),
            bend: self.bend.lerp(next.bend, share as f32),
        }
    }
}

/// A place on a piece, for finding what it comes near.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    /// Metres along the piece.
    pub along: f64,
    pub heart: DVec3,

    pub right: DVec3,
    pub up: DVec3,
    /// One over the radius.
    pub curvature: f64,
}

impl Post {
    /// The point between the rails.
    pub fn rails(&self, profile: Profile) -> DVec3 {
        self.heart - self.up * profile.heartline
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    waypoints: Vec<Waypoint>,
    step: f64,
    /// At every other waypoint, both ends included.
    pub posts: Vec<Post>,
    /// Under the heartline.
    pub area: Area,
}

impl Table {
    pub(super) fn of(span: &Span) -> Self {
        let count = 2 * (span.length() / SPACING / 2.0).ceil().max(4.0) as usize;
        let step = span.length() / count as f64;
        let (mut waypoints, mut posts) =
            (Vec::with_capacity(count + 1), Vec::with_capacity(count / 2 + 1));
        for index in 0..=count {
            let (along, frame) = (step * index as f64, span.frame(step * index as f64));
            waypoints.push(Waypoint::from(&frame));
            posts.extend((index % 2 == 0).then(|| Post {
                along,
                heart: frame.pose.position,

                right: frame.pose.right(),
                up: frame.pose.up,
                curvature: frame.curvature.length(),
            }));
        }
        Self { area: Area::under(posts.iter().map(|post| post.heart)), waypoints, step, posts }
    }

    /// Adds `count` waypoints, the first `along` the piece and the rest `spacing` apart.
    pub fn resample(&self, along: f64, spacing: f64, count: usize, into: &mut Vec<Waypoint>) {
        let (first, stride, last) =
            (along / self.step, spacing / self.step, self.waypoints.len() as i32 - 2);
        into.extend((0..count as i32).map(|index| {
            let steps = first + stride * f64::from(index);
            let before = (steps as i32).clamp(0, last);
            let pair = &self.waypoints[before as usize..][..2];
            pair[0].toward(&pair[1], steps - f64::from(before), self.step)
        }));
    }
}
