//! A renderer that looks along -Z at the origin, under a white light and against a black sky.

use std::rc::Rc;
use std::sync::Arc;

use ash::vk;
use glam::{Affine3A, Vec2, Vec3};

use super::validation::ValidatedGpu;
use crate::assets::ModelId;
use crate::assets::testing::TestModel;
use crate::gpu::frame::FRAMES_IN_FLIGHT;
use crate::gpu::readback::Readback;
use crate::gpu::{Delivery, GpuStats, Image, RenderStats, Renderer};
use crate::math::{Colour, Sphere};
use crate::scene::{Bitmap, Daylight, Eye, FieldOfView, GroundMaps, Instance, Quality, Scene};

const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
const SIDE: u32 = 64;
/// From here a test square fills the middle half of the picture.
pub const EYE_DISTANCE: f32 = 2.0;

pub struct Studio {
    pub scene: Scene,
    renderer: Renderer,
    target: Image,
    readback: Readback,
    validated: ValidatedGpu,
}

/// What is allocated on the GPU.
#[derive(Debug, PartialEq)]
pub struct GpuUsage {
    bytes: u64,
    objects: usize,
}

impl Studio {
    pub fn new(quality: Quality) -> Self {
        let validated = ValidatedGpu::open();
        let gpu = &validated.gpu;
        let extent = vk::Extent2D { width: SIDE, height: SIDE };
        let target = Image::target(gpu, FORMAT, extent, 1).unwrap();
        let daylight = Daylight {
            toward_sun: Vec3::Z,
            sun_light: Vec3::splat(0.7),
            sky_light: Vec3::ZERO,
            horizon: Vec3::ZERO,
            zenith: Vec3::ZERO,
            night: 0.0,
        };
        let scene = Scene {
            daylight,
            world_from_stage: Affine3A::from_translation(Vec3::Z * EYE_DISTANCE),
            focus: Sphere { centre: Vec3::ZERO, radius: 5.0 },
            ground_maps: GroundMaps::from_fn(|_| {
                Arc::from([Arc::new(Bitmap { size: [1, 1], pixels: vec![0; 4] })])
            }),
            ..Scene::default()
        };
        Self {
            scene,
            renderer: Renderer::new(gpu, FORMAT, 1, quality).unwrap(),
            readback: Readback::new(gpu, &target).unwrap(),
            target,
            validated,
        }
    }

    pub fn add(&mut self, model: &TestModel) -> ModelId {
        self.scene.assets.add_model("test.glb", &model.to_glb()).unwrap()
    }

    /// Puts a mesh at the origin, in place of what was there.
    pub fn show(&mut self, name: &str) {
        let instance =
            Instance::new(self.scene.assets.named(name), Affine3A::IDENTITY, Colour::WHITE);
        self.scene.clear();
        self.scene.solids.push(instance);
    }

    /// Submits a frame, and leaves it in flight.
    pub fn draw(&mut self) -> RenderStats {
        self.renderer.render(&self.scene, &[eye()], &self.target, Delivery::Nowhere).unwrap()
    }

    /// Draws a frame, and waits to hear what it took.
    pub fn measure(&mut self) -> GpuStats {
        self.draw();
        self.renderer.finish().unwrap().unwrap()
    }

    /// Draws a frame, and waits to see it.
    pub fn photograph(&mut self) -> Photograph {
        let delivery = Delivery::Memory(&self.readback);
        self.renderer.render(&self.scene, &[eye()], &self.target, delivery).unwrap();
        self.renderer.finish().unwrap();
        Photograph(bytemuck::pod_collect_to_vec(&self.readback.pixels()))
    }

    /// Draws, and uses every frame in flight again, so that each has let go of what it retired.
    pub fn settle(&mut self) {
        for _ in 0..=FRAMES_IN_FLIGHT {
            self.draw();
        }
    }

    pub fn gpu_usage(&self) -> GpuUsage {
        let gpu = &self.validated.gpu;
        let bytes = gpu.allocator().generate_report().total_allocated_bytes;
        // Every Vulkan object holds the GPU.
        GpuUsage { bytes, objects: Rc::strong_count(gpu) }
    }
}

fn eye() -> Eye {
    Eye { stage_from_eye: Affine3A::IDENTITY, fov: FieldOfView::symmetrical(1.0, 1.0) }
}

#[derive(PartialEq)]
pub struct Photograph(Vec<Colour>);

impl Photograph {
    /// The colour at a point of the plane through the origin, with each channel fully on or off.
    pub fn hue_at(&self, x: f32, y: f32) -> Colour {
        let pixel = ((Vec2::new(x, -y) / EYE_DISTANCE + 1.0) / 2.0 * SIDE as f32).as_uvec2();
        let Colour(channels) = self.0[(pixel.y * SIDE + pixel.x) as usize];
        Colour(channels.map(|channel| if channel > u8::MAX / 2 { u8::MAX } else { 0 }))
    }
}
