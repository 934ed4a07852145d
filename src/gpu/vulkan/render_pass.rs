//! The commands that are recorded inside a pass.
//!
//! Each `unsafe` rests on the same facts: the command buffer is inside this pass, what a command
//! refers to lives until it has run, and a draw stays within the buffers that are bound.

use std::ops::Range;

use ash::vk;
use bytemuck::{Pod, Zeroable};

use super::buffer::Buffer;
use super::commands::CommandBuffer;
use super::descriptors::DRAWING_STAGES;
use super::pipeline::Pipeline;

/// As `VkDrawIndexedIndirectCommand`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DrawIndexedIndirect {
    pub index_count: u32,
    pub instance_count: u32,
    pub first_index: u32,
    pub vertex_offset: u32,
    pub first_instance: u32,
}

impl DrawIndexedIndirect {
    pub fn new(indices: &Range<u32>, first_vertex: u32, instance_count: u32) -> Self {
        Self {
            index_count: indices.len() as u32,
            instance_count,
            first_index: indices.start,
            vertex_offset: first_vertex,
            first_instance: 0,
        }
    }
}

/// A pass of dynamic rendering that has begun.
pub struct RenderPass<'a> {
    device: &'a ash::Device,
    commands: vk::CommandBuffer,
    layout: vk::PipelineLayout,
    area: vk::Rect2D,
    draw_count: u32,
}

impl<'a> RenderPass<'a> {
    /// Begins to draw in all of `info`'s render area, with `set` bound. The attachments must be in
    /// their states already.
    pub fn begin(
        commands: &'a CommandBuffer,
        info: &vk::RenderingInfo,
        layout: vk::PipelineLayout,
        set: vk::DescriptorSet,
    ) -> Self {
        let device = &commands.gpu().device;
        let commands = commands.handle();
        let area = info.render_area;
        let viewport = vk::Viewport::default()
            .width(area.extent.width as f32)
            .height(area.extent.height as f32)
            .max_depth(1.0);
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        // SAFETY: the command buffer is recording, and `info` borrows all that it points to.
        unsafe {
            device.cmd_begin_rendering(commands, info);
            device.cmd_set_viewport(commands, 0, &[viewport]);
            device.cmd_set_scissor(commands, 0, &[area]);
            device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &[set], &[]);
        }
        Self { device, commands, layout, area, draw_count: 0 }
    }

    /// Gives the number of draw calls that were made.
    pub fn end(self) -> u32 {
        // SAFETY: see the module.
        unsafe { self.device.cmd_end_rendering(self.commands) };
        self.draw_count
    }

    pub fn bind_pipeline(&mut self, pipeline: &Pipeline) {
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        // SAFETY: see the module.
        unsafe { self.device.cmd_bind_pipeline(self.commands, graphics, pipeline.handle()) };
    }

    pub fn bind_vertex_buffers<const N: usize>(&mut self, buffers: [vk::Buffer; N]) {
        // SAFETY: see the module.
        unsafe { self.device.cmd_bind_vertex_buffers(self.commands, 0, &buffers, &[0; N]) };
    }

    /// Of 32-bit indices.
    pub fn bind_index_buffer(&mut self, buffer: vk::Buffer) {
        // SAFETY: see the module.
        unsafe {
            self.device.cmd_bind_index_buffer(self.commands, buffer, 0, vk::IndexType::UINT32)
        };
    }

    /// They must fit the layout's range.
    pub fn push_constants(&mut self, constants: &impl Pod) {
        let bytes = bytemuck::bytes_of(constants);
        // SAFETY: see the module.
        unsafe {
            self.device.cmd_push_constants(self.commands, self.layout, DRAWING_STAGES, 0, bytes)
        };
    }

    pub fn draw(&mut self, vertex_count: u32) {
        self.draw_instances(vertex_count, 1);
    }

    pub fn draw_instances(&mut self, vertex_count: u32, instance_count: u32) {
        // SAFETY: see the module.
        unsafe { self.device.cmd_draw(self.commands, vertex_count, instance_count, 0, 0) };
        self.draw_count += 1;
    }

    pub fn draw_indexed(&mut self, indices: &Range<u32>, first_vertex: u32) {
        let count = indices.len() as u32;
        let offset = first_vertex as i32;
        // SAFETY: see the module.
        unsafe { self.device.cmd_draw_indexed(self.commands, count, 1, indices.start, offset, 0) };
        self.draw_count += 1;
    }

    /// One call, for as many of the first [`DrawIndexedIndirect`]s of `room` as `counts` says at the
    /// byte `count_offset`. There is no such call without a count: Mesa 22's software driver would
    /// take the last one's count for it.
    pub fn draw_indexed_indirect_count(
        &mut self,
        buffer: &Buffer,
        room: &Range<u32>,
        counts: &Buffer,
        count_offset: usize,
    ) {
        let stride = size_of::<DrawIndexedIndirect>() as u32;
        // SAFETY: see the module.
        unsafe {
            self.device.cmd_draw_indexed_indirect_count(
                self.commands,
                buffer.handle(),
                u64::from(room.start * stride),
                counts.handle(),
                count_offset as u64,
                room.len() as u32,
                stride,
            );
        }
        self.draw_count += 1;
    }

    /// To zero, which is infinitely far.
    pub fn clear_depth(&mut self) {
        let depth = vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::DEPTH);
        let area = vk::ClearRect::default().rect(self.area).layer_count(1);
        // SAFETY: see the module; every pass has a depth attachment.
        unsafe { self.device.cmd_clear_attachments(self.commands, &[depth], &[area]) };
    }
}
