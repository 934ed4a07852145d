//! The forces on all of a train's rows through a run.

use glam::Vec3A;

use super::{Line, Sample, TrainConfig};

/// Its vectors are vertical, lateral and longitudinal.
pub struct Seats<'a> {
    line: &'a Line,
    /// Where on the line the run began.
    origin: f64,
    pub samples: &'a [Sample],
    /// The least and the most on any row, at each sample and in the whole run.
    pub envelope: Vec<[Vec3A; 2]>,
    pub least: Vec3A,
    pub most: Vec3A,
    /// The seconds of airtime, and the g-seconds of lateral force and of vertical force away from
    /// 1, each in the row that has most.
    pub totals: [f64; 3],
}

impl<'a> Seats<'a> {
    pub fn through(samples: &'a [Sample], line: &'a Line, origin: f64) -> Self {
        let (mut least, mut most, mut time) = (Vec3A::MAX, Vec3A::MIN, 0.0);
        let mut sums = [[Vec3A::ZERO; 2]; TrainConfig::MOST_CARS];
        let extremes = |sample: &Sample| {
            let seconds =
                Vec3A::splat((sample.time - std::mem::replace(&mut time, sample.time)) as f32);
            let [mut low, mut high] = [Vec3A::MAX, Vec3A::MIN];
            for (g, [floating, strain]) in line
                .rows(origin + sample.distance, sample.speed, sample.acceleration)
                .zip(&mut sums)
            {
                *floating += Vec3A::select(g.cmple(Vec3A::ZERO), seconds, Vec3A::ZERO);
                *strain += (g - Vec3A::X).abs() * seconds;
                (low, high) = (low.min(g), high.max(g));
            }
            (least, most) = (least.min(low), most.max(high));
            [low, high]
        };
        let envelope = samples.iter().map(extremes).collect();
        let totals = sums.map(|[floating, strain]| Vec3A::new(floating.x, strain.y, strain.x));
        let totals = totals.into_iter().fold(Vec3A::ZERO, Vec3A::max).as_dvec3().into();
        Self { line, origin, samples, envelope, least, most, totals }
    }

    pub fn row_count(&self) -> usize {
        self.line.config.cars
    }

    /// On a row, counted from the back, at a time between samples.
    pub fn at(&self, row: usize, time: f64) -> Vec3A {
        let sample = Sample::at(self.samples, time, |sample| sample.time);
        self.line
            .rows(self.origin + sample.distance, sample.speed, sample.acceleration)
            .nth(row)
            .unwrap_or_default()
    }
}
