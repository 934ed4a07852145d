//! The renderer: takes a scene and the eyes, and submits a frame.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use ash::vk;
use enum_map::EnumMap;
use glam::Vec3;

use super::camera::Camera;
use super::cascades::{Cascades, fit_cascades};
use super::frame::{FRAMES_IN_FLIGHT, FrameInFlight, GpuStats};
use super::passes::{CullPass, MainPass, PassInputs, ShadowPass};
use super::presenter::Presenter;
use super::readback::Readback;
use super::resources::{AssetStore, DescriptorBindings, MapPacer, Run};
use super::target::Target;
use super::uniforms::Uniforms;
use super::visibility::{TileDraws, Views, list_runs};
use super::vulkan::{Gpu, Image};
use crate::scene::{Eye, MapLayer, Quality, Scene};

/// The sky and the vignette are one each.
const FULL_SCREEN_TRIANGLES: usize = 2;

/// Where a finished picture is copied to.
pub enum Delivery<'a> {
    Nowhere,
    Window(&'a mut Presenter),
    Memory(&'a Readback),
}

/// What it took to record a frame.
#[derive(Clone, Copy, Debug)]
pub struct RenderStats {
    pub draws: u32,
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
    bindings: DescriptorBindings,
    assets: AssetStore,
    map_pacers: EnumMap<MapLayer, MapPacer>,
    /// The next to be recorded comes first.
    frames: VecDeque<FrameInFlight>,
    runs: Vec<Run>,
    tile_draws: TileDraws,
    cull_pass: CullPass,
    shadow_pass: ShadowPass,
    main_pass: MainPass,
}

impl Renderer {
    /// For targets of this sRGB format, with a layer for each of one or two eyes.
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format, eyes: u32, quality: Quality) -> Result<Self> {
        let bindings = DescriptorBindings::new(gpu, FRAMES_IN_FLIGHT as u32)?;
        let layout = bindings.pipeline_layout();
        let cull_pass = CullPass::new(gpu, quality, FRAMES_IN_FLIGHT as u32)?;
        let frames = (0..FRAMES_IN_FLIGHT).map(|_| FrameInFlight::new(gpu, &bindings, &cull_pass));
        Ok(Self {
            scale: 1.0,
            hidden_area: Vec::new(),
            gpu: Rc::clone(gpu),
            quality,
            assets: AssetStore::new(gpu)?,
            map_pacers: EnumMap::default(),
            frames: frames.collect::<Result<_>>()?,
            runs: Vec::new(),
            tile_draws: TileDraws::default(),
            cull_pass,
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
    /// what that one took.
    pub fn wait(&mut self) -> Result<Option<GpuStats>> {
        self.frames[0].wait()
    }

    /// As [`Renderer::wait`], but for the last frame. A game should never wait so.
    pub fn finish(&mut self) -> Result<Option<GpuStats>> {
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
        let uploaded_bytes = self.upload_scene(scene, Uniforms::new(scene, &camera, &cascades))?;
        self.cull(scene, &Views::new(&camera, &cascades, self.quality))?;
        let draws = self.record_passes(scene, &cascades, target)?;
        let recorded = Instant::now();
        self.submit(target.colour, delivery)?;
        self.frames[0].unreported_tile_draws = Some(self.tile_draws.sub_draw_count());
        self.frames.rotate_left(1);
        Ok(RenderStats { draws, uploaded_bytes, recorded })
    }

    /// Gives the bytes that were new.
    fn upload_scene(&mut self, scene: &Scene, uniforms: Uniforms) -> Result<usize> {
        let FrameInFlight { commands, resources, .. } = &mut self.frames[0];
        resources.uniforms.fill(&[uniforms])?;
        resources.write_hidden_area(&self.hidden_area, &scene.canvas.covered)?;
        let asset_bytes = self.assets.update(commands, &scene.assets)?;
        for (layer, pacer) in &mut self.map_pacers {
            pacer.advance(&scene.ground_maps[layer]);
        }
        let park_bytes = resources.update(commands, scene, &self.map_pacers)?;
        self.bindings.write_set(resources, &self.assets, self.shadow_pass.maps());
        Ok(asset_bytes + park_bytes)
    }

    fn cull(&mut self, scene: &Scene, views: &Views) -> Result<()> {
        let FrameInFlight { commands, resources, culling, .. } = &mut self.frames[0];
        self.tile_draws.cull(views, scene);
        self.tile_draws.upload(&mut resources.tile_sub_draws)?;
        list_runs(views, scene, &resources.instance_cache, &mut self.runs);

        let flat_triangles = (scene.canvas.index_count() + self.hidden_area.len()) / 3;
        let other_triangles = self.tile_draws.triangle_count()
            + flat_triangles
            + 2 * scene.particles.len()
            + FULL_SCREEN_TRIANGLES;
        let meshes = &self.assets.mesh_table;
        let uniforms =
            views.uniforms(meshes, self.runs.len(), other_triangles, scene.frame_seconds);
        culling.write(uniforms, &self.runs, &scene.tints)?;
        self.cull_pass.record(commands, culling, &resources.instance_cache, meshes)
    }

    /// Gives the number of draw calls.
    fn record_passes(&mut self, scene: &Scene, cascades: &Cascades, target: Target) -> Result<u32> {
        let area = self.area(target.colour);
        let FrameInFlight { commands, resources, timer, .. } = &mut self.frames[0];

        self.main_pass.fit_attachments(commands, target.colour)?;
        let inputs = PassInputs {
            commands,
            layout: self.bindings.pipeline_layout(),
            resources,
            assets: &self.assets,
            mesh_draws: &self.cull_pass.draws,
            tile_draws: &self.tile_draws,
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
