//! Meshes with their materials worked into their vertices, for use without the renderer.

use glam::Vec3;

use super::material::{Finish, Material};
use super::mesh::{MeshId, Vertex};
use super::registry::Assets;
use crate::math::Colour;

/// One level of a mesh on its own, painted.
#[derive(Default)]
pub struct BakedMesh {
    pub vertices: Vec<BakedVertex>,
    pub indices: Vec<u32>,
}

/// A vertex with a colour in place of a material.
#[derive(Clone, Copy)]
pub struct BakedVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear.
    pub colour: Vec3,
}

impl Assets {
    /// A texture counts as its mean colour. A stale id gives no triangles.
    pub fn bake(&self, id: MeshId, level: usize, paints: [Colour; 2]) -> BakedMesh {
        let Some(mesh) = self.meshes().get(id) else { return BakedMesh::default() };
        let indices = mesh.level_indices(level);
        // Each level's vertices lie together.
        let first = indices.iter().copied().min().unwrap_or(0);
        let last = indices.iter().copied().max().unwrap_or(0);
        let bake = |vertex: &Vertex| BakedVertex {
            position: vertex.position,
            normal: vertex.normal,
            colour: self.colour_of(vertex, paints),
        };
        BakedMesh {
            vertices: mesh.vertices[first as usize..=last as usize].iter().map(bake).collect(),
            indices: indices.iter().map(|index| index - first).collect(),
        }
    }

    fn colour_of(&self, vertex: &Vertex, paints: [Colour; 2]) -> Vec3 {
        let material = self.painted_material(vertex, paints);
        let texture = material.base_colour_texture.and_then(|id| self.textures().get(id));
        material.base_colour * texture.map_or(Vec3::ONE, |texture| texture.mean_colour())
    }

    /// A vertex's material, with an instance's paints worked into its colour.
    pub fn painted_material(&self, vertex: &Vertex, [first, second]: [Colour; 2]) -> Material {
        let material = self
            .materials()
            .in_slot(vertex.material as usize)
            .expect("a mesh's materials last as long as it does");
        let paint = match material.finish {
            Finish::FirstPaint => first.linear(),
            Finish::SecondPaint => second.linear(),
            Finish::Plain | Finish::Tread | Finish::Skin | Finish::Hair => Vec3::ONE,
        };
        Material { base_colour: material.base_colour * paint, finish: Finish::Plain, ..*material }
    }
}
