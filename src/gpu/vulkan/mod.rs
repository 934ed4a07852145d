//! Vulkan's objects, each wrapped so that it destroys its own handles. Nothing here knows of parks.
//!
//! The wrappers hide `unsafe`, but leave one rule to their users: whatever a command refers to
//! must live until that command has run. [`CommandBuffer::retire`] is there to keep it.

mod adapter;
mod barrier;
mod buffer;
mod commands;
mod compute_pass;
mod creator;
mod descriptors;
mod device;
mod device_buffer;
mod image;
mod instance;
mod memory;
mod owned;
mod pipeline;
mod render_pass;
mod surface;
mod swapchain;
mod timer;

pub use self::barrier::{BarrierScope, ImageState};
pub use self::buffer::Buffer;
pub use self::commands::CommandBuffer;
pub use self::compute_pass::ComputePass;
#[cfg(test)]
pub use self::creator::DirectCreator;
pub use self::creator::VulkanCreator;
pub use self::descriptors::{DRAWING_STAGES, Descriptor, DescriptorLayout, create_sampler};
pub use self::device::Gpu;
pub use self::device_buffer::{BufferWrite, DeviceBuffer};
pub use self::image::{Image, ImageShape, colour_layers};
pub use self::owned::Owned;
pub use self::pipeline::{
    Attribute, Pipeline, PipelineDescription, RasterState, ShaderCode, TargetLayout, VertexLayout,
    compute_pipeline,
};
pub use self::render_pass::{DrawIndexedIndirect, RenderPass};
pub use self::swapchain::{AcquiredImage, Pacing, Swapchain};
pub use self::timer::GpuTimer;
