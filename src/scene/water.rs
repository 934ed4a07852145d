//! The waves, which the boat floats on and `water.wgsl` draws.

use glam::DVec2;

use crate::park::land::WATER_LEVEL;

/// Each wave's direction times its wavenumber, and its amplitude.
pub const WAVES: [(DVec2, f64); 3] = [
    (DVec2::new(0.2, 0.13), 0.07),
    (DVec2::new(-0.14, 0.33), 0.045),
    (DVec2::new(0.44, -0.2), 0.025),
];

/// How far a wave has come after some seconds, in radians. Long waves on deep water run faster.
pub fn wave_phase(wavenumber: DVec2, seconds: f64) -> f64 {
    ((crate::train::GRAVITY * wavenumber.length()).sqrt() * seconds)
        .rem_euclid(std::f64::consts::TAU)
}

/// The surface that `water.wgsl` draws.
pub fn water_height(place: DVec2, seconds: f64) -> f64 {
    let wave = |(wavenumber, amplitude): (DVec2, f64)| {
        amplitude * (wavenumber.dot(place) - wave_phase(wavenumber, seconds)).sin()
    };
    WATER_LEVEL + WAVES.into_iter().map(wave).sum::<f64>()
}
