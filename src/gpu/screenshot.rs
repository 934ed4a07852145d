//! Pictures, with no window.

use anyhow::Result;
use ash::vk;

use super::readback::Readback;
use super::renderer::{Delivery, Renderer};
use super::vulkan::{Gpu, Image};
use crate::scene::{Eye, Quality, Scene};

const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;

/// Draws a scene once. The result is rows of sRGB and alpha, with the eyes side by side, each of
/// this many pixels.
pub fn screenshot(scene: &Scene, eyes: &[Eye], size: [u32; 2]) -> Result<Vec<u8>> {
    let mut photographer = Photographer::new(eyes.len() as u32, size)?;
    photographer.expose(scene, eyes)?;
    // Its attachments are large, so they go before the pixels are copied.
    drop(photographer.renderer);
    Ok(photographer.readback.pixels())
}

/// Takes one picture after another. Its renderer drops first, and waits for the GPU.
pub struct Photographer {
    renderer: Renderer,
    readback: Readback,
    target: Image,
}

impl Photographer {
    pub fn new(eyes: u32, [width, height]: [u32; 2]) -> Result<Self> {
        let gpu = Gpu::open(None)?;
        let target = Image::target(&gpu, FORMAT, vk::Extent2D { width, height }, eyes)?;
        let readback = Readback::new(&gpu, &target)?;
        Ok(Self { renderer: Renderer::new(&gpu, FORMAT, eyes, Quality::High)?, readback, target })
    }

    /// As [`screenshot`].
    pub fn take(&mut self, scene: &Scene, eyes: &[Eye]) -> Result<Vec<u8>> {
        self.expose(scene, eyes)?;
        Ok(self.readback.pixels())
    }

    fn expose(&mut self, scene: &Scene, eyes: &[Eye]) -> Result<()> {
        self.renderer.render(scene, eyes, &self.target, Delivery::Memory(&self.readback))?;
        self.renderer.finish()?;
        Ok(())
    }
}
