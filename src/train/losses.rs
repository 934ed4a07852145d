//! Friction and drag.

use super::GRAVITY;

/// What slows a free train.
#[derive(Clone, Copy, Debug)]
pub struct Losses {
    /// The coefficient of rolling friction.
    pub friction: f64,
    /// Deceleration over speed squared, per metre.
    pub drag: f64,
}

impl Losses {
    /// Fits to NoLimits 2's behaviour.
    pub const DEFAULT: Self = Self { friction: 0.026, drag: 1e-4 };

    /// The speed after a short `distance` that climbs by `climb`, from the energy that is left.
    #[inline]
    pub(super) fn coast(&self, speed: f64, climb: f64, distance: f64) -> f64 {
        // Drag takes the mean of the squared speeds at the two ends.
        let drag = self.drag * distance;
        let spent = 2.0 * GRAVITY * (climb + self.friction * distance);
        let speed_squared = (speed * speed * (1.0 - drag) - spent) * (1.0 + drag).recip();
        speed_squared.max(0.0).sqrt()
    }

    /// On track that rises by `rise` a metre, moving the way of `direction`'s sign.
    #[inline]
    pub(super) fn free_acceleration(&self, rise: f64, speed: f64, direction: f64) -> f64 {
        -GRAVITY * rise - direction * (self.friction * GRAVITY + self.drag * speed * speed)
    }
}
