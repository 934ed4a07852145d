//! Supports, odds and ends, and the furniture that the park stands on as a model.

use glam::{Vec2, Vec3, vec2};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, rectangle};

pub fn model() -> Model {
    let single = |name, material, shape| Mesh::new(name, [(material, shape)]);
    let footer = [vec2(0.62, -0.2), vec2(0.55, 0.32), vec2(0.47, 0.4), vec2(0.0, 0.4)];
    let meshes = vec![
        crate::gull::saddle(),
        crate::gull::roost(),
        // One metre tall and one in radius, to be scaled.
        single("column", PAINT, Shape::tube(Vec3::ZERO, Vec3::Y, 1.0, 10)),
        single("column.middle", PAINT, Shape::tube(Vec3::ZERO, Vec3::Y, 1.15, 5)),
        single("column.distant", PAINT, Shape::tube(Vec3::ZERO, Vec3::Y, 1.4, 3)),
        single("beam.far", MATT_PAINT, Shape::tube(Vec3::ZERO, Vec3::Y, 1.5, 3)),
        single("beam", MATT_PAINT, Shape::beam(Vec3::ZERO, Vec3::Y, 1.0)),
        single("footer", CONCRETE, Shape::creased_lathe(&footer, 8)),
        single("footer.far", CONCRETE, Shape::creased_lathe(&[footer[0], footer[2], footer[3]], 4)),
        // From -1 to 1 each way, to be scaled.
        single("slab", MATT_PAINT, Shape::prism(&rectangle(Vec2::ZERO, Vec2::ONE), -1.0, 1.0, 1)),
        single("disc", MATT_PAINT, Shape::lathe(&[Vec2::X, Vec2::ZERO], 48)),
    ];
    Model { meshes, ..Model::default() }
}
