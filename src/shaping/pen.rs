//! Draws track forward while following the train's speed along it, so that each curve can be
//! sized for the force that it is to give.

use glam::{DQuat, DVec3};

use super::ribbon::Point;
use crate::math::{Pose, ease, wrap};
use crate::track::Section;
use crate::train::{GRAVITY, speed_after};

const STRIDE: f64 = 0.25;
/// However slow the train, no curve is drawn tighter than this.
pub const TIGHTEST: f64 = 4.5;
const STALL_SPEED: f64 = 1.5;
/// Far more than any element needs; it stops a runaway.
const MOST_POINTS: usize = 8000;

/// How the riders are held in a curve.
#[derive(Clone, Copy)]
pub enum Seating {
    /// So that they feel nothing sideways.
    Banked,
    /// Square to the curve's axis, after rolling by this angle over this many metres.
    Square { roll: f64, over: f64 },
}

/// A curve that turns the direction of travel about a fixed axis.
#[derive(Clone, Copy)]
pub struct Swing {
    pub axis: DVec3,
    pub angle: f64,
    /// The force toward the curve's centre in g: where that is straight down, and straight up.
    pub g: [f64; 2],
    pub seating: Seating,
    /// Seconds over which the curve comes in, and goes out; with none, it runs into the next.
    pub lead: [f64; 2],
}

impl Swing {
    /// Up or down by `angle`, in the plane of travel, with this vertical g.
    pub fn pitch(pose: &Pose, angle: f64, g: f64) -> Self {
        let (axis, g) = (pose.right() * angle.signum(), g * angle.signum());
        Self {
            axis,
            angle: angle.abs(),
            g: [g; 2],
            seating: Seating::Square { roll: 0.0, over: 1.0 },
            lead: [0.5; 2],
        }
    }
}

#[derive(Clone)]
pub struct Pen {
    pub points: Vec<Point>,
    pub pose: Pose,
    pub speed: f64,
    pub section: Section,
    curvature: f64,
    pub stalled: bool,
}

impl Pen {
    pub fn new(pose: Pose, speed: f64) -> Self {
        let points =
            vec![Point { position: pose.position, up: pose.up, section: Section::Plain, speed }];
        Self { points, pose, speed, section: Section::Plain, curvature: 0.0, stalled: false }
    }

    /// Moves on by `distance` while turning by `rotation`; `seat` then sets the riders' up.
    pub fn advance(
        &mut self,
        distance: f64,
        rotation: DQuat,
        seat: impl FnOnce(&Pose, f64) -> DVec3,
    ) {
        let turned = self.pose.rotated(rotation);
        let heading = (self.pose.forward + turned.forward).normalize();
        self.speed = speed_after(self.section, heading.y, self.speed, distance);
        self.stalled |= self.speed < STALL_SPEED && self.section == Section::Plain
            || self.points.len() > MOST_POINTS;
        let moved = Pose { position: self.pose.position + heading * distance, ..turned };
        self.pose = Pose::new(moved.position, moved.forward, seat(&moved, self.speed));

        let last = self.points.len() - 1;
        self.points[last].section = self.section;
        self.points.push(Point {
            position: self.pose.position,
            up: self.pose.up,
            section: self.section,
            speed: self.speed,
        });
    }

    /// Goes straight on, rolling smoothly by `roll`.
    pub fn run(&mut self, length: f64, roll: f64) {
        let (start, strides) = (self.pose, (length / STRIDE).round());
        for stride in 1..=strides as usize {
            self.advance(length / strides, DQuat::IDENTITY, |_, _| {
                start.rolled(roll * ease(stride as f64 / strides)).up
            });
        }
        self.curvature = 0.0;
    }

    pub fn pitch(&mut self, angle: f64, g: f64) {
        self.swing(Swing::pitch(&self.pose, angle, g));
    }

    pub fn swing(&mut self, swing: Swing) {
        self.swing_within(swing, |_, _| f64::INFINITY);
    }

