//! The two sides of a barrier.

use ash::vk::{AccessFlags, ImageLayout, PipelineStageFlags as Stages};

/// Some stages of the pipeline, and what they do to memory.
#[derive(Clone, Copy)]
pub struct BarrierScope {
    pub(super) stages: Stages,
    pub(super) flags: AccessFlags,
}

impl BarrierScope {
    /// Whatever came before, in this frame or an earlier one.
    pub const ANY_EARLIER: Self =
        Self { stages: Stages::ALL_COMMANDS, flags: AccessFlags::MEMORY_WRITE };
    /// Copying from and to.
    pub const COPY: Self = Self {
        stages: Stages::TRANSFER,
        flags: AccessFlags::from_raw(
            AccessFlags::TRANSFER_READ.as_raw() | AccessFlags::TRANSFER_WRITE.as_raw(),
        ),
    };
    /// Fetching indices and vertices, and reading buffers in a vertex or compute shader.
    pub const GEOMETRY_READ: Self = Self {
        stages: Stages::from_raw(
            Stages::VERTEX_INPUT.as_raw()
                | Stages::VERTEX_SHADER.as_raw()
                | Stages::COMPUTE_SHADER.as_raw(),
        ),
        flags: AccessFlags::MEMORY_READ,
    };
    /// A dispatch, with the reading of its size.
    pub const COMPUTE: Self = Self {
        stages: Stages::from_raw(Stages::DRAW_INDIRECT.as_raw() | Stages::COMPUTE_SHADER.as_raw()),
        flags: AccessFlags::from_raw(
            AccessFlags::INDIRECT_COMMAND_READ.as_raw()
                | AccessFlags::SHADER_READ.as_raw()
                | AccessFlags::SHADER_WRITE.as_raw(),
        ),
    };
    /// Drawing from, and copying, what a dispatch has written.
    pub const CULLED_DRAWS: Self = Self {
        stages: Stages::from_raw(
            Stages::DRAW_INDIRECT.as_raw()
                | Stages::VERTEX_INPUT.as_raw()
                | Stages::TRANSFER.as_raw(),
        ),
        flags: AccessFlags::MEMORY_READ,
    };
    /// Reading on the CPU.
    pub const HOST_READ: Self = Self { stages: Stages::HOST, flags: AccessFlags::HOST_READ };
}

/// What an image is being used for, which settles its layout and what must wait for it.
#[derive(Clone, Copy)]
pub enum ImageState {
    /// Anything; the contents are not wanted.
    Undefined,
    ColourAttachment,
    DepthAttachment,
    /// Multisampled depth is resolved into it, which counts as writing colour.
    ResolvedDepth,
    Sampled,
    CopySource,
    CopyDestination,
    Presented,
}

impl ImageState {
    pub fn layout(self) -> ImageLayout {
        match self {
            Self::Undefined => ImageLayout::UNDEFINED,
            Self::ColourAttachment => ImageLayout::COLOR_ATTACHMENT_OPTIMAL,
            Self::DepthAttachment | Self::ResolvedDepth => {
                ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL
            }
            Self::Sampled => ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            Self::CopySource => ImageLayout::TRANSFER_SRC_OPTIMAL,
            Self::CopyDestination => ImageLayout::TRANSFER_DST_OPTIMAL,
            Self::Presented => ImageLayout::PRESENT_SRC_KHR,
        }
    }

    pub(super) fn access(self) -> BarrierScope {
        match self {
            Self::Undefined => BarrierScope::ANY_EARLIER,
            Self::ColourAttachment | Self::ResolvedDepth => BarrierScope {
                stages: Stages::COLOR_ATTACHMENT_OUTPUT,
                flags: AccessFlags::COLOR_ATTACHMENT_READ | AccessFlags::COLOR_ATTACHMENT_WRITE,
            },
            Self::DepthAttachment => BarrierScope {
                stages: Stages::EARLY_FRAGMENT_TESTS | Stages::LATE_FRAGMENT_TESTS,
                flags: AccessFlags::DEPTH_STENCIL_ATTACHMENT_READ
                    | AccessFlags::DEPTH_STENCIL_ATTACHMENT_WRITE,
            },
            Self::Sampled => {
                // Particles are lit at their corners.
                let stages = Stages::VERTEX_SHADER | Stages::FRAGMENT_SHADER;
                BarrierScope { stages, flags: AccessFlags::SHADER_READ }
            }
            Self::CopySource => {
                BarrierScope { stages: Stages::TRANSFER, flags: AccessFlags::TRANSFER_READ }
            }
            Self::CopyDestination => {
                BarrierScope { stages: Stages::TRANSFER, flags: AccessFlags::TRANSFER_WRITE }
            }
            Self::Presented => {
                BarrierScope { stages: Stages::BOTTOM_OF_PIPE, flags: AccessFlags::empty() }
            }
        }
    }
}
