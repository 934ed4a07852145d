//! Curves that hold a force, and ease in and out.

use glam::{DQuat, DVec3};

use super::{MIN_PEN_RADIUS, Pen, STRIDE};
use crate::math::{Pose, ease};
use crate::train::GRAVITY;

/// Curves for a slower train are sized as if it had this speed.
pub const MIN_SIZING_SPEED: f64 = 6.0;
/// A curve pulls at least this many g of its own, so that it always gets round.
const MIN_CURVING_G: f64 = 0.15;
/// The seconds over which a pitch comes in, and goes out.
pub(super) const PITCH_LEAD: f64 = 0.5;
/// A curve fades out in at least this many strides, each of at least this many metres.
const MIN_FADE_STRIDES: f64 = 4.0;
const MIN_FADE_STRIDE: f64 = 0.1;

/// How the riders are held in a curve.
#[derive(Clone, Copy)]
pub enum Seating {
    /// So that they feel nothing sideways.
    Banked,
    /// Square to the curve's axis, after rolling by this angle over this many metres.
    Square { roll: f64, over: f64 },
}

impl Seating {
    /// Square to the curve's axis all the way.
    pub const UNROLLED: Self = Self::Square { roll: 0.0, over: 1.0 };
}

/// A curve that turns the direction of travel about a fixed axis.
#[derive(Clone, Copy)]
pub struct Swing {
    pub axis: DVec3,
    pub angle: f64,
    /// The force toward the curve's centre where that is straight down, and straight up.
    pub top_g: f64,
    pub bottom_g: f64,
    pub seating: Seating,
    /// Seconds over which the curve comes in.
    pub lead_in: f64,
    /// Seconds over which it goes out; with none, it runs into the next.
    pub lead_out: f64,
}

impl Swing {
    /// Up or down by `angle`, in the plane of travel, with this vertical g.
    pub fn pitch(pose: &Pose, angle: f64, g: f64) -> Self {
        let toward_centre = g * angle.signum();
        Self {
            axis: pose.right() * angle.signum(),
            angle: angle.abs(),
            top_g: toward_centre,
            bottom_g: toward_centre,
            seating: Seating::UNROLLED,
            lead_in: PITCH_LEAD,
            lead_out: PITCH_LEAD,
        }
    }

    /// The force that is wanted where the curve's centre lies this way.
    fn g_toward(&self, centre: DVec3) -> f64 {
        self.top_g + (self.bottom_g - self.top_g) * (1.0 + centre.y) / 2.0
    }
}

impl Pen {
    /// Up or down by `angle`, with this vertical g.
    pub fn pitch(&mut self, angle: f64, g: f64) {
        self.swing(Swing::pitch(&self.pose, angle, g));
    }

    /// Draws a whole curve, unless the train stalls in it.
    pub fn swing(&mut self, swing: Swing) {
        self.swing_within(swing, |_, _| f64::INFINITY);
    }

    /// As [`Pen::swing`]; `max_g` caps the force, given the pose and where the centre lies.
    pub(super) fn swing_within(&mut self, swing: Swing, max_g: impl Fn(&Pose, DVec3) -> f64) {
        let mut sweep = Sweep::new(swing, self);
        while sweep.turned < swing.angle - 1e-9 && !self.stalled {
            let centre = sweep.toward_centre(&self.pose);
            let g = swing.g_toward(centre).min(max_g(&self.pose, centre));
            let speed = self.speed.max(MIN_SIZING_SPEED);
            let centripetal = (g - centre.y).max(MIN_CURVING_G) * GRAVITY;
            let full_curvature = (centripetal / speed.powi(2)).min(1.0 / MIN_PEN_RADIUS);

            let angle = sweep.take_stride(full_curvature, speed);
            self.curvature = sweep.curvature;
            let rotation = DQuat::from_axis_angle(swing.axis, angle);
            self.advance(sweep.stride, rotation, |pose, speed| sweep.riders_up(pose, speed));
        }
        if let Seating::Square { roll, over } = swing.seating {
            self.finish_roll(roll, sweep.along, over);
        }
        if swing.lead_out > 0.0 {
            self.curvature = 0.0;
        }
    }

