//! How high a train is.

use std::ops::{Add, Sub};

/// How high a train's cars are on average, and how fast that changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Elevation {
    pub height: f64,
    /// Metres up for each metre on.
    pub rise: f64,
}

impl Add for Elevation {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { height: self.height + other.height, rise: self.rise + other.rise }
    }
}

impl Sub for Elevation {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { height: self.height - other.height, rise: self.rise - other.rise }
    }
}

/// A share `u` of the way along the cubic between two elevations that are `spacing` apart.
#[inline(always)]
pub(super) fn hermite(from: Elevation, to: Elevation, u: f64, spacing: f64) -> Elevation {
    let mean_rise = (to.height - from.height) * spacing.recip();
    let square = 3.0 * mean_rise - 2.0 * from.rise - to.rise;
    let cube = from.rise + to.rise - 2.0 * mean_rise;
    Elevation {
        height: from.height + spacing * u * (from.rise + u * (square + u * cube)),
        // Every step of a train waits for this, and the weights need not wait for the two ends.
        rise: from.rise * (1.0 - u) + to.rise * u - cube * (3.0 * u * (1.0 - u)),
    }
}
