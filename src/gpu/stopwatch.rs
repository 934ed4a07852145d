//! Times a frame on the GPU.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags as Stage};

use super::device::{Gpu, Owned};

/// The queries are the start, the end, and one spare: after a multiview pass, Mesa 25's software
/// driver writes a timestamp for each view.
const QUERIES: u32 = 3;

pub struct GpuTimer {
    /// `None` on a GPU that keeps no time.
    pool: Option<Owned<vk::QueryPool>>,
    has_run: bool,
}

impl GpuTimer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(QUERIES);
        let keeps_time = gpu.properties.limits.timestamp_compute_and_graphics == vk::TRUE;
        // SAFETY: the description points to nothing.
        let pool =
            keeps_time.then(|| unsafe { gpu.device.create_query_pool(&info, None) }).transpose()?;
        Ok(Self {
            pool: pool.map(|pool| Owned::new(gpu, pool, ash::Device::destroy_query_pool)),
            has_run: false,
        })
    }

    pub fn start(&self, gpu: &Gpu, commands: vk::CommandBuffer) {
        let Some(pool) = &self.pool else { return };
        // SAFETY: `commands` is recording, outside a pass, and the pool's last use is over.
        unsafe {
            gpu.device.cmd_reset_query_pool(commands, **pool, 0, QUERIES);
            gpu.device.cmd_write_timestamp(commands, Stage::BOTTOM_OF_PIPE, **pool, 0);
        }
    }

    pub fn stop(&mut self, gpu: &Gpu, commands: vk::CommandBuffer) {
        let Some(pool) = &self.pool else { return };
        // SAFETY: `commands` is recording, outside a pass, and `start` has reset the query.
        unsafe { gpu.device.cmd_write_timestamp(commands, Stage::BOTTOM_OF_PIPE, **pool, 1) };
        self.has_run = true;
    }

    /// The milliseconds of a frame that is over, once.
    pub fn take(&mut self, gpu: &Gpu) -> Option<f64> {
        let (pool, mut ticks) =
            (self.pool.as_ref().filter(|_| std::mem::take(&mut self.has_run))?, [0_u64; 2]);
        // SAFETY: both queries have been written, and there is room for two 64-bit results.
        unsafe {
            gpu.device.get_query_pool_results(**pool, 0, &mut ticks, vk::QueryResultFlags::TYPE_64)
        }
        .ok()?;
        Some(
            ticks[1].checked_sub(ticks[0])? as f64
                * f64::from(gpu.properties.limits.timestamp_period)
                / 1e6,
        )
    }
}
