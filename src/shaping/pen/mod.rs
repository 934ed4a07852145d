//! Draws the ways in which auto-complete brings an open end level, each sized for the train's speed.

mod levelling;
mod swing;

use glam::{DQuat, DVec3};

use super::ribbon::RibbonPoint;
use crate::math::Pose;
use crate::track::Section;
use crate::train::speed_after;

/// The usual metres from one point to the next.
const STRIDE: f64 = 0.25;
const STALL_SPEED: f64 = 1.5;
/// Far more than any element needs; it stops a runaway.
const MAX_POINTS: usize = 8000;

/// The ribbon so far, and a car at its end.
#[derive(Clone)]
pub struct Pen {
    pub points: Vec<RibbonPoint>,
    pub pose: Pose,
    pub speed: f64,
    /// What the track that is drawn next does.
    pub section: Section,

    pub stalled: bool,
}

impl Pen {
    /// About to draw plain track from a pose, where the train has `speed`.
    pub fn new(pose: Pose, speed: f64) -> Self {
        let section = Section::Plain;
        let points = vec![RibbonPoint { position: pose.position, up: pose.up, section, speed }];
        Self { points, pose, speed, section, stalled: false }
    }

    /// Moves on by `distance` while turning by `rotation`, and gives the riders a new up.
    fn advance(&mut self, distance: f64, rotation: DQuat, up: DVec3) {
        let turned = self.pose.rotated(rotation);
        let mean_forward = (self.pose.forward + turned.forward).normalize();
        self.speed = speed_after(self.section, mean_forward.y, self.speed, distance);
        let is_too_slow = self.speed < STALL_SPEED && self.section == Section::Plain;
        self.stalled |= is_too_slow || self.points.len() > MAX_POINTS;
        self.pose = Pose::new(self.pose.position + mean_forward * distance, turned.forward, up);

        let last = self.points.len() - 1;
        self.points[last].section = self.section;
        self.points.push(RibbonPoint {
            position: self.pose.position,
            up: self.pose.up,
            section: self.section,
            speed: self.speed,
        });
    }

    /// Goes straight on.
    pub fn straight(&mut self, length: f64) {
        let strides = (length / STRIDE).round();
        for _ in 0..strides as usize {
            self.advance(length / strides, DQuat::IDENTITY, self.pose.up);
        }
    }
}
