//! Elements that turn about the vertical.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::shaping::pen::{MIN_SIZING_SPEED, Pen, Seating, Swing};
use crate::train::GRAVITY;

/// A turn pulls this many g sideways, unless that would make it tighter than this many metres.
const TURN_G: f64 = 2.2;
const MIN_TURN_RADIUS: f64 = 12.0;
/// Seconds over which a turn comes in, and goes out.
const TURN_LEAD: f64 = 1.3;

fn turning_g(speed: f64) -> f64 {
    (speed * speed / (MIN_TURN_RADIUS * GRAVITY)).min(TURN_G)
}

/// A positive angle is to the right.
pub fn banked_turn(pen: &mut Pen, angle: f64) {
    let g = turning_g(pen.speed.max(MIN_SIZING_SPEED));
    pen.swing(Swing {
        axis: DVec3::NEG_Y * angle.signum(),
        angle: angle.abs(),
        top_g: g,
        bottom_g: g,
        seating: Seating::Banked,
        lead_in: TURN_LEAD,
        lead_out: TURN_LEAD,
    });
}

/// Downward if there is room above the valley, and otherwise upward.
pub fn helix(pen: &mut Pen, side: f64, valley_height: f64) {
    const TURNS: f64 = 1.25;
    const METRES_A_TURN: f64 = 6.0;
    const SPARE_HEIGHT: f64 = 2.0;
    /// A climbing helix tightens as the train slows, so it must be steeper to clear itself.
    const CLIMB_STEEPENING: f64 = 1.3;
    /// How far from 1 g the pitches into it and out of it go.
    const PITCH_G: f64 = 0.4;

    let radius = pen.speed.powi(2) / (turning_g(pen.speed) * GRAVITY);
    let gradient = METRES_A_TURN / (TAU * radius);
    let has_room_below = pen.pose.position.y > METRES_A_TURN * TURNS + valley_height + SPARE_HEIGHT;
    let slope = if has_room_below { -gradient } else { gradient * CLIMB_STEEPENING };
    pen.pitch(slope, 1.0 + PITCH_G * slope.signum());
    banked_turn(pen, side * TURNS * TAU);
    pen.pitch(-slope, 1.0 - PITCH_G * slope.signum());
}
