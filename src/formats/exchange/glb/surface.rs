//! Triangles, gathered into one mesh with a primitive for each material.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::material::Coating;
use crate::assets::{Assets, Vertex};
use crate::scene::{AffineRows, Assembly, Instance};

/// A vertex as it lies in the file's buffer.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SurfaceVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

/// An indexed list of triangles.
#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<SurfaceVertex>,
    pub indices: Vec<u32>,
    /// Linear, and one for each vertex, if the coating has no one colour.
    pub colours: Vec<Vec3>,
}

impl Triangles {
    /// A convex polygon whose corners run anticlockwise.
    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item = SurfaceVertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        for corner in first + 2..self.vertices.len() as u32 {
            self.indices.extend([first, corner - 1, corner]);
        }
    }
}

#[derive(Default)]
pub struct Surface {
    pub primitives: BTreeMap<Coating, Triangles>,
}

impl Surface {
    pub fn of_assembly(assets: &Assets, assembly: &Assembly, level: usize) -> Self {
        let mut surface = Self::default();
        for cluster in &assembly.clusters {
            surface.add_instances(assets, &cluster.instances, &cluster.bones, level);
        }
        surface
    }

    pub fn coated(&mut self, coating: Coating) -> &mut Triangles {
        self.primitives.entry(coating).or_default()
    }

    /// Bakes each as it is placed or posed.
    pub fn add_instances(
        &mut self,
        assets: &Assets,
        instances: &[Instance],
        bones: &[AffineRows],
        level: usize,
    ) {
        for instance in instances {
            let mesh = assets.mesh(instance.mesh);
            let material_of = |triangle: &[u32; 3]| mesh.vertices[triangle[0] as usize].material;
            let (triangles, _) = mesh.level_indices(level).as_chunks();
            for alike in triangles.chunk_by(|a, b| material_of(a) == material_of(b)) {
                let material =
                    assets.painted_material(&mesh.vertices[alike[0][0] as usize], instance.paints);
                let target = self.coated(Coating::of(&material));
                let mut numbers = BTreeMap::new();
                for &index in alike.as_flattened() {
                    let number = *numbers.entry(index).or_insert_with(|| {
                        let vertex = &mesh.vertices[index as usize];
                        target.vertices.push(if mesh.skinned {
                            placed(&posed(vertex, &bones[instance.first_bone as usize..]), instance)
                        } else {
                            placed(vertex, instance)
                        });
                        target.vertices.len() as u32 - 1
                    });
                    target.indices.push(number);
                }
            }
        }
    }
}

fn placed(vertex: &Vertex, instance: &Instance) -> SurfaceVertex {
    let for_normals = instance.world_from_mesh.matrix3.inverse().transpose();
    SurfaceVertex {
        position: instance.world_from_mesh.transform_point3(vertex.position),
        normal: (for_normals * vertex.normal).normalize_or(Vec3::Y),
        uv: vertex.uv,
    }
}

/// By its two bones, with linear blend skinning.
fn posed(vertex: &Vertex, bones: &[AffineRows]) -> Vertex {
    let skin = |homogeneous: Vec4| {
        let moved_by =
            |bone: u16| Vec3::from(bones[usize::from(bone)].0.map(|row| row.dot(homogeneous)));
        let [first, second] = vertex.bones.map(moved_by);
        first.lerp(second, vertex.blend)
    };
    Vertex {
        position: skin(vertex.position.extend(1.0)),
        normal: skin(vertex.normal.extend(0.0)),
        ..*vertex
    }
}