    /// As [`Pen::swing`]; `most` caps the force, given the pose and where the centre lies.
    pub fn swing_within(&mut self, swing: Swing, most: impl Fn(&Pose, DVec3) -> f64) {
        let (start, entering) = (self.pose, self.curvature);
        let opening = swing.axis.cross(start.forward).length();
        let (mut turned, mut along, mut ending) = (0.0, 0.0, None);
        let mut stride = STRIDE;
        while turned < swing.angle - 1e-9 && !self.stalled {
            let centre = swing.axis.cross(self.pose.forward) / opening;
            let g = swing.g[0] + (swing.g[1] - swing.g[0]) * (1.0 + centre.y) / 2.0;
            let pace = self.speed.max(6.0);
            let wanted = ((g.min(most(&self.pose, centre)) - centre.y).max(0.15) * GRAVITY
                / pace.powi(2))
            .min(1.0 / TIGHTEST);
            let left = (swing.angle - turned) * opening;
            let (curvature, last) = match ending {
                // A fade takes half the angle that its starting curvature would, so it ends true.
                Some((from, done, count)) => {
                    ending = Some((from, done + 1.0, count));
                    (from * (1.0 - ease((done + 0.5) / count)), done + 1.5 > count)
                }
                None => {
                    let curvature = entering
                        + (wanted - entering)
                            * ease((along + stride / 2.0) / (swing.lead[0] * pace));
                    let count = (2.0 * left / curvature / STRIDE).ceil().max(4.0);
                    if left <= curvature * (swing.lead[1] * pace / 2.0 + STRIDE)
                        && swing.lead[1] > 0.0
                    {
                        (ending, stride) = (
                            Some((curvature, 0.0, count)),
                            (2.0 * left / curvature / count).max(0.1),
                        );
                        continue;
                    }
                    stride =
                        if left < 1.5 * STRIDE * curvature { left / curvature } else { STRIDE };
                    (curvature, false)
                }
            };
            let step = if last { left } else { (curvature * stride).min(left) } / opening;
            (turned, along, self.curvature) = (turned + step, along + stride, curvature);
            let seat = |pose: &Pose, speed: f64| match swing.seating {
                Seating::Banked => {
                    swing.axis.cross(pose.forward) / opening * curvature * speed * speed / GRAVITY
                        + DVec3::Y
                }
                Seating::Square { roll, over } => {
                    start
                        .rotated(DQuat::from_axis_angle(swing.axis, turned))
                        .rolled(roll * ease(along / over))
                        .up
                }
            };
            self.advance(stride, DQuat::from_axis_angle(swing.axis, step), seat);
        }
        if let Seating::Square { roll, over } = swing.seating {
            self.finish_roll(roll, along, over);
        }
        if swing.lead[1] > 0.0 {
            self.curvature = 0.0;
        }
    }

    /// Runs straight on for what is left of a roll that a curve was too short for.
    fn finish_roll(&mut self, roll: f64, mut along: f64, over: f64) {
        let unrolled = self.pose.rolled(-roll * ease(along / over));
        while along < over && roll.abs() > 1e-9 {
            along += STRIDE;
            self.advance(STRIDE, DQuat::IDENTITY, |_, _| {
                unrolled.rolled(roll * ease(along / over)).up
            });
        }
    }

    /// Rolls upright and pitches to level, pulling out of a dive with at most `g`. `haste`
    /// scales the time that is taken over it.
    pub fn level_out(&mut self, g: f64, haste: f64) {
        self.settle(0.0, g, haste);
        let level = self.pose.forward.with_y(0.0).normalize_or(self.pose.forward);
        self.pose = Pose::new(self.pose.position, level, DVec3::Y);
    }

    /// As [`Pen::level_out`], but to any gentle slope.
    pub fn settle(&mut self, to_slope: f64, g: f64, haste: f64) {
        let pose = self.pose;
        let steep = pose.slope().abs() > 75_f64.to_radians();
        let right = if steep { pose.right().with_y(0.0) } else { pose.forward.cross(DVec3::Y) }
            .normalize_or(DVec3::X);
        let square = Pose::new(pose.position, pose.forward, right.cross(pose.forward));
        let slope = wrap(pose.forward.y.atan2(pose.forward.dot(DVec3::Y.cross(right)))) - to_slope;
        let roll = pose.roll_to(square.up);
        let over = (roll.abs().sqrt() * (0.75 * self.speed).max(9.0) * haste).max(2.0);
        let angle = if slope.abs() < 1e-4 { 0.0 } else { -slope };
        let swing =
            Swing::pitch(&square, angle, if slope < 0.0 { g } else { -0.1 - (g - 2.5) * 0.3 });
        // Until the riders are upright, only so much force may fall sideways or overhead.
        let most = |pose: &Pose, centre: DVec3| {
            (2.3 / centre.dot(pose.right()).abs().max(0.01))
                .min(1.3 / (-centre.dot(pose.up)).max(0.01))
        };
        self.swing_within(
            Swing { seating: Seating::Square { roll, over }, lead: [0.5 * haste; 2], ..swing },
            most,
        );
    }

    /// Draws with the straight of the length, up to `longest`, that ends nearest to `height`.
    pub fn ending_at(&mut self, height: f64, longest: f64, draw: impl Fn(&mut Self, f64)) {
        let miss = |length: f64| {
            let mut trial = Self { points: vec![self.points[self.points.len() - 1]], ..*self };
            draw(&mut trial, length);
            (!trial.stalled).then_some(trial.pose.position.y - height)
        };
        let (mut short, mut long) = (0.0, longest);
        let side = miss(0.0).map(f64::signum);
        let nearer =
            miss(1.0).zip(miss(0.0)).is_some_and(|(longer, shorter)| longer.abs() < shorter.abs());
        for _ in 0..if nearer { 10 } else { 0 } {
            let middle = f64::midpoint(short, long);
            *(if miss(middle).map(f64::signum) == side { &mut short } else { &mut long }) = middle;
        }
        // Of the two lengths on either side of the height, take the one that ends above it.
        draw(self, if side == Some(-1.0) && nearer { long } else { short });
    }
}
