//! Points, sorted so that those near a place are quickly found.

use glam::DVec3;

/// A level direction that track seldom runs square to.
const SORTED_ALONG: DVec3 = DVec3::new(0.8, 0.0, 0.6);

/// Each point has a label: unless otherwise said, its distance along the track.
#[derive(Clone, Debug)]
pub struct PointIndex<T = f64>(Vec<(f64, DVec3, T)>);

impl<T> FromIterator<(DVec3, T)> for PointIndex<T> {
    fn from_iter<I: IntoIterator<Item = (DVec3, T)>>(points: I) -> Self {
        let mut points: Vec<_> = points
            .into_iter()
            .map(|(point, label)| (point.dot(SORTED_ALONG), point, label))
            .collect();
        points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Self(points)
    }
}

impl<T: Copy> PointIndex<T> {
    /// The labels of the points within `radius`.
    pub fn near(&self, centre: DVec3, radius: f64) -> impl Iterator<Item = T> {
        let slab = self.slab([centre; 2], radius);
        slab.filter(move |entry| entry.1.distance_squared(centre) < radius * radius)
            .map(|entry| entry.2)
    }

    /// The labels of the points within `radius` of the line between two places.
    pub fn beside(&self, [from, to]: [DVec3; 2], radius: f64) -> impl Iterator<Item = T> {
        let (axis, scale) = (to - from, from.distance_squared(to).max(1e-12).recip());
        let is_near = move |point: DVec3| {
            let share = ((point - from).dot(axis) * scale).clamp(0.0, 1.0);
            point.distance_squared(from + axis * share) < radius * radius
        };
        self.slab([from, to], radius).filter(move |entry| is_near(entry.1)).map(|entry| entry.2)
    }

    fn slab(&self, ends: [DVec3; 2], radius: f64) -> impl Iterator<Item = &(f64, DVec3, T)> {
        let [one, other] = ends.map(|end| end.dot(SORTED_ALONG));
        let (least, most) = (one.min(other) - radius, one.max(other) + radius);
        let first = self.0.partition_point(|entry| entry.0 < least);
        self.0[first..].iter().take_while(move |entry| entry.0 <= most)
    }
}
