//! What culling writes and drawing reads.

use std::mem::offset_of;
use std::rc::Rc;

use anyhow::Result;
use ash::vk::BufferUsageFlags as Usage;
use enum_map::{Enum, enum_len};

use super::tally::{DrawList, Tally};
use crate::gpu::cascades::Cascade;
use crate::gpu::resources::{InstanceCache, MeshKind, MeshTable};
use crate::gpu::vulkan::{
    BarrierScope, Buffer, CommandBuffer, ComputePass, DrawIndexedIndirect, Gpu, RenderPass,
};
use crate::gpu::wgsl;
use crate::math::Colour;

/// An instance may be in every shadow map, and be seen at two levels.
const MAX_DRAWS_PER_INSTANCE: usize = enum_len::<Cascade>() + 2;
/// One dispatch can go over no more.
const MOST_DRAWS: usize = ComputePass::MOST_WORKGROUPS as usize * wgsl::WORKGROUP_SIZE as usize;
const FULL_DETAIL: f32 = 1.0;

/// One drawing of an instance. As `DrawInstance` in `solid.wgsl`.
#[repr(C)]
pub struct DrawInstance {
    /// The instance's number in the cache, and its fade.
    pub number_and_fade: u32,
    pub tint: Colour,
}

/// Only the GPU touches them, so all frames share them. `queue.wgsl` and `sort.wgsl` describe them.
pub struct DrawBuffers {
    pub(super) tally: Buffer,
    pub(super) queue: Buffer,
    pub(super) buckets: Buffer,
    pub(super) sub_draws: Buffer,
    pub instances: Buffer,
    has_begun: bool,
}

impl DrawBuffers {
    pub(super) fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let buffer = |usage| Buffer::on_device(gpu, usage | Usage::STORAGE_BUFFER, 0);
        Ok(Self {
            tally: buffer(Usage::INDIRECT_BUFFER | Usage::TRANSFER_SRC | Usage::TRANSFER_DST)?,
            queue: buffer(Usage::empty())?,
            buckets: buffer(Usage::TRANSFER_DST)?,
            sub_draws: buffer(Usage::INDIRECT_BUFFER)?,
            instances: buffer(Usage::VERTEX_BUFFER)?,
            has_begun: false,
        })
    }

    /// Takes room for the worst case, and records the zeroing of the counts.
    pub(super) fn begin_frame(
        &mut self,
        commands: &mut CommandBuffer,
        instances: &InstanceCache,
        meshes: &MeshTable,
    ) -> Result<()> {
        let draws = MOST_DRAWS.min(instances.capacity() * MAX_DRAWS_PER_INSTANCE);
        let buckets = enum_len::<DrawList>() * meshes.level_count() as usize;
        enlarge(commands, &mut self.queue, draws * wgsl::SIZE_OF_QUEUED_DRAW)?;
        enlarge(commands, &mut self.instances, draws * size_of::<DrawInstance>())?;
        enlarge(commands, &mut self.buckets, buckets * size_of::<u32>())?;
        enlarge(commands, &mut self.sub_draws, buckets * size_of::<DrawIndexedIndirect>())?;

        commands.barrier(BarrierScope::ANY_EARLIER, BarrierScope::COPY);
        let counts_start = offset_of!(Tally, report);
        if !std::mem::replace(&mut self.has_begun, true) {
            commands.fill_buffer(&self.tally, 0..counts_start, FULL_DETAIL.to_bits());
        }
        commands.fill_buffer(&self.tally, counts_start..size_of::<Tally>(), 0);
        commands.fill_buffer(&self.buckets, 0..self.buckets.size(), 0);
        commands.barrier(BarrierScope::ANY_EARLIER, BarrierScope::COMPUTE);
        Ok(())
    }

    /// One call, for all that a list has of one kind of mesh.
    pub fn draw(&self, pass: &mut RenderPass, meshes: &MeshTable, list: DrawList, kind: MeshKind) {
        let list_start = list.into_usize() as u32 * meshes.level_count();
        let levels = &meshes.kinds[kind];
        let room = list_start + levels.start..list_start + levels.end;
        let count_number = list.into_usize() * enum_len::<MeshKind>() + kind.into_usize();
        let count_offset = offset_of!(Tally, sub_draw_counts) + count_number * size_of::<u32>();
        pass.draw_indexed_indirect_count(&self.sub_draws, &room, &self.tally, count_offset);
    }
}

/// It loses the contents. Frames in flight go on using the old buffer.
fn enlarge(commands: &mut CommandBuffer, buffer: &mut Buffer, size: usize) -> Result<()> {
    if size > buffer.size() {
        let larger = buffer.with_size(size)?;
        commands.retire(std::mem::replace(buffer, larger));
    }
    Ok(())
}
