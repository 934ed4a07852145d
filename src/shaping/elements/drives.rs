//! Lifts, launches, brakes and plain straights.

use super::brief::{Brief, Handover, height_after};
use super::hills;
use crate::shaping::force_pen::{Ending, ForcePen, Mark, Search};
use crate::track::{Parameter, Section};
use crate::train::GRAVITY;

const LIFT_SLOPE: f64 = 32_f64.to_radians();
/// A lift's foot and its crest have this radius, unless that would pull more than these g.
const LIFT_RADIUS: f64 = 14.0;
const MAX_FOOT_G: f64 = 2.0;
const MAX_CREST_G: f64 = 1.0;
const LIFT_FADE: Ending = Ending::Faded(0.5);
/// Launches and brakes are sized for these shares of their strength, since both ease off.
const LAUNCH_SHARE: f64 = 0.8;
const BRAKE_SHARE: f64 = 0.7;
/// A launch that fires both ways is sized to give its speed in about so many passes.
const PASSES_BOTH_WAYS: f64 = 4.0;
const FASTEST_BLOCK: f64 = 8.0;

pub fn lift(pen: &mut ForcePen, brief: &Brief) {
    let from = pen.tip().along;
    let slope = brief.angle(Parameter::Steepness).unwrap_or(LIFT_SLOPE);
    climb(
        pen,
        brief,
        slope,
        if brief.handover == Handover::Crest { Ending::Held } else { LIFT_FADE },
    );
    hills::curve(pen, from, brief.turn());
}

pub fn lift_and_drop(pen: &mut ForcePen, brief: &Brief) {
    climb(pen, brief, LIFT_SLOPE, Ending::Held);
    pen.set_section(Section::Plain);
    hills::drop_to(pen, brief, brief.floor);
}

/// The chain, from its foot to the very top of its crest.
fn climb(pen: &mut ForcePen, brief: &Brief, slope: f64, ending: Ending) {
    let speed = brief.asked(Parameter::Speed);
    let acceleration = brief.asked(Parameter::Acceleration).unwrap_or(Section::LIFT_G);
    pen.set_section(speed.map_or(Section::LIFT, Section::lift).with_acceleration(acceleration));
    let curving_g = |mark: &Mark| (LIFT_RADIUS * mark.curvature_a_g()).recip();
    let foot = move |mark: &Mark| mark.pose.up.y + curving_g(mark).min(MAX_FOOT_G);
    let crest = move |mark: &Mark| mark.pose.up.y - curving_g(mark).min(MAX_CREST_G);
    // Below zero, the room that is lacking makes it gentler.
    let draw = |pen: &mut ForcePen, room: f64| {
        let slope = slope * (1.0 + room.min(0.0) / 10.0);
        if slope > pen.tip().pitch() {
            pen.pitch_by(slope - pen.tip().pitch(), foot, LIFT_FADE);
        } else {
            pen.settle_at(slope);
        }
        pen.straight(room.max(0.0));
        pen.pitch_by(-pen.tip().pitch(), crest, ending);
        pen.true_up(0.0);
    };
    let top = brief.top(1.0, 0.0);
    let guess = (top - pen.tip().height()) / slope.sin();
    let search = Search { least: -9.0, most: 900.0, guess, step: 8.0 };
    let room = search.solve(|room| height_after(pen, |trial| draw(trial, room)) - top);
    draw(pen, room);
}

pub fn launch(pen: &mut ForcePen, brief: &Brief) {
    pen.settle_at(0.0);
    let speed = brief.asked(Parameter::Speed).unwrap_or_default();
    let acceleration = brief.asked(Parameter::Acceleration).unwrap_or(Section::LAUNCH_G);
    let both_ways = brief.element.both_ways;
    pen.set_section(Section::Launch { speed, acceleration, both_ways });
    let gain = if both_ways {
        speed.powi(2) / PASSES_BOTH_WAYS
    } else {
        (speed.powi(2) - pen.tip().speed().powi(2)).max(0.0)
    };
    run(pen, brief, gain / (2.0 * LAUNCH_SHARE * acceleration * GRAVITY));
}

/// With more than one train, a slow one can hold a train. A faster one is only a trim, since a train
/// that had stopped in it might not get through what follows.
pub fn brake_run(pen: &mut ForcePen, brief: &Brief) {
    pen.settle_at(0.0);
    let speed = brief.asked(Parameter::Speed).unwrap_or_default();
    let holds = brief.config.trains > 1 && speed <= FASTEST_BLOCK;
    let acceleration = brief.asked(Parameter::Acceleration).unwrap_or(Section::BRAKE_G);
    let brake = if holds { Section::block(speed) } else { Section::brake(speed) };
    pen.set_section(brake.with_acceleration(acceleration));
    let lowest = if holds { 0.0 } else { speed };
    let loss = (pen.tip().speed().powi(2) - lowest.powi(2)).max(0.0);
    run(pen, brief, loss / (2.0 * BRAKE_SHARE * (acceleration * GRAVITY)));
}

/// As long as asked, or else with room for the train as well as what is `needed`.
fn run(pen: &mut ForcePen, brief: &Brief, needed: f64) {
    pen.straight(
        brief.asked(Parameter::Length).unwrap_or(needed + 2.0 * brief.config.half_length()),
    );
}

/// It keeps the slope that it came in at, unless it is given one.
pub fn straight(pen: &mut ForcePen, brief: &Brief) {
    pen.settle_at(brief.angle(Parameter::ExitSlope).unwrap_or(pen.tip().pitch()));
    pen.straight(brief.asked(Parameter::Length).unwrap_or_default());
}
