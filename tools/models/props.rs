//! Supports, trees, and the furniture that the park stands on as a model.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, rectangle};

pub fn model() -> Model {
    let single = |name, material, shape| Mesh::new(name, [(material, shape)]);
    let footer = [vec2(0.62, -0.2), vec2(0.55, 0.32), vec2(0.47, 0.4), vec2(0.0, 0.4)];
    let meshes = vec![
        // One metre tall and one in radius, to be scaled.
        single("column", PAINT, Shape::tube(Vec3::ZERO, Vec3::Y, 1.0, 10)),
        single("column.middle", PAINT, Shape::tube(Vec3::ZERO, Vec3::Y, 1.15, 5)),
        single("beam", MATT_PAINT, Shape::beam(Vec3::ZERO, Vec3::Y, 1.0)),
        single("footer", CONCRETE, Shape::creased_lathe(&footer, 8)),
        // From -1 to 1 each way, to be scaled.
        single("slab", MATT_PAINT, Shape::prism(&rectangle(Vec2::ZERO, Vec2::ONE), -1.0, 1.0, 1)),
        single("disc", MATT_PAINT, Shape::lathe(&[Vec2::X, Vec2::ZERO], 64)),
        broadleaf(),
        fir(),
    ];
    Model { meshes, bones: Vec::new() }
}

fn trunk(height: f32) -> (Material, Shape) {
    (BARK, Shape::lathe(&[vec2(0.36, 0.0), vec2(0.22, 0.6), vec2(0.17, height)], 5))
}

fn broadleaf() -> Mesh {
    let clumps = [
        (vec3(0.0, 5.3, 0.0), 2.2, 10),
        (vec3(1.5, 3.9, 0.4), 1.6, 8),
        (vec3(-1.1, 4.0, 1.1), 1.5, 8),
        (vec3(-0.5, 4.1, -1.4), 1.6, 8),
    ];
    let crown = clumps
        .map(|(centre, radius, sides)| Shape::ball(centre, vec3(1.0, 0.9, 1.0) * radius, sides));
    Mesh {
        name: "broadleaf".into(),
        parts: vec![trunk(3.5), (MATT_PAINT, crown.into_iter().collect())],
    }
}

fn fir() -> Mesh {
    let tier = |(base, radius, height): (f32, f32, f32)| {
        Shape::creased_lathe(
            &[vec2(0.0, base + 0.4), vec2(radius, base), vec2(0.0, base + height)],
            9,
        )
    };
    let tiers = [(1.3, 2.3, 3.8), (3.3, 1.8, 3.4), (5.2, 1.25, 3.2)].map(tier);
    Mesh { name: "fir".into(), parts: vec![trunk(2.0), (MATT_PAINT, tiers.into_iter().collect())] }
}
