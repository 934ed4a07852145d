//! What elements are made of: pulling, pushing and rolling, each eased into from what came before.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use super::leaning::ramp;
use super::{ForcePen, Mark, Steering};
use crate::math::{Pose, ease, wrap};
use crate::shaping::ribbon::in_seat;

/// A change of force takes these seconds, and these more for each g, at [`USUAL_SPEED`]. Slower
/// elements are smaller, so they change sooner.
const ONSET_SECONDS: f64 = 0.4;
const ONSET_SECONDS_A_G: f64 = 0.13;
const USUAL_SPEED: f64 = 25.0;
/// No valley and no crest is tighter than these metres, whatever force is asked of it.
const MIN_VALLEY_RADIUS: f64 = 9.0;
const MIN_CREST_RADIUS: f64 = 7.0;
/// The g of a pitch that only sets the track straight or level, and the seconds of its fading.
const SETTLING_PULL: f64 = 3.0;
const SETTLING_PUSH: f64 = -0.2;
const SETTLING_FADE: f64 = 0.5;
/// A roll of one radian takes these seconds, and others by the square root of their angle.
const ROLL_SECONDS: f64 = 0.85;
/// Within these radians of slope and bank, track can be righted by the horizon.
const TAME_SLOPE: f64 = 1.0;
const TAME_BANK: f64 = 1.4;
/// Radians, and radians a metre, that are as good as none.
const NEGLIGIBLE: f64 = 2e-4;

/// The vertical force that riders are to feel at each mark, in g.
pub trait Load: Fn(&Mark) -> f64 + Copy {}
impl<F: Fn(&Mark) -> f64 + Copy> Load for F {}

/// Through a valley, with this force if the train is fast enough.
pub fn pulling(g: f64) -> impl Load {
    move |mark: &Mark| g.min(mark.pose.up.y + (MIN_VALLEY_RADIUS * mark.curvature_a_g()).recip())
}

/// Over a crest, likewise.
pub fn pushing(g: f64) -> impl Load {
    move |mark: &Mark| g.max(mark.pose.up.y - (MIN_CREST_RADIUS * mark.curvature_a_g()).recip())
}

/// How a pitch ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// With its full force, for the next to go on from.
    Held,
    /// Straight, after fading for these seconds.
    Faded(f64),
}

impl Mark {
    /// How much longer than usual a manoeuvre takes at this speed.
    pub fn pace(&self) -> f64 {
        (self.sizing_speed() / USUAL_SPEED).clamp(0.65, 1.3)
    }

    /// The force at each later mark, as it eases from this one's to `load` and nothing sideways.
    fn easing_into(self, load: impl Load) -> impl Fn(&Mark) -> DVec2 {
        let start = self;
        let force = start.force();
        let change = (load(&start) - force.y).abs();
        let seconds = (ONSET_SECONDS + ONSET_SECONDS_A_G * change) * start.pace();
        move |mark| {
            force.lerp(DVec2::new(0.0, load(mark)), ease((mark.time - start.time) / seconds))
        }
    }

    fn is_straight(&self) -> bool {
        self.curvature.length() < NEGLIGIBLE
    }
}

impl ForcePen {
    /// Curves in the riders' own vertical plane, until `left` has fallen to zero.
    fn curve(&mut self, curvature: impl Fn(&Mark) -> f64, left: impl Fn(&Mark) -> f64) {
        let start = self.tip();
        let twist = self.twist;
        let steering = Steering {
            curving: &|mark| DVec2::new(0.0, curvature(mark)),
            roll: &|mark| twist * (mark.pitched - start.pitched) - (mark.rolled - start.rolled),
        };
        self.steer(&steering, left);
    }

    /// Holds a load, without rolling, until `left` has fallen to zero.
    pub fn hold(&mut self, load: impl Load, left: impl Fn(&Mark) -> f64) {
        let force = self.tip().easing_into(load);
        self.curve(|mark| mark.curving_for(force(mark)).y, left);
    }

    /// Holds a load for some metres.
    pub fn hold_for(&mut self, metres: f64, load: impl Load) {
        let end = self.tip().along + metres;
        self.hold(load, |mark| end - mark.along);
    }

    /// Goes on from track that is straight already.
    pub fn straight(&mut self, metres: f64) {
        let end = self.tip().along + metres;
        self.curve(|_| 0.0, |mark| end - mark.along);
    }

    /// Straight on in plan, but gaining `rise` metres, and level at both ends.
    pub fn ramp(&mut self, metres: f64, rise: f64) {
        const EASING_SECONDS: f64 = 2.0;
        let start = self.tip();
        let easing = (start.sizing_speed() * EASING_SECONDS).min(metres / 2.0);
        let slope = (rise / (metres - easing)).clamp(-0.7, 0.7).asin();
        // The derivative of `ease`.
        let bump = |share: f64| 30.0 * (share.min(1.0) * (1.0 - share.min(1.0))).powi(2);
        let left = |mark: &Mark| start.along + metres - mark.along;
        let curvature = |mark: &Mark| {
            slope / easing * (bump((mark.along - start.along) / easing) - bump(left(mark) / easing))
        };
        self.curve(curvature, left);
    }

