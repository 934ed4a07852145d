//! A line that guests follow between a ride and the paths.

use glam::{DVec3, Vec3Swizzles};

use super::links::Link;
use crate::document::Landscape;
use crate::math::running_distances;

/// On the ground it has a point at least every so many metres.
const POINT_SPACING: f64 = 1.0;

/// Its metres count from the platform.
pub struct Walkway {
    points: Vec<DVec3>,
    distances: Vec<f64>,
    /// Where it reaches the ground.
    pub ground_from: f64,
}

impl Walkway {
    pub(super) fn new(link: &Link, landscape: &Landscape) -> Self {
        let mut points = link.built.clone();
        for &[from, to] in link.on_ground.array_windows() {
            let count = (from.distance(to) / POINT_SPACING).ceil();
            points.extend(
                (1..=count as usize)
                    .map(|step| landscape.underfoot(from.lerp(to, step as f64 / count))),
            );
        }
        let foot = link.built.len() - 1;
        points[foot] = landscape.underfoot(points[foot].xz());
        let distances = running_distances(points.iter().copied());
        Self { ground_from: distances[foot], points, distances }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Some metres along it, and some to its side. Both are held to its ends.
    pub fn point(&self, along: f64, aside: f64) -> DVec3 {
        const REACH: f64 = 0.5;
        let course = (self.middle(along + REACH) - self.middle(along - REACH)).xz();
        let right = course.normalize_or_zero().perp() * aside;
        self.middle(along) + DVec3::new(right.x, 0.0, right.y)
    }

    fn middle(&self, along: f64) -> DVec3 {
        let next = self
            .distances
            .partition_point(|&distance| distance < along)
            .clamp(1, self.points.len() - 1);
        let share = (along - self.distances[next - 1])
            / (self.distances[next] - self.distances[next - 1]).max(f64::EPSILON);
        self.points[next - 1].lerp(self.points[next], share.clamp(0.0, 1.0))
    }

    /// The metres to the point of its platform that is nearest to a seat.
    pub fn nearest_to(&self, seat: DVec3) -> f64 {
        let built = self
            .points
            .iter()
            .zip(&self.distances)
            .take_while(|(_, distance)| **distance <= self.ground_from);
        let nearest =
            built.min_by(|a, b| a.0.distance_squared(seat).total_cmp(&b.0.distance_squared(seat)));
        nearest.map_or(0.0, |(_, distance)| *distance)
    }
}
