//! The tank, whose origin is on the ground; its belt; and the things on its proving ground.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::furniture::turned;
use crate::glb::{Bone, Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, all, around, both_sides};

const WHEELS: usize = 6;
const TREAD_LENGTH: f32 = 0.22;

fn wheel_place(wheel: usize) -> f32 {
    wheel as f32 * 0.7 - 1.75
}

pub fn model() -> Model {
    let lever = [
        (STEEL, Shape::tube(Vec3::ZERO, Vec3::Y * 0.33, 0.014, 8)),
        (RED, Shape::ball(Vec3::Y * 0.35, Vec3::splat(0.04), 12)),
    ];
    Model {
        meshes: vec![hull(), wheel(), Mesh::new("lever", lever), ramp(), log(), wooden_crate()],
        ..Model::default()
    }
}

/// A convex outline of how far aft and how high, drawn out across X.
fn profile(outline: &[(f32, f32)], half_width: f32) -> Shape {
    Shape::prism(
        &outline.iter().map(|&point| point.into()).collect::<Vec<_>>(),
        -half_width,
        half_width,
        1,
    )
    .placed(Quat::from_rotation_y(-PI / 2.0), Vec3::ZERO)
}

fn hull() -> Mesh {
    let body = [
        profile(
            &[(-1.9, 0.55), (2.0, 0.55), (2.5, 1.0), (2.3, 1.55), (-1.5, 1.55), (-2.6, 1.0)],
            0.98,
        ),
        both_sides(|side| Shape::block(vec3(side * 1.25, 1.27, 0.0), vec3(0.32, 0.05, 2.6), 0.045)),
        turned(0, &[(1.02, 1.55), (1.08, 1.8), (0.92, 2.12), (0.7, 2.22), (0.0, 2.22)])
            .at(Vec3::Z * 0.15),
        Shape::block(vec3(0.0, 1.88, -0.95), vec3(0.3, 0.2, 0.2), 0.12),
        Shape::drum(vec3(0.0, 1.88, -1.0), vec3(0.0, 1.98, -2.75), 0.085, 14),
    ];
    let trim = [
        Shape::torus(0.42, 0.05, 24).at(vec3(0.0, 2.25, 0.45)),
        Shape::drum(vec3(0.0, 1.975, -2.65), vec3(0.0, 1.995, -2.95), 0.12, 14),
        both_sides(|side| Shape::ball(vec3(side * 1.02, 1.86, 0.15), vec3(0.06, 0.17, 0.17), 12)),
    ];
    let dark = [
        turned(0, &[(0.4, 2.23), (0.0, 2.23)]).at(Vec3::Z * 0.45),
        all((0..6).map(|slat| {
            Shape::cuboid(vec3(0.0, 1.56, 1.45 + 0.13 * slat as f32), vec3(0.65, 0.02, 0.04))
        })),
        both_sides(|side| {
            Shape::pipe(&[vec3(side * 0.75, 1.3, 2.4), vec3(side * 0.75, 1.85, 2.45)], 0.06)
        }),
    ];
    let stowage =
        both_sides(|side| Shape::block(vec3(side * 1.25, 1.45, 1.2), vec3(0.22, 0.14, 0.55), 0.04));
    let lamps = both_sides(|side| Shape::ball(vec3(side * 1.2, 1.43, -2.3), Vec3::splat(0.12), 10));
    Mesh::new(
        "tank",
        [
            (PAINT, all(body)),
            (YELLOW, all(trim)),
            (CHARCOAL, all(dark)),
            (DECK, stowage),
            (BULB, lamps),
        ],
    )
}

/// One in radius, about X.
fn wheel() -> Mesh {
    let across = |shape: Shape| shape.placed(Quat::from_rotation_z(PI / 2.0), Vec3::ZERO);
    let drum = |half: f32, radius, sides| {
        Shape::creased_lathe(
            &[vec2(0.0, -half), vec2(radius, -half), vec2(radius, half), vec2(0.0, half)],
            sides,
        )
    };
    let holes = around(5, |_| drum(0.215, 0.14, 6).at(Vec3::X * 0.52));
    Mesh::new(
        "road_wheel",
        [
            (CHARCOAL, across(all([drum(0.18, 1.0, 16), holes]))),
            (PAINT, across(drum(0.2, 0.8, 14))),
            (YELLOW, across(drum(0.24, 0.2, 8))),
        ],
    )
}

