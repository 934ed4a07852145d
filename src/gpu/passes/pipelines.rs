//! The main pass's pipelines. All are built at the start, so that no frame waits for one.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use enum_map::EnumMap;

use super::shaders::{self, Shader};
use super::vertex_layouts;
use crate::gpu::resources::{Deformation, MeshKind};
use crate::gpu::vulkan::{
    Gpu, Pipeline, PipelineDescription, RasterState, TargetLayout, VertexLayout,
};
use crate::scene::Quality;

/// For closed surfaces.
pub const OPAQUE: RasterState = RasterState {
    cull_mode: vk::CullModeFlags::BACK,
    writes_depth: true,
    blends: false,
    alpha_to_coverage: false,
};
/// Opaque, but only in as many of each pixel's samples as its alpha says.
const FADING: RasterState = RasterState { alpha_to_coverage: true, ..OPAQUE };
const TWO_SIDED: RasterState = RasterState { cull_mode: vk::CullModeFlags::NONE, ..OPAQUE };
const BLENDED: RasterState = RasterState { writes_depth: false, blends: true, ..TWO_SIDED };

pub type MeshPipelines = EnumMap<MeshKind, Pipeline>;

/// All that draw into one layout of target.
pub struct Pipelines {
    /// The eyes that they draw.
    pub view_mask: u32,
    pub opaque: MeshPipelines,
    /// Nothing fades without multisampling.
    pub fading: Option<MeshPipelines>,
    pub hidden: Pipeline,
    pub ground: Pipeline,
    pub water: Pipeline,
    pub sky: Pipeline,
    pub vignette: Pipeline,
    pub canvas: Pipeline,
}

impl Pipelines {
    pub fn new(
        gpu: &Rc<Gpu>,
        layout: vk::PipelineLayout,
        target: TargetLayout,
        quality: Quality,
    ) -> Result<Self> {
        let builder = PipelineBuilder { gpu, layout, target, quality };
        Ok(Self {
            view_mask: target.view_mask,
            opaque: builder.meshes(OPAQUE)?,
            fading: if quality.is_multisampled() { Some(builder.meshes(FADING)?) } else { None },
            hidden: builder.simple(&shaders::HIDDEN, vertex_layouts::HIDDEN, TWO_SIDED)?,
            ground: builder.simple(&shaders::GROUND, vertex_layouts::GROUND, OPAQUE)?,
            water: builder.simple(&shaders::WATER, vertex_layouts::GROUND, BLENDED)?,
            sky: builder.simple(&shaders::SKY, &[], TWO_SIDED)?,
            vignette: builder.simple(&shaders::VIGNETTE, &[], BLENDED)?,
            canvas: builder.simple(&shaders::CANVAS, vertex_layouts::CANVAS, BLENDED)?,
        })
    }
}

struct PipelineBuilder<'a> {
    gpu: &'a Rc<Gpu>,
    layout: vk::PipelineLayout,
    target: TargetLayout,
    quality: Quality,
}

impl PipelineBuilder<'_> {
    /// Textured meshes have pipelines of their own, so that the rest pay for no texture fetch.
    fn meshes(&self, raster: RasterState) -> Result<MeshPipelines> {
        let shader = shaders::SOLID.load(self.gpu, self.quality)?;
        EnumMap::try_from_fn(|kind: MeshKind| {
            let description = PipelineDescription {
                layout: self.layout,
                shader: &shader,
                vertex_entry: match kind.deformation {
                    Deformation::Rigid => c"rigid",
                    Deformation::Skinned => c"skinned",
                },
                fragment_entry: Some(if kind.textured { c"textured" } else { c"untextured" }),
                vertex_layouts: vertex_layouts::MESH,
                raster,
                target: self.target,
            };
            description.build(self.gpu)
        })
    }

    /// For a shader whose entry points are `vertex` and `fragment`.
    fn simple(
        &self,
        shader: &Shader,
        vertex_layouts: &[VertexLayout],
        raster: RasterState,
    ) -> Result<Pipeline> {
        let description = PipelineDescription {
            layout: self.layout,
            shader: &shader.load(self.gpu, self.quality)?,
            vertex_entry: c"vertex",
            fragment_entry: Some(c"fragment"),
            vertex_layouts,
            raster,
            target: self.target,
        };
        description.build(self.gpu)
    }
}
