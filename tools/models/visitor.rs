//! A visitor, who stands on the origin and faces -Z, with an idle and a walk.

use glam::{Quat, Vec3, vec2, vec3};

use crate::glb::{Bone, Clip, Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, all, both_sides};

const HIPS: u8 = 0;
const CHEST: u8 = 1;
const HEAD: u8 = 2;

/// The first of one side's bones: the arm, forearm, thigh and shin.
fn limbs(side: f32) -> u8 {
    if side < 0.0 { 3 } else { 7 }
}

pub fn model() -> Model {
    let bone = |name: &str, position, parent: Option<u8>| Bone {
        name: name.into(),
        position,
        parent: parent.map(usize::from),
    };
    let mut bones = vec![
        bone("hips", Vec3::Y * 0.88, None),
        bone("chest", Vec3::Y * 1.0, Some(HIPS)),
        bone("head", Vec3::Y * 1.42, Some(CHEST)),
    ];
    for (name, side) in [("left", -1.0), ("right", 1.0)] {
        let joints = [
            ("arm", 0.24, 1.33, CHEST),
            ("forearm", 0.24, 1.07, limbs(side)),
            ("thigh", 0.1, 0.86, HIPS),
            ("shin", 0.1, 0.48, limbs(side) + 2),
        ];
        bones.extend(joints.map(|(part, x, y, parent)| {
            bone(&format!("{part}.{name}"), vec3(side * x, y, 0.0), Some(parent))
        }));
    }
    let clips = vec![
        Clip { name: "idle", seconds: 4.0, pose: idle },
        Clip { name: "walk", seconds: 1.0, pose: walk },
    ];
    Model { meshes: vec![body()], bones, clips }
}

fn on(bone: u8, shape: Shape) -> Shape {
    shape.skinned(|_| ([bone, 0], 0.0))
}

/// A rounded limb from one height down to another, which bends at `joint` from `bone` to the next.
fn limb(bone: u8, x: f32, [top, joint, bottom]: [f32; 3], radius: f32) -> Shape {
    let outline = [
        (0.0, bottom - 0.02),
        (0.75, bottom),
        (0.85, joint - 0.07),
        (0.9, joint),
        (0.95, joint + 0.07),
        (1.0, top),
        (0.7, top + radius * 0.7),
        (0.0, top + radius),
    ];
    let shape =
        Shape::lathe(&outline.map(|(width, y)| vec2(width * radius, y)), 10).at(Vec3::X * x);
    shape.skinned(|at| match ((joint - at.y) / 0.14 * 2.0 + 1.0).round().clamp(0.0, 2.0) / 2.0 {
        1.0 => ([bone + 1, 0], 0.0),
        share => ([bone, bone + 1], share),
    })
}

fn body() -> Mesh {
    let ball = |bone, place, radii| on(bone, Shape::ball(place, radii, 14));
    let coat = [
        on(CHEST, Shape::block(Vec3::Y * 1.15, vec3(0.2, 0.27, 0.13), 0.11)),
        both_sides(|side| limb(limbs(side), side * 0.24, [1.32, 1.07, 0.86], 0.062)),
    ];
    let trousers = [
        on(HIPS, Shape::block(Vec3::Y * 0.88, vec3(0.185, 0.1, 0.115), 0.09)),
        both_sides(|side| limb(limbs(side) + 2, side * 0.1, [0.84, 0.48, 0.09], 0.088)),
    ];
    let skin = [
        ball(HEAD, Vec3::Y * 1.57, vec3(0.145, 0.16, 0.15)),
        ball(HEAD, vec3(0.0, 1.55, -0.15), Vec3::splat(0.025)),
        both_sides(|side| {
            ball(limbs(side) + 1, vec3(side * 0.24, 0.81, 0.0), vec3(0.045, 0.06, 0.05))
        }),
    ];
    let kit = [
        ball(HEAD, vec3(0.0, 1.655, 0.005), vec3(0.15, 0.1, 0.155)),
        ball(HEAD, vec3(0.0, 1.645, -0.14), vec3(0.12, 0.015, 0.12)),
        on(CHEST, Shape::block(vec3(0.0, 1.17, 0.18), vec3(0.14, 0.17, 0.07), 0.06)),
    ];
    let hair = [
        ball(HEAD, vec3(0.0, 1.58, 0.035), vec3(0.15, 0.125, 0.135)),
        both_sides(|side| ball(HEAD, vec3(side * 0.055, 1.585, -0.132), vec3(0.014, 0.02, 0.012))),
    ];
    let shoes = both_sides(|side| {
        on(
            limbs(side) + 3,
            Shape::block(vec3(side * 0.1, 0.05, -0.04), vec3(0.065, 0.05, 0.13), 0.045),
        )
    });
    Mesh::new(
        "visitor",
        [
            (YELLOW, all(coat)),
            (SEAT, all(trousers)),
            (SKIN, all(skin)),
            (RED, all(kit)),
            (SOIL, all(hair)),
            (CREAM, shoes),
        ],
    )
}

fn idle(bone: &str, phase: f32) -> Quat {
    match bone {
        "head" => Quat::from_rotation_y(0.4 * phase.sin()),
        "chest" => Quat::from_rotation_x(0.02 * (2.0 * phase).sin()),
        "forearm.left" | "forearm.right" => {
            Quat::from_rotation_x(0.15 + 0.04 * (2.0 * phase).sin())
        }
        _ => Quat::IDENTITY,
    }
}

fn walk(bone: &str, phase: f32) -> Quat {
    let (part, side) = bone.split_once('.').unwrap_or((bone, "left"));
    let (swing, coming_forward) =
        (phase + if side == "left" { 0.0 } else { std::f32::consts::PI }).sin_cos();
    match part {
        "thigh" => Quat::from_rotation_x(0.15 + 0.6 * swing),
        "shin" => Quat::from_rotation_x(-0.15 - 0.95 * coming_forward.max(0.0)),
        "arm" => Quat::from_rotation_x(-0.55 * swing),
        "forearm" => Quat::from_rotation_x(0.7 - 0.25 * swing),
        "chest" => Quat::from_rotation_y(0.12 * swing) * Quat::from_rotation_x(-0.08),
        "head" => Quat::from_rotation_y(-0.1 * swing),
        _ => Quat::IDENTITY,
    }
}
