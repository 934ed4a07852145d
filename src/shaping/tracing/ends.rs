//! Whether a line's two ends are meant to meet.

use glam::DVec3;

use super::Mark;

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
pub(super) fn gap(marks: &[Mark]) -> DVec3 {
    marks[0][0] - marks[marks.len() - 1][0]
}

/// Whether it ends about where it began, and heading the same way.
pub(super) fn is_unbroken_circuit(marks: &[Mark]) -> bool {
    let steps = marks.array_windows().map(|[[from, _], [to, _]]| from.distance(*to));
    let [leaving, arriving] = directions(marks);
    marks.len() >= MIN_CIRCUIT_POINTS
        && gap(marks).length() < MAX_GAP_STEPS * steps.fold(0.0, f64::max)
        && leaving.dot(arriving) > 0.0
}

/// Whether it is a circuit, or would be but for a short gap between ends that are in line.
pub fn ends_meet(marks: &[Mark]) -> bool {
    let gap = gap(marks);
    let points_across = |direction: DVec3| direction.dot(gap) > IN_LINE * gap.length();
    is_unbroken_circuit(marks)
        || gap.length() <= WIDEST_GAP && directions(marks).into_iter().all(points_across)
}

/// Of travel, at its start and at its end.
fn directions(marks: &[Mark]) -> [DVec3; 2] {
    let places = marks.iter().map(|&[place, _]| place);
    [inward(places.clone()), -inward(places.rev())]
}

fn inward(mut places: impl Iterator<Item = DVec3>) -> DVec3 {
    let end = places.next().unwrap_or_default();
    let inner = places.find(|place| place.distance(end) >= END_LENGTH);
    inner.map_or(DVec3::ZERO, |inner| (inner - end).normalize())
}
