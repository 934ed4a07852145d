//! The renderer: takes a scene and the eyes, and submits a frame.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use ash::vk;
use glam::Vec3;

use super::camera::Camera;
use super::cascades::{Cascades, fit_cascades};
use super::frame::{FRAMES_IN_FLIGHT, FrameInFlight};
use super::passes::{MainPass, PassInputs, ShadowPass};
use super::presenter::Presenter;
use super::readback::Readback;
use super::resources::{AssetStore, Bindings};
use super::target::Target;
use super::uniforms::Uniforms;
use super::visibility::{Batches, Culler, TriangleBudget, cull_ground};
use super::vulkan::{Gpu, Image};
use crate::scene::{Eye, Quality, Scene};

/// The sky and the vignette are one each.
const FULL_SCREEN_TRIANGLES: usize = 2;

/// Where a finished picture is copied to.
pub enum Delivery<'a> {
    Nowhere,
    Window(&'a mut Presenter),
    Memory(&'a Readback),
}

/// What a frame took. Shadows are included, and the two eyes count once.
#[derive(Clone, Copy, Debug)]
pub struct RenderStats {
    pub draws: u32,
    /// Within the indirect draws.
    pub sub_draws: u32,
    pub triangles: u32,
    /// What is far off was drawn as if it were this share of its size, to keep to the budget.
    pub detail: f32,
    /// Of assets, track, scenery and ground that were new.
    pub uploaded_bytes: usize,
    /// When it was ready, before any wait for a window.
    pub recorded: Instant,
}

/// Draws scenes at one preset. Dropping it waits for the GPU.
pub struct Renderer {
    /// How much of each side of a target is drawn in.
    pub scale: f32,
    /// Triangles that the lenses hide, as `hidden.wgsl` reads them.
    pub hidden_area: Vec<Vec3>,
    gpu: Rc<Gpu>,
    quality: Quality,
    bindings: Bindings,
    assets: AssetStore,
    /// The next to be recorded comes first.
    frames: VecDeque<FrameInFlight>,
    batches: Batches,
    budget: TriangleBudget,
    shadow_pass: ShadowPass,
    main_pass: MainPass,
}

impl Renderer {
    /// For targets of this sRGB format, with a layer for each of one or two eyes.
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format, eyes: u32, quality: Quality) -> Result<Self> {
        let bindings = Bindings::new(gpu, FRAMES_IN_FLIGHT as u32)?;
        let layout = bindings.pipeline_layout();
        let frames = (0..FRAMES_IN_FLIGHT).map(|_| FrameInFlight::new(gpu, &bindings));
        Ok(Self {
            scale: 1.0,
            hidden_area: Vec::new(),
            gpu: Rc::clone(gpu),
            quality,
            assets: AssetStore::new(gpu)?,
            frames: frames.collect::<Result<_>>()?,
            batches: Batches::default(),
            budget: TriangleBudget::new(quality),
            shadow_pass: ShadowPass::new(gpu, layout, quality)?,
            main_pass: MainPass::new(gpu, layout, format, eyes, quality)?,
            bindings,
        })
    }

    /// The part of a target that is drawn in, from its corner.
    pub fn area(&self, target: &Image) -> vk::Extent2D {
        let scaled = |side: u32| ((side as f32 * self.scale).round() as u32).clamp(1, side);
        let whole = target.extent();
        vk::Extent2D { width: scaled(whole.width), height: scaled(whole.height) }
    }

    /// Waits until the next frame can be recorded, which is once the last but one is over. Gives
    /// the milliseconds that the GPU took over that one.
    pub fn wait(&mut self) -> Result<Option<f64>> {
        self.frames[0].wait()
    }

    /// As [`Renderer::wait`], but for the last frame. A game should never wait so.
    pub fn finish(&mut self) -> Result<Option<f64>> {
        self.frames[FRAMES_IN_FLIGHT - 1].wait()
    }

    /// Submits a frame that leaves `target` in `COLOR_ATTACHMENT_OPTIMAL`. The target must live
    /// until the GPU is idle, as it is once the renderer has been dropped.
    pub fn render<'a>(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: impl Into<Target<'a>>,
        delivery: Delivery,
    ) -> Result<RenderStats> {
        let target = target.into();
        let camera = Camera::new(scene.world_from_stage, eyes);
        let cascades = fit_cascades(scene, self.quality);

        self.frames[0].begin()?;
        let uploaded_bytes = self.upload_scene(scene)?;
        let triangles = self.cull(scene, &camera, &cascades);
        self.upload_draws(scene, Uniforms::new(scene, &camera, &cascades))?;
        let draws = self.record_passes(scene, &cascades, target)?;
        let recorded = Instant::now();
        self.submit(target.colour, delivery)?;
        self.frames.rotate_left(1);

        let sub_draws = self.batches.sub_draw_count();
        Ok(RenderStats {
            draws,
            sub_draws,
            triangles,
            detail: self.budget.detail(),
            uploaded_bytes,
            recorded,
        })
    }

    /// Gives the bytes that were new.
    fn upload_scene(&mut self, scene: &Scene) -> Result<usize> {
        let FrameInFlight { commands, resources, .. } = &mut self.frames[0];
        resources.write_hidden_area(&self.hidden_area, &scene.canvas.covered)?;
        let asset_bytes = self.assets.update(commands, &scene.assets)?;
        let park_bytes = resources.update(commands, scene)?;
        Ok(asset_bytes + park_bytes)
    }

    /// Fills the batches, more than once if they come out over budget. Gives the triangles.
    fn cull(&mut self, scene: &Scene, camera: &Camera, cascades: &Cascades) -> u32 {
        let unculled_vertices = scene.canvas.index_count() + self.hidden_area.len();
        let unculled_triangles =
            unculled_vertices / 3 + 2 * scene.particles.len() + FULL_SCREEN_TRIANGLES;
        loop {
            let culler = Culler::new(camera, cascades, self.quality, self.budget.lod_scale());
            let instances = &self.frames[0].resources.instance_cache;
            culler.cull(scene, &self.assets.meshes, instances, &mut self.batches);
            cull_ground(&culler, scene, &mut self.batches);
            let triangles = self.batches.triangle_count() + unculled_triangles;
            let is_accepted = self.budget.accepts(triangles);
            self.budget.adapt_to(triangles);
            if is_accepted {
                return triangles as u32;
            }
        }
    }

    fn upload_draws(&mut self, scene: &Scene, uniforms: Uniforms) -> Result<()> {
        let resources = &mut self.frames[0].resources;
        resources.uniforms.fill(&[uniforms])?;
        self.batches.build(&scene.tints);
        self.batches.upload(&mut resources.draw_instances, &mut resources.sub_draws)?;
        self.bindings.write_set(resources, &self.assets, self.shadow_pass.maps());
        Ok(())
    }

    /// Gives the number of draw calls.
    fn record_passes(&mut self, scene: &Scene, cascades: &Cascades, target: Target) -> Result<u32> {
        let area = self.area(target.colour);
        let FrameInFlight { commands, resources, timer } = &mut self.frames[0];

        self.main_pass.fit_attachments(commands, target.colour)?;
        let inputs = PassInputs {
            commands,
            layout: self.bindings.pipeline_layout(),
            resources,
            meshes: &self.assets.meshes,
            batches: &self.batches,
        };
        let shadow_draws = self.shadow_pass.record(&inputs, cascades);
        let main_draws = self.main_pass.record(&inputs, scene, target, area);
        timer.stop(commands);
        Ok(shadow_draws + main_draws)
    }

    fn submit(&mut self, target: &Image, delivery: Delivery) -> Result<()> {
        let area = self.area(target);
        let commands = &mut self.frames[0].commands;
        match delivery {
            Delivery::Nowhere => commands.submit(None),
            Delivery::Window(presenter) => presenter.submit_with_copy(commands, target, area),
            Delivery::Memory(readback) => {
                readback.copy_from(commands, target);
                commands.submit(None)
            }
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
    }
}
