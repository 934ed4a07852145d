//! A glTF document, and the one buffer that its accessors read.

use std::borrow::Cow;

use anyhow::Result;
use bytemuck::Pod;
use glam::Vec3;
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index};

#[derive(Default)]
pub struct GltfDocument {
    pub root: json::Root,
    buffer: Vec<u8>,
}

impl GltfDocument {
    pub fn add_view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let offset = self.buffer.len();
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(size_of::<f32>()), 0);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(offset.into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    /// Each value is `shape` of floats.
    pub fn add_floats<T: Pod>(
        &mut self,
        values: &[T],
        shape: Type,
        target: Option<Target>,
    ) -> Index<Accessor> {
        self.add_accessor(values, shape, ComponentType::F32, target)
    }

    /// glTF wants their bounds.
    pub fn add_positions(&mut self, positions: &[Vec3]) -> Index<Accessor> {
        let index = self.add_floats(positions, Type::Vec3, Some(Target::ArrayBuffer));
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
            positions.iter().copied().reduce(pick).map(|corner| corner.to_array().into())
        };
        self.root.accessors[index.value()].min = bound(Vec3::min);
        self.root.accessors[index.value()].max = bound(Vec3::max);
        index
    }

    /// They rise, and glTF wants their bounds too.
    pub fn add_times(&mut self, seconds: &[f32]) -> Index<Accessor> {
        let index = self.add_floats(seconds, Type::Scalar, None);
        self.root.accessors[index.value()].min = seconds.first().map(|&time| [time].into());
        self.root.accessors[index.value()].max = seconds.last().map(|&time| [time].into());
        index
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        self.add_accessor(
            indices,
            Type::Scalar,
            ComponentType::U32,
            Some(Target::ElementArrayBuffer),
        )
    }

    fn add_accessor<T: Pod>(
        &mut self,
        values: &[T],
        shape: Type,
        component: ComponentType,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let view = self.add_view(bytemuck::cast_slice(values), target);
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: values.len().into(),
            type_: Valid(shape),
            component_type: Valid(GenericComponentType(component)),
            normalized: false,
            min: None,
            max: None,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    pub fn into_glb(mut self) -> Result<Vec<u8>> {
        self.root.asset.generator = Some("Airtime".into());
        self.root.push(json::Buffer {
            byte_length: self.buffer.len().into(),
            name: None,
            uri: None,
            extensions: None,
            extras: Default::default(),
        });
        let glb = gltf::Glb {
            // `to_vec` works out the length.
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: Cow::Owned(self.root.to_vec()?),
            bin: Some(Cow::Owned(self.buffer)),
        };
        Ok(glb.to_vec()?)
    }
}
