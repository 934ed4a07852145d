//! Poses, rays, areas, spheres, colours and a spatial index.
//!
//! Metres and radians; right-handed, +Y up, -Z forward.

mod area;
mod beam;
mod colour;
mod point_index;
mod pose;
pub mod random;
mod ray;
mod sphere;

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

pub use self::area::Area;
pub use self::beam::Beam;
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

/// The metres along a line to each of its points.
pub fn running_distances(points: impl IntoIterator<Item = DVec3>) -> Vec<f64> {
    let mut last = None;
    let mut distance = 0.0;
    let step_to = |point: DVec3| {
        distance += last.replace(point).map_or(0.0, |last| point.distance(last));
        distance
    };
    points.into_iter().map(step_to).collect()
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
