//! Culls every instance on the GPU, and leaves indirect draws for the passes that follow. So the
//! CPU pays for each cluster that stands in the park, and not for each instance.

mod draw_buffers;
mod frame;
mod tally;

use std::mem::offset_of;
use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use bytemuck::{Pod, Zeroable};
use enum_map::{Enum, EnumMap, enum_len, enum_map};

pub use self::draw_buffers::{DrawBuffers, DrawInstance};
pub use self::frame::CullFrame;
pub use self::tally::DrawList;
use self::tally::Tally;
use super::shaders::{self, Shader};
use crate::gpu::resources::{InstanceCache, MeshKind, MeshTable};
use crate::gpu::vulkan::{
    BarrierScope, CommandBuffer, ComputePass, Descriptor, DescriptorLayout, Gpu, Pipeline,
    compute_pipeline,
};
use crate::scene::Quality;

/// A frame that comes out over budget is culled again with less detail, up to this many times in all.
const MOST_ROUNDS: usize = 4;

/// In the order of the shaders' `@binding` numbers.
#[derive(Clone, Copy, Enum)]
enum Binding {
    Uniforms,
    MeshLevels,
    Tally,
    Queue,
    Runs,
    Records,
    Meshes,
    Tints,
    Buckets,
    SubDraws,
    DrawInstances,
}

/// The entry points of `cull.wgsl` and `sort.wgsl`.
#[derive(Clone, Copy, Enum)]
enum Kernel {
    Cull,
    Judge,
    Count,
    LayOut,
    Scatter,
}

impl Kernel {
    fn shader(self) -> &'static Shader {
        match self {
            Self::Cull => &shaders::CULL,
            Self::Judge => &shaders::JUDGE,
            Self::Count => &shaders::COUNT,
            Self::LayOut => &shaders::LAY_OUT,
            Self::Scatter => &shaders::SCATTER,
        }
    }
}

/// As `Round` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Round {
    is_last: u32,
    workgroups: u32,
}

pub struct CullPass {
    pub draws: DrawBuffers,
    pipelines: EnumMap<Kernel, Pipeline>,
    layout: DescriptorLayout<{ enum_len::<Binding>() }>,
}

impl CullPass {
    pub fn new(gpu: &Rc<Gpu>, quality: Quality, frame_count: u32) -> Result<Self> {
        let types = EnumMap::from_fn(|binding| match binding {
            Binding::Uniforms => vk::DescriptorType::UNIFORM_BUFFER,
            _ => vk::DescriptorType::STORAGE_BUFFER,
        });
        let layout = DescriptorLayout::new(
            gpu,
            vk::ShaderStageFlags::COMPUTE,
            types.into_array(),
            size_of::<Round>() as u32,
            frame_count,
        )?;
        let pipelines = EnumMap::try_from_fn(|kernel: Kernel| {
            compute_pipeline(gpu, layout.pipeline_layout(), kernel.shader().code(quality))
        })?;
        Ok(Self { draws: DrawBuffers::new(gpu)?, pipelines, layout })
    }

    pub fn new_frame(&self, gpu: &Rc<Gpu>) -> Result<CullFrame> {
        CullFrame::new(gpu, self.layout.allocate_set()?)
    }

    /// For a frame whose inputs have been written.
    pub fn record(
        &mut self,
        commands: &mut CommandBuffer,
        frame: &CullFrame,
        instances: &InstanceCache,
        meshes: &MeshTable,
    ) -> Result<()> {
        self.draws.begin_frame(commands, instances, meshes)?;
        self.write_set(frame, instances, meshes);
        let pass = ComputePass::begin(commands, self.layout.pipeline_layout(), frame.set);
        self.fill_queue(&pass, frame.run_count);
        self.sort_queue(&pass);
        commands.barrier(BarrierScope::COMPUTE, BarrierScope::CULLED_DRAWS);
        frame.copy_report(commands, &self.draws.tally);
        Ok(())
    }

    fn fill_queue(&self, pass: &ComputePass, run_count: u32) {
        let workgroups = run_count.min(ComputePass::MOST_WORKGROUPS);
        for round in 1..=MOST_ROUNDS {
            pass.push_constants(&Round { is_last: (round == MOST_ROUNDS).into(), workgroups });
            let cull = &self.pipelines[Kernel::Cull];
            if round == 1 {
                pass.dispatch(cull, [workgroups, 1]);
            } else {
                pass.dispatch_indirect(cull, &self.draws.tally, offset_of!(Tally, retry_dispatch));
            }
            pass.dispatch(&self.pipelines[Kernel::Judge], [1, 1]);
        }
    }

    fn sort_queue(&self, pass: &ComputePass) {
        let over_queue = |kernel| {
            let workgroups = offset_of!(Tally, queue_dispatch);
            pass.dispatch_indirect(&self.pipelines[kernel], &self.draws.tally, workgroups);
        };
        over_queue(Kernel::Count);
        let kinds_by_lists = [enum_len::<MeshKind>() as u32, enum_len::<DrawList>() as u32];
        pass.dispatch(&self.pipelines[Kernel::LayOut], kinds_by_lists);
        over_queue(Kernel::Scatter);
    }

    fn write_set(&self, frame: &CullFrame, instances: &InstanceCache, meshes: &MeshTable) {
        let buffers = enum_map! {
            Binding::Uniforms => frame.uniforms.handle(),
            Binding::MeshLevels => meshes.levels.handle(),
            Binding::Tally => self.draws.tally.handle(),
            Binding::Queue => self.draws.queue.handle(),
            Binding::Runs => frame.runs.handle(),
            Binding::Records => instances.cull_record_buffer(),
            Binding::Meshes => meshes.entries.handle(),
            Binding::Tints => frame.tints.handle(),
            Binding::Buckets => self.draws.buckets.handle(),
            Binding::SubDraws => self.draws.sub_draws.handle(),
            Binding::DrawInstances => self.draws.instances.handle(),
        };
        self.layout.write_set(frame.set, &buffers.into_array().map(Descriptor::buffer));
    }
}
