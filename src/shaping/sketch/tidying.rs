//! Turns a stroke into knots: without its tremor, out of the ground, and with its rolls.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, Vec4Swizzles};

use crate::math::{ease, wrap};
use crate::shaping::Stroke;
use crate::shaping::fairing::{Knot, Origin, SPACING, along_polyline};
use crate::shaping::ribbon::smooth;

/// Tremor is averaged over this many knots on each side.
const TREMOR_REACH: usize = 2;
/// A wrist that goes from within the first of these angles of rest to beyond the second, within
/// some metres, asks for a roll. Any arm twists a little as it sweeps round.
const AT_REST: f64 = 40.0 * PI / 180.0;
const DELIBERATE: f64 = 105.0 * PI / 180.0;
const MAX_FLICK_LENGTH: f64 = 90.0;
/// The metres of a roll, which takes the train about two seconds.
const ROLL_LENGTH: f64 = 42.0;

/// Evenly spaced, and at least two.
pub fn knots_of(stroke: &Stroke, may_roll: bool) -> Vec<Knot> {
    let points = stroke.evenly_spaced(SPACING);
    let mut knots: Vec<Knot> =
        points.iter().map(|point| Knot::new(point.xyz(), Origin::Drawn)).collect();
    if may_roll {
        let twists: Vec<f64> = points.iter().map(|point| point.w).collect();
        add_rolls(&mut knots, &twists);
    }
    for _ in 0..2 {
        knots = steadied(&knots);
    }
    knots
}

/// Smoothed a little, and evenly spaced again. Goals stay where they were drawn.
pub fn steadied(knots: &[Knot]) -> Vec<Knot> {
    let mut positions: Vec<DVec3> = knots.iter().map(|knot| knot.position).collect();
    smooth(&mut positions, TREMOR_REACH);
    let moved = |(knot, position): (&Knot, DVec3)| Knot { position, ..*knot };
    let knots: Vec<Knot> = knots.iter().zip(positions).map(moved).collect();
    along_polyline(&knots, SPACING)
}

/// Lifts whatever is below its floor, goal and all.
pub fn raise_to(knots: &mut [Knot], floors: &[f64]) {
    for (knot, &floor) in knots.iter_mut().zip(floors) {
        knot.position.y = knot.position.y.max(floor);
        knot.goal.y = knot.goal.y.max(floor);
    }
}

/// A whole roll for each flick of the wrist, in its direction. Twisting back is no second one.
fn add_rolls(knots: &mut [Knot], twists: &[f64]) {
    let roll_knots = (ROLL_LENGTH / SPACING) as usize;
    let mut last_at_rest = None;
    let mut free_from = 0;
    for (index, twist) in twists.iter().map(|&twist| wrap(twist)).enumerate() {
        if twist.abs() < AT_REST {
            last_at_rest = Some(index);
        }
        let Some(start) = last_at_rest.take_if(|_| twist.abs() > DELIBERATE) else { continue };
        let is_a_flick = (index - start) as f64 * SPACING <= MAX_FLICK_LENGTH;
        let first = index.saturating_sub(roll_knots / 2).max(free_from);
        if is_a_flick && let Some(roll) = knots.get_mut(first..first + roll_knots) {
            for (passed, knot) in roll.iter_mut().enumerate() {
                knot.twist = wrap(TAU * twist.signum() * ease(passed as f64 / roll_knots as f64));
            }
            free_from = first + roll_knots;
        }
    }
}

/// A circuit, spread out from its middle if it is shorter than some metres.
pub fn enlarged_to(mut ring: Vec<Knot>, length: f64) -> Vec<Knot> {
    let scale = length / (ring.len() as f64 * SPACING);
    if scale <= 1.0 {
        return ring;
    }
    let middle = ring.iter().map(|knot| knot.position).sum::<DVec3>() / ring.len() as f64;
    for knot in &mut ring {
        knot.position = middle + (knot.position - middle) * scale;
        knot.goal = knot.position;
    }
    ring.push(ring[0]);
    let mut ring = along_polyline(&ring, SPACING);
    ring.pop();
    ring
}
