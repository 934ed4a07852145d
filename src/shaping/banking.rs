//! Auto-bank: rolls a stretch about its heartline until riders feel nothing sideways.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::inversions::inversions;
use super::refit::refit;
use super::ribbon::{RibbonPoint, seat_force, smooth};
use super::{Proposal, Refusal};
use crate::math::{Pose, ease, wrap};
use crate::track::{Layout, TrackFrame, WalkStep};
use crate::train::Report;

/// Metres at each end of the stretch over which the new bank meets the old.
pub const BANK_LEAD: f64 = 8.0;
/// Metres between the points at which the bank is worked out.
const SPACING: f64 = 0.25;
/// The weight, in g squared, of leaving the bank alone. It tells where riders are weightless.
const INERTIA: f64 = 0.002;
/// A bank overturns riders if their up then points up by less than this, or if it lifts them from
/// their seats by this many g more.
const MIN_UPRIGHTNESS: f64 = -0.4;
const MAX_ADDED_LIFT: f64 = 1.0;
/// Levelling fades out between these cosines of the slope, and between these radians of bank.
const STEEP_COSINES: Range<f64> = 0.2..0.55;
const INVERTED_BANKS: Range<f64> = 1.3..2.3;
/// Riders who are pressed into their seats by less than this many g are banked as if by more, and
/// the more so the harder they are thrown out. Otherwise a crest would turn them over.
const MIN_BANKING_G: f64 = 0.4;

/// Banks a stretch for the speeds in `report`, which is the test run of `layout`. Its inversions
/// stay as they are, and it gets no new one.
pub fn auto_bank(
    layout: &Layout,
    report: &Report,
    pieces: &Range<usize>,
) -> Result<Proposal, Refusal> {
    let start = layout.leg(pieces.start).ok_or(Refusal::NotReached)?.start;
    let walk: Vec<_> = layout.walk_along(pieces, SPACING).collect();
    let mut points = Vec::with_capacity(walk.len());
    for &WalkStep { distance: along, section, frame } in &walk {
        let speed = report.passing(start + along).map_or(0.0, |sample| sample.speed);
        points.push(RibbonPoint {
            position: frame.pose.position,
            up: frame.pose.up,
            section,
            speed,
        });
    }
    if points.iter().all(|point| point.speed == 0.0) {
        return Err(Refusal::NotReached);
    }
    let ups: Vec<DVec3> = points.iter().map(|point| point.up).collect();
    let inversions = inversions(&ups);
    let ends = inversions.iter().map(|inversion| inversion.start).chain([walk.len() - 1]);
    let starts = [0].into_iter().chain(inversions.iter().map(|inversion| inversion.end));
    for (first, last) in starts.zip(ends).filter(|(first, last)| first < last) {
        bank_upright(&walk[first..=last], &mut points[first..=last]);
    }
    refit(layout, pieces, &points)
}

/// Banks a stretch that has no inversion, and leaves its two ends as they are.
fn bank_upright(walk: &[WalkStep], points: &mut [RibbonPoint]) {
    let mut rolls = exact_rolls(walk, points);
    let is_overturning = |((step, point), roll): ((&WalkStep, &RibbonPoint), &f64)| {
        let banked = TrackFrame { pose: step.frame.pose.rolled(*roll), ..step.frame };
        let lifting = |frame: &TrackFrame| (-seat_force(frame, point.speed).y).max(0.0);
        banked.pose.up.y < MIN_UPRIGHTNESS
            || lifting(&banked) > lifting(&step.frame) + MAX_ADDED_LIFT
    };
    if walk.iter().zip(&*points).zip(&rolls).any(is_overturning) {
        rolls = walk
            .iter()
            .zip(&*points)
            .map(|(step, point)| safe_roll(&step.frame, point.speed))
            .collect();
        smooth(&mut rolls, 1);
    }

    let length = walk[walk.len() - 1].distance - walk[0].distance;
    let lead = BANK_LEAD.min(length / 2.0);
    for ((step, point), roll) in walk.iter().zip(points).zip(rolls) {
        let along = step.distance - walk[0].distance;
        let from_an_end = along.min(length - along);
        point.up = step.frame.pose.rolled(roll * ease(from_an_end / lead)).up;
    }
}

/// The rolls that leave no lateral force at all. Over a crest they may turn riders over.
fn exact_rolls(walk: &[WalkStep], points: &[RibbonPoint]) -> Vec<f64> {
    let mut doubled_rolls: Vec<DVec2> = walk
        .iter()
        .zip(points)
        .map(|(step, point)| doubled_roll(&step.frame, point.speed))
        .collect();
    smooth(&mut doubled_rolls, 1);
    let mut rolls = Vec::with_capacity(walk.len());
    let mut roll = 0.0;
    for doubled in doubled_rolls {
        // Of the two rolls that would do, take the one nearer to the last.
        roll += wrap(doubled.to_angle() - 2.0 * roll) / 2.0;
        rolls.push(wrap(roll));
    }
    rolls
}

/// A vector at twice the angle of the roll that leaves no lateral force, and the longer the more
/// that matters. A force and its opposite want the same bank, so it is these that are averaged.
fn doubled_roll(frame: &TrackFrame, speed: f64) -> DVec2 {
    let force = seat_force(frame, speed);
    let from_up = DVec2::new(force.y, force.x);
    from_up.rotate(from_up) + DVec2::X * INERTIA
}

/// A roll that never passes a right angle from level, and so may leave some lateral force.
fn safe_roll(frame: &TrackFrame, speed: f64) -> f64 {
    let levelling = levelling_roll(&frame.pose);
    let level = TrackFrame { pose: frame.pose.rolled(levelling), ..*frame };
    levelling + balancing_roll(seat_force(&level, speed))
}

/// The roll that takes the bank out of a pose. It fades to nothing toward the vertical, where bank
/// has no meaning, and on track that is upside down.
pub(super) fn levelling_roll(pose: &Pose) -> f64 {
    let bank = pose.bank();
    let is_shallow = ease(
        (pose.slope().cos() - STEEP_COSINES.start) / (STEEP_COSINES.end - STEEP_COSINES.start),
    );
    let is_upright =
        ease((INVERTED_BANKS.end - bank.abs()) / (INVERTED_BANKS.end - INVERTED_BANKS.start));
    -bank * is_shallow * is_upright
}

/// The roll, of less than a right angle, that takes away the lateral part of a force in the seat.
pub(super) fn balancing_roll(force: DVec2) -> f64 {
    force.x.atan2(force.y.max(2.0 * MIN_BANKING_G - force.y))
}
