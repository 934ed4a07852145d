//! The stretches of a route that act on a train.

use std::ops::Range;

use crate::track::{Layout, Section};

/// Neighbouring pieces of one section, other than plain track.
#[derive(Clone, Debug)]
pub struct Zone {
    pub section: Section,
    pub distances: Range<f64>,
}

impl Zone {
    pub fn middle(&self) -> f64 {
        self.distances.start.midpoint(self.distances.end)
    }

    pub fn length(&self) -> f64 {
        self.distances.end - self.distances.start
    }
}

/// The distances at which one piece of block brake leads into another of the same zone.
pub(super) fn block_joints(layout: &Layout) -> Vec<f64> {
    let mut joints = Vec::new();
    for [before, after] in layout.route().array_windows() {
        let section = layout.track().section(before.piece);
        if matches!(section, Some(Section::Block { .. }))
            && section == layout.track().section(after.piece)
        {
            joints.push(after.distances.start);
        }
    }
    joints
}

/// In order along the route. One that runs through a circuit's first joint starts before zero.
pub(super) fn zones_of(layout: &Layout) -> Vec<Zone> {
    let section = |piece| layout.track().section(piece).unwrap_or(Section::Plain);
    let mut zones = Vec::new();
    for legs in layout.route().chunk_by(|a, b| section(a.piece) == section(b.piece)) {
        let distances = legs[0].distances.start..legs[legs.len() - 1].distances.end;
        zones.push(Zone { section: section(legs[0].piece), distances });
    }
    if let [first, .., last] = &mut zones[..]
        && layout.is_closed()
        && first.section == last.section
    {
        first.distances.start = last.distances.start - last.distances.end;
        zones.pop();
    }
    zones.retain(|zone| zone.section != Section::Plain);
    zones
}
