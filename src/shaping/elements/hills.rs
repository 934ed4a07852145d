//! Drops and hills.

use std::f64::consts::FRAC_PI_2;

use super::brief::{Brief, Exit, after, dive, height_after, pull_out, pull_up};
use crate::shaping::force_pen::{Ending, ForcePen, Mark, Search, plateau, pulling, pushing};
use crate::track::Parameter;

const USUAL_STEEPNESS: f64 = 58_f64.to_radians();
/// A drop that has no room to fall in is laid this deep, to show that it has not.
const LEAST_DROP: f64 = 8.0;
/// The seconds in which a crest fades into the straight of a drop or a tower.
const CREST_FADE: Ending = Ending::Faded(0.35);
/// The share at each end of a curved hill or drop in which it banks.
const BANKING_SHARE: f64 = 0.35;
const MOST_BANK: f64 = 75_f64.to_radians();
/// It banks less where riders weigh more than about this many g, so that a valley is not made harder.
const HEAVY_G: f64 = 1.6;
/// A hill takes this share of the height that the train could coast to, and leaves it these metres.
const HILL_SHARE: f64 = 0.6;
const HILL_SPARE: f64 = 7.0;

/// A crest, a straight and a pull-out.
#[derive(Clone, Copy)]
struct Fall {
    steepness: f64,
    crest_g: f64,
    valley_g: f64,
    /// The g that the pull-out may add before the drop is made less steep.
    hardening: f64,
}

impl Fall {
    fn of(brief: &Brief) -> Self {
        let asked = brief.angle(Parameter::Steepness);
        let steepness = asked.unwrap_or(USUAL_STEEPNESS);
        let force = brief.asked(Parameter::Force);
        Self {
            steepness,
            // Gravity alone would never bring it to the vertical.
            crest_g: (steepness.cos() - 0.7).min(0.0),
            valley_g: force.unwrap_or(brief.config.valley_g),
            hardening: if asked.is_some() && force.is_none() { 0.7 } else { 0.0 },
        }
    }

    /// `room` is the metres of straight. From 0 to -5 the pull-out hardens, and from there to -15
    /// the drop flattens.
    fn draw(self, pen: &mut ForcePen, room: f64, exit: Exit) {
        let slope = -self.steepness * (1.0 + (room + 5.0).min(0.0) / 10.0);
        if slope < pen.tip().pitch() {
            pen.pitch_by(slope - pen.tip().pitch(), pushing(self.crest_g), CREST_FADE);
        } else {
            pen.settle_at(slope);
        }
        pen.straight(room.max(0.0));
        pull_out(
            pen,
            pulling(self.valley_g + self.hardening * (-room / 5.0).clamp(0.0, 1.0)),
            exit,
        );
    }

    fn reach(self, pen: &mut ForcePen, exit: Exit) {
        let search = Search { least: -14.5, most: 800.0, guess: 0.0, step: 7.0 };
        let room = search.solve(|room| {
            exit.height - height_after(pen, |trial| self.draw(trial, room, exit.levelled()))
        });
        self.draw(pen, room, exit);
    }
}

/// The height at which a drop ends: as far down as asked, or else just above the ground.
fn foot(brief: &Brief) -> f64 {
    let room = (brief.entry.height() - brief.floor).max(LEAST_DROP);
    brief.entry.height() - brief.asked(Parameter::Height).unwrap_or(room)
}

pub fn drop(pen: &mut ForcePen, brief: &Brief) {
    drop_to(pen, brief, foot(brief));
}

pub fn drop_to(pen: &mut ForcePen, brief: &Brief, height: f64) {
    let from = pen.tip().along;
    Fall::of(brief).reach(pen, Exit { height, ..brief.exit() });
    curve(pen, from, brief.turn());
}

