//! The park's gate: two towers, and an arch that says AIRTIME on both sides.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::canopy::Canopy;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::shape::{LEFT, RIGHT, Shape, around, both_sides, merge};

/// From the middle of the gate to the middle of a tower.
const TOWER_OFFSET: f32 = 6.2;
/// The underside of the arch is a part of this circle.
const ARCH_RADIUS: f32 = 11.0;
const ARCH_CENTRE: Vec3 = vec3(0.0, -4.6, 0.0);
const ARCH_SEGMENTS: usize = 14;
const ARCH_SEGMENT_LENGTH: f32 = 0.76;
const ARCH_HALF_LENGTH: f32 = 5.32;
const SIGN_HEIGHT: f32 = 1.7;
const LETTER_SPACING: f32 = 1.05;

/// A line through points on a grid that is two wide and four tall.
type Stroke = &'static [[u8; 2]];
type Letter = &'static [Stroke];

const A: Letter = &[&[[0, 0], [1, 4], [2, 0]], &[[0, 1], [2, 1]]];
const E: Letter = &[&[[2, 0], [0, 0], [0, 4], [2, 4]], &[[0, 2], [1, 2]]];
const I: Letter = &[&[[1, 0], [1, 4]]];
const M: Letter = &[&[[0, 0], [0, 4], [1, 2], [2, 4], [2, 0]]];
const R: Letter = &[&[[0, 0], [0, 4], [2, 4], [2, 2], [0, 2], [2, 0]]];
const T: Letter = &[&[[1, 0], [1, 4]], &[[0, 4], [2, 4]]];
const SIGN: [Letter; 7] = [A, I, R, T, I, M, E];

pub fn gate(level: Level) -> Vec<Part> {
    let turned_towers = |outline: &[Vec2]| on_both_towers(Shape::turned(level, outline));
    let walls = turned_towers(&[
        vec2(1.65, -0.5),
        vec2(1.6, 0.9),
        vec2(1.4, 1.0),
        vec2(1.38, 6.4),
        vec2(1.62, 6.7),
        vec2(1.62, 7.2),
    ]);
    let collars =
        turned_towers(&[vec2(1.4, 3.5), vec2(1.48, 3.55), vec2(1.48, 3.85), vec2(1.4, 3.9)]);
    let flagpoles = turned_towers(&[vec2(0.04, 9.8), vec2(0.04, 11.0)]);
    let flag = Shape::prism(&[vec2(0.0, 10.3), vec2(1.3, 10.65), vec2(0.0, 11.0)], -0.02, 0.02, 1);
    let window = Shape::box_at_level(level, vec3(0.0, 5.3, 1.33), vec3(0.24, 0.5, 0.1), 0.09);
    let windows = on_both_towers(around(4, window));

    let signboard = arch_band(0.0, SIGN_HEIGHT, 0.25);
    let lower_trim = arch_band(-0.16, 0.0, 0.34);
    let upper_trim = arch_band(SIGN_HEIGHT, 1.86, 0.34);
    let back_lettering = lettering().rotated(Quat::from_rotation_y(PI));

    let mut parts = tower_roofs();
    parts.extend([
        part(STONE, walls),
        part(TEAL, merge([signboard, collars])),
        part(YELLOW, merge([lower_trim, upper_trim, on_both_towers(flag), flagpoles])),
        part(BULB, merge([back_lettering, lettering(), windows])),
    ]);
    parts
}

fn on_tower(side: f32, shape: Shape) -> Shape {
    shape.translated(Vec3::X * side * TOWER_OFFSET)
}

fn on_both_towers(shape: Shape) -> Shape {
    both_sides(|side| on_tower(side, shape.clone()))
}

fn tower_roofs() -> Vec<Part> {
    let roof = Canopy { radius: 1.95, eaves: 7.2, peak: 10.0 };
    let mut parts = Vec::new();
    for side in [LEFT, RIGHT] {
        for Part { material, shape } in roof.striped(RED, CREAM) {
            parts.push(part(material, on_tower(side, shape)));
        }
    }
    parts
}

/// The point that is `along` the arch from its middle, and `above` its underside.
fn on_arch(along: f32, above: f32) -> Vec3 {
    Quat::from_rotation_z(-along / ARCH_RADIUS) * Vec3::Y * (ARCH_RADIUS + above) + ARCH_CENTRE
}

/// Runs the length of the arch, between two heights above its underside.
fn arch_band(bottom: f32, top: f32, half_depth: f32) -> Shape {
    let edge = |index: usize| index as f32 * ARCH_SEGMENT_LENGTH - ARCH_HALF_LENGTH;
    merge((0..ARCH_SEGMENTS).map(|segment| {
        let left = edge(segment);
        let right = edge(segment + 1);
        let corners = [
            on_arch(left, bottom),
            on_arch(right, bottom),
            on_arch(right, top),
            on_arch(left, top),
        ];
        Shape::prism(&corners.map(Vec3::truncate), -half_depth, half_depth, 1)
    }))
}

/// Lit tubes on the front of the arch.
fn lettering() -> Shape {
    let middle_letter = (SIGN.len() / 2) as f32;
    let mut tubes = Vec::new();
    for (index, letter) in SIGN.iter().enumerate() {
        let along = (index as f32 - middle_letter) * LETTER_SPACING;
        for ends in letter.iter().flat_map(|stroke| stroke.windows(2)) {
            let from = point_of_letter(along, ends[0]);
            let to = point_of_letter(along, ends[1]);
            tubes.push(Shape::tube(from, to, 0.085, 6));
            tubes.push(Shape::sphere(from, 0.09, 6));
            tubes.push(Shape::sphere(to, 0.09, 6));
        }
    }
    merge(tubes)
}

/// A point of the grid of the letter whose middle is so far along the arch.
fn point_of_letter(along: f32, [column, row]: [u8; 2]) -> Vec3 {
    let across = (f32::from(column) - 1.0) * 0.33;
    let above = 0.3 + f32::from(row) * 0.27;
    on_arch(along + across, above) + Vec3::Z * 0.27
}
