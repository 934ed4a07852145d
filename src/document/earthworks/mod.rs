//! Where a coaster goes through the ground: a row of short rings, each of tunnel or of open cutting.

mod model;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::catalog::Theme;
use crate::math::{Area, Pose};
use crate::park::Terrain;
use crate::park::bore::{Bore, is_bored};
use crate::scene::Assembly;
use crate::track::{ClearancePoint, Layout, Piece};

/// In rings, which are about 1.6 m long: the shortest tunnel, the shortest gap between two, how far
/// one goes on out of the hill, and from one rib to the next.
const SHORTEST_TUNNEL: usize = 3;
const SHORTEST_GAP: usize = 6;
const HOOD: usize = 2;
const RIB_SPACING: usize = 3;
/// The sine of the steepest cutting's slope. Steeper track has a shaft.
const STEEPEST_CUTTING: f64 = 0.64;
/// The hole in the ground reaches these metres past a ring's ends, and below its floor.
const HOLE_LAP: f64 = 0.8;
const HOLE_DEPTH: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// On the heartline, with no bank.
    pub ends: [Pose; 2],
    pub bore: Bore,
    pub is_tunnel: bool,
    pub has_rib: bool,
    /// Metres to the nearest portal, in a tunnel.
    pub from_daylight: f64,
    /// The middle of the track itself.
    spine: DVec3,
}

impl Ring {
    fn between(from: &ClearancePoint, to: &ClearancePoint, piece: &Piece) -> Self {
        Self {
            ends: [from, to].map(unbanked),
            bore: Bore::of(piece.profile),
            is_tunnel: false,
            has_rib: false,
            from_daylight: 0.0,
            spine: from.heart.midpoint(to.heart) - from.up * piece.profile.track_depth(),
        }
    }

    pub fn middle(&self) -> Pose {
        let [from, to] = self.ends;
        Pose::new(from.position.midpoint(to.position), to.position - from.position, from.up)
    }

    pub fn length(&self) -> f64 {
        self.ends[0].position.distance(self.ends[1].position)
    }

    fn is_steep(&self) -> bool {
        self.middle().forward.y.abs() > STEEPEST_CUTTING
    }

    /// All that it changes is within this.
    pub fn area(&self) -> Area {
        let reach = self.bore.half_width() + self.bore.wall_thickness() + self.length() + 2.0;
        Area::around(self.middle().position.xz(), reach)
    }

    /// Gives how far a point of the ground is inside the hole that is cut for it, or less than nothing.
    /// The hole's edge is inside the walls, which hide it.
    pub fn hole(&self) -> impl Fn(DVec3) -> f64 {
        let middle = self.middle();
        let half_width = self.bore.half_width() + self.bore.wall_thickness() / 2.0;
        let half_length = self.length() / 2.0 + HOLE_LAP;
        // A cutting's walls are upright whatever its slope.
        let course = if self.is_tunnel { middle.forward } else { middle.levelled().forward };
        move |point| {
            let offset = point - middle.position;
            let in_section = DVec2::new(offset.dot(middle.right()), offset.dot(middle.up));
            let is_under_vault = self.is_tunnel && in_section.y > 0.0;
            let from_axis = if is_under_vault { in_section.length() } else { in_section.x.abs() };
            let over_floor = in_section.y + self.bore.floor_depth() + HOLE_DEPTH;
            (half_width - from_axis).min(over_floor).min(half_length - offset.dot(course).abs())
        }
    }
}

/// Track that is all but vertical has no level, and keeps its riders' bank.
fn unbanked(point: &ClearancePoint) -> Pose {
    let forward = point.up.cross(point.right);
    let up = if forward.y.abs() > 0.98 { point.up } else { DVec3::Y };
    Pose::new(point.heart, forward, up)
}

#[derive(Default)]
pub struct Earthworks {
    pub rings: Vec<Ring>,
    pub assembly: Arc<Assembly>,
}

impl Earthworks {
    pub fn new(
        layout: &Layout,
        theme: &Theme,
        terrain: &Terrain,
        assets: &crate::assets::Assets,
    ) -> Self {
        let mut rings = bored_rings(layout, terrain);
        let mut clusters = Vec::new();
        let is_joined = |a: &Ring, b: &Ring| a.ends[1].position.distance(b.ends[0].position) < 0.01;
        for run in rings.chunk_by_mut(is_joined) {
            roof_over(run, terrain);
            let works = model::Works { theme, terrain, assets, hangs: layout.profile().hangs };
            clusters.extend(works.clusters(run));
        }
        Self { rings, assembly: Assembly::of(clusters) }
    }
}

fn bored_rings(layout: &Layout, terrain: &Terrain) -> Vec<Ring> {
    let mut rings = Vec::new();
    for piece in layout.pieces() {
        let points = &piece.span.table().clearance_points;
        for first in (0..points.len() - 1).step_by(2) {
            let last = (first + 2).min(points.len() - 1);
            if points[first..=last].iter().any(|point| is_bored(point, piece, terrain)) {
                rings.push(Ring::between(&points[first], &points[last], piece));
            }
        }
    }
    rings
}

/// Decides which of some joined rings are tunnel, and where the ribs stand.
fn roof_over(run: &mut [Ring], terrain: &Terrain) {
    for ring in run.iter_mut() {
        ring.is_tunnel = ring.is_steep() || ring.bore.is_buried(ring.middle().position, terrain);
    }
    let is_alike = |a: &Ring, b: &Ring| a.is_tunnel == b.is_tunnel;
    for stretch in run.chunk_by_mut(is_alike) {
        let is_stub = stretch.len() < SHORTEST_TUNNEL && !stretch.iter().any(Ring::is_steep);
        if is_stub {
            stretch.iter_mut().for_each(|ring| ring.is_tunnel = false);
        }
    }

    let buried = Vec::from_iter((0..run.len()).filter(|&index| run[index].is_tunnel));
    let last = run.len() - 1;
    for (number, &index) in buried.iter().enumerate() {
        let next = buried.get(number + 1).filter(|&&next| next - index <= SHORTEST_GAP + 2 * HOOD);
        let end = next.copied().unwrap_or(last.min(index + HOOD));
        run[index.saturating_sub(HOOD)..=end].iter_mut().for_each(|ring| ring.is_tunnel = true);
    }

    for stretch in run.chunk_by_mut(is_alike) {
        let whole: f64 = stretch.iter().map(Ring::length).sum();
        let mut along = 0.0;
        for (index, ring) in stretch.iter_mut().enumerate() {
            ring.has_rib = index % RIB_SPACING == RIB_SPACING - 1;
            ring.from_daylight = if ring.is_tunnel { f64::min(along, whole - along) } else { 0.0 };
            along += ring.length();
        }
    }
}
