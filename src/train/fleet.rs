//! The trains that a coaster runs.

/// Metres from one car to the next, along the heartline.
pub(super) const CAR_PITCH: f64 = 1.6;

/// Each car has one row of two seats. Rows count from 0, at the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fleet {
    pub cars: usize,
    /// As asked for; no more run than the blocks allow.
    pub trains: usize,
    /// Whether the train is meant to run out, stop on a slope, and come back.
    pub shuttle: bool,
}

impl Default for Fleet {
    fn default() -> Self {
        Self::of(5)
    }
}

impl Fleet {
    pub const MOST_CARS: usize = 10;
    pub const MOST_TRAINS: usize = 8;

    /// One train of this many cars.
    pub const fn of(cars: usize) -> Self {
        Self { cars, trains: 1, shuttle: false }
    }

    /// From a train's middle to its nose or its tail.
    pub fn half_length(self) -> f64 {
        self.cars as f64 * CAR_PITCH / 2.0
    }

    /// How far a row is ahead of the train's middle.
    pub fn offset(self, row: usize) -> f64 {
        self.half_length() - (row as f64 + 0.5) * CAR_PITCH
    }

    pub fn offsets(self) -> impl Iterator<Item = f64> {
        (0..self.cars).map(move |row| self.offset(row))
    }

    pub fn middle_row(self) -> usize {
        (self.cars - 1) / 2
    }

    /// The mean square of the rows' offsets. On a curve, a train's centre of mass lies half of
    /// this, times the curvature, inside the heartline.
    pub fn spread(self) -> f64 {
        self.offsets().map(|offset| offset * offset).sum::<f64>() / self.cars as f64
    }
}
