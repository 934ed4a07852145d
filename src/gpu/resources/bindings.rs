//! The one descriptor set that every shader that draws shares.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use enum_map::{Enum, EnumMap, enum_len, enum_map};

use super::asset_store::AssetStore;
use super::frame_resources::FrameResources;
use crate::gpu::vulkan::{
    DRAWING_STAGES, Descriptor, DescriptorLayout, Gpu, Image, Owned, create_sampler,
};
use crate::scene::MapLayer;

/// Enough for the largest, which is `canvas.wgsl`'s.
const PUSH_CONSTANT_BYTES: u32 = 96;

/// In the order of the shaders' `@binding` numbers.
#[derive(Clone, Copy, Enum)]
enum Binding {
    Uniforms,
    Bones,
    Instances,
    ShadowMaps,
    ShadowSampler,
    GlyphAtlas,
    ClampingSampler,
    LightMap,
    Materials,
    Textures,
    RepeatingSampler,
    SurfaceMap,
    PavingMap,
}

impl Binding {
    fn descriptor_type(self) -> vk::DescriptorType {
        match self {
            Self::Uniforms | Self::Materials => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Bones | Self::Instances => vk::DescriptorType::STORAGE_BUFFER,
            Self::ShadowMaps
            | Self::GlyphAtlas
            | Self::LightMap
            | Self::SurfaceMap
            | Self::PavingMap
            | Self::Textures => vk::DescriptorType::SAMPLED_IMAGE,
            Self::ShadowSampler | Self::ClampingSampler | Self::RepeatingSampler => {
                vk::DescriptorType::SAMPLER
            }
        }
    }
}

/// The set's layout, and its samplers.
pub struct DescriptorBindings {
    layout: DescriptorLayout<{ enum_len::<Binding>() }>,
    shadow_sampler: Owned<vk::Sampler>,
    clamping_sampler: Owned<vk::Sampler>,
    repeating_sampler: Owned<vk::Sampler>,
}

impl DescriptorBindings {
    pub fn new(gpu: &Rc<Gpu>, max_sets: u32) -> Result<Self> {
        let bilinear = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR);
        let clamping = bilinear
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let shadow = clamping.compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let repeating = bilinear
            .address_mode_u(vk::SamplerAddressMode::REPEAT)
            .address_mode_v(vk::SamplerAddressMode::REPEAT)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .max_lod(vk::LOD_CLAMP_NONE);
        let types = EnumMap::from_fn(Binding::descriptor_type).into_array();
        Ok(Self {
            layout: DescriptorLayout::new(
                gpu,
                DRAWING_STAGES,
                types,
                PUSH_CONSTANT_BYTES,
                max_sets,
            )?,
            shadow_sampler: create_sampler(gpu, &shadow)?,
            clamping_sampler: create_sampler(gpu, &clamping)?,
            repeating_sampler: create_sampler(gpu, &repeating)?,
        })
    }

    pub fn pipeline_layout(&self) -> vk::PipelineLayout {
        self.layout.pipeline_layout()
    }

    /// A set that lasts as long as `self`.
    pub fn allocate_set(&self) -> Result<vk::DescriptorSet> {
        self.layout.allocate_set()
    }

    /// Points an idle frame's set at its buffers and images, any of which may have been replaced.
    pub fn write_set(&self, frame: &FrameResources, assets: &AssetStore, shadow_maps: &Image) {
        let descriptors = enum_map! {
            Binding::Uniforms => Descriptor::buffer(frame.uniforms.handle()),
            Binding::Bones => Descriptor::buffer(frame.instance_cache.bone_buffer()),
            Binding::Instances => Descriptor::buffer(frame.instance_cache.instance_buffer()),
            Binding::ShadowMaps => Descriptor::image(shadow_maps),
            Binding::ShadowSampler => Descriptor::sampler(&self.shadow_sampler),
            Binding::GlyphAtlas => Descriptor::image(&frame.glyph_atlas.image),
            Binding::ClampingSampler => Descriptor::sampler(&self.clamping_sampler),
            Binding::LightMap => Descriptor::image(&frame.ground_maps[MapLayer::Light].image),
            Binding::SurfaceMap => Descriptor::image(&frame.ground_maps[MapLayer::Surface].image),
            Binding::PavingMap => Descriptor::image(&frame.ground_maps[MapLayer::Paving].image),
            Binding::Materials => Descriptor::buffer(assets.materials.buffer.handle()),
            Binding::Textures => Descriptor::image(&assets.textures.image),
            Binding::RepeatingSampler => Descriptor::sampler(&self.repeating_sampler),
        };
        self.layout.write_set(frame.descriptor_set, descriptors.as_array());
    }
}
