//! Adds meshes, nodes and animations to a glTF document. Each material and texture goes in once.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::accessor::Type;
use gltf::json::animation::{Channel, Interpolation, Property, Sampler};
use gltf::json::buffer::Target;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::scene::UnitQuaternion;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Mesh, Node};

use super::buffer::GltfDocument;
use super::material::Coating;
use super::surface::{Surface, Triangles};
use crate::assets::{Assets, Texture, TextureId};

/// How one node moves: its place in its parent at each time of an animation.
pub struct Motion {
    pub node: Index<Node>,
    pub transforms: Vec<Affine3A>,
}

/// A `.glb` file in the making.
pub struct GlbWriter<'a> {
    pub assets: &'a Assets,
    document: GltfDocument,
    materials: BTreeMap<Coating, Index<json::Material>>,
    textures: BTreeMap<TextureId, Index<json::Texture>>,
}

impl<'a> GlbWriter<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            document: GltfDocument::default(),
            materials: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    /// `None` if it has no triangles, which glTF forbids.
    pub fn add_mesh(&mut self, name: &str, surface: &Surface) -> Option<Index<Mesh>> {
        let drawn =
            surface.primitives.iter().filter(|(_, triangles)| !triangles.indices.is_empty());
        let primitives =
            Vec::from_iter(drawn.map(|(&coating, triangles)| self.primitive(coating, triangles)));
        (!primitives.is_empty()).then(|| {
            self.document.root.push(Mesh {
                name: Some(name.into()),
                primitives,
                weights: None,
                extensions: None,
                extras: Default::default(),
            })
        })
    }

    pub fn add_node(
        &mut self,
        name: &str,
        mesh: Option<Index<Mesh>>,
        parent_from_node: Affine3A,
        children: Vec<Index<Node>>,
    ) -> Index<Node> {
        let (scale, rotation, translation) =
            Mat4::from(parent_from_node).to_scale_rotation_translation();
        self.document.root.push(Node {
            name: Some(name.into()),
            mesh,
            scale: (!scale.abs_diff_eq(Vec3::ONE, 1e-5)).then_some(scale.to_array()),
            rotation: (rotation != Quat::IDENTITY)
                .then_some(UnitQuaternion(rotation.normalize().to_array())),
            translation: (translation != Vec3::ZERO).then_some(translation.to_array()),
            // glTF forbids an empty list.
            children: (!children.is_empty()).then_some(children),
            ..Default::default()
        })
    }

    /// A node with a mesh of its own, unless the surface is empty.
    pub fn add_object(&mut self, name: &str, surface: &Surface) -> Option<Index<Node>> {
        let mesh = self.add_mesh(name, surface)?;
        Some(self.add_node(name, Some(mesh), Affine3A::IDENTITY, Vec::new()))
    }

    pub fn add_group(&mut self, name: &str, children: Vec<Index<Node>>) -> Index<Node> {
        self.add_node(name, None, Affine3A::IDENTITY, children)
    }

    pub fn add_animation(&mut self, name: &str, seconds: &[f32], motions: &[Motion]) {
        let input = self.document.add_times(seconds);
        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        for &Motion { node, ref transforms } in motions {
            let translations =
                Vec::from_iter(transforms.iter().map(|each| Vec3::from(each.translation)));
            let outputs = [
                (Property::Translation, self.document.add_floats(&translations, Type::Vec3, None)),
                (
                    Property::Rotation,
                    self.document.add_floats(&rotations(transforms), Type::Vec4, None),
                ),
            ];
            for (property, output) in outputs {
                let interpolation = Valid(Interpolation::Linear);
                let sampler = Sampler {
                    input,
                    output,
                    interpolation,
                    extensions: None,
                    extras: Default::default(),
                };
                let target = json::animation::Target {
                    node,
                    path: Valid(property),
                    extensions: None,
                    extras: Default::default(),
                };
                let sampler = Index::push(&mut samplers, sampler);
                channels.push(Channel {
                    sampler,
                    target,
                    extensions: None,
                    extras: Default::default(),
                });
            }
        }
        let name = Some(name.into());
        self.document.root.push(json::Animation {
            name,
            channels,
            samplers,
            extensions: None,
            extras: Default::default(),
        });
    }

    /// The file's bytes.
    pub fn finish(mut self, scene_name: &str, nodes: Vec<Index<Node>>) -> Result<Vec<u8>> {
        for (&id, &texture) in &self.textures {
            let png = encoded(
                self.assets
                    .textures()
                    .get(id)
                    .map_or(&[], |texture| bytemuck::cast_slice(&texture.mips()[0])),
            )?;
            let view = self.document.add_view(&png, None);
            let image = self.document.root.textures[texture.value()].source;
            self.document.root.images[image.value()].buffer_view = Some(view);
        }
        let name = Some(scene_name.into());
        let scene = self.document.root.push(json::Scene {
            name,
            nodes,
            extensions: None,
            extras: Default::default(),
        });
        self.document.root.scene = Some(scene);
        self.document.into_glb()
    }

    fn primitive(&mut self, coating: Coating, triangles: &Triangles) -> Primitive {
        let Triangles { vertices, indices, colours } = triangles;
        let document = &mut self.document;
        let target = Some(Target::ArrayBuffer);
        let positions = Vec::from_iter(vertices.iter().map(|vertex| vertex.position));
        let normals = Vec::from_iter(vertices.iter().map(|vertex| vertex.normal));
        let mut attributes = BTreeMap::from([
            (Valid(Semantic::Positions), document.add_positions(&positions)),
            (Valid(Semantic::Normals), document.add_floats(&normals, Type::Vec3, target)),
        ]);
        if coating.texture.is_some() {
            let uvs = Vec::from_iter(vertices.iter().map(|vertex| vertex.uv));
            attributes.insert(
                Valid(Semantic::TexCoords(0)),
                document.add_floats(&uvs, Type::Vec2, target),
            );
        }
        if !colours.is_empty() {
            attributes.insert(
                Valid(Semantic::Colors(0)),
                document.add_floats(colours, Type::Vec3, target),
            );
        }
        Primitive {
            attributes,
            indices: Some(document.add_indices(indices)),
            material: Some(self.material(coating)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    fn material(&mut self, coating: Coating) -> Index<json::Material> {
        let texture = coating.texture.map(|id| self.texture(id));
        let add = || self.document.root.push(coating.to_json(self.assets, texture));
        *self.materials.entry(coating).or_insert_with(add)
    }

    /// Its pixels are added at the finish.
    fn texture(&mut self, id: TextureId) -> Index<json::Texture> {
        let root = &mut self.document.root;
        let name = self
            .assets
            .patterns()
            .find(|&(_, pattern)| pattern == id)
            .map(|(name, _)| name.to_owned());
        *self.textures.entry(id).or_insert_with(|| {
            let mime_type = Some(json::image::MimeType("image/png".into()));
            let source = root.push(json::Image {
                name,
                mime_type,
                buffer_view: None,
                uri: None,
                extensions: None,
                extras: Default::default(),
            });
            root.push(json::Texture {
                source,
                name: None,
                sampler: None,
                extensions: None,
                extras: Default::default(),
            })
        })
    }
}

/// Each on the same side as the last, so that blending them goes the short way round.
fn rotations(transforms: &[Affine3A]) -> Vec<Quat> {
    let mut last = Quat::IDENTITY;
    let next = |transform: &Affine3A| {
        let rotation = Quat::from_affine3a(transform).normalize();
        last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
        last
    };
    transforms.iter().map(next).collect()
}

fn encoded(rgba: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, Texture::SIZE, Texture::SIZE);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(file)
}
