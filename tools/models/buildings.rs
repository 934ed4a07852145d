//! Stalls, the fountain and the gate. Each stands on its origin, with its front toward +Z.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec2, vec3};

use crate::furniture::{canopy, turned};
use crate::glb::{Mesh, Model, Parts};
use crate::materials::*;
use crate::shape::{Shape, all, around, block, both_sides};

pub fn model() -> Model {
    let meshes = [
        Mesh::levels("snacks", snacks),
        Mesh::levels("ices", ices),
        Mesh::levels("fountain", fountain),
        Mesh::levels("gate", gate),
    ];
    Model { meshes: meshes.into_iter().flatten().collect(), ..Model::default() }
}

fn bulb(place: Vec3, radius: f32) -> Shape {
    Shape::ball(place, Vec3::splat(radius), 6)
}

/// A hut with a striped awning, and a burger on its roof.
fn snacks(level: usize) -> Parts {
    let block = |centre, half| block(level, centre, half, 0.04);
    let walls = [
        block(vec3(0.0, 0.35, 0.0), vec3(2.0, 0.65, 1.3)),
        block(vec3(0.0, 1.8, -0.7), vec3(2.0, 0.85, 0.6)),
        both_sides(|side| block(vec3(side * 1.9, 1.8, 1.2), vec3(0.1, 0.85, 0.1))),
    ];
    let stripe = |index: usize| {
        let slope = Shape::cuboid(Vec3::ZERO, vec3(0.22, 0.02, 0.62))
            .placed(Quat::from_rotation_x(0.38), vec3(0.0, 2.5, 1.82));
        all([slope, Shape::cuboid(vec3(0.0, 2.18, 2.39), vec3(0.22, 0.1, 0.015))])
            .at(Vec3::X * (index as f32 * 0.44 - 1.98))
    };
    let layer = |y: f32, radius: f32, half: f32| {
        Shape::ball(Vec3::Y * y, vec3(radius, half, radius), [20, 12, 8][level])
    };
    let jars = [-1.3, -1.05, 1.2].map(|x| {
        turned(level.max(1), &[(0.07, 1.08), (0.07, 1.3), (0.0, 1.42)]).at(vec3(x, 0.0, 1.25))
    });
    vec![
        (PAINT, all(walls.into_iter().chain((0..10).step_by(2).map(stripe)))),
        (
            CREAM,
            all((1..10)
                .step_by(2)
                .map(stripe)
                .chain([block(Vec3::Y * 2.78, vec3(2.2, 0.14, 1.5))])),
        ),
        (
            DECK,
            all([
                block(vec3(0.0, 1.04, 1.15), vec3(2.1, 0.05, 0.4)),
                layer(3.15, 1.0, 0.26),
                layer(3.9, 1.05, 0.55),
            ]),
        ),
        (SOIL, layer(3.42, 1.1, 0.18)),
        (LEAF, layer(3.62, 1.16, 0.09).lumpy(0.04, 0.2)),
        (
            YELLOW,
            all(jars.into_iter().chain([Shape::cuboid(Vec3::Y * 3.54, vec3(0.85, 0.02, 0.85))])),
        ),
        (
            CHARCOAL,
            both_sides(|side| Shape::cuboid(vec3(side * 0.9, 1.85, -0.09), vec3(0.6, 0.38, 0.02))),
        ),
        (BULB, all((0..9).map(|index| bulb(vec3(index as f32 * 0.5 - 2.0, 2.0, 2.36), 0.06)))),
    ]
}

/// A round kiosk under a cornet.
fn ices(level: usize) -> Parts {
    let scoop =
        |place, radius| Shape::ball(place, Vec3::splat(radius), [14, 8, 6][level]).lumpy(0.02, 0.2);
    let posts = around(6, |_| Shape::tube(vec3(1.3, 1.0, 0.0), vec3(1.3, 2.6, 0.0), 0.05, 6));
    let kiosk = vec![
        (PAINT, turned(level, &[(1.4, -0.3), (1.4, 1.0)])),
        (
            CREAM,
            all([
                turned(level, &[(1.4, 0.98), (1.62, 1.0), (1.62, 1.08), (0.0, 1.08)]),
                turned(level, &[(0.55, 1.0), (0.55, 2.9)]),
                posts,
                scoop(vec3(0.05, 4.95, 0.0), 0.36),
            ]),
        ),
        (DECK, turned(level, &[(0.06, 3.1), (0.42, 4.3), (0.0, 4.3)])),
        (PINK, scoop(Vec3::Y * 4.45, 0.47)),
        (BULB, around(12, |_| bulb(vec3(1.9, 2.25, 0.0), 0.06))),
    ];
    [canopy([PAINT, CREAM], 2.0, 2.5, 3.35), kiosk].concat()
}

