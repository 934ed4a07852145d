//! One picture, with no window.

use anyhow::Result;
use ash::vk;

use super::readback::Readback;
use super::renderer::{Delivery, Renderer};
use super::vulkan::{Gpu, Image};
use crate::scene::{Eye, Quality, Scene};

const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;

/// Draws a scene once. The result is rows of sRGB and alpha, with the eyes side by side, each of
/// this many pixels.
pub fn screenshot(scene: &Scene, eyes: &[Eye], [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    let gpu = Gpu::open(None)?;
    let layers = eyes.len() as u32;
    let target = Image::target(&gpu, FORMAT, vk::Extent2D { width, height }, layers)?;
    let mut readback = Readback::new(&gpu, &target)?;
    let mut renderer = Renderer::new(&gpu, FORMAT, layers, Quality::High)?;
    renderer.render(scene, eyes, &target, Delivery::Memory(&readback))?;
    renderer.finish()?;
    // Its attachments are large, so they go before the pixels are copied.
    drop(renderer);
    Ok(readback.pixels())
}
