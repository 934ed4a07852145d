//! A line of track as other tools give it: points, each with its up.

use glam::DVec3;

#[derive(Clone, Copy)]
pub struct LinePoint {
    pub position: DVec3,
    /// Of length 1.
    pub up: DVec3,
}

/// The sum of the distances from each point to the next.
pub fn polyline_length(points: impl Iterator<Item = DVec3> + Clone) -> f64 {
    let following = points.clone().skip(1);
    points.zip(following).map(|(from, to)| from.distance(to)).sum()
}
