//! How much force riders can take, and for how long.
//!
//! The figures are second-hand transcriptions of ASTM F2291, so they are advice.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::Vec3A;

use super::{STEP, Sample, Seats, WarningKind};

const FILTER_HERTZ: f64 = 5.0;
/// The seconds over which the filter spreads a force.
const BLUR: f64 = 0.2;

/// Seconds and g. A force that lasts less than the first entry is ignored.
type Limit = &'static [(f64, f64)];

const UP: Limit =
    &[(0.2, 6.0), (1.0, 6.0), (2.0, 4.0), (4.0, 4.0), (5.0, 3.0), (11.8, 3.0), (12.0, 2.0)];
const DOWN: Limit = &[(0.2, 2.0), (0.5, 1.5), (4.0, 1.5), (7.0, 1.1)];
const SIDEWAYS: Limit = &[(0.2, 3.0), (1.0, 3.0), (2.0, 2.0)];
const FORWARD: Limit =
    &[(0.2, 6.0), (1.0, 6.0), (2.0, 4.0), (4.0, 4.0), (5.0, 3.0), (11.8, 3.0), (12.0, 2.5)];
const BRAKING: Limit = &[(0.2, 2.0), (0.5, 1.5)];

/// Each with the direction that it applies in, as [`Seats`] has them.
const DIRECTIONS: [(WarningKind, Limit, Vec3A); 6] = [
    (WarningKind::VerticalForce, UP, Vec3A::X),
    (WarningKind::NegativeForce, DOWN, Vec3A::NEG_X),
    (WarningKind::LateralForce, SIDEWAYS, Vec3A::Y),
    (WarningKind::LateralForce, SIDEWAYS, Vec3A::NEG_Y),
    (WarningKind::LongitudinalForce, FORWARD, Vec3A::Z),
    (WarningKind::LongitudinalForce, BRAKING, Vec3A::NEG_Z),
];

/// The middle sample of each spell, up to the sample `last`, in which a row's force is over its
/// limit for its duration.
pub(super) fn breaches(seats: &Seats, last: usize) -> Vec<(WarningKind, usize)> {
    let (samples, mut found) = (&seats.samples[..=last], Vec::new());
    for (kind, limit, way) in DIRECTIONS {
        let (side, floor) = (usize::from(way.element_sum() > 0.0), limit[limit.len() - 1].1);
        if f64::from([seats.least, seats.most][side].dot(way)) <= floor {
            continue;
        }
        let spells =
            spells_above(samples, |index| seats.envelope[index][side].dot(way).into(), floor);
        // Most spells are too short to be over the limit even if all of them were the peak.
        for (times, _) in
            spells.iter().filter(|(times, peak)| *peak > allowed(limit, times.end - times.start))
        {
            let time = |step: usize| times.start + step as f64 * STEP;
            let sample = |step| samples[1..].partition_point(|sample| sample.time <= time(step));
            for row in 0..seats.row_count() {
                let steps = 0..((times.end - times.start) / STEP) as usize;
                let mut values: Vec<f64> =
                    steps.map(|step| seats.at(row, time(step)).dot(way).into()).collect();
                filter(&mut values);
                found.extend(
                    spells_over(&values, limit).into_iter().map(|step| (kind, sample(step))),
                );
            }
        }
    }
    found
}

/// The times, with room for the filter, and the peak of each spell above `floor`.
fn spells_above(
    samples: &[Sample],
    force: impl Fn(usize) -> f64,
    floor: f64,
) -> Vec<(Range<f64>, f64)> {
    let mut spells: Vec<(Range<f64>, f64)> = Vec::new();
    for index in (0..samples.len()).filter(|&index| force(index) > floor) {
        let [start, end] = [-BLUR, BLUR].map(|blur| samples[index].time + blur);
        match spells.last_mut().filter(|(times, _)| times.end >= start) {
            Some((times, peak)) => (times.end, *peak) = (end, peak.max(force(index))),
            None => spells.push((start..end, force(index))),
        }
    }
    spells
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
    let mut spells: Vec<Range<usize>> = Vec::new();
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
