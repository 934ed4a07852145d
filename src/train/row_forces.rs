//! The forces on all of a train's rows through a run.

use glam::Vec3A;

use super::forces::VERTICAL;
use super::{Forces, RouteTable, Sample, TrainConfig};

/// The least and the most force along each axis.
#[derive(Clone, Copy)]
pub struct Extremes {
    pub least: Vec3A,
    pub most: Vec3A,
}

impl Extremes {
    const EMPTY: Self = Self { least: Vec3A::MAX, most: Vec3A::MIN };

    #[inline]
    fn include(&mut self, other: Self) {
        self.least = self.least.min(other.least);
        self.most = self.most.max(other.most);
    }

    /// The greatest force in the direction of an axis, or of its opposite.
    #[inline]
    pub fn toward(&self, direction: Vec3A) -> f64 {
        let extreme = if direction.element_sum() > 0.0 { self.most } else { self.least };
        extreme.dot(direction).into()
    }
}

/// What one row has been through, along each axis.
#[derive(Clone, Copy, Default)]
struct Exposure {
    /// Seconds at zero g or less.
    weightless: Vec3A,
    /// G-seconds away from the force at rest.
    strain: Vec3A,
}

/// Its vectors convert to [`Forces`].
pub struct RowForces<'a> {
    line: &'a RouteTable,
    /// Where on the line the run began.
    origin: f64,
    pub samples: &'a [Sample],
    /// Over all rows, at each sample and in the whole run.
    pub by_sample: Vec<Extremes>,
    pub overall: Extremes,
    /// Seconds at zero vertical g or less, in the row that has most.
    pub airtime: f64,
    /// G-seconds away from the force at rest, each in the row that has most.
    pub strain: Forces,
}

impl<'a> RowForces<'a> {
    /// Of a run that began at `origin` on the line.
    pub fn through(samples: &'a [Sample], line: &'a RouteTable, origin: f64) -> Self {
        let mut by_sample = Vec::with_capacity(samples.len());
        let mut overall = Extremes::EMPTY;
        let mut exposures = [Exposure::default(); TrainConfig::MOST_CARS];
        let mut last_time = 0.0;
        for sample in samples {
            let seconds = Vec3A::splat((sample.time - last_time) as f32);
            last_time = sample.time;
            let mut extremes = Extremes::EMPTY;
            let rows = line.row_forces(origin + sample.distance, sample.speed, sample.acceleration);
            for (g, exposure) in rows.zip(&mut exposures) {
                exposure.weightless += Vec3A::select(g.cmple(Vec3A::ZERO), seconds, Vec3A::ZERO);
                exposure.strain += (g - VERTICAL).abs() * seconds;
                extremes.include(Extremes { least: g, most: g });
            }
            overall.include(extremes);
            by_sample.push(extremes);
        }

        let mut worst = Exposure::default();
        for exposure in exposures {
            worst.weightless = worst.weightless.max(exposure.weightless);
            worst.strain = worst.strain.max(exposure.strain);
        }
        let airtime = Forces::from(worst.weightless).vertical;
        Self { line, origin, samples, by_sample, overall, airtime, strain: worst.strain.into() }
    }

    /// One for each car.
    pub fn row_count(&self) -> usize {
        self.line.config.cars
    }

    /// On a row, counted from the back, at a time between samples.
    pub fn at(&self, row: usize, time: f64) -> Vec3A {
        let Sample { distance, speed, acceleration, .. } =
            Sample::at(self.samples, time, |sample| sample.time);
        let mut rows = self.line.row_forces(self.origin + distance, speed, acceleration);
        rows.nth(row).unwrap_or_default()
    }
}
