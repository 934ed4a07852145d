//! A visitor, who stands on the origin and faces -Z, with an idle and a walk.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec2, vec3};

use crate::materials::*;
use crate::model::{Bone, Clip, Mesh, Model, part};
use crate::shape::{LEFT, RIGHT, Shape, Skin, both_sides, merge};

const HIPS: u8 = 0;
const CHEST: u8 = 1;
const HEAD: u8 = 2;

/// From the middle of the body.
const ARM_OFFSET: f32 = 0.24;
const LEG_OFFSET: f32 = 0.1;
const ELBOW_HEIGHT: f32 = 1.07;
const KNEE_HEIGHT: f32 = 0.48;
/// A limb bends over this far above and below its joint.
const BEND_REACH: f32 = 0.07;

/// The bones of one side.
struct LimbBones {
    arm: u8,
    forearm: u8,
    thigh: u8,
    shin: u8,
}

impl LimbBones {
    fn on(side: f32) -> Self {
        let first = if side == LEFT { 3 } else { 7 };
        Self { arm: first, forearm: first + 1, thigh: first + 2, shin: first + 3 }
    }
}

pub fn model() -> Model {
    let mut bones = vec![
        Bone::root("hips", Vec3::Y * 0.88),
        Bone::child_of(HIPS, "chest", Vec3::Y * 1.0),
        Bone::child_of(CHEST, "head", Vec3::Y * 1.42),
    ];
    bones.extend(limb_skeleton(LEFT, "left"));
    bones.extend(limb_skeleton(RIGHT, "right"));
    let clips = vec![
        Clip { name: "idle", seconds: 4.0, pose: idle },
        Clip { name: "walk", seconds: 1.0, pose: walk },
    ];
    Model { meshes: vec![body()], bones, clips }
}

fn limb_skeleton(side: f32, side_name: &str) -> [Bone; 4] {
    let LimbBones { arm, thigh, .. } = LimbBones::on(side);
    let bone = |parent, name: &str, offset: f32, height| {
        Bone::child_of(parent, format!("{name}.{side_name}"), vec3(side * offset, height, 0.0))
    };
    [
        bone(CHEST, "arm", ARM_OFFSET, 1.33),
        bone(arm, "forearm", ARM_OFFSET, ELBOW_HEIGHT),
        bone(HIPS, "thigh", LEG_OFFSET, 0.86),
        bone(thigh, "shin", LEG_OFFSET, KNEE_HEIGHT),
    ]
}

fn body() -> Mesh {
    let on_head = |centre, radii| Shape::ellipsoid(centre, radii, 14).on_bone(HEAD);
    let torso = Shape::rounded_box(Vec3::Y * 1.15, vec3(0.2, 0.27, 0.13), 0.11).on_bone(CHEST);
    let hips = Shape::rounded_box(Vec3::Y * 0.88, vec3(0.185, 0.1, 0.115), 0.09).on_bone(HIPS);
    let face = on_head(Vec3::Y * 1.57, vec3(0.145, 0.16, 0.15));
    let nose = on_head(vec3(0.0, 1.55, -0.15), Vec3::splat(0.025));
    let cap = on_head(vec3(0.0, 1.655, 0.005), vec3(0.15, 0.1, 0.155));
    let peak = on_head(vec3(0.0, 1.645, -0.14), vec3(0.12, 0.015, 0.12));
    let rucksack =
        Shape::rounded_box(vec3(0.0, 1.17, 0.18), vec3(0.14, 0.17, 0.07), 0.06).on_bone(CHEST);
    let hair = on_head(vec3(0.0, 1.58, 0.035), vec3(0.15, 0.125, 0.135));
    let eyes =
        both_sides(|side| on_head(vec3(side * 0.055, 1.585, -0.132), vec3(0.014, 0.02, 0.012)));
    let parts = [
        part(YELLOW, merge([torso, both_sides(arm)])),
        part(SEAT, merge([hips, both_sides(leg)])),
        part(SKIN, merge([face, nose, both_sides(hand)])),
        part(RED, merge([cap, peak, rucksack])),
        part(SOIL, merge([hair, eyes])),
        part(CREAM, both_sides(shoe)),
    ];
    Mesh::new("visitor", parts)
}

