//! Buffers and images.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::device::{Gpu, Owned};

struct Memory {
    gpu: Rc<Gpu>,
    allocation: Allocation,
}

impl Memory {
    fn new(
        gpu: &Rc<Gpu>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
    ) -> Result<Self> {
        let allocation = gpu.allocator().allocate(&AllocationCreateDesc {
            name: "",
            requirements,
            location,
            linear: location != MemoryLocation::GpuOnly,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        });
        Ok(Self { gpu: Rc::clone(gpu), allocation: allocation.context("cannot get GPU memory")? })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // Freeing fails only for an allocation that this allocator did not make.
        let _ = self.gpu.allocator().free(std::mem::take(&mut self.allocation));
    }
}

/// A buffer that the CPU can read and write.
pub struct Buffer {
    handle: Owned<vk::Buffer>,
    memory: Memory,
    size: usize,
    usage: vk::BufferUsageFlags,
}

impl Buffer {
    pub fn new(gpu: &Rc<Gpu>, usage: vk::BufferUsageFlags, size: usize) -> Result<Self> {
        let read_back = usage == vk::BufferUsageFlags::TRANSFER_DST;
        let location = if read_back { MemoryLocation::GpuToCpu } else { MemoryLocation::CpuToGpu };
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the buffer is new, and is bound once, to memory allocated to its requirements.
        unsafe {
            let handle = Owned::new(
                gpu,
                gpu.device.create_buffer(&info, None)?,
                ash::Device::destroy_buffer,
            );
            let memory =
                Memory::new(gpu, gpu.device.get_buffer_memory_requirements(*handle), location)?;
            gpu.device.bind_buffer_memory(
                *handle,
                memory.allocation.memory(),
                memory.allocation.offset(),
            )?;
            Ok(Self { handle, memory, size, usage })
        }
    }

    pub fn of<T: bytemuck::Pod>(
        gpu: &Rc<Gpu>,
        usage: vk::BufferUsageFlags,
        items: &[T],
    ) -> Result<Self> {
        let mut buffer = Self::new(gpu, usage, size_of_val(items))?;
        buffer.fill(items).map(|()| buffer)
    }

    pub fn handle(&self) -> vk::Buffer {
        *self.handle
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.memory.allocation.mapped_slice_mut().expect("buffers are in mapped memory")
            [..self.size]
    }

    /// Makes room for `size` bytes, which may lose the contents. Like writing, this is only for a
    /// buffer that the GPU has finished with.
    pub fn reserve(&mut self, size: usize) -> Result<()> {
        if size > self.size {
            *self = Self::new(&self.memory.gpu, self.usage, size.next_power_of_two())?;
        }
        Ok(())
    }

    /// Writes from the item with the number `first`. There must be room.
    pub fn write<T: bytemuck::Pod>(&mut self, first: usize, items: impl IntoIterator<Item = T>) {
        let places = self.bytes()[first * size_of::<T>()..].chunks_exact_mut(size_of::<T>());
        places
            .zip(items)
            .for_each(|(place, item)| place.copy_from_slice(bytemuck::bytes_of(&item)));
    }

