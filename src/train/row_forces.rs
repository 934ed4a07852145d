//! The forces on all of a train's riders through a run, along their own axes.

use glam::Vec3A;

use super::sample::Bracket;
use super::{FollowedCar, RouteTable, Sample};
use crate::catalog::{CoasterType, SeatPlace};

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

/// No more of a car's seats than this are looked at.
const MOST_SEATS: usize = 4 * CoasterType::MOST_ROWS;

/// What one seat has been through, along each axis.
#[derive(Clone, Copy, Default)]
struct Exposure {
    /// Seconds in which the force is none, or against the one at rest.
    weightless: Vec3A,
    /// G-seconds away from the force at rest.
    strain: Vec3A,
}

/// The middle of one row at one sample.
#[derive(Clone, Copy, Debug)]
pub struct RowInstant {
    pub forces: Vec3A,
    /// How far its car has swung, spun or tilted.
    pub angle: f64,
}

/// Its vectors convert to [`super::Forces`].
pub struct RowForces<'a> {
    pub line: &'a RouteTable,
    /// Where on the line the run began.
    origin: f64,
    pub samples: &'a [Sample],
    /// Over all seats, at each sample and in the whole run.
    pub by_sample: Vec<Extremes>,
    pub overall: Extremes,
    /// Seconds with no weight on the seat, in the one that has most.
    pub airtime: f64,
    /// G-seconds away from the force at rest, each in the seat that has most.
    pub strain: Vec3A,
    /// These two go sample by sample, and are empty where the heartline tells all.
    outer_seats: Vec<Vec3A>,
    pub rows: Vec<RowInstant>,
}

impl<'a> RowForces<'a> {
    /// Of a run that began at `origin` on the line.
    pub fn through(samples: &'a [Sample], line: &'a RouteTable, origin: f64) -> Self {
        let mut forces = Self {
            line,
            origin,
            samples,
            by_sample: Vec::with_capacity(samples.len()),
            overall: Extremes::EMPTY,
            airtime: 0.0,
            strain: Vec3A::ZERO,
            outer_seats: Vec::new(),
            rows: Vec::new(),
        };
        if line.config.seating.is_on_the_heartline() {
            forces.gather(|_, sample| {
                line.row_forces(origin + sample.distance, sample.speed, sample.acceleration)
            });
        } else {
            let outer_seats = forces.follow_cars();
            let count = forces.seat_count();
            forces.gather(|index, _| outer_seats[index * count..][..count].iter().copied());
            forces.outer_seats = outer_seats;
        }
        forces
    }

    /// Fills `rows`, and gives the forces in the outer seats.
    fn follow_cars(&mut self) -> Vec<Vec3A> {
        let config = self.line.config;
        let car = |row| FollowedCar::new(self.line, self.origin, row);
        let mut cars: Vec<FollowedCar> = (0..config.cars).map(car).collect();
        let mut outer_seats = Vec::with_capacity(self.samples.len() * self.seat_count());
        for sample in self.samples {
            for car in &mut cars {
                let instant = car.follow(sample);
                outer_seats.extend(config.seating.outer_seats().map(|seat| instant.felt(seat)));
                let forces = instant.felt(SeatPlace::default());
                self.rows.push(RowInstant { forces, angle: car.swivel.angle });
            }
        }
        outer_seats
    }

    /// Sums up what `seats_at` gives for each sample and its index.
    fn gather<Seats: Iterator<Item = Vec3A>>(
        &mut self,
        seats_at: impl Fn(usize, &Sample) -> Seats,
    ) {
        let rest = self.line.config.seating.force_at_rest();
        let mut exposures = [Exposure::default(); MOST_SEATS];
        let mut last_time = 0.0;
        for (index, sample) in self.samples.iter().enumerate() {
            let seconds = Vec3A::splat((sample.time - last_time) as f32);
            last_time = sample.time;
            let mut extremes = Extremes::EMPTY;
            for (g, exposure) in seats_at(index, sample).zip(&mut exposures) {
                let is_weightless = (g * rest).cmple(Vec3A::ZERO);
                exposure.weightless += Vec3A::select(is_weightless, seconds, Vec3A::ZERO);
                exposure.strain += (g - rest).abs() * seconds;
                extremes.include(Extremes { least: g, most: g });
            }
            self.overall.include(extremes);
            self.by_sample.push(extremes);
        }
        for exposure in exposures {
            self.airtime = self.airtime.max(exposure.weightless.dot(rest.abs()).into());
            self.strain = self.strain.max(exposure.strain);
        }
    }

    /// How many seats are looked at.
    pub fn seat_count(&self) -> usize {
        let config = self.line.config;
        if config.seating.is_on_the_heartline() {
            return config.cars;
        }
        config.cars * config.seating.outer_seats().count()
    }

    /// On one of those, at a time between samples.
    pub fn at(&self, seat: usize, time: f64) -> Vec3A {
        if self.outer_seats.is_empty() {
            let Sample { distance, speed, acceleration, .. } =
                Sample::at(self.samples, time, |sample| sample.time);
            let mut rows = self.line.row_forces(self.origin + distance, speed, acceleration);
            return rows.nth(seat).unwrap_or_default();
        }
        let Bracket { before, after, share } = Bracket::of_time(self.samples, time);
        let at_sample = |index: usize| self.outer_seats[index * self.seat_count() + seat];
        at_sample(before).lerp(at_sample(after), share as f32)
    }
}
