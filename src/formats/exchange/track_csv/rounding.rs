//! How coarsely a file's numbers were rounded, judged by the digits that they have.

use glam::DVec3;

/// So many rows are looked at.
const SAMPLE_ROWS: usize = 500;
/// Numbers that all have fewer digits than this were typed, and are round by choice.
const FEWEST_DIGITS: i32 = 3;

/// The most that any of a file's numbers has.
pub struct Precision {
    decimals: i32,
    significant_digits: i32,
}

impl Precision {
    pub fn of(positions: impl ExactSizeIterator<Item = DVec3>) -> Self {
        let mut most = Self { decimals: 0, significant_digits: FEWEST_DIGITS };
        let stride = positions.len().div_ceil(SAMPLE_ROWS).max(1);
        for value in positions.step_by(stride).flat_map(|position| position.to_array()) {
            let shortest = format!("{value:e}");
            let mantissa = shortest.split('e').next().unwrap_or_default();
            let digits = mantissa.matches(char::is_numeric).count() as i32;
            most.significant_digits = most.significant_digits.max(digits);
            most.decimals = most.decimals.max(digits - digits_before_the_point(value));
        }
        most
    }

    /// The worth of the last digit of each coordinate.
    pub fn rounding(&self, position: DVec3) -> DVec3 {
        position.map(|value| {
            let decimals = self.significant_digits - digits_before_the_point(value);
            10_f64.powi(-decimals.clamp(0, self.decimals))
        })
    }
}

/// Negative for a number under 0.1.
fn digits_before_the_point(value: f64) -> i32 {
    if value == 0.0 { 1 } else { value.abs().log10().floor() as i32 + 1 }
}
