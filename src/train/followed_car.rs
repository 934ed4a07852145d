//! One car through a test run: how it swings or spins, and what its riders feel.

use glam::{DVec3, Vec3A};

use super::kinematics::Kinematics;
use super::swivel::{Hinge, Swivel};
use super::{RouteTable, Sample};
use crate::catalog::SeatPlace;

/// The longest step of a swivel between two samples.
const MAX_STEP_SECONDS: f64 = 0.021;

pub struct FollowedCar<'a> {
    line: &'a RouteTable,
    /// Where on the line the run began.
    origin: f64,
    row: usize,
    hinge: Hinge,
    pub swivel: Swivel,
    last: Option<Sample>,
}

/// A car at one sample.
pub struct CarInstant {
    hinge: Hinge,
    swivel: Swivel,
    bogie: Kinematics,
}

impl CarInstant {
    /// The g in a seat, along its rider's axes. It converts to [`super::Forces`].
    pub fn felt(&self, seat: SeatPlace) -> Vec3A {
        self.hinge.felt(&self.swivel, &self.bogie, seat)
    }

    /// Where a seat is: to the right of the heartline, above it and behind it.
    pub fn place(&self, seat: SeatPlace) -> DVec3 {
        self.hinge.place(self.swivel.angle, seat)
    }
}

impl<'a> FollowedCar<'a> {
    pub fn new(line: &'a RouteTable, origin: f64, row: usize) -> Self {
        let hinge = line.hinge(row);
        Self { line, origin, row, hinge, swivel: hinge.at_dispatch(), last: None }
    }

    /// Moves on to the run's next sample.
    pub fn follow(&mut self, sample: &Sample) -> CarInstant {
        if self.line.config.seating.articulation.is_free() {
            let last = self.last.replace(*sample).unwrap_or(*sample);
            let seconds = sample.time - last.time;
            let steps = (seconds / MAX_STEP_SECONDS).ceil().max(1.0);
            for step in 1..=steps as u32 {
                self.step(&last.toward(sample, f64::from(step) / steps), seconds / steps);
            }
        }
        let bogie = self.line.kinematics(self.row, sample.progress(self.origin));
        CarInstant { hinge: self.hinge, swivel: self.swivel, bogie }
    }

    fn step(&mut self, to: &Sample, seconds: f64) {
        let progress = to.progress(self.origin);
        let guide = self.hinge.guide_on(self.line.section_under(progress.distance, self.row));
        self.hinge.step(
            &mut self.swivel,
            &self.line.kinematics(self.row, progress),
            guide,
            seconds,
        );
    }
}
