//! Reads meshes, each with its levels of detail.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use glam::Vec3;
use gltf::accessor::{DataType, Dimensions};
use gltf::{Primitive, Semantic};

use super::file::{FLOATS, FRACTIONS, GlbFile, INDICES, JOINTS};
use super::materials::MaterialReader;
use crate::assets::mesh::{LOD_COUNT, Vertex};

/// The endings of the names of a mesh's coarser levels. One that is missing is the one before.
const LEVEL_SUFFIXES: [&str; LOD_COUNT - 1] = [".middle", ".far", ".distant", ".speck"];
/// For a whole model. Primitives may share their data, so a small file could ask for any number.
const MAX_VERTICES: usize = 2_000_000;
const MAX_TRIANGLES: usize = 2_000_000;

/// As [`Mesh`](crate::assets::Mesh), but its vertices name materials by their places in the model.
#[derive(Default)]
pub struct ImportedMesh {
    pub name: String,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub levels: [Range<u32>; LOD_COUNT],
    pub textured: bool,
    pub min: Vec3,
    pub max: Vec3,
}

impl ImportedMesh {
    pub(super) fn measure(&mut self) {
        let positions = || self.vertices.iter().map(|vertex| vertex.position);
        self.min = positions().fold(Vec3::INFINITY, Vec3::min);
        self.max = positions().fold(Vec3::NEG_INFINITY, Vec3::max);
    }
}

/// `bone_count` is that of the file's skin, if it has one.
pub fn read_meshes<'a>(
    file: &'a GlbFile<'a>,
    materials: &mut MaterialReader<'a>,
    bone_count: Option<usize>,
) -> Result<Vec<ImportedMesh>> {
    let mut by_name = HashMap::new();
    for mesh in file.document.meshes() {
        let name = mesh.name().with_context(|| format!("mesh {} has no name", mesh.index()))?;
        ensure!(by_name.insert(name, mesh).is_none(), "two meshes are named \"{name}\"");
    }
    ensure!(!by_name.is_empty(), "there are no meshes in it");

    let mut reader = MeshReader::new(file, materials, bone_count);
    let mut meshes = Vec::new();
    for name in file.document.meshes().filter_map(|mesh| mesh.name()) {
        match LEVEL_SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)) {
            Some(finest) => ensure!(
                by_name.contains_key(finest),
                "mesh \"{name}\" is a level of detail of \"{finest}\", which is missing"
            ),
            None => meshes.push(reader.read_mesh(name, &by_name)?),
        }
    }
    Ok(meshes)
}

pub struct MeshReader<'a, 'b> {
    file: &'a GlbFile<'a>,
    materials: &'b mut MaterialReader<'a>,
    bone_count: Option<usize>,
    /// Of the whole model so far.
    vertex_count: usize,
    triangle_count: usize,
}

impl<'a, 'b> MeshReader<'a, 'b> {
    pub fn new(
        file: &'a GlbFile<'a>,
        materials: &'b mut MaterialReader<'a>,
        bone_count: Option<usize>,
    ) -> Self {
        Self { file, materials, bone_count, vertex_count: 0, triangle_count: 0 }
    }
    fn read_mesh(&mut self, name: &str, all: &HashMap<&str, gltf::Mesh>) -> Result<ImportedMesh> {
        let mut mesh = ImportedMesh { name: name.into(), ..ImportedMesh::default() };
        mesh.levels[0] = self.append_level(&mut mesh, name, &all[name])?;
        for (level, suffix) in (1..).zip(LEVEL_SUFFIXES) {
            let name = format!("{name}{suffix}");
            mesh.levels[level] = match all.get(name.as_str()) {
                Some(source) => self.append_level(&mut mesh, &name, source)?,
                None => mesh.levels[level - 1].clone(),
            };
        }
        mesh.measure();
        Ok(mesh)
    }

    /// Gives the range of the indices that were added.
    fn append_level(
        &mut self,
        mesh: &mut ImportedMesh,
        name: &str,
        source: &gltf::Mesh,
    ) -> Result<Range<u32>> {
        ensure!(source.primitives().len() > 0, "mesh \"{name}\" is empty");
        let start = mesh.indices.len() as u32;
        for primitive in source.primitives() {
            self.append_primitive(mesh, &primitive)
                .with_context(|| format!("mesh \"{name}\", primitive {}", primitive.index()))?;
        }
        Ok(start..mesh.indices.len() as u32)
    }

    pub fn append_primitive(
        &mut self,
        mesh: &mut ImportedMesh,
        primitive: &Primitive,
    ) -> Result<()> {
        ensure!(primitive.mode() == gltf::mesh::Mode::Triangles, "it is not a list of triangles");
        let material = self.materials.read_material(&primitive.material())?;
        let mut vertices = self.read_vertices(primitive, material as u32)?;
        if let Some(bone_count) = self.bone_count {
            self.read_skinning(primitive, bone_count, &mut vertices)?;
        }
        let mut indices = self.read_indices(primitive, vertices.len())?;
        if primitive.get(&Semantic::Normals).is_none() {
            ensure!(indices.len() <= MAX_VERTICES, "the model has over {MAX_VERTICES} vertices");
            vertices = flat_shaded(&vertices, &indices);
            indices = (0..vertices.len() as u32).collect();
        }

        self.vertex_count += vertices.len();
        self.triangle_count += indices.len() / 3;
        ensure!(self.vertex_count <= MAX_VERTICES, "the model has over {MAX_VERTICES} vertices");
        ensure!(
            self.triangle_count <= MAX_TRIANGLES,
            "the model has over {MAX_TRIANGLES} triangles"
        );

        let first_vertex = mesh.vertices.len() as u32;
        mesh.indices.extend(indices.iter().map(|index| first_vertex + index));
        mesh.vertices.extend(vertices);
        let material = &self.materials.materials[material];
        mesh.textured |= material.texture.or(material.pattern).is_some();
        Ok(())
    }

