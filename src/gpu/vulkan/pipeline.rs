//! Compute pipelines, and graphics pipelines for dynamic rendering with reversed depth.

use std::ffi::CString;
use std::io::Cursor;
use std::rc::Rc;

use anyhow::Result;
use ash::vk;

use super::device::Gpu;
use super::owned::Owned;

pub type Pipeline = Owned<vk::Pipeline>;

/// A module of valid SPIR-V, and the name of its one entry point.
#[derive(Clone, Copy)]
pub struct ShaderCode {
    pub spirv: &'static [u8],
    pub entry_point: &'static str,
}

/// A shader that the driver has taken in.
struct Stage {
    flags: vk::ShaderStageFlags,
    module: Owned<vk::ShaderModule>,
    entry_point: CString,
}

impl Stage {
    fn new(gpu: &Rc<Gpu>, flags: vk::ShaderStageFlags, code: ShaderCode) -> Result<Self> {
        let words = ash::util::read_spv(&mut Cursor::new(code.spirv))?;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: `info` borrows all that it points to.
        let module = Owned::new(gpu, unsafe { gpu.device.create_shader_module(&info, None) }?);
        Ok(Self { flags, module, entry_point: CString::new(code.entry_point)? })
    }

    fn info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        vk::PipelineShaderStageCreateInfo::default()
            .stage(self.flags)
            .module(self.module.handle())
            .name(&self.entry_point)
    }
}

pub fn compute_pipeline(
    gpu: &Rc<Gpu>,
    layout: vk::PipelineLayout,
    code: ShaderCode,
) -> Result<Pipeline> {
    let shader = Stage::new(gpu, vk::ShaderStageFlags::COMPUTE, code)?;
    let info = vk::ComputePipelineCreateInfo::default().stage(shader.info()).layout(layout);
    // SAFETY: `info` borrows all that it points to, and the shader and layout are alive.
    let pipelines =
        unsafe { gpu.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) }
            .map_err(|(_, error)| error)?;
    Ok(Owned::new(gpu, pipelines[0]))
}

/// One vertex buffer. Attributes' locations are numbered straight through a pipeline's buffers.
pub struct VertexLayout {
    pub stride: usize,
    pub input_rate: vk::VertexInputRate,
    pub attributes: &'static [Attribute],
}

/// One field of a vertex.
pub struct Attribute {
    pub offset: usize,
    pub format: vk::Format,
}

/// The attachments of the passes that a pipeline is used in.
#[derive(Clone, Copy)]
pub struct TargetLayout {
    pub colour_format: Option<vk::Format>,
    pub depth_format: vk::Format,
    pub samples: vk::SampleCountFlags,
    /// The layers that multiview draws, or zero without it.
    pub view_mask: u32,
}

/// How triangles become samples.
#[derive(Clone, Copy)]
pub struct RasterState {
    pub cull_mode: vk::CullModeFlags,
    pub tests_depth: bool,
    pub writes_depth: bool,
    /// With premultiplied alpha.
    pub blends: bool,
    pub alpha_to_coverage: bool,
}

/// All that sets one pipeline apart from another.
pub struct PipelineDescription<'a> {
    pub layout: vk::PipelineLayout,
    pub vertex: ShaderCode,
    /// `None` draws only depth.
    pub fragment: Option<ShaderCode>,
    pub vertex_layouts: &'a [VertexLayout],
    pub raster: RasterState,
    pub target: TargetLayout,
}

impl PipelineDescription<'_> {
    /// The viewport and the scissor are left to each pass.
    pub fn build(&self, gpu: &Rc<Gpu>) -> Result<Pipeline> {
        let shaders = self.stages(gpu)?;
        let stages = Vec::from_iter(shaders.iter().map(Stage::info));
        let bindings = self.vertex_bindings();
        let attributes = self.vertex_attributes();
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let input_assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .cull_mode(self.raster.cull_mode)
            .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
            .line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(self.target.samples)
            .alpha_to_coverage_enable(self.raster.alpha_to_coverage);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(self.raster.tests_depth)
            .depth_write_enable(self.raster.writes_depth)
            .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let colour_blend = self.target.colour_format.map(|_| self.colour_blend());
        let blend =
            vk::PipelineColorBlendStateCreateInfo::default().attachments(colour_blend.as_slice());
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .view_mask(self.target.view_mask)
            .color_attachment_formats(self.target.colour_format.as_slice())
            .depth_attachment_format(self.target.depth_format);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&input_assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut rendering);
        // SAFETY: `info` borrows all that it points to, and the shaders and layout are alive.
        let pipelines = unsafe {
            gpu.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
        }
        .map_err(|(_, error)| error)?;
        Ok(Owned::new(gpu, pipelines[0]))
    }

    fn stages(&self, gpu: &Rc<Gpu>) -> Result<Vec<Stage>> {
        let mut stages = vec![Stage::new(gpu, vk::ShaderStageFlags::VERTEX, self.vertex)?];
        if let Some(fragment) = self.fragment {
            stages.push(Stage::new(gpu, vk::ShaderStageFlags::FRAGMENT, fragment)?);
        }
        Ok(stages)
    }

    fn vertex_bindings(&self) -> Vec<vk::VertexInputBindingDescription> {
        let mut bindings = Vec::new();
        for (binding, layout) in (0..).zip(self.vertex_layouts) {
            bindings.push(vk::VertexInputBindingDescription {
                binding,
                stride: layout.stride as u32,
                input_rate: layout.input_rate,
            });
        }
        bindings
    }

    fn vertex_attributes(&self) -> Vec<vk::VertexInputAttributeDescription> {
        let mut attributes = Vec::new();
        for (binding, layout) in (0..).zip(self.vertex_layouts) {
            for attribute in layout.attributes {
                attributes.push(vk::VertexInputAttributeDescription {
                    location: attributes.len() as u32,
                    binding,
                    format: attribute.format,
                    offset: attribute.offset as u32,
                });
            }
        }
        attributes
    }

    /// Blending leaves the target's alpha as it is.
    fn colour_blend(&self) -> vk::PipelineColorBlendAttachmentState {
        vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)
            .blend_enable(self.raster.blends)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .src_alpha_blend_factor(vk::BlendFactor::ZERO)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE)
    }
}