fn arm(side: f32) -> Shape {
    let limb = Limb { top: 1.32, joint: ELBOW_HEIGHT, bottom: 0.86, radius: 0.062 };
    limb.shape(LimbBones::on(side).arm).translated(Vec3::X * side * ARM_OFFSET)
}

fn leg(side: f32) -> Shape {
    let limb = Limb { top: 0.84, joint: KNEE_HEIGHT, bottom: 0.09, radius: 0.088 };
    limb.shape(LimbBones::on(side).thigh).translated(Vec3::X * side * LEG_OFFSET)
}

fn hand(side: f32) -> Shape {
    Shape::ellipsoid(vec3(side * ARM_OFFSET, 0.81, 0.0), vec3(0.045, 0.06, 0.05), 14)
        .on_bone(LimbBones::on(side).forearm)
}

fn shoe(side: f32) -> Shape {
    Shape::rounded_box(vec3(side * LEG_OFFSET, 0.05, -0.04), vec3(0.065, 0.05, 0.13), 0.045)
        .on_bone(LimbBones::on(side).shin)
}

/// A rounded limb that hangs straight down, by the heights of its ends and of its joint.
struct Limb {
    top: f32,
    joint: f32,
    bottom: f32,
    radius: f32,
}

impl Limb {
    /// Below its joint, it follows the bone after `upper_bone`.
    fn shape(&self, upper_bone: u8) -> Shape {
        let Self { top, joint, bottom, radius } = *self;
        let outline = [
            vec2(0.0, bottom - 0.02),
            vec2(0.75 * radius, bottom),
            vec2(0.85 * radius, joint - BEND_REACH),
            vec2(0.9 * radius, joint),
            vec2(0.95 * radius, joint + BEND_REACH),
            vec2(radius, top),
            vec2(0.7 * radius, top + 0.7 * radius),
            vec2(0.0, top + radius),
        ];
        Shape::lathe(&outline, 10).skinned(|position| {
            if (position.y - joint).abs() < BEND_REACH / 2.0 {
                Skin { bone: upper_bone, blend: 0.5 }
            } else if position.y > joint {
                Skin::rigid(upper_bone)
            } else {
                Skin::rigid(upper_bone + 1)
            }
        })
    }
}

/// Looks about, and breathes twice.
fn idle(bone: &str, phase: f32) -> Quat {
    let breath = (2.0 * phase).sin();
    match bone {
        "head" => Quat::from_rotation_y(0.4 * phase.sin()),
        "chest" => Quat::from_rotation_x(0.02 * breath),
        "forearm.left" | "forearm.right" => Quat::from_rotation_x(0.15 + 0.04 * breath),
        _ => Quat::IDENTITY,
    }
}

/// Two steps. The right side is half a loop behind the rest.
fn walk(bone: &str, phase: f32) -> Quat {
    let phase = if bone.ends_with(".right") { phase + PI } else { phase };
    let swing = phase.sin();
    let coming_forward = phase.cos().max(0.0);
    match bone.trim_end_matches(".left").trim_end_matches(".right") {
        "thigh" => Quat::from_rotation_x(0.15 + 0.6 * swing),
        "shin" => Quat::from_rotation_x(-0.15 - 0.95 * coming_forward),
        "arm" => Quat::from_rotation_x(-0.55 * swing),
        "forearm" => Quat::from_rotation_x(0.7 - 0.25 * swing),
        "chest" => Quat::from_rotation_y(0.12 * swing) * Quat::from_rotation_x(-0.08),
        "head" => Quat::from_rotation_y(-0.1 * swing),
        _ => Quat::IDENTITY,
    }
}
