//! Lays a texture over a shape.

use std::collections::BTreeMap;

use glam::{Vec3, vec2};

use super::{Shape, Vertex};

/// The game's textures repeat after this many metres.
const TEXTURE_METRES: f32 = 4.0;
/// A face whose normal rises by more than this is mapped from above.
const LEVEL: f32 = 0.92;

/// The axis along which the texture is projected onto a face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Projection {
    X,
    Y,
    Z,
}

impl Projection {
    fn onto(normal: Vec3) -> Self {
        match normal.abs() {
            normal if normal.y > LEVEL => Self::Y,
            // With a margin, so that rounding does not decide for a face that is at 45°.
            normal if normal.x > normal.z + 0.01 => Self::X,
            _ => Self::Z,
        }
    }
}

impl Shape {
    /// By box mapping. A vertex is split where its faces are mapped from different sides.
    pub fn box_mapped(&self) -> Self {
        let mut mapped = Self::default();
        let mut numbers = BTreeMap::new();
        for &triangle in &self.triangles {
            let [a, b, c] = self.corners(triangle).map(|corner| corner.position);
            let projection = Projection::onto((b - a).cross(c - a).normalize_or_zero());
            let renumbered = triangle.map(|index| {
                *numbers.entry((index, projection)).or_insert_with(|| {
                    let number = mapped.next_index();
                    mapped.vertices.push(self.vertices[usize::from(index)].projected(projection));
                    number
                })
            });
            mapped.triangles.push(renumbered);
        }
        mapped
    }
}

impl Vertex {
    fn projected(self, projection: Projection) -> Self {
        let Vec3 { x, y, z } = self.position;
        let metres = match projection {
            Projection::X => vec2(z, -y),
            Projection::Y => vec2(z, x),
            Projection::Z => vec2(x, -y),
        };
        Self { uv: metres / TEXTURE_METRES, ..self }
    }
}
