//! A gull with a glide and a wingbeat, the saddle for one seven times the size, and their roost.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::canopy::Canopy;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Bone, Clip, Mesh, Model, part};
use crate::shape::{LEFT, RIGHT, Shape, Skin, around, both_sides, merge, on_circle};

/// From the middle of the body.
const SHOULDER_OFFSET: f32 = 0.06;
const WRIST_OFFSET: f32 = 0.33;
const WING_HEIGHT: f32 = 0.03;
/// As a share of the chord.
const WING_THICKNESS: f32 = 0.11;
const BODY_BONE: u8 = 0;

/// An oval cross-section of the body or the beak.
struct Hoop {
    aft: f32,
    height: f32,
    radii: Vec2,
}

const BODY: [Hoop; 9] = [
    Hoop { aft: -0.315, height: 0.045, radii: vec2(0.012, 0.012) },
    Hoop { aft: -0.29, height: 0.05, radii: vec2(0.034, 0.036) },
    Hoop { aft: -0.25, height: 0.05, radii: vec2(0.043, 0.045) },
    Hoop { aft: -0.19, height: 0.03, radii: vec2(0.044, 0.05) },
    Hoop { aft: -0.1, height: 0.0, radii: vec2(0.068, 0.072) },
    Hoop { aft: 0.0, height: 0.0, radii: vec2(0.075, 0.076) },
    Hoop { aft: 0.12, height: 0.005, radii: vec2(0.055, 0.05) },
    Hoop { aft: 0.22, height: 0.015, radii: vec2(0.045, 0.018) },
    Hoop { aft: 0.33, height: 0.02, radii: vec2(0.08, 0.002) },
];
const BEAK: [Hoop; 3] = [
    Hoop { aft: -0.3, height: 0.046, radii: Vec2::splat(0.014) },
    Hoop { aft: -0.35, height: 0.042, radii: Vec2::splat(0.011) },
    Hoop { aft: -0.375, height: 0.032, radii: Vec2::splat(0.001) },
];

/// A cross-section of a wing.
struct Rib {
    offset: f32,
    aft: f32,
    half_chord: f32,
}

const RIBS: [Rib; 8] = [
    Rib { offset: 0.03, aft: 0.0, half_chord: 0.1 },
    Rib { offset: 0.12, aft: 0.0, half_chord: 0.105 },
    Rib { offset: 0.25, aft: -0.02, half_chord: 0.095 },
    Rib { offset: WRIST_OFFSET, aft: -0.03, half_chord: 0.088 },
    Rib { offset: 0.44, aft: 0.0, half_chord: 0.072 },
    Rib { offset: 0.54, aft: 0.04, half_chord: 0.055 },
    Rib { offset: 0.63, aft: 0.085, half_chord: 0.032 },
    Rib { offset: 0.7, aft: 0.135, half_chord: 0.003 },
];
/// The rib at which a wing's dark tip starts.
const TIP_RIB: usize = 5;

pub fn model() -> Model {
    let mut bones = vec![Bone::root("body", Vec3::ZERO)];
    bones.extend(wing_skeleton(LEFT, "left"));
    bones.extend(wing_skeleton(RIGHT, "right"));
    let clips = vec![
        Clip { name: "glide", seconds: 2.4, pose: glide },
        Clip { name: "flap", seconds: 0.4, pose: flap },
    ];
    Model { meshes: vec![gull()], bones, clips }
}

/// The wrist's bone is the next.
fn shoulder_bone(side: f32) -> u8 {
    if side == LEFT { 1 } else { 3 }
}

fn wing_skeleton(side: f32, side_name: &str) -> [Bone; 2] {
    let shoulder = vec3(side * SHOULDER_OFFSET, WING_HEIGHT, 0.0);
    let wrist = vec3(side * WRIST_OFFSET, WING_HEIGHT, 0.0);
    [
        Bone::child_of(BODY_BONE, format!("wing.{side_name}"), shoulder),
        Bone::child_of(shoulder_bone(side), format!("tip.{side_name}"), wrist),
    ]
}

fn glide(bone: &str, phase: f32) -> Quat {
    raise_wings(bone, 0.16 + 0.03 * phase.sin(), -0.26)
}

fn flap(bone: &str, phase: f32) -> Quat {
    raise_wings(bone, 0.1 + 0.55 * phase.sin(), -0.15 - 0.45 * phase.cos())
}

fn raise_wings(bone: &str, at_shoulder: f32, at_wrist: f32) -> Quat {
    match bone {
        "wing.left" => Quat::from_rotation_z(-at_shoulder),
        "wing.right" => Quat::from_rotation_z(at_shoulder),
        "tip.left" => Quat::from_rotation_z(-at_wrist),
        "tip.right" => Quat::from_rotation_z(at_wrist),
        _ => Quat::IDENTITY,
    }
}

