//! Records a frame's drawing.
//!
//! Every `unsafe` call here rests on the same facts: the frame's command buffer is recording,
//! and the renderer keeps all that a [`Recorder`] borrows alive until the frame's fence.

use std::cell::Cell;
use std::ops::Range;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use super::batches::{Batches, List, SubDraw};
use super::bindings::STAGES;
use super::device::{Gpu, Owned};
use super::frame::Frame;
use super::memory::{Buffer, Image, Use};
use super::pipelines::Pipelines;
use crate::scene::{Canvas, Scene};

/// As `Draw` in `canvas.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CanvasConstants {
    transform: Mat4,
    clip: Vec4,
    on_screen: [u32; 4],
}

/// The images that a picture is drawn with, besides its target.
pub struct Attachments {
    /// Multisampled, and resolved into the target.
    pub colour: Option<Image>,
    pub depth: Image,
}

pub struct Recorder<'a> {
    pub gpu: &'a Gpu,
    pub frame: &'a Frame,
    pub layout: vk::PipelineLayout,
    /// A set for each pass of the picture.
    pub pipelines: &'a [Pipelines],
    pub vertices: &'a Buffer,
    pub indices: &'a Buffer,
    pub ground_indices: &'a Buffer,
    pub batches: &'a Batches,
    /// The vertices of what lenses or panels hide.
    pub hidden: u32,
    /// Counts the draw calls.
    pub draws: Cell<u32>,
}

