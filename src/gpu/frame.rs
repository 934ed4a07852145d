//! The frames that the CPU and the GPU work on by turns.

use std::rc::Rc;

use anyhow::Result;

use super::resources::{Bindings, FrameResources};
use super::vulkan::{CommandBuffer, Gpu, GpuTimer};

/// The CPU records one frame while the GPU draws the one before.
pub const FRAMES_IN_FLIGHT: usize = 2;

/// One frame's commands, and the resources that only they use.
pub struct FrameInFlight {
    pub commands: CommandBuffer,
    pub resources: FrameResources,
    pub timer: GpuTimer,
}

impl FrameInFlight {
    pub fn new(gpu: &Rc<Gpu>, bindings: &Bindings) -> Result<Self> {
        Ok(Self {
            commands: CommandBuffer::new(gpu)?,
            resources: FrameResources::new(gpu, bindings.allocate_set()?)?,
            timer: GpuTimer::new(gpu)?,
        })
    }

    /// Waits until its last use is over, and gives the milliseconds that the GPU took.
    pub fn wait(&mut self) -> Result<Option<f64>> {
        self.commands.wait()?;
        Ok(self.timer.take_milliseconds())
    }

    /// Starts recording, once it is idle.
    pub fn begin(&mut self) -> Result<()> {
        self.wait()?;
        self.commands.begin()?;
        self.timer.start(&self.commands);
        Ok(())
    }
}
