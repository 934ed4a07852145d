//! Coloured triangles, gathered into one mesh.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::assets::BakedVertex;
use crate::scene::AffineRows;

/// A vertex as it lies in the file's buffer.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SurfaceVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear.
    pub colour: Vec3,
}

/// An indexed list of triangles.
#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<SurfaceVertex>,
    pub indices: Vec<u32>,
}

impl Surface {
    /// `indices` count from the first of `vertices`.
    pub fn add_triangles(
        &mut self,
        vertices: impl IntoIterator<Item = SurfaceVertex>,
        indices: &[u32],
    ) {
        let base = self.vertices.len() as u32;
        self.indices.extend(indices.iter().map(|index| base + index));
        self.vertices.extend(vertices);
    }

    /// `bones` pose a skinned mesh. With none, the mesh is added as it was modelled.
    pub fn add_mesh(&mut self, vertices: &[BakedVertex], indices: &[u32], bones: &[AffineRows]) {
        let posed = vertices.iter().map(|vertex| SurfaceVertex {
            position: skin(vertex.position.extend(1.0), vertex, bones),
            normal: skin(vertex.normal.extend(0.0), vertex, bones).normalize_or(Vec3::Y),
            colour: vertex.colour,
        });
        self.add_triangles(posed, indices);
    }

    /// A quad that faces up, with its corners anticlockwise from above.
    pub fn add_level_quad(&mut self, corners: [Vec3; 4], colour: Vec3) {
        let vertices = corners.map(|position| SurfaceVertex { position, normal: Vec3::Y, colour });
        self.add_triangles(vertices, &[0, 1, 2, 0, 2, 3]);
    }
}

/// Moves a point or a direction by a vertex's two bones, with linear blend skinning.
fn skin(homogeneous: Vec4, vertex: &BakedVertex, bones: &[AffineRows]) -> Vec3 {
    let moved_by = |bone: u16| match bones.get(usize::from(bone)) {
        Some(AffineRows(rows)) => Vec3::from(rows.map(|row| row.dot(homogeneous))),
        None => homogeneous.truncate(),
    };
    let [first, second] = vertex.bones;
    moved_by(first).lerp(moved_by(second), vertex.blend)
}
