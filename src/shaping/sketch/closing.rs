//! Joins the loose ends of a stroke, to each other or to track.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::tidying::steadied;
use crate::math::Pose;
use crate::shaping::dubins::{Pose2, Segment, shortest_path, total_length};
use crate::shaping::fairing::{Knot, Origin, SPACING, along_polyline};

/// An end within these metres of the line's other end, or of a part just after it, is meant to
/// meet it.
const MEETING_DISTANCE: f64 = 14.0;
/// A stroke of fewer metres than this is no ring, however near its ends are.
const MIN_RING_LENGTH: f64 = 45.0;
/// A stroke may overshoot by this share of its length.
const MAX_OVERSHOOT: f64 = 0.25;
/// A drawn metre that is given up counts as this many that are added.
const SKIPPING_COST: f64 = 0.5;
/// Two directions whose cosine is above this go the same way.
const SAME_WAY: f64 = 0.4;
/// The metres of a stroke by which its direction at an end is judged.
const HEADING_LENGTH: f64 = 9.0;
/// The radius in metres of the turns that bring a stroke home.
const HOMING_RADIUS: f64 = 18.0;
/// A hairpin is narrower than the first of these metres, the second from its tip. No smoothing
/// opens one, so it is replaced by a turn.
const HAIRPIN_WIDTH: f64 = 4.5;
const HAIRPIN_REACH: f64 = 6.0;
const HAIRPIN_RADIUS: f64 = 9.0;

/// The knots of a circuit, which does not repeat its first.
pub fn closed(knots: &[Knot]) -> Vec<Knot> {
    let is_short = knots.len() as f64 * SPACING < MIN_RING_LENGTH;
    let mut ring = if is_short { knots.to_vec() } else { without_overshoot(knots).to_vec() };
    let end = end_of(&ring);
    let start = start_of(&ring);
    let filler = if is_short { turning(&end, &start, HOMING_RADIUS) } else { filler(&end, &start) };
    ring.extend(filler);
    // The seam goes to the middle, where it can be smoothed like any other corner.
    let half = ring.len() / 2;
    ring.rotate_left(half);
    ring.push(ring[0]);
    let mut ring = steadied(&without_hairpins(&along_polyline(&ring, SPACING)));
    ring.pop();
    ring
}

/// The knots that lead from one pose along a stroke to another, without the two.
pub fn between(from: &Pose, knots: &[Knot], to: Option<&Pose>) -> Vec<Knot> {
    let knots = after(from, knots);
    let knots = to.map_or(knots, |to| before(to, knots));
    let mut line = vec![Knot::new(from.position, Origin::Drawn)];
    line.extend(filler(from, &start_of(knots)));
    line.extend(knots);
    if let Some(to) = to {
        line.extend(filler(&end_of(knots), to));
        line.push(Knot::new(to.position, Origin::Drawn));
    }
    let mut line = steadied(&without_hairpins(&along_polyline(&line, SPACING)));
    if to.is_some() && line.len() > 2 {
        line.pop();
    }
    line.split_off(1)
}

/// Without as many of the first knots as makes the easiest way in from a pose. A stroke that starts
/// behind or beside that is joined farther on, and not by a turn of a whole circle.
fn after<'a>(pose: &Pose, knots: &'a [Knot]) -> &'a [Knot] {
    let cost = |skipped: &usize| joining_cost(pose, &start_of(&knots[*skipped..]), *skipped);
    let skipped = (0..=most_trimmed(knots)).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    &knots[skipped.unwrap_or(0)..]
}

/// Likewise without the last knots, for the way out to a pose.
fn before<'a>(pose: &Pose, knots: &'a [Knot]) -> &'a [Knot] {
    let without = |skipped: usize| &knots[..knots.len() - skipped];
    let cost = |skipped: &usize| joining_cost(&end_of(without(*skipped)), pose, *skipped);
    let skipped = (0..=most_trimmed(knots)).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    without(skipped.unwrap_or(0))
}

fn most_trimmed(knots: &[Knot]) -> usize {
    (knots.len() as f64 * MAX_OVERSHOOT) as usize
}

/// In metres: of the way from one pose to another, and of the drawn knots that are given up for it.
fn joining_cost(from: &Pose, to: &Pose, skipped: usize) -> f64 {
    let (direction, gap) = (to.position - from.position).normalize_and_length();
    let headway = direction.dot(from.forward).min(direction.dot(to.forward));
    let detour = if headway > SAME_WAY { 0.0 } else { TAU * HOMING_RADIUS };
    gap.max(MEETING_DISTANCE) + detour + SKIPPING_COST * skipped as f64 * SPACING
}

