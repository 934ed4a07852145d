//! The binary chunk of a glTF file, and the accessors that describe what is in it.

use glam::{Mat4, Quat, Vec2, Vec3};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Index, Root};

/// What an accessor can hold a list of.
pub trait Element: bytemuck::Pod {
    const TYPE: Type;
    const COMPONENT: ComponentType = ComponentType::F32;
}

impl Element for f32 {
    const TYPE: Type = Type::Scalar;
}

impl Element for Vec2 {
    const TYPE: Type = Type::Vec2;
}

impl Element for Vec3 {
    const TYPE: Type = Type::Vec3;
}

impl Element for [f32; 4] {
    const TYPE: Type = Type::Vec4;
}

impl Element for Quat {
    const TYPE: Type = Type::Vec4;
}

impl Element for Mat4 {
    const TYPE: Type = Type::Mat4;
}

impl Element for u16 {
    const TYPE: Type = Type::Scalar;
    const COMPONENT: ComponentType = ComponentType::U16;
}

impl Element for [u8; 4] {
    const TYPE: Type = Type::Vec4;
    const COMPONENT: ComponentType = ComponentType::U8;
}

/// Fills a file's one buffer. Each accessor gets a view of its own.
#[derive(Default)]
pub struct BufferWriter {
    bytes: Vec<u8>,
    views: Vec<View>,
    accessors: Vec<Accessor>,
}

impl BufferWriter {
    /// Adds a value for each vertex.
    pub fn attribute<T: Element>(&mut self, values: impl Iterator<Item = T>) -> Index<Accessor> {
        self.add(&values.collect::<Vec<_>>(), Some(Target::ArrayBuffer))
    }

    pub fn indices(&mut self, indices: &[u16]) -> Index<Accessor> {
        self.add(indices, Some(Target::ElementArrayBuffer))
    }

    /// Adds values that are for a skin or an animation.
    pub fn data<T: Element>(&mut self, values: impl Iterator<Item = T>) -> Index<Accessor> {
        self.add(&values.collect::<Vec<_>>(), None)
    }

    /// glTF requires bounds of positions, and of an animation's times.
    pub fn set_bounds(&mut self, accessor: Index<Accessor>, min: &[f32], max: &[f32]) {
        let accessor = &mut self.accessors[accessor.value()];
        accessor.min = Some(min.into());
        accessor.max = Some(max.into());
    }

    /// Describes the buffer in `root`, and gives its bytes.
    pub fn finish(self, root: &mut Root) -> Vec<u8> {
        root.accessors = self.accessors;
        root.buffer_views = self.views;
        root.push(Buffer {
            byte_length: self.bytes.len().into(),
            name: None,
            uri: None,
            extensions: None,
            extras: Default::default(),
        });
        self.bytes
    }

    fn add<T: Element>(&mut self, values: &[T], target: Option<Target>) -> Index<Accessor> {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.bytes.len().into()),
            byte_length: size_of_val(values).into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        };
        self.bytes.extend_from_slice(bytemuck::cast_slice(values));
        // The next view may hold floats, which must be aligned.
        self.bytes.resize(self.bytes.len().next_multiple_of(size_of::<f32>()), 0);
        let accessor = Accessor {
            buffer_view: Some(Index::push(&mut self.views, view)),
            byte_offset: None,
            count: values.len().into(),
            type_: Valid(T::TYPE),
            component_type: Valid(GenericComponentType(T::COMPONENT)),
            normalized: false,
            min: None,
            max: None,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        };
        Index::push(&mut self.accessors, accessor)
    }
}
