//! The loop, and the elements that are made of half loops and half rolls.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::brief::{Brief, Exit, after, dive, height_after, pull_out, pull_up};
use crate::math::wrap;
use crate::shaping::force_pen::{Ending, ForcePen, Load, Mark, Search, pushing};
use crate::track::Parameter;

/// The g at the bottom and the top of the usual loop.
const BOTTOM_G: f64 = 3.8;
const TOP_G: f64 = 1.0;
/// A loop takes this share of the height that the train could coast to, and leaves it these metres.
const LOOP_SHARE: f64 = 0.72;
const LOOP_SPARE: f64 = 4.5;
/// One that rolls at its top leaves more, or the ends of a long train would be thrown sideways.
const ROLLING_SHARE: f64 = 0.73;
const ROLLING_SPARE: f64 = 6.0;
/// How a loop's force grows with its tightness, at its bottom and at its top.
const BOTTOM_HARDENING: f64 = 0.8;
const TOP_HARDENING: f64 = 1.4;
const HALF_ROLL_SECONDS: f64 = 1.9;
/// The force on the way between a half roll and a valley.
const FLOATING_G: f64 = 0.45;

/// How much tighter a loop is than the usual one.
const TIGHTNESS: Search = Search { least: -1.2, most: 4.0, guess: 0.2, step: 0.3 };
/// The force in a half roll, which is what turns it aside.
const ROLLING_G: Search = Search { least: 0.45, most: 3.0, guess: 1.0, step: 0.3 };

/// Holding the force, not the radius, is what makes the teardrop. A tighter loop is rounder too,
/// so that its valleys stay bearable.
fn looping(tightness: f64) -> impl Load {
    let bottom = BOTTOM_G + tightness * if tightness > 0.0 { BOTTOM_HARDENING } else { 1.0 };
    let top = TOP_G + tightness * if tightness > 0.0 { TOP_HARDENING } else { 0.4 };
    move |mark: &Mark| top + (bottom - top) * (1.0 + mark.pose.up.y) / 2.0
}

/// That of a loop whose force is asked for; or else the one for which `draw` reaches `top`.
fn tightness_for(
    pen: &ForcePen,
    brief: &Brief,
    top: f64,
    draw: impl Fn(&mut ForcePen, f64),
) -> f64 {
    match brief.asked(Parameter::Force) {
        Some(g) if g > BOTTOM_G => (g - BOTTOM_G) / BOTTOM_HARDENING,
        Some(g) => g - BOTTOM_G,
        None => TIGHTNESS.solve(|tightness| top - after(pen, |trial| draw(trial, tightness)).top()),
    }
}

/// It drifts aside far enough for its riders to miss its own track.
pub fn vertical_loop(pen: &mut ForcePen, brief: &Brief) {
    if pen.tip().pitch() < -1e-3 {
        pull_out(pen, looping(0.0), brief.valley_at(0.0));
    } else if pen.tip().pitch() > 1e-3 {
        pen.settle_at(0.0);
    }
    let top = brief.top(LOOP_SHARE, LOOP_SPARE);
    // Pitching and rolling in a fixed ratio is turning about one skewed axis.
    let half_turn = |pen: &ForcePen| PI / pen.twist.hypot(1.0);
    let rise = |pen: &mut ForcePen, tightness| {
        pen.pitch_by(half_turn(pen), looping(tightness), Ending::Held)
    };
    let untwisted = after(pen, |trial| rise(trial, tightness_for(pen, brief, top, rise)));
    pen.twist = brief.side() * drift_for(brief, untwisted.top() - pen.tip().height());
    rise(pen, tightness_for(pen, brief, top, rise));

    let exit = brief.exit();
    let fall = |pen: &mut ForcePen, tightness| {
        pen.pitch_by(half_turn(pen), looping(tightness), exit.ending)
    };
    fall(
        pen,
        TIGHTNESS
            .solve(|tightness| height_after(pen, |trial| fall(trial, tightness)) - exit.height),
    );
    pen.twist = 0.0;
    pen.true_up(0.0);
}

/// The twist that parts the two legs of a loop of some height where they cross.
fn drift_for(brief: &Brief, height: f64) -> f64 {
    /// The track between the crossings, in heights of the loop, less a margin.
    const LENGTH_A_HEIGHT: f64 = 1.75;
    brief.profile.separation_from(brief.profile) / (LENGTH_A_HEIGHT * height.max(8.0))
}

/// Half a loop and half a roll, either way round. Both together turn the track by `turn` radians.
#[derive(Clone, Copy)]
struct HalfLoop {
    turn: f64,
    top: f64,
    roll_seconds: f64,
    /// The g by which its valley is eased, which makes that wider.
    slack: f64,
}

impl HalfLoop {
    fn of(brief: &Brief, turn: f64) -> Self {
        let top = brief.top(ROLLING_SHARE, ROLLING_SPARE);
        // A low one is taken faster, and has less height to roll in.
        let size = (top - brief.entry.height()) / (ROLLING_SHARE * brief.energy_height());
        let roll_seconds =
            HALF_ROLL_SECONDS * (brief.entry.pace() * size.min(1.0).powi(2)).max(0.8);
        Self { turn, top, roll_seconds, slack: 0.0 }
    }

