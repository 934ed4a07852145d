//! Reads a whole scene, as a modeller exports one, into a single mesh that stands on its origin.

use anyhow::{Context, Result, ensure};
use glam::{Mat3, Mat4, Vec3};
use gltf::mesh::Mode;
use gltf::{Document, Node};

use super::ImportedModel;
use super::file::GlbFile;
use super::materials::MaterialReader;
use super::meshes::{ImportedMesh, MeshReader};
use crate::assets::mesh::Vertex;

const MOST_TRIANGLES: usize = 100_000;
const MOST_TEXTURES: usize = 16;
/// Nodes may be shared or go round in a circle, so it is their visits that are counted.
const MOST_NODES: usize = 100_000;

/// Its one mesh has no name yet, and only its finest level.
pub fn read_scene(glb: &[u8]) -> Result<ImportedModel> {
    let file = GlbFile::parse(glb)?;
    let mut materials = MaterialReader::new(&file);
    materials.most_textures = MOST_TEXTURES;
    let mut reader = MeshReader::new(&file, &mut materials, None);
    let mut mesh = ImportedMesh::default();
    let mut triangles = 0;
    for (node, transform) in placed_nodes(&file.document)? {
        let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
        // Loose edges and points have no surface to draw.
        let has_faces =
            |mode| matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
        for primitive in primitives.filter(|primitive| has_faces(primitive.mode())) {
            let mut part = ImportedMesh::default();
            let name = node.name().map_or(node.index().to_string(), |name| format!("“{name}”"));
            reader
                .append_primitive(&mut part, &primitive)
                .with_context(|| format!("node {name}"))?;
            triangles += part.indices.len() / 3;
            ensure!(
                triangles <= MOST_TRIANGLES,
                "it has over {MOST_TRIANGLES} triangles, which is the limit"
            );
            append(&mut mesh, &part, transform, Face::Front);
            if primitive.material().double_sided() {
                append(&mut mesh, &part, transform, Face::Back);
            }
        }
    }
    ensure!(triangles > 0, "there are no triangles in it");
    mesh.measure();
    let is_finite = mesh.vertices.iter().all(|vertex| vertex.position.is_finite());
    ensure!(
        is_finite && mesh.max.distance(mesh.min).is_normal(),
        "its size is nothing, or is not finite"
    );
    mesh.levels = std::array::from_fn(|_| 0..mesh.indices.len() as u32);
    let MaterialReader { materials, textures, .. } = materials;
    Ok(ImportedModel { meshes: vec![mesh], materials, textures, skin: None })
}

/// Each node of the scene, with the transform that places its mesh.
fn placed_nodes(document: &Document) -> Result<Vec<(Node<'_>, Mat4)>> {
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let roots = scene.context("there is no scene in it")?.nodes();
    let mut waiting = Vec::from_iter(roots.map(|node| (node, Mat4::IDENTITY)));
    let mut placed = Vec::new();
    while let Some((node, scene_from_parent)) = waiting.pop() {
        let scene_from_node =
            scene_from_parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        waiting.extend(node.children().map(|child| (child, scene_from_node)));
        ensure!(
            placed.len() + waiting.len() < MOST_NODES,
            "it has too many nodes, or they hold each other in a circle"
        );
        // A skin's joints place its mesh, which is where it rests already.
        let transform = if node.skin().is_some() { Mat4::IDENTITY } else { scene_from_node };
        placed.push((node, transform));
    }
    Ok(placed)
}

#[derive(PartialEq)]
enum Face {
    Front,
    Back,
}

fn append(mesh: &mut ImportedMesh, part: &ImportedMesh, transform: Mat4, face: Face) {
    let for_normals = Mat3::from_mat4(transform).inverse().transpose();
    let outward = if face == Face::Front { 1.0 } else { -1.0 };
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(part.vertices.iter().map(|vertex| Vertex {
        position: transform.transform_point3(vertex.position),
        normal: (for_normals * vertex.normal).normalize_or(Vec3::Y) * outward,
        ..*vertex
    }));
    let is_mirrored = transform.determinant() * outward < 0.0;
    for &[a, b, c] in part.indices.as_chunks().0 {
        let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
        mesh.indices.extend(corners.map(|index| first + index));
    }
    mesh.textured |= part.textured;
}

impl ImportedMesh {
    /// Scales it evenly to the longest side of `size`, and stands the middle of its foot on the origin.
    pub fn fit(&mut self, size: Vec3) {
        let foot = self.min.midpoint(self.max).with_y(self.min.y);
        let scale = size.max_element() / (self.max - self.min).max_element();
        for vertex in &mut self.vertices {
            vertex.position = (vertex.position - foot) * scale;
        }
        self.measure();
    }
}
