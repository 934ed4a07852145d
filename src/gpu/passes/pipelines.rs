//! The main pass's pipelines. They are built at the start, so that no frame waits for one.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use enum_map::EnumMap;

use super::shaders::{self, ShaderPair};
use super::vertex_layouts;
use crate::gpu::resources::{Deformation, MeshKind};
use crate::gpu::vulkan::{
    Gpu, Pipeline, PipelineDescription, RasterState, TargetLayout, VertexLayout,
};
use crate::scene::Quality;

/// For closed surfaces.
pub const OPAQUE: RasterState = RasterState {
    cull_mode: vk::CullModeFlags::BACK,
    tests_depth: true,
    writes_depth: true,
    blends: false,
    alpha_to_coverage: false,
};
/// Opaque, but only in as many of each pixel's samples as its alpha says.
const FADING: RasterState = RasterState { alpha_to_coverage: true, ..OPAQUE };
const TWO_SIDED: RasterState = RasterState { cull_mode: vk::CullModeFlags::NONE, ..OPAQUE };
const BLENDED: RasterState = RasterState { writes_depth: false, blends: true, ..TWO_SIDED };

const SEEN_THROUGH: RasterState = RasterState { tests_depth: false, writes_depth: false, ..OPAQUE };

/// A pipeline for each kind of mesh. Textured meshes have their own, so that the rest pay for no
/// texture fetch.
pub type MeshPipelines = EnumMap<MeshKind, Pipeline>;

/// All that draw into one layout of target.
pub struct Pipelines {
    /// The eyes that they draw.
    pub view_mask: u32,
    pub opaque: MeshPipelines,
    /// Nothing fades without multisampling.
    pub fading: Option<MeshPipelines>,
    /// For rigid meshes with no texture.
    pub buried: Pipeline,
    pub particles: Pipeline,
    pub hidden: Pipeline,
    pub ground: Pipeline,
    pub water: Pipeline,
    pub sky: Pipeline,
    pub vignette: Pipeline,
    pub canvas: Pipeline,
    pub canvas_depth: Pipeline,
}

impl Pipelines {
    pub fn new(
        gpu: &Rc<Gpu>,
        layout: vk::PipelineLayout,
        target: TargetLayout,
        quality: Quality,
    ) -> Result<Self> {
        let builder = PipelineBuilder { gpu: Rc::clone(gpu), layout, target, quality };
        let mut fading = None;
        if quality.is_multisampled() {
            fading = Some(EnumMap::try_from_fn(|kind| builder.mesh(kind, FADING))?);
        }
        Ok(Self {
            view_mask: target.view_mask,
            opaque: EnumMap::try_from_fn(|kind| builder.mesh(kind, OPAQUE))?,
            fading,
            buried: builder.mesh(
                MeshKind { deformation: Deformation::Rigid, textured: false },
                SEEN_THROUGH,
            )?,
            particles: builder.simple(&shaders::PARTICLES, vertex_layouts::PARTICLE, BLENDED)?,
            hidden: builder.simple(&shaders::HIDDEN, vertex_layouts::HIDDEN, TWO_SIDED)?,
            ground: builder.simple(&shaders::GROUND, vertex_layouts::GROUND, TWO_SIDED)?,
            water: builder.simple(&shaders::WATER, vertex_layouts::GROUND, BLENDED)?,
            sky: builder.simple(&shaders::SKY, &[], TWO_SIDED)?,
            vignette: builder.simple(&shaders::VIGNETTE, &[], BLENDED)?,
            canvas: builder.simple(&shaders::CANVAS, vertex_layouts::CANVAS, BLENDED)?,
            canvas_depth: builder.simple(
                &shaders::CANVAS,
                vertex_layouts::CANVAS,
                RasterState { writes_depth: true, ..BLENDED },
            )?,
        })
    }
}

struct PipelineBuilder {
    gpu: Rc<Gpu>,
    layout: vk::PipelineLayout,
    target: TargetLayout,
    quality: Quality,
}

impl PipelineBuilder {
    fn mesh(&self, kind: MeshKind, raster: RasterState) -> Result<Pipeline> {
        let vertex = match kind.deformation {
            Deformation::Rigid => &shaders::RIGID,
            Deformation::Skinned => &shaders::SKINNED,
        };
        let fragment = if kind.textured { &shaders::TEXTURED } else { &shaders::UNTEXTURED };
        let description = PipelineDescription {
            layout: self.layout,
            vertex: vertex.code(self.quality),
            fragment: Some(fragment.code(self.quality)),
            vertex_layouts: vertex_layouts::MESH,
            raster,
            target: self.target,
        };
        description.build(&self.gpu)
    }

    fn simple(
        &self,
        shaders: &ShaderPair,
        vertex_layouts: &[VertexLayout],
        raster: RasterState,
    ) -> Result<Pipeline> {
        let description = PipelineDescription {
            layout: self.layout,
            vertex: shaders.vertex.code(self.quality),
            fragment: Some(shaders.fragment.code(self.quality)),
            vertex_layouts,
            raster,
            target: self.target,
        };
        description.build(&self.gpu)
    }
}
