//! The frames that the CPU and the GPU work on by turns.

use std::rc::Rc;

use anyhow::Result;

use super::passes::{CullFrame, CullPass};
use super::resources::{DescriptorBindings, FrameResources};
use super::vulkan::{CommandBuffer, Gpu, GpuTimer};

/// The CPU records one frame while the GPU draws the one before.
pub const FRAMES_IN_FLIGHT: usize = 2;

/// What is known of a frame once it is drawn. Shadows are included, and the two eyes count once.
#[derive(Clone, Copy, Debug)]
pub struct GpuStats {
    /// If the GPU can tell.
    pub milliseconds: Option<f64>,
    /// Within the indirect draws.
    pub sub_draws: u32,
    pub triangles: u32,
    /// What is far off was drawn as if it were this share of its size, to keep to the budget.
    pub detail: f32,
}

/// One frame's commands, and the resources that only they use.
pub struct FrameInFlight {
    pub commands: CommandBuffer,
    pub resources: FrameResources,
    pub culling: CullFrame,
    pub timer: GpuTimer,
    /// How many sub-draws of tiles it has, from when it is submitted until it is waited for.
    pub unreported_tile_draws: Option<u32>,
}

impl FrameInFlight {
    pub fn new(gpu: &Rc<Gpu>, bindings: &DescriptorBindings, cull_pass: &CullPass) -> Result<Self> {
        Ok(Self {
            commands: CommandBuffer::new(gpu)?,
            resources: FrameResources::new(gpu, bindings.allocate_set()?)?,
            culling: cull_pass.new_frame(gpu)?,
            timer: GpuTimer::new(gpu)?,
            unreported_tile_draws: None,
        })
    }

    /// Waits until its last use is over. What that took is given only once.
    pub fn wait(&mut self) -> Result<Option<GpuStats>> {
        self.commands.wait()?;
        let Some(tiles) = self.unreported_tile_draws.take() else { return Ok(None) };
        let report = self.culling.report();
        Ok(Some(GpuStats {
            milliseconds: self.timer.take_milliseconds(),
            sub_draws: report.sub_draws + tiles,
            triangles: report.triangles,
            detail: report.detail,
        }))
    }

    /// Starts recording, once it is idle.
    pub fn begin(&mut self) -> Result<()> {
        self.wait()?;
        self.commands.begin()?;
        self.timer.start(&self.commands);
        Ok(())
    }
}
