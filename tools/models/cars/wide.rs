//! Floorless cars that are much wider than their track.

use glam::{Vec3, vec2, vec3};

use super::CarDesign;
use super::bodywork::{bar, fairing, flank, lamps, pad, rib, striped_fairing};
use super::seats::{SEAT_DEPTH, floorless_buckets, harnesses, seat_beam, vests};
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::records::TypeRecord;
use crate::shape::{Shape, both_sides};

pub const WING_CAR: CarDesign =
    CarDesign { chassis: Some(fuselage), body: wings, nose: Some(beak), restraint: vests };
pub const DIVE: CarDesign =
    CarDesign { chassis: Some(skirt), body: grandstand, nose: None, restraint: harnesses };

fn fuselage(_: &TypeRecord, level: Level) -> Vec<Part> {
    let ribs = [
        rib(0.88, 0.5, 0.35, 0.16),
        rib(0.5, 0.56, 0.62, 0.3),
        rib(-0.3, 0.55, 0.62, 0.28),
        rib(-0.85, 0.48, 0.4, 0.17),
    ];
    let fin = [vec2(-0.75, 0.75), vec2(0.3, 0.75), vec2(-0.7, 1.3)];
    let mut parts = vec![part(CREAM, flank(level, &fin, 0.0))];
    parts.extend(striped_fairing(level, &ribs));
    parts
}

/// A spar to each side, with swept feathers behind its pair of seats.
fn wings(record: &TypeRecord, level: Level) -> Vec<Part> {
    let spar = vec3(0.0, record.heartline + 0.1, SEAT_DEPTH + 0.12);
    let tip = record.outermost_seat() + 0.4;
    let wing = |side: f32| {
        let ring = |x: f32, y: f32, chord: f32, thickness: f32| {
            let section = [vec2(-0.12, 0.0), vec2(0.0, 1.0), vec2(chord, 0.0), vec2(0.0, -1.0)];
            Vec::from(section.map(|point| spar + vec3(side * x, y + point.y * thickness, point.x)))
        };
        Shape::loft(&[
            ring(0.3, 0.0, 0.4, 0.2),
            ring(1.1, 0.1, 0.6, 0.16),
            ring(tip - 0.3, 0.15, 0.75, 0.1),
            ring(tip, 0.45, 0.3, 0.01),
        ])
    };
    let mut parts = vec![part(PAINT, both_sides(wing)), seat_beam(record, level)];
    parts.extend(floorless_buckets(record, level));
    parts
}

fn beak(_: &TypeRecord, level: Level) -> Vec<Part> {
    let ribs = [
        rib(-0.85, 0.5, 0.42, 0.19),
        rib(-1.25, 0.62, 0.5, 0.33),
        rib(-1.7, 0.62, 0.4, 0.28),
        rib(-2.0, 0.56, 0.2, 0.15),
    ];
    let bill =
        [rib(-1.95, 0.56, 0.2, 0.14), rib(-2.3, 0.5, 0.12, 0.1), rib(-2.55, 0.36, 0.02, 0.02)];
    let mut parts = Vec::from(striped_fairing(level, &ribs));
    parts.push(part(YELLOW, fairing(level, &bill)));
    parts.push(lamps(level, vec3(0.3, 0.76, -1.68)));
    parts
}

fn skirt(_: &TypeRecord, level: Level) -> Vec<Part> {
    let ribs = [
        rib(1.0, 0.48, 0.6, 0.12),
        rib(0.6, 0.52, 1.3, 0.2),
        rib(-0.3, 0.48, 1.3, 0.15),
        rib(-0.95, 0.4, 0.7, 0.06),
    ];
    let mut parts = vec![lamps(level, vec3(0.6, 0.5, -0.72))];
    parts.extend(striped_fairing(level, &ribs));
    parts
}

/// One long row, high on two pylons.
fn grandstand(record: &TypeRecord, level: Level) -> Vec<Part> {
    let beam = vec3(0.0, record.heartline - 0.15, SEAT_DEPTH + 0.06);
    let pylon = [vec2(-0.95, 0.55), vec2(-0.2, 0.55), vec2(-0.42, beam.y), vec2(-0.62, beam.y)];
    let stays = both_sides(|side| {
        bar(level, &[vec3(side * 0.9, 0.6, 0.55), beam + Vec3::X * side * 1.9], 0.07)
    });
    let crest =
        pad(level, beam + vec3(0.0, 0.62, 0.02), vec3(record.outermost_seat() + 0.3, 0.12, 0.06));
    let mut parts = vec![
        part(PAINT, both_sides(|side| flank(level, &pylon, side * 0.58))),
        part(STEEL, stays),
        part(CREAM, crest),
        seat_beam(record, level),
    ];
    parts.extend(floorless_buckets(record, level));
    parts
}
