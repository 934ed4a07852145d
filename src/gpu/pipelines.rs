//! The graphics pipelines, all built at the start.

use std::ffi::CStr;
use std::io::Cursor;
use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, Format};

use super::batches::DrawInstance;
use super::device::{Gpu, Owned};
use crate::assets::Vertex;
use crate::scene::{CanvasVertex, GroundVertex, Quality};

pub const DEPTH_FORMAT: Format = Format::D32_SFLOAT;
pub const SHADOW_FORMAT: Format = Format::D16_UNORM;

/// A shader, plain and then detailed.
macro_rules! spirv {
    ($name:literal) => {
        [
            include_bytes!(concat!(env!("OUT_DIR"), "/", $name, "-plain.spv")),
            include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".spv")),
        ]
    };
}

/// One vertex buffer: its stride, and the format and size of each attribute, tightly packed.
struct Stream(usize, vk::VertexInputRate, &'static [(Format, u32)]);

const VEC2: (Format, u32) = (Format::R32G32_SFLOAT, 8);
const VEC3: (Format, u32) = (Format::R32G32B32_SFLOAT, 12);
const VEC4: (Format, u32) = (Format::R32G32B32A32_SFLOAT, 16);
const COLOUR: (Format, u32) = (Format::R8G8B8A8_UNORM, 4);

const MESH_STREAMS: &[Stream] = &[
    Stream(
        size_of::<Vertex>(),
        vk::VertexInputRate::VERTEX,
        &[VEC3, VEC3, VEC3, VEC4, (Format::R16G16_UINT, 4), (Format::R32_SFLOAT, 4)],
    ),
    Stream(
        size_of::<DrawInstance>(),
        vk::VertexInputRate::INSTANCE,
        &[(Format::R32_UINT, 4), COLOUR],
    ),
];
const HIDDEN_STREAMS: &[Stream] = &[Stream(12, vk::VertexInputRate::VERTEX, &[VEC3])];
const GROUND_STREAMS: &[Stream] =
    &[Stream(size_of::<GroundVertex>(), vk::VertexInputRate::VERTEX, &[VEC3, VEC3])];
const CANVAS_STREAMS: &[Stream] =
    &[Stream(size_of::<CanvasVertex>(), vk::VertexInputRate::VERTEX, &[VEC2, VEC2, COLOUR])];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Closed meshes, whose back faces are culled.
    Solid,
    /// Solid, but only in as many of each pixel's samples as its alpha says.
    Fading,
    /// Depth only, into a shadow map.
    Shadow,
    Backdrop,
    /// Premultiplied alpha, tested against depth but leaving it alone.
    Blended,
}

/// Where the mesh pipelines come in pairs, the first is rigid and the second skinned.
pub struct Pipelines {
    /// The eyes that they draw, as a multiview mask.
    pub views: u32,
    pub solids: [Owned<vk::Pipeline>; 2],
    pub fading: [Owned<vk::Pipeline>; 2],
    pub shadows: [Owned<vk::Pipeline>; 2],
    pub hidden: Owned<vk::Pipeline>,
    pub ground: Owned<vk::Pipeline>,
    pub water: Owned<vk::Pipeline>,
    pub sky: Owned<vk::Pipeline>,
    pub vignette: Owned<vk::Pipeline>,
    pub canvas: Owned<vk::Pipeline>,
}

impl Pipelines {
    /// A set for each pass that it takes to draw this many eyes, which is one on a sound driver.
    pub fn for_eyes(
        gpu: &Rc<Gpu>,
        layout: vk::PipelineLayout,
        format: Format,
        eyes: u32,
        quality: Quality,
    ) -> Result<Vec<Self>> {
        let masks: &[u32] = match eyes {
            1 => &[0],
            _ if gpu.mixes_up_views() => &[0b01, 0b10],
            _ => &[0b11],
        };
        masks.iter().map(|&views| Self::new(gpu, layout, format, views, quality)).collect()
    }

