//! The bridges and stairs of the paths, as something to draw. Paving is on the ground map.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::assets::{Mesh, stock};
use crate::math::{Area, Colour};
use crate::park::land::{PathGraph, PathSegment, Way};
use crate::park::{Land, PathIndex};
use crate::scene::{Assembly, Cluster, Instance};

/// As modelled, in metres.
const DECK_LENGTH: f64 = 2.0;
const STEP_RISE: f64 = 0.18;
/// A deck lies this far above the graph's line, so that the ground does not show through it.
const DECK_LIFT: f64 = 0.06;
const PILE_RADIUS: f32 = 0.11;
const PILE_PAINT: Colour = Colour::hex(0x6d4f34);
const SEGMENTS_A_CLUSTER: usize = 16;
const DETAIL_RADIUS: f32 = 3.0;

/// It shares what `old` has already, so that only the rest is uploaded.
pub fn path_model(graph: &PathGraph, land: &Land, old: &Assembly) -> Arc<Assembly> {
    let decks: Vec<PathSegment> = graph.segments().filter(PathSegment::is_raised).collect();
    let area: Area = decks.iter().map(PathSegment::area).collect();
    let paths = PathIndex::within(area, land);
    let mut clusters = Vec::new();
    let bridges = decks.chunk_by(|a, b| a.ends[1] == b.ends[0]);
    for segments in bridges.flat_map(|bridge| bridge.chunks(SEGMENTS_A_CLUSTER)) {
        let mut parts = Vec::new();
        for (number, segment) in segments.iter().enumerate() {
            add_floor(segment, number, &mut parts);
            for side in [-1.0, 1.0] {
                add_side(segment, side, land, &paths, &mut parts);
            }
        }
        clusters.push(Cluster::new(parts, Vec::new()));
    }
    Assembly::sharing(old, clusters)
}

fn across(segment: &PathSegment) -> DVec3 {
    DVec3::Y.cross(segment.ends[1] - segment.ends[0]).normalize()
}

fn add_floor(segment: &PathSegment, number: usize, parts: &mut Vec<Instance>) {
    let [from, to] = segment.ends.map(|end| end + DVec3::Y * DECK_LIFT);
    let width = across(segment) * segment.width;
    if segment.way == Way::Bridge {
        // Each laps the next, for the outside of a bend, and so every other one is a little higher.
        let lap = 1.0 + segment.width / 12.0;
        let middle = from.midpoint(to) + DVec3::Y * 0.012 * (number % 2) as f64;
        return parts.push(part(&stock::PATH_DECK, width, (to - from) * lap / DECK_LENGTH, middle));
    }
    let count = ((to.y - from.y).abs() / STEP_RISE).ceil();
    let tread = (to - from).with_y(0.0) / count;
    for step in 0..count as usize {
        let middle = from.lerp(to, (step as f64 + 0.5) / count) + DVec3::Y * STEP_RISE / 2.0;
        parts.push(part(&stock::PATH_STEP, width, tread, middle));
    }
}

/// A pile, and a railing unless another path comes in there.
fn add_side(
    segment: &PathSegment,
    side: f64,
    land: &Land,
    paths: &PathIndex,
    parts: &mut Vec<Instance>,
) {
    const INSIDE_ANOTHER: f64 = -0.4;
    let [from, to] = segment.ends;
    let edge = from.midpoint(to) + across(segment) * side * (segment.width / 2.0 - 0.08);
    let foot = land.terrain.on_ground(edge.xz()) - DVec3::Y * 0.3;
    if foot.y < edge.y {
        let pile = Instance::rod(edge.as_vec3(), foot.as_vec3(), PILE_RADIUS, PILE_PAINT);
        parts.push(Instance { mesh: stock::BEAM.id, ..pile });
    }
    if !paths.has_near(edge.xz(), INSIDE_ANOTHER) {
        parts.push(part(
            &stock::PATH_RAILING,
            across(segment),
            (to - from) * 1.08 / DECK_LENGTH,
            edge,
        ));
    }
}

/// With its posts upright, whatever its slope.
fn part(mesh: &Mesh, x_axis: DVec3, z_axis: DVec3, origin: DVec3) -> Instance {
    let transform = DAffine3::from_cols(x_axis, DVec3::Y, z_axis, origin);
    Instance { size: DETAIL_RADIUS, ..Instance::new(mesh, transform.as_affine3a(), Colour::WHITE) }
}
