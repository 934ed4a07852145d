//! The controller, and the handles that the player grabs. Handles are of unit size.

use glam::{Quat, Vec3, vec2, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, part};
use crate::shape::{Shape, both_sides, merge};

pub fn model() -> Model {
    let bone = [vec2(0.0, 0.0), vec2(1.0, 0.25), vec2(0.0, 1.0)];
    let arrow = [vec2(0.0, 0.0), vec2(0.11, 0.0), vec2(0.11, 0.5), vec2(0.3, 0.5), vec2(0.0, 1.0)];
    Model::rigid([
        facing_forward("bone", Shape::creased_lathe(&bone, 8)),
        facing_forward("arrow", Shape::creased_lathe(&arrow, 16)),
        facing_forward("ring", Shape::torus(1.0, 0.04, 48)),
        ball(Level::Near, 14),
        ball(Level::Far, 6),
        controller(),
    ])
}

/// A handle from a shape that was made about Y.
fn facing_forward(name: &'static str, shape: Shape) -> Mesh {
    Mesh::new(name, [part(PAINT, shape.along(Vec3::ZERO, Vec3::NEG_Z))])
}

fn ball(level: Level, sides: usize) -> Mesh {
    Mesh::at_level("ball", level, [part(PAINT, Shape::sphere(Vec3::ZERO, 1.0, sides))])
}

/// Its origin is where the pointer starts.
fn controller() -> Mesh {
    let head = Shape::rounded_box(vec3(0.0, -0.004, 0.034), vec3(0.026, 0.014, 0.034), 0.013);
    let grip = Shape::rounded_box(Vec3::ZERO, vec3(0.016, 0.017, 0.042), 0.015)
        .rotated(Quat::from_rotation_x(0.75))
        .translated(vec3(0.0, -0.03, 0.074));
    let knob = |x, z, radius, height: f32| {
        Shape::cylinder(vec3(x, 0.008, z), vec3(x, 0.01 + height, z), radius, 14)
    };
    let stick = knob(0.0, 0.024, 0.008, 0.009);
    let buttons = both_sides(|side| knob(side * 0.008, 0.048, 0.0045, 0.003));
    let trigger = Shape::rounded_box(vec3(0.0, -0.027, 0.032), vec3(0.008, 0.013, 0.006), 0.005);
    let tip = Shape::sphere(vec3(0.0, 0.0, 0.003), 0.006, 12);
    let parts = [
        part(CREAM, merge([head, grip])),
        part(CHARCOAL, merge([stick, buttons])),
        part(PAINT, merge([trigger, tip])),
    ];
    Mesh::new("controller", parts)
}
