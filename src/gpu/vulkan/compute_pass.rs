//! Dispatches that each see what those before them wrote.
//!
//! Each `unsafe` rests on the same facts: the command buffer is recording, outside a render pass,
//! and what a command refers to lives until it has run.

use ash::vk;
use bytemuck::Pod;

use super::barrier::BarrierScope;
use super::buffer::Buffer;
use super::commands::CommandBuffer;
use super::pipeline::Pipeline;

const COMPUTE: vk::PipelineBindPoint = vk::PipelineBindPoint::COMPUTE;

pub struct ComputePass<'a> {
    commands: &'a CommandBuffer,
    device: &'a ash::Device,
    layout: vk::PipelineLayout,
}

impl<'a> ComputePass<'a> {
    /// Every device allows this many along each side of a dispatch.
    pub const MOST_WORKGROUPS: u32 = 65_535;

    pub fn begin(
        commands: &'a CommandBuffer,
        layout: vk::PipelineLayout,
        set: vk::DescriptorSet,
    ) -> Self {
        let device = &commands.gpu().device;
        // SAFETY: see the module.
        unsafe {
            device.cmd_bind_descriptor_sets(commands.handle(), COMPUTE, layout, 0, &[set], &[]);
        }
        Self { commands, device, layout }
    }

    /// They must fit the layout's range.
    pub fn push_constants(&self, constants: &impl Pod) {
        let stage = vk::ShaderStageFlags::COMPUTE;
        let bytes = bytemuck::bytes_of(constants);
        // SAFETY: see the module.
        unsafe {
            self.device.cmd_push_constants(self.commands.handle(), self.layout, stage, 0, bytes);
        }
    }

    pub fn dispatch(&self, pipeline: &Pipeline, [across, down]: [u32; 2]) {
        self.prepare(pipeline);
        // SAFETY: see the module.
        unsafe { self.device.cmd_dispatch(self.commands.handle(), across, down, 1) };
    }

    /// With as many workgroups as a buffer says, from the byte at `offset`.
    pub fn dispatch_indirect(&self, pipeline: &Pipeline, buffer: &Buffer, offset: usize) {
        self.prepare(pipeline);
        let commands = self.commands.handle();
        // SAFETY: see the module.
        unsafe { self.device.cmd_dispatch_indirect(commands, buffer.handle(), offset as u64) };
    }

    fn prepare(&self, pipeline: &Pipeline) {
        self.commands.barrier(BarrierScope::COMPUTE, BarrierScope::COMPUTE);
        let commands = self.commands.handle();
        // SAFETY: see the module.
        unsafe { self.device.cmd_bind_pipeline(commands, COMPUTE, pipeline.handle()) };
    }
}
