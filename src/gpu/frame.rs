//! The resources of one frame in flight. Each frame has its own copy of whatever changes, so
//! that editing never waits for the GPU.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};

use super::device::{Gpu, Owned};
use super::memory::Buffer;
use super::residence::InstanceCache;
use super::stopwatch::GpuTimer;
use super::texture::{Texture, new_tiles};
use crate::scene::{GroundTile, GroundVertex, Scene};

pub struct Frame {
    gpu: Rc<Gpu>,
    pool: Owned<vk::CommandPool>,
    finished: Owned<vk::Fence>,
    pub commands: vk::CommandBuffer,
    pub set: vk::DescriptorSet,
    pub uniforms: Buffer,
    pub tickets: Buffer,
    pub sub_draws: Buffer,
    pub hidden_area: Buffer,
    pub canvas_vertices: Buffer,
    pub canvas_indices: Buffer,
    pub residence: InstanceCache,
    pub atlas: Texture,
    pub ground_map: Texture,
    pub ground_vertices: Buffer,
    ground: Vec<Arc<GroundTile>>,
    stopwatch: GpuTimer,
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
            tickets: buffer(Usage::VERTEX_BUFFER)?,
            sub_draws: buffer(Usage::INDIRECT_BUFFER)?,
            hidden_area: buffer(Usage::VERTEX_BUFFER)?,
            canvas_vertices: Buffer::new(gpu, Usage::VERTEX_BUFFER, 1 << 20)?,
            canvas_indices: Buffer::new(gpu, Usage::INDEX_BUFFER, 1 << 20)?,
            residence: InstanceCache::new(gpu, &Scene::default())?,
            atlas: Texture::new(gpu, vk::Format::R8_UNORM)?,
            ground_map: Texture::new(gpu, vk::Format::R8G8B8A8_UNORM)?,
            ground_vertices: buffer(Usage::VERTEX_BUFFER)?,
            ground: Vec::new(),
            stopwatch: GpuTimer::new(gpu)?,
        })
    }

    /// Waits until this frame's last use is over, and gives the milliseconds that the GPU took.
    pub fn wait(&mut self) -> Result<Option<f64>> {
        // SAFETY: the fence is alive, and is signalled or has been submitted.
        unsafe { self.gpu.device.wait_for_fences(&[*self.finished], true, u64::MAX) }?;
        Ok(self.stopwatch.take(&self.gpu))
    }

    /// Starts recording, after [`Frame::wait`].
    pub fn begin(&mut self) -> Result<()> {
        let device = &self.gpu.device;
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: once the fence is signalled, the pool's one buffer is idle.
        unsafe {
            device.reset_command_pool(*self.pool, vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(self.commands, &once)?;
        }
        self.stopwatch.start(&self.gpu, self.commands);
        Ok(())
    }

    pub fn stop_the_watch(&mut self) {
        self.stopwatch.stop(&self.gpu, self.commands);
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
        // SAFETY: `begin` started the buffer, after the fence was signalled.
        unsafe {
            device.end_command_buffer(self.commands)?;
            device.reset_fences(&[*self.finished])?;
            device.queue_submit(self.gpu.queue, &[info], *self.finished)?;
        }
        Ok(())
    }

    /// Writes what moves, and whatever else is new. Gives the bytes of the park that were new.
    pub fn upload(&mut self, scene: &Scene) -> Result<usize> {
        self.canvas_vertices.fill(&scene.canvas.vertices)?;
        self.canvas_indices.fill(&scene.canvas.indices)?;
        self.atlas.upload(&self.gpu, self.commands, std::slice::from_ref(&scene.canvas.atlas))?;
        let map = self.ground_map.upload(&self.gpu, self.commands, &scene.ground_map)?;
        Ok(map + self.upload_ground(&scene.ground)? + self.residence.admit(&self.gpu, scene)?)
    }

    fn upload_ground(&mut self, tiles: &[Arc<GroundTile>]) -> Result<usize> {
        let (bytes, mut written) = (GroundTile::VERTICES * size_of::<GroundVertex>(), 0);
        self.ground_vertices.reserve(tiles.len() * bytes)?;
        for (index, tile) in new_tiles(&self.ground, tiles) {
            self.ground_vertices.write(index * GroundTile::VERTICES, tile.vertices.iter().copied());
            written += bytes;
        }
        if written > 0 {
            tiles.clone_into(&mut self.ground);
        }
        Ok(written)
    }
}
