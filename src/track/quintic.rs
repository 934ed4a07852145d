//! Quintic Hermite polynomials, of numbers or of vectors.

use std::ops::{Add, Mul, Sub};

/// A polynomial's value and first two derivatives at one end.
pub struct Boundary<T> {
    pub value: T,
    pub first: T,
    pub second: T,
}

/// A polynomial on 0..=1, evaluated by Horner's rule. Its coefficients are by rising power.
#[derive(Clone, Copy, Debug)]
pub struct Quintic<T>([T; 6]);

impl Quintic<f64> {
    /// The straight line from zero to `end`.
    pub fn ramp(end: f64) -> Self {
        Self([0.0, end, 0.0, 0.0, 0.0, 0.0])
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>> Quintic<T> {
    /// The one quintic that has these two ends.
    pub fn hermite(start: Boundary<T>, end: Boundary<T>) -> Self {
        let Boundary { value: p0, first: v0, second: a0 } = start;
        let Boundary { value: p1, first: v1, second: a1 } = end;
        let rise = p1 - p0;
        Self([
            p0,
            v0,
            a0 * 0.5,
            rise * 10.0 - v0 * 6.0 - v1 * 4.0 - a0 * 1.5 + a1 * 0.5,
            rise * -15.0 + v0 * 8.0 + v1 * 7.0 + a0 * 1.5 - a1,
            rise * 6.0 - v0 * 3.0 - v1 * 3.0 - a0 * 0.5 + a1 * 0.5,
        ])
    }

    pub fn value(&self, t: f64) -> T {
        let c = &self.0;
        ((((c[5] * t + c[4]) * t + c[3]) * t + c[2]) * t + c[1]) * t + c[0]
    }

    pub fn derivative(&self, t: f64) -> T {
        let c = &self.0;
        (((c[5] * (5.0 * t) + c[4] * 4.0) * t + c[3] * 3.0) * t + c[2] * 2.0) * t + c[1]
    }

    pub fn second_derivative(&self, t: f64) -> T {
        let c = &self.0;
        ((c[5] * (20.0 * t) + c[4] * 12.0) * t + c[3] * 6.0) * t + c[2] * 2.0
    }
}
