//! One frame's own inputs to culling, and its report.

use std::mem::offset_of;
use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};

use super::tally::{CullReport, Tally};
use crate::gpu::resources::Run;
use crate::gpu::visibility::CullUniforms;
use crate::gpu::vulkan::{BarrierScope, Buffer, CommandBuffer, Gpu};
use crate::math::Colour;

/// It may be written and read only while its frame is idle.
pub struct CullFrame {
    pub(super) set: vk::DescriptorSet,
    pub(super) uniforms: Buffer,
    pub(super) runs: Buffer,
    pub(super) run_count: u32,
    pub(super) tints: Buffer,
    report: Buffer,
}

impl CullFrame {
    pub(super) fn new(gpu: &Rc<Gpu>, set: vk::DescriptorSet) -> Result<Self> {
        Ok(Self {
            set,
            uniforms: Buffer::new(gpu, Usage::UNIFORM_BUFFER, 0)?,
            runs: Buffer::new(gpu, Usage::STORAGE_BUFFER, 0)?,
            run_count: 0,
            tints: Buffer::new(gpu, Usage::STORAGE_BUFFER, 0)?,
            report: Buffer::for_readback(gpu, size_of::<CullReport>())?,
        })
    }

    /// It takes as much room as `runs` has.
    pub fn write(
        &mut self,
        uniforms: CullUniforms,
        runs: &Vec<Run>,
        tints: &[Colour],
    ) -> Result<()> {
        self.uniforms.fill(&[uniforms])?;
        self.runs.reserve::<Run>(runs.capacity())?;
        self.runs.fill(runs)?;
        self.run_count = runs.len() as u32;
        self.tints.fill(tints)
    }

    pub(super) fn copy_report(&self, commands: &CommandBuffer, tally: &Buffer) {
        let report = vk::BufferCopy::default()
            .src_offset(offset_of!(Tally, report) as u64)
            .size(size_of::<CullReport>() as u64);
        commands.copy_buffer(tally, &self.report, &[report]);
        commands.barrier(BarrierScope::COPY, BarrierScope::HOST_READ);
    }

    /// Of the last time that the frame was drawn.
    pub fn report(&mut self) -> CullReport {
        bytemuck::pod_read_unaligned(&self.report.bytes()[..size_of::<CullReport>()])
    }
}
