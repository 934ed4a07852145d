//! Draws what the eyes see.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, ImageUsageFlags};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use super::culling::DrawList;
use super::inputs::{PassInputs, depth_attachment};
use super::pipelines::{BURIED_KIND, Pipelines};

use crate::gpu::target::{DEPTH_FORMAT, Target};
use crate::gpu::visibility::TileList;
use crate::gpu::vulkan::{
    CommandBuffer, Gpu, Image, ImageShape, ImageState, Pipeline, RenderPass, TargetLayout,
};
use crate::gpu::wgsl;
use crate::scene::{Canvas, Quality, Scene};

/// A clip rectangle with no point inside it.
const NOWHERE: Vec4 = Vec4::new(1.0, 1.0, 0.0, 0.0);

const QUAD_VERTICES: u32 = 6;
/// Multiview masks.
const NO_MULTIVIEW: u32 = 0;
const LEFT_EYE: u32 = 0b01;
const RIGHT_EYE: u32 = 0b10;

/// As `CanvasDraw` in `canvas.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CanvasConstants {
    transform: Mat4,
    clip_rectangle: Vec4,
    on_screen: u32,
    _padding: [u32; 3],
}

const _: () = assert!(size_of::<CanvasConstants>() == wgsl::SIZE_OF_CANVAS_DRAW);

/// The pipelines and images that a picture is drawn with, besides its target.
pub struct MainPass {
    quality: Quality,
    /// A set for each time that the pass is run, which is once on a sound driver.
    pipeline_sets: Vec<Pipelines>,

    /// Made for the first target, and again for one of another size.
    attachments: Option<Attachments>,
}

impl MainPass {
    pub fn new(
        gpu: &Rc<Gpu>,
        layout: vk::PipelineLayout,
        format: vk::Format,
        eyes: u32,
        quality: Quality,
    ) -> Result<Self> {
        let view_masks: &[u32] = match eyes {
            1 => &[NO_MULTIVIEW],
            _ if gpu.mixes_up_views() => &[LEFT_EYE, RIGHT_EYE],
            _ => &[LEFT_EYE | RIGHT_EYE],
        };
        let mut pipeline_sets = Vec::new();
        for &view_mask in view_masks {
            let target = TargetLayout {
                colour_format: Some(format),
                depth_format: DEPTH_FORMAT,
                samples: quality.samples(),
                view_mask,
            };
            pipeline_sets.push(Pipelines::new(gpu, layout, target, quality)?);
        }
        Ok(Self { quality, pipeline_sets, attachments: None })
    }

    /// Call it before [`MainPass::record`].
    pub fn fit_attachments(&mut self, commands: &mut CommandBuffer, target: &Image) -> Result<()> {
        if let Some(old) = self.attachments.take_if(|old| old.depth.extent() != target.extent()) {
            commands.retire(old);
        }
        if self.attachments.is_none() {
            self.attachments = Some(Attachments::new(commands.gpu(), target, self.quality)?);
        }
        Ok(())
    }

    /// Draws every eye in `area`, leaves `target` as a colour attachment, and gives the number of
    /// draw calls.
    pub fn record(
        &self,
        inputs: &PassInputs,
        scene: &Scene,
        target: Target,
        area: vk::Extent2D,
    ) -> u32 {
        let attachments = self.attachments.as_ref().expect("they have been fitted");
        let colour = [attachments.colour_attachment(target.colour)];
        let depth = attachments.depth_attachment(target.depth);
        let info = vk::RenderingInfo::default().color_attachments(&colour).depth_attachment(&depth);

        let mut draws = 0;
        for (index, pipelines) in self.pipeline_sets.iter().enumerate() {
            attachments.prepare(inputs.commands, target, index == 0);
            let mut pass = inputs.begin_pass(info.view_mask(pipelines.view_mask), area);
            draw_park(&mut pass, inputs, pipelines, scene);
            if !scene.has_true_depth {
                pass.clear_depth();
            }
            if scene.vignette > 0.0 {
                draw_full_screen(&mut pass, &pipelines.vignette);
            }
            inputs.draw_meshes(&mut pass, DrawList::Handles, |kind| Some(&pipelines.opaque[kind]));
            let is_on_screen = scene.canvas.draws.iter().all(|draw| draw.on_screen);
            let canvas =
                if is_on_screen { &pipelines.canvas_on_screen } else { &pipelines.canvas_in_room };
            draw_canvas(&mut pass, inputs, canvas, &scene.canvas, None);
            // A panel's layers lie in one plane, so its depth is written after its colour.
            if target.depth.is_some() {
                draw_canvas(
                    &mut pass,
                    inputs,
                    &pipelines.canvas_depth,
                    &scene.canvas,
                    Some(NOWHERE),
                );
            }
            draws += pass.end();
        }
        draws
    }
}

