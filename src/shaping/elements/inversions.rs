//! Elements that turn riders upside down.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};

use super::PULL_OUT_G;
use super::hills::dive_to;
use crate::math::Pose;
use crate::shaping::pen::{Pen, Seating, Swing};
use crate::shaping::ribbon::length_of;
use crate::track::Profile;

const LOOP_TOP_G: f64 = 1.0;
const LOOP_BOTTOM_G: f64 = 3.8;
/// Seconds over which a loop comes in, and goes out.
const LOOP_LEAD: f64 = 0.6;
/// The radians by which a half loop's axis is skewed, so that the way back is beside the way in.
const HALF_LOOP_SKEW: f64 = 0.3;

/// Part of a loop. Holding the force, not the radius, is what makes the teardrop.
fn looping(axis: DVec3, angle: f64) -> Swing {
    Swing {
        axis,
        angle,
        top_g: LOOP_TOP_G,
        bottom_g: LOOP_BOTTOM_G,
        seating: Seating::UNROLLED,
        lead_in: LOOP_LEAD,
        lead_out: LOOP_LEAD,
    }
}

/// The level axis of a loop from a pose, skewed so that the loop drifts to the right.
fn loop_axis(pose: &Pose, skew: f64) -> DVec3 {
    DQuat::from_rotation_y(skew) * pose.forward.cross(DVec3::Y).normalize()
}

/// The roll that brings a pose's up to `up` by way of the given side.
fn half_roll(pose: &Pose, up: DVec3, side: f64) -> f64 {
    (pose.roll_to(up) * side).rem_euclid(TAU) * side
}

/// A vertical loop, which drifts aside far enough for its riders to miss its own track.
pub fn teardrop_loop(pen: &mut Pen, side: f64, profile: Profile) {
    /// A loop's size goes as its speed squared. So its skew times that, in radians and metres a
    /// second, is this for each metre of room that it needs.
    const SKEW_A_METRE: f64 = 27.5;
    const MAX_SKEW: f64 = 0.45;
    const SPARE_ROOM: f64 = 0.1;

    let room = profile.envelope + profile.track_radius() + SPARE_ROOM;
    let skew = (SKEW_A_METRE * room / pen.speed.powi(2)).min(MAX_SKEW);
    let axis = loop_axis(&pen.pose, side * skew);
    pen.swing(Swing { seating: Seating::Banked, ..looping(axis, TAU) });
}

/// The direction of travel sweeps round a level cone.
pub fn corkscrew(pen: &mut Pen, side: f64) {
    const CONE_ANGLE: f64 = 38_f64.to_radians();
    pen.swing(Swing {
        axis: DQuat::from_rotation_y(-side * CONE_ANGLE) * pen.pose.forward * side,
        angle: TAU,
        top_g: 0.8,
        bottom_g: 2.8,
        seating: Seating::Banked,
        lead_in: 0.7,
        lead_out: 0.7,
    });
}

/// A whole roll over a weightless crest.
pub fn zero_g_roll(pen: &mut Pen, side: f64) {
    const SLOPE: f64 = 42_f64.to_radians();

    let height = pen.pose.position.y;
    pen.pitch(SLOPE, PULL_OUT_G);
    let crest = Swing::pitch(&pen.pose, -2.0 * SLOPE, 0.0);
    let mut trial = pen.trial();
    trial.swing(crest);
    let seating = Seating::Square { roll: side * TAU, over: length_of(&trial.points) };
    pen.swing(Swing { seating, ..crest });
    dive_to(pen, height);
}

/// Half a loop up, half a roll, and a dive.
pub fn immelmann(pen: &mut Pen, side: f64) {
    /// The loop goes this many radians past its top, so that the roll is downhill.
    const PAST_THE_TOP: f64 = 0.3;
    const ROLL_SECONDS: f64 = 1.7;

    let height = pen.pose.position.y;
    pen.swing(looping(loop_axis(&pen.pose, side * HALF_LOOP_SKEW), PI + PAST_THE_TOP));
    pen.roll(pen.speed * ROLL_SECONDS, half_roll(&pen.pose, DVec3::Y, -side));
    dive_to(pen, height);
}

/// A climb, half a roll, and half a loop down.
pub fn dive_loop(pen: &mut Pen, side: f64) {
    const SLOPE: f64 = 28_f64.to_radians();
    const LONGEST_CLIMB: f64 = 150.0;
    const ROLL_SECONDS: f64 = 1.3;

    let height = pen.pose.position.y;
    pen.pitch(SLOPE, PULL_OUT_G);
    pen.ending_at(height, LONGEST_CLIMB, |pen, length| {
        pen.straight(length);
        let axis = -loop_axis(&pen.pose, side * HALF_LOOP_SKEW);
        let toward_centre = axis.cross(pen.pose.forward);
        pen.roll(pen.speed * ROLL_SECONDS, half_roll(&pen.pose, toward_centre, -side));
        let climb = pen.pose.forward.reject_from_normalized(axis).normalize().y.asin();
        pen.swing(looping(axis, PI + climb));
    });
}

/// Half a loop, two half corkscrews, and half a loop down.
pub fn cobra_roll(pen: &mut Pen, side: f64) {
    let ahead = pen.pose.forward;
    let aside = pen.pose.right() * side;
    let half_loop = |axis: DVec3| Swing {
        axis: axis.normalize() * side,
        angle: PI,
        top_g: 0.8,
        bottom_g: 3.6,
        seating: Seating::Banked,
        lead_in: LOOP_LEAD / 2.0,
        lead_out: 0.0,
    };
    let half_corkscrew = |axis| Swing { top_g: 0.7, bottom_g: 2.4, ..half_loop(axis) };
    pen.swing(Swing { lead_in: LOOP_LEAD, ..half_loop(aside) });
    pen.swing(half_corkscrew(aside - ahead));
    pen.swing(half_corkscrew(-aside - ahead));
    pen.swing(Swing { lead_out: LOOP_LEAD, ..half_loop(-aside) });
}
