//! The embedded glTF models, loaded into one list of vertices.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

use super::animation::Skeleton;
use crate::catalog::EMBEDDED;
use crate::math::Colour;
use crate::track::bones::{RestBone, Rig};
pub const LEVELS: usize = 5;
/// The endings of the names of a mesh's levels of detail. One that is missing is the one before.
const ENDINGS: [&str; LEVELS] = ["", ".middle", ".far", ".distant", ".speck"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MeshId(u32);

impl MeshId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A vertex with its material baked in.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear.
    pub colour: Vec3,
    /// Roughness; 1 or 2 where one of the instance's paints applies; metalness; emission.
    /// For a belt, the second is 3, and the third counts treads.
    pub finish: [f32; 4],
    /// Two bones, which is all that a chain needs.
    pub bones: [u16; 2],
    /// The second bone's share.
    pub blend: f32,
}

impl Vertex {
    /// Its linear colour on an instance with these paints.
    pub fn painted(&self, paints: [Colour; 2]) -> Vec3 {
        let paint = (self.finish[1] as usize).checked_sub(1).and_then(|coat| paints.get(coat));
        self.colour * paint.map_or(Vec3::ONE, |paint| paint.linear())
    }
}

/// Where a mesh lies in [`Assets`].
#[derive(Clone)]
pub struct Mesh {
    pub id: MeshId,
    pub name: String,
    /// Each level of detail, the finest first.
    pub levels: [Range<u32>; LEVELS],
    pub skinned: bool,
    pub min: Vec3,
    pub max: Vec3,
    /// For a mesh that is animated.
    pub skeleton: Option<Skeleton>,
}

/// One level of a mesh on its own, painted, for drawing without the renderer.
pub struct BakedMesh {
    pub vertices: Vec<BakedVertex>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct BakedVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear.
    pub colour: Vec3,
    pub bones: [u16; 2],
    /// The second bone's share.
    pub blend: f32,
}

/// A copy is cheap, and is not changed by what is added to the original.
#[derive(Clone)]
pub struct Assets(Arc<Models>);

impl Default for Assets {
    fn default() -> Self {
        Self::builtin().clone()
    }
}

impl Assets {
    /// The models that come with the game.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Assets> =
            LazyLock::new(|| Assets::from_embedded().expect("the tests read every embedded model"));
        &BUILTIN
    }

    fn from_embedded() -> Result<Self> {
        let track = EMBEDDED.get_file("tubular.glb").context("there is no track")?;
        let rest_bones = read_bones(&gltf::Gltf::from_slice(track.contents())?)
            .context("the track has no skin")?;
        let rig = Rig::new(rest_bones.clone());
        let mut assets = Self(Arc::new(Models {
            vertices: Vec::new(),
            indices: Vec::new(),
            meshes: Vec::new(),
            rig,
            rest_bones,
        }));
        for file in EMBEDDED.files() {
            assets.add_model(&file.path().to_string_lossy(), file.contents())?;
        }
        Ok(assets)
    }

    /// Adds every mesh in a `.glb` file, which errors call `source`.
    pub fn add_model(&mut self, source: &str, glb: &[u8]) -> Result<()> {
        let file = gltf::Gltf::from_slice(glb).with_context(|| source.to_owned())?;
        let models = Arc::make_mut(&mut self.0);
        for name in file.meshes().filter_map(|mesh| mesh.name()).filter(|name| !name.contains('.'))
        {
            models
                .add_mesh(&file, name)
                .with_context(|| format!("{source}: the mesh {name} is broken"))?;
        }
        Ok(())
    }

    pub fn mesh(&self, id: MeshId) -> &Mesh {
        &self.0.meshes[id.index()]
    }

    pub fn meshes(&self) -> &[Mesh] {
        &self.0.meshes
    }

    pub fn find(&self, name: &str) -> Option<&Mesh> {
        self.meshes().iter().find(|mesh| mesh.name == name)
    }

    /// A placeholder stands for a mesh that is missing.
    pub fn named(&self, name: &str) -> &Mesh {
        self.find(name).unwrap_or_else(|| &super::stock::CRATE)
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.0.vertices
    }

    pub fn indices(&self) -> &[u32] {
        &self.0.indices
    }

    /// The skeleton that all track and its hardware share.
    pub fn track_rig(&self) -> &Rig {
        &self.0.rig
    }

    pub fn track_rest_bones(&self) -> &[RestBone] {
        &self.0.rest_bones
    }

    pub fn bake(&self, id: MeshId, level: usize, paints: [Colour; 2]) -> BakedMesh {
        let range = &self.mesh(id).levels[level];
        let indices = &self.indices()[range.start as usize..range.end as usize];
        let first = indices.iter().copied().min().unwrap_or(0);
        let last = indices.iter().copied().max().unwrap_or(0);
        let bake = |vertex: &Vertex| BakedVertex {
            position: vertex.position,
            normal: vertex.normal,
            colour: vertex.painted(paints),
            bones: vertex.bones,
            blend: vertex.blend,
        };
        BakedMesh {
            vertices: self.vertices()[first as usize..=last as usize].iter().map(bake).collect(),
            indices: indices.iter().map(|index| index - first).collect(),
        }
    }
}

