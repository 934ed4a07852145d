//! Supports, the gull's saddle and roost, and the table that the park stands on as a model.

use glam::{Vec2, Vec3, vec2};

use crate::gull;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, part};
use crate::shape::Shape;

pub fn model() -> Model {
    let mut meshes = vec![gull::saddle(), gull::roost()];
    meshes.extend(columns());
    meshes.extend(beams());
    meshes.extend(footers());
    meshes.extend(table());
    Model::rigid(meshes)
}

/// One metre tall and about one in radius, to be scaled. With fewer sides it is fatter, to cover
/// as much.
fn post(radius: f32, sides: usize) -> Shape {
    Shape::tube(Vec3::ZERO, Vec3::Y, radius, sides)
}

fn columns() -> [Mesh; 3] {
    [
        Mesh::new("column", [part(PAINT, post(1.0, 10))]),
        Mesh::at_level("column", Level::Middle, [part(PAINT, post(1.15, 5))]),
        Mesh::at_level("column", Level::Distant, [part(PAINT, post(1.4, 3))]),
    ]
}

fn beams() -> [Mesh; 2] {
    [
        Mesh::at_level("beam", Level::Far, [part(PAINTED_GRAIN, post(1.5, 3))]),
        Mesh::new("beam", [part(PAINTED_GRAIN, Shape::beam(Vec3::ZERO, Vec3::Y, 1.0))]),
    ]
}

fn footers() -> [Mesh; 2] {
    let foot = vec2(0.62, -0.2);
    let shoulder = vec2(0.55, 0.32);
    let rim = vec2(0.47, 0.4);
    let top = vec2(0.0, 0.4);
    let near = Shape::creased_lathe(&[foot, shoulder, rim, top], 8);
    let far = Shape::creased_lathe(&[foot, rim, top], 4);
    [
        Mesh::new("footer", [part(CONCRETE, near)]),
        Mesh::at_level("footer", Level::Far, [part(CONCRETE, far)]),
    ]
}

/// Each reaches from -1 to 1, to be scaled.
fn table() -> [Mesh; 2] {
    [
        Mesh::new("slab", [part(MATT_PAINT, Shape::cuboid(Vec3::ZERO, Vec3::ONE))]),
        Mesh::new("disc", [part(MATT_PAINT, Shape::lathe(&[Vec2::X, Vec2::ZERO], 48))]),
    ]
}
