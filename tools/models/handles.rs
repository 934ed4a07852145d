//! The handles that the player grabs. They are of unit size.

use glam::{Vec3, vec2};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, part};
use crate::shape::Shape;

pub fn model() -> Model {
    let bone = [vec2(0.0, 0.0), vec2(1.0, 0.25), vec2(0.0, 1.0)];
    let arrow = [vec2(0.0, 0.0), vec2(0.11, 0.0), vec2(0.11, 0.5), vec2(0.3, 0.5), vec2(0.0, 1.0)];
    Model::rigid([
        facing_forward("bone", Shape::creased_lathe(&bone, 8)),
        facing_forward("arrow", Shape::creased_lathe(&arrow, 16)),
        facing_forward("ring", Shape::torus(1.0, 0.04, 48)),
        ball(Level::Near, 14),
        ball(Level::Far, 6),
    ])
}

/// A handle from a shape that was made about Y.
fn facing_forward(name: &'static str, shape: Shape) -> Mesh {
    Mesh::new(name, [part(PAINT, shape.along(Vec3::ZERO, Vec3::NEG_Z))])
}

fn ball(level: Level, sides: usize) -> Mesh {
    Mesh::at_level("ball", level, [part(PAINT, Shape::sphere(Vec3::ZERO, 1.0, sides))])
}
