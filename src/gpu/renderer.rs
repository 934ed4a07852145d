//! The renderer: takes a scene and the eyes, and submits a frame.

use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags, ImageUsageFlags as Usage};
use glam::Vec3;

use super::batches::Batches;
use super::bindings::Bindings;
use super::camera::{SHADOW_MAPS, Uniforms};
use super::culling::Culler;
use super::device::{Gpu, Owned};
use super::frame::Frame;
use super::memory::{Buffer, Image, ImageShape, Use};
use super::passes::{Attachments, Recorder};
use super::picture::copy_to_buffer;
use super::pipelines::{DEPTH_FORMAT, Pipelines, SHADOW_FORMAT};
use super::present::Presenter;
use crate::assets::Assets;
use crate::scene::{Eye, GroundTile, Quality, Scene};

pub const FRAMES_IN_FLIGHT: usize = 2;
/// However crowded the view, detail falls no lower than this.
const LEAST_DETAIL: f32 = 0.08;

/// Where a finished picture is copied to.
pub enum Delivery<'a> {
    Nowhere,
    Window(&'a mut Presenter),
    Memory(&'a Buffer),
}

/// What a frame took. Shadows are included, and the two eyes count once.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub draws: u32,
    /// Within the indirect draws.
    pub sub_draws: u32,
    pub triangles: u32,
    /// Of track, scenery and ground that were new.
    pub uploaded_bytes: usize,
    /// When it was ready, before any wait for a window.
    pub recorded: Instant,
}

pub struct Renderer {
    gpu: Rc<Gpu>,
    bindings: Bindings,
    pipelines: Vec<Pipelines>,
    vertices: Buffer,
    indices: Buffer,
    ground_indices: Buffer,
    shadow_layers: Vec<Owned<vk::ImageView>>,
    shadow_maps: Image,
    attachments: Option<Attachments>,
    /// The next to be used comes first.
    frames: [Frame; FRAMES_IN_FLIGHT],
    batches: Batches,
    quality: Quality,
    /// The quality's own, or less while that would take too many triangles.
    detail: f32,
    /// How much of each side of a target is drawn in.
    pub scale: f32,
    /// Triangles that the lenses hide, as `hidden.wgsl` reads them.
    pub hidden_area: Vec<Vec3>,
}

