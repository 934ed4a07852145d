//! Buffers.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use super::device::Gpu;
use super::memory::Memory;
use super::owned::Owned;

/// Vulkan has no empty buffers.
const MIN_BYTES: usize = 4096;

/// The CPU may read, write or grow a buffer only while the GPU is not using it.
pub struct Buffer {
    gpu: Rc<Gpu>,
    buffer: Owned<vk::Buffer>,
    memory: Memory,
    size: usize,
    usage: vk::BufferUsageFlags,
    location: MemoryLocation,
}

impl Buffer {
    /// One that the CPU writes and the GPU reads, of at least `size` bytes.
    pub fn new(gpu: &Rc<Gpu>, usage: vk::BufferUsageFlags, size: usize) -> Result<Self> {
        Self::in_location(gpu, usage, size, MemoryLocation::CpuToGpu)
    }

    /// As [`Buffer::new`], and filled.
    pub fn with_contents<T: Pod>(
        gpu: &Rc<Gpu>,
        usage: vk::BufferUsageFlags,
        items: &[T],
    ) -> Result<Self> {
        let mut buffer = Self::new(gpu, usage, size_of_val(items))?;
        buffer.fill(items)?;
        Ok(buffer)
    }

    /// One that the GPU copies into and the CPU reads.
    pub fn for_readback(gpu: &Rc<Gpu>, size: usize) -> Result<Self> {
        Self::in_location(gpu, vk::BufferUsageFlags::TRANSFER_DST, size, MemoryLocation::GpuToCpu)
    }

    /// One that the CPU cannot reach.
    pub fn on_device(gpu: &Rc<Gpu>, usage: vk::BufferUsageFlags, size: usize) -> Result<Self> {
        Self::in_location(gpu, usage, size, MemoryLocation::GpuOnly)
    }

    fn in_location(
        gpu: &Rc<Gpu>,
        usage: vk::BufferUsageFlags,
        size: usize,
        location: MemoryLocation,
    ) -> Result<Self> {
        let size = size.max(MIN_BYTES);
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the description points to nothing.
        let buffer = Owned::new(gpu, unsafe { gpu.device.create_buffer(&info, None) }?);
        let memory = Memory::bind_buffer(gpu, buffer.handle(), location)?;
        Ok(Self { gpu: Rc::clone(gpu), buffer, memory, size, usage, location })
    }

    pub fn handle(&self) -> vk::Buffer {
        self.buffer.handle()
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether [`Buffer::bytes`] can be used. It is false only for the GPU's own memory.
    pub(super) fn is_host_coherent(&self) -> bool {
        self.memory.is_host_coherent()
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        let mapped = self.memory.mapped().expect("only the GPU's own memory is hidden");
        &mut mapped[..self.size]
    }

    /// Makes room for `count` items, which may lose the contents.
    pub fn reserve<T>(&mut self, count: usize) -> Result<()> {
        let size = count * size_of::<T>();
        if size > self.size {
            *self = self.with_size(size.next_power_of_two())?;
        }
        Ok(())
    }

    /// Writes from the item with the number `first`. There must be room.
    pub fn write<T: Pod>(&mut self, first: usize, items: impl IntoIterator<Item = T>) {
        let places = self.bytes()[first * size_of::<T>()..].chunks_exact_mut(size_of::<T>());
        for (place, item) in places.zip(items) {
            place.copy_from_slice(bytemuck::bytes_of(&item));
        }
    }

    /// Replaces the contents.
    pub fn fill<T: Pod>(&mut self, items: &[T]) -> Result<()> {
        self.reserve::<T>(items.len())?;
        self.bytes()[..size_of_val(items)].copy_from_slice(bytemuck::cast_slice(items));
        Ok(())
    }

    /// A new, empty buffer of the same kind.
    pub fn with_size(&self, size: usize) -> Result<Self> {
        Self::in_location(&self.gpu, self.usage, size, self.location)
    }
}