    fn new(
        gpu: &Rc<Gpu>,
        layout: vk::PipelineLayout,
        format: Format,
        views: u32,
        quality: Quality,
    ) -> Result<Self> {
        let builder = Builder { gpu, layout, format, views, quality };
        let solid = builder.module(spirv!("solid"))?;
        let mesh = |entry, style| builder.pipeline(&solid, entry, MESH_STREAMS, style);
        let other = |code, streams, style| {
            builder.pipeline(&*builder.module(code)?, c"vertex", streams, style)
        };
        Ok(Self {
            views,
            solids: [mesh(c"rigid", Style::Solid)?, mesh(c"skinned", Style::Solid)?],
            fading: [mesh(c"rigid", Style::Fading)?, mesh(c"skinned", Style::Fading)?],
            hidden: other(spirv!("hidden"), HIDDEN_STREAMS, Style::Backdrop)?,
            shadows: [
                mesh(c"rigid_shadow", Style::Shadow)?,
                mesh(c"skinned_shadow", Style::Shadow)?,
            ],
            ground: other(spirv!("ground"), GROUND_STREAMS, Style::Solid)?,
            water: other(spirv!("water"), GROUND_STREAMS, Style::Blended)?,
            sky: other(spirv!("sky"), &[], Style::Backdrop)?,
            vignette: other(spirv!("vignette"), &[], Style::Blended)?,
            canvas: other(spirv!("canvas"), CANVAS_STREAMS, Style::Blended)?,
        })
    }
}

struct Builder<'a> {
    gpu: &'a Rc<Gpu>,
    layout: vk::PipelineLayout,
    format: Format,
    views: u32,
    quality: Quality,
}

impl Builder<'_> {
    fn module(&self, variants: [&[u8]; 2]) -> Result<Owned<vk::ShaderModule>> {
        let code = ash::util::read_spv(&mut Cursor::new(
            variants[usize::from(self.quality != Quality::Low)],
        ))?;
        // SAFETY: the code was validated when it was built.
        let module = unsafe {
            self.gpu
                .device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)
        }?;
        Ok(Owned::new(self.gpu, module, ash::Device::destroy_shader_module))
    }

    fn pipeline(
        &self,
        module: &vk::ShaderModule,
        entry: &CStr,
        streams: &[Stream],
        style: Style,
    ) -> Result<Owned<vk::Pipeline>> {
        let shadow = style == Style::Shadow;
        let colours = usize::from(!shadow);

        let stages =
            [(vk::ShaderStageFlags::VERTEX, entry), (vk::ShaderStageFlags::FRAGMENT, c"fragment")]
                .map(|(stage, name)| {
                    vk::PipelineShaderStageCreateInfo::default()
                        .stage(stage)
                        .module(*module)
                        .name(name)
                });
        let (bindings, attributes) = describe(streams);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let (raster, samples, depth, blend) = fixed_state(style, self.quality);
        let (formats, blends) = ([self.format], [blend]);
        let blend =
            vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends[..colours]);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .view_mask(if shadow { 0 } else { self.views })
            .color_attachment_formats(&formats[..colours])
            .depth_attachment_format(if shadow { SHADOW_FORMAT } else { DEPTH_FORMAT });
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages[..1 + colours])
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut rendering);
        // SAFETY: `info` borrows all that it points to, and the module and layout are alive.
        let pipelines = unsafe {
            self.gpu.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
        };
        Ok(Owned::new(
            self.gpu,
            pipelines.map_err(|(_, error)| error)?[0],
            ash::Device::destroy_pipeline,
        ))
    }
}

fn fixed_state(
    style: Style,
    quality: Quality,
) -> (
    vk::PipelineRasterizationStateCreateInfo<'static>,
    vk::PipelineMultisampleStateCreateInfo<'static>,
    vk::PipelineDepthStencilStateCreateInfo<'static>,
    vk::PipelineColorBlendAttachmentState,
) {
    let culled = matches!(style, Style::Solid | Style::Fading | Style::Shadow);
    let raster = vk::PipelineRasterizationStateCreateInfo::default()
        .cull_mode(if culled { vk::CullModeFlags::BACK } else { vk::CullModeFlags::NONE })
        .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
        .line_width(1.0);
    let samples =
        if style == Style::Shadow { vk::SampleCountFlags::TYPE_1 } else { quality.samples() };
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(style != Style::Blended)
        .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
    let blend = vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)
        .blend_enable(style == Style::Blended)
        .src_color_blend_factor(vk::BlendFactor::ONE)
        .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
        .dst_alpha_blend_factor(vk::BlendFactor::ONE);
    (
        raster,
        vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(samples)
            .alpha_to_coverage_enable(style == Style::Fading),
        depth,
        blend,
    )
}

/// Numbers the attributes' locations straight through the streams.
fn describe(
    streams: &[Stream],
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (binding, &Stream(stride, input_rate, formats)) in (0..).zip(streams) {
        bindings.push(vk::VertexInputBindingDescription {
            binding,
            stride: stride as u32,
            input_rate,
        });
        let mut offset = 0;
        for &(format, size) in formats {
            let location = attributes.len() as u32;
            attributes.push(vk::VertexInputAttributeDescription {
                location,
                binding,
                format,
                offset,
            });
            offset += size;
        }
    }
    (bindings, attributes)
}
