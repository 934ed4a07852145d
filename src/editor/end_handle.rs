//! The arrow at an open end, which track is pulled out by and snapped on at.

use glam::DVec3;

use crate::math::Pose;
use crate::park::CoasterId;
use crate::track::{Layout, OpenEnd};

/// An arrow's length as a fraction of its distance from the eye, and its least in metres.
const APPARENT_LENGTH: f64 = 0.065;
const SHORTEST: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndHandle {
    pub coaster: CoasterId,
    pub end: OpenEnd,
    /// Between the rails, facing outward.
    pub pose: Pose,
    pub length: f64,
}

impl EndHandle {
    /// One for each of a layout's open ends.
    pub fn of(layout: &Layout, coaster: CoasterId, eye: DVec3) -> impl Iterator<Item = Self> {
        layout.track().open_ends().map(move |end| {
            let pose = layout.track().outward(end).lowered(layout.profile().heartline);
            let length = (pose.position.distance(eye) * APPARENT_LENGTH).max(SHORTEST);
            Self { coaster, end, pose, length }
        })
    }

    /// Where it is drawn from, a little clear of the track.
    pub fn tail(&self) -> Pose {
        self.pose.advanced(self.length * 0.15)
    }

    pub fn middle(&self) -> DVec3 {
        self.pose.advanced(self.length * 0.7).position
    }

    /// Whether it is at the same end as another, whatever the two were sized for.
    pub fn is_same_end(&self, other: &Self) -> bool {
        self.coaster == other.coaster && self.end == other.end
    }
}
