//! The controller, and the handles that the player grabs. Handles are of unit size.

use glam::{Quat, Vec3, vec2, vec3};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::shape::Shape;

pub fn model() -> Model {
    let painted = |name, shape| Mesh::new(name, [(PAINT, shape)]);
    let ahead = |shape: Shape| shape.along(Vec3::ZERO, Vec3::NEG_Z);
    let bone = [vec2(0.0, 0.0), vec2(1.0, 0.25), vec2(0.0, 1.0)];
    let arrow = [vec2(0.0, 0.0), vec2(0.11, 0.0), vec2(0.11, 0.5), vec2(0.3, 0.5), vec2(0.0, 1.0)];
    let meshes = vec![
        painted("bone", ahead(Shape::creased_lathe(&bone, 8))),
        painted("arrow", ahead(Shape::creased_lathe(&arrow, 16))),
        painted("ring", ahead(Shape::torus(1.0, 0.04, 48))),
        painted("ball", Shape::ball(Vec3::ZERO, Vec3::ONE, 14)),
        painted("ball.far", Shape::ball(Vec3::ZERO, Vec3::ONE, 6)),
        controller(),
    ];
    Model { meshes, ..Model::default() }
}

/// Its origin is where the pointer starts.
fn controller() -> Mesh {
    let tilt = Quat::from_rotation_x(0.75);
    let body = [
        Shape::block(vec3(0.0, -0.004, 0.034), vec3(0.026, 0.014, 0.034), 0.013),
        Shape::block(Vec3::ZERO, vec3(0.016, 0.017, 0.042), 0.015)
            .placed(tilt, vec3(0.0, -0.03, 0.074)),
    ];
    let knob = |x: f32, z: f32, radius, height: f32| {
        Shape::drum(vec3(x, 0.008, z), vec3(x, 0.01 + height, z), radius, 14)
    };
    let controls = [
        knob(0.0, 0.024, 0.008, 0.009),
        knob(-0.008, 0.048, 0.0045, 0.003),
        knob(0.008, 0.048, 0.0045, 0.003),
    ];
    let accents = [
        Shape::block(vec3(0.0, -0.027, 0.032), vec3(0.008, 0.013, 0.006), 0.005),
        Shape::ball(vec3(0.0, 0.0, 0.003), Vec3::splat(0.006), 12),
    ];
    let parts = vec![
        (CREAM, body.into_iter().collect()),
        (CHARCOAL, controls.into_iter().collect()),
        (PAINT, accents.into_iter().collect()),
    ];
    Mesh { name: "controller".into(), parts }
}
