//! Seats and restraints. Each is made about its rider's chest, and copied along the row.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use super::bodywork::{bar, pad, rib, striped_fairing};
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::records::TypeRecord;
use crate::shape::{Shape, both_sides, merge};

/// From the chest to the back of a seat's shell.
pub const SEAT_DEPTH: f32 = 0.38;
const RECLINE: f32 = 0.1;

fn for_each_rider(record: &TypeRecord, origin: Vec3, parts: &[Part]) -> Vec<Part> {
    let row = |one: &Part| {
        merge(record.chests().map(|chest| one.shape.clone().translated(chest - origin)))
    };
    parts.iter().map(|one| part(one.material, row(one))).collect()
}

/// Moulded seats with bolsters and winged headrests, in painted shells.
pub fn buckets(record: &TypeRecord, level: Level) -> Vec<Part> {
    let reclined = |shape: Shape| shape.rotated(Quat::from_rotation_x(RECLINE));
    let cushion = pad(level, vec3(0.0, -0.48, -0.02), vec3(0.23, 0.06, 0.25));
    let backrest = pad(level, vec3(0.0, -0.08, 0.23), vec3(0.2, 0.36, 0.055));
    let headrest =
        Shape::ellipsoid(vec3(0.0, 0.43, 0.28), vec3(0.14, 0.17, 0.075), level.pick(16, 6, 4));
    // Its ribs run up the back, from the hips to the shoulders.
    let ribs = [
        rib(0.55, 0.29, 0.24, 0.05),
        rib(0.3, 0.3, 0.26, 0.07),
        rib(0.0, 0.3, 0.225, 0.075),
        rib(-0.2, 0.3, 0.25, 0.065),
        rib(-0.3, 0.29, 0.2, 0.045),
        rib(-0.35, 0.28, 0.1, 0.02),
    ];
    let upright = |one: Part| {
        part(one.material, reclined(one.shape.rotated(Quat::from_rotation_x(FRAC_PI_2))))
    };
    let pan = Shape::cuboid(vec3(0.0, -0.53, 0.02), vec3(0.25, 0.025, 0.24));
    let mut parts =
        vec![part(SEAT, merge([cushion, reclined(merge([backrest, headrest]))])), part(PAINT, pan)];
    parts.extend(striped_fairing(level, &ribs).map(upright));
    if level == Level::Near {
        let bolster = |centre: Vec3, radii| {
            both_sides(|side| Shape::ellipsoid(centre * vec3(side, 1.0, 1.0), radii, 10))
        };
        let thighs = bolster(vec3(0.225, -0.43, -0.02), vec3(0.045, 0.09, 0.27));
        let ribs = bolster(vec3(0.215, -0.08, 0.21), vec3(0.05, 0.33, 0.11));
        let ears = bolster(vec3(0.13, 0.42, 0.23), vec3(0.035, 0.11, 0.08));
        parts.push(part(CHARCOAL, merge([thighs, reclined(merge([ribs, ears]))])));
    }
    for_each_rider(record, Vec3::ZERO, &parts)
}

/// With a horn between the knees, since there is no floor.
pub fn floorless_buckets(record: &TypeRecord, level: Level) -> Vec<Part> {
    let mut parts = buckets(record, level);
    if level == Level::Near {
        let horn = Shape::ellipsoid(vec3(0.0, -0.41, -0.23), vec3(0.045, 0.1, 0.07), 10);
        parts.extend(for_each_rider(record, Vec3::ZERO, &[part(CHARCOAL, horn)]));
    }
    parts
}

/// The beam behind a row's seats, which carries them.
pub fn seat_beam(record: &TypeRecord, level: Level) -> Part {
    let centre = vec3(0.0, record.heartline - 0.15, SEAT_DEPTH + 0.06);
    part(CHARCOAL, pad(level, centre, vec3(record.outermost_seat() + 0.2, 0.13, 0.1)))
}

/// The restraint's hinge, from a chest.
fn hinge(record: &TypeRecord) -> Vec3 {
    record.car.restraint_hinge - vec3(0.0, record.heartline, -record.back_to_back)
}

