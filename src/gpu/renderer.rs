//! The renderer: takes a scene and the eyes, and submits a frame.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage};

use super::Quality;
use super::batches::Batches;
use super::bindings::Bindings;
use super::camera::{SHADOW_MAPS, Uniforms};
use super::device::{Gpu, Owned};
use super::frame::Frame;
use super::memory::{Buffer, Image, ImageShape, Use};
use super::passes::{Attachments, Recorder};
use super::picture::copy_to_buffer;
use super::pipelines::{DEPTH_FORMAT, Pipelines, SHADOW_FORMAT};
use super::present::Presenter;
use crate::scene::{Eye, Models, Scene};

pub const FRAMES_IN_FLIGHT: usize = 2;

/// Where a finished picture is copied to.
pub enum Delivery<'a> {
    Nowhere,
    Window(&'a mut Presenter),
    Memory(&'a Buffer),
}

pub struct Renderer {
    gpu: Rc<Gpu>,
    bindings: Bindings,
    pipelines: Pipelines,
    vertices: Buffer,
    indices: Buffer,
    shadow_layers: Vec<Owned<vk::ImageView>>,
    shadow_maps: Image,
    attachments: Option<Attachments>,
    /// The next to be used comes first.
    frames: [Frame; FRAMES_IN_FLIGHT],
    batches: Batches,
    quality: Quality,
}

impl Renderer {
    /// For targets of this sRGB format, with a layer for each of one or two eyes.
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format, eyes: u32, quality: Quality) -> Result<Self> {
        let bindings = Bindings::new(gpu, FRAMES_IN_FLIGHT as u32)?;
        let mut vertices = Buffer::new(gpu, vk::BufferUsageFlags::VERTEX_BUFFER, 1)?;
        let mut indices = Buffer::new(gpu, vk::BufferUsageFlags::INDEX_BUFFER, 1)?;
        vertices.fill(&Models::get().vertices)?;
        indices.fill(&Models::get().indices)?;
        let extent =
            vk::Extent2D { width: quality.shadow_map_size(), height: quality.shadow_map_size() };
        let shape = ImageShape { format: SHADOW_FORMAT, extent, layers: SHADOW_MAPS as u32 };
        let shadow_maps = Image::new(
            gpu,
            shape,
            Usage::DEPTH_STENCIL_ATTACHMENT | Usage::SAMPLED,
            vk::SampleCountFlags::TYPE_1,
        )?;
        Ok(Self {
            gpu: Rc::clone(gpu),
            pipelines: Pipelines::new(gpu, *bindings.layout, format, eyes, quality)?,
            quality,
            vertices,
            indices,
            shadow_layers: (0..quality.shadow_maps() as u32)
                .map(|layer| shadow_maps.layer_view(gpu, layer))
                .collect::<Result<_>>()?,
            shadow_maps,
            attachments: None,
            frames: [
                Frame::new(gpu, bindings.allocate()?)?,
                Frame::new(gpu, bindings.allocate()?)?,
            ],
            bindings,
            batches: Batches::default(),
        })
    }

    /// Submits a frame that leaves `target` in `COLOR_ATTACHMENT_OPTIMAL`. The target must live
    /// until the GPU is idle, as it is once the renderer has been dropped.
    pub fn render(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: &Image,
        delivery: Delivery,
    ) -> Result<()> {
        let attachments = self.take_attachments(target.shape)?;
        self.frames.rotate_left(1);
        let recorded = self.upload(scene, eyes).map(|()| {
            let recorder = self.recorder();
            recorder.shadows(&self.shadow_maps, &self.shadow_layers);
            recorder.picture(&attachments, target, scene);
        });
        self.attachments = Some(attachments);
        recorded?;
        self.deliver(target, delivery)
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

    fn upload(&mut self, scene: &Scene, eyes: &[Eye]) -> Result<()> {
        let uniforms = Uniforms::new(scene, eyes, self.quality);
        self.batches.rebuild(scene, &uniforms, self.quality);
        let frame = &mut self.frames[0];
        frame.begin()?;
        frame.uniforms.fill(&[uniforms])?;
        frame.instances.fill(&self.batches.instances)?;
        frame.canvas_vertices.fill(&scene.canvas.vertices)?;
        frame.canvas_indices.fill(&scene.canvas.indices)?;
        frame.upload_bones(scene)?;
        frame.upload_ground(&scene.ground)?;
        frame.atlas.upload(&self.gpu, frame.commands, &scene.canvas.atlas)?;
        frame.ground_map.upload(&self.gpu, frame.commands, &scene.ground_map)?;
        self.bindings.write(frame, &self.shadow_maps);
        Ok(())
    }

    fn recorder(&self) -> Recorder<'_> {
        Recorder {
            gpu: &self.gpu,
            frame: &self.frames[0],
            layout: *self.bindings.layout,
            pipelines: &self.pipelines,
            vertices: &self.vertices,
            indices: &self.indices,
            batches: &self.batches,
        }
    }

    fn deliver(&mut self, target: &Image, delivery: Delivery) -> Result<()> {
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
                copying(&|| presenter.copy_from(commands, target, &slot));
                frame.submit(Some(slot.semaphores))?;
                presenter.present(slot)
            }
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
    }
}
