//! The waves, which the boat floats on and `water.wgsl` draws.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::park::land::WATER_LEVEL;
use crate::train::GRAVITY;

/// Metres above the still water that no wave passes.
pub const WAVE_REACH: f64 = 0.2;

/// A sine wave that runs across the lake.
#[derive(Clone, Copy)]
pub struct Wave {
    /// Its direction of travel, times its radians per metre.
    pub wave_vector: DVec2,
    /// Metres.
    pub amplitude: f64,
}

/// The surface is the sum of these.
pub const WAVES: [Wave; 3] = [
    Wave { wave_vector: DVec2::new(0.2, 0.13), amplitude: 0.07 },
    Wave { wave_vector: DVec2::new(-0.14, 0.33), amplitude: 0.045 },
    Wave { wave_vector: DVec2::new(0.44, -0.2), amplitude: 0.025 },
];

impl Wave {
    /// How far it has come after some seconds, in radians. Long waves on deep water run faster.
    pub fn phase(&self, seconds: f64) -> f64 {
        let angular_frequency = (GRAVITY * self.wave_vector.length()).sqrt();
        (angular_frequency * seconds).rem_euclid(TAU)
    }

    fn height(&self, place: DVec2, seconds: f64) -> f64 {
        self.amplitude * (self.wave_vector.dot(place) - self.phase(seconds)).sin()
    }
}

/// The surface that `water.wgsl` draws.
pub fn water_height(place: DVec2, seconds: f64) -> f64 {
    WATER_LEVEL + WAVES.iter().map(|wave| wave.height(place, seconds)).sum::<f64>()
}