    fn read_vertices(&self, primitive: &Primitive, material: u32) -> Result<Vec<Vertex>> {
        self.check_attribute(primitive, &Semantic::Positions, Dimensions::Vec3, FLOATS)?;
        if primitive.get(&Semantic::Normals).is_some() {
            self.check_attribute(primitive, &Semantic::Normals, Dimensions::Vec3, FLOATS)?;
        }
        let reader = primitive.reader(|buffer| self.file.buffer(&buffer));
        let positions = reader.read_positions().context("its positions cannot be read")?;
        let normals =
            reader.read_normals().into_iter().flatten().chain(std::iter::repeat([0.0; 3]));
        let vertex = |(position, normal): ([f32; 3], [f32; 3])| Vertex {
            position: position.into(),
            normal: normal.into(),
            material,
            ..Vertex::zeroed()
        };
        let mut vertices: Vec<Vertex> = positions.zip(normals).map(vertex).collect();

        let texture = primitive.material().pbr_metallic_roughness().base_color_texture();
        let set = texture.as_ref().map_or(0, |texture| texture.tex_coord());
        let semantic = Semantic::TexCoords(set);
        if primitive.get(&semantic).is_some() {
            self.check_attribute(primitive, &semantic, Dimensions::Vec2, FRACTIONS)?;
            let uvs = reader.read_tex_coords(set).context("its UVs cannot be read")?;
            for (vertex, uv) in vertices.iter_mut().zip(uvs.into_f32()) {
                vertex.uv = uv.into();
            }
        }

        for (index, vertex) in vertices.iter().enumerate() {
            let is_finite =
                vertex.position.is_finite() && vertex.normal.is_finite() && vertex.uv.is_finite();
            ensure!(is_finite, "vertex {index} has a number that is not finite");
        }
        Ok(vertices)
    }

    fn read_skinning(
        &self,
        primitive: &Primitive,
        bone_count: usize,
        vertices: &mut [Vertex],
    ) -> Result<()> {
        self.check_attribute(primitive, &Semantic::Joints(0), Dimensions::Vec4, JOINTS)?;
        self.check_attribute(primitive, &Semantic::Weights(0), Dimensions::Vec4, FRACTIONS)?;
        let reader = primitive.reader(|buffer| self.file.buffer(&buffer));
        let joints = reader.read_joints(0).context("its joints cannot be read")?.into_u16();
        let weights = reader.read_weights(0).context("its weights cannot be read")?.into_f32();
        for (index, (joints, weights)) in joints.zip(weights).enumerate() {
            let bones = [joints[0], joints[1]];
            let blend = weights[1];
            ensure!(weights[2..] == [0.0; 2], "vertex {index} follows more than two bones");
            ensure!((0.0..=1.0).contains(&blend), "vertex {index} has a weight of {blend}");
            for bone in bones {
                ensure!(usize::from(bone) < bone_count, "vertex {index} follows a missing bone");
            }
            vertices[index].bones = bones;
            vertices[index].blend = blend;
        }
        Ok(())
    }

    fn read_indices(&self, primitive: &Primitive, vertex_count: usize) -> Result<Vec<u32>> {
        if let Some(accessor) = primitive.indices() {
            self.file.check_accessor(&accessor, Dimensions::Scalar, INDICES)?;
        }
        let reader = primitive.reader(|buffer| self.file.buffer(&buffer));
        let indices: Vec<u32> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..vertex_count as u32).collect(),
        };
        ensure!(indices.len().is_multiple_of(3), "its last triangle is not whole");
        for &index in &indices {
            ensure!((index as usize) < vertex_count, "a triangle uses the missing vertex {index}");
        }
        Ok(indices)
    }

    /// Refuses an attribute that is missing, cannot be read, or lacks a value for some vertex.
    fn check_attribute(
        &self,
        primitive: &Primitive,
        semantic: &Semantic,
        dimensions: Dimensions,
        component_types: &[DataType],
    ) -> Result<()> {
        let name = semantic.to_string();
        let accessor = primitive.get(semantic).with_context(|| format!("it has no {name}"))?;
        self.file.check_accessor(&accessor, dimensions, component_types).context(name.clone())?;
        let vertex_count = primitive.get(&Semantic::Positions).map(|positions| positions.count());
        ensure!(Some(accessor.count()) == vertex_count, "{name} is not as long as POSITION");
        Ok(())
    }
}

/// Three vertices for each triangle, with its own normal, as glTF asks where there are none.
fn flat_shaded(vertices: &[Vertex], indices: &[u32]) -> Vec<Vertex> {
    let shaded = |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.position);
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        corners.map(|corner| Vertex { normal, ..corner })
    };
    indices.as_chunks().0.iter().flat_map(shaded).collect()
}
