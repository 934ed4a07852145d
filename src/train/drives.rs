//! What stations, lifts, launches, brakes and tyres ask of a train. All are accelerations.

use super::{GRAVITY, Losses};
use crate::track::Section;

/// Drives and brakes close on their speed over about this many seconds.
const RESPONSE_SECONDS: f64 = 0.25;
const DRIVING: f64 = 0.35 * GRAVITY;
/// The most that the usual brake slows a train by, in metres a second squared.
pub const BRAKING: f64 = Section::BRAKE_G * GRAVITY;
const HARDEST_BRAKING: f64 = 1.4 * GRAVITY;
/// A train starts to stop once that needs this much braking.
const GENTLE_BRAKING: f64 = 0.15 * GRAVITY;
/// The speed at which a block brake sends a train on.
const RESTART_SPEED: f64 = 4.0;
/// The speed that a launch brakes a returning shuttle to.
const RETURN_SPEED: f64 = 7.0;

/// The acceleration on `section` of a train that would otherwise have `free`.
pub fn driven(section: Section, free: f64, speed: f64) -> f64 {
    let rolls_back = speed < 0.0;
    let toward = |target: f64| (target - speed) / RESPONSE_SECONDS;
    let pushed = |target: f64, strength: f64| {
        toward(target).min(if rolls_back { HARDEST_BRAKING } else { strength })
    };
    let strength = section.acceleration().unwrap_or_default() * GRAVITY;
    let braked = |limit: f64| {
        if rolls_back {
            toward(-limit).clamp(free, free + strength)
        } else {
            toward(limit).clamp(free - strength, free)
        }
    };
    match section {
        Section::Plain => free,
        Section::Station { speed } => pushed(speed, DRIVING).max(-BRAKING),
        Section::Lift { speed, .. } | Section::Launch { speed, .. } => {
            free.max(pushed(speed, strength))
        }
        Section::Brake { speed, .. } => braked(speed),
        Section::Block { speed, .. } => {
            braked(speed).max(pushed(speed.min(RESTART_SPEED), DRIVING))
        }
        Section::Tyres { speed } => toward(speed).clamp(-DRIVING, DRIVING),
    }
}

/// What a section is to a shuttle on its way back: lifts let go, and the rest only brake.
pub fn for_return(section: Section) -> Section {
    match section {
        Section::Lift { .. } => Section::Plain,
        Section::Launch { .. } => Section::brake(RETURN_SPEED),
        Section::Block { speed, acceleration } => Section::Brake { speed, acceleration },
        Section::Tyres { speed } => Section::brake(speed),
        _ => section,
    }
}

/// The acceleration on a launch that is to send a train backward at `most` metres a second.
pub fn thrown_backward(launch: Section, speed: f64, most: f64) -> f64 {
    let strength = launch.acceleration().unwrap_or_default() * GRAVITY;
    ((-most - speed) / RESPONSE_SECONDS).clamp(-strength, BRAKING)
}

/// Whether a section can stop a train and send it on again.
pub fn can_hold(section: Section) -> bool {
    matches!(section, Section::Station { .. } | Section::Lift { .. } | Section::Block { .. })
}

/// As [`driven`], for a train that is to stop `left` metres ahead; behind, if that is negative.
pub fn stopping(section: Section, free: f64, speed: f64, left: f64) -> f64 {
    // Work as if the stop lay ahead.
    let direction = left.signum();
    let closing_speed = speed * direction;
    let mut acceleration = driven(section, free * direction, closing_speed);
    let needed_braking = speed * speed / (2.0 * left.abs());
    if closing_speed > 0.0 && needed_braking > GENTLE_BRAKING {
        acceleration = acceleration.min(-needed_braking.min(HARDEST_BRAKING));
    }
    direction * acceleration
}

/// The speed after `distance` metres of steady acceleration; zero if it stops sooner.
#[inline]
pub fn accelerated(speed: f64, acceleration: f64, distance: f64) -> f64 {
    (speed * speed + 2.0 * acceleration * distance).max(0.0).sqrt()
}

/// A car's speed after `distance` more metres, a short way, of track that rises by `rise` a
/// metre; zero if it stalls. Tools use this to design track for the speed that it will see.
pub fn speed_after(section: Section, rise: f64, speed: f64, distance: f64) -> f64 {
    let acceleration_at =
        |speed: f64| driven(section, Losses::DEFAULT.free_acceleration(rise, speed, 1.0), speed);
    // The midpoint method.
    let midway_speed = accelerated(speed, acceleration_at(speed), distance / 2.0);
    accelerated(speed, acceleration_at(midway_speed), distance)
}

/// The speed from which a car coasts `distance` metres, climbs by `climb`, and then has `speed`.
pub fn speed_before(speed: f64, climb: f64, distance: f64) -> f64 {
    Losses::DEFAULT.coast(speed, -climb, -distance)
}
