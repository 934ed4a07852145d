//! A command buffer that is recorded, submitted and waited for, over and over.
//!
//! Each command's `unsafe` rests on the same facts: the buffer is recording, outside a pass, and
//! what the command refers to lives until it has run.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use ash::vk;

use super::barrier::{BarrierScope, ImageState};
use super::buffer::Buffer;
use super::device::Gpu;
use super::image::Image;
use super::owned::Owned;

/// For a submission that copies into an image of a swapchain.
#[derive(Clone, Copy)]
pub struct SwapchainSemaphores {
    /// Signalled when the image may be written.
    pub acquired: vk::Semaphore,
    /// To be signalled when it has been.
    pub written: vk::Semaphore,
}

/// With its own pool and fence.
pub struct CommandBuffer {
    gpu: Rc<Gpu>,
    handle: vk::CommandBuffer,
    pool: Owned<vk::CommandPool>,
    finished: Owned<vk::Fence>,
    retired: Vec<Box<dyn Any>>,
}

impl CommandBuffer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let device = &gpu.device;
        let pool_info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        // SAFETY: the description points to nothing.
        let pool = Owned::new(gpu, unsafe { device.create_command_pool(&pool_info, None) }?);
        let buffer_info = vk::CommandBufferAllocateInfo::default()
            .command_pool(pool.handle())
            .command_buffer_count(1);
        // SAFETY: the pool is alive, and the buffer goes with it.
        let handle = unsafe { device.allocate_command_buffers(&buffer_info) }?[0];
        let fence_info = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: the description points to nothing.
        let finished = Owned::new(gpu, unsafe { device.create_fence(&fence_info, None) }?);
        Ok(Self { gpu: Rc::clone(gpu), handle, pool, finished, retired: Vec::new() })
    }

    pub fn gpu(&self) -> &Rc<Gpu> {
        &self.gpu
    }

    pub(super) fn handle(&self) -> vk::CommandBuffer {
        self.handle
    }

    /// Waits until its last submission has run, and drops what was retired with that.
    pub fn wait(&mut self) -> Result<()> {
        // SAFETY: the fence is alive, and is signalled or has been submitted.
        unsafe { self.gpu.device.wait_for_fences(&[self.finished.handle()], true, u64::MAX) }?;
        self.retired.clear();
        Ok(())
    }

    /// Starts recording, after [`CommandBuffer::wait`].
    pub fn begin(&mut self) -> Result<()> {
        let device = &self.gpu.device;
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: once the fence is signalled, the pool's one buffer is idle.
        unsafe {
            device.reset_command_pool(self.pool.handle(), vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(self.handle, &once)?;
        }
        Ok(())
    }

    /// Keeps a resource until what is being recorded has run, and so has all that came before.
    pub fn retire(&mut self, resource: impl Any) {
        self.retired.push(Box::new(resource));
    }

    /// Ends the recording, and sends it to the GPU.
    pub fn submit(&mut self, semaphores: Option<&SwapchainSemaphores>) -> Result<()> {
        let buffers = [self.handle];
        let mut info = vk::SubmitInfo::default().command_buffers(&buffers);
        if let Some(SwapchainSemaphores { acquired, written }) = semaphores {
            info = info
                .wait_semaphores(std::slice::from_ref(acquired))
                .wait_dst_stage_mask(&[vk::PipelineStageFlags::TRANSFER])
                .signal_semaphores(std::slice::from_ref(written));
        }
        let device = &self.gpu.device;
        // SAFETY: `begin` started the buffer, after the fence was signalled.
        unsafe {
            device.end_command_buffer(self.handle)?;
            device.reset_fences(&[self.finished.handle()])?;
            device.queue_submit(self.gpu.queue, &[info], self.finished.handle())?;
        }
        Ok(())
    }

    /// Makes one use of buffers wait for another.
    pub fn barrier(&self, from: BarrierScope, to: BarrierScope) {
        let barrier =
            vk::MemoryBarrier::default().src_access_mask(from.flags).dst_access_mask(to.flags);
        self.pipeline_barrier(from, to, &[barrier], &[]);
    }

    /// Makes one use of a whole image wait for another, and changes its layout to suit.
    pub fn transition(&self, image: &Image, from: ImageState, to: ImageState) {
        self.transition_range(image.handle(), image.shape().whole_range(), from, to);
    }

    pub(super) fn transition_range(
        &self,
        image: vk::Image,
        range: vk::ImageSubresourceRange,
        from: ImageState,
        to: ImageState,
    ) {
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(range)
            .old_layout(from.layout())
            .new_layout(to.layout())
            .src_access_mask(from.access().flags)
            .dst_access_mask(to.access().flags)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED);
        self.pipeline_barrier(from.access(), to.access(), &[], &[barrier]);
    }

    fn pipeline_barrier(
        &self,
        from: BarrierScope,
        to: BarrierScope,
        memory: &[vk::MemoryBarrier],
        images: &[vk::ImageMemoryBarrier],
    ) {
        // SAFETY: see the module.
        unsafe {
            self.gpu.device.cmd_pipeline_barrier(
                self.handle,
                from.stages,
                to.stages,
                vk::DependencyFlags::empty(),
                memory,
                &[],
                images,
            );
        }
    }

    /// Repeats a word over some bytes, whose ends are multiples of four.
    pub fn fill_buffer(&self, buffer: &Buffer, bytes: Range<usize>, word: u32) {
        let start = bytes.start as u64;
        let size = bytes.len() as u64;
        // SAFETY: see the module.
        unsafe { self.gpu.device.cmd_fill_buffer(self.handle, buffer.handle(), start, size, word) };
    }

    /// Here and below, regions must lie inside both sides, and images be in their copy states.
    pub fn copy_buffer(&self, from: &Buffer, to: &Buffer, regions: &[vk::BufferCopy]) {
        // SAFETY: see the module.
        unsafe {
            self.gpu.device.cmd_copy_buffer(self.handle, from.handle(), to.handle(), regions)
        };
    }

    pub fn copy_buffer_to_image(&self, from: &Buffer, to: &Image, regions: &[vk::BufferImageCopy]) {
        // SAFETY: see the module.
        unsafe {
            self.gpu.device.cmd_copy_buffer_to_image(
                self.handle,
                from.handle(),
                to.handle(),
                ImageState::CopyDestination.layout(),
                regions,
            );
        }
    }

    pub fn copy_image_to_buffer(&self, from: &Image, to: &Buffer, regions: &[vk::BufferImageCopy]) {
        // SAFETY: see the module.
        unsafe {
            self.gpu.device.cmd_copy_image_to_buffer(
                self.handle,
                from.handle(),
                ImageState::CopySource.layout(),
                to.handle(),
                regions,
            );
        }
    }

    pub fn copy_image(&self, from: &Image, to: &Image, regions: &[vk::ImageCopy]) {
        // SAFETY: see the module.
        unsafe {
            self.gpu.device.cmd_copy_image(
                self.handle,
                from.handle(),
                ImageState::CopySource.layout(),
                to.handle(),
                ImageState::CopyDestination.layout(),
                regions,
            );
        }
    }
}
