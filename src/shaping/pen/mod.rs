//! Draws track forward while following the train's speed along it, so that each curve can be
//! sized for the force that it is to give.

mod levelling;
mod swing;

use glam::{DQuat, DVec3};

pub use self::swing::{MIN_SIZING_SPEED, Seating, Swing};
use super::ribbon::RibbonPoint;
use crate::math::{Pose, ease};
use crate::track::Section;
use crate::train::speed_after;

/// However slow the train, no curve is drawn tighter than this many metres.
pub const MIN_PEN_RADIUS: f64 = 4.5;
/// The usual metres from one point to the next.
const STRIDE: f64 = 0.25;
const STALL_SPEED: f64 = 1.5;
/// Far more than any element needs; it stops a runaway.
const MAX_POINTS: usize = 8000;
/// The halvings by which a length is sought.
const BISECTIONS: usize = 10;

/// The ribbon so far, and a car at its end.
#[derive(Clone)]
pub struct Pen {
    pub points: Vec<RibbonPoint>,
    pub pose: Pose,
    pub speed: f64,
    /// What the track that is drawn next does.
    pub section: Section,
    /// What the next curve eases in from.
    curvature: f64,
    pub stalled: bool,
}

impl Pen {
    /// About to draw plain track from a pose, where the train has `speed`.
    pub fn new(pose: Pose, speed: f64) -> Self {
        let section = Section::Plain;
        let points = vec![RibbonPoint { position: pose.position, up: pose.up, section, speed }];
        Self { points, pose, speed, section, curvature: 0.0, stalled: false }
    }

    /// A new pen at the same pose and speed, for trying something out on plain track.
    pub fn trial(&self) -> Self {
        Self::new(self.pose, self.speed)
    }

    /// Moves on by `distance` while turning by `rotation`. `riders_up` is then given the new
    /// pose and speed.
    pub fn advance(
        &mut self,
        distance: f64,
        rotation: DQuat,
        riders_up: impl FnOnce(&Pose, f64) -> DVec3,
    ) {
        let turned = self.pose.rotated(rotation);
        let mean_forward = (self.pose.forward + turned.forward).normalize();
        self.speed = speed_after(self.section, mean_forward.y, self.speed, distance);
        let is_too_slow = self.speed < STALL_SPEED && self.section == Section::Plain;
        self.stalled |= is_too_slow || self.points.len() > MAX_POINTS;
        let moved = Pose { position: self.pose.position + mean_forward * distance, ..turned };
        self.pose = Pose::new(moved.position, moved.forward, riders_up(&moved, self.speed));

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
        self.roll(length, 0.0);
    }

    /// Goes straight on, rolling smoothly by `angle`.
    pub fn roll(&mut self, length: f64, angle: f64) {
        let start = self.pose;
        let strides = (length / STRIDE).round();
        for stride in 1..=strides as usize {
            let up = start.rolled(angle * ease(stride as f64 / strides)).up;
            self.advance(length / strides, DQuat::IDENTITY, |_, _| up);
        }
        self.curvature = 0.0;
    }

    /// Calls `draw` with the length, up to `longest`, for which it ends nearest to `height`.
    pub fn ending_at(&mut self, height: f64, longest: f64, draw: impl Fn(&mut Self, f64)) {
        let miss = |length: f64| {
            let mut trial = Self { points: vec![self.points[self.points.len() - 1]], ..*self };
            draw(&mut trial, length);
            (!trial.stalled).then_some(trial.pose.position.y - height)
        };
        let length = length_without_miss(miss, longest);
        draw(self, length);
    }
}

/// Bisects for the length at which `miss` changes sign, and errs to where it is positive. Gives
/// zero if length does not help.
fn length_without_miss(miss: impl Fn(f64) -> Option<f64>, longest: f64) -> f64 {
    let Some(first_miss) = miss(0.0) else { return 0.0 };
    let length_helps = miss(1.0).is_some_and(|miss| miss.abs() < first_miss.abs());
    if !length_helps {
        return 0.0;
    }
    let mut short = 0.0;
    let mut long = longest;
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(short, long);
        if miss(middle).is_some_and(|miss| miss.signum() == first_miss.signum()) {
            short = middle;
        } else {
            long = middle;
        }
    }
    if first_miss < 0.0 { long } else { short }
}