fn gull() -> Mesh {
    let eyes = both_sides(|side| Shape::sphere(vec3(side * 0.033, 0.065, -0.275), 0.007, 8));
    let wings = both_sides(|side| wing(side, &RIBS[..=TIP_RIB]));
    let wing_tips = both_sides(|side| wing(side, &RIBS[TIP_RIB..]));
    let parts = [
        part(FEATHER, loft_hoops(&BODY, 14)),
        part(YELLOW, loft_hoops(&BEAK, 8)),
        part(WING, wings),
        part(CHARCOAL, merge([eyes, wing_tips])),
    ];
    Mesh::new("gull", parts)
}

/// A ring for [`Shape::loft`]. `place` is given points on a circle of radius 1.
fn ring(sides: usize, place: impl Fn(Vec2) -> Vec3) -> Vec<Vec3> {
    (0..sides).map(|side| place(on_circle(side, sides))).collect()
}

fn loft_hoops(hoops: &[Hoop], sides: usize) -> Shape {
    let hoop_ring = |hoop: &Hoop| {
        ring(sides, |point| (point * hoop.radii + Vec2::Y * hoop.height).extend(hoop.aft))
    };
    Shape::loft(&hoops.iter().map(hoop_ring).collect::<Vec<_>>())
}

fn wing(side: f32, ribs: &[Rib]) -> Shape {
    let mut rings = Vec::new();
    for rib in ribs {
        rings.push(ring(8, |point| {
            let height = WING_HEIGHT + point.y * rib.half_chord * WING_THICKNESS;
            vec3(side * rib.offset, height, rib.aft + point.x * rib.half_chord)
        }));
    }
    let shoulder = shoulder_bone(side);
    Shape::loft(&rings).skinned(|position| match position.x.abs() {
        ..SHOULDER_OFFSET => Skin::rigid(BODY_BONE),
        ..WRIST_OFFSET => Skin::rigid(shoulder),
        WRIST_OFFSET => Skin { bone: shoulder, blend: 0.5 },
        _ => Skin::rigid(shoulder + 1),
    })
}

pub fn saddle() -> Mesh {
    let cushion = Shape::rounded_box(vec3(0.0, 0.54, 0.3), vec3(0.3, 0.07, 0.42), 0.065);
    let back = Shape::rounded_box(vec3(0.0, 0.74, 0.7), vec3(0.28, 0.22, 0.06), 0.055);
    let handle = [
        vec3(-0.22, 0.5, -0.25),
        vec3(-0.2, 0.92, -0.3),
        vec3(0.2, 0.92, -0.3),
        vec3(0.22, 0.5, -0.25),
    ];
    let girth = Shape::torus(0.535, 0.035, 24).rotated(Quat::from_rotation_x(FRAC_PI_2));
    let parts = [
        part(PAINT, merge([cushion, back])),
        part(STEEL, Shape::pipe(&handle, 0.022)),
        part(BARK, girth),
    ];
    Mesh::new("saddle", parts)
}

/// A little lighthouse.
pub fn roost() -> Mesh {
    let turned = |outline: &[Vec2]| Shape::turned(Level::Near, outline);
    let plinth = turned(&[vec2(2.4, -1.0), vec2(2.3, 0.4), vec2(0.0, 0.4)]);
    let band_edge = |edge: usize| vec2(1.9 - 0.13 * edge as f32, 1.7 * edge as f32);
    let band = |index: usize| turned(&[band_edge(index), band_edge(index + 1)]);
    let gallery = turned(&[vec2(1.25, 8.3), vec2(2.0, 8.6), vec2(2.0, 8.75), vec2(0.0, 8.75)]);
    let handrail = Shape::torus(1.9, 0.04, 24).translated(Vec3::Y * 9.6);
    let balusters = around(12, Shape::tube(vec3(1.9, 8.7, 0.0), vec3(1.9, 9.6, 0.0), 0.03, 4));
    let door = Shape::rounded_box(vec3(0.0, 1.3, 1.72), vec3(0.45, 0.95, 0.15), 0.12);
    let lantern = turned(&[vec2(0.85, 8.75), vec2(0.85, 10.2)]);
    let mut parts = vec![
        part(STONE, plinth),
        part(CREAM, merge([0, 2, 4].map(band))),
        part(PAINT, merge([1, 3].map(band))),
        part(IRON, merge([gallery, handrail, balusters, door])),
        part(BULB, lantern),
    ];
    parts.extend(Canopy { radius: 1.25, eaves: 10.3, peak: 11.4 }.striped(PAINT, PAINT));
    Mesh::new("roost", parts)
}
