//! A window's swapchain, which is built again whenever the window changes.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ash::{khr, vk};
use winit::window::Window;

use super::barrier::ImageState;
use super::commands::{CommandBuffer, SwapchainSemaphores};
use super::device::Gpu;
use super::image::{Image, colour_layers};
use super::owned::Owned;
use super::surface::Surface;

/// The longest wait for an image, so that a hidden window still takes input.
const ACQUIRE_TIMEOUT: Duration = Duration::from_millis(100);
/// The present modes that do not wait for the monitor, the best first.
const UNSYNCED_MODES: [vk::PresentModeKHR; 2] =
    [vk::PresentModeKHR::MAILBOX, vk::PresentModeKHR::IMMEDIATE];

/// Whether the monitor sets the pace.
#[derive(Clone, Copy, PartialEq)]
pub enum Pacing {
    Vsync,
    /// Pictures are dropped instead.
    NeverWait,
}

/// An image that may be copied into, and must then be presented.
pub struct AcquiredImage {
    index: u32,
    pub semaphores: SwapchainSemaphores,
}

struct SwapchainImage {
    handle: vk::Image,
    /// Its presentation waits on this.
    written: Owned<vk::Semaphore>,
}

/// Its images are only ever copied into.
pub struct Swapchain {
    functions: khr::swapchain::Device,
    handle: vk::SwapchainKHR,
    images: Vec<SwapchainImage>,
    /// One for each frame in flight, the next first.
    acquire_semaphores: VecDeque<Owned<vk::Semaphore>>,
    extent: vk::Extent2D,
    /// The window's size when it was built, or `None` if it must be built again.
    built_for: Option<vk::Extent2D>,
    pacing: Pacing,
    // The surface is dropped before the two that it was made from.
    surface: Surface,
    window: Rc<Window>,
    gpu: Rc<Gpu>,
}

impl Swapchain {
    pub fn new(
        gpu: &Rc<Gpu>,
        window: &Rc<Window>,
        pacing: Pacing,
        frames_in_flight: usize,
    ) -> Result<Self> {
        const CANNOT_PRESENT: &str = "the GPU cannot show pictures on this display";
        // SAFETY: the swapchain holds the window and the instance for longer than the surface.
        let surface = unsafe { Surface::new(&gpu.instance, window) }.context(CANNOT_PRESENT)?;
        ensure!(surface.supports(gpu.physical, gpu.queue_family), CANNOT_PRESENT);
        let semaphores = (0..frames_in_flight).map(|_| create_semaphore(gpu));
        Ok(Self {
            functions: khr::swapchain::Device::new(&gpu.instance, &gpu.device),
            handle: vk::SwapchainKHR::null(),
            images: Vec::new(),
            acquire_semaphores: semaphores.collect::<Result<_>>()?,
            extent: vk::Extent2D::default(),
            built_for: None,
            pacing,
            surface,
            window: Rc::clone(window),
            gpu: Rc::clone(gpu),
        })
    }

    /// Of its images.
    pub fn extent(&self) -> vk::Extent2D {
        self.extent
    }

    /// The next image, unless the window has none to give just now. The oldest of the frames in
    /// flight must be over.
    pub fn acquire(&mut self) -> Result<Option<AcquiredImage>> {
        let size = self.window.inner_size();
        let size = vk::Extent2D { width: size.width, height: size.height };
        if self.built_for != Some(size) && !self.rebuild(size)? {
            return Ok(None);
        }
        let acquired = self.acquire_semaphores[0].handle();
        let timeout = match self.pacing {
            Pacing::Vsync => ACQUIRE_TIMEOUT.as_nanos() as u64,
            Pacing::NeverWait => 0,
        };
        // SAFETY: the swapchain is current, and the frame that last waited on `acquired` is over.
        let result = unsafe {
            self.functions.acquire_next_image(self.handle, timeout, acquired, vk::Fence::null())
        };
        let Some((index, _is_suboptimal)) = self.unless_stale(result)? else { return Ok(None) };
        self.acquire_semaphores.rotate_left(1);
        let written = self.images[index as usize].written.handle();
        Ok(Some(AcquiredImage { index, semaphores: SwapchainSemaphores { acquired, written } }))
    }

