//! One instant of a test run.

use glam::DVec3;

use super::Forces;
use super::kinematics::Progress;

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

    /// Of the train, in a run that began at `origin` on the route.
    pub(super) fn progress(&self, origin: f64) -> Progress {
        let Self { distance, speed, acceleration, .. } = *self;
        Progress { distance: origin + distance, speed, acceleration }
    }

    pub(super) fn toward(&self, next: &Self, share: f64) -> Self {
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

/// The indices of the samples on each side of an instant, and how far it is from one to the other.
pub(super) struct Bracket {
    pub before: usize,
    pub after: usize,
    pub share: f64,
}

impl Bracket {
    /// Outside the run, both are its nearer end.
    pub fn of_time(samples: &[Sample], time: f64) -> Self {
        let next = samples.partition_point(|sample| sample.time < time);
        let before = next.saturating_sub(1);
        let after = next.min(samples.len() - 1);
        let interval = samples[after].time - samples[before].time;
        let share = if interval > 0.0 { (time - samples[before].time) / interval } else { 0.0 };
        Self { before, after, share }
    }
}