    /// Replaces the contents.
    pub fn fill<T: bytemuck::Pod>(&mut self, items: &[T]) -> Result<()> {
        self.reserve(size_of_val(items))?;
        self.bytes()[..size_of_val(items)].copy_from_slice(bytemuck::cast_slice(items));
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageShape {
    pub format: vk::Format,
    pub extent: vk::Extent2D,
    pub layers: u32,
}

impl ImageShape {
    pub fn whole(&self) -> vk::ImageSubresourceRange {
        let aspect = match self.format {
            vk::Format::D16_UNORM | vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        };
        vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(1)
            .layer_count(self.layers)
    }
}

/// A 2D image with a view of all its layers.
pub struct Image {
    pub(super) view: Owned<vk::ImageView>,
    pub(super) handle: vk::Image,
    pub(super) shape: ImageShape,
    /// Absent where someone else owns the image.
    _storage: Option<(Owned<vk::Image>, Memory)>,
}

impl Image {
    pub(super) fn new(
        gpu: &Rc<Gpu>,
        shape: ImageShape,
        usage: vk::ImageUsageFlags,
        samples: vk::SampleCountFlags,
    ) -> Result<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(shape.format)
            .extent(shape.extent.into())
            .mip_levels(1)
            .array_layers(shape.layers)
            .samples(samples)
            .usage(usage);
        // SAFETY: the image is new, and is bound once, to memory allocated to its requirements.
        let (image, memory) = unsafe {
            let image =
                Owned::new(gpu, gpu.device.create_image(&info, None)?, ash::Device::destroy_image);
            let memory = Memory::new(
                gpu,
                gpu.device.get_image_memory_requirements(*image),
                MemoryLocation::GpuOnly,
            )?;
            gpu.device.bind_image_memory(
                *image,
                memory.allocation.memory(),
                memory.allocation.offset(),
            )?;
            (image, memory)
        };
        let view = create_view(gpu, *image, shape.format, shape.whole())?;
        Ok(Self { view, handle: *image, shape, _storage: Some((image, memory)) })
    }

    /// Something to render into and then copy from.
    pub fn target(
        gpu: &Rc<Gpu>,
        format: vk::Format,
        extent: vk::Extent2D,
        layers: u32,
    ) -> Result<Self> {
        let most = gpu
            .properties
            .limits
            .max_framebuffer_width
            .min(gpu.properties.limits.max_framebuffer_height);
        ensure!(
            extent.width.max(extent.height) <= most,
            "this GPU draws at most {most} pixels a side"
        );
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        Self::new(gpu, ImageShape { format, extent, layers }, usage, vk::SampleCountFlags::TYPE_1)
    }

    /// Wraps an image of a headset's swapchain, which has a layer for each eye.
    ///
    /// # Safety
    /// `handle` must be such an image on this GPU, and must outlive the result.
    pub unsafe fn of_headset(
        gpu: &Rc<Gpu>,
        handle: vk::Image,
        format: vk::Format,
        extent: vk::Extent2D,
    ) -> Result<Self> {
        let shape = ImageShape { format, extent, layers: 2 };
        Ok(Self {
            view: create_view(gpu, handle, format, shape.whole())?,
            handle,
            shape,
            _storage: None,
        })
    }

    pub fn extent(&self) -> vk::Extent2D {
        self.shape.extent
    }

    pub(super) fn layer_view(&self, gpu: &Rc<Gpu>, layer: u32) -> Result<Owned<vk::ImageView>> {
        create_view(
            gpu,
            self.handle,
            self.shape.format,
            self.shape.whole().base_array_layer(layer).layer_count(1),
        )
    }

    pub(super) fn transition(&self, gpu: &Gpu, commands: vk::CommandBuffer, from: Use, to: Use) {
        transition(gpu, commands, self.handle, self.shape.whole(), from, to);
    }
}

fn create_view(
    gpu: &Rc<Gpu>,
    image: vk::Image,
    format: vk::Format,
    range: vk::ImageSubresourceRange,
) -> Result<Owned<vk::ImageView>> {
    let kind = if range.layer_count > 1 {
        vk::ImageViewType::TYPE_2D_ARRAY
    } else {
        vk::ImageViewType::TYPE_2D
    };
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(kind)
        .format(format)
        .subresource_range(range);
    // SAFETY: callers pass a live image, with its own format and layers.
    let view = unsafe { gpu.device.create_image_view(&info, None) }?;
    Ok(Owned::new(gpu, view, ash::Device::destroy_image_view))
}

/// What an image is being used for, which settles its layout and what must wait for it.
#[derive(Clone, Copy)]
pub enum Use {
    /// Anything; the contents are not wanted.
    Discarded,
    Colour,
    Depth,
    Sampled,
    CopySource,
    CopyDestination,
    Presented,
}

impl Use {
    fn state(self) -> (vk::ImageLayout, vk::PipelineStageFlags, vk::AccessFlags) {
        use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};
        match self {
            Self::Discarded => (Layout::UNDEFINED, Stage::ALL_COMMANDS, Access::MEMORY_WRITE),
            Self::Colour => (
                Layout::COLOR_ATTACHMENT_OPTIMAL,
                Stage::COLOR_ATTACHMENT_OUTPUT,
                Access::COLOR_ATTACHMENT_READ | Access::COLOR_ATTACHMENT_WRITE,
            ),
            Self::Depth => (
                Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                Stage::EARLY_FRAGMENT_TESTS | Stage::LATE_FRAGMENT_TESTS,
                Access::DEPTH_STENCIL_ATTACHMENT_READ | Access::DEPTH_STENCIL_ATTACHMENT_WRITE,
            ),
            Self::Sampled => {
                (Layout::SHADER_READ_ONLY_OPTIMAL, Stage::FRAGMENT_SHADER, Access::SHADER_READ)
            }
            Self::CopySource => {
                (Layout::TRANSFER_SRC_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_READ)
            }
            Self::CopyDestination => {
                (Layout::TRANSFER_DST_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_WRITE)
            }
            Self::Presented => (Layout::PRESENT_SRC_KHR, Stage::BOTTOM_OF_PIPE, Access::empty()),
        }
    }

    pub fn layout(self) -> vk::ImageLayout {
        self.state().0
    }
}

pub fn transition(
    gpu: &Gpu,
    commands: vk::CommandBuffer,
    image: vk::Image,
    range: vk::ImageSubresourceRange,
    from: Use,
    to: Use,
) {
    let (old_layout, old_stage, old_access) = from.state();
    let (new_layout, new_stage, new_access) = to.state();
    let barrier = vk::ImageMemoryBarrier::default()
        .image(image)
        .subresource_range(range)
        .old_layout(old_layout)
        .new_layout(new_layout)
        .src_access_mask(old_access)
        .dst_access_mask(new_access)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED);
    // SAFETY: `commands` is recording, outside a render pass, and the image outlives its run.
    unsafe {
        gpu.device.cmd_pipeline_barrier(
            commands,
            old_stage,
            new_stage,
            vk::DependencyFlags::empty(),
            &[],
            &[],
            &[barrier],
        )
    };
}

/// The first `count` layers of a colour image, for a copy.
pub fn colour_layers(count: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .layer_count(count)
}
