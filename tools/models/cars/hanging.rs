//! Cars that hang under the track.

use glam::{Vec3, vec2, vec3};

use super::CarDesign;
use super::bodywork::{bar, fairing, flank, lamps, pad, rib, striped_fairing};
use super::seats::{
    SEAT_DEPTH, buckets, floorless_buckets, harnesses, leg_rests, seat_beam, vests,
};
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::records::TypeRecord;
use crate::shape::{Shape, both_sides, merge};

pub const INVERTED: CarDesign = CarDesign {
    chassis: Some(wheel_cover),
    body: chairs,
    nose: Some(zero_car),
    restraint: harnesses,
};
pub const FLYING: CarDesign =
    CarDesign { chassis: Some(yoke), body: cradles, nose: Some(zero_car), restraint: vests };
pub const SWINGING: CarDesign = CarDesign {
    chassis: Some(swing_bearing),
    body: gondola,
    nose: Some(zero_car),
    restraint: harnesses,
};

/// The short car with no seats that leads a hanging train.
fn zero_car(record: &TypeRecord, level: Level) -> Vec<Part> {
    let back = -record.row_spacing / 2.0 + 0.1;
    let ribs = [
        rib(back, -0.34, 0.5, 0.11),
        rib(back - 0.35, -0.34, 0.52, 0.12),
        rib(back - 0.75, -0.32, 0.36, 0.09),
        rib(back - 1.0, -0.3, 0.1, 0.03),
    ];
    let mut parts = Vec::from(striped_fairing(level, &ribs));
    parts.push(lamps(level, vec3(0.26, -0.37, back - 0.68)));
    parts
}

fn wheel_cover(_: &TypeRecord, level: Level) -> Vec<Part> {
    let ribs = [
        rib(0.62, -0.36, 0.3, 0.06),
        rib(0.35, -0.37, 0.72, 0.1),
        rib(-0.2, -0.37, 0.72, 0.1),
        rib(-0.55, -0.35, 0.4, 0.05),
    ];
    vec![part(PAINT, fairing(level, &ribs))]
}

/// Like a ski lift's, on one post.
fn chairs(record: &TypeRecord, level: Level) -> Vec<Part> {
    let behind = SEAT_DEPTH + 0.1;
    let post = pad(level, vec3(0.0, -0.85, behind), vec3(0.13, 0.5, 0.11));
    let stays = both_sides(|side| {
        bar(level, &[vec3(side * 0.3, -0.4, behind - 0.1), vec3(side * 0.85, -1.2, behind)], 0.04)
    });
    let mut parts = vec![part(PAINT, post), part(STEEL, stays), seat_beam(record, level)];
    parts.extend(floorless_buckets(record, level));
    parts
}

/// A pair of wings overhead, with an arm down to the pivot at each end of the row.
fn yoke(record: &TypeRecord, level: Level) -> Vec<Part> {
    let reach = record.outermost_seat() + 0.38;
    let ribs = [
        rib(0.95, -0.3, 0.15, 0.03),
        rib(0.45, -0.31, 0.9 * reach, 0.06),
        rib(0.1, -0.31, reach + 0.2, 0.07),
        rib(-0.25, -0.31, reach, 0.06),
        rib(-0.7, -0.3, 0.3, 0.04),
    ];
    let pivot = record.heartline;
    let arm =
        [vec2(-0.1, pivot - 0.08), vec2(0.06, pivot - 0.08), vec2(0.0, -0.34), vec2(-0.42, -0.34)];
    let hubs = both_sides(|side| {
        let at = |x: f32| vec3(side * x, pivot, 0.0);
        Shape::cylinder(at(reach - 0.12), at(reach + 0.08), 0.1, level.pick(14, 6, 4))
    });
    let mut parts = vec![part(STEEL, hubs)];
    parts.push(part(PAINT, both_sides(|side| flank(level, &arm, side * reach))));
    parts.extend(striped_fairing(level, &ribs));
    parts
}

fn cradles(record: &TypeRecord, level: Level) -> Vec<Part> {
    let reach = record.outermost_seat() + 0.28;
    let cheeks = both_sides(|side| {
        let pivot = vec3(side * reach, record.heartline, 0.0);
        bar(level, &[pivot, pivot + vec3(-side * 0.05, -0.15, SEAT_DEPTH + 0.06)], 0.045)
    });
    let mut parts = vec![seat_beam(record, level), part(CHARCOAL, cheeks)];
    parts.extend(floorless_buckets(record, level));
    parts.extend(leg_rests(record, level));
    parts
}

fn swing_bearing(_: &TypeRecord, level: Level) -> Vec<Part> {
    let housing =
        Shape::cylinder(vec3(0.0, -0.2, -0.3), vec3(0.0, -0.2, 0.6), 0.15, level.pick(14, 6, 4));
    vec![part(STEEL, housing)]
}

/// A deep, round-bowed boat on a long hanger.
fn gondola(record: &TypeRecord, level: Level) -> Vec<Part> {
    const HALF_WIDTH: f32 = 0.6;
    let floor = record.heartline - 0.66;
    let outline = [
        vec2(-0.5, floor + 0.05),
        vec2(0.42, floor + 0.05),
        vec2(0.58, floor + 0.3),
        vec2(0.56, floor + 0.5),
        vec2(-0.5, floor + 0.68),
    ];
    let flanks = both_sides(|side| flank(level, &outline, side * HALF_WIDTH));
    let keel = pad(level, vec3(0.0, floor + 0.02, 0.0), vec3(HALF_WIDTH + 0.02, 0.08, 0.54));
    let bow = [
        rib(-0.5, floor + 0.27, 0.63, 0.3),
        rib(-0.62, floor + 0.28, 0.58, 0.27),
        rib(-0.72, floor + 0.3, 0.36, 0.16),
    ];
    let stern = pad(level, vec3(0.0, floor + 0.4, 0.48), vec3(HALF_WIDTH, 0.36, 0.06));
    let hanger = both_sides(|side| {
        let points = [
            vec3(0.0, -0.1, 0.48),
            vec3(0.0, -0.62, 0.5),
            vec3(side * 0.5, -1.08, 0.5),
            vec3(side * 0.52, floor + 0.5, 0.5),
        ];
        bar(level, &points, 0.06)
    });
    let stripes = both_sides(|side| {
        pad(level, vec3(side * (HALF_WIDTH + 0.03), floor + 0.3, 0.0), vec3(0.018, 0.05, 0.42))
    });
    let mut parts =
        vec![part(PAINT, merge([flanks, keel, stern])), part(CREAM, merge([hanger, stripes]))];
    parts.extend(striped_fairing(level, &bow));
    parts.extend(buckets(record, level));
    let grip = |side: f32| Vec3::new(side * 0.4, floor + 0.62, -0.54);
    parts.push(part(
        STEEL,
        bar(
            level,
            &[grip(-1.0) - Vec3::Y * 0.1, grip(-1.0), grip(1.0), grip(1.0) - Vec3::Y * 0.1],
            0.018,
        ),
    ));
    parts
}
