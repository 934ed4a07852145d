//! Builds a glTF document and its one buffer.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::mem::offset_of;

use anyhow::Result;
use glam::{Mat4, Vec3};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Stride, Target, View};
use gltf::json::material::{PbrMetallicRoughness, StrengthFactor};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::scene::UnitQuaternion;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index, Node};

use super::surface::{Surface, SurfaceVertex};
use super::{FINEST_LEVEL, Group};
use crate::assets::{Assets, MeshId};
use crate::math::Colour;
use crate::scene::Instance;

const ROUGHNESS: f32 = 0.7;

/// Instances that are alike in these share one mesh in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PaintedMesh {
    mesh: MeshId,
    paints: [[u8; 4]; 2],
}

/// A `.glb` file in the making, with one scene and one material.
pub struct GlbWriter<'a> {
    assets: &'a Assets,
    root: json::Root,
    buffer: Vec<u8>,
    material: Index<json::Material>,
    scene_nodes: Vec<Index<Node>>,
    shared_meshes: BTreeMap<PaintedMesh, Index<json::Mesh>>,
}

impl<'a> GlbWriter<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        let mut root = json::Root::default();
        root.asset.generator = Some("Airtime".into());
        let material = root.push(json::Material {
            name: Some("Vertex colours".into()),
            pbr_metallic_roughness: PbrMetallicRoughness {
                metallic_factor: StrengthFactor(0.0),
                roughness_factor: StrengthFactor(ROUGHNESS),
                ..Default::default()
            },
            ..Default::default()
        });
        Self {
            assets,
            root,
            buffer: Vec::new(),
            material,
            scene_nodes: Vec::new(),
            shared_meshes: BTreeMap::new(),
        }
    }

    /// Adds a root node to the scene.
    pub fn add_group(&mut self, name: &str, group: &Group) {
        let children: Vec<Index<Node>> =
            group.instances.iter().map(|instance| self.add_instance(instance)).collect();
        let mesh = self.add_mesh(name, &group.surface);
        let node = self.root.push(Node {
            name: Some(name.into()),
            mesh: Some(mesh),
            // glTF forbids an empty list.
            children: if children.is_empty() { None } else { Some(children) },
            ..Default::default()
        });
        self.scene_nodes.push(node);
    }

    /// The file's bytes.
    pub fn finish(mut self, scene_name: &str) -> Result<Vec<u8>> {
        self.root.push(json::Buffer {
            byte_length: self.buffer.len().into(),
            name: None,
            uri: None,
            extensions: None,
            extras: Default::default(),
        });
        let scene = self.root.push(json::Scene {
            name: Some(scene_name.into()),
            nodes: self.scene_nodes,
            extensions: None,
            extras: Default::default(),
        });
        self.root.scene = Some(scene);
        let glb = gltf::Glb {
            // `to_vec` works out the length.
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: Cow::Owned(self.root.to_vec()?),
            bin: Some(Cow::Owned(self.buffer)),
        };
        Ok(glb.to_vec()?)
    }

    fn add_instance(&mut self, instance: &Instance) -> Index<Node> {
        let name = pascal_case(&self.assets.mesh(instance.mesh).name);
        let mesh = self.shared_mesh(&name, instance);
        let (scale, rotation, translation) =
            Mat4::from(instance.world_from_mesh).to_scale_rotation_translation();
        self.root.push(Node {
            name: Some(name),
            mesh: Some(mesh),
            scale: Some(scale.to_array()),
            rotation: Some(UnitQuaternion(rotation.normalize().to_array())),
            translation: Some(translation.to_array()),
            ..Default::default()
        })
    }

    fn shared_mesh(&mut self, name: &str, instance: &Instance) -> Index<json::Mesh> {
        let paints = instance.paints.map(quantised);
        let key = PaintedMesh { mesh: instance.mesh, paints: paints.map(|paint| paint.0) };
        if let Some(&mesh) = self.shared_meshes.get(&key) {
            return mesh;
        }
        let baked = self.assets.bake(instance.mesh, FINEST_LEVEL, paints);
        let mut surface = Surface::default();
        surface.add_mesh(&baked.vertices, &baked.indices, &[]);
        let mesh = self.add_mesh(name, &surface);
        self.shared_meshes.insert(key, mesh);
        mesh
    }

    fn add_mesh(&mut self, name: &str, surface: &Surface) -> Index<json::Mesh> {
        let attributes = self.add_vertices(&surface.vertices);
        let indices = self.add_indices(&surface.indices);
        let primitive = Primitive {
            attributes,
            indices: Some(indices),
            material: Some(self.material),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        };
        self.root.push(json::Mesh {
            name: Some(name.into()),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    fn add_vertices(&mut self, vertices: &[SurfaceVertex]) -> Attributes {
        let stride = Stride(size_of::<SurfaceVertex>());
        let view = self.add_view(bytemuck::cast_slice(vertices), Target::ArrayBuffer, Some(stride));
        let attribute_at = |offset: usize| Accessor {
            byte_offset: Some(offset.into()),
            ..accessor(view, vertices.len(), Type::Vec3, ComponentType::F32)
        };
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
            let corner = vertices.iter().map(|vertex| vertex.position).reduce(pick)?;
            Some(json::Value::from(corner.to_array()))
        };
        let positions = Accessor {
            min: bound(Vec3::min),
            max: bound(Vec3::max),
            ..attribute_at(offset_of!(SurfaceVertex, position))
        };
        let normals = attribute_at(offset_of!(SurfaceVertex, normal));
        let colours = attribute_at(offset_of!(SurfaceVertex, colour));
        Attributes::from([
            (Valid(Semantic::Positions), self.root.push(positions)),
            (Valid(Semantic::Normals), self.root.push(normals)),
            (Valid(Semantic::Colors(0)), self.root.push(colours)),
        ])
    }

    fn add_indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        let view = self.add_view(bytemuck::cast_slice(indices), Target::ElementArrayBuffer, None);
        self.root.push(accessor(view, indices.len(), Type::Scalar, ComponentType::U32))
    }

    fn add_view(&mut self, bytes: &[u8], target: Target, stride: Option<Stride>) -> Index<View> {
        let offset = self.buffer.len();
        self.buffer.extend_from_slice(bytes);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(offset.into()),
            byte_length: bytes.len().into(),
            byte_stride: stride,
            target: Some(Valid(target)),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }
}

type Attributes = BTreeMap<json::validation::Checked<Semantic>, Index<Accessor>>;

fn accessor(view: Index<View>, count: usize, shape: Type, component: ComponentType) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        type_: Valid(shape),
        component_type: Valid(GenericComponentType(component)),
        normalized: false,
        min: None,
        max: None,
        sparse: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    }
}

/// Sixteen levels to a channel, so that trees of nearly one green share a mesh.
fn quantised(paint: Colour) -> Colour {
    const LEVEL_WIDTH: u8 = 16;
    Colour(paint.0.map(|channel| channel / LEVEL_WIDTH * LEVEL_WIDTH + LEVEL_WIDTH / 2))
}

/// `LapBars` for `lap_bars`. People's Blender scenes and scripts find nodes by these names.
fn pascal_case(snake_case: &str) -> String {
    let mut name = String::new();
    for word in snake_case.split('_') {
        let mut letters = word.chars();
        if let Some(initial) = letters.next() {
            name.extend(initial.to_uppercase());
            name.extend(letters);
        }
    }
    name
}