/// Without the parts at its ends that lie side by side, and with room left to join them in.
fn without_overshoot(knots: &[Knot]) -> &[Knot] {
    let end = end_of(knots);
    let head = 0..(knots.len() as f64 * MAX_OVERSHOOT) as usize;
    let miss = |index: &usize| knots[*index].position.distance(end.position);
    let Some(nearest) = head.min_by(|a, b| miss(a).total_cmp(&miss(b))) else { return knots };
    let goes_the_same_way = start_of(&knots[nearest..]).forward.dot(end.forward) > SAME_WAY;
    if miss(&nearest) > MEETING_DISTANCE || !goes_the_same_way {
        return knots;
    }
    let room = (miss(&nearest) / SPACING) as usize + 1;
    let trim = (nearest / 2 + room).min(knots.len() / 4);
    &knots[trim..knots.len() - trim]
}

pub fn start_of(knots: &[Knot]) -> Pose {
    let ahead = ((HEADING_LENGTH / SPACING) as usize).min(knots.len() - 1);
    Pose::new(knots[0].position, knots[ahead].position - knots[0].position, DVec3::Y)
}

fn end_of(knots: &[Knot]) -> Pose {
    let last = knots.len() - 1;
    let behind = last.saturating_sub((HEADING_LENGTH / SPACING) as usize);
    Pose::new(knots[last].position, knots[last].position - knots[behind].position, DVec3::Y)
}

/// Knots across a gap, without its two ends: straight if the ends are near or face each other,
/// and otherwise by the shortest way with turns.
fn filler(from: &Pose, to: &Pose) -> Vec<Knot> {
    let (direction, gap) = (to.position - from.position).normalize_and_length();
    let headway = direction.dot(from.forward).min(direction.dot(to.forward));
    if gap < MEETING_DISTANCE || headway > 0.0 {
        return straight(from.position, to.position);
    }
    turning(from, to, HOMING_RADIUS)
}

fn straight(from: DVec3, to: DVec3) -> Vec<Knot> {
    let steps = (from.distance(to) / SPACING).ceil() as usize;
    let knot = |step: usize| Knot::new(from.lerp(to, step as f64 / steps as f64), Origin::Filler);
    (1..steps).map(knot).collect()
}

fn turning(from: &Pose, to: &Pose, radius: f64) -> Vec<Knot> {
    let from_above = |pose: &Pose| Pose2 {
        place: pose.position.xz(),
        direction: pose.forward.xz().normalize_or(DVec2::X),
    };
    let mut start = from_above(from);
    let Some(segments) = shortest_path(&start, &from_above(to), radius) else {
        return straight(from.position, to.position);
    };
    let gradient = (to.position.y - from.position.y) / total_length(&segments);
    let mut knots = Vec::new();
    let mut passed = 0.0;
    for segment in segments {
        for step in 1..=(segment.length / SPACING) as usize {
            let length = step as f64 * SPACING;
            let place = start.after(Segment { length, ..segment }).place;
            let height = from.position.y + gradient * (passed + length);
            knots.push(Knot::new(DVec3::new(place.x, height, place.y), Origin::Filler));
        }
        start = start.after(segment);
        passed += segment.length;
    }
    knots
}

/// With a turn in place of each place where the line doubles straight back.
fn without_hairpins(knots: &[Knot]) -> Vec<Knot> {
    let reach = (HAIRPIN_REACH / SPACING) as usize;
    let width = |tip: usize| knots[tip - reach].goal.distance(knots[tip + reach].goal);
    let mut opened = Vec::with_capacity(knots.len());
    let mut index = 0;
    while index < knots.len() {
        let has_room = index >= 2 * reach && index + 3 * reach < knots.len();
        if has_room && width(index) < HAIRPIN_WIDTH {
            let rest = &knots[index + 2 * reach..];
            opened.truncate(opened.len().saturating_sub(reach).max(2));
            opened.extend(turning(&end_of(&opened), &start_of(rest), HAIRPIN_RADIUS));
            opened.extend(&rest[..reach]);
            index += 3 * reach;
        } else {
            opened.push(knots[index]);
            index += 1;
        }
    }
    along_polyline(&opened, SPACING)
}
