//! Shows finished pictures in a window.

use std::rc::Rc;

use anyhow::{Error, Result};
use ash::vk;
use glam::{Vec2, vec2};
use winit::window::Window;

use super::frame::FRAMES_IN_FLIGHT;
use super::vulkan::{AcquiredImage, CommandBuffer, Gpu, Image, ImageState, Pacing, Swapchain};

/// Pixels. It keeps a margin that should be whole from being rounded down.
const ROUNDING_ALLOWANCE: f32 = 0.01;

/// The game's own window, or a headset's mirror.
pub struct Presenter {
    swapchain: Swapchain,
    is_mirror: bool,
    has_failed: bool,
    /// An image that a submitted frame fills, until it is presented.
    pending: Option<AcquiredImage>,
}

impl Presenter {
    /// For the game's own window.
    pub fn new(gpu: &Rc<Gpu>, window: &Rc<Window>) -> Result<Self> {
        let swapchain = Swapchain::new(gpu, window, Pacing::Vsync, FRAMES_IN_FLIGHT)?;
        Ok(Self { swapchain, is_mirror: false, has_failed: false, pending: None })
    }

    /// A mirror drops pictures rather than wait for the monitor.
    pub fn mirror(gpu: &Rc<Gpu>, window: &Rc<Window>) -> Result<Self> {
        let swapchain = Swapchain::new(gpu, window, Pacing::NeverWait, FRAMES_IN_FLIGHT)?;
        Ok(Self { swapchain, is_mirror: true, has_failed: false, pending: None })
    }

    /// Whether [`Self::present`] has a picture to show.
    pub fn has_picture(&self) -> bool {
        self.pending.is_some()
    }

    /// Shows the picture that was last delivered, if there is one. Call it after every frame.
    pub fn present(&mut self) -> Result<()> {
        let Some(image) = self.pending.take() else { return Ok(()) };
        self.swapchain.present(image).or_else(|error| self.fail(error))
    }

    /// Submits a frame, with a copy of `area` of its first eye if the window has an image to give.
    pub(super) fn submit_with_copy(
        &mut self,
        commands: &mut CommandBuffer,
        target: &Image,
        area: vk::Extent2D,
    ) -> Result<()> {
        let Some(image) = self.acquire()? else { return commands.submit(None) };
        let region = crop_to_shape(area, self.swapchain.extent());
        commands.transition(target, ImageState::ColourAttachment, ImageState::CopySource);
        self.swapchain.blit(commands, target, region, &image);
        commands.transition(target, ImageState::CopySource, ImageState::ColourAttachment);
        commands.submit(Some(&image.semaphores))?;
        self.pending = Some(image);
        Ok(())
    }

    fn acquire(&mut self) -> Result<Option<AcquiredImage>> {
        if self.has_failed {
            return Ok(None);
        }
        self.swapchain.acquire().or_else(|error| {
            self.fail(error)?;
            Ok(None)
        })
    }

    /// A mirror that fails goes dark, and the headset carries on. Any other failure is passed on.
    fn fail(&mut self, error: Error) -> Result<()> {
        if !self.is_mirror {
            return Err(error);
        }
        tracing::warn!("The mirror window has stopped: {error:#}");
        self.has_failed = true;
        Ok(())
    }
}

/// The largest rectangle in the middle of `area` that has the proportions of `window`.
fn crop_to_shape(area: vk::Extent2D, window: vk::Extent2D) -> vk::Rect2D {
    let area = vec2(area.width as f32, area.height as f32);
    let window = vec2(window.width as f32, window.height as f32);
    let fitted = window * (area / window).min_element();
    let margin = ((area - fitted) / 2.0 + ROUNDING_ALLOWANCE).floor().max(Vec2::ZERO);
    let size = area - 2.0 * margin;
    vk::Rect2D {
        offset: vk::Offset2D { x: margin.x as i32, y: margin.y as i32 },
        extent: vk::Extent2D { width: size.x as u32, height: size.y as u32 },
    }
}
