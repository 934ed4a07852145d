//! Poses, rays, areas, spheres, colours and a spatial index.
//!
//! Metres and radians; right-handed, +Y up, -Z forward.

mod area;
mod colour;
mod point_index;
mod pose;
mod ray;
mod sphere;

use std::f64::consts::{PI, TAU};

use glam::DVec2;

pub use self::area::Area;
pub use self::colour::Colour;
pub use self::point_index::PointIndex;
pub use self::pose::Pose;
pub use self::ray::Ray;
pub use self::sphere::{Sphere, Subject};

/// Near enough to the turn between a sunflower's seeds, which spreads points most evenly.
const GOLDEN_ANGLE: f64 = 2.4;

/// Smootherstep: rises from 0 to 1 as `x` does, with no step in its first two derivatives.
pub fn ease(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * x * (10.0 + x * (6.0 * x - 15.0))
}

/// The same angle, within half a turn of zero.
pub fn wrap(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// Moves a value toward a goal by at most `step`.
pub fn approach(value: f64, goal: f64, step: f64) -> f64 {
    value + (goal - value).clamp(-step, step)
}

/// The turn to the left from facing -Z that faces along `direction`, which is X and Z.
pub fn yaw_of(direction: DVec2) -> f64 {
    (-direction.x).atan2(-direction.y)
}

/// Points that cover the plane evenly, from the origin outward, for finding the nearest free place.
pub fn spiral() -> impl Iterator<Item = DVec2> {
    (0_u32..).map(f64::from).map(|step| DVec2::from_angle(step * GOLDEN_ANGLE) * step.sqrt())
}
