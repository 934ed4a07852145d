//! The sun, the moon and the sky's colours through the day. Colours are linear.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

const SUNRISE: f32 = 6.0;
const SUNSET: f32 = 19.5;
const TOWARD_MOON: Vec3 = vec3(0.4, 0.62, -0.67);

/// The sun's height, as a sine, and then the direct light, the sky's light, the horizon and the
/// zenith at that height.
const KEYS: [(f32, [Vec3; 4]); 6] = [
    (
        -0.2,
        [
            vec3(0.1, 0.14, 0.25),
            vec3(0.045, 0.065, 0.14),
            vec3(0.018, 0.028, 0.065),
            vec3(0.003, 0.006, 0.024),
        ],
    ),
    (-0.04, [Vec3::ZERO, vec3(0.16, 0.16, 0.3), vec3(0.34, 0.17, 0.2), vec3(0.025, 0.04, 0.15)]),
    (
        0.03,
        [
            vec3(1.5, 0.55, 0.18),
            vec3(0.34, 0.3, 0.44),
            vec3(0.9, 0.42, 0.24),
            vec3(0.08, 0.12, 0.34),
        ],
    ),
    (
        0.19,
        [
            vec3(1.9, 1.08, 0.48),
            vec3(0.4, 0.4, 0.54),
            vec3(0.92, 0.64, 0.44),
            vec3(0.11, 0.22, 0.52),
        ],
    ),
    (
        0.36,
        [
            vec3(1.55, 1.32, 0.98),
            vec3(0.37, 0.47, 0.64),
            vec3(0.66, 0.77, 0.88),
            vec3(0.11, 0.32, 0.78),
        ],
    ),
    (
        0.9,
        [
            vec3(1.3, 1.22, 1.05),
            vec3(0.37, 0.48, 0.66),
            vec3(0.62, 0.78, 0.93),
            vec3(0.1, 0.32, 0.82),
        ],
    ),
];

#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// Toward the sun, or at night the moon.
    pub toward: Vec3,
    pub direct: Vec3,
    pub sky: Vec3,
    pub horizon: Vec3,
    pub zenith: Vec3,
    /// How far the lamps are lit, from 0 to 1.
    pub night: f32,
}

impl Default for Daylight {
    fn default() -> Self {
        Self::at(15.0)
    }
}

impl Daylight {
    /// The sun rises toward +X, and is toward +Z at midday.
    pub fn at(hour: f64) -> Self {
        let hour = if hour.is_finite() { hour.rem_euclid(24.0) as f32 } else { 12.0 };
        let (rise, east) = (PI * (hour - SUNRISE) / (SUNSET - SUNRISE)).sin_cos();
        let sun = vec3(east, rise * 0.8, rise * 0.6);
        let next = KEYS[1..KEYS.len() - 1].partition_point(|key| key.0 < sun.y) + 1;
        let ((low, below), (high, above)) = (KEYS[next - 1], KEYS[next]);
        let share = ((sun.y - low) / (high - low)).clamp(0.0, 1.0);
        let [direct, sky, horizon, zenith] =
            std::array::from_fn(|index| below[index].lerp(above[index], share));
        // The two swap while there is no direct light, so no shadow jumps.
        let toward = if sun.y > KEYS[1].0 { sun.with_y(sun.y.max(0.06)) } else { TOWARD_MOON };
        Self {
            toward: toward.normalize(),
            direct,
            sky,
            horizon,
            zenith,
            night: ((0.12 - sun.y) / 0.16).clamp(0.0, 1.0),
        }
    }
}
