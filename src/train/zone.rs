//! The stretches of a route that act on a train.

use std::ops::Range;

use crate::track::{Layout, Section};

/// Neighbouring pieces of one section, other than plain track.
#[derive(Clone, Debug)]
pub struct Zone {
    pub section: Section,
    pub distances: Range<f64>,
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
