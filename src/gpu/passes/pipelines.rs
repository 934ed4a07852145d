//! The main pass's pipelines. They are built at the start, so that no frame waits for one. The
//! exception is those for textured meshes: each costs a software driver megabytes, and a park may
//! never need them.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use enum_map::EnumMap;

use super::shaders::{self, Shader, ShaderPair};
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

/// A pipeline for each kind of mesh. Textured meshes have their own, so that the rest pay for no
/// texture fetch.
pub struct MeshPipelines {
    raster: RasterState,
    untextured: EnumMap<Deformation, Pipeline>,
    textured: Option<EnumMap<Deformation, Pipeline>>,
}

impl MeshPipelines {
    fn new(builder: &PipelineBuilder, raster: RasterState) -> Result<Self> {
        Ok(Self {
            raster,
            untextured: builder.meshes(&shaders::UNTEXTURED, raster)?,
            textured: None,
        })
    }

    fn ensure_textured(&mut self, builder: &PipelineBuilder) -> Result<()> {
        if self.textured.is_none() {
            self.textured = Some(builder.meshes(&shaders::TEXTURED, self.raster)?);
        }
        Ok(())
    }

    /// A textured kind needs [`Pipelines::ensure_textured`] first.
    pub fn get(&self, kind: MeshKind) -> &Pipeline {
        let by_deformation = if kind.textured {
            self.textured.as_ref().expect("they are built once there is a textured mesh")
        } else {
            &self.untextured
        };
        &by_deformation[kind.deformation]
    }
}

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
    pub canvas_depth: Pipeline,
    builder: PipelineBuilder,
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
            fading = Some(MeshPipelines::new(&builder, FADING)?);
        }
        Ok(Self {
            view_mask: target.view_mask,
            opaque: MeshPipelines::new(&builder, OPAQUE)?,
            fading,
            hidden: builder.simple(&shaders::HIDDEN, vertex_layouts::HIDDEN, TWO_SIDED)?,
            ground: builder.simple(&shaders::GROUND, vertex_layouts::GROUND, OPAQUE)?,
            water: builder.simple(&shaders::WATER, vertex_layouts::GROUND, BLENDED)?,
            sky: builder.simple(&shaders::SKY, &[], TWO_SIDED)?,
            vignette: builder.simple(&shaders::VIGNETTE, &[], BLENDED)?,
            canvas: builder.simple(&shaders::CANVAS, vertex_layouts::CANVAS, BLENDED)?,
            canvas_depth: builder.simple(
                &shaders::CANVAS,
                vertex_layouts::CANVAS,
                RasterState { writes_depth: true, ..BLENDED },
            )?,
            builder,
        })
    }

    /// Builds the pipelines for textured meshes, unless they have been built.
    pub fn ensure_textured(&mut self) -> Result<()> {
        self.opaque.ensure_textured(&self.builder)?;
        if let Some(fading) = &mut self.fading {
            fading.ensure_textured(&self.builder)?;
        }
        Ok(())
    }
}

struct PipelineBuilder {
    gpu: Rc<Gpu>,
    layout: vk::PipelineLayout,
    target: TargetLayout,
    quality: Quality,
}

impl PipelineBuilder {
    fn meshes(
        &self,
        fragment: &Shader,
        raster: RasterState,
    ) -> Result<EnumMap<Deformation, Pipeline>> {
        EnumMap::try_from_fn(|deformation| {
            let vertex = match deformation {
                Deformation::Rigid => &shaders::RIGID,
                Deformation::Skinned => &shaders::SKINNED,
            };
            let description = PipelineDescription {
                layout: self.layout,
                vertex: vertex.code(self.quality),
                fragment: Some(fragment.code(self.quality)),
                vertex_layouts: vertex_layouts::MESH,
                raster,
                target: self.target,
            };
            description.build(&self.gpu)
        })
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