    /// Pitches up by an angle, or down by a negative one. `load` must curve the track that way.
    pub fn pitch_by(&mut self, angle: f64, load: impl Load, ending: Ending) {
        let goal = self.tip().pitched + angle;
        let curvature_of = |mark: &Mark| mark.curvature.dot(mark.pose.up);
        let fade_seconds = match ending {
            Ending::Held => 0.0,
            Ending::Faded(seconds) => seconds,
        };
        // A fade bends half as far as its starting curvature would.
        let in_fade = |mark: &Mark| curvature_of(mark) * fade_seconds * mark.sizing_speed() / 2.0;
        self.hold(load, |mark| (goal - mark.pitched - in_fade(mark)) * angle.signum());

        let start = self.tip();
        if ending != Ending::Held && !start.is_straight() {
            let longest = 2.0 * fade_seconds * start.sizing_speed();
            let metres = (2.0 * (goal - start.pitched) / curvature_of(&start)).clamp(1.0, longest);
            let share = |mark: &Mark| (mark.along - start.along) / metres;
            self.curve(
                |mark| curvature_of(&start) * (1.0 - ease(share(mark))),
                |mark| 1.0 - share(mark),
            );
        }
    }

    /// Rolls to a bank against the horizon while holding a load. Banks go on past a half turn, so
    /// `from` says which way round the present one is meant.
    pub fn roll(&mut self, from: f64, to: f64, seconds: f64, load: impl Load) {
        let start = self.tip();
        let from = from + wrap(start.pose.bank() - from);
        let force = start.easing_into(load);
        let share = |mark: &Mark| (mark.time - start.time) / seconds;
        let steering = Steering {
            curving: &|mark| mark.curving_for(force(mark)),
            roll: &|mark| wrap(from + (to - from) * ramp(share(mark)) - mark.pose.bank()),
        };
        self.steer(&steering, |mark| 1.0 - share(mark));
    }

    /// Rolls about a straight heartline.
    pub fn spin(&mut self, angle: f64, metres: f64) {
        let start = self.tip();
        let share = |mark: &Mark| (mark.along - start.along) / metres;
        let steering = Steering {
            curving: &|_| DVec2::ZERO,
            roll: &|mark| angle * ramp(share(mark)) - (mark.rolled - start.rolled),
        };
        self.steer(&steering, |mark| 1.0 - share(mark));
    }

    /// Lets any curve fade out.
    fn straighten(&mut self) {
        let start = self.tip();
        if start.is_straight() {
            return;
        }
        let curving = in_seat(start.curvature, &start.pose);
        let share = |mark: &Mark| (mark.time - start.time) / SETTLING_FADE;
        let steering =
            Steering { curving: &|mark| curving * (1.0 - ease(share(mark))), roll: &|_| 0.0 };
        self.steer(&steering, |mark| 1.0 - share(mark));
    }

    fn spin_by(&mut self, angle: f64) {
        if angle.abs() > NEGLIGIBLE {
            self.spin(
                angle,
                angle.abs().sqrt().max(0.3) * ROLL_SECONDS * self.tip().sizing_speed(),
            );
        }
    }

    /// Brings the riders upright and the track into one vertical plane, from any attitude.
    pub fn square_up(&mut self) {
        let Mark { pose, curvature, .. } = self.tip();
        let is_vertical = pose.slope().abs() > FRAC_PI_2 - 0.01;
        let bank = if is_vertical { 0.0 } else { pose.bank() };
        if bank.abs() < NEGLIGIBLE && curvature.dot(pose.right()).abs() < NEGLIGIBLE {
            return;
        }
        if pose.slope().abs() < TAME_SLOPE && bank.abs() < TAME_BANK {
            let seconds = (bank.abs().sqrt() * ROLL_SECONDS).max(SETTLING_FADE);
            self.roll(bank, 0.0, seconds, |mark: &Mark| {
                mark.pose.slope().cos() / mark.pose.bank().cos().max(0.5)
            });
        } else {
            self.straighten();
            self.spin_by(-self.tip().pose.bank());
        }
    }

    /// From upright track, pitches to a slope and goes straight there.
    pub fn settle_at(&mut self, slope: f64) {
        let tip = self.tip();
        let angle = slope - tip.pitch();
        let in_fade = tip.curvature.dot(tip.pose.up) * SETTLING_FADE * tip.sizing_speed() / 2.0;
        if in_fade.abs() > angle.abs() {
            self.straighten();
        }
        let angle = slope - self.tip().pitch();
        if angle > NEGLIGIBLE {
            self.pitch_by(angle, pulling(SETTLING_PULL), Ending::Faded(SETTLING_FADE));
        } else if angle < -NEGLIGIBLE {
            self.pitch_by(angle, pushing(SETTLING_PUSH), Ending::Faded(SETTLING_FADE));
        }
        self.true_up(slope);
    }

    /// Takes out the little by which upright track has missed a slope.
    pub fn true_up(&mut self, slope: f64) {
        const MOST_MISS: f64 = 2e-3;
        let tip = self.tip_mut();
        let ahead = DVec3::Y.cross(tip.pose.right()).normalize_or(tip.pose.forward);
        let forward = ahead * slope.cos() + DVec3::Y * slope.sin();
        let true_pose =
            Pose::new(tip.pose.position, forward, DVec3::Y * slope.cos() - ahead * slope.sin());
        if true_pose.up.distance(tip.pose.up) < MOST_MISS {
            tip.pose = true_pose;
        }
    }

    /// Comes to the slope and the bank of a pose, whatever its heading.
    pub fn match_attitude(&mut self, pose: &Pose) {
        let tip = self.tip().pose;
        let tilt = |pose: &Pose| DVec3::new(pose.forward.y, pose.up.y, pose.right().y);
        if tilt(&tip).distance(tilt(pose)) > 10.0 * NEGLIGIBLE {
            self.square_up();
            self.settle_at(pose.slope());
            self.spin_by(pose.bank());
        }
    }
}
