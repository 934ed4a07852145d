//! Where the fins of a coaster's brakes are. They move, so they are no part of its track's model.

use glam::Affine3A;

use crate::track::Layout;
use crate::train::RouteTable;

/// About this many metres from one pair to the next.
const SPACING: f64 = 2.0;

pub struct BrakeFins {
    /// On the route.
    pub distance: f64,
    /// With the fins raised.
    pub world_from_fins: Affine3A,
}

pub(super) fn brake_fins(layout: &Layout, line: &RouteTable) -> Vec<BrakeFins> {
    let mut fins = Vec::new();
    for zone in line.zones.iter().filter(|zone| zone.section.is_brake()) {
        let count = (zone.length() / SPACING).floor().max(1.0);
        for index in 0..count as u32 {
            let distance = zone.distances.start + zone.length() * (f64::from(index) + 0.5) / count;
            let pose = layout.profile().as_modelled(layout.rails(distance));
            fins.push(BrakeFins { distance, world_from_fins: pose.affine().as_affine3a() });
        }
    }
    fins
}
