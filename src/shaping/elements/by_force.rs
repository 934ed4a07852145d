//! The force section: track from curves of force and roll rate over time.

use enum_map::{EnumMap, enum_map};
use glam::DVec2;

use super::brief::Brief;
use crate::shaping::force_pen::{ForcePen, Mark, Steering};
use crate::shaping::ribbon::seat_force;
use crate::track::{Channel, ForceCurves, ForceKey, Parameter, TrackFrame};
use crate::train::GRAVITY;

/// Roll is summed in steps of this share of the section's time.
const ROLL_STEPS: usize = 400;

/// What each curve of a force section starts from, where the train has `speed`.
pub fn entry_values(frame: &TrackFrame, speed: f64) -> EnumMap<Channel, f64> {
    let force = seat_force(frame, speed);
    enum_map! {
        Channel::Vertical => force.y,
        Channel::Lateral => force.x,
        Channel::RollRate => (frame.roll_rate * speed).to_degrees(),
    }
}

/// Curves to start from, which any train can follow: a fast one pulls up and floats, and a slow
/// one tips gently downhill.
pub fn first_curves(speed: f64) -> ForceCurves {
    const RADIUS: f64 = 40.0;
    let curving_g = (speed * speed / (RADIUS * GRAVITY)).min(1.5);
    let [first, last] = if speed > 14.0 { [1.0 + curving_g, 0.0] } else { [0.95, 1.0] };
    let mut curves = ForceCurves::default();
    curves.add(Channel::Vertical, ForceKey::smooth(0.25, (first * 20.0).round() / 20.0));
    curves.add(Channel::Vertical, ForceKey::smooth(0.75, last));
    for channel in [Channel::Lateral, Channel::RollRate] {
        curves.add(channel, ForceKey::smooth(0.25, 0.0));
        curves.add(channel, ForceKey::smooth(1.0, 0.0));
    }
    curves
}

/// Gives the rate of roll that it ends with, in radians a metre, as `entry_roll` is.
pub fn force_section(pen: &mut ForcePen, brief: &Brief, entry_roll: f64) -> f64 {
    let start = pen.tip();
    let entry = entry_values(&TrackFrame { roll_rate: entry_roll, ..start.frame() }, start.speed());
    let seconds = brief.asked(Parameter::Duration).unwrap_or_default();
    let value = |channel, share| brief.element.curves.value(channel, entry[channel], share);
    let share = |mark: &Mark| (mark.time - start.time) / seconds;

    let mut rolls = vec![0.0];
    for step in 0..ROLL_STEPS {
        let rate = value(Channel::RollRate, (step as f64 + 0.5) / ROLL_STEPS as f64).to_radians();
        rolls.push(rolls[step] + rate * seconds / ROLL_STEPS as f64);
    }
    let roll_at = |share: f64| {
        let steps = share * ROLL_STEPS as f64;
        let step = (steps as usize).min(ROLL_STEPS - 1);
        rolls[step] + (rolls[step + 1] - rolls[step]) * (steps - step as f64)
    };
    let steering = Steering {
        curving: &|mark| {
            mark.curving_for(DVec2::new(
                value(Channel::Lateral, share(mark)),
                value(Channel::Vertical, share(mark)),
            ))
        },
        roll: &|mark| roll_at(share(mark)) - (mark.rolled - start.rolled),
    };
    pen.exactly(|pen| pen.steer(&steering, |mark| 1.0 - share(mark)));
    value(Channel::RollRate, 1.0).to_radians() / pen.tip().speed().max(1.0)
}
