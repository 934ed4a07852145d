//! A gull with a glide and a wingbeat, the saddle for one seven times the size, and their roost.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use crate::furniture::{canopy, turned};
use crate::glb::{Bone, Clip, Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, all, around, both_sides};

const SHOULDER: f32 = 0.06;
const WRIST: f32 = 0.33;

pub fn model() -> Model {
    let mut bones = vec![Bone { name: "body".into(), position: Vec3::ZERO, parent: None }];
    for (name, side) in [("left", -1.0), ("right", 1.0)] {
        let shoulder = bones.len();
        bones.push(Bone {
            name: format!("wing.{name}"),
            position: vec3(side * SHOULDER, 0.03, 0.0),
            parent: Some(0),
        });
        bones.push(Bone {
            name: format!("tip.{name}"),
            position: vec3(side * WRIST, 0.03, 0.0),
            parent: Some(shoulder),
        });
    }
    let glide = |bone: &str, phase: f32| wings(bone, 0.16 + 0.03 * phase.sin(), -0.26);
    let flap =
        |bone: &str, phase: f32| wings(bone, 0.1 + 0.55 * phase.sin(), -0.15 - 0.45 * phase.cos());
    Model {
        meshes: vec![gull()],
        bones,
        clips: vec![
            Clip { name: "glide", seconds: 2.4, pose: glide },
            Clip { name: "flap", seconds: 0.4, pose: flap },
        ],
    }
}

fn wings(bone: &str, raised: f32, tip: f32) -> Quat {
    let Some((part, side)) = bone.split_once('.') else { return Quat::IDENTITY };
    Quat::from_rotation_z(
        if part == "wing" { raised } else { tip } * if side == "left" { -1.0 } else { 1.0 },
    )
}

fn oval(count: usize, point: impl Fn(Vec2) -> Vec3) -> Vec<Vec3> {
    (0..count).map(|index| point(Vec2::from_angle(TAU * index as f32 / count as f32))).collect()
}

/// Each rib is how far out, how far aft its middle is, and half its chord.
fn wing(side: f32, ribs: &[(f32, f32, f32)]) -> Shape {
    let rib = |&(x, z, chord): &(f32, f32, f32)| {
        oval(8, |round| vec3(side * x, 0.03 + round.y * chord * 0.11, z + round.x * chord))
    };
    let shoulder = if side < 0.0 { 1 } else { 3 };
    Shape::loft(&ribs.iter().map(rib).collect::<Vec<_>>()).skinned(|at| match at.x.abs() {
        ..SHOULDER => ([0, 0], 0.0),
        out if out < WRIST - 0.01 => ([shoulder, 0], 0.0),
        out if out < WRIST + 0.01 => ([shoulder, shoulder + 1], 0.5),
        _ => ([shoulder + 1, 0], 0.0),
    })
}

fn gull() -> Mesh {
    // How far aft, how high, and the two radii.
    let sections = [
        (-0.315, 0.045, 0.012, 0.012),
        (-0.29, 0.05, 0.034, 0.036),
        (-0.25, 0.05, 0.043, 0.045),
        (-0.19, 0.03, 0.044, 0.05),
        (-0.1, 0.0, 0.068, 0.072),
        (0.0, 0.0, 0.075, 0.076),
        (0.12, 0.005, 0.055, 0.05),
        (0.22, 0.015, 0.045, 0.018),
        (0.33, 0.02, 0.08, 0.002),
    ];
    let body =
        Shape::loft(&sections.map(|(z, y, wide, tall)| {
            oval(14, |round| vec3(round.x * wide, y + round.y * tall, z))
        }));
    let beak = Shape::loft(
        &[(-0.3, 0.046, 0.014), (-0.35, 0.042, 0.011), (-0.375, 0.032, 0.001)]
            .map(|(z, y, radius)| oval(8, |round| vec3(round.x * radius, y + round.y * radius, z))),
    );
    let ribs = [
        (0.03, 0.0, 0.1),
        (0.12, 0.0, 0.105),
        (0.25, -0.02, 0.095),
        (WRIST, -0.03, 0.088),
        (0.44, 0.0, 0.072),
        (0.54, 0.04, 0.055),
        (0.63, 0.085, 0.032),
        (0.7, 0.135, 0.003),
    ];
    let eyes =
        both_sides(|side| Shape::ball(vec3(side * 0.033, 0.065, -0.275), Vec3::splat(0.007), 8));
    Mesh::new(
        "gull",
        [
            (FEATHER, body),
            (YELLOW, beak),
            (WING, both_sides(|side| wing(side, &ribs[..6]))),
            (CHARCOAL, all([eyes, both_sides(|side| wing(side, &ribs[5..]))])),
        ],
    )
}

pub fn saddle() -> Mesh {
    let seat = [
        Shape::block(vec3(0.0, 0.54, 0.3), vec3(0.3, 0.07, 0.42), 0.065),
        Shape::block(vec3(0.0, 0.74, 0.7), vec3(0.28, 0.22, 0.06), 0.055),
    ];
    let handle = Shape::pipe(
        &[
            vec3(-0.22, 0.5, -0.25),
            vec3(-0.2, 0.92, -0.3),
            vec3(0.2, 0.92, -0.3),
            vec3(0.22, 0.5, -0.25),
        ],
        0.022,
    );
    let girth = Shape::torus(0.535, 0.035, 24).placed(Quat::from_rotation_x(TAU / 4.0), Vec3::ZERO);
    Mesh::new("saddle", [(PAINT, all(seat)), (STEEL, handle), (BARK, girth)])
}

/// A little lighthouse.
pub fn roost() -> Mesh {
    let band = |index: usize| {
        turned(0, &[index, index + 1].map(|edge| (1.9 - 0.13 * edge as f32, 1.7 * edge as f32)))
    };
    let gallery = [
        turned(0, &[(1.25, 8.3), (2.0, 8.6), (2.0, 8.75), (0.0, 8.75)]),
        Shape::torus(1.9, 0.04, 24).at(Vec3::Y * 9.6),
        around(12, |_| Shape::tube(vec3(1.9, 8.7, 0.0), vec3(1.9, 9.6, 0.0), 0.03, 4)),
    ];
    let parts = [
        (STONE, turned(0, &[(2.4, -1.0), (2.3, 0.4), (0.0, 0.4)])),
        (CREAM, all([0, 2, 4].map(band))),
        (PAINT, all([1, 3].map(band))),
        (
            IRON,
            all(gallery.into_iter().chain([Shape::block(
                vec3(0.0, 1.3, 1.72),
                vec3(0.45, 0.95, 0.15),
                0.12,
            )])),
        ),
        (BULB, turned(0, &[(0.85, 8.75), (0.85, 10.2)])),
    ];
    Mesh::new("roost", parts.into_iter().chain(canopy([PAINT, PAINT], 1.25, 10.3, 11.4)))
}
