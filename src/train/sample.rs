//! One instant of a test run.

use glam::DVec3;

use super::Forces;

/// A train, and one of its seats, at one instant of a run.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Seconds since the run began.
    pub time: f64,
    /// Along the heartline, from where the run began.
    pub distance: f64,
    pub speed: f64,
    pub acceleration: f64,
    pub position: DVec3,
    /// How far the riders' up points up, from -1 to 1.
    pub upright: f64,
    pub forces: Forces,
}

impl Sample {
    /// Interpolated where `measure`, which never falls, first has a value; or else the nearer end.
    pub(super) fn at(samples: &[Self], value: f64, measure: impl Fn(&Self) -> f64) -> Self {
        let next = samples.partition_point(|sample| measure(sample) < value);
        if next == 0 {
            return samples[0];
        }
        let from = &samples[next - 1];
        let Some(to) = samples.get(next) else { return *from };
        from.toward(to, (value - measure(from)) / (measure(to) - measure(from)))
    }

    fn toward(&self, next: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self {
            time: mix(self.time, next.time),
            distance: mix(self.distance, next.distance),
            speed: mix(self.speed, next.speed),
            acceleration: mix(self.acceleration, next.acceleration),
            position: self.position.lerp(next.position, share),
            upright: mix(self.upright, next.upright),
            forces: Forces {
                vertical: mix(self.forces.vertical, next.forces.vertical),
                lateral: mix(self.forces.lateral, next.forces.lateral),
                longitudinal: mix(self.forces.longitudinal, next.forces.longitudinal),
            },
        }
    }
}
