//! Banks a line for its speeds, as closely as a smooth roll allows.

use super::knot::Knot;
use super::line::KnotFrame;
use crate::math::wrap;
use crate::shaping::banking::{balancing_roll, levelling_roll};
use crate::shaping::least_squares::LeastSquares;
use crate::shaping::ribbon::in_seat;

/// A roll is smoothed over these metres, and as many more as the train covers in these seconds.
const SMOOTHING_METRES: f64 = 1.5;
const SMOOTHING_SECONDS: f64 = 0.12;
/// How much more a kept knot minds a change of its roll than a free one does.
const KEPT_WEIGHT: f64 = 1e4;

/// Sets `up` on the free knots.
pub fn bank(knots: &mut [Knot], frames: &[KnotFrame]) {
    let mut problem = LeastSquares::new(knots.len());
    let mut unbanked = 0.0;
    for (index, (knot, frame)) in knots.iter().zip(frames).enumerate() {
        unbanked += wrap(frame.pose.roll_to(knot.unbanked) - unbanked);
        if knot.is_free() {
            problem.add(index, &[1.0], -(unbanked + wanted_bank(knot, frame, unbanked)));
        } else {
            problem.add(index, &[KEPT_WEIGHT], -unbanked * KEPT_WEIGHT);
        }
    }
    for (first, [before, here, after]) in frames.array_windows().enumerate() {
        let smoothing = SMOOTHING_METRES + SMOOTHING_SECONDS * knots[first + 1].speed;
        let factors =
            second_difference(before, here, after).map(|factor| factor * smoothing.powi(2));
        problem.add(first, &factors, 0.0);
    }
    for ((knot, frame), roll) in knots.iter_mut().zip(frames).zip(problem.solve()) {
        if knot.is_free() {
            knot.up = frame.pose.rolled(roll + knot.twist).up;
        }
    }
}

/// The factors by which values at three knots give their second derivative at the middle one.
pub fn second_difference(before: &KnotFrame, here: &KnotFrame, after: &KnotFrame) -> [f64; 3] {
    let behind = (here.distance - before.distance).max(1e-3);
    let ahead = (after.distance - here.distance).max(1e-3);
    let mean = behind.midpoint(ahead);
    [1.0 / (behind * mean), -2.0 / (behind * ahead), 1.0 / (ahead * mean)]
}

/// The roll from `unbanked`, which is itself a roll from the knot's frame.
fn wanted_bank(knot: &Knot, frame: &KnotFrame, unbanked: f64) -> f64 {
    if knot.holds_roll {
        return 0.0;
    }
    let pose = frame.pose.rolled(unbanked);
    let levelling = levelling_roll(&pose);
    let force = in_seat(frame.force(knot.speed), &pose.rolled(levelling));
    levelling + balancing_roll(force)
}
