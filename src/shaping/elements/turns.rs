//! Elements that turn about the vertical.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::brief::{
    BANKING_SECONDS, Brief, Handover, Tightness, after, dive, height_after, pull_out, pull_up,
};
use super::hills::arch;
use crate::math::{ease, wrap};
use crate::shaping::force_pen::{ForcePen, MIN_RADIUS, Mark, Search, plateau, pulling, pushing};
use crate::track::{Element, Parameter};
use crate::train::GRAVITY;

/// A turn pulls these g, but is no tighter than these metres.
const USUAL: Tightness = Tightness::Force { g: 2.6, least_radius: 11.0 };
/// One that would last more than these seconds is gentler, since riders can bear less for long.
const LONG_TURN_SECONDS: f64 = 9.5;
const LONG_PRONE_TURN_SECONDS: f64 = 2.5;
const FOR_LONG: Tightness = Tightness::Force { g: 1.9, least_radius: 11.0 };
/// A force that has been asked for may make a turn as tight as this.
const LEAST_ASKED_RADIUS: f64 = 6.0;

/// As it has been asked for, if it has.
fn asked_tightness(element: &Element) -> Option<Tightness> {
    let force = element
        .asked(Parameter::Force)
        .map(|g| Tightness::Force { g, least_radius: LEAST_ASKED_RADIUS });
    element.asked(Parameter::Radius).map(Tightness::Radius).or(force)
}

/// What a turn wants the element before it to do. A slight one is over too soon to need that.
pub fn handover_to(element: &Element) -> Handover {
    const SLIGHT_DEGREES: f64 = 75.0;
    if element.asked(Parameter::Turn).is_none_or(|degrees| degrees < SLIGHT_DEGREES) {
        return Handover::Level;
    }
    Handover::Turn {
        side: element.side.sign(),
        tightness: asked_tightness(element).unwrap_or(USUAL),
    }
}

/// A turn that is level, or evenly sloped.
#[derive(Clone, Copy)]
struct Sweep {
    /// Radians to the right.
    turn: f64,
    rise: f64,
    tightness: Tightness,
    handover: Handover,
}

impl Sweep {
    fn of(brief: &Brief, rise: f64) -> Self {
        let turn = brief.turn() - brief.head_start;
        let midway = brief.entry.energised(-GRAVITY * rise);
        let radians_a_second = USUAL.bank_at(&midway).tan() * GRAVITY / midway.sizing_speed();
        let long = if brief.config.seating.is_prone() {
            LONG_PRONE_TURN_SECONDS
        } else {
            LONG_TURN_SECONDS
        };
        let suited = if turn.abs() / radians_a_second > long { FOR_LONG } else { USUAL };
        let tightness = asked_tightness(brief.element).unwrap_or(suited);
        Self { turn, rise, tightness, handover: brief.handover }
    }

    /// Gives how far it has turned.
    fn draw_over(self, pen: &mut ForcePen, metres: f64) -> f64 {
        let start = pen.tip();
        let entry_bank = pen.unlean();
        pen.ramp(metres, self.rise);
        pen.true_up(0.0);
        let banking = |mark: Mark| (BANKING_SECONDS * mark.sizing_speed() / metres).min(1.0);
        let share_in = banking(start);
        let share_out = banking(pen.tip());
        pen.lean(start.along, |mark, share| {
            let own = self.turn.signum() * self.tightness.bank_at(mark);
            let next = match self.handover {
                Handover::Turn { side, tightness } if side == self.turn.signum() => {
                    side * tightness.bank_at(mark)
                }
                _ => 0.0,
            };
            let bank = entry_bank + (own - entry_bank) * ease(share / share_in);
            next + (bank - next) * ease((1.0 - share) / share_out)
        })
    }

    fn draw(self, pen: &mut ForcePen) {
        let tip = pen.tip();
        if tip.pose.bank().abs() < 0.01 {
            pen.settle_at(0.0);
        }
        let radius = (self.tightness.bank_at(&tip).tan() * tip.curvature_a_g()).recip();
        let guess = self.turn.abs() * radius + BANKING_SECONDS * tip.sizing_speed();
        let search = Search { least: 4.0, most: 2500.0, guess, step: guess / 10.0 };
        let metres = search.solve(|metres| {
            (self.draw_over(&mut pen.trial(), metres) - self.turn) * self.turn.signum()
        });
        self.draw_over(pen, metres);
    }
}

pub fn banked_turn(pen: &mut ForcePen, brief: &Brief) {
    Sweep::of(brief, brief.rise()).draw(pen);
}

