//! Draws track as FVD++ does, from the forces that riders are to feel and how they are rolled.
//!
//! This file steps a train along. `manoeuvres.rs` has what elements are made of, and
//! `leaning.rs` turns what has been drawn in one vertical plane aside.

mod leaning;
mod manoeuvres;
mod solver;

use glam::{DQuat, DVec2, DVec3};

pub use self::leaning::plateau;
pub use self::manoeuvres::{Ending, Load, pulling, pushing};
pub use self::solver::Search;
use super::ribbon::{RibbonPoint, fit_frames, in_seat, set_roll_rates};
use crate::math::Pose;
use crate::track::{Joint, Section, TrackFrame};
use crate::train::{GRAVITY, TrainConfig, speed_after};

/// However slow the train, no curve is drawn tighter than this many metres.
pub const MIN_RADIUS: f64 = 4.5;
/// Curves for a slower train are sized as if it had this speed.
const MIN_SIZING_SPEED: f64 = 7.0;
/// A free train that is slower than this counts as stalling.
const STALL_SPEED: f64 = 1.5;
/// A stride takes this many seconds, within these metres.
const STRIDE_SECONDS: f64 = 0.035;
const SHORTEST_STRIDE: f64 = 0.35;
const LONGEST_STRIDE: f64 = 1.0;
/// Marks are at least these metres apart, so that any two can be a piece's ends.
const LEAST_MARK_SPACING: f64 = 0.15;
/// Far more than any element needs; it stops a runaway.
const MAX_MARKS: usize = 10_000;

/// The pen's tip, with the middle of a train at it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub pose: Pose,
    pub curvature: DVec3,
    /// What the track from here on does.
    pub section: Section,
    /// Since the pen was put down: metres, seconds, and the radians of pitch and of roll.
    pub along: f64,
    pub time: f64,
    pub pitched: f64,
    pub rolled: f64,
    /// What one car would do here.
    car_speed: f64,
    /// [`TrainConfig::spread`]
    spread: f64,
    /// Whether curves are sized for its true speed, however slow that is.
    is_exact: bool,
}

impl Mark {
    /// Where a train has `speed`.
    pub fn new(frame: &TrackFrame, speed: f64, config: TrainConfig) -> Self {
        let spread = config.spread();
        let car_speed = (speed * speed + GRAVITY * spread * frame.curvature.y).max(0.0).sqrt();
        Self {
            pose: frame.pose,
            curvature: frame.curvature,
            section: Section::Plain,
            along: 0.0,
            time: 0.0,
            pitched: 0.0,
            rolled: 0.0,
            car_speed,
            spread,
            is_exact: false,
        }
    }

    /// A train's centre of mass rides inside each curve, so in a valley it is higher than one
    /// car would be, and slower.
    pub fn speed(&self) -> f64 {
        let of_car = self.car_speed.powi(2);
        (of_car - GRAVITY * self.spread * self.curvature.y).max(of_car / 2.0).sqrt()
    }

    pub fn sizing_speed(&self) -> f64 {
        self.speed().max(if self.is_exact { STALL_SPEED } else { MIN_SIZING_SPEED })
    }

    /// With a train that is this many times as fast.
    pub fn hastened(&self, factor: f64) -> Self {
        Self { car_speed: self.car_speed.max(STALL_SPEED) * factor, ..*self }
    }

    /// With a train whose speed squared is greater by this much.
    pub fn energised(&self, gain: f64) -> Self {
        Self { car_speed: (self.car_speed.powi(2) + gain).max(0.0).sqrt(), ..*self }
    }

    pub fn height(&self) -> f64 {
        self.pose.position.y
    }

    /// The curvature that gives riders one g.
    pub fn curvature_a_g(&self) -> f64 {
        GRAVITY / self.sizing_speed().powi(2)
    }

    /// The lateral and the vertical force on the riders, in g.
    pub fn force(&self) -> DVec2 {
        in_seat(self.curvature / self.curvature_a_g() + DVec3::Y, &self.pose)
    }

    /// The curvature, to the riders' right and up, that gives them a force.
    pub fn curving_for(&self, force: DVec2) -> DVec2 {
        (force - in_seat(DVec3::Y, &self.pose)) * self.curvature_a_g()
    }

    /// The angle above the horizon of track that is not banked, which goes on past the vertical.
    pub fn pitch(&self) -> f64 {
        self.pose.forward.y.atan2(self.pose.up.y)
    }

    pub fn frame(&self) -> TrackFrame {
        TrackFrame { pose: self.pose, curvature: self.curvature, roll_rate: 0.0 }
    }

    /// Where the track is, some metres on, at another mark's direction and curvature. The second
    /// term makes the trapezium rule good to the fourth order.
    fn position_toward(&self, next: &Self, metres: f64) -> DVec3 {
        self.pose.position
            + self.pose.forward.midpoint(next.pose.forward) * metres
            + (self.curvature - next.curvature) * metres * metres / 12.0
    }

