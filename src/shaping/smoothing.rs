//! Smoothing track that is already there.

use std::ops::Range;

use glam::DVec3;

use super::refit::refit;
use super::ribbon::{RibbonPoint, smooth};
use super::{Proposal, Refusal};
use crate::math::ease;
use crate::track::{Layout, WalkStep};

/// Metres between the points of the ribbon.
const SPACING: f64 = 0.5;
/// Each point becomes the mean of those within this many metres.
const REACH: f64 = 3.0;
/// Metres at each end of the stretch over which the smoothing fades out.
const LEAD: f64 = 4.0 * REACH;
/// The result is fitted closely enough for this speed.
const NOMINAL_SPEED: f64 = 10.0;

/// Irons the kinks out of a stretch, and leaves its two ends as they are.
pub fn smoothen(layout: &Layout, pieces: &Range<usize>) -> Result<Proposal, Refusal> {
    let walk: Vec<_> = layout.walk_along(pieces, SPACING).collect();
    let mut positions: Vec<DVec3> = walk.iter().map(|step| step.frame.pose.position).collect();
    let mut ups: Vec<DVec3> = walk.iter().map(|step| step.frame.pose.up).collect();
    smooth(&mut positions, (REACH / SPACING) as usize);
    smooth(&mut ups, (REACH / SPACING) as usize);

    let length = walk[walk.len() - 1].distance;
    let mut points = Vec::with_capacity(walk.len());
    for (index, WalkStep { distance: along, section, frame }) in walk.into_iter().enumerate() {
        let share = ease(along.min(length - along) / LEAD);
        points.push(RibbonPoint {
            position: frame.pose.position.lerp(positions[index], share),
            up: frame.pose.up.lerp(ups[index], share),
            section,
            speed: NOMINAL_SPEED,
        });
    }
    refit(layout, pieces, &points)
}
