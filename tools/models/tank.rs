//! The tank, whose origin is on the ground, and the things on its proving ground.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, part};
use crate::shape::{Shape, around, both_sides, merge};

pub fn model() -> Model {
    Model::rigid([tank(), road_wheel(), lever(), ramp(), log(), wooden_crate()])
}

/// A convex outline of how far aft and how high, drawn out across X.
fn side_profile(outline: &[Vec2], half_width: f32) -> Shape {
    Shape::prism(outline, -half_width, half_width, 1).rotated(Quat::from_rotation_y(-FRAC_PI_2))
}

fn tank() -> Mesh {
    let hatch_rim = Shape::torus(0.42, 0.05, 24).translated(vec3(0.0, 2.25, 0.45));
    let muzzle = Shape::cylinder(vec3(0.0, 1.975, -2.65), vec3(0.0, 1.995, -2.95), 0.12, 14);
    let roundels = both_sides(|side| {
        Shape::ellipsoid(vec3(side * 1.02, 1.86, 0.15), vec3(0.06, 0.17, 0.17), 12)
    });
    let hatch =
        Shape::turned(Level::Near, &[vec2(0.4, 2.23), vec2(0.0, 2.23)]).translated(Vec3::Z * 0.45);
    let slat = |index: usize| {
        Shape::cuboid(vec3(0.0, 1.56, 1.45 + 0.13 * index as f32), vec3(0.65, 0.02, 0.04))
    };
    let grille = merge((0..6).map(slat));
    let exhausts = both_sides(|side| {
        Shape::pipe(&[vec3(side * 0.75, 1.3, 2.4), vec3(side * 0.75, 1.85, 2.45)], 0.06)
    });
    let stowage = both_sides(|side| {
        Shape::rounded_box(vec3(side * 1.25, 1.45, 1.2), vec3(0.22, 0.14, 0.55), 0.04)
    });
    let lamps = both_sides(|side| Shape::sphere(vec3(side * 1.2, 1.43, -2.3), 0.12, 10));
    let parts = [
        part(PAINT, merge([hull(), turret()])),
        part(YELLOW, merge([hatch_rim, muzzle, roundels])),
        part(CHARCOAL, merge([hatch, grille, exhausts])),
        part(DECK, stowage),
        part(BULB, lamps),
    ];
    Mesh::new("tank", parts)
}

fn hull() -> Shape {
    let outline = [
        vec2(-1.9, 0.55),
        vec2(2.0, 0.55),
        vec2(2.5, 1.0),
        vec2(2.3, 1.55),
        vec2(-1.5, 1.55),
        vec2(-2.6, 1.0),
    ];
    let mudguards = both_sides(|side| {
        Shape::rounded_box(vec3(side * 1.25, 1.27, 0.0), vec3(0.32, 0.05, 2.6), 0.045)
    });
    merge([side_profile(&outline, 0.98), mudguards])
}

fn turret() -> Shape {
    let outline =
        [vec2(1.02, 1.55), vec2(1.08, 1.8), vec2(0.92, 2.12), vec2(0.7, 2.22), vec2(0.0, 2.22)];
    let dome = Shape::turned(Level::Near, &outline).translated(Vec3::Z * 0.15);
    let mantlet = Shape::rounded_box(vec3(0.0, 1.88, -0.95), vec3(0.3, 0.2, 0.2), 0.12);
    let barrel = Shape::cylinder(vec3(0.0, 1.88, -1.0), vec3(0.0, 1.98, -2.75), 0.085, 14);
    merge([dome, mantlet, barrel])
}

/// One in radius, about X.
fn road_wheel() -> Mesh {
    let about_x = |shape: Shape| shape.rotated(Quat::from_rotation_z(FRAC_PI_2));
    let tyre = disc(1.0, 0.18, 16);
    let holes = around(5, disc(0.14, 0.215, 6).translated(Vec3::X * 0.52));
    let rim = disc(0.8, 0.2, 14);
    let hub = disc(0.2, 0.24, 8);
    let parts = [
        part(CHARCOAL, about_x(merge([tyre, holes]))),
        part(PAINT, about_x(rim)),
        part(YELLOW, about_x(hub)),
    ];
    Mesh::new("road_wheel", parts)
}

/// About Y, with sharp edges.
fn disc(radius: f32, half_thickness: f32, sides: usize) -> Shape {
    let outline = [
        vec2(0.0, -half_thickness),
        vec2(radius, -half_thickness),
        vec2(radius, half_thickness),
        vec2(0.0, half_thickness),
    ];
    Shape::creased_lathe(&outline, sides)
}

fn lever() -> Mesh {
    let stem = Shape::tube(Vec3::ZERO, Vec3::Y * 0.33, 0.014, 8);
    let knob = Shape::sphere(Vec3::Y * 0.35, 0.04, 12);
    Mesh::new("lever", [part(STEEL, stem), part(RED, knob)])
}

fn ramp() -> Mesh {
    const HALF_WIDTH: f32 = 2.5;
    let outline = [vec2(-5.6, -0.3), vec2(5.6, -0.3), vec2(1.0, 1.3), vec2(-1.0, 1.3)];
    let kerbs = both_sides(|side| {
        side_profile(&outline, 0.1).translated(vec3(side * HALF_WIDTH, 0.06, 0.0))
    });
    Mesh::new("ramp", [part(CONCRETE, side_profile(&outline, HALF_WIDTH)), part(YELLOW, kerbs)])
}

fn log() -> Mesh {
    let bark = Shape::cylinder(Vec3::X * -3.0, Vec3::X * 3.0, 0.3, 12);
    let heartwood = Shape::cylinder(Vec3::X * -3.02, Vec3::X * 3.02, 0.24, 12);
    Mesh::new("log", [part(BARK, bark), part(DECK, heartwood)])
}

fn wooden_crate() -> Mesh {
    const BATTEN_OFFSETS: [f32; 2] = [-0.49, 0.49];
    const HALF_LENGTH: f32 = 0.549;
    const HALF_WIDTH: f32 = 0.06;
    // A batten lies on each of the twelve edges: four along each axis.
    let mut battens = Vec::new();
    for v in BATTEN_OFFSETS {
        for u in BATTEN_OFFSETS {
            let half = Vec3::splat(HALF_WIDTH);
            battens.push(Shape::cuboid(vec3(0.0, u, v), half.with_x(HALF_LENGTH)));
            battens.push(Shape::cuboid(vec3(v, 0.0, u), half.with_y(HALF_LENGTH)));
            battens.push(Shape::cuboid(vec3(u, v, 0.0), half.with_z(HALF_LENGTH)));
        }
    }
    let boards = Shape::cuboid(Vec3::ZERO, Vec3::splat(0.52));
    Mesh::new("crate", [part(DECK, boards), part(BARK, merge(battens))])
}
