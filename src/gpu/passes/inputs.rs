//! What both passes draw from, and the drawing that they share.

use std::ops::Range;

use ash::vk;

use crate::gpu::resources::{FrameResources, MeshKind, MeshStore};
use crate::gpu::visibility::{Batches, DrawList, TileList};
use crate::gpu::vulkan::{CommandBuffer, ImageState, Pipeline, RenderPass};

/// A frame whose data has been uploaded.
pub struct PassInputs<'a> {
    pub commands: &'a CommandBuffer,
    pub layout: vk::PipelineLayout,
    pub resources: &'a FrameResources,
    pub meshes: &'a MeshStore,
    pub batches: &'a Batches,
}

impl PassInputs<'_> {
    pub(super) fn begin_pass(&self, info: vk::RenderingInfo, area: vk::Extent2D) -> RenderPass<'_> {
        let info = info.render_area(area.into()).layer_count(1);
        RenderPass::begin(self.commands, &info, self.layout, self.resources.descriptor_set)
    }

    /// One draw call for each kind of mesh in a list.
    pub(super) fn draw_meshes<'p>(
        &self,
        pass: &mut RenderPass,
        list: DrawList,
        pipeline_for: impl Fn(MeshKind) -> &'p Pipeline,
    ) {
        let draw_instances = self.resources.draw_instances.handle();
        pass.bind_vertex_buffers([self.meshes.vertex_buffer(), draw_instances]);
        pass.bind_index_buffer(self.meshes.index_buffer());
        for (kind, sub_draws) in self.batches.mesh_sub_draws(list) {
            // A kind that no mesh has may have no pipeline.
            if !sub_draws.is_empty() {
                self.draw_indirect(pass, pipeline_for(kind), sub_draws);
            }
        }
    }

    /// Some tiles of the ground, or of the water over it.
    pub(super) fn draw_tiles(&self, pass: &mut RenderPass, list: TileList, pipeline: &Pipeline) {
        let ground = &self.resources.ground;
        pass.bind_vertex_buffers([ground.vertices.handle()]);
        pass.bind_index_buffer(ground.indices.handle());
        self.draw_indirect(pass, pipeline, self.batches.tile_sub_draws(list));
    }

    fn draw_indirect(&self, pass: &mut RenderPass, pipeline: &Pipeline, sub_draws: &Range<u32>) {
        if !sub_draws.is_empty() {
            pass.bind_pipeline(pipeline);
            pass.draw_indexed_indirect(&self.resources.sub_draws, sub_draws);
        }
    }
}

/// It is cleared to zero, which is infinitely far in reversed depth.
pub(super) fn depth_attachment(
    view: vk::ImageView,
    store_op: vk::AttachmentStoreOp,
) -> vk::RenderingAttachmentInfo<'static> {
    vk::RenderingAttachmentInfo::default()
        .image_view(view)
        .image_layout(ImageState::DepthAttachment.layout())
        .load_op(vk::AttachmentLoadOp::CLEAR)
        .store_op(store_op)
}