/// One continuous band, with a bone for the hull and one under each road wheel.
pub fn belt() -> Model {
    let end = |z: f32, from: f32| {
        (0..7).map(move |step| vec2(z, 0.82) + Vec2::from_angle(from + 0.39 * step as f32) * 0.34)
    };
    let bottom = (0..2 * WHEELS - 1).map(|half| vec2(wheel_place(0) + 0.35 * half as f32, 0.0));
    let line: Vec<Vec2> = [vec2(-1.98, 0.06)]
        .into_iter()
        .chain(bottom)
        .chain([vec2(1.98, 0.06)])
        .chain(end(2.35, -0.77))
        .chain(end(-2.35, PI / 2.0))
        .collect();
    let at = |index: usize| line[index % line.len()];
    let along =
        |index: usize| (0..index).map(|before| at(before).distance(at(before + 1))).sum::<f32>();
    let treads = (along(line.len()) / TREAD_LENGTH).round();
    let section = [vec2(-0.27, 0.0), vec2(0.27, 0.0), vec2(0.27, -0.06), vec2(-0.27, -0.06)];
    let face = |face: usize| {
        let (from, to) = (section[face], section[(face + 1) % 4]);
        let mut strip = Shape::grid(1, line.len(), |column, row| {
            let outward = -(at(row + 1) - at(row + line.len() - 1)).normalize().perp();
            let spatial = |offset: Vec2| vec3(offset.x, outward.y * offset.y, outward.x * offset.y);
            (
                vec3(0.0, at(row).y, at(row).x) + spatial([from, to][column]),
                spatial((to - from).perp()),
            )
        });
        for (index, vertex) in strip.vertices.iter_mut().enumerate() {
            let (row, wheel) = (
                index / 2,
                ((at(index / 2).x - wheel_place(0)) / 0.7 * 2.0).round().clamp(0.0, 10.0) as u8,
            );
            vertex.tread = along(row) / along(line.len()) * treads;
            vertex.skin = if at(row).y < 0.1 {
                ([1 + wheel / 2, 2 + wheel / 2], f32::from(wheel % 2) / 2.0)
            } else {
                ([0, 0], 0.0)
            };
        }
        strip
    };
    let wheels = (0..WHEELS).map(|wheel| Bone {
        name: format!("wheel.{wheel}"),
        position: Vec3::Z * wheel_place(wheel),
        parent: Some(0),
    });
    let bones = [Bone { name: "hull".into(), position: Vec3::ZERO, parent: None }]
        .into_iter()
        .chain(wheels)
        .collect();
    Model {
        meshes: vec![Mesh::new("belt", [(TREAD, all((0..4).map(face)))])],
        bones,
        clips: Vec::new(),
    }
}

fn ramp() -> Mesh {
    let outline = [(-5.6, -0.3), (5.6, -0.3), (1.0, 1.3), (-1.0, 1.3)];
    let kerbs = both_sides(|side| profile(&outline, 0.1).at(vec3(side * 2.5, 0.06, 0.0)));
    Mesh::new("ramp", [(CONCRETE, profile(&outline, 2.5)), (YELLOW, kerbs)])
}

fn log() -> Mesh {
    let length = |half: f32, radius| Shape::drum(Vec3::X * -half, Vec3::X * half, radius, 12);
    Mesh::new("log", [(BARK, length(3.0, 0.3)), (DECK, length(3.02, 0.24))])
}

fn wooden_crate() -> Mesh {
    let edges = (0..12).map(|edge| {
        let (mut centre, mut half) = (Vec3::ZERO, Vec3::splat(0.06));
        (centre[(edge + 1) % 3], centre[(edge + 2) % 3], half[edge % 3]) =
            ([-0.49, 0.49][edge / 3 % 2], [-0.49, 0.49][edge / 6], 0.549);
        Shape::cuboid(centre, half)
    });
    Mesh::new("crate", [(DECK, Shape::cuboid(Vec3::ZERO, Vec3::splat(0.52))), (BARK, all(edges))])
}
