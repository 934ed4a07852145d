//! A pitch that holds a force, eases in and out, and rolls the riders as it goes.

use glam::{DQuat, DVec3};

use super::{Pen, STRIDE};
use crate::math::{Pose, ease};
use crate::shaping::force_pen::MIN_RADIUS;
use crate::train::GRAVITY;

/// Curves for a slower train are sized as if it had this speed.
const MIN_SIZING_SPEED: f64 = 6.0;
/// A curve pulls at least this many g of its own, so that it always gets round.
const MIN_CURVING_G: f64 = 0.15;
/// A curve fades out in at least this many strides, each of at least this many metres.
const MIN_FADE_STRIDES: f64 = 4.0;
const MIN_FADE_STRIDE: f64 = 0.1;

/// A curve that turns the direction of travel about an axis that is square to it.
#[derive(Clone, Copy)]
pub struct Swing {
    pub axis: DVec3,
    pub angle: f64,
    /// The force toward the curve's centre.
    pub g: f64,
    /// The seconds over which it comes in, and goes out.
    pub lead: f64,
    /// The riders roll by this angle over this many metres.
    pub roll: f64,
    pub roll_length: f64,
}

impl Pen {
    /// Draws a whole curve, unless the train stalls in it. `max_g` caps the force, given the pose
    /// and where the centre lies.
    pub(super) fn swing(&mut self, swing: Swing, max_g: impl Fn(&Pose, DVec3) -> f64) {
        let start = self.pose;
        let mut sweep =
            Sweep { swing, turned: 0.0, along: 0.0, stride: STRIDE, curvature: 0.0, fade: None };
        let riders_up = |turned: f64, along: f64| {
            let unrolled = start.rotated(DQuat::from_axis_angle(swing.axis, turned));
            unrolled.rolled(swing.roll * ease(along / swing.roll_length)).up
        };
        while sweep.turned < swing.angle - 1e-9 && !self.stalled {
            let centre = swing.axis.cross(self.pose.forward);
            let g = swing.g.min(max_g(&self.pose, centre));
            let speed = self.speed.max(MIN_SIZING_SPEED);
            let centripetal = (g - centre.y).max(MIN_CURVING_G) * GRAVITY;
            let angle =
                sweep.take_stride((centripetal / speed.powi(2)).min(1.0 / MIN_RADIUS), speed);
            let rotation = DQuat::from_axis_angle(swing.axis, angle);
            self.advance(sweep.stride, rotation, riders_up(sweep.turned, sweep.along));
        }
        // It runs straight on for what is left of a roll that the curve was too short for.
        while sweep.along < swing.roll_length && swing.roll.abs() > 1e-9 {
            sweep.along += STRIDE;
            self.advance(STRIDE, DQuat::IDENTITY, riders_up(sweep.turned, sweep.along));
        }
    }
}

/// A swing that is being drawn.
struct Sweep {
    swing: Swing,
    /// Radians about the axis, and metres, so far.
    turned: f64,
    along: f64,
    /// The length and the curvature of the latest stride.
    stride: f64,
    curvature: f64,
    fade: Option<FadeOut>,
}

/// The end of a curve, in which its curvature falls to nothing.
struct FadeOut {
    from_curvature: f64,
    strides: f64,
    strides_done: f64,
}

impl Sweep {
    /// Settles the next stride's length and curvature, and gives its angle about the axis.
    fn take_stride(&mut self, full_curvature: f64, speed: f64) -> f64 {
        let angle_left = self.swing.angle - self.turned;
        if self.fade.is_none() {
            self.ease_in(full_curvature, speed, angle_left);
        }
        let mut is_last = false;
        if let Some(fade) = &mut self.fade {
            let share = (fade.strides_done + 0.5) / fade.strides;
            self.curvature = fade.from_curvature * (1.0 - ease(share));
            fade.strides_done += 1.0;
            is_last = fade.strides_done >= fade.strides;
        }
        let angle =
            if is_last { angle_left } else { (self.curvature * self.stride).min(angle_left) };
        self.turned += angle;
        self.along += self.stride;
        angle
    }

    /// Brings the curvature toward its full value, and starts the fade once that is due.
    fn ease_in(&mut self, full_curvature: f64, speed: f64, angle_left: f64) {
        let lead_length = self.swing.lead * speed;
        self.curvature = full_curvature * ease((self.along + STRIDE / 2.0) / lead_length);
        // A fade bends half as far as its starting curvature would.
        if angle_left <= self.curvature * (lead_length / 2.0 + STRIDE) {
            let length = 2.0 * angle_left / self.curvature;
            let strides = (length / STRIDE).ceil().max(MIN_FADE_STRIDES);
            self.stride = (length / strides).max(MIN_FADE_STRIDE);
            self.fade =
                Some(FadeOut { from_curvature: self.curvature, strides, strides_done: 0.0 });
        } else if angle_left < 1.5 * STRIDE * self.curvature {
            // One longer stride finishes the curve, and leaves no sliver.
            self.stride = angle_left / self.curvature;
        }
    }
}
