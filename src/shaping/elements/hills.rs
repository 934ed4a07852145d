//! Elements that climb and fall.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::PULL_OUT_G;
use super::turns::banked_turn;
use crate::shaping::pen::{MIN_SIZING_SPEED, Pen, Swing};
use crate::track::Section;
use crate::train::GRAVITY;

/// Goes on down the present slope, and pulls out at `height`.
pub fn dive_to(pen: &mut Pen, height: f64) {
    const LONGEST_DIVE: f64 = 200.0;
    pen.ending_at(height, LONGEST_DIVE, |pen, length| {
        pen.straight(length);
        pen.pitch(-pen.pose.slope(), PULL_OUT_G);
    });
}

/// A lift, a quarter turn at its top, and a drop to the valley.
pub fn lift_and_drop(pen: &mut Pen, side: f64, valley_height: f64) {
    lift(pen, valley_height);
    pen.section = Section::Plain;
    banked_turn(pen, side * FRAC_PI_2);
    pen.pitch(-steepest_drop(pen, valley_height), 0.0);
    dive_to(pen, valley_height);
}

fn lift(pen: &mut Pen, valley_height: f64) {
    const SLOPE: f64 = 32_f64.to_radians();
    /// It climbs to this many metres above the valley, but by no less than this many.
    const HEIGHT: f64 = 30.0;
    const MIN_CLIMB: f64 = 10.0;
    /// Its foot and its crest have this radius, unless that would pull more than these g.
    const RADIUS: f64 = 14.0;
    const MAX_FOOT_G: f64 = 2.0;
    const MAX_CREST_G: f64 = 1.0;
    /// About the share of a rider's weight that presses on the seat over the crest.
    const CREST_WEIGHT: f64 = 0.95;
    /// The crest ends this many radians downhill, so that the train rolls off it.
    const RUN_OFF_SLOPE: f64 = 0.08;

    let curving_g = |pen: &Pen| pen.speed.max(MIN_SIZING_SPEED).powi(2) / (RADIUS * GRAVITY);
    pen.pitch(SLOPE, 1.0 + curving_g(pen).min(MAX_FOOT_G));
    let climb = (valley_height + HEIGHT - pen.pose.position.y).max(MIN_CLIMB);
    pen.straight(climb / SLOPE.sin());
    pen.pitch(-SLOPE - RUN_OFF_SLOPE, CREST_WEIGHT - curving_g(pen).min(MAX_CREST_G));
}

/// The angle of the steepest drop that the train can pull out of above the valley.
fn steepest_drop(pen: &Pen, valley_height: f64) -> f64 {
    const DEGREES: [f64; 5] = [52.0, 44.0, 36.0, 28.0, 20.0];
    const GENTLEST_DEGREES: f64 = 10.0;

    let has_room = |degrees: &f64| {
        let mut trial = pen.trial();
        trial.pitch(-degrees.to_radians(), 0.0);
        trial.pitch(-trial.pose.slope(), PULL_OUT_G);
        trial.pose.position.y > valley_height
    };
    DEGREES.into_iter().find(has_room).unwrap_or(GENTLEST_DEGREES).to_radians()
}

/// A camelback, which ends at the height at which it began.
pub fn airtime_hill(pen: &mut Pen, side: f64) {
    const SLOPE: f64 = 36_f64.to_radians();
    const PULL_UP_G: f64 = 2.8;
    const CREST_G: f64 = -0.45;
    /// The crest leans by about this angle, which sets the way down to one side of the way up.
    const LEAN: f64 = 0.2;
    /// Seconds of straight before the crest, and of rolling upright after it.
    const CLIMB_SECONDS: f64 = 0.35;
    const RIGHTING_SECONDS: f64 = 0.3;

    let height = pen.pose.position.y;
    pen.pitch(SLOPE, PULL_UP_G);
    pen.straight(pen.speed * CLIMB_SECONDS);
    let crest = Swing::pitch(&pen.pose, -2.0 * SLOPE, CREST_G);
    pen.swing(Swing { axis: (crest.axis - DVec3::Y * side * LEAN).normalize(), ..crest });
    pen.roll(pen.speed * RIGHTING_SECONDS, -pen.pose.bank());
    dive_to(pen, height);
}
