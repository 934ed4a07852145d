//! The rigid parts of stations and brakes.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::materials::*;
use crate::model::{Mesh, Model, part};
use crate::shape::{Shape, both_sides, merge, rectangle};

pub fn model() -> Model {
    Model::rigid([brake_fins(), air_gate(), booth(), tile()])
}

/// Raised, about the point between the rails.
fn brake_fins() -> Mesh {
    let fins =
        both_sides(|side| Shape::cuboid(vec3(side * 0.1, 0.17, 0.0), vec3(0.015, 0.09, 0.7)));
    Mesh::new("brake_fins", [part(COPPER, fins)])
}

/// From the foot of its hinge, along -Z.
fn air_gate() -> Mesh {
    let corners =
        [vec2(0.04, 0.3), vec2(0.64, 0.3), vec2(0.64, 0.95), vec2(0.04, 0.95), vec2(0.04, 0.3)];
    let corners = corners.map(|corner| vec3(0.0, corner.y, -corner.x));
    let frame = merge(corners.windows(2).map(|ends| Shape::tube(ends[0], ends[1], 0.022, 6)));
    let panel = Shape::cuboid(vec3(0.0, 0.68, -0.34), vec3(0.008, 0.16, 0.29));
    Mesh::new("air_gate", [part(YELLOW, frame), part(PAINT, panel)])
}

/// From the middle of its floor. The operator faces +X, across a desk of buttons.
fn booth() -> Mesh {
    const HALF: Vec2 = vec2(0.55, 0.8);
    let walls = merge([
        Shape::rounded_box(vec3(0.0, 0.5, 0.0), vec3(HALF.x, 0.5, HALF.y), 0.04),
        Shape::rounded_box(vec3(0.0, 2.2, 0.0), vec3(HALF.x + 0.12, 0.07, HALF.y + 0.12), 0.06),
    ]);
    let back = Shape::cuboid(vec3(0.03 - HALF.x, 1.55, 0.0), vec3(0.025, 0.6, HALF.y - 0.02));
    let post =
        |corner: Vec2| Shape::cuboid(vec3(corner.x, 1.55, corner.y), vec3(0.035, 0.6, 0.035));
    let posts = merge(rectangle(Vec2::ZERO, HALF - 0.04).map(post));
    let desk = Shape::rounded_box(vec3(0.3, 1.04, 0.0), vec3(0.2, 0.06, 0.6), 0.03);
    let screen = Shape::cuboid(vec3(0.42, 1.28, 0.35), vec3(0.015, 0.14, 0.2));
    let button = |z: f32| Shape::cylinder(vec3(0.28, 1.08, z), vec3(0.28, 1.15, z), 0.05, 10);
    let beacon = Shape::sphere(vec3(0.3, 2.33, 0.0), 0.1, 10);
    let parts = [
        part(PAINT, walls),
        part(CREAM, merge([back, posts])),
        part(CHARCOAL, merge([desk, screen])),
        part(LIME, merge([button(-0.4), button(0.0)])),
        part(RED, button(-0.2)),
        part(BULB, beacon),
    ];
    Mesh::new("booth", parts)
}

/// A square from -1 to 1 that faces +Z, to be scaled.
fn tile() -> Mesh {
    let corners = rectangle(Vec2::ZERO, Vec2::ONE).map(|corner| corner.extend(0.0));
    Mesh::new("tile", [part(MATT_PAINT, Shape::polygon(&corners, Vec3::Z))])
}
