//! Decides which way up riders are along a drawn line: inside a loop, and otherwise upright.
//!
//! World up cannot say, since it turns over wherever the line passes the vertical. So this is the
//! cheapest path through the possible rolls, found by Viterbi's method.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::knot::Knot;
use super::line::{KnotFrame, SPACING};
use crate::shaping::ribbon::{in_seat, smooth};

/// The rolls that are tried, round a whole turn, and how many of them one step may pass.
const ROLLS: usize = 36;
const FASTEST_ROLL: usize = 2;
/// A curve of this radius in metres holds riders to its outside as much as gravity does.
const BALANCING_RADIUS: f64 = 14.0;
/// The cost of a metre at a radian a metre. A metre on one's side costs 1 more than upright.
const ROLL_COST: f64 = 35.0;
/// The cost of a radian between a kept knot's up and the path's.
const KEPT_COST: f64 = 100.0;
/// The knots over which the path's steps are smoothed away.
const SMOOTHING: usize = 3;

/// Sets `unbanked` on the knots that have none from old track.
pub fn orient(knots: &mut [Knot], frames: &[KnotFrame]) {
    let mut rolls = cheapest_rolls(knots, frames);
    smooth(&mut rolls, SMOOTHING);
    for ((knot, frame), roll) in knots.iter_mut().zip(frames).zip(rolls) {
        if !knot.is_oriented {
            knot.unbanked = frame.pose.rolled(roll).up;
            knot.up = knot.unbanked;
        }
    }
}

/// The roll from each knot's frame, with no jump of a whole turn.
fn cheapest_rolls(knots: &[Knot], frames: &[KnotFrame]) -> Vec<f64> {
    let step = TAU / ROLLS as f64;
    let ups: [DVec2; ROLLS] = std::array::from_fn(|roll| (roll as f64 * step).sin_cos().into());
    let changes = -(FASTEST_ROLL as isize)..=FASTEST_ROLL as isize;
    let before = |roll: usize, change: isize| (roll + ROLLS).wrapping_add_signed(-change) % ROLLS;

    let mut costs = [0.0; ROLLS];
    let mut best_changes = Vec::with_capacity(knots.len());
    for (knot, frame) in knots.iter().zip(frames) {
        let wanted = in_seat(wanted_up(knot, frame), &frame.pose);
        let mut next_costs = [f64::INFINITY; ROLLS];
        let mut best = [0; ROLLS];
        for roll in 0..ROLLS {
            for change in changes.clone() {
                let rolling = ROLL_COST * (change as f64 * step).powi(2) / SPACING;
                let cost = costs[before(roll, change)] + rolling - ups[roll].dot(wanted) * SPACING;
                if cost < next_costs[roll] {
                    next_costs[roll] = cost;
                    best[roll] = change;
                }
            }
        }
        costs = next_costs;
        best_changes.push(best);
    }

    let mut roll = (0..ROLLS).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
    let mut angle = roll as f64 * step;
    let mut angles = vec![0.0; knots.len()];
    for (index, best) in best_changes.iter().enumerate().rev() {
        angles[index] = angle;
        angle -= best[roll] as f64 * step;
        roll = before(roll, best[roll]);
    }
    angles
}

/// The longer it is, the more it matters.
fn wanted_up(knot: &Knot, frame: &KnotFrame) -> DVec3 {
    if !knot.is_oriented {
        return frame.sky() + frame.curvature * BALANCING_RADIUS;
    }
    knot.unbanked * KEPT_COST
}