impl Recorder<'_> {
    /// `layers` are those in use, with their numbers.
    pub fn shadows(&self, maps: &Image, layers: impl Iterator<Item = (usize, vk::ImageView)>) {
        maps.transition(self.gpu, self.frame.commands, Use::Discarded, Use::Depth);
        for (map, layer) in layers {
            let depth = cleared(layer, Use::Depth).store_op(vk::AttachmentStoreOp::STORE);
            self.pass(vk::RenderingInfo::default().depth_attachment(&depth), maps.extent(), || {
                self.push(&(map as u32));
                self.meshes(List::Shadow(map), &self.pipelines[0].shadows);
            });
        }
        maps.transition(self.gpu, self.frame.commands, Use::Depth, Use::Sampled);
    }

    /// Draws every eye in `area`, and leaves `target` as a colour attachment.
    pub fn picture(
        &self,
        attachments: &Attachments,
        target: &Image,
        area: vk::Extent2D,
        scene: &Scene,
    ) {
        let colour = [match &attachments.colour {
            Some(samples) => cleared(*samples.view, Use::Colour)
                .resolve_mode(vk::ResolveModeFlags::AVERAGE)
                .resolve_image_view(*target.view)
                .resolve_image_layout(Use::Colour.layout()),
            None => cleared(*target.view, Use::Colour).store_op(vk::AttachmentStoreOp::STORE),
        }
        .load_op(vk::AttachmentLoadOp::DONT_CARE)];
        let depth = cleared(*attachments.depth.view, Use::Depth);
        let info = vk::RenderingInfo::default().color_attachments(&colour).depth_attachment(&depth);
        for (pass, pipelines) in self.pipelines.iter().enumerate() {
            let colours =
                attachments.colour.iter().chain([target]).map(|image| (image, Use::Colour));
            for (image, purpose) in colours.chain([(&attachments.depth, Use::Depth)]) {
                let last = if pass == 0 { Use::Discarded } else { purpose };
                image.transition(self.gpu, self.frame.commands, last, purpose);
            }
            self.pass(info.view_mask(pipelines.views), area, || {
                self.everything(pipelines, area, scene)
            });
        }
    }

    fn everything(&self, pipelines: &Pipelines, area: vk::Extent2D, scene: &Scene) {
        self.bind_buffers(&[self.frame.hidden_area.handle()], self.indices);
        self.unindexed(&pipelines.hidden, self.hidden);
        self.meshes(List::Solids, &pipelines.solids);
        self.meshes(List::Fading, &pipelines.fading);
        self.ground(&pipelines.ground, &self.batches.ground);
        self.unindexed(&pipelines.sky, 3);
        self.ground(&pipelines.water, &self.batches.water);
        // The park hides neither hands nor panels, but those hide one another.
        self.clear_depth(area);
        self.unindexed(&pipelines.vignette, if scene.vignette > 0.0 { 3 } else { 0 });
        self.meshes(List::Handles, &pipelines.solids);
        self.canvas(&pipelines.canvas, &scene.canvas);
    }

    fn pass(&self, info: vk::RenderingInfo, extent: vk::Extent2D, draw: impl FnOnce()) {
        let (device, commands) = (&self.gpu.device, self.frame.commands);
        let viewport = vk::Viewport::default()
            .width(extent.width as f32)
            .height(extent.height as f32)
            .max_depth(1.0);
        // SAFETY: see the module; the attachments are in their layouts and cover `extent`.
        unsafe {
            device.cmd_begin_rendering(commands, &info.render_area(extent.into()).layer_count(1));
            device.cmd_set_viewport(commands, 0, &[viewport]);
            device.cmd_set_scissor(commands, 0, &[extent.into()]);
            device.cmd_bind_descriptor_sets(
                commands,
                vk::PipelineBindPoint::GRAPHICS,
                self.layout,
                0,
                &[self.frame.set],
                &[],
            );
            draw();
            device.cmd_end_rendering(commands);
        }
    }

    fn meshes(&self, list: List, pipelines: &[Owned<vk::Pipeline>; 2]) {
        self.bind_buffers(&[self.vertices.handle(), self.frame.tickets.handle()], self.indices);
        for (pipeline, sub_draws) in pipelines.iter().zip(self.batches.meshes(list)) {
            self.indirect(pipeline, sub_draws);
        }
    }

    fn ground(&self, pipeline: &vk::Pipeline, sub_draws: &Range<u32>) {
        self.bind_buffers(&[self.frame.ground_vertices.handle()], self.ground_indices);
        self.indirect(pipeline, sub_draws);
    }

    fn canvas(&self, pipeline: &vk::Pipeline, canvas: &Canvas) {
        self.bind(pipeline);
        self.bind_buffers(&[self.frame.canvas_vertices.handle()], &self.frame.canvas_indices);
        for draw in &canvas.draws {
            self.push(&CanvasConstants {
                transform: draw.transform,
                clip: draw.clip,
                on_screen: [draw.on_screen.into(); 4],
            });
            let (first, count) = (draw.indices.start, draw.indices.len() as u32);
            // SAFETY: see the module; the range was made along with the bound buffers.
            unsafe {
                self.gpu.device.cmd_draw_indexed(
                    self.frame.commands,
                    count,
                    1,
                    first,
                    draw.first_vertex as i32,
                    0,
                )
            };
            self.draws.update(|draws| draws + 1);
        }
    }

    fn unindexed(&self, pipeline: &vk::Pipeline, vertices: u32) {
        if vertices > 0 {
            self.bind(pipeline);
            // SAFETY: see the module; any vertex buffer that the pipeline reads has this many.
            unsafe { self.gpu.device.cmd_draw(self.frame.commands, vertices, 1, 0, 0) };
            self.draws.update(|draws| draws + 1);
        }
    }

    fn indirect(&self, pipeline: &vk::Pipeline, sub_draws: &Range<u32>) {
        let (buffer, stride) = (self.frame.sub_draws.handle(), size_of::<SubDraw>() as u32);
        let (offset, count) = (u64::from(sub_draws.start * stride), sub_draws.len() as u32);
        if count > 0 {
            self.bind(pipeline);
            // SAFETY: see the module; the sub-draws were made along with the bound buffers.
            unsafe {
                self.gpu.device.cmd_draw_indexed_indirect(
                    self.frame.commands,
                    buffer,
                    offset,
                    count,
                    stride,
                )
            };
            self.draws.update(|draws| draws + 1);
        }
    }

    fn clear_depth(&self, extent: vk::Extent2D) {
        let depth = vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::DEPTH);
        let area = vk::ClearRect::default().rect(extent.into()).layer_count(1);
        // SAFETY: see the module; the pass has a depth attachment of this extent.
        unsafe { self.gpu.device.cmd_clear_attachments(self.frame.commands, &[depth], &[area]) };
    }

    fn bind(&self, pipeline: &vk::Pipeline) {
        // SAFETY: see the module.
        unsafe {
            self.gpu.device.cmd_bind_pipeline(
                self.frame.commands,
                vk::PipelineBindPoint::GRAPHICS,
                *pipeline,
            )
        };
    }

    fn bind_buffers(&self, vertices: &[vk::Buffer], indices: &Buffer) {
        let (device, commands) = (&self.gpu.device, self.frame.commands);
        // SAFETY: see the module.
        unsafe {
            device.cmd_bind_vertex_buffers(commands, 0, vertices, &[0; 2][..vertices.len()]);
            device.cmd_bind_index_buffer(commands, indices.handle(), 0, vk::IndexType::UINT32);
        }
    }

    fn push(&self, constants: &impl Pod) {
        // SAFETY: see the module; the layout's range holds the largest of the constants.
        unsafe {
            self.gpu.device.cmd_push_constants(
                self.frame.commands,
                self.layout,
                STAGES,
                0,
                bytemuck::bytes_of(constants),
            )
        };
    }
}

/// Cleared to zero, which is infinitely far in reversed depth, and not kept afterward.
fn cleared(view: vk::ImageView, purpose: Use) -> vk::RenderingAttachmentInfo<'static> {
    vk::RenderingAttachmentInfo::default()
        .image_view(view)
        .image_layout(purpose.layout())
        .load_op(vk::AttachmentLoadOp::CLEAR)
        .store_op(vk::AttachmentStoreOp::DONT_CARE)
}
