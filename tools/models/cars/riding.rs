//! Cars that ride on top of the track, with a floor.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec2, vec3};

use super::CarDesign;
use super::bodywork::{bar, flank, lamps, pad, rib, striped_fairing};
use super::seats::{buckets, buzz_bar, lap_bars};
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::records::TypeRecord;
use crate::shape::{Shape, around, both_sides, merge};

pub const SIT_DOWN: CarDesign = CarDesign {
    chassis: None,
    body: sit_down_body,
    nose: Some(sit_down_nose),
    restraint: lap_bars,
};
pub const WOODEN: CarDesign =
    CarDesign { chassis: None, body: bench_body, nose: Some(bench_nose), restraint: buzz_bar };
pub const SPINNING: CarDesign =
    CarDesign { chassis: Some(turntable), body: tub, nose: None, restraint: lap_bars };

/// Across the top of a panel whose right-hand end is at `end`.
fn grab_bar(level: Level, end: Vec3) -> Part {
    let foot = |side: f32| end * vec3(side, 1.0, 1.0);
    let top = |side: f32| foot(side * 0.92) + vec3(0.0, 0.13, 0.05);
    part(STEEL, bar(level, &[foot(-1.0), top(-1.0), top(1.0), foot(1.0)], 0.018))
}

fn sit_down_body(record: &TypeRecord, level: Level) -> Vec<Part> {
    const HALF_WIDTH: f32 = 0.63;
    let sides = |outline: &[_]| both_sides(|side| flank(level, outline, side * HALF_WIDTH));
    let hips = sides(&[
        vec2(-0.5, 0.4),
        vec2(0.28, 0.4),
        vec2(0.1, 0.72),
        vec2(-0.3, 0.95),
        vec2(-0.5, 0.98),
    ]);
    let knees = sides(&[vec2(0.3, 0.4), vec2(0.68, 0.4), vec2(0.68, 0.8), vec2(0.55, 0.78)]);
    let floor = pad(level, vec3(0.0, 0.38, -0.08), vec3(HALF_WIDTH + 0.04, 0.055, 0.64));
    let dash = pad(level, vec3(0.0, 0.61, -0.67), vec3(HALF_WIDTH, 0.22, 0.045));
    let tail = pad(level, vec3(0.0, 0.7, 0.48), vec3(HALF_WIDTH, 0.31, 0.06));
    let knee_pad = pad(level, vec3(0.0, 0.63, -0.62), vec3(0.52, 0.14, 0.02));
    let vent = |index: u8| {
        pad(level, vec3(0.0, 0.68 + 0.09 * f32::from(index), 0.54), vec3(0.42, 0.022, 0.015))
    };
    let plinth = Shape::cuboid(vec3(0.0, 0.49, 0.08), vec3(0.55, 0.07, 0.28));
    let mat = Shape::cuboid(vec3(0.0, 0.435, -0.4), vec3(0.56, 0.008, 0.22));
    let sills = both_sides(|side| {
        pad(level, vec3(side * (HALF_WIDTH + 0.04), 0.47, -0.08), vec3(0.022, 0.028, 0.58))
    });
    let mut parts = vec![
        part(PAINT, merge([hips, knees, floor, dash, tail])),
        part(CHARCOAL, merge([plinth, mat, knee_pad, merge((0..3).map(vent))])),
        part(CREAM, sills),
        grab_bar(level, vec3(0.52, 0.82, -0.67)),
    ];
    parts.extend(buckets(record, level));
    parts
}

fn sit_down_nose(_: &TypeRecord, level: Level) -> Vec<Part> {
    let ribs = [
        rib(-0.7, 0.57, 0.67, 0.25),
        rib(-0.95, 0.56, 0.66, 0.24),
        rib(-1.25, 0.52, 0.6, 0.2),
        rib(-1.55, 0.46, 0.47, 0.14),
        rib(-1.74, 0.42, 0.3, 0.08),
        rib(-1.8, 0.41, 0.14, 0.03),
    ];
    let mut parts = Vec::from(striped_fairing(level, &ribs));
    parts.push(lamps(level, vec3(0.33, 0.53, -1.52)));
    parts
}

