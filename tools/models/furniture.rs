//! The small things along a path. Each stands on its origin, with its front toward +Z.

use glam::{Quat, Vec3, vec2, vec3};

use crate::glb::{Mesh, Model, Parts};
use crate::materials::*;
use crate::nature::flowers;
use crate::shape::{Shape, all, around, block, both_sides};

pub fn model() -> Model {
    let meshes = [
        Mesh::levels("lamp", lamp),
        Mesh::levels("bench", bench),
        Mesh::levels("fence", fence),
        Mesh::levels("bin", bin),
        Mesh::levels("table", table),
        Mesh::levels("planter", planter),
        Mesh::levels("steps", |_| steps()),
    ];
    Model { meshes: meshes.into_iter().flatten().collect(), ..Model::default() }
}

/// An outline of radii and heights, spun with creases.
pub fn turned(level: usize, outline: &[(f32, f32)]) -> Shape {
    let widest = outline.iter().map(|point| point.0).fold(0.0, f32::max);
    let sides = [12, 8, 4][level] * if widest > 1.0 { 2 } else { 1 };
    Shape::creased_lathe(&outline.iter().map(|&point| point.into()).collect::<Vec<_>>(), sides)
}

/// A cone of gores in two materials, with a short valance.
pub fn canopy(materials: [Material; 2], radius: f32, base: f32, top: f32) -> Parts {
    const GORES: usize = 12;
    let gore = |index: usize| {
        let outline = [
            vec2(0.0, top - 0.05),
            vec2(radius - 0.02, base - 0.16),
            vec2(radius, base - 0.16),
            vec2(radius, base),
            vec2(0.0, top),
        ];
        all(outline.windows(2).map(|edge| {
            Shape::grid(1, 1, |side, row| {
                let (spin, along) = (
                    Quat::from_rotation_y(
                        std::f32::consts::TAU * (index + side) as f32 / GORES as f32,
                    ),
                    edge[1] - edge[0],
                );
                (spin * edge[row].extend(0.0), spin * vec3(along.y, -along.x, 0.0))
            })
        }))
    };
    (0..2).map(|which| (materials[which], all((which..GORES).step_by(2).map(gore)))).collect()
}

fn lamp(level: usize) -> Parts {
    let post = turned(
        level,
        &[
            (0.2, -0.2),
            (0.17, 0.2),
            (0.1, 0.3),
            (0.085, 0.95),
            (0.05, 1.05),
            (0.045, 3.25),
            (0.15, 3.4),
            (0.0, 3.4),
        ],
    );
    let cap = turned(level, &[(0.0, 3.88), (0.33, 3.88), (0.08, 4.1), (0.0, 4.3)]);
    vec![(IRON, all([post, cap])), (BULB, turned(level, &[(0.14, 3.4), (0.26, 3.88)]))]
}

fn bench(level: usize) -> Parts {
    let seat = [0.0, 1.0, 2.0]
        .map(|slat| Shape::cuboid(vec3(0.0, 0.45, 0.2 - 0.15 * slat), vec3(0.9, 0.02, 0.062)));
    let back =
        [0.62, 0.8].map(|y| Shape::cuboid(vec3(0.0, y, -0.13 - 0.15 * y), vec3(0.9, 0.07, 0.018)));
    let frame = both_sides(|side| {
        let at = |y, z| vec3(side * 0.76, y, z);
        let bars = [
            (at(-0.1, 0.25), at(0.64, 0.22)),
            (at(-0.1, -0.2), at(0.86, -0.29)),
            (at(0.64, 0.24), at(0.64, -0.26)),
            (at(0.41, 0.24), at(0.41, -0.24)),
        ];
        all(bars
            .into_iter()
            .take([4, 4, 2][level])
            .map(|(from, to)| Shape::tube(from, to, 0.028, [8, 4, 3][level])))
    });
    vec![(DECK, all(seat.into_iter().chain(back))), (IRON, frame)]
}

fn fence(level: usize) -> Parts {
    let count = [12, 12, 4][level];
    let picket = |index: usize| {
        let (x, half) = (3.0 * (index as f32 + 0.5) / count as f32 - 1.5, 0.75 / count as f32);
        Shape::prism(
            &[
                vec2(x - half, -0.2),
                vec2(x + half, -0.2),
                vec2(x + half, 1.0),
                vec2(x, 1.1),
                vec2(x - half, 1.0),
            ],
            -0.04,
            -0.015,
            1,
        )
    };
    let rails = [0.3, 0.8].map(|y| Shape::cuboid(Vec3::Y * y, vec3(1.5, 0.04, 0.02)));
    vec![(CREAM, all((0..count).map(picket).chain(rails)))]
}

fn bin(level: usize) -> Parts {
    vec![
        (
            IRON,
            all([
                turned(level, &[(0.22, -0.1), (0.28, 0.72)]),
                turned(level, &[(0.0, 0.86), (0.3, 0.86), (0.2, 0.98), (0.0, 1.02)]),
            ]),
        ),
        (CHARCOAL, turned(level, &[(0.23, 0.7), (0.23, 0.86)])),
        (YELLOW, turned(level, &[(0.29, 0.66), (0.29, 0.74), (0.2, 0.74)])),
    ]
}

fn table(level: usize) -> Parts {
    let stool = |_| {
        turned(level.max(1), &[(0.04, -0.1), (0.04, 0.42), (0.19, 0.42), (0.19, 0.47), (0.0, 0.47)])
            .at(Vec3::X * 1.0)
    };
    let top = turned(level, &[(0.0, 0.72), (0.62, 0.72), (0.62, 0.77), (0.0, 0.77)]);
    let pole = turned(level, &[(0.25, -0.1), (0.25, 0.05), (0.03, 0.1), (0.03, 2.72), (0.0, 2.8)]);
    [
        canopy([PAINT, CREAM], 1.5, 2.2, 2.65),
        vec![(DECK, all([top, around(4, stool)])), (IRON, pole)],
    ]
    .concat()
}

fn planter(level: usize) -> Parts {
    let wall = turned(
        level,
        &[(1.42, -0.2), (1.42, 0.4), (1.52, 0.42), (1.52, 0.54), (1.3, 0.54), (1.3, 0.45)],
    );
    [
        flowers(level, 1.25, 0.5),
        vec![(STONE, wall), (SOIL, turned(level, &[(1.3, 0.46), (0.0, 0.46)]))],
    ]
    .concat()
}

/// They rise from the front to the height of a new station's platform.
fn steps() -> Parts {
    const COUNT: usize = 14;
    let at = |share: f32| vec3(0.0, 2.72 * share, 2.4 - 4.8 * share);
    let treads = (1..=COUNT).map(|step| {
        block(
            1,
            at(step as f32 / COUNT as f32) + vec3(0.0, -0.04, 0.17),
            vec3(1.1, 0.04, 0.19),
            0.0,
        )
    });
    let sides = both_sides(|side| {
        let rail = |share: f32, above: f32| at(share) + vec3(side * 1.13, above, 0.0);
        let posts = [0.0, 0.33, 0.66, 1.0]
            .map(|share| Shape::tube(rail(share, 0.0).with_y(-0.2), rail(share, 1.0), 0.04, 6));
        all(posts.into_iter().chain([
            Shape::beam(rail(0.0, 0.0), rail(1.0, 0.0), 0.07),
            Shape::tube(rail(0.0, 1.0), rail(1.0, 1.0), 0.04, 6),
        ]))
    });
    vec![(DECK, all(treads)), (CREAM, sides)]
}
