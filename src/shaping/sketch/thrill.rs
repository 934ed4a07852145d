//! Whether gravity does a ride's work.

use crate::shaping::fairing::Knot;
use crate::track::{Layout, Section};
use crate::train::{GRAVITY, Report};

/// A thrill reaches this share of the speed of free fall through its height, and has machinery on
/// at most that share of its length.
const MIN_SPEED_SHARE: f64 = 0.73;
const MAX_DRIVEN_SHARE: f64 = 0.33;
/// A plan is judged with this much to spare in each, since fairing will change it.
const PLANNING_MARGIN: f64 = 0.02;
/// A miss of either counts in full once it is this much.
const FULL_MISS: f64 = 0.05;
/// Metres between the points at which a layout's height is looked at.
const HEIGHT_SPACING: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Thrill {
    pub speed_share: f64,
    pub driven_share: f64,
}

impl Thrill {
    pub fn of(layout: &Layout, report: &Report) -> Self {
        let heights = layout.walk(HEIGHT_SPACING).map(|step| step.frame.pose.position.y);
        let driven = layout.pieces().iter().filter(|piece| is_driven(piece.section));
        Self {
            speed_share: report.statistics.top_speed / free_fall(heights),
            driven_share: driven.map(|piece| piece.span.length()).sum::<f64>() / layout.length(),
        }
    }

    /// Of evenly spaced knots whose drives have been planned.
    pub fn of_knots(knots: &[Knot]) -> Self {
        let top_speed = knots.iter().map(|knot| knot.speed).fold(0.0, f64::max);
        let driven = knots.iter().filter(|knot| is_driven(knot.section)).count();
        Self {
            speed_share: top_speed / free_fall(knots.iter().map(|knot| knot.position.y))
                - PLANNING_MARGIN,
            driven_share: driven as f64 / knots.len() as f64 + PLANNING_MARGIN,
        }
    }

    /// Zero for a thrill, and about 1 for a ride that is clearly too slow or too driven.
    pub fn shortfall(self) -> f64 {
        let too_slow = (MIN_SPEED_SHARE - self.speed_share).max(0.0);
        let too_driven = (self.driven_share - MAX_DRIVEN_SHARE).max(0.0);
        (too_slow + too_driven) / FULL_MISS
    }
}

fn is_driven(section: Section) -> bool {
    section != Section::Plain && !section.is_station()
}

/// The speed of a fall from the highest of some heights to the lowest.
fn free_fall(heights: impl Iterator<Item = f64>) -> f64 {
    let mut lowest = f64::INFINITY;
    let mut highest = f64::NEG_INFINITY;
    for height in heights {
        lowest = lowest.min(height);
        highest = highest.max(height);
    }
    (2.0 * GRAVITY * (highest - lowest)).sqrt()
}
