//! What both passes draw from, and the drawing that they share.

use ash::vk;

use super::culling::{DrawBuffers, DrawList};
use crate::gpu::resources::{AssetStore, FrameResources, MeshKind};
use crate::gpu::visibility::{TileDraws, TileList};
use crate::gpu::vulkan::{CommandBuffer, ImageState, Pipeline, RenderPass};

/// A frame whose data has been uploaded.
pub struct PassInputs<'a> {
    pub commands: &'a CommandBuffer,
    pub layout: vk::PipelineLayout,
    pub resources: &'a FrameResources,
    pub assets: &'a AssetStore,
    pub mesh_draws: &'a DrawBuffers,
    pub tile_draws: &'a TileDraws,
}

impl PassInputs<'_> {
    pub(super) fn begin_pass(&self, info: vk::RenderingInfo, area: vk::Extent2D) -> RenderPass<'_> {
        let info = info.render_area(area.into()).layer_count(1);
        RenderPass::begin(self.commands, &info, self.layout, self.resources.descriptor_set)
    }

    /// One draw call for each kind of mesh that there is, and that has a pipeline.
    pub(super) fn draw_meshes<'p>(
        &self,
        pass: &mut RenderPass,
        list: DrawList,
        pipeline_for: impl Fn(MeshKind) -> Option<&'p Pipeline>,
    ) {
        let AssetStore { meshes, mesh_table, .. } = self.assets;
        pass.bind_vertex_buffers([meshes.vertex_buffer(), self.mesh_draws.instances.handle()]);
        pass.bind_index_buffer(meshes.index_buffer());
        for (kind, levels) in &mesh_table.kinds {
            if let Some(pipeline) = pipeline_for(kind).filter(|_| !levels.is_empty()) {
                pass.bind_pipeline(pipeline);
                self.mesh_draws.draw(pass, mesh_table, list, kind);
            }
        }
    }

    /// Some tiles of the ground, or of the water over it.
    pub(super) fn draw_tiles(&self, pass: &mut RenderPass, list: TileList, pipeline: &Pipeline) {
        if self.tile_draws.is_empty(list) {
            return;
        }
        let ground = &self.resources.ground;
        pass.bind_vertex_buffers([ground.vertices.handle()]);
        pass.bind_index_buffer(ground.indices.handle());
        pass.bind_pipeline(pipeline);
        self.tile_draws.draw(pass, &self.resources.tile_sub_draws, list);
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