/// A square, panelled car with one buttoned bench.
fn bench_body(record: &TypeRecord, level: Level) -> Vec<Part> {
    const HALF_WIDTH: f32 = 0.58;
    let outline = [vec2(-0.42, 0.36), vec2(0.22, 0.36), vec2(0.18, 0.78), vec2(-0.42, 0.92)];
    let flanks = both_sides(|side| flank(level, &outline, side * HALF_WIDTH));
    let floor = Shape::cuboid(vec3(0.0, 0.35, -0.06), vec3(HALF_WIDTH + 0.03, 0.035, 0.48));
    let dash = pad(level, vec3(0.0, 0.58, -0.52), vec3(HALF_WIDTH + 0.03, 0.24, 0.025));
    let back = pad(level, vec3(0.0, 0.82, 0.38), vec3(HALF_WIDTH + 0.03, 0.48, 0.04));
    let panels = both_sides(|side| {
        pad(level, vec3(side * (HALF_WIDTH + 0.03), 0.6, 0.12), vec3(0.012, 0.13, 0.21))
    });
    let back_panel = pad(level, vec3(0.0, 1.06, 0.42), vec3(0.48, 0.14, 0.012));
    let mat = Shape::cuboid(vec3(0.0, 0.39, -0.3), vec3(0.52, 0.008, 0.19));
    let knee_pad = pad(level, vec3(0.0, 0.64, -0.49), vec3(0.5, 0.11, 0.015));
    let roll = |y: f32| {
        pad(level, vec3(0.0, y, 0.27 + 0.06 * (y - 0.7)), vec3(HALF_WIDTH - 0.04, 0.115, 0.07))
    };
    let cushion = pad(level, vec3(0.0, 0.5, 0.03), vec3(HALF_WIDTH - 0.04, 0.09, 0.26));
    let divider = pad(level, vec3(0.0, 0.64, 0.06), vec3(0.025, 0.11, 0.21));
    let headrests = record
        .chests()
        .map(|chest| pad(level, chest + vec3(0.0, 0.42, 0.34), vec3(0.15, 0.13, 0.055)));
    vec![
        part(PAINT, merge([flanks, floor, dash, back])),
        part(CREAM, merge([panels, divider, back_panel])),
        part(CHARCOAL, merge([mat, knee_pad])),
        part(LEATHER, merge([cushion, roll(0.72), roll(0.94), roll(1.16), merge(headrests)])),
        grab_bar(level, vec3(0.5, 0.81, -0.52)),
    ]
}

/// Blunt, with a grille and one big lamp.
fn bench_nose(_: &TypeRecord, level: Level) -> Vec<Part> {
    let hood = pad(level, vec3(0.0, 0.55, -0.74), vec3(0.61, 0.24, 0.21));
    let slat = |index: u8| {
        Shape::cuboid(vec3(0.13 * f32::from(index) - 0.39, 0.5, -0.95), vec3(0.025, 0.11, 0.012))
    };
    let bumper = bar(level, &[vec3(-0.6, 0.34, -1.0), vec3(0.6, 0.34, -1.0)], 0.04);
    let sides = level.pick(16, 8, 4);
    let lamp = |from: f32, to: f32, radius| {
        Shape::cylinder(vec3(0.0, 0.76, from), vec3(0.0, 0.76, to), radius, sides)
    };
    vec![
        part(PAINT, hood),
        part(STEEL, merge([merge((0..7).map(slat)), bumper, lamp(-0.78, -0.98, 0.11)])),
        part(BULB, lamp(-0.9, -1.0, 0.085)),
    ]
}

fn turntable(_: &TypeRecord, level: Level) -> Vec<Part> {
    let frame = pad(level, vec3(0.0, 0.3, 0.0), vec3(0.34, 0.05, 0.85));
    let bearing = Shape::cylinder(Vec3::Y * 0.3, Vec3::Y * 0.4, 0.42, level.pick(20, 8, 4));
    vec![part(CHARCOAL, frame), part(STEEL, bearing)]
}

/// A round tub with spots, and two pairs of seats back to back.
fn tub(record: &TypeRecord, level: Level) -> Vec<Part> {
    let sides = level.pick(32, 12, 6);
    let outside =
        [vec2(0.0, 0.38), vec2(0.8, 0.38), vec2(1.02, 0.5), vec2(1.12, 0.7), vec2(1.13, 0.88)];
    let inside = [vec2(1.08, 0.88), vec2(1.04, 0.62), vec2(0.92, 0.45), vec2(0.0, 0.44)];
    let rim = Shape::torus(1.105, 0.045, sides).translated(Vec3::Y * 0.88);
    let spot = Shape::ellipsoid(vec3(1.1, 0.7, 0.0), vec3(0.04, 0.11, 0.12), level.pick(10, 4, 4));
    let plinth = Shape::cuboid(vec3(0.0, 0.5, 0.0), vec3(0.54, 0.06, 0.55));
    let mut parts = vec![
        part(PAINT, Shape::lathe(&outside, sides)),
        part(CHARCOAL, merge([Shape::lathe(&inside, sides), plinth])),
        part(CREAM, merge([rim, around(10, spot)])),
    ];
    let mut pair = buckets(record, level);
    pair.push(grab_bar(level, vec3(0.4, 0.9, -1.03)));
    parts.extend(
        pair.iter()
            .map(|one| part(one.material, one.shape.clone().rotated(Quat::from_rotation_y(PI)))),
    );
    parts.extend(pair);
    parts
}
