//! Whether a line's two ends are meant to meet.

use glam::DVec3;

use super::LinePoint;

const MIN_CIRCUIT_POINTS: usize = 9;
/// A circuit that is sampled in whole steps can leave a gap of nearly two of them.
const MAX_GAP_STEPS: f64 = 1.99;
/// The metres that a switch or a transfer table may leave out.
const WIDEST_GAP: f64 = 30.0;
/// The cosine of the most that each end may point aside from the other: 30°.
const IN_LINE: f64 = 0.866;
/// An end's direction is taken over at least these metres, so that rounding does not sway it.
const END_LENGTH: f64 = 1.0;

/// From its last point to its first.
pub(super) fn gap(points: &[LinePoint]) -> DVec3 {
    points[0].position - points[points.len() - 1].position
}

/// Whether it ends about where it began, and heading the same way.
pub(super) fn is_unbroken_circuit(points: &[LinePoint]) -> bool {
    let steps = points.array_windows().map(|[from, to]| from.distance(to));
    let [leaving, arriving] = directions(points);
    points.len() >= MIN_CIRCUIT_POINTS
        && gap(points).length() < MAX_GAP_STEPS * steps.fold(0.0, f64::max)
        && leaving.dot(arriving) > 0.0
}

/// Whether it is a circuit, or would be but for a short gap between ends that are in line.
pub fn ends_meet(points: &[LinePoint]) -> bool {
    let gap = gap(points);
    let points_across = |direction: DVec3| direction.dot(gap) > IN_LINE * gap.length();
    is_unbroken_circuit(points)
        || gap.length() <= WIDEST_GAP && directions(points).into_iter().all(points_across)
}

/// Of travel, at its start and at its end.
fn directions(points: &[LinePoint]) -> [DVec3; 2] {
    let places = points.iter().map(|point| point.position);
    [inward(places.clone()), -inward(places.rev())]
}

fn inward(mut places: impl Iterator<Item = DVec3>) -> DVec3 {
    let end = places.next().unwrap_or_default();
    let inner = places.find(|place| place.distance(end) >= END_LENGTH);
    inner.map_or(DVec3::ZERO, |inner| (inner - end).normalize())
}
