//! How much force riders can take, and for how long.
//!
//! The figures are second-hand transcriptions of ASTM F2291, so they are advice.

use std::f64::consts::TAU;

use super::{Forces, STEP, WarningKind};

const FILTER_HERTZ: f64 = 5.0;

/// Seconds and g. A force that lasts less than the first entry is ignored.
type Limit = &'static [(f64, f64)];

const UP: Limit =
    &[(0.2, 6.0), (1.0, 6.0), (2.0, 4.0), (4.0, 4.0), (5.0, 3.0), (11.8, 3.0), (12.0, 2.0)];
const DOWN: Limit = &[(0.2, 2.0), (0.5, 1.5), (4.0, 1.5), (7.0, 1.1)];
const SIDEWAYS: Limit = &[(0.2, 3.0), (1.0, 3.0), (2.0, 2.0)];
const FORWARD: Limit =
    &[(0.2, 6.0), (1.0, 6.0), (2.0, 4.0), (4.0, 4.0), (5.0, 3.0), (11.8, 3.0), (12.0, 2.5)];
const BRAKING: Limit = &[(0.2, 2.0), (0.5, 1.5)];

type Direction = (WarningKind, Limit, fn(&Forces) -> f64);

const DIRECTIONS: [Direction; 6] = [
    (WarningKind::VerticalForce, UP, |forces| forces.vertical),
    (WarningKind::NegativeForce, DOWN, |forces| -forces.vertical),
    (WarningKind::LateralForce, SIDEWAYS, |forces| forces.lateral),
    (WarningKind::LateralForce, SIDEWAYS, |forces| -forces.lateral),
    (WarningKind::LongitudinalForce, FORWARD, |forces| forces.longitudinal),
    (WarningKind::LongitudinalForce, BRAKING, |forces| -forces.longitudinal),
];

/// The middle step of each spell in which a force is over its limit for its duration.
pub fn breaches(forces: &[Forces]) -> impl Iterator<Item = (WarningKind, usize)> {
    let may_breach =
        |(_, limit, force): &Direction| forces.iter().any(|f| force(f) > limit[limit.len() - 1].1);
    DIRECTIONS.into_iter().filter(may_breach).flat_map(move |(kind, limit, force)| {
        let mut values: Vec<f64> = forces.iter().map(force).collect();
        filter(&mut values);
        spells_over(&values, limit).into_iter().map(move |index| (kind, index))
    })
}

/// A one-pole low-pass filter, run each way so that it moves nothing in time.
fn filter(values: &mut [f64]) {
    let gain = 1.0 - (-TAU * FILTER_HERTZ * STEP).exp();
    (1..values.len()).for_each(|i| values[i] = values[i - 1] + (values[i] - values[i - 1]) * gain);
    (1..values.len())
        .rev()
        .for_each(|i| values[i - 1] = values[i] + (values[i - 1] - values[i]) * gain);
}

fn allowed(limit: Limit, seconds: f64) -> f64 {
    match limit.iter().position(|&(until, _)| seconds < until) {
        Some(0) => f64::INFINITY,
        Some(next) => {
            let [(t0, g0), (t1, g1)] = [limit[next - 1], limit[next]];
            g0 + (g1 - g0) * (seconds - t0) / (t1 - t0)
        }
        None => limit[limit.len() - 1].1,
    }
}

/// Tries each value against the limit for the longest spell that stays at or above it.
fn spells_over(values: &[f64], limit: Limit) -> Vec<usize> {
    let mut rising: Vec<(usize, f64)> = Vec::new();
    let mut spells: Vec<std::ops::Range<usize>> = Vec::new();
    for (end, &value) in values.iter().chain(&[f64::MIN]).enumerate() {
        let mut start = end;
        while let Some((since, level)) = rising.pop_if(|(_, level)| *level > value) {
            start = since;
            let is_new = spells.last().is_none_or(|spell| spell.end <= start);
            if is_new && level > allowed(limit, (end - start) as f64 * STEP) {
                spells.push(start..end);
            }
        }
        rising.push((start, value));
    }
    spells.into_iter().map(|spell| spell.start.midpoint(spell.end)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_depends_on_how_long_a_force_lasts() {
        for (limit, g, seconds, over) in [
            (UP, 9.0, 0.1, false),
            (UP, 6.5, 0.6, true),
            (UP, 4.8, 1.5, false),
            (UP, 5.5, 1.5, true),
            (UP, 3.5, 4.0, false),
            (UP, 3.5, 5.0, true),
            (UP, 2.2, 13.0, true),
            (DOWN, 1.4, 3.0, false),
            (DOWN, 1.2, 8.0, true),
            (SIDEWAYS, 2.2, 2.5, true),
        ] {
            let mut values =
                [vec![0.0; 100], vec![g; (seconds / STEP) as usize], vec![0.0; 100]].concat();
            filter(&mut values);
            assert_eq!(
                spells_over(&values, limit).len(),
                usize::from(over),
                "{g} g for {seconds} s"
            );
        }
    }
}
