//! Elements that roll riders over about their own line of travel.

use std::f64::consts::{PI, TAU};

use super::brief::Brief;
use super::hills::{arch, camelback};
use crate::shaping::force_pen::{ForcePen, Mark};
use crate::track::Parameter;

/// A roll over a crest lasts for as long as riders weigh less than this many g.
const LIGHT_G: f64 = 1.3;

/// A barrel roll: it pulls all the way round, and so steps aside.
pub fn corkscrew(pen: &mut ForcePen, brief: &Brief) {
    const TOP_G: f64 = 1.0;
    const BOTTOM_G: f64 = 2.0;
    let seconds = brief.asked(Parameter::Duration).unwrap_or(3.4 * brief.entry.pace().max(0.8));
    let load = |mark: &Mark| TOP_G + (BOTTOM_G - TOP_G) * (1.0 + mark.pose.up.y) / 2.0;
    arch(pen, brief.exit(), |pen| pen.roll(0.0, brief.side() * TAU, seconds, load));
}

/// A whole roll over a weightless crest.
pub fn zero_g_roll(pen: &mut ForcePen, brief: &Brief) {
    camelback(pen, brief.top(0.62, 7.0), 0.0, brief.exit());
    pen.roll_while_light(LIGHT_G, |ramp| brief.side() * TAU * ramp(0.0, 1.0));
}

/// Rolls over on the way up a long crest, hangs there, and rolls back on the way down.
pub fn stall(pen: &mut ForcePen, brief: &Brief) {
    const ROLLING_SHARE: f64 = 0.36;
    camelback(pen, brief.top(0.55, 10.0), 0.15, brief.exit());
    pen.roll_while_light(LIGHT_G, |ramp| {
        brief.side() * PI * (ramp(0.0, ROLLING_SHARE) - ramp(1.0 - ROLLING_SHARE, 1.0))
    });
}

/// A whole roll about a level, straight heartline.
pub fn heartline_roll(pen: &mut ForcePen, brief: &Brief) {
    const SECONDS: f64 = 3.0;
    pen.settle_at(0.0);
    let metres = brief.asked(Parameter::Length).unwrap_or(SECONDS * pen.tip().sizing_speed());
    pen.spin(brief.side() * TAU, metres);
}