/// Downward if there is room above the ground, and otherwise upward.
pub fn helix(pen: &mut ForcePen, brief: &Brief) {
    /// From one turn to the next, beyond what riders need to miss the track.
    const SPARE_HEADROOM: f64 = 2.3;
    let pitch = brief.profile.separation_from(brief.profile) + SPARE_HEADROOM;
    let height = pitch * brief.turn().abs() / TAU;
    let suited = if brief.entry.height() - height > brief.floor {
        -height
    } else {
        height.max(brief.ground_rise)
    };
    Sweep::of(brief, brief.asked(Parameter::Rise).unwrap_or(suited)).draw(pen);
}

/// To its side, and back to the heading that it had.
pub fn s_bend(pen: &mut ForcePen, brief: &Brief) {
    let out = Sweep { handover: Handover::Level, ..Sweep::of(brief, 0.0) };
    out.draw(pen);
    Sweep { turn: -out.turn, ..out }.draw(pen);
}

/// Flat, so that riders are thrown against the side of the car.
pub fn hairpin(pen: &mut ForcePen, brief: &Brief) {
    const LATERAL_G: f64 = 1.15;
    const EASING_SECONDS: f64 = 0.6;
    pen.settle_at(0.0);
    let start = pen.tip();
    let suited = (start.speed().powi(2) / (LATERAL_G * GRAVITY)).max(MIN_RADIUS);
    let radius = brief.asked(Parameter::Radius).unwrap_or(suited);
    let arc = radius * brief.turn().abs();
    let easing = (EASING_SECONDS * start.sizing_speed()).min(arc);
    pen.straight(arc + easing);
    pen.veer(start.along, |share| brief.side() / radius * plateau(share, easing / (arc + easing)));
}

/// Over a hill, and past the vertical at its top.
pub fn overbanked_turn(pen: &mut ForcePen, brief: &Brief) {
    const ROLLING_G: f64 = 0.9;
    const TURNING_G: f64 = 2.5;
    let bank = brief.side() * brief.angle(Parameter::Bank).unwrap_or_default();
    let roll_seconds = 1.35 * brief.entry.pace();
    // Below zero, the time that is lacking makes it pull less.
    let draw = |pen: &mut ForcePen, seconds: f64| {
        let turning_g = TURNING_G + seconds.min(0.0);
        let load =
            move |mark: &Mark| ROLLING_G + (turning_g - ROLLING_G) * ease(mark.pose.bank() / bank);
        pen.roll(0.0, bank, roll_seconds, load);
        pen.roll(bank, bank, seconds.max(1e-6), load);
        pen.roll(bank, 0.0, roll_seconds, load);
    };
    arch(pen, brief.exit(), |pen| {
        let heading = pen.tip().pose.heading() + brief.turn();
        let excess = |seconds| {
            wrap(after(pen, |trial| draw(trial, seconds)).tip().pose.heading() - heading)
                * brief.side()
        };
        let seconds = Search { least: -1.6, most: 4.0, guess: 0.2, step: 0.3 }.solve(excess);
        draw(pen, seconds);
    });
}

/// An airtime hill that lies on its side. It turns on the way up and on the way down.
pub fn wave_turn(pen: &mut ForcePen, brief: &Brief) {
    const RUN_UP_SLOPE: f64 = 0.2;
    const ROLLING_G: f64 = 2.1;
    let bank = brief.side() * FRAC_PI_2;
    let crest_g = brief.asked(Parameter::Force).unwrap_or_default();
    let roll_seconds = 1.7 * brief.entry.pace();
    let load = move |mark: &Mark| {
        let on_its_side = ease((mark.pose.bank() / bank - 0.7) / 0.3);
        ROLLING_G + (crest_g - ROLLING_G) * on_its_side
    };
    pull_up(pen, RUN_UP_SLOPE, brief.config.valley_g);
    pen.roll(0.0, bank, roll_seconds, load);
    let draw = |pen: &mut ForcePen, seconds: f64| {
        pen.roll(bank, bank, seconds, load);
        pen.roll(bank, 0.0, roll_seconds, load);
    };
    let exit = brief.exit();
    let seconds = Search { least: 0.2, most: 6.0, guess: 1.8, step: 0.3 }.solve(|seconds| {
        let trial = after(pen, |trial| draw(trial, seconds));
        exit.height
            - height_after(&trial, |trial| {
                pull_out(trial, pulling(brief.config.valley_g), exit.levelled())
            })
    });
    draw(pen, seconds);
    dive(pen, pushing(0.3), exit);
}