#[derive(Clone)]
struct Models {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    meshes: Vec<Mesh>,
    rig: Rig,
    rest_bones: Vec<RestBone>,
}

impl Models {
    fn add_mesh(&mut self, file: &gltf::Gltf, name: &str) -> Option<()> {
        let find = |file, level: &str| {
            let name = format!("{name}{level}");
            gltf::Document::meshes(file).find(|mesh| mesh.name() == Some(&name))
        };
        let (first_vertex, mut levels) = (self.vertices.len(), <[Range<u32>; LEVELS]>::default());
        for (level, ending) in ENDINGS.into_iter().enumerate() {
            let first = self.indices.len() as u32;
            levels[level] = match find(file, ending) {
                Some(mesh) => {
                    mesh.primitives()
                        .try_for_each(|primitive| self.add_primitive(file, &primitive))?;
                    first..self.indices.len() as u32
                }
                None => levels[level - 1].clone(),
            };
        }
        let positions = self.vertices[first_vertex..].iter().map(|vertex| vertex.position);
        let (min, max) = (positions.clone().reduce(Vec3::min)?, positions.reduce(Vec3::max)?);
        self.meshes.push(Mesh {
            id: MeshId(self.meshes.len() as u32),
            name: name.into(),
            levels,
            skinned: file.skins().len() > 0,
            min,
            max,
            skeleton: Skeleton::read(file),
        });
        Some(())
    }

    fn add_primitive(&mut self, file: &gltf::Gltf, primitive: &gltf::Primitive) -> Option<()> {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let colour = Vec3::from_slice(&surface.base_color_factor());
        let coat = ["paint", "second_paint", "tread"]
            .iter()
            .position(|&name| material.name() == Some(name));
        let finish = [
            surface.roughness_factor(),
            coat.map_or(0.0, |coat| coat as f32 + 1.0),
            surface.metallic_factor(),
            material.emissive_factor()[0],
        ];
        let mut joints = reader.read_joints(0).into_iter().flat_map(|joints| joints.into_u16());
        let mut weights = reader.read_weights(0).into_iter().flat_map(|weights| weights.into_f32());

        let mut treads =
            reader.read_tex_coords(0).into_iter().flat_map(|coordinates| coordinates.into_f32());
        let base = self.vertices.len() as u32;
        self.indices.extend(reader.read_indices()?.into_u32().map(|index| base + index));
        for (position, normal) in reader.read_positions()?.zip(reader.read_normals()?) {
            let [first, second, ..] = joints.next().unwrap_or_default();
            let [_, blend, ..] = weights.next().unwrap_or_default();
            let (position, normal) = (position.into(), normal.into());
            let finish =
                treads.next().map_or(finish, |[tread, _]| [finish[0], finish[1], tread, 0.0]);
            self.vertices.push(Vertex {
                position,
                normal,
                colour,
                finish,
                bones: [first, second],
                blend,
            });
        }
        Some(())
    }
}

fn read_bones(file: &gltf::Gltf) -> Option<Vec<RestBone>> {
    let skin = file.skins().next()?;
    let inverses = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices()?;
    let bone = |(node, inverse): (gltf::Node, [[f32; 4]; 4])| RestBone {
        position: Mat4::from_cols_array_2d(&inverse).inverse().w_axis.truncate().as_dvec3(),
        rigid: node.name().is_some_and(|name| name.starts_with("tie")),
    };
    Some(skin.joints().zip(inverses).map(bone).collect())
}
