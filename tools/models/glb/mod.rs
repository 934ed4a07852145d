//! Writes a model as binary glTF.

mod buffer;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use egui::ecolor::linear_f32_from_gamma_u8;
use glam::{Mat4, Quat, Vec3};
use gltf::binary::{Glb, Header};
use gltf::json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf::json::material::{
    EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Node};

use self::buffer::BufferWriter;
use crate::materials::{Material, TREAD};
use crate::model::{Bone, Clip, Mesh, Model, Part};
use crate::shape::Skin;

/// An animation is sampled at both ends of this many equal steps.
const ANIMATION_STEPS: usize = 16;

pub fn encode(model: &Model) -> Vec<u8> {
    let mut writer = Writer::default();
    let mut scene_nodes = Vec::new();
    let is_skinned = !model.bones.is_empty();
    if is_skinned {
        scene_nodes.push(writer.add_skeleton(&model.bones));
    }
    for mesh in &model.meshes {
        scene_nodes.push(writer.add_mesh(mesh));
    }
    for clip in &model.clips {
        writer.add_animation(clip, &model.bones);
    }
    writer.finish(scene_nodes)
}

#[derive(Default)]
struct Writer {
    root: json::Root,
    buffer: BufferWriter,
    /// Once there is one, it deforms every mesh.
    skin: Option<Index<json::Skin>>,
    /// Those in `root`, in the same order.
    materials: Vec<Material>,
}

impl Writer {
    /// Gives the node that holds the bones together. It must come first, as [`bone_node`] says.
    fn add_skeleton(&mut self, bones: &[Bone]) -> Index<Node> {
        let mut joints = Vec::new();
        for (index, bone) in (0..).zip(bones) {
            let parent_position =
                bone.parent.map_or(Vec3::ZERO, |parent| bones[usize::from(parent)].position);
            joints.push(self.root.push(Node {
                name: Some(bone.name.clone()),
                translation: Some(rounded_vector(bone.position - parent_position).into()),
                children: children_of(Some(index), bones),
                ..Node::default()
            }));
        }
        let inverse_bind = |bone: &Bone| Mat4::from_translation(rounded_vector(-bone.position));
        self.skin = Some(self.root.push(json::Skin {
            joints,
            inverse_bind_matrices: Some(self.buffer.data(bones.iter().map(inverse_bind))),
            skeleton: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        }));
        let children = children_of(None, bones);
        self.root.push(Node { name: Some("skeleton".into()), children, ..Node::default() })
    }

    fn add_mesh(&mut self, mesh: &Mesh) -> Index<Node> {
        let primitives = mesh.parts.iter().map(|part| self.primitive(part)).collect();
        let index = self.root.push(json::Mesh {
            name: Some(mesh.full_name()),
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        });
        let name = Some(mesh.full_name());
        self.root.push(Node { name, mesh: Some(index), skin: self.skin, ..Node::default() })
    }

