//! A spatial index of labelled points.

use std::ops::{ControlFlow, Range};

use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Points that follow one another within this many metres of the first share a leaf of the tree.
const LEAF_REACH: f64 = 10.0;

/// The box round some consecutive points, and their indices.
type Leaf = GeomWithData<Rectangle<[f64; 3]>, Range<usize>>;

/// Labelled points in an R-tree. Queries yield the labels in no particular order.
///
/// Most points come in order along a track. The tree holds a box for each short string of
/// them, which makes it cheap enough to build in every step of a drag.
#[derive(Clone, Debug)]
pub struct PointIndex<T = f64> {
    entries: Vec<LabelledPoint<T>>,
    tree: RTree<Leaf>,
}

#[derive(Clone, Debug)]
struct LabelledPoint<T> {
    point: DVec3,
    label: T,
}

impl<T> FromIterator<(DVec3, T)> for PointIndex<T> {
    fn from_iter<I: IntoIterator<Item = (DVec3, T)>>(points: I) -> Self {
        let entries: Vec<LabelledPoint<T>> =
            points.into_iter().map(|(point, label)| LabelledPoint { point, label }).collect();
        let mut leaves = Vec::new();
        let mut first = 0;
        while first < entries.len() {
            let leaf = leaf_from(&entries, first);
            first = leaf.data.end;
            leaves.push(leaf);
        }
        Self { entries, tree: RTree::bulk_load(leaves) }
    }
}

/// The leaf that starts with the entry at `first`.
fn leaf_from<T>(entries: &[LabelledPoint<T>], first: usize) -> Leaf {
    let start = entries[first].point;
    let mut min = start;
    let mut max = start;
    let mut end = first + 1;
    while end < entries.len() && entries[end].point.distance_squared(start) < LEAF_REACH.powi(2) {
        min = min.min(entries[end].point);
        max = max.max(entries[end].point);
        end += 1;
    }
    Leaf::new(Rectangle::from_aabb(aabb(min, max)), first..end)
}

fn aabb(min: DVec3, max: DVec3) -> AABB<[f64; 3]> {
    AABB::from_corners(min.into(), max.into())
}

impl<T: Copy> PointIndex<T> {
    /// The labels of the points within `radius` of `centre`.
    pub fn near(&self, centre: DVec3, radius: f64) -> impl Iterator<Item = T> {
        self.candidates(centre - radius, centre + radius)
            .filter(move |entry| entry.point.distance_squared(centre) < radius * radius)
            .map(|entry| entry.label)
    }

    /// Whether any label that [`PointIndex::near`] would yield passes a test. This is the faster
    /// of the two, since it keeps no stack for an iterator.
    pub fn any_near(&self, centre: DVec3, radius: f64, test: impl Fn(T) -> bool) -> bool {
        let passes = |entry: &LabelledPoint<T>| {
            entry.point.distance_squared(centre) < radius * radius && test(entry.label)
        };
        let bounds = aabb(centre - radius, centre + radius);
        let search = self.tree.locate_in_envelope_intersecting_int(bounds, |leaf| {
            if self.entries[leaf.data.clone()].iter().any(passes) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        search.is_break()
    }

    /// Whether any point is within `radius` of `centre`.
    pub fn has_near(&self, centre: DVec3, radius: f64) -> bool {
        self.any_near(centre, radius, |_| true)
    }

    /// The labels of the points within `radius` of the line segment between two places.
    pub fn beside(&self, [from, to]: [DVec3; 2], radius: f64) -> impl Iterator<Item = T> {
        let axis = to - from;
        let inverse_length_squared = axis.length_squared().max(1e-12).recip();
        let is_near = move |point: DVec3| {
            let share = ((point - from).dot(axis) * inverse_length_squared).clamp(0.0, 1.0);
            point.distance_squared(from + axis * share) < radius * radius
        };
        self.candidates(from.min(to) - radius, from.max(to) + radius)
            .filter(move |entry| is_near(entry.point))
            .map(|entry| entry.label)
    }

    /// Every entry inside a box, and some that are near it.
    fn candidates(&self, min: DVec3, max: DVec3) -> impl Iterator<Item = &LabelledPoint<T>> {
        let leaves = self.tree.locate_in_envelope_intersecting(aabb(min, max));
        leaves.flat_map(|leaf| &self.entries[leaf.data.clone()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_point(random: &mut fastrand::Rng, side: f64) -> DVec3 {
        (DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5) * side
    }

    /// A wandering line, as of track, and then scattered points, as of scenery.
    fn line_and_scatter(random: &mut fastrand::Rng) -> Vec<DVec3> {
        let mut points = vec![DVec3::ZERO];
        for index in 0..2000 {
            points.push(points[index] + random_point(random, 3.0));
        }
        points.extend((0..1000).map(|_| random_point(random, 80.0)));
        points
    }

    fn sorted(labels: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut labels: Vec<usize> = labels.collect();
        labels.sort_unstable();
        labels
    }

    #[test]
    fn near_finds_what_a_look_at_every_point_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let points = line_and_scatter(&mut random);
        let index: PointIndex<usize> = points.iter().copied().zip(0..).collect();
        for _ in 0..200 {
            let centre = random_point(&mut random, 60.0);
            let radius = random.f64() * 15.0;
            let expected = (0..points.len()).filter(|&i| points[i].distance(centre) < radius);
            assert_eq!(sorted(index.near(centre, radius)), sorted(expected));
        }
    }

    #[test]
    fn any_near_agrees_with_near() {
        let mut random = fastrand::Rng::with_seed(3);
        let index: PointIndex<usize> = line_and_scatter(&mut random).into_iter().zip(0..).collect();
        let is_even = |label: usize| label.is_multiple_of(2);
        for _ in 0..200 {
            let centre = random_point(&mut random, 60.0);
            assert_eq!(index.any_near(centre, 5.0, is_even), index.near(centre, 5.0).any(is_even));
        }
    }

    #[test]
    fn beside_finds_the_points_in_a_capsule() {
        let mut random = fastrand::Rng::with_seed(2);
        let points = line_and_scatter(&mut random);
        let index: PointIndex<usize> = points.iter().copied().zip(0..).collect();
        let from_segment = |point: DVec3| point.distance(DVec3::X * point.x.clamp(-20.0, 10.0));
        let expected = (0..points.len()).filter(|&i| from_segment(points[i]) < 9.0);
        let found = index.beside([DVec3::X * 10.0, DVec3::X * -20.0], 9.0);
        assert_eq!(sorted(found), sorted(expected));
    }

    #[test]
    fn an_empty_index_finds_nothing() {
        let index: PointIndex = std::iter::empty().collect();
        assert_eq!(index.near(DVec3::ZERO, 100.0).count(), 0);
    }
}