    /// Runs straight on for what is left of a roll that a curve was too short for.
    fn finish_roll(&mut self, roll: f64, mut along: f64, over: f64) {
        let unrolled = self.pose.rolled(-roll * ease(along / over));
        while along < over && roll.abs() > 1e-9 {
            along += STRIDE;
            let up = unrolled.rolled(roll * ease(along / over)).up;
            self.advance(STRIDE, DQuat::IDENTITY, |_, _| up);
        }
    }
}

/// A swing that is being drawn.
struct Sweep {
    swing: Swing,
    start: Pose,
    start_curvature: f64,
    /// The direction of travel sweeps a cone round the axis. This is the sine of its half angle:
    /// how far the track bends for each radian about the axis.
    cone_sine: f64,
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
    fn new(swing: Swing, pen: &Pen) -> Self {
        Self {
            swing,
            start: pen.pose,
            start_curvature: pen.curvature,
            cone_sine: swing.axis.cross(pen.pose.forward).length(),
            turned: 0.0,
            along: 0.0,
            stride: STRIDE,
            curvature: pen.curvature,
            fade: None,
        }
    }

    fn toward_centre(&self, pose: &Pose) -> DVec3 {
        self.swing.axis.cross(pose.forward) / self.cone_sine
    }

    /// Settles the next stride's length and curvature, and gives its angle about the axis.
    fn take_stride(&mut self, full_curvature: f64, speed: f64) -> f64 {
        let bend_left = (self.swing.angle - self.turned) * self.cone_sine;
        if self.fade.is_none() {
            self.ease_in(full_curvature, speed, bend_left);
        }
        let mut is_last = false;
        if let Some(fade) = &mut self.fade {
            let share = (fade.strides_done + 0.5) / fade.strides;
            self.curvature = fade.from_curvature * (1.0 - ease(share));
            fade.strides_done += 1.0;
            is_last = fade.strides_done >= fade.strides;
        }
        let bend = if is_last { bend_left } else { (self.curvature * self.stride).min(bend_left) };
        let angle = bend / self.cone_sine;
        self.turned += angle;
        self.along += self.stride;
        angle
    }

    /// Brings the curvature toward its full value, and starts the fade once that is due.
    fn ease_in(&mut self, full_curvature: f64, speed: f64, bend_left: f64) {
        let Swing { lead_in, lead_out, .. } = self.swing;
        let share = ease((self.along + self.stride / 2.0) / (lead_in * speed));
        let curvature = self.start_curvature + (full_curvature - self.start_curvature) * share;
        self.curvature = curvature;
        // A fade bends half as far as its starting curvature would.
        if lead_out > 0.0 && bend_left <= curvature * (lead_out * speed / 2.0 + STRIDE) {
            let length = 2.0 * bend_left / curvature;
            let strides = (length / STRIDE).ceil().max(MIN_FADE_STRIDES);
            self.stride = (length / strides).max(MIN_FADE_STRIDE);
            self.fade = Some(FadeOut { from_curvature: curvature, strides, strides_done: 0.0 });
        } else if bend_left < 1.5 * STRIDE * curvature {
            // One longer stride finishes the curve, and leaves no sliver.
            self.stride = bend_left / curvature;
        } else {
            self.stride = STRIDE;
        }
    }

    /// At the end of the latest stride.
    fn riders_up(&self, pose: &Pose, speed: f64) -> DVec3 {
        match self.swing.seating {
            Seating::Banked => {
                self.toward_centre(pose) * self.curvature * speed * speed / GRAVITY + DVec3::Y
            }
            Seating::Square { roll, over } => {
                let turn = DQuat::from_axis_angle(self.swing.axis, self.turned);
                self.start.rotated(turn).rolled(roll * ease(self.along / over)).up
            }
        }
    }
}
