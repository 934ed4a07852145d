//! Times a command buffer on the GPU.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;

use super::commands::CommandBuffer;
use super::device::Gpu;
use super::owned::Owned;

const START_QUERY: u32 = 0;
const END_QUERY: u32 = 1;
/// One is spare: after a multiview pass, Mesa 25 in software writes a timestamp for each view.
const QUERY_COUNT: u32 = 3;
const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

/// A pair of timestamps. On a GPU that keeps no time it does nothing.
pub struct GpuTimer {
    gpu: Rc<Gpu>,
    pool: Option<Owned<vk::QueryPool>>,
    has_result: bool,
}

impl GpuTimer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let mut pool = None;
        if gpu.properties.limits.timestamp_compute_and_graphics == vk::TRUE {
            let info = vk::QueryPoolCreateInfo::default()
                .query_type(vk::QueryType::TIMESTAMP)
                .query_count(QUERY_COUNT);
            // SAFETY: the description points to nothing.
            pool = Some(Owned::new(gpu, unsafe { gpu.device.create_query_pool(&info, None) }?));
        }
        Ok(Self { gpu: Rc::clone(gpu), pool, has_result: false })
    }

    /// Its last timing must be over.
    pub fn start(&mut self, commands: &CommandBuffer) {
        let Some(pool) = &self.pool else { return };
        // SAFETY: `commands` is recording, outside a pass, and the pool is idle.
        unsafe {
            self.gpu.device.cmd_reset_query_pool(commands.handle(), pool.handle(), 0, QUERY_COUNT);
        }
        self.write_timestamp(commands, START_QUERY);
    }

    pub fn stop(&mut self, commands: &CommandBuffer) {
        self.write_timestamp(commands, END_QUERY);
        self.has_result = true;
    }

    /// The time that the commands took, once they have run. It is given only once.
    pub fn take_milliseconds(&mut self) -> Option<f64> {
        let pool = self.pool.as_ref()?;
        if !std::mem::take(&mut self.has_result) {
            return None;
        }
        let mut ticks = [0_u64; 2];
        let flags = vk::QueryResultFlags::TYPE_64;
        // SAFETY: both queries have been written, and there is room for two 64-bit results.
        unsafe {
            self.gpu.device.get_query_pool_results(pool.handle(), START_QUERY, &mut ticks, flags)
        }
        .ok()?;
        let [start, end] = ticks;
        let tick_nanoseconds = f64::from(self.gpu.properties.limits.timestamp_period);
        Some(end.checked_sub(start)? as f64 * tick_nanoseconds / NANOSECONDS_PER_MILLISECOND)
    }

    fn write_timestamp(&self, commands: &CommandBuffer, query: u32) {
        let Some(pool) = &self.pool else { return };
        let stage = vk::PipelineStageFlags::BOTTOM_OF_PIPE;
        // SAFETY: `commands` is recording, outside a pass, and `start` has reset the query.
        unsafe {
            self.gpu.device.cmd_write_timestamp(commands.handle(), stage, pool.handle(), query)
        };
    }
}
