//! A person's head, with its face and its hair.

use glam::{Quat, Vec3, vec3};

use super::Colouring;
use super::rig::{EYE_HEIGHT, EYES, HEAD, MOUTH, MOUTH_PLACE};
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::shape::{Shape, both_sides, merge};

const MIDDLE: Vec3 = vec3(0.0, 1.59, 0.0);
const RADII: Vec3 = vec3(0.118, 0.138, 0.124);
const EYE_OFFSET: f32 = 0.046;

#[derive(Clone, Copy, PartialEq)]
pub enum Hairdo {
    Short,
    Ponytail,
    Cap,
    Long,
    Curly,
    Bearded,
    BunAndGlasses,
}

pub fn parts(hairdo: Hairdo, colouring: Colouring, level: Level) -> Vec<Part> {
    let skull = Shape::ellipsoid(MIDDLE, RADII, level.pick(28, 8, 6));
    let mut parts = vec![part(colouring.skin, skull), part(colouring.hair, hair(hairdo, level))];
    if hairdo == Hairdo::Cap {
        let crown = blob(level, vec3(0.0, 1.68, 0.006), vec3(0.128, 0.078, 0.136));
        let peak = blob(level, vec3(0.0, 1.675, -0.12), vec3(0.095, 0.012, 0.1));
        parts.push(part(colouring.hat, merge([crown, peak])));
    }
    if level == Level::Near {
        parts.extend(features(hairdo, colouring));
    }
    let mut parts =
        Vec::from_iter(parts.into_iter().map(|each| part(each.material, each.shape.on_bone(HEAD))));
    if level < Level::Far {
        parts.extend(eyes_and_mouth(level));
    }
    parts
}

fn blob(level: Level, centre: Vec3, radii: Vec3) -> Shape {
    Shape::ellipsoid(centre, radii, level.pick(24, 8, 6))
}

/// The point of the face at some X and Y.
fn on_face(x: f32, y: f32) -> Vec3 {
    let depth = (1.0 - (x / RADII.x).powi(2) - ((y - MIDDLE.y) / RADII.y).powi(2)).sqrt();
    vec3(x, y, -RADII.z * depth)
}

/// An oval that lies along the face, with its middle some metres under the skin.
fn patch(x: f32, y: f32, depth: f32, radii: Vec3, sides: usize) -> Shape {
    let point = on_face(x, y);
    let outward = ((point - MIDDLE) / (RADII * RADII)).normalize();
    Shape::ellipsoid(Vec3::ZERO, radii, sides)
        .rotated(Quat::from_rotation_arc(Vec3::NEG_Z, outward))
        .translated(point - outward * depth)
}

/// A line on the face, whose ends are `curl` higher than its middle.
fn stroke(x: f32, y: f32, half_width: f32, curl: f32, radius: f32) -> Shape {
    let points = [-1.0, -0.5, 0.0, 0.5, 1.0_f32]
        .map(|share| on_face(x + share * half_width, y + curl * share * share));
    merge(points.windows(2).map(|ends| Shape::tube(ends[0], ends[1], radius, 5)))
}

fn features(hairdo: Hairdo, colouring: Colouring) -> Vec<Part> {
    let nose = Shape::ellipsoid(on_face(0.0, 1.572), vec3(0.019, 0.021, 0.02), 10);
    let ears = both_sides(|side| {
        Shape::ellipsoid(vec3(side * 0.117, 1.585, 0.0), vec3(0.014, 0.03, 0.02), 8)
    });
    let brows = both_sides(|side| stroke(side * EYE_OFFSET, 1.649, 0.02, -0.005, 0.0045));
    let mut parts = vec![
        part(colouring.skin, merge([nose, ears])),
        part(colouring.hair, brows),
        part(LEATHER, stroke(0.0, MOUTH_PLACE.y, 0.038, 0.014, 0.005)),
    ];
    if hairdo == Hairdo::BunAndGlasses {
        let rim =
            Shape::torus(0.032, 0.0035, 12).rotated(Quat::from_rotation_x(90_f32.to_radians()));
        let at = |x: f32, z: f32| vec3(x, EYE_HEIGHT, z);
        let rims = both_sides(|side| rim.clone().translated(at(side * EYE_OFFSET, -0.134)));
        let arms = both_sides(|side| {
            Shape::tube(at(side * 0.078, -0.134), at(side * 0.126, -0.04), 0.0035, 4)
        });
        let bridge = Shape::tube(at(-0.015, -0.134), at(0.015, -0.134), 0.0035, 4);
        parts.push(part(CHARCOAL, merge([rims, arms, bridge])));
    }
    parts
}

/// Both are wide open. The game shuts them by shrinking their bones.
fn eyes_and_mouth(level: Level) -> Vec<Part> {
    let sides = level.pick(10, 4, 4);
    let eyes = |depth: f32, radii: Vec3| {
        both_sides(|side| patch(side * EYE_OFFSET, EYE_HEIGHT, depth, radii, sides)).on_bone(EYES)
    };
    let mouth = patch(0.0, MOUTH_PLACE.y, 0.003, vec3(0.033, 0.028, 0.008), sides);
    let mut parts = vec![
        part(CHARCOAL, eyes(-0.001, vec3(0.012, 0.0135, 0.004))),
        part(LEATHER, mouth.on_bone(MOUTH)),
    ];
    if level == Level::Near {
        parts.push(part(FEATHER, eyes(0.003, vec3(0.022, 0.02, 0.006))));
    }
    parts
}

fn hair(hairdo: Hairdo, level: Level) -> Shape {
    let blob = |centre, radii| blob(level, centre, radii);
    let crown = blob(vec3(0.0, 1.655, 0.014), vec3(0.128, 0.095, 0.132));
    let nape = blob(vec3(0.0, 1.595, 0.04), vec3(0.122, 0.115, 0.108));
    if hairdo == Hairdo::Cap {
        return nape;
    }
    if level == Level::Far {
        return blob(vec3(0.0, 1.64, 0.03), Vec3::splat(0.13));
    }
    let crop = merge([crown, nape]);
    let fringe = || blob(vec3(0.02, 1.69, -0.05), vec3(0.088, 0.048, 0.075));
    let more = match hairdo {
        Hairdo::Short => fringe(),
        Hairdo::Cap => Shape::default(),
        Hairdo::Ponytail => {
            merge([fringe(), blob(vec3(0.0, 1.57, 0.16), vec3(0.042, 0.12, 0.042))])
        }
        Hairdo::Long => merge([fringe(), blob(vec3(0.0, 1.555, 0.045), vec3(0.142, 0.175, 0.112))]),
        Hairdo::Curly => blob(vec3(0.0, 1.672, 0.03), vec3(0.145, 0.115, 0.145)).lumpy(0.006, 0.03),
        Hairdo::Bearded => blob(vec3(0.0, 1.5, -0.022), vec3(0.094, 0.07, 0.083)),
        Hairdo::BunAndGlasses => blob(vec3(0.0, 1.745, 0.07), Vec3::splat(0.058)),
    };
    merge([crop, more])
}
