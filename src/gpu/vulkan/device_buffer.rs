//! A buffer that every frame in flight shares, and that still can change and grow.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};
use bytemuck::Pod;

use super::barrier::BarrierScope;
use super::buffer::Buffer;
use super::commands::CommandBuffer;
use super::device::Gpu;

/// Some bytes, and where they go in a [`DeviceBuffer`].
pub struct BufferWrite<'a> {
    offset: usize,
    bytes: &'a [u8],
}

impl<'a> BufferWrite<'a> {
    /// From the item with the number `first`.
    pub fn new<T: Pod>(first: usize, items: &'a [T]) -> Self {
        Self { offset: first * size_of::<T>(), bytes: bytemuck::cast_slice(items) }
    }
}

/// Geometry or what describes it, in the GPU's own memory. Writes are copies in a frame's
/// commands, behind a barrier, so earlier frames still see what was there and the CPU never waits.
/// The first write needs no such copy on a GPU that shares the CPU's memory.
pub struct DeviceBuffer {
    buffer: Buffer,
    has_contents: bool,
}

impl DeviceBuffer {
    /// With room for `size` bytes to begin with.
    pub fn new(gpu: &Rc<Gpu>, usage: Usage, size: usize) -> Result<Self> {
        let usage = usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let buffer = Buffer::on_device(gpu, usage, size)?;
        Ok(Self { buffer, has_contents: false })
    }

    /// A write may change it.
    pub fn handle(&self) -> vk::Buffer {
        self.buffer.handle()
    }

    /// Records writes, which must not overlap but may lie past the end. Gives their bytes.
    pub fn write(&mut self, commands: &mut CommandBuffer, writes: &[BufferWrite]) -> Result<usize> {
        let Some(end) = writes.iter().map(|write| write.offset + write.bytes.len()).max() else {
            return Ok(0);
        };
        if end > self.buffer.size() {
            self.grow(commands, end)?;
        }
        if !self.has_contents && self.buffer.is_host_coherent() {
            self.write_directly(writes);
        } else {
            self.write_through_staging(commands, writes)?;
        }
        self.has_contents = true;
        Ok(total_bytes(writes))
    }

    /// No frame in flight may be using the buffer.
    fn write_directly(&mut self, writes: &[BufferWrite]) {
        for &BufferWrite { offset, bytes } in writes {
            self.buffer.bytes()[offset..offset + bytes.len()].copy_from_slice(bytes);
        }
    }

    fn write_through_staging(
        &self,
        commands: &mut CommandBuffer,
        writes: &[BufferWrite],
    ) -> Result<()> {
        let mut staging = Buffer::new(commands.gpu(), Usage::TRANSFER_SRC, total_bytes(writes))?;
        let mut copies = Vec::with_capacity(writes.len());
        let mut staged = 0;
        for &BufferWrite { offset, bytes } in writes {
            staging.bytes()[staged..staged + bytes.len()].copy_from_slice(bytes);
            copies.push(vk::BufferCopy {
                src_offset: staged as u64,
                dst_offset: offset as u64,
                size: bytes.len() as u64,
            });
            staged += bytes.len();
        }

        commands.barrier(BarrierScope::ANY_EARLIER, BarrierScope::COPY);
        commands.copy_buffer(&staging, &self.buffer, &copies);
        commands.barrier(BarrierScope::COPY, BarrierScope::GEOMETRY_READ);
        commands.retire(staging);
        Ok(())
    }

    /// Moves any contents to a larger buffer. Frames in flight go on reading the old one.
    fn grow(&mut self, commands: &mut CommandBuffer, needed: usize) -> Result<()> {
        let larger = self.buffer.with_size(needed.max(self.buffer.size() * 3 / 2))?;
        let old = std::mem::replace(&mut self.buffer, larger);
        if self.has_contents {
            let everything = vk::BufferCopy::default().size(old.size() as u64);
            commands.barrier(BarrierScope::ANY_EARLIER, BarrierScope::COPY);
            commands.copy_buffer(&old, &self.buffer, &[everything]);
        }
        commands.retire(old);
        Ok(())
    }
}

fn total_bytes(writes: &[BufferWrite]) -> usize {
    writes.iter().map(|write| write.bytes.len()).sum()
}
