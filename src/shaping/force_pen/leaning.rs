//! Turns track aside after it has been drawn in one vertical plane. Its slopes stay as they are,
//! and so do its heights and the train's speeds, which is what lets any hill or drop be curved.

use glam::{DQuat, DVec3};

use super::{ForcePen, Mark};
use crate::math::{Pose, ease};

/// The share at each end of a roll in which its rate builds up or dies away.
const RAMP_EASING: f64 = 0.3;
/// Banked track still turns a little where riders weigh less than about this many g.
const WEIGHTLESS: f64 = 0.25;

/// Rises from 0 to 1 as `x` does, at a steady rate that it eases into and out of.
pub(super) fn ramp(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    if x > 0.5 {
        return 1.0 - ramp(1.0 - x);
    }
    // The integral of a smoothstep.
    let eased = (x / RAMP_EASING).min(1.0);
    let in_easing = RAMP_EASING * eased.powi(3) * (1.0 - eased / 2.0);
    (in_easing + (x - RAMP_EASING).max(0.0)) / (1.0 - RAMP_EASING)
}

/// Over shares from 0 to 1: rises to 1 in the first `easing`, and falls to 0 in the last.
pub fn plateau(share: f64, easing: f64) -> f64 {
    ease(share / easing) * ease((1.0 - share) / easing)
}

/// How track lies at one mark.
struct Lean {
    bank: f64,
    /// In the level plane, to the right.
    curvature: f64,
}

impl Mark {
    fn upright(&self) -> Pose {
        Pose::new(self.pose.position, self.pose.forward, DVec3::Y)
    }

    /// The turn that leaves nothing sideways at a bank.
    fn banked(&self, bank: f64) -> Lean {
        let up = self.upright().up;
        let weight = up.y + self.curvature.dot(up) / self.curvature_a_g();
        let softened = WEIGHTLESS * (weight / WEIGHTLESS).exp().ln_1p();
        let weight =
            if weight > 4.0 * WEIGHTLESS { weight } else { softened.min(4.0 * WEIGHTLESS) };
        Lean { bank, curvature: bank.tan() * weight * self.curvature_a_g() }
    }
}

impl ForcePen {
    /// Adds bank to the track since the distance `from`, and turns it to suit. `bank` is given each
    /// mark and its share of the way. Gives the radians by which the track then turns to the right.
    pub fn lean(&mut self, from: f64, bank: impl Fn(&Mark, f64) -> f64) -> f64 {
        self.turn_aside(from, |mark, share| mark.banked(mark.pose.bank() + bank(mark, share)))
    }

    /// The same, but with no bank, and by its curvature at each share of the way.
    pub fn veer(&mut self, from: f64, curvature: impl Fn(f64) -> f64) -> f64 {
        self.turn_aside(from, |_, share| Lean { bank: 0.0, curvature: curvature(share) })
    }

    /// Takes the bank and the turn off the tip, and gives that bank, for [`ForcePen::lean`] to
    /// start from.
    pub fn unlean(&mut self) -> f64 {
        let tip = self.tip_mut();
        let bank = tip.pose.bank();
        tip.pose = tip.upright();
        tip.curvature = tip.curvature.project_onto_normalized(tip.pose.up);
        bank
    }

    fn turn_aside(&mut self, from: f64, lean: impl Fn(&Mark, f64) -> Lean) -> f64 {
        let first = self.marks.partition_point(|mark| mark.along < from).min(self.marks.len() - 1);
        let marks = &mut self.marks[first..];
        let start = marks[0];
        let length = (marks[marks.len() - 1].along - start.along).max(1e-9);
        let mut turned = 0.0;
        let mut last: Option<(Mark, f64)> = None;
        for mark in marks {
            let Lean { bank, curvature } = lean(mark, (mark.along - start.along) / length);
            let turn_rate = curvature / mark.pose.slope().cos();
            if let Some((before, its_rate)) = last {
                turned += turn_rate.midpoint(its_rate) * (mark.along - before.along);
            }
            let pitch_curvature = mark.curvature.dot(mark.upright().up);
            let yaw = mark.pose.heading() - start.pose.heading() - turned;
            let upright = mark.upright().rotated(DQuat::from_rotation_y(yaw));
            mark.pose = upright.rolled(bank);
            mark.curvature = upright.up * pitch_curvature + upright.right() * curvature;
            if let Some((before, _)) = last {
                mark.pose.position = before.position_toward(mark, mark.along - before.along);
            }
            last = Some((*mark, turn_rate));
        }
        turned
    }

    /// Rolls the riders where they weigh less than `g`, and leaves the heartline as it is. `roll`
    /// is given a ramp from 0 to 1 over any part of that time, by its shares.
    pub fn roll_while_light(&mut self, g: f64, roll: impl Fn(&dyn Fn(f64, f64) -> f64) -> f64) {
        let top = self.top();
        let from = self.marks.iter().rposition(|mark| mark.height() == top).unwrap_or(0);
        let is_heavy = |mark: &Mark| mark.force().y > g;
        let first = self.marks[..from].iter().rposition(is_heavy).unwrap_or(0);
        let last = self.marks[from..]
            .iter()
            .position(is_heavy)
            .map_or(self.marks.len() - 1, |count| from + count);
        let start = self.marks[first].time;
        let seconds = (self.marks[last].time - start).max(1e-9);
        for mark in &mut self.marks[first..=last] {
            let share = (mark.time - start) / seconds;
            mark.pose = mark.pose.rolled(roll(&|from, to| ramp((share - from) / (to - from))));
        }
    }
}