/// A padded bar over each lap, with a loop to hold, on a stem from the floor.
pub fn lap_bars(record: &TypeRecord, level: Level) -> Vec<Part> {
    let lap = vec3(0.0, -0.22, -0.19);
    let foot = hinge(record);
    let stem = bar(level, &[foot, vec3(0.0, lap.y - 0.08, foot.z + 0.06), lap], 0.025);
    let grip = |side: f32, out: f32| lap + vec3(side * 0.14, 0.1 * out, -0.11 * out);
    let handle =
        bar(level, &[grip(-1.0, 0.0), grip(-1.0, 1.0), grip(1.0, 1.0), grip(1.0, 0.0)], 0.014);
    let parts = [
        part(STEEL, merge([stem, handle])),
        part(CHARCOAL, pad(level, lap, vec3(0.21, 0.05, 0.075))),
    ];
    for_each_rider(record, record.car.restraint_hinge, &parts)
}

/// One bar across the whole bench.
pub fn buzz_bar(record: &TypeRecord, level: Level) -> Vec<Part> {
    let half_width = record.outermost_seat() + 0.27;
    let top = |side: f32| vec3(side * half_width, 0.44, 0.18);
    let frame =
        bar(level, &[Vec3::NEG_X * half_width, top(-1.0), top(1.0), Vec3::X * half_width], 0.02);
    let padding = Shape::cylinder(top(-0.85), top(0.85), 0.048, level.pick(14, 6, 4));
    vec![part(STEEL, frame), part(RED, padding)]
}

fn chest_handles(level: Level) -> Part {
    let handle = |side: f32| {
        let at = |x: f32, y, z| vec3(side * x, y, z);
        bar(
            level,
            &[
                at(0.17, 0.12, -0.2),
                at(0.2, 0.1, -0.33),
                at(0.19, -0.1, -0.35),
                at(0.15, -0.13, -0.22),
            ],
            0.014,
        )
    };
    part(STEEL, if level == Level::Near { both_sides(handle) } else { Shape::default() })
}

/// What a restraint over the shoulders turns on.
fn shoulder_hinge(record: &TypeRecord, level: Level) -> Part {
    let end = |side: f32| hinge(record) + Vec3::X * side * 0.22;
    let behind = |side: f32| end(side) + vec3(0.0, -0.05, 0.18);
    part(STEEL, bar(level, &[end(-1.0), behind(-1.0), behind(1.0), end(1.0)], 0.03))
}

/// A padded horseshoe that comes down over the shoulders.
pub fn harnesses(record: &TypeRecord, level: Level) -> Vec<Part> {
    let arm = |side: f32| {
        let at = |x: f32, y, z| vec3(side * x, y, z);
        [
            hinge(record) + at(0.21, 0.0, 0.0),
            at(0.2, 0.31, 0.02),
            at(0.18, 0.16, -0.17),
            at(0.12, -0.22, -0.22),
        ]
    };
    let mut horseshoe = arm(-1.0).to_vec();
    horseshoe.extend(arm(1.0).iter().rev());
    let parts = [
        part(YELLOW, bar(level, &horseshoe, 0.05)),
        chest_handles(level),
        shoulder_hinge(record, level),
    ];
    for_each_rider(record, record.car.restraint_hinge, &parts)
}

/// A soft vest in a thin frame, which ends in a bar over the lap.
pub fn vests(record: &TypeRecord, level: Level) -> Vec<Part> {
    let frame = both_sides(|side| {
        let at = |x: f32, y, z| vec3(side * x, y, z);
        bar(
            level,
            &[hinge(record) + at(0.23, 0.0, 0.0), at(0.25, 0.25, -0.08), at(0.2, -0.25, -0.24)],
            0.022,
        )
    });
    let vest = pad(level, vec3(0.0, -0.02, -0.17), vec3(0.18, 0.2, 0.03));
    let lap = pad(level, vec3(0.0, -0.27, -0.22), vec3(0.23, 0.055, 0.08));
    let parts = [
        part(CREAM, frame),
        part(CHARCOAL, vest),
        part(YELLOW, lap),
        chest_handles(level),
        shoulder_hinge(record, level),
    ];
    for_each_rider(record, record.car.restraint_hinge, &parts)
}

/// What holds a prone rider's shins.
pub fn leg_rests(record: &TypeRecord, level: Level) -> Vec<Part> {
    let calves = pad(level, vec3(0.0, -0.8, -0.14), vec3(0.22, 0.28, 0.035));
    let flaps = pad(level, vec3(0.0, -0.92, -0.31), vec3(0.22, 0.07, 0.025));
    let divider = Shape::cuboid(vec3(0.0, -0.92, -0.22), vec3(0.02, 0.05, 0.09));
    for_each_rider(
        record,
        Vec3::ZERO,
        &[part(PAINT, calves), part(YELLOW, merge([flaps, divider]))],
    )
}