fn fountain(level: usize) -> Parts {
    let basin = turned(
        level,
        &[(4.0, -0.3), (4.0, 0.45), (4.15, 0.5), (4.15, 0.65), (3.65, 0.65), (3.65, 0.3)],
    );
    let stem = turned(
        level,
        &[
            (0.8, 0.3),
            (0.4, 0.8),
            (0.35, 1.4),
            (1.6, 1.8),
            (1.7, 1.98),
            (1.5, 1.98),
            (0.25, 1.9),
            (0.18, 2.6),
            (0.75, 2.85),
            (0.78, 2.97),
            (0.0, 2.92),
        ],
    );
    let jet = |from: Vec3, reach: f32, fall: f32| {
        let point = |step: usize| {
            from + vec3(
                reach * step as f32 / 5.0,
                fall * (step as f32 / 5.0) * (0.5 - 1.5 * step as f32 / 5.0),
                0.0,
            )
        };
        all((0..5).map(|step| Shape::tube(point(step), point(step + 1), 0.035, 4)))
    };
    let jets = [
        around(12, |_| jet(vec3(1.65, 1.95, 0.0), 1.1, 1.5)),
        around(8, |_| jet(vec3(0.72, 2.95, 0.0), 0.55, 1.0)),
        turned(level, &[(0.1, 2.9), (0.06, 3.5), (0.0, 3.65)]),
    ];
    vec![
        (STONE, all([basin, stem])),
        (
            WATER,
            all([
                turned(level, &[(3.65, 0.48), (0.0, 0.48)]),
                turned(level, &[(1.52, 1.96), (0.0, 1.96)]),
            ]),
        ),
        (SPRAY, all(jets)),
        (BULB, around(12, |_| bulb(vec3(3.4, 0.5, 0.0), 0.09))),
    ]
}

/// Strokes for each letter of the park's sign, on a grid two wide and four tall.
const LETTERS: [&[&[(i8, i8)]]; 7] = [
    &[&[(0, 0), (1, 4), (2, 0)], &[(0, 1), (2, 1)]],
    &[&[(1, 0), (1, 4)]],
    &[&[(0, 0), (0, 4), (2, 4), (2, 2), (0, 2), (2, 0)]],
    &[&[(1, 0), (1, 4)], &[(0, 4), (2, 4)]],
    &[&[(1, 0), (1, 4)]],
    &[&[(0, 0), (0, 4), (1, 2), (2, 4), (2, 0)]],
    &[&[(2, 0), (0, 0), (0, 4), (2, 4)], &[(0, 2), (1, 2)]],
];

fn on_arch(x: f32, y: f32) -> Vec3 {
    Quat::from_rotation_z(-x / 11.0) * Vec3::Y * (11.0 + y) + Vec3::Y * -4.6
}

fn lettering() -> Shape {
    all(LETTERS.iter().enumerate().flat_map(|(index, strokes)| {
        let point = move |&(x, y): &(i8, i8)| {
            on_arch(
                (index as f32 - 3.0) * 1.05 + (f32::from(x) - 1.0) * 0.33,
                0.3 + f32::from(y) * 0.27,
            ) + Vec3::Z * 0.27
        };
        strokes.iter().flat_map(|stroke| stroke.windows(2)).map(move |ends| {
            all([
                Shape::tube(point(&ends[0]), point(&ends[1]), 0.085, 6),
                bulb(point(&ends[0]), 0.09),
                bulb(point(&ends[1]), 0.09),
            ])
        })
    }))
}

/// Two towers, and an arch that says AIRTIME on both sides.
fn gate(level: usize) -> Parts {
    let towers =
        |outline: &[(f32, f32)]| both_sides(|side| turned(level, outline).at(Vec3::X * side * 6.2));
    let band = |low: f32, high: f32, depth: f32| {
        all((0..14).map(|step| {
            let [left, right] = [step, step + 1].map(|step| step as f32 * 0.76 - 5.32);
            Shape::prism(
                &[(left, low), (right, low), (right, high), (left, high)]
                    .map(|(x, y)| on_arch(x, y).truncate()),
                -depth,
                depth,
                1,
            )
        }))
    };
    let flag = |side: f32| {
        Shape::prism(&[vec2(0.0, 10.3), vec2(1.3, 10.65), vec2(0.0, 11.0)], -0.02, 0.02, 1)
            .at(Vec3::X * side * 6.2)
    };
    let windows = both_sides(|side| {
        around(4, |_| block(level, vec3(0.0, 5.3, 1.33), vec3(0.24, 0.5, 0.1), 0.09))
            .at(Vec3::X * side * 6.2)
    });
    let roofs = [-6.2, 6.2].into_iter().flat_map(|x| {
        canopy([RED, CREAM], 1.95, 7.2, 10.0)
            .into_iter()
            .map(move |(material, shape)| (material, shape.at(Vec3::X * x)))
    });
    let parts = [
        (
            STONE,
            towers(&[(1.65, -0.5), (1.6, 0.9), (1.4, 1.0), (1.38, 6.4), (1.62, 6.7), (1.62, 7.2)]),
        ),
        (
            TEAL,
            all([
                band(0.0, 1.7, 0.25),
                towers(&[(1.4, 3.5), (1.48, 3.55), (1.48, 3.85), (1.4, 3.9)]),
            ]),
        ),
        (
            YELLOW,
            all([
                band(-0.16, 0.0, 0.34),
                band(1.7, 1.86, 0.34),
                both_sides(flag),
                towers(&[(0.04, 9.8), (0.04, 11.0)]),
            ]),
        ),
        (
            BULB,
            all([lettering().placed(Quat::from_rotation_y(PI), Vec3::ZERO), lettering(), windows]),
        ),
    ];
    roofs.chain(parts).collect()
}