    fn primitive(&mut self, Part { material, shape }: &Part) -> Primitive {
        let shape = if material.is_patterned() { &shape.box_mapped() } else { shape };
        let shape = shape.welded();
        let vertices = || shape.vertices.iter();
        let positions = || vertices().map(|vertex| rounded_vector(vertex.position));
        let mut attributes = BTreeMap::new();

        let position_accessor = self.buffer.attribute(positions());
        let min = positions().fold(Vec3::MAX, Vec3::min);
        let max = positions().fold(Vec3::MIN, Vec3::max);
        self.buffer.set_bounds(position_accessor, &min.to_array(), &max.to_array());
        attributes.insert(Valid(Semantic::Positions), position_accessor);

        let normals = vertices().map(|vertex| rounded_vector(vertex.normal));
        attributes.insert(Valid(Semantic::Normals), self.buffer.attribute(normals));
        if *material == TREAD || material.is_patterned() {
            let uvs = vertices().map(|vertex| (vertex.uv * 1e3).round() / 1e3 + 0.0);
            attributes.insert(Valid(Semantic::TexCoords(0)), self.buffer.attribute(uvs));
        }
        if self.skin.is_some() {
            let joints = vertices().map(|vertex| joints_of(vertex.skin));
            attributes.insert(Valid(Semantic::Joints(0)), self.buffer.attribute(joints));
            let weights = vertices().map(|vertex| weights_of(vertex.skin));
            attributes.insert(Valid(Semantic::Weights(0)), self.buffer.attribute(weights));
        }
        Primitive {
            attributes,
            indices: Some(self.buffer.indices(shape.triangles.as_flattened())),
            material: Some(self.material_index(*material)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    /// A material is written the first time that it is used.
    fn material_index(&mut self, material: Material) -> Index<json::Material> {
        if let Some(index) = self.materials.iter().position(|known| *known == material) {
            return Index::new(index as u32);
        }
        self.materials.push(material);
        self.root.push(gltf_material(material))
    }

    fn add_animation(&mut self, clip: &Clip, bones: &[Bone]) {
        // How far through the loop each key is, from 0 to 1.
        let shares = || (0..=ANIMATION_STEPS).map(|step| step as f32 / ANIMATION_STEPS as f32);
        let times = self.buffer.data(shares().map(|share| share * clip.seconds));
        self.buffer.set_bounds(times, &[0.0], &[clip.seconds]);

        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        for (index, bone) in (0..).zip(bones) {
            // The last key is exactly the first again.
            let rotations = shares().map(|share| (clip.pose)(&bone.name, share.fract() * TAU));
            let sampler = Sampler {
                input: times,
                output: self.buffer.data(rotations.map(rounded_rotation)),
                interpolation: Valid(Interpolation::Linear),
                extensions: None,
                extras: Default::default(),
            };
            channels.push(rotation_channel(index, Index::push(&mut samplers, sampler)));
        }
        self.root.push(json::Animation {
            name: Some(clip.name.into()),
            samplers,
            channels,
            extensions: None,
            extras: Default::default(),
        });
    }

    fn finish(self, scene_nodes: Vec<Index<Node>>) -> Vec<u8> {
        let Self { mut root, buffer, .. } = self;
        root.asset.generator = Some("Airtime's model generator".into());
        root.scene = Some(root.push(json::Scene {
            nodes: scene_nodes,
            name: None,
            extensions: None,
            extras: Default::default(),
        }));
        let binary = buffer.finish(&mut root);
        let glb = Glb {
            // `to_vec` works out the length.
            header: Header { magic: *b"glTF", version: 2, length: 0 },
            json: root.to_vec().expect("glTF's own types can be written").into(),
            bin: Some(binary.into()),
        };
        glb.to_vec().expect("writing to memory succeeds")
    }
}

/// The bones are a file's first nodes, in their own order.
fn bone_node(bone: u8) -> Index<Node> {
    Index::new(bone.into())
}

/// glTF does not allow an empty list of children.
fn children_of(parent: Option<u8>, bones: &[Bone]) -> Option<Vec<Index<Node>>> {
    let children = (0..).zip(bones).filter(|(_, bone)| bone.parent == parent);
    let nodes: Vec<_> = children.map(|(index, _)| bone_node(index)).collect();
    (!nodes.is_empty()).then_some(nodes)
}

fn rotation_channel(bone: u8, sampler: Index<Sampler>) -> Channel {
    let target = Target {
        node: bone_node(bone),
        path: Valid(Property::Rotation),
        extensions: None,
        extras: Default::default(),
    };
    Channel { sampler, target, extensions: None, extras: Default::default() }
}

/// glTF wants a joint that has no weight to be 0.
fn joints_of(skin: Skin) -> [u8; 4] {
    let next_bone = if skin.blend > 0.0 { skin.bone + 1 } else { 0 };
    [skin.bone, next_bone, 0, 0]
}

fn weights_of(skin: Skin) -> [f32; 4] {
    [1.0 - skin.blend, skin.blend, 0.0, 0.0]
}

fn gltf_material(material: Material) -> json::Material {
    let [_, red, green, blue] = material.colour.to_be_bytes();
    let colour = rounded_vector([red, green, blue].map(linear_f32_from_gamma_u8).into());
    let emission = if material.emissive { colour } else { Vec3::ZERO };
    json::Material {
        name: Some(material.name.into()),
        emissive_factor: EmissiveFactor(emission.into()),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(colour.extend(1.0).into()),
            metallic_factor: StrengthFactor(material.metallic.into()),
            roughness_factor: StrengthFactor(material.roughness),
            ..Default::default()
        },
        ..Default::default()
    }
}

/// Drops the last digits, which differ between platforms' sines, and the sign of a zero.
fn rounded(value: f32) -> f32 {
    (value * 1e5).round() / 1e5 + 0.0
}

fn rounded_vector(vector: Vec3) -> Vec3 {
    vector.map(rounded)
}

fn rounded_rotation(rotation: Quat) -> Quat {
    Quat::from_array(rotation.to_array().map(rounded))
}
