//! Draws the depth of meshes and hills as the sun sees them, into one layer for each cascade.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use enum_map::{EnumMap, enum_len};

use super::culling::DrawList;
use super::inputs::{PassInputs, depth_attachment};
use super::pipelines::OPAQUE;
use super::{shaders, vertex_layouts};
use crate::gpu::cascades::{Cascade, Cascades};
use crate::gpu::resources::Deformation;
use crate::gpu::visibility::TileList;
use crate::gpu::vulkan::{
    Gpu, Image, ImageShape, ImageState, Owned, Pipeline, PipelineDescription, RasterState,
    TargetLayout,
};
use crate::scene::Quality;

const TARGET: TargetLayout = TargetLayout {
    colour_format: None,
    depth_format: vk::Format::D16_UNORM,
    samples: vk::SampleCountFlags::TYPE_1,
    view_mask: 0,
};

/// The shadow maps, and the pipelines that draw into them.
pub struct ShadowPass {
    pipelines: EnumMap<Deformation, Pipeline>,
    ground: Pipeline,
    layers: EnumMap<Cascade, Owned<vk::ImageView>>,
    maps: Image,
}

impl ShadowPass {
    pub fn new(gpu: &Rc<Gpu>, layout: vk::PipelineLayout, quality: Quality) -> Result<Self> {
        let side = quality.shadow_map_size();
        let extent = vk::Extent2D { width: side, height: side };
        let shape = ImageShape::new(TARGET.depth_format, extent, enum_len::<Cascade>() as u32);
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        let maps = Image::new(gpu, shape, usage)?;
        let layers =
            EnumMap::try_from_fn(|cascade: Cascade| maps.layer_view(gpu, cascade.layer()))?;

        let pipelines = EnumMap::try_from_fn(|deformation| {
            let vertex = match deformation {
                Deformation::Rigid => &shaders::RIGID_SHADOW,
                Deformation::Skinned => &shaders::SKINNED_SHADOW,
            };
            let description = PipelineDescription {
                layout,
                vertex: vertex.code(quality),
                fragment: None,
                vertex_layouts: vertex_layouts::MESH,
                raster: OPAQUE,
                target: TARGET,
            };
            description.build(gpu)
        })?;
        // Only slopes that face away from the sun are drawn, so no lit ground shadows itself.
        let ground = PipelineDescription {
            layout,
            vertex: shaders::GROUND_SHADOW.code(quality),
            fragment: None,
            vertex_layouts: vertex_layouts::GROUND,
            raster: RasterState { cull_mode: vk::CullModeFlags::FRONT, ..OPAQUE },
            target: TARGET,
        };
        Ok(Self { pipelines, ground: ground.build(gpu)?, layers, maps })
    }

    pub fn maps(&self) -> &Image {
        &self.maps
    }

    /// Draws the cascades that are in use, leaves the maps ready to sample, and gives the number
    /// of draw calls.
    pub fn record(&self, inputs: &PassInputs, cascades: &Cascades) -> u32 {
        inputs.commands.transition(&self.maps, ImageState::Undefined, ImageState::DepthAttachment);
        let mut draws = 0;
        for (cascade, view) in cascades {
            if view.is_some() {
                draws += self.record_cascade(inputs, cascade);
            }
        }
        inputs.commands.transition(&self.maps, ImageState::DepthAttachment, ImageState::Sampled);
        draws
    }

    fn record_cascade(&self, inputs: &PassInputs, cascade: Cascade) -> u32 {
        let depth = depth_attachment(self.layers[cascade].handle(), vk::AttachmentStoreOp::STORE);
        let info = vk::RenderingInfo::default().depth_attachment(&depth);
        let mut pass = inputs.begin_pass(info, self.maps.extent());
        pass.push_constants(&cascade.layer());
        let list = DrawList::Shadow(cascade);
        inputs.draw_meshes(&mut pass, list, |kind| Some(&self.pipelines[kind.deformation]));
        inputs.draw_tiles(&mut pass, TileList::Shadow(cascade), &self.ground);
        pass.end()
    }
}
