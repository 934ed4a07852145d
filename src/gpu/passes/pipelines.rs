//! The main pass's pipelines. They are built at the start, so that no frame waits for one.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use enum_map::EnumMap;

use super::shaders::{self, OutdoorShaders, Shader, ShaderPair};
use super::vertex_layouts;
use crate::gpu::resources::{Deformation, MeshKind};
use crate::gpu::vulkan::{
    Gpu, Pipeline, PipelineDescription, RasterState, TargetLayout, VertexLayout,
};
use crate::scene::{Daylight, Quality};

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

/// The one kind of mesh that can show through the ground.
pub const BURIED_KIND: MeshKind = MeshKind { deformation: Deformation::Rigid, textured: false };

/// A pipeline for each kind of mesh. Textured meshes have their own, so that the rest pay for no
/// texture fetch.
pub type MeshPipelines = EnumMap<MeshKind, Pipeline>;

/// For the ground, the water or the sky.
pub struct OutdoorPipelines {
    by_day: Pipeline,
    by_night: Pipeline,
}

impl OutdoorPipelines {
    pub fn in_light(&self, daylight: &Daylight) -> &Pipeline {
        if daylight.night > 0.0 { &self.by_night } else { &self.by_day }
    }
}

/// Only the low preset shades far ground more plainly.
pub struct FarGroundPipelines {
    pub park: OutdoorPipelines,
    pub country: Pipeline,
}

/// All that draw into one layout of target.
pub struct Pipelines {
    /// The eyes that they draw.
    pub view_mask: u32,
    pub opaque: MeshPipelines,
    /// Nothing fades without multisampling.
    pub fading: Option<MeshPipelines>,
    pub buried: Pipeline,
    pub particles: Pipeline,
    pub hidden: Pipeline,
    pub ground: OutdoorPipelines,
    pub far_ground: Option<FarGroundPipelines>,
    pub water: OutdoorPipelines,
    pub sky: OutdoorPipelines,
    pub vignette: Pipeline,
    pub canvas_on_screen: Pipeline,
    pub canvas_in_room: Pipeline,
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
        let mut far_ground = None;
        if quality == Quality::Low {
            far_ground = Some(FarGroundPipelines {
                park: builder.outdoor(&shaders::FAR_GROUND, vertex_layouts::GROUND, TWO_SIDED)?,
                country: builder.simple(&shaders::COUNTRY, vertex_layouts::GROUND, TWO_SIDED)?,
            });
        }
        Ok(Self {
            far_ground,
            view_mask: target.view_mask,
            opaque: EnumMap::try_from_fn(|kind| builder.mesh(kind, OPAQUE))?,
            fading,
            buried: builder.mesh(BURIED_KIND, SEEN_THROUGH)?,
            particles: builder.simple(&shaders::PARTICLES, vertex_layouts::PARTICLE, BLENDED)?,
            hidden: builder.simple(&shaders::HIDDEN, vertex_layouts::HIDDEN, TWO_SIDED)?,
            ground: builder.outdoor(&shaders::GROUND, vertex_layouts::GROUND, TWO_SIDED)?,
            water: builder.outdoor(&shaders::WATER, vertex_layouts::GROUND, BLENDED)?,
            sky: builder.outdoor(&shaders::SKY, &[], TWO_SIDED)?,
            vignette: builder.simple(&shaders::VIGNETTE, &[], BLENDED)?,
            canvas_on_screen: builder.simple(
                &shaders::CANVAS_ON_SCREEN,
                vertex_layouts::CANVAS,
                BLENDED,
            )?,
            canvas_in_room: builder.simple(
                &shaders::CANVAS_IN_ROOM,
                vertex_layouts::CANVAS,
                BLENDED,
            )?,
            canvas_depth: builder.simple(
                &shaders::CANVAS_ON_SCREEN,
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
        self.build(vertex, fragment, vertex_layouts::MESH, raster)
    }

    fn outdoor(
        &self,
        shaders: &OutdoorShaders,
        vertex_layouts: &[VertexLayout],
        raster: RasterState,
    ) -> Result<OutdoorPipelines> {
        Ok(OutdoorPipelines {
            by_day: self.build(&shaders.vertex, &shaders.by_day, vertex_layouts, raster)?,
            by_night: self.build(&shaders.vertex, &shaders.by_night, vertex_layouts, raster)?,
        })
    }

    fn simple(
        &self,
        shaders: &ShaderPair,
        vertex_layouts: &[VertexLayout],
        raster: RasterState,
    ) -> Result<Pipeline> {
        self.build(&shaders.vertex, &shaders.fragment, vertex_layouts, raster)
    }

    fn build(
        &self,
        vertex: &Shader,
        fragment: &Shader,
        vertex_layouts: &[VertexLayout],
        raster: RasterState,
    ) -> Result<Pipeline> {
        let description = PipelineDescription {
            layout: self.layout,
            vertex: vertex.code(self.quality),
            fragment: Some(fragment.code(self.quality)),
            vertex_layouts,
            raster,
            target: self.target,
        };
        description.build(&self.gpu)
    }
}