/// Roughly from front to back, so that little is shaded only to be covered; what blends comes last.
fn draw_park(pass: &mut RenderPass, inputs: &PassInputs, pipelines: &Pipelines, scene: &Scene) {
    draw_hidden_area(pass, inputs, &pipelines.hidden);
    inputs.draw_meshes(pass, DrawList::Opaque, |kind| Some(&pipelines.opaque[kind]));
    if let Some(fading) = &pipelines.fading {
        inputs.draw_meshes(pass, DrawList::Fading, |kind| Some(&fading[kind]));
    }
    inputs.draw_tiles(pass, TileList::Ground, pipelines.ground.in_light(&scene.daylight));
    if let Some(far_ground) = &pipelines.far_ground {
        inputs.draw_tiles(pass, TileList::FarGround, far_ground.park.in_light(&scene.daylight));
        inputs.draw_tiles(pass, TileList::FarCountry, &far_ground.country);
    }
    draw_full_screen(pass, pipelines.sky.in_light(&scene.daylight));
    inputs.draw_tiles(pass, TileList::Water, pipelines.water.in_light(&scene.daylight));
    if !scene.particles.is_empty() {
        pass.bind_pipeline(&pipelines.particles);
        pass.bind_vertex_buffers([inputs.resources.particles.handle()]);
        pass.draw_instances(QUAD_VERTICES, scene.particles.len() as u32);
    }
    if !scene.buried.is_empty() {
        let pipeline_for = |kind| (kind == BURIED_KIND).then_some(&pipelines.buried);
        inputs.draw_meshes(pass, DrawList::Buried, pipeline_for);
    }
}

fn draw_hidden_area(pass: &mut RenderPass, inputs: &PassInputs, pipeline: &Pipeline) {
    let resources = inputs.resources;
    if resources.hidden_vertex_count > 0 {
        pass.bind_pipeline(pipeline);
        pass.bind_vertex_buffers([resources.hidden_vertices.handle()]);
        pass.draw(resources.hidden_vertex_count);
    }
}

/// One triangle, whose corners the shader works out.
fn draw_full_screen(pass: &mut RenderPass, pipeline: &Pipeline) {
    pass.bind_pipeline(pipeline);
    pass.draw(3);
}

/// `clip` stands in for each draw's own rectangle, outside which no colour is laid.
fn draw_canvas(
    pass: &mut RenderPass,
    inputs: &PassInputs,
    pipeline: &Pipeline,
    canvas: &Canvas,
    clip: Option<Vec4>,
) {
    pass.bind_pipeline(pipeline);
    let buffers = &inputs.resources.canvas;
    pass.bind_vertex_buffers([buffers.vertices.handle()]);
    pass.bind_index_buffer(buffers.indices.handle());
    for draw in &canvas.draws {
        pass.push_constants(&CanvasConstants {
            transform: draw.transform,
            clip_rectangle: clip.unwrap_or(draw.clip),
            on_screen: draw.on_screen.into(),
            _padding: [0; 3],
        });
        let (indices, first_vertex) = buffers.locate(draw);
        pass.draw_indexed(&indices, first_vertex);
    }
}

struct Attachments {
    /// It is resolved into the target. Without it, the target is drawn in directly.
    multisampled_colour: Option<Image>,
    depth: Image,
}

impl Attachments {
    fn new(gpu: &Rc<Gpu>, target: &Image, quality: Quality) -> Result<Self> {
        let shape = ImageShape { samples: quality.samples(), ..target.shape() };
        let mut multisampled_colour = None;
        if quality.is_multisampled() {
            multisampled_colour = Some(Image::new(gpu, shape, ImageUsageFlags::COLOR_ATTACHMENT)?);
        }
        let depth_shape = ImageShape { format: DEPTH_FORMAT, ..shape };
        let depth = Image::new(gpu, depth_shape, ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT)?;
        Ok(Self { multisampled_colour, depth })
    }

    /// It is not cleared, since the sky covers whatever nothing else does.
    fn colour_attachment(&self, target: &Image) -> vk::RenderingAttachmentInfo<'static> {
        let layout = ImageState::ColourAttachment.layout();
        let attachment = vk::RenderingAttachmentInfo::default()
            .image_layout(layout)
            .load_op(vk::AttachmentLoadOp::DONT_CARE);
        match &self.multisampled_colour {
            Some(multisampled) => attachment
                .image_view(multisampled.view())
                .store_op(vk::AttachmentStoreOp::DONT_CARE)
                .resolve_mode(vk::ResolveModeFlags::AVERAGE)
                .resolve_image_view(target.view())
                .resolve_image_layout(layout),
            None => attachment.image_view(target.view()).store_op(vk::AttachmentStoreOp::STORE),
        }
    }

    /// Depth is kept only if there is an image that wants it.
    fn depth_attachment(&self, kept: Option<&Image>) -> vk::RenderingAttachmentInfo<'static> {
        let own = depth_attachment(self.depth.view(), vk::AttachmentStoreOp::DONT_CARE);
        match kept {
            None => own,
            Some(kept) if self.multisampled_colour.is_some() => own
                .resolve_mode(vk::ResolveModeFlags::SAMPLE_ZERO)
                .resolve_image_view(kept.view())
                .resolve_image_layout(ImageState::ResolvedDepth.layout()),
            Some(kept) => depth_attachment(kept.view(), vk::AttachmentStoreOp::STORE),
        }
    }

    /// Records the barriers before a run of the pass. A second run must keep the first one's eye.
    fn prepare(&self, commands: &CommandBuffer, target: Target, is_first_run: bool) {
        let prepare = |image: &Image, state: ImageState| {
            let before = if is_first_run { ImageState::Undefined } else { state };
            commands.transition(image, before, state);
        };
        if let Some(multisampled) = &self.multisampled_colour {
            prepare(multisampled, ImageState::ColourAttachment);
        }
        prepare(target.colour, ImageState::ColourAttachment);
        if let Some(kept) = target.depth {
            let is_resolved = self.multisampled_colour.is_some();
            prepare(
                kept,
                if is_resolved { ImageState::ResolvedDepth } else { ImageState::DepthAttachment },
            );
        }
        prepare(&self.depth, ImageState::DepthAttachment);
    }
}
