//! How much force riders can take, and for how long.
//!
//! The figures are second-hand transcriptions of ASTM F2291, so they are advice.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::Vec3A;

use super::forces::{LATERAL, LONGITUDINAL, VERTICAL};
use super::row_forces::RowForces;
use super::{STEP, WarningKind};

const FILTER_HERTZ: f64 = 5.0;
/// The seconds over which the filter spreads a force.
const FILTER_SECONDS: f64 = 0.2;

/// A jolt that is too brief for a limit is still a breach at this many times the limit's highest.
const JOLT_FACTOR: f64 = 2.0;

/// The force that is allowed for some time.
struct Allowance {
    seconds: f64,
    g: f64,
}

const fn allow(g: f64, seconds: f64) -> Allowance {
    Allowance { seconds, g }
}

/// Allowances by rising duration. A force that lasts less than the first is a jolt.
#[derive(Clone, Copy)]
struct Limit(&'static [Allowance]);

const UP: Limit = Limit(&[
    allow(6.0, 0.2),
    allow(6.0, 1.0),
    allow(4.0, 2.0),
    allow(4.0, 4.0),
    allow(3.0, 5.0),
    allow(3.0, 11.8),
    allow(2.0, 12.0),
]);
const DOWN: Limit = Limit(&[allow(2.0, 0.2), allow(1.5, 0.5), allow(1.5, 4.0), allow(1.1, 7.0)]);
const SIDEWAYS: Limit = Limit(&[allow(3.0, 0.2), allow(3.0, 1.0), allow(2.0, 2.0)]);
const FORWARD: Limit = Limit(&[
    allow(6.0, 0.2),
    allow(6.0, 1.0),
    allow(4.0, 2.0),
    allow(4.0, 4.0),
    allow(3.0, 5.0),
    allow(3.0, 11.8),
    allow(2.5, 12.0),
]);
const BACKWARD: Limit = Limit(&[allow(2.0, 0.2), allow(1.5, 0.5)]);

/// Lying in a restraint, which is made to take it.
const PRONE: Limit =
    Limit(&[allow(3.5, 0.2), allow(3.5, 2.0), allow(2.5, 3.0), allow(2.5, 4.0), allow(2.0, 5.0)]);

impl Limit {
    /// The force that may last for ever.
    fn sustained(self) -> f64 {
        self.0[self.0.len() - 1].g
    }

    /// The force that is too much however briefly it lasts.
    fn jolt(self) -> f64 {
        JOLT_FACTOR * self.0[0].g
    }

    /// The force that may last this long.
    fn allowed(self, seconds: f64) -> f64 {
        match self.0.iter().position(|allowance| seconds < allowance.seconds) {
            Some(0) => self.jolt(),
            Some(next) => {
                let from = &self.0[next - 1];
                let to = &self.0[next];
                from.g + (to.g - from.g) * (seconds - from.seconds) / (to.seconds - from.seconds)
            }
            None => self.sustained(),
        }
    }
}

/// The forces that riders may be held at for some time, in g.
pub struct Bearable {
    pub up: f64,
    pub down: f64,
    pub sideways: f64,
}

impl Bearable {
    /// With `up` into their restraints.
    pub fn prone_for_seconds(seconds: f64) -> Self {
        Self {
            up: PRONE.allowed(seconds),
            down: -FORWARD.allowed(seconds),
            ..Self::for_seconds(seconds)
        }
    }

    pub fn for_seconds(seconds: f64) -> Self {
        Self {
            up: UP.allowed(seconds),
            down: -DOWN.allowed(seconds),
            sideways: SIDEWAYS.allowed(seconds),
        }
    }
}

/// A limit, the direction that it applies in, and what breaking it is called.
struct Rule {
    kind: WarningKind,
    limit: Limit,
    direction: Vec3A,
}

fn rules(is_prone: bool) -> [Rule; 6] {
    let into_restraint = if is_prone {
        Rule { kind: WarningKind::ProneForce, limit: PRONE, direction: -LONGITUDINAL }
    } else {
        Rule { kind: WarningKind::LongitudinalForce, limit: BACKWARD, direction: -LONGITUDINAL }
    };
    [
        Rule { kind: WarningKind::VerticalForce, limit: UP, direction: VERTICAL },
        Rule { kind: WarningKind::NegativeForce, limit: DOWN, direction: -VERTICAL },
        Rule { kind: WarningKind::LateralForce, limit: SIDEWAYS, direction: LATERAL },
        Rule { kind: WarningKind::LateralForce, limit: SIDEWAYS, direction: -LATERAL },
        Rule { kind: WarningKind::LongitudinalForce, limit: FORWARD, direction: LONGITUDINAL },
        into_restraint,
    ]
}

/// A spell in which a row's force is over its limit for its duration.
pub(super) struct Breach {
    pub kind: WarningKind,
    /// The index of the sample in its middle.
    pub sample: usize,
}

/// A time in which some row's force is more than may be sustained.
struct Spell {
    /// With room for the filter.
    times: Range<f64>,
    peak: f64,
}

/// Those of a run, up to the sample `last`.
pub(super) fn breaches(forces: &RowForces, last: usize) -> Vec<Breach> {
    let later_samples = &forces.samples[1..=last];
    let mut breaches = Vec::new();
    for rule in rules(forces.line.config.seating.is_prone()) {
        for spell in rule.spells(forces, last) {
            for time in rule.breach_times(forces, &spell) {
                let sample = later_samples.partition_point(|sample| sample.time <= time);
                breaches.push(Breach { kind: rule.kind, sample });
            }
        }
    }
    breaches
}

impl Rule {
    /// The spells that are worth a close look, up to the sample `last`.
    fn spells(&self, forces: &RowForces, last: usize) -> Vec<Spell> {
        let sustained = self.limit.sustained();
        let mut spells: Vec<Spell> = Vec::new();
        if forces.overall.toward(self.direction) <= sustained {
            return spells;
        }
        for (sample, extremes) in forces.samples[..=last].iter().zip(&forces.by_sample) {
            let force = extremes.toward(self.direction);
            if force > sustained {
                let times = sample.time - FILTER_SECONDS..sample.time + FILTER_SECONDS;
                match spells.last_mut() {
                    Some(spell) if spell.times.end >= times.start => {
                        spell.times.end = times.end;
                        spell.peak = spell.peak.max(force);
                    }
                    _ => spells.push(Spell { times, peak: force }),
                }
            }
        }
        // Most spells are too short to be over the limit even if all of them were the peak.
        spells.retain(|spell| spell.peak > self.limit.allowed(spell.times.end - spell.times.start));
        spells
    }

    /// The middle of each breach within a spell, in any seat.
    fn breach_times(&self, forces: &RowForces, spell: &Spell) -> Vec<f64> {
        let steps = ((spell.times.end - spell.times.start) / STEP) as usize;
        let time_of = |step: usize| spell.times.start + step as f64 * STEP;
        let mut times = Vec::new();
        for seat in 0..forces.seat_count() {
            let force_at = |step| f64::from(forces.at(seat, time_of(step)).dot(self.direction));
            let mut values: Vec<f64> = (0..steps).map(force_at).collect();
            // The filter would hide a rattle, whose jolts cancel.
            times.extend(values.iter().position(|&force| force > self.limit.jolt()).map(time_of));
            low_pass(&mut values);
            for steps in steps_over(&values, self.limit) {
                times.push(time_of(steps.start.midpoint(steps.end)));
            }
        }
        times
    }
}

/// A one-pole filter, run each way so that it moves nothing in time.
fn low_pass(values: &mut [f64]) {
    let gain = 1.0 - (-TAU * FILTER_HERTZ * STEP).exp();
    for i in 1..values.len() {
        values[i] = values[i - 1] + (values[i] - values[i - 1]) * gain;
    }
    for i in (1..values.len()).rev() {
        values[i - 1] = values[i] + (values[i - 1] - values[i]) * gain;
    }
}

/// A level that the force has not been below since some step.
struct Plateau {
    since: usize,
    level: f64,
}

/// Tries each value against the limit for the longest time that the force stays at or above it.
/// This is the largest-rectangle scan of a histogram, with a stack of rising levels.
fn steps_over(values: &[f64], limit: Limit) -> Vec<Range<usize>> {
    let mut rising: Vec<Plateau> = Vec::new();
    let mut found: Vec<Range<usize>> = Vec::new();
    // The extra value ends every plateau.
    for (now, &value) in values.iter().chain(&[f64::MIN]).enumerate() {
        let mut since = now;
        while let Some(ended) = rising.pop_if(|plateau| plateau.level > value) {
            since = ended.since;
            let is_new = found.last().is_none_or(|last| last.end <= since);
            if is_new && ended.level > limit.allowed((now - since) as f64 * STEP) {
                found.push(since..now);
            }
        }
        rising.push(Plateau { since, level: value });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a steady force that lasts some seconds.
    fn breach_count(limit: Limit, g: f64, seconds: f64) -> usize {
        let rest = vec![0.0; 100];
        let mut values = [rest.clone(), vec![g; (seconds / STEP) as usize], rest].concat();
        low_pass(&mut values);
        steps_over(&values, limit).len()
    }

    #[test]
    fn a_brief_jolt_is_ignored() {
        assert_eq!(breach_count(UP, 9.0, 0.1), 0);
    }

    #[test]
    fn a_force_within_the_limit_for_its_duration_is_allowed() {
        assert_eq!(breach_count(UP, 4.8, 1.5), 0);
        assert_eq!(breach_count(UP, 3.5, 4.0), 0);
        assert_eq!(breach_count(DOWN, 1.4, 3.0), 0);
    }

    #[test]
    fn a_force_over_the_limit_for_its_duration_is_one_breach() {
        assert_eq!(breach_count(UP, 6.5, 0.6), 1);
        assert_eq!(breach_count(UP, 5.5, 1.5), 1);
        assert_eq!(breach_count(UP, 3.5, 5.0), 1);
        assert_eq!(breach_count(UP, 2.2, 13.0), 1);
        assert_eq!(breach_count(DOWN, 1.2, 8.0), 1);
        assert_eq!(breach_count(SIDEWAYS, 2.2, 2.5), 1);
    }
}
