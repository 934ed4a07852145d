//! The resources of one frame in flight. Each frame has its own copy of whatever changes, so
//! that editing never waits for the GPU.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};

use super::device::{Gpu, Owned};
use super::memory::Buffer;
use super::texture::Texture;
use crate::scene::{Ground, Rows, Scene};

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
    pub atlas: Texture,
    pub ground_map: Texture,
    pub ground_vertices: Buffer,
    pub ground_indices: Buffer,
    ground: Option<Arc<Ground>>,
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
            atlas: Texture::new(gpu, vk::Format::R8_UNORM)?,
            ground_map: Texture::new(gpu, vk::Format::R8G8B8A8_UNORM)?,
            ground_vertices: buffer(Usage::VERTEX_BUFFER)?,
            ground_indices: buffer(Usage::INDEX_BUFFER)?,
            ground: None,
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

    /// Writes the moving bones, and the sets that are new or have moved in the list.
    pub fn upload_bones(&mut self, scene: &Scene) -> Result<()> {
        let (skins, mut offset) = (scene.skins(), Scene::MOVING_BONES * size_of::<Rows>());
        if self
            .bones
            .reserve(offset + skins.iter().map(|skin| size_of_val(&**skin)).sum::<usize>())?
        {
            self.skins.clear();
        }
        self.skins.truncate(skins.len());
        self.bones.fill(scene.moving_bones())?;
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

    /// Writes the ground, if it has changed.
    pub fn upload_ground(&mut self, ground: &Arc<Ground>) -> Result<()> {
        if !self.ground.replace(Arc::clone(ground)).is_some_and(|held| Arc::ptr_eq(&held, ground)) {
            self.ground_vertices.fill(&ground.vertices)?;
            self.ground_indices.fill(&ground.indices)?;
        }
        Ok(())
    }
}
