//! Auto-bank: rolls a stretch about its heartline until riders feel nothing sideways.

use std::ops::Range;

use glam::DVec2;

use super::refit::refit;
use super::ribbon::{RibbonPoint, seat_force, smooth};
use super::{Proposal, Refusal};
use crate::math::{ease, wrap};
use crate::track::{Layout, TrackFrame, WalkStep};
use crate::train::Report;

/// Metres at each end of the stretch over which the new bank meets the old.
pub const BANK_LEAD: f64 = 8.0;
/// Metres between the points at which the bank is worked out.
const SPACING: f64 = 0.25;
/// The weight, in g squared, of leaving the bank alone. It tells where riders are weightless.
const INERTIA: f64 = 0.002;

/// Banks a stretch for the speeds in `report`, which is the test run of `layout`.
pub fn auto_bank(
    layout: &Layout,
    report: &Report,
    pieces: &Range<usize>,
) -> Result<Proposal, Refusal> {
    let start = layout.leg(pieces.start).ok_or(Refusal::NotReached)?.start;
    let walk: Vec<_> = layout.walk_along(pieces, SPACING).collect();
    let mut points = Vec::with_capacity(walk.len());
    let mut doubled_rolls = Vec::with_capacity(walk.len());
    for &WalkStep { distance: along, section, frame } in &walk {
        let speed = report.passing(start + along).map_or(0.0, |sample| sample.speed);
        points.push(RibbonPoint {
            position: frame.pose.position,
            up: frame.pose.up,
            section,
            speed,
        });
        doubled_rolls.push(doubled_roll(&frame, speed));
    }
    if points.iter().all(|point| point.speed == 0.0) {
        return Err(Refusal::NotReached);
    }
    smooth(&mut doubled_rolls, 1);

    let length = walk[walk.len() - 1].distance;
    let lead = BANK_LEAD.min(length / 2.0);
    let mut roll = 0.0;
    for (index, &WalkStep { distance: along, frame, .. }) in walk.iter().enumerate() {
        // Of the two rolls that would do, take the one nearer to the last.
        roll += wrap(doubled_rolls[index].to_angle() - 2.0 * roll) / 2.0;
        let from_an_end = along.min(length - along);
        points[index].up = frame.pose.rolled(wrap(roll) * ease(from_an_end / lead)).up;
    }
    refit(layout, pieces, &points)
}

/// A vector at twice the angle of the roll that leaves no lateral force, and the longer the more
/// that matters. A force and its opposite want the same bank, so it is these that are averaged.
fn doubled_roll(frame: &TrackFrame, speed: f64) -> DVec2 {
    let force = seat_force(frame, speed);
    let from_up = DVec2::new(force.y, force.x);
    from_up.rotate(from_up) + DVec2::X * INERTIA
}
