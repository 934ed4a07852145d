//! The sun, the moon and the sky's colours through the day. Colours are linear, and the height of
//! the sun is the sine of its elevation.

use std::f32::consts::PI;

use glam::{FloatExt, Vec3, vec3};

const SUNRISE_HOUR: f32 = 6.0;
const SUNSET_HOUR: f32 = 19.5;
const DEFAULT_HOUR: f64 = 15.0;
const TOWARD_NOON_SUN: Vec3 = vec3(0.0, 0.8, 0.6);
const TOWARD_MOON: Vec3 = vec3(0.4, 0.62, -0.67);

/// The sun and the moon swap at this height, where there is no direct light, so no shadow jumps.
const TWILIGHT_HEIGHT: f32 = -0.04;
/// The sun's light comes from no lower than this, or shadows would have no end.
const LOWEST_LIGHT_HEIGHT: f32 = 0.06;
/// The lamps begin to light at this height, and are fully lit at twilight.
const DUSK_HEIGHT: f32 = 0.12;

/// The colours of [`Daylight`] at one height of the sun.
struct Keyframe {
    sun_height: f32,
    sun_light: Vec3,
    sky_light: Vec3,
    horizon: Vec3,
    zenith: Vec3,
}

const KEYFRAMES: [Keyframe; 6] = [
    // Moonlight.
    Keyframe {
        sun_height: -0.2,
        sun_light: vec3(0.1, 0.14, 0.25),
        sky_light: vec3(0.045, 0.065, 0.14),
        horizon: vec3(0.018, 0.028, 0.065),
        zenith: vec3(0.003, 0.006, 0.024),
    },
    Keyframe {
        sun_height: TWILIGHT_HEIGHT,
        sun_light: Vec3::ZERO,
        sky_light: vec3(0.16, 0.16, 0.3),
        horizon: vec3(0.34, 0.17, 0.2),
        zenith: vec3(0.025, 0.04, 0.15),
    },
    // Sunset.
    Keyframe {
        sun_height: 0.03,
        sun_light: vec3(1.5, 0.55, 0.18),
        sky_light: vec3(0.34, 0.3, 0.44),
        horizon: vec3(0.9, 0.42, 0.24),
        zenith: vec3(0.08, 0.12, 0.34),
    },
    // The golden hour.
    Keyframe {
        sun_height: 0.19,
        sun_light: vec3(1.9, 1.08, 0.48),
        sky_light: vec3(0.4, 0.4, 0.54),
        horizon: vec3(0.92, 0.64, 0.44),
        zenith: vec3(0.11, 0.22, 0.52),
    },
    // Afternoon.
    Keyframe {
        sun_height: 0.36,
        sun_light: vec3(1.55, 1.32, 0.98),
        sky_light: vec3(0.37, 0.47, 0.64),
        horizon: vec3(0.66, 0.77, 0.88),
        zenith: vec3(0.11, 0.32, 0.78),
    },
    // Noon.
    Keyframe {
        sun_height: 0.9,
        sun_light: vec3(1.3, 1.22, 1.05),
        sky_light: vec3(0.37, 0.48, 0.66),
        horizon: vec3(0.62, 0.78, 0.93),
        zenith: vec3(0.1, 0.32, 0.82),
    },
];

/// The light at one time of day.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// Toward the sun, or at night the moon.
    pub toward_sun: Vec3,
    /// The light that comes from there.
    pub sun_light: Vec3,
    /// The light that comes from the whole sky.
    pub sky_light: Vec3,
    /// The sky's colour low down.
    pub horizon: Vec3,
    /// The sky's colour overhead.
    pub zenith: Vec3,
    /// How far the lamps are lit, from 0 to 1.
    pub night: f32,
}

impl Default for Daylight {
    fn default() -> Self {
        Self::at(DEFAULT_HOUR)
    }
}

impl Daylight {
    /// The sun rises toward +X, and is toward +Z at midday.
    pub fn at(hour: f64) -> Self {
        let sun = sun_direction(hour);
        let inner = &KEYFRAMES[1..KEYFRAMES.len() - 1];
        let index = inner.partition_point(|keyframe| keyframe.sun_height < sun.y);
        let below = &KEYFRAMES[index];
        let above = &KEYFRAMES[index + 1];
        let share = f32::inverse_lerp(below.sun_height, above.sun_height, sun.y).clamp(0.0, 1.0);
        let toward_sun = if sun.y > TWILIGHT_HEIGHT {
            sun.with_y(sun.y.max(LOWEST_LIGHT_HEIGHT))
        } else {
            TOWARD_MOON
        };
        Self {
            toward_sun: toward_sun.normalize(),
            sun_light: below.sun_light.lerp(above.sun_light, share),
            sky_light: below.sky_light.lerp(above.sky_light, share),
            horizon: below.horizon.lerp(above.horizon, share),
            zenith: below.zenith.lerp(above.zenith, share),
            night: f32::inverse_lerp(DUSK_HEIGHT, TWILIGHT_HEIGHT, sun.y).clamp(0.0, 1.0),
        }
    }
}

fn sun_direction(hour: f64) -> Vec3 {
    let hour = if hour.is_finite() { hour.rem_euclid(24.0) as f32 } else { 12.0 };
    let angle = PI * (hour - SUNRISE_HOUR) / (SUNSET_HOUR - SUNRISE_HOUR);
    Vec3::X * angle.cos() + TOWARD_NOON_SUN * angle.sin()
}
