//! Writes a model as binary glTF.

use std::borrow::Cow;
use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec3, Vec4};
use serde_json::{Value, json};

use crate::materials::Material;
use crate::shape::Shape;

const KEYS: usize = 16;
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const VERTEX_DATA: Option<u32> = Some(34962);
const INDEX_DATA: Option<u32> = Some(34963);

/// The endings of the names of a mesh's levels of detail.
pub const LEVELS: [&str; 5] = ["", ".middle", ".far", ".distant", ".speck"];

pub type Parts = Vec<(Material, Shape)>;

pub struct Mesh {
    pub name: String,
    pub parts: Vec<(Material, Shape)>,
}

impl Mesh {
    pub fn new(name: &str, parts: impl IntoIterator<Item = (Material, Shape)>) -> Self {
        Self {
            name: name.into(),
            parts: parts.into_iter().filter(|(_, shape)| !shape.triangles.is_empty()).collect(),
        }
    }

    /// A mesh in its first three levels of detail, from 0 for the nearest. The game finds them by name.
    pub fn levels(name: &str, parts: impl Fn(usize) -> Vec<(Material, Shape)>) -> [Self; 3] {
        std::array::from_fn(|level| Self::at_level(name, level, parts(level)))
    }

    pub fn at_level(name: &str, level: usize, parts: Parts) -> Self {
        Self::new(&format!("{name}{}", LEVELS[level]), parts)
    }
}

pub struct Bone {
    pub name: String,
    /// In the model's space, at rest.
    pub position: Vec3,
    pub parent: Option<usize>,
}

/// A looping animation.
pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// A bone's rotation, given its name and how far through the loop it is, in radians.
    pub pose: fn(&str, f32) -> Quat,
}

/// Meshes, all skinned to `bones` if there are any.
#[derive(Default)]
pub struct Model {
    pub meshes: Vec<Mesh>,
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
}

pub fn encode(model: &Model) -> Vec<u8> {
    let mut writer = Writer { skinned: !model.bones.is_empty(), ..Writer::default() };
    let mut nodes = bone_nodes(&model.bones);
    let mut roots: Vec<usize> = nodes.len().checked_sub(1).into_iter().collect();
    let mut meshes = Vec::new();
    for mesh in &model.meshes {
        let primitives: Vec<Value> = mesh.parts.iter().map(|part| writer.primitive(part)).collect();
        let mut node = json!({ "name": mesh.name, "mesh": meshes.len() });
        if writer.skinned {
            node["skin"] = json!(0);
        }
        meshes.push(json!({ "name": mesh.name, "primitives": primitives }));
        roots.push(nodes.len());
        nodes.push(node);
    }
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "Airtime's model generator" },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": meshes,
    });
    if writer.skinned {
        document["skins"] = json!([writer.skin(&model.bones)]);
    }
    if !model.clips.is_empty() {
        document["animations"] =
            model.clips.iter().map(|clip| writer.animation(clip, &model.bones)).collect();
    }
    writer.finish(document)
}

/// A node for each bone, then one that holds the chains together.
fn bone_nodes(bones: &[Bone]) -> Vec<Value> {
    let children = |parent| -> Vec<usize> {
        (0..bones.len()).filter(|&i| bones[i].parent == parent).collect()
    };
    let node = |(index, bone): (usize, &Bone)| {
        let offset =
            bone.position - bone.parent.map_or(Vec3::ZERO, |parent| bones[parent].position);
        let mut node = json!({ "name": bone.name, "translation": rounded(offset) });
        if !children(Some(index)).is_empty() {
            node["children"] = json!(children(Some(index)));
        }
        node
    };
    let root =
        (!bones.is_empty()).then(|| json!({ "name": "skeleton", "children": children(None) }));
    bones.iter().enumerate().map(node).chain(root).collect()
}

/// Drops the last digits, which differ between platforms' sines.
fn rounded(value: Vec3) -> Vec3 {
    (value * 1e5).round() / 1e5 + 0.0
}

#[derive(Default)]
struct Writer {
    skinned: bool,
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Material>,
}

