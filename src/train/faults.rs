//! Why a test run went wrong, apart from its forces.

use super::statistics::inversions;
use super::{Ending, RouteTable, STEP, Sample, Warning, WarningKind};

/// A train may be at rest for this many seconds as it parks, without having stalled.
const PARKING_SECONDS: f64 = 5.5 * STEP;

/// A run that is over.
pub(super) struct FinishedRun<'a> {
    pub line: &'a RouteTable,
    /// Never empty.
    pub samples: &'a [Sample],
    pub ending: Option<Ending>,
    /// How often the train rolled back for a launch to throw it again.
    pub swings: usize,
}

impl FinishedRun<'_> {
    pub fn completes(&self) -> bool {
        self.ending == Some(Ending::Lap)
    }

    fn last(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    /// The first sample at which the train has stopped going forward for good, unless it is only
    /// parking.
    pub fn turning_point(&self) -> Option<usize> {
        let samples = self.samples;
        let goes_on = |index: usize| {
            let next_moving = samples[index..].iter().find(|sample| sample.speed != 0.0);
            next_moving.is_some_and(|sample| sample.speed > 0.0)
        };
        let turns = |&index: &usize| {
            samples[index - 1].speed > 0.0 && samples[index].speed <= 0.0 && !goes_on(index)
        };
        let stop = (1..samples.len()).filter(turns).nth(self.swings)?;
        let is_parking =
            self.completes() && self.last().time - samples[stop].time <= PARKING_SECONDS;
        (!is_parking).then_some(stop)
    }

    /// The turning point, unless the train is meant to come back.
    pub fn stall(&self) -> Option<usize> {
        let comes_back = matches!(self.ending, Some(Ending::Lap | Ending::OffTheEnd));
        self.turning_point().filter(|_| !(self.line.config.shuttle && comes_back))
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let config = self.line.config;
        let mut warnings = Vec::from_iter(self.failure());
        match self.line.station() {
            None => warnings.push(Warning::at(WarningKind::NoStation, &self.samples[0])),
            Some(station) => {
                if self.completes() && self.last().speed != 0.0 {
                    warnings.push(Warning::at(WarningKind::Overshoot, self.last()));
                }
                if config.cars > config.cars_fitting(station.length()) {
                    warnings.push(Warning::at(WarningKind::ShortStation, &self.samples[0]));
                }
            }
        }
        if !config.may_launch && !config.keeps_launches {
            warnings.extend(self.launches());
        }
        if !config.may_invert {
            let at = |sample| Warning::at(WarningKind::UnsuitedInversion, sample);
            warnings.extend(inversions(self.samples).map(at));
        }
        warnings
    }

    /// Why the train did not get home. Running off unfinished track is no failure.
    fn failure(&self) -> Option<Warning> {
        if let Some(stall) = self.stall() {
            return Some(Warning::at(WarningKind::Stall, &self.samples[stall]));
        }
        let kind = match self.ending? {
            Ending::Lap => return None,
            Ending::OffTheEnd => self.line.config.shuttle.then_some(WarningKind::OffTheEnd)?,
            Ending::TimedOut => WarningKind::Endless,
            // It creeps on, too slowly to count.
            Ending::Stalled if self.last().speed > 0.0 => WarningKind::Endless,
            Ending::Stalled => WarningKind::Stall,
        };
        Some(Warning::at(kind, self.last()))
    }

    fn launches(&self) -> impl Iterator<Item = Warning> {
        let line = self.line;
        line.zones.iter().filter(|zone| zone.section.is_launch()).map(move |zone| {
            let from_origin = zone.middle() - line.stop_mark.unwrap_or(0.0);
            Warning {
                kind: WarningKind::UnsuitedLaunch,
                distance: line.lap.map_or(from_origin, |lap| from_origin.rem_euclid(lap)),
                position: line.waypoint(zone.middle(), 0.0).position,
            }
        })
    }
}
