//! The vertex buffers of each shader, with attributes in the order of its `@location` numbers.

use std::mem::offset_of;

use ash::vk::{Format, VertexInputRate};
use glam::Vec3;

use super::culling::DrawInstance;
use crate::assets::Vertex;
use crate::gpu::vulkan::{Attribute, VertexLayout};
use crate::scene::{CanvasVertex, GroundVertex, Particle};

const VEC2: Format = Format::R32G32_SFLOAT;
const VEC3: Format = Format::R32G32B32_SFLOAT;
const COLOUR: Format = Format::R8G8B8A8_UNORM;

pub const MESH: &[VertexLayout] = &[
    VertexLayout {
        stride: size_of::<Vertex>(),
        input_rate: VertexInputRate::VERTEX,
        attributes: &[
            Attribute { offset: offset_of!(Vertex, position), format: VEC3 },
            Attribute { offset: offset_of!(Vertex, normal), format: VEC3 },
            Attribute { offset: offset_of!(Vertex, uv), format: VEC2 },
            Attribute { offset: offset_of!(Vertex, material), format: Format::R32_UINT },
            Attribute { offset: offset_of!(Vertex, bones), format: Format::R16G16_UINT },
            Attribute { offset: offset_of!(Vertex, blend), format: Format::R32_SFLOAT },
        ],
    },
    VertexLayout {
        stride: size_of::<DrawInstance>(),
        input_rate: VertexInputRate::INSTANCE,
        attributes: &[
            Attribute {
                offset: offset_of!(DrawInstance, number_and_fade),
                format: Format::R32_UINT,
            },
            Attribute { offset: offset_of!(DrawInstance, tint), format: COLOUR },
        ],
    },
];

pub const GROUND: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<GroundVertex>(),
    input_rate: VertexInputRate::VERTEX,
    attributes: &[
        Attribute { offset: offset_of!(GroundVertex, position), format: VEC3 },
        Attribute { offset: offset_of!(GroundVertex, normal), format: VEC3 },
        Attribute { offset: offset_of!(GroundVertex, cover), format: COLOUR },
    ],
}];

pub const PARTICLE: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<Particle>(),
    input_rate: VertexInputRate::INSTANCE,
    attributes: &[
        Attribute { offset: offset_of!(Particle, centre), format: VEC3 },
        Attribute { offset: offset_of!(Particle, radius), format: Format::R32_SFLOAT },
        Attribute { offset: offset_of!(Particle, colour), format: COLOUR },
        Attribute { offset: offset_of!(Particle, glow), format: Format::R32_SFLOAT },
        Attribute { offset: offset_of!(Particle, flatness), format: Format::R32_SFLOAT },
        Attribute { offset: offset_of!(Particle, seed), format: Format::R32_SFLOAT },
    ],
}];

pub const CANVAS: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<CanvasVertex>(),
    input_rate: VertexInputRate::VERTEX,
    attributes: &[
        Attribute { offset: offset_of!(CanvasVertex, position), format: VEC2 },
        Attribute { offset: offset_of!(CanvasVertex, uv), format: VEC2 },
        Attribute { offset: offset_of!(CanvasVertex, colour), format: COLOUR },
    ],
}];

pub const HIDDEN: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<Vec3>(),
    input_rate: VertexInputRate::VERTEX,
    attributes: &[Attribute { offset: 0, format: VEC3 }],
}];