    fn load(self, tightness: f64) -> impl Load {
        move |mark: &Mark| looping(tightness)(mark) - self.slack * mark.pose.up.y.max(0.0).powi(2)
    }

    /// The half loop alone turns the track right round, so the roll veers by what that is too much.
    fn half_roll(self, pen: &mut ForcePen, from: f64, to: f64) {
        let side = -self.turn.signum();
        let roll = |pen: &mut ForcePen, g: f64| {
            pen.roll(side * from, side * to, self.roll_seconds, move |_: &Mark| g)
        };
        let heading = pen.tip().pose.heading() + side * (PI - self.turn.abs());
        let excess =
            |g| side * wrap(after(pen, |trial| roll(trial, g)).tip().pose.heading() - heading);
        roll(pen, ROLLING_G.solve(excess));
    }

    /// Up and over, rolling out while it is still pitching, so that riders stay in their seats.
    fn climb_and_roll_out(self, pen: &mut ForcePen, brief: &Brief) {
        // A roll that veers more pulls its nose down faster, so it begins sooner.
        let roll_from = 1.8 + 0.2 * self.turn.abs();
        let draw = |pen: &mut ForcePen, tightness: f64| {
            pen.pitch_by(roll_from - pen.tip().pitch(), self.load(tightness), Ending::Held);
            self.half_roll(pen, PI, 0.0);
        };
        draw(pen, tightness_for(pen, brief, self.top, draw));
    }

    /// The same backward: up to the top, rolling over on the way, and down through half a loop.
    fn roll_over_and_dive(self, pen: &mut ForcePen, pull_up_g: f64, exit: Exit) {
        const CLIMB: f64 = 0.6;
        // Below zero, the room that is lacking makes the climb less steep.
        let rise = |pen: &mut ForcePen, room: f64| {
            pull_up(pen, CLIMB * (1.0 + room.min(0.0) / 20.0), pull_up_g);
            pen.hold_for(room.max(0.0), |mark: &Mark| 0.9 * mark.pose.up.y);
            self.half_roll(pen, 0.0, PI);
        };
        let search = Search { least: -19.0, most: 150.0, guess: 0.0, step: 4.0 };
        rise(pen, search.solve(|room| after(pen, |trial| rise(trial, room)).top() - self.top));
        let excess = |tightness| {
            height_after(pen, |trial| pull_out(trial, self.load(tightness), exit.levelled()))
                - exit.height
        };
        pull_out(pen, self.load(TIGHTNESS.solve(excess)), exit);
    }
}

/// A sidewinder is one that turns by only a right angle.
pub fn immelmann(pen: &mut ForcePen, brief: &Brief) {
    HalfLoop::of(brief, brief.turn()).climb_and_roll_out(pen, brief);
    dive(pen, pushing(FLOATING_G), brief.exit());
}

pub fn dive_loop(pen: &mut ForcePen, brief: &Brief) {
    HalfLoop::of(brief, brief.turn()).roll_over_and_dive(pen, brief.config.valley_g, brief.exit());
}

/// The second of two tops is lower by this share of the height that the train could coast to.
const SECOND_TOP_LOSS: f64 = 0.09;

/// A sidewinder and its reverse, with a dip between their tops.
pub fn cobra_roll(pen: &mut ForcePen, brief: &Brief) {
    const DIP_G: f64 = 2.6;
    let half = HalfLoop::of(brief, brief.side() * FRAC_PI_2);
    half.climb_and_roll_out(pen, brief);
    let top = half.top - 0.4 * SECOND_TOP_LOSS * brief.energy_height();
    HalfLoop { top, ..half }.roll_over_and_dive(pen, DIP_G, brief.exit());
}

/// A cobra roll inside out, with a valley between its tops.
pub fn batwing(pen: &mut ForcePen, brief: &Brief) {
    let half = HalfLoop::of(brief, brief.side() * FRAC_PI_2);
    through_a_valley(pen, brief, half, half.turn);
}

/// A loop that is entered and left at its top, so that its two legs cross.
pub fn pretzel_loop(pen: &mut ForcePen, brief: &Brief) {
    const TURN: f64 = TAU * 0.375;
    let half = HalfLoop::of(brief, brief.side() * TURN);
    through_a_valley(pen, brief, half, -half.turn);
}

fn through_a_valley(pen: &mut ForcePen, brief: &Brief, first: HalfLoop, second_turn: f64) {
    // A wide valley keeps the way out clear of the way in.
    let first = HalfLoop { slack: 1.3, ..first };
    first.roll_over_and_dive(pen, brief.config.valley_g, brief.valley_at(brief.entry.height()));
    let top = first.top - SECOND_TOP_LOSS * brief.energy_height();
    HalfLoop { turn: second_turn, top, ..first }.climb_and_roll_out(pen, brief);
    dive(pen, pushing(FLOATING_G), brief.exit());
}
