//! The trains that a coaster runs.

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
}

#[cfg(test)]
impl Default for TrainConfig {
    fn default() -> Self {
        Self::of(5)
    }
}

impl TrainConfig {
    /// The most that a player may ask for.
    pub const MOST_CARS: usize = 10;
    pub const MOST_TRAINS: usize = 8;

    /// One train of this many cars, of the first type in the catalog.
    #[cfg(test)]
    pub fn of(cars: usize) -> Self {
        let row_spacing = crate::catalog::Catalog::builtin().coaster_types[0].row_spacing;
        Self { cars, trains: 1, shuttle: false, row_spacing }
    }

    /// From a train's middle to its nose or its tail.
    pub fn half_length(self) -> f64 {
        self.cars as f64 * self.row_spacing / 2.0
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
