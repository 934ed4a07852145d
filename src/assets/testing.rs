//! Small `.glb` files for tests.

use std::borrow::Cow;

use serde_json::{Value, json};

use crate::catalog::EMBEDDED;
use crate::math::Colour;

const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

/// The two chunks of a `.glb` file, open to change.
#[derive(Clone)]
pub struct TestModel {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl TestModel {
    /// A matt white square, two metres a side, that is centred on the origin and faces +Z.
    pub fn square(name: &str) -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "bufferViews": [],
            "accessors": [],
            "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0.0 } }],
        });
        let mut model = Self { json, binary: Vec::new() };
        let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
        let positions = model.add_accessor::<[f32; 3]>(&corners, "VEC3", FLOAT);
        model.json["accessors"][positions]["min"] = json!(corners[0]);
        model.json["accessors"][positions]["max"] = json!(corners[2]);
        let normals = model.add_accessor(&[[0.0_f32, 0.0, 1.0]; 4], "VEC3", FLOAT);
        let uvs = [[0.0_f32, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        let uvs = model.add_accessor(&uvs, "VEC2", FLOAT);
        let indices = model.add_accessor(&[0_u16, 1, 2, 0, 2, 3], "SCALAR", UNSIGNED_SHORT);
        let primitive = json!({
            "attributes": { "POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs },
            "indices": indices,
            "material": 0,
        });
        model.json["meshes"] = json!([{ "name": name, "primitives": [primitive] }]);
        model.json["nodes"] = json!([{ "mesh": 0 }]);
        model.json["scenes"] = json!([{ "nodes": [0] }]);
        model
    }

    /// An embedded file, with `prefix` before the name of each mesh.
    pub fn copy_of(file: &str, prefix: &str) -> Self {
        let glb = gltf::Glb::from_slice(EMBEDDED.get_file(file).unwrap().contents()).unwrap();
        let mut json: Value = serde_json::from_slice(&glb.json).unwrap();
        for mesh in json["meshes"].as_array_mut().unwrap() {
            mesh["name"] = json!(format!("{prefix}{}", mesh["name"].as_str().unwrap()));
        }
        Self { json, binary: glb.bin.unwrap().into_owned() }
    }

    /// Draws its first primitive again, over itself, in another material.
    pub fn with_coat(mut self, material: Value) -> Self {
        let material = self.append("materials", material);
        let primitives = self.json["meshes"][0]["primitives"].as_array_mut().unwrap();
        let mut coat = primitives[0].clone();
        coat["material"] = json!(material);
        primitives.push(coat);
        self
    }

    /// Gives every material a texture of rows of pixels, `width` to a row.
    pub fn with_texture(self, pixels: &[Colour], width: u32) -> Self {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, pixels.len() as u32 / width);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(bytemuck::cast_slice(pixels)).unwrap();
        self.with_image_file(&file)
    }

    /// Gives every material a texture that is stored as these bytes.
    pub fn with_image_file(mut self, file: &[u8]) -> Self {
        let view = self.add_view(file);
        self.json["images"] = json!([{ "bufferView": view, "mimeType": "image/png" }]);
        self.json["textures"] = json!([{ "source": 0 }]);
        for material in self.json["materials"].as_array_mut().unwrap() {
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
        }
        self
    }

    /// The whole file.
    pub fn to_glb(&self) -> Vec<u8> {
        let glb = gltf::Glb {
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: Cow::Owned(self.json.to_string().into_bytes()),
            bin: Some(Cow::Borrowed(&self.binary)),
        };
        glb.to_vec().unwrap()
    }

    fn add_accessor<T: bytemuck::Pod>(&mut self, items: &[T], kind: &str, component: u32) -> usize {
        let view = self.add_view(bytemuck::cast_slice(items));
        let accessor = json!({
            "bufferView": view,
            "type": kind,
            "componentType": component,
            "count": items.len(),
        });
        self.append("accessors", accessor)
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        self.append("bufferViews", view)
    }

    fn append(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }
}
