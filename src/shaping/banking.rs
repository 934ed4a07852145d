//! Auto-bank: rolls a stretch about its heartline until riders feel nothing sideways.

use std::ops::Range;

use glam::DVec2;

use super::ribbon::{Point, felt, smooth};
use super::{Proposal, Refusal};
use crate::math::{ease, wrap};
use crate::track::Layout;
use crate::train::Report;

/// Metres at each end of the stretch over which the new bank meets the old.
pub const BANK_LEAD: f64 = 8.0;
const SPACING: f64 = 0.25;

pub fn auto_bank(
    layout: &Layout,
    report: &Report,
    pieces: &Range<usize>,
) -> Result<Proposal, Refusal> {
    let start = layout.leg(pieces.start).ok_or(Refusal::NotReached)?.start;
    let walk: Vec<_> = layout.walk_along(pieces, SPACING).collect();
    let speeds: Vec<f64> = walk
        .iter()
        .map(|(along, ..)| report.passing(start + along).map(|sample| sample.speed))
        .map(|speed| speed.unwrap_or(0.0))
        .collect();
    if speeds.iter().all(|&speed| speed == 0.0) {
        return Err(Refusal::NotReached);
    }

    // A force and its opposite want the same bank, so average the doubled angles, each weighted
    // by how much it matters. Where riders are weightless the bank stays as it was.
    let mut wishes: Vec<DVec2> = (walk.iter().zip(&speeds))
        .map(|((.., frame), &speed)| {
            let force = felt(frame, speed);
            let toward = DVec2::new(force.dot(frame.pose.up), force.dot(frame.pose.right()));
            toward.rotate(toward) + DVec2::X * 0.002
        })
        .collect();
    smooth(&mut wishes, 1);

    let (length, mut roll) = (walk[walk.len() - 1].0, 0.0);
    let lead = BANK_LEAD.min(length / 2.0);
    let points: Vec<Point> = (walk.iter().zip(&speeds).zip(&wishes))
        .map(|((&(along, section, frame), &speed), wish)| {
            roll += wrap(wish.to_angle() - 2.0 * roll) / 2.0;
            let up = frame.pose.rolled(wrap(roll) * ease(along.min(length - along) / lead)).up;
            Point { position: frame.pose.position, up, section, speed }
        })
        .collect();
    super::refit(layout, pieces, &points)
}