impl Renderer {
    /// For targets of this sRGB format, with a layer for each of one or two eyes.
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format, eyes: u32, quality: Quality) -> Result<Self> {
        let bindings = Bindings::new(gpu, FRAMES_IN_FLIGHT as u32)?;
        let extent =
            vk::Extent2D { width: quality.shadow_map_size(), height: quality.shadow_map_size() };
        let shape = ImageShape { format: SHADOW_FORMAT, extent, layers: SHADOW_MAPS as u32 };
        let usage = Usage::DEPTH_STENCIL_ATTACHMENT | Usage::SAMPLED;
        let shadow_maps = Image::new(gpu, shape, usage, vk::SampleCountFlags::TYPE_1)?;
        let layers = (0..SHADOW_MAPS as u32).map(|layer| shadow_maps.layer_view(gpu, layer));
        Ok(Self {
            gpu: Rc::clone(gpu),
            pipelines: Pipelines::for_eyes(gpu, *bindings.layout, format, eyes, quality)?,
            vertices: Buffer::of(
                gpu,
                BufferUsageFlags::VERTEX_BUFFER,
                Assets::builtin().vertices(),
            )?,
            indices: Buffer::of(gpu, BufferUsageFlags::INDEX_BUFFER, Assets::builtin().indices())?,
            ground_indices: Buffer::of(
                gpu,
                BufferUsageFlags::INDEX_BUFFER,
                &GroundTile::pattern().indices,
            )?,
            shadow_layers: layers.collect::<Result<_>>()?,
            shadow_maps,
            attachments: None,
            frames: [
                Frame::new(gpu, bindings.allocate()?)?,
                Frame::new(gpu, bindings.allocate()?)?,
            ],
            bindings,
            batches: Batches::default(),
            quality,
            detail: quality.detail(),
            scale: 1.0,
            hidden_area: Vec::new(),
        })
    }

    /// The part of a target that is drawn in, from its corner.
    pub fn area(&self, target: &Image) -> vk::Extent2D {
        let scaled = |side: u32| ((side as f32 * self.scale).round() as u32).clamp(1, side);
        vk::Extent2D {
            width: scaled(target.extent().width),
            height: scaled(target.extent().height),
        }
    }

    /// Waits until the next frame can be recorded, which is once the last but one is over. Gives
    /// the milliseconds that the GPU took over that one.
    pub fn wait(&mut self) -> Result<Option<f64>> {
        self.frames[0].wait()
    }

    /// As [`Renderer::wait`], but for the last frame. Only a benchmark should wait so.
    pub fn finish(&mut self) -> Result<Option<f64>> {
        self.frames[FRAMES_IN_FLIGHT - 1].wait()
    }

    /// Submits a frame that leaves `target` in `COLOR_ATTACHMENT_OPTIMAL`. The target must live
    /// until the GPU is idle, as it is once the renderer has been dropped.
    pub fn render(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: &Image,
        delivery: Delivery,
    ) -> Result<Cost> {
        self.wait()?;
        let uniforms = Uniforms::new(scene, eyes, self.quality);
        let (triangles, uploaded_bytes) = self.upload(scene, &uniforms)?;
        let attachments = self.take_attachments(target.shape)?;
        let recorder = self.recorder(scene);
        let layers = self.shadow_layers.iter().map(|layer| **layer).enumerate();
        recorder.shadows(
            &self.shadow_maps,
            layers.filter(|(map, _)| uniforms.shadow_texel(*map).is_some()),
        );
        recorder.picture(&attachments, target, self.area(target), scene);
        let (draws, sub_draws) = (recorder.draws.get(), self.batches.sub_draw_count());
        let cost = Cost { draws, sub_draws, triangles, uploaded_bytes, recorded: Instant::now() };
        self.attachments = Some(attachments);
        self.frames[0].stop_the_watch();
        self.deliver(target, delivery)?;
        self.frames.rotate_left(1);
        Ok(cost)
    }

    fn take_attachments(&mut self, shape: ImageShape) -> Result<Attachments> {
        if self.attachments.as_ref().is_some_and(|held| held.depth.extent() != shape.extent) {
            self.gpu.wait_until_idle();
            self.attachments = None;
        }
        let image = |format, usage| {
            Image::new(&self.gpu, ImageShape { format, ..shape }, usage, self.quality.samples())
        };
        match self.attachments.take() {
            Some(held) => Ok(held),
            None => Ok(Attachments {
                colour: (self.quality != Quality::Low)
                    .then(|| image(shape.format, Usage::COLOR_ATTACHMENT))
                    .transpose()?,
                depth: image(DEPTH_FORMAT, Usage::DEPTH_STENCIL_ATTACHMENT)?,
            }),
        }
    }

    /// Gives the triangles, and the bytes of the park that were new.
    fn upload(&mut self, scene: &Scene, uniforms: &Uniforms) -> Result<(u32, usize)> {
        self.frames[0].begin()?;
        let uploaded_bytes = self.frames[0].upload(scene)?;
        let triangles = self.cull(scene, uniforms);
        let frame = &mut self.frames[0];
        frame.uniforms.fill(&[*uniforms])?;
        let covered = scene.canvas.covered.iter().map(|corner| corner.extend(-1.0));
        frame.hidden_area.reserve((self.hidden_area.len() + covered.len()) * size_of::<Vec3>())?;
        frame.hidden_area.write(0, self.hidden_area.iter().copied().chain(covered));
        self.batches.write(scene, &mut frame.tickets, &mut frame.sub_draws)?;
        self.bindings.write(frame, &self.shadow_maps);
        Ok((triangles, uploaded_bytes))
    }

    /// Gives the triangles. Detail drifts to keep them a little under the limit, and drops at
    /// once only if they would pass it.
    fn cull(&mut self, scene: &Scene, uniforms: &Uniforms) -> u32 {
        let others = (scene.canvas.indices.len() + self.hidden_area.len()) as u32 / 3 + 2;
        loop {
            Culler::new(uniforms, self.quality, self.detail).gather(
                scene,
                &self.frames[0].residence,
                &mut self.batches,
            );
            let triangles = self.batches.triangles() + others;
            let share = triangles as f32 / self.quality.most_triangles() as f32;
            let is_final = share <= 1.0 || self.detail <= LEAST_DETAIL;
            self.detail *= match share {
                ..0.8 => 1.003,
                ..0.88 => 1.0,
                ..=1.0 => 0.99,
                _ => 0.85 / share.min(2.0),
            };
            self.detail = self.detail.clamp(LEAST_DETAIL, self.quality.detail());
            if is_final {
                return triangles;
            }
        }
    }

    fn recorder(&self, scene: &Scene) -> Recorder<'_> {
        Recorder {
            gpu: &self.gpu,
            frame: &self.frames[0],
            layout: *self.bindings.layout,
            pipelines: &self.pipelines,
            vertices: &self.vertices,
            indices: &self.indices,
            ground_indices: &self.ground_indices,
            batches: &self.batches,
            hidden: (self.hidden_area.len() + scene.canvas.covered.len()) as u32,
            draws: 0.into(),
        }
    }

    fn deliver(&mut self, target: &Image, delivery: Delivery) -> Result<()> {
        let area = self.area(target);
        let (gpu, frame) = (&*self.gpu, &mut self.frames[0]);
        let commands = frame.commands;
        let copying = |copy: &dyn Fn()| {
            target.transition(gpu, commands, Use::Colour, Use::CopySource);
            copy();
            target.transition(gpu, commands, Use::CopySource, Use::Colour);
        };
        match delivery {
            Delivery::Nowhere => frame.submit(None),
            Delivery::Memory(buffer) => {
                copying(&|| copy_to_buffer(gpu, commands, target, buffer));
                frame.submit(None)
            }
            Delivery::Window(presenter) => {
                let Some(slot) = presenter.acquire()? else { return frame.submit(None) };
                copying(&|| presenter.copy_from(commands, target, area, &slot));
                frame.submit(Some(slot.semaphores))?;
                presenter.filled = Some(slot);
                Ok(())
            }
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
    }
}
