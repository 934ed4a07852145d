//! The resources of one frame in flight. Each frame has its own copy of whatever changes, so
//! that editing never waits for the GPU.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};

use super::device::{Gpu, Owned};
use super::memory::{Buffer, Image, ImageShape, Use, colour_layers};
use crate::scene::{Atlas, Rows};

pub struct Frame {
    gpu: Rc<Gpu>,
    pool: Owned<vk::CommandPool>,
    finished: Owned<vk::Fence>,
    pub commands: vk::CommandBuffer,
    pub set: vk::DescriptorSet,
    pub uniforms: Buffer,
    pub instances: Buffer,
    pub canvas_vertices: Buffer,
    pub canvas_indices: Buffer,
    pub bones: Buffer,
    /// What `bones` holds, and at which byte.
    skins: Vec<(Arc<[Rows]>, usize)>,
    pub atlas_image: Image,
    atlas_staging: Buffer,
    atlas: Option<Arc<Atlas>>,
}

impl Frame {
    pub fn new(gpu: &Rc<Gpu>, set: vk::DescriptorSet) -> Result<Self> {
        let buffer = |usage| Buffer::new(gpu, usage, 4096);
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        let fence = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: the descriptions point to nothing, and the command buffer goes with its pool.
        let (commands, pool, finished) = unsafe {
            let pool = Owned::new(
                gpu,
                gpu.device.create_command_pool(&pool, None)?,
                ash::Device::destroy_command_pool,
            );
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            let finished =
                Owned::new(gpu, gpu.device.create_fence(&fence, None)?, ash::Device::destroy_fence);
            (gpu.device.allocate_command_buffers(&info)?[0], pool, finished)
        };
        Ok(Self {
            gpu: Rc::clone(gpu),
            pool,
            finished,
            commands,
            set,
            uniforms: buffer(Usage::UNIFORM_BUFFER)?,
            instances: buffer(Usage::VERTEX_BUFFER)?,
            canvas_vertices: buffer(Usage::VERTEX_BUFFER)?,
            canvas_indices: buffer(Usage::INDEX_BUFFER)?,
            bones: buffer(Usage::STORAGE_BUFFER)?,
            skins: Vec::new(),
            atlas_image: atlas_image(gpu, vk::Extent2D { width: 1, height: 1 })?,
            atlas_staging: buffer(Usage::TRANSFER_SRC)?,
            atlas: None,
        })
    }

    /// Waits until this frame's last use is over, and starts recording.
    pub fn begin(&mut self) -> Result<()> {
        let device = &self.gpu.device;
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: once the fence is signalled, the pool's one buffer is idle.
        unsafe {
            device.wait_for_fences(&[*self.finished], true, u64::MAX)?;
            device.reset_command_pool(*self.pool, vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(self.commands, &once)?;
        }
        Ok(())
    }

    /// `semaphores` is one for copies to wait on, and one to signal at the end.
    pub fn submit(&mut self, semaphores: Option<[vk::Semaphore; 2]>) -> Result<()> {
        let commands = [self.commands];
        let mut info = vk::SubmitInfo::default().command_buffers(&commands);
        if let Some(pair) = &semaphores {
            info = info
                .wait_semaphores(&pair[..1])
                .wait_dst_stage_mask(&[vk::PipelineStageFlags::TRANSFER])
                .signal_semaphores(&pair[1..]);
        }
        let device = &self.gpu.device;
        // SAFETY: `begin` started the buffer and saw the fence signalled.
        unsafe {
            device.end_command_buffer(self.commands)?;
            device.reset_fences(&[*self.finished])?;
            device.queue_submit(self.gpu.queue, &[info], *self.finished)?;
        }
        Ok(())
    }

    /// Writes the sets of bones that are new, or have moved in the list.
    pub fn upload_skins(&mut self, skins: &[Arc<[Rows]>]) -> Result<()> {
        if self.bones.reserve(skins.iter().map(|skin| size_of_val(&**skin)).sum())? {
            self.skins.clear();
        }
        self.skins.truncate(skins.len());
        let mut offset = 0;
        for (index, skin) in skins.iter().enumerate() {
            let bytes: &[u8] = bytemuck::cast_slice(skin);
            if !self
                .skins
                .get(index)
                .is_some_and(|held| Arc::ptr_eq(&held.0, skin) && held.1 == offset)
            {
                self.bones.bytes()[offset..][..bytes.len()].copy_from_slice(bytes);
                self.skins
                    .splice(index..self.skins.len().min(index + 1), [(Arc::clone(skin), offset)]);
            }
            offset += bytes.len();
        }
        Ok(())
    }

    /// Records a copy of the atlas, if it has changed.
    pub fn upload_atlas(&mut self, atlas: &Arc<Atlas>) -> Result<()> {
        if self.atlas.as_ref().is_some_and(|held| Arc::ptr_eq(held, atlas)) {
            return Ok(());
        }
        let extent = vk::Extent2D { width: atlas.size[0] as u32, height: atlas.size[1] as u32 };
        if self.atlas_image.extent() != extent {
            self.atlas_image = atlas_image(&self.gpu, extent)?;
        }
        self.atlas_staging.fill(&atlas.pixels)?;
        self.atlas = Some(Arc::clone(atlas));

        let (image, layout) = (&self.atlas_image, Use::CopyDestination.layout());
        let region = vk::BufferImageCopy::default()
            .image_subresource(colour_layers(1))
            .image_extent(extent.into());
        image.transition(&self.gpu, self.commands, Use::Discarded, Use::CopyDestination);
        // SAFETY: the buffer is recording, and the staging buffer holds a byte for each pixel.
        unsafe {
            self.gpu.device.cmd_copy_buffer_to_image(
                self.commands,
                self.atlas_staging.handle(),
                image.handle,
                layout,
                &[region],
            )
        };
        image.transition(&self.gpu, self.commands, Use::CopyDestination, Use::Sampled);
        Ok(())
    }
}

fn atlas_image(gpu: &Rc<Gpu>, extent: vk::Extent2D) -> Result<Image> {
    let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
    Image::new(
        gpu,
        ImageShape { format: vk::Format::R8_UNORM, extent, layers: 1 },
        usage,
        vk::SampleCountFlags::TYPE_1,
    )
}