impl Writer {
    fn accessor<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        kind: &str,
        component: u32,
        target: Option<u32>,
    ) -> usize {
        let index = self.accessors.len();
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(items) });
        if let Some(target) = target {
            view["target"] = json!(target);
        }
        self.views.push(view);
        self.accessors.push(json!({ "bufferView": index, "type": kind, "componentType": component, "count": items.len() }));
        self.binary.extend(bytemuck::cast_slice(items));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        index
    }

    fn primitive(&mut self, (material, shape): &(Material, Shape)) -> Value {
        let positions: Vec<Vec3> = shape.vertices.iter().map(|v| rounded(v.position)).collect();
        let normals: Vec<Vec3> = shape.vertices.iter().map(|v| rounded(v.normal)).collect();
        let position = self.accessor(&positions, "VEC3", FLOAT, VERTEX_DATA);
        self.accessors[position]["min"] = json!(positions.iter().copied().reduce(Vec3::min));
        self.accessors[position]["max"] = json!(positions.iter().copied().reduce(Vec3::max));
        let normal = self.accessor(&normals, "VEC3", FLOAT, VERTEX_DATA);
        let mut attributes = json!({ "POSITION": position, "NORMAL": normal });
        if material.name == "tread" {
            let treads: Vec<[f32; 2]> = shape
                .vertices
                .iter()
                .map(|vertex| [(vertex.tread * 1e3).round() / 1e3, 0.0])
                .collect();
            attributes["TEXCOORD_0"] = json!(self.accessor(&treads, "VEC2", FLOAT, VERTEX_DATA));
        }
        if self.skinned {
            let skins = shape.vertices.iter().map(|vertex| vertex.skin);
            let (joints, weights): (Vec<[u8; 4]>, Vec<[f32; 4]>) = skins
                .map(|([a, b], share)| {
                    ([a, if share > 0.0 { b } else { 0 }, 0, 0], [1.0 - share, share, 0.0, 0.0])
                })
                .unzip();
            attributes["JOINTS_0"] =
                json!(self.accessor(&joints, "VEC4", UNSIGNED_BYTE, VERTEX_DATA));
            attributes["WEIGHTS_0"] = json!(self.accessor(&weights, "VEC4", FLOAT, VERTEX_DATA));
        }
        let indices =
            self.accessor(shape.triangles.as_flattened(), "SCALAR", UNSIGNED_SHORT, INDEX_DATA);
        if !self.materials.contains(material) {
            self.materials.push(*material);
        }
        let material = self.materials.iter().position(|known| known == material);
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn skin(&mut self, bones: &[Bone]) -> Value {
        let inverse: Vec<Mat4> =
            bones.iter().map(|b| Mat4::from_translation(rounded(-b.position))).collect();
        json!({
            "joints": (0..bones.len()).collect::<Vec<_>>(),
            "inverseBindMatrices": self.accessor(&inverse, "MAT4", FLOAT, None),
        })
    }

    fn animation(&mut self, clip: &Clip, bones: &[Bone]) -> Value {
        let shares = || (0..=KEYS).map(|key| key as f32 / KEYS as f32);
        let input = self.accessor(
            &shares().map(|share| share * clip.seconds).collect::<Vec<_>>(),
            "SCALAR",
            FLOAT,
            None,
        );
        (self.accessors[input]["min"], self.accessors[input]["max"]) =
            (json!([0.0]), json!([clip.seconds]));
        let sampler = |bone: &Bone| {
            let turn = |share: f32| {
                (Vec4::from((clip.pose)(&bone.name, share.fract() * TAU)) * 1e5).round() / 1e5 + 0.0
            };
            json!({ "input": input, "output": self.accessor(&shares().map(turn).collect::<Vec<_>>(), "VEC4", FLOAT, None) })
        };
        let samplers: Vec<Value> = bones.iter().map(sampler).collect();
        let channel =
            |bone| json!({ "sampler": bone, "target": { "node": bone, "path": "rotation" } });
        json!({ "name": clip.name, "samplers": samplers, "channels": (0..bones.len()).map(channel).collect::<Vec<_>>() })
    }

    fn finish(self, mut document: Value) -> Vec<u8> {
        document["materials"] = self.materials.iter().map(material_json).collect();
        document["accessors"] = json!(self.accessors);
        document["bufferViews"] = json!(self.views);
        document["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = Cow::Owned(document.to_string().into_bytes());
        let glb = gltf::Glb { header, json, bin: Some(Cow::Owned(self.binary)) };
        glb.to_vec().expect("writing to memory succeeds")
    }
}

fn material_json(material: &Material) -> Value {
    let [_, r, g, b] = material.colour.to_be_bytes().map(egui::ecolor::linear_f32_from_gamma_u8);
    json!({
        "name": material.name,
        "emissiveFactor": rounded(Vec3::new(r, g, b) * f32::from(material.emissive)),
        "pbrMetallicRoughness": {
            "baseColorFactor": rounded(Vec3::new(r, g, b)).extend(1.0),
            "metallicFactor": f32::from(material.metallic),
            "roughnessFactor": material.roughness,
        },
    })
}