    /// Some metres on, along an arc with the curvature of `midway`.
    fn after(&self, metres: f64, midway: &Self, steering: &Steering) -> Self {
        let turning = midway.pose.forward.cross(midway.curvature);
        let pose = self.pose.rotated(DQuat::from_scaled_axis(turning * metres));
        let rise = self.pose.forward.y.midpoint(pose.forward.y);
        let mut next = Self {
            pose,
            along: self.along + metres,
            time: self.time + metres / midway.sizing_speed(),
            pitched: self.pitched + midway.curvature.dot(midway.pose.up) * metres,
            car_speed: speed_after(self.section, rise, self.car_speed, metres),
            curvature: midway.curvature,
            ..*self
        };
        let roll = (steering.roll)(&next);
        next.pose = next.pose.rolled(roll);
        next.rolled += roll;
        let curving = (steering.curving)(&next).clamp_length_max(MIN_RADIUS.recip());
        next.curvature = next.pose.right() * curving.x + next.pose.up * curving.y;
        next.pose.position = self.position_toward(&next, metres);
        next
    }

    /// By the midpoint method.
    fn stride(&self, metres: f64, steering: &Steering) -> Self {
        self.after(metres, &self.after(metres / 2.0, self, steering), steering)
    }
}

/// How the track goes on from each mark.
pub struct Steering<'a> {
    /// Its curvature, to the riders' right and up.
    pub curving: &'a dyn Fn(&Mark) -> DVec2,
    /// The roll that a new mark has yet to be given.
    pub roll: &'a dyn Fn(&Mark) -> f64,
}

#[derive(Clone)]
pub struct ForcePen {
    /// The last is the tip.
    marks: Vec<Mark>,
    /// Radians of roll for each one of pitch, which makes a loop drift aside.
    pub twist: f64,
    /// Whether the train is too slow for what has been drawn.
    pub has_stalled: bool,
}

impl ForcePen {
    pub fn new(start: Mark) -> Self {
        let start = Mark { section: Section::Plain, along: 0.0, time: 0.0, ..start };
        Self { marks: vec![start], twist: 0.0, has_stalled: false }
    }

    /// A pen at the same tip, for trying something out.
    pub fn trial(&self) -> Self {
        Self { marks: vec![self.tip()], ..*self }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn tip(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    fn tip_mut(&mut self) -> &mut Mark {
        self.marks.last_mut().expect("a pen starts with a mark")
    }

    /// The height of the highest mark.
    pub fn top(&self) -> f64 {
        self.marks.iter().map(Mark::height).fold(f64::MIN, f64::max)
    }

    pub fn set_section(&mut self, section: Section) {
        self.tip_mut().section = section;
    }

    /// Draws in short strides and with the train's true speed, however slow, until `draw` returns.
    pub fn exactly(&mut self, draw: impl FnOnce(&mut Self)) {
        self.tip_mut().is_exact = true;
        draw(self);
        self.tip_mut().is_exact = false;
    }

    /// Draws until `left` has fallen to zero.
    pub fn steer(&mut self, steering: &Steering, left: impl Fn(&Mark) -> f64) {
        let mut tip = self.tip();
        let mut left_before = left(&tip);
        while left_before > 1e-9 && self.marks.len() < MAX_MARKS {
            let longest = if tip.is_exact { SHORTEST_STRIDE } else { LONGEST_STRIDE };
            let mut metres = (tip.sizing_speed() * STRIDE_SECONDS).clamp(SHORTEST_STRIDE, longest);
            let mut next = tip.stride(metres, steering);
            let is_last = left(&next) <= 0.0;
            if is_last {
                // Two steps of false position find the end to within a hair.
                for _ in 0..2 {
                    let share = left_before / (left_before - left(&next));
                    metres *= if share.is_finite() { share.clamp(0.0, 2.0) } else { 1.0 };
                    next = tip.stride(metres, steering);
                }
            }
            self.add(next);
            tip = next;
            left_before = if is_last { 0.0 } else { left(&next) };
        }
    }

    fn add(&mut self, mark: Mark) {
        self.has_stalled |= mark.section == Section::Plain && mark.car_speed < STALL_SPEED;

        // The force that is asked for would need a tighter curve than may be drawn.
        self.has_stalled |= mark.is_exact && mark.curvature.length() * MIN_RADIUS > 1.0 - 1e-9;
        match &mut self.marks[..] {
            [_, .., tip] if mark.along - tip.along < LEAST_MARK_SPACING => *tip = mark,
            [first, tip] if tip.along - first.along < LEAST_MARK_SPACING => *tip = mark,
            _ => self.marks.push(mark),
        }
    }

    /// Pinned joints along all that it has drawn. `end_rolls` are the rates of roll at the two ends.
    pub fn joints(&self, end_rolls: [f64; 2]) -> Vec<Joint> {
        let mut frames: Vec<TrackFrame> = self.marks.iter().map(Mark::frame).collect();
        set_roll_rates(&mut frames);
        frames[0].roll_rate = end_rolls[0];
        frames[self.marks.len() - 1].roll_rate = end_rolls[1];
        let point = |mark: &Mark| RibbonPoint {
            position: mark.pose.position,
            up: mark.pose.up,
            section: mark.section,
            speed: mark.speed(),
        };
        fit_frames(&self.marks.iter().map(point).collect::<Vec<_>>(), &frames)
    }
}
