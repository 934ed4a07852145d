//! The memory behind a buffer or an image.

use std::rc::Rc;

use anyhow::{Context, Result};
use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::device::Gpu;

/// It goes back to the allocator when this is dropped.
pub struct Memory {
    gpu: Rc<Gpu>,
    allocation: Allocation,
}

impl Memory {
    /// Gives memory to a new buffer of this GPU's.
    pub fn bind_buffer(
        gpu: &Rc<Gpu>,
        buffer: vk::Buffer,
        location: MemoryLocation,
    ) -> Result<Self> {
        // SAFETY: the buffer is bound once, to memory that is allocated to its requirements.
        unsafe {
            let requirements = gpu.device.get_buffer_memory_requirements(buffer);
            let memory = Self::allocate(gpu, requirements, location, vk::ImageTiling::LINEAR)?;
            let Self { allocation, .. } = &memory;
            gpu.device.bind_buffer_memory(buffer, allocation.memory(), allocation.offset())?;
            Ok(memory)
        }
    }

    /// Gives memory to a new, optimally tiled image of this GPU's.
    pub fn bind_image(gpu: &Rc<Gpu>, image: vk::Image) -> Result<Self> {
        let location = MemoryLocation::GpuOnly;
        // SAFETY: the image is bound once, to memory that is allocated to its requirements.
        unsafe {
            let requirements = gpu.device.get_image_memory_requirements(image);
            let memory = Self::allocate(gpu, requirements, location, vk::ImageTiling::OPTIMAL)?;
            let Self { allocation, .. } = &memory;
            gpu.device.bind_image_memory(image, allocation.memory(), allocation.offset())?;
            Ok(memory)
        }
    }

    /// Whether the GPU sees what the CPU writes to it, with no flush.
    pub fn is_host_coherent(&self) -> bool {
        self.allocation.memory_properties().contains(vk::MemoryPropertyFlags::HOST_COHERENT)
    }

    /// `None` for memory that the CPU cannot reach.
    pub fn mapped(&mut self) -> Option<&mut [u8]> {
        self.allocation.mapped_slice_mut()
    }

    fn allocate(
        gpu: &Rc<Gpu>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        tiling: vk::ImageTiling,
    ) -> Result<Self> {
        let description = AllocationCreateDesc {
            name: "",
            requirements,
            location,
            linear: tiling == vk::ImageTiling::LINEAR,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        };
        let allocation = gpu.allocator().allocate(&description).context("cannot get GPU memory")?;
        Ok(Self { gpu: Rc::clone(gpu), allocation })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // Freeing fails only for an allocation that this allocator did not make.
        let _ = self.gpu.allocator().free(std::mem::take(&mut self.allocation));
    }
}
