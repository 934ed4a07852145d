//! The trains that a coaster runs.

use super::seating::Seating;
use crate::catalog::CoasterType;

/// Each car has one row of seats. Rows count from 0, at the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrainConfig {
    pub cars: usize,
    /// As asked for; no more run than the blocks allow.
    pub trains: usize,
    /// Whether the train is meant to run out, stop on a slope, and come back.
    pub shuttle: bool,
    /// Metres from one car to the next, along the heartline.
    pub row_spacing: f64,
    pub seating: Seating,
    /// How long it hangs over the drop that follows a lift.
    pub hold_seconds: f64,
    /// The force that valleys are designed for.
    pub valley_g: f64,
    pub may_launch: bool,
    pub may_invert: bool,
    /// Whether the launches that it has are no fault, even if it may be given no more.
    pub keeps_launches: bool,
}

#[cfg(test)]
impl Default for TrainConfig {
    fn default() -> Self {
        Self::of(5)
    }
}

impl TrainConfig {
    /// The most that a player may ask for.
    pub const MOST_TRAINS: usize = 8;

    /// One train on a circuit.
    pub fn of_type(kind: &CoasterType, cars: usize) -> Self {
        Self {
            cars,
            trains: 1,
            shuttle: false,
            row_spacing: kind.row_spacing,
            seating: Seating::of(kind),
            hold_seconds: kind.hold_seconds,
            valley_g: kind.limits.valley_g,
            may_launch: kind.limits.launches,
            may_invert: kind.limits.inversions,
            keeps_launches: false,
        }
    }

    /// One train of this many cars, of the first type in the catalog.
    #[cfg(test)]
    pub fn of(cars: usize) -> Self {
        Self::of_type(&crate::catalog::Catalog::builtin().coaster_types[0], cars)
    }

    /// From a train's middle to its nose or its tail.
    pub fn half_length(self) -> f64 {
        self.cars as f64 * self.row_spacing / 2.0
    }

    /// The most cars that stand in some metres of station, and never none.
    pub fn cars_fitting(self, length: f64) -> usize {
        const ROUNDING: f64 = 1e-3;
        (((length + ROUNDING) / self.row_spacing) as usize).max(1)
    }

    /// How far a row is ahead of the train's middle.
    pub fn offset(self, row: usize) -> f64 {
        self.half_length() - (row as f64 + 0.5) * self.row_spacing
    }

    /// The offset of every row, from the front.
    pub fn offsets(self) -> impl Iterator<Item = f64> {
        (0..self.cars).map(move |row| self.offset(row))
    }

    /// Of two, the one in front.
    pub fn middle_row(self) -> usize {
        (self.cars - 1) / 2
    }

    /// The mean square of the rows' offsets. On a curve, a train's centre of mass lies half of
    /// this, times the curvature, inside the heartline.
    pub fn spread(self) -> f64 {
        self.offsets().map(|offset| offset * offset).sum::<f64>() / self.cars as f64
    }
}