    /// Records a copy of `region` of the first layer of a copy source, scaled to fill an image.
    pub fn blit(
        &self,
        commands: &CommandBuffer,
        source: &Image,
        region: vk::Rect2D,
        image: &AcquiredImage,
    ) {
        use ImageState::{CopyDestination, CopySource, Presented, Undefined};
        let blit = vk::ImageBlit::default()
            .src_subresource(colour_layers(1))
            .src_offsets(corners(region))
            .dst_subresource(colour_layers(1))
            .dst_offsets(corners(self.extent.into()));
        let is_scaled = region.extent != self.extent;
        let filter = if is_scaled { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let destination = self.images[image.index as usize].handle;
        let range = source.shape().whole_range().layer_count(1);

        commands.transition_range(destination, range, Undefined, CopyDestination);
        // SAFETY: `commands` is recording, the image is acquired, and the region is the source's.
        unsafe {
            self.gpu.device.cmd_blit_image(
                commands.handle(),
                source.handle(),
                CopySource.layout(),
                destination,
                CopyDestination.layout(),
                &[blit],
                filter,
            );
        }
        commands.transition_range(destination, range, CopyDestination, Presented);
    }

    /// The commands that write the image must have been submitted.
    pub fn present(&mut self, image: AcquiredImage) -> Result<()> {
        let semaphores = [image.semaphores.written];
        let swapchains = [self.handle];
        let indices = [image.index];
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&semaphores)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the image is acquired, and its semaphore will be signalled.
        let result = unsafe { self.functions.queue_present(self.gpu.queue, &info) };
        self.unless_stale(result)?;
        Ok(())
    }

    /// `None` for the failures that a later frame gets over.
    fn unless_stale<T>(&mut self, result: Result<T, vk::Result>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(vk::Result::NOT_READY | vk::Result::TIMEOUT) => Ok(None),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                self.built_for = None;
                Ok(None)
            }
            Err(error) => Err(error).context("cannot show a picture in the window"),
        }
    }

    /// Says whether there is now a swapchain: a minimised window has no size to build one at.
    fn rebuild(&mut self, size: vk::Extent2D) -> Result<bool> {
        let info = self.create_info(size)?;
        if is_empty(size) || is_empty(info.image_extent) {
            return Ok(false);
        }
        self.gpu.wait_until_idle();
        // SAFETY: `info` is within the surface's limits, and nothing uses the old swapchain now.
        let images = unsafe {
            let created = self.functions.create_swapchain(&info, None);
            let new = created.context("cannot draw in the window")?;
            let old = std::mem::replace(&mut self.handle, new);
            self.functions.destroy_swapchain(old, None);
            self.functions.get_swapchain_images(new)?
        };
        self.images.clear();
        for handle in images {
            self.images.push(SwapchainImage { handle, written: create_semaphore(&self.gpu)? });
        }
        self.extent = info.image_extent;
        self.built_for = Some(size);
        Ok(true)
    }

    fn create_info(&self, size: vk::Extent2D) -> Result<vk::SwapchainCreateInfoKHR<'static>> {
        let limits = self.surface.capabilities(self.gpu.physical)?;
        let format = self.surface.srgb_format(self.gpu.physical)?;
        let smallest = limits.min_image_extent;
        let largest = limits.max_image_extent;
        let extent = vk::Extent2D {
            width: size.width.max(smallest.width).min(largest.width),
            height: size.height.max(smallest.height).min(largest.height),
        };
        let max_images = match limits.max_image_count {
            0 => u32::MAX,
            limit => limit,
        };
        Ok(vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface.handle)
            .min_image_count((limits.min_image_count + 1).min(max_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
            .present_mode(self.present_mode()?)
            .clipped(true)
            .old_swapchain(self.handle))
    }

    fn present_mode(&self) -> Result<vk::PresentModeKHR> {
        if self.pacing == Pacing::Vsync {
            return Ok(vk::PresentModeKHR::FIFO);
        }
        let offered = self.surface.present_modes(self.gpu.physical)?;
        let unsynced = UNSYNCED_MODES.into_iter().find(|mode| offered.contains(mode));
        Ok(unsynced.unwrap_or(vk::PresentModeKHR::FIFO))
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
        // SAFETY: the GPU is idle.
        unsafe { self.functions.destroy_swapchain(self.handle, None) };
    }
}

fn is_empty(extent: vk::Extent2D) -> bool {
    extent.width == 0 || extent.height == 0
}

fn corners(vk::Rect2D { offset, extent }: vk::Rect2D) -> [vk::Offset3D; 2] {
    let right = offset.x + extent.width as i32;
    let bottom = offset.y + extent.height as i32;
    [vk::Offset3D { x: offset.x, y: offset.y, z: 0 }, vk::Offset3D { x: right, y: bottom, z: 1 }]
}

fn create_semaphore(gpu: &Rc<Gpu>) -> Result<Owned<vk::Semaphore>> {
    let info = vk::SemaphoreCreateInfo::default();
    // SAFETY: the description points to nothing.
    Ok(Owned::new(gpu, unsafe { gpu.device.create_semaphore(&info, None) }?))
}
