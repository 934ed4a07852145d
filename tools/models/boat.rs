//! The speedboat, whose origin is amidships on the waterline; its dock; and a course's marker.

use glam::{Quat, Vec3, vec3};

use crate::furniture::turned;
use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, all, both_sides};

pub fn model() -> Model {
    Model { meshes: vec![boat(), dock(), buoy()], ..Model::default() }
}

/// How far aft, the half beam, and the heights of the keel and the gunwale.
const FRAMES: [(f32, f32, f32, f32); 7] = [
    (-2.55, 0.02, 0.5, 0.62),
    (-2.2, 0.3, 0.1, 0.6),
    (-1.6, 0.62, -0.2, 0.57),
    (-0.8, 0.86, -0.32, 0.53),
    (0.0, 0.93, -0.34, 0.5),
    (1.3, 0.92, -0.32, 0.47),
    (2.1, 0.84, -0.28, 0.45),
];

fn hull() -> Shape {
    let frame = |&(z, beam, keel, top): &(f32, f32, f32, f32)| {
        let side = [
            (0.45, keel + 0.1),
            (0.85, keel + (top - keel) * 0.4),
            (1.0, top - 0.03),
            (0.97, top),
            (0.6, top + 0.02),
        ];
        let half = |sign: f32| side.map(|(share, y)| vec3(sign * beam * share, y, z));
        [vec3(0.0, keel, z)]
            .into_iter()
            .chain(half(1.0))
            .chain(half(-1.0).into_iter().rev())
            .collect::<Vec<_>>()
    };
    let transom = Shape::block(vec3(0.0, 0.14, 2.06), vec3(0.76, 0.33, 0.07), 0.06);
    all([Shape::loft(&FRAMES.iter().map(frame).collect::<Vec<_>>()), transom])
}

fn deck() -> Shape {
    let plank = |&(z, beam, _, top): &(f32, f32, f32, f32)| {
        [
            (-0.72, 0.055),
            (-0.4, 0.095),
            (0.0, 0.11),
            (0.4, 0.095),
            (0.72, 0.055),
            (0.72, 0.0),
            (-0.72, 0.0),
        ]
        .map(|(x, y)| vec3(x * beam, top + y, z))
        .to_vec()
    };
    all([
        Shape::loft(&FRAMES[..5].iter().map(plank).collect::<Vec<_>>()),
        Shape::block(vec3(0.0, 0.62, -0.13), vec3(0.66, 0.12, 0.1), 0.07),
        Shape::block(vec3(0.0, 0.5, 1.6), vec3(0.68, 0.04, 0.45), 0.03),
    ])
}

fn boat() -> Mesh {
    let rail = |side: f32| {
        Shape::pipe(&FRAMES.map(|(z, beam, _, top)| vec3(side * beam, top - 0.02, z)), 0.035)
    };
    let seats = both_sides(|side| {
        let back = Shape::block(Vec3::ZERO, vec3(0.28, 0.26, 0.07), 0.06)
            .placed(Quat::from_rotation_x(0.2), vec3(side * 0.36, 0.74, 0.92));
        all([back, Shape::block(vec3(side * 0.36, 0.53, 0.6), vec3(0.28, 0.05, 0.28), 0.045)])
    });
    let screen = |side: f32| {
        Shape::pipe(
            &[
                vec3(side * 0.8, 0.52, 0.25),
                vec3(side * 0.66, 0.84, -0.12),
                vec3(side * 0.3, 0.87, -0.3),
                vec3(0.0, 0.87, -0.33),
                vec3(0.0, 0.6, -0.62),
            ],
            0.016,
        )
    };
    let helm = all([
        Shape::torus(0.15, 0.018, 20),
        Shape::tube(Vec3::X * -0.15, Vec3::X * 0.15, 0.012, 6),
        Shape::tube(Vec3::ZERO, Vec3::Y * -0.2, 0.02, 6),
    ]);
    let dials = all([-0.35, -0.15, 0.05]
        .map(|x| Shape::drum(vec3(x, 0.66, -0.05), vec3(x, 0.675, -0.01), 0.05, 12)));
    let engine = [
        Shape::block(vec3(0.0, 0.72, 2.25), vec3(0.2, 0.22, 0.3), 0.12),
        Shape::block(vec3(0.0, 0.0, 2.28), vec3(0.05, 0.6, 0.12), 0.045),
    ];
    Mesh::new(
        "boat",
        [
            (PAINT, hull()),
            (DECK, deck()),
            (CREAM, all([both_sides(rail), seats])),
            (STEEL, both_sides(screen)),
            (
                CHARCOAL,
                all(engine.into_iter().chain([
                    helm.placed(Quat::from_rotation_x(1.1), vec3(0.36, 0.76, 0.1)),
                    Shape::cuboid(vec3(0.0, 0.5, 0.55), vec3(0.7, 0.02, 0.6)),
                ])),
            ),
            (BULB, dials),
        ],
    )
}

/// Its origin is on the water, at the shore.
fn dock() -> Mesh {
    let planks = (0..40).map(|plank| {
        Shape::cuboid(vec3(0.0, 0.72, 4.0 - 0.4 * plank as f32), vec3(1.1, 0.035, 0.18))
    });
    let pile = |z: f32| {
        both_sides(|side| {
            Shape::drum(vec3(side * 1.1, -5.0, z), vec3(side * 1.1, 1.25, z), 0.11, 8)
        })
    };
    let buoy =
        Shape::torus(0.28, 0.07, 16).placed(Quat::from_rotation_z(1.57), vec3(1.28, 0.95, -3.5));
    let lanterns =
        both_sides(|side| Shape::ball(vec3(side * 1.1, 1.36, -11.5), Vec3::splat(0.13), 8));
    Mesh::new(
        "dock",
        [
            (DECK, all(planks)),
            (BARK, all([0.5, -3.5, -7.5, -11.5].map(pile))),
            (PAINT, buoy),
            (BULB, lanterns),
        ],
    )
}

fn buoy() -> Mesh {
    Mesh::new(
        "buoy",
        [
            (
                PAINT,
                all([
                    turned(0, &[(0.4, -0.3), (0.5, 0.15), (0.4, 0.3), (0.28, 0.8)]),
                    turned(0, &[(0.19, 1.2), (0.08, 1.7)]),
                ]),
            ),
            (CREAM, turned(0, &[(0.28, 0.8), (0.19, 1.2)])),
            (BULB, Shape::ball(Vec3::Y * 1.78, Vec3::splat(0.14), 8)),
        ],
    )
}