/// Two drops, with a shelf between them that throws riders out of their seats.
pub fn double_down(pen: &mut ForcePen, brief: &Brief) {
    const SHELF_SHARE: f64 = 0.35;
    const SHELF_SLOPE: f64 = -0.05;
    let height = foot(brief);
    let shelf = brief.entry.height() + (height - brief.entry.height()) * SHELF_SHARE;
    let first = Fall { steepness: 0.7, crest_g: 0.0, valley_g: 2.5, hardening: 0.0 };
    first.reach(
        pen,
        Exit {
            height: shelf,
            slope: SHELF_SLOPE,
            ending: CREST_FADE,
            valley_g: brief.config.valley_g,
        },
    );
    Fall { crest_g: -0.6, ..Fall::of(brief) }.reach(pen, Exit { height, ..brief.exit() });
}

/// Straight up, over a tight crest, and straight down.
pub fn top_hat(pen: &mut ForcePen, brief: &Brief) {
    const CREST_G: f64 = -0.4;
    let valley_g = brief.asked(Parameter::Force).unwrap_or(3.9);
    // Below zero, the room that is lacking makes the tower less steep.
    let tower = |pen: &mut ForcePen, room: f64| {
        let slope = FRAC_PI_2 * (1.0 + room.min(0.0) / 30.0);
        pen.pitch_by((slope - pen.tip().pitch()).max(0.01), pulling(valley_g), CREST_FADE);
        pen.straight(room.max(0.0));
        pen.pitch_by(-pen.tip().pitch(), pushing(CREST_G), Ending::Held);
    };
    let top = brief.top(0.87, 5.5);
    let search = Search { least: -20.0, most: 200.0, guess: 0.0, step: 5.0 };
    let room = search.solve(|room| height_after(pen, |trial| tower(trial, room)) - top);
    tower(pen, room);
    Fall { steepness: FRAC_PI_2, crest_g: CREST_G, valley_g, hardening: 0.0 }
        .reach(pen, brief.exit());
}

pub fn airtime_hill(pen: &mut ForcePen, brief: &Brief) {
    let from = pen.tip().along;
    let crest_g = brief.asked(Parameter::Force).unwrap_or_default();
    camelback(pen, brief.top(HILL_SHARE, HILL_SPARE), crest_g, brief.exit());
    curve(pen, from, brief.turn());
}

/// A hill that holds one force all the way over its crest.
pub fn camelback(pen: &mut ForcePen, top: f64, crest_g: f64, exit: Exit) {
    let rise = |pen: &mut ForcePen, slope: f64| {
        pull_up(pen, slope, exit.valley_g);
        pen.hold(pushing(crest_g), |mark| mark.pitch());
    };
    let search = Search { least: 0.01, most: 1.4, guess: 0.55, step: 0.1 };
    let slope = search.solve(|slope| height_after(pen, |trial| rise(trial, slope)) - top);
    rise(pen, slope);
    dive(pen, pushing(crest_g), exit);
}

/// Banks what has been drawn since the distance `from`, enough to turn it to the right by `turn`.
pub fn curve(pen: &mut ForcePen, from: f64, turn: f64) {
    if turn == 0.0 {
        return;
    }
    let lean = |pen: &mut ForcePen, bank: f64| {
        let bank_at = |mark: &Mark, share: f64| {
            let tangent = (bank * plateau(share, BANKING_SHARE)).tan()
                / (mark.force().y / HEAVY_G).hypot(1.0);
            turn.signum() * tangent.atan()
        };
        pen.lean(from, bank_at).abs()
    };
    let search = Search { least: 0.0, most: MOST_BANK, guess: 0.5, step: 0.1 };
    let bank = search.solve(|bank| lean(&mut pen.clone(), bank) - turn.abs());
    lean(pen, bank);
}

/// Climbs just so steeply that what `over` then draws can be pulled out of at the exit's height.
pub fn arch(pen: &mut ForcePen, exit: Exit, over: impl Fn(&mut ForcePen)) {
    let draw = |pen: &mut ForcePen, slope: f64| {
        pull_up(pen, slope, exit.valley_g);
        over(pen);
    };
    let search = Search { least: 0.02, most: 1.1, guess: 0.35, step: 0.1 };
    let slope = search.solve(|slope| {
        let trial = after(pen, |trial| draw(trial, slope));
        height_after(&trial, |trial| pull_out(trial, pulling(exit.valley_g), exit.levelled()))
            - exit.height
    });
    draw(pen, slope);
    dive(pen, pushing(0.3), exit);
}
