//! Shows finished pictures in a window.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use ash::{khr, vk};
use glam::{Vec2, vec2};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use super::device::{Gpu, Instance, Owned};
use super::memory::{Image, Use, colour_layers, transition};
use super::renderer::FRAMES_IN_FLIGHT;

/// How long the game's own window waits for an image, so that a hidden one still takes input.
const PATIENCE_NANOSECONDS: u64 = 100_000_000;

/// An acquired image of the swapchain.
pub struct Slot {
    index: u32,
    /// Signalled when it may be written, and to be signalled when it has been.
    pub semaphores: [vk::Semaphore; 2],
}

pub struct Presenter {
    gpu: Rc<Gpu>,
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    swapchain: vk::SwapchainKHR,
    /// Each image, with the semaphore that its presentation waits on.
    images: Vec<(vk::Image, Owned<vk::Semaphore>)>,
    /// One for each frame in flight, the next first.
    acquired: Vec<Owned<vk::Semaphore>>,
    extent: vk::Extent2D,
    /// The window's size when the swapchain was built, or `None` if it must be built again.
    built_for: Option<vk::Extent2D>,
    /// A headset's mirror drops pictures rather than wait for the monitor.
    mirror: bool,
    broken: bool,
    /// An image that a submitted frame fills, until it is presented.
    pub(super) filled: Option<Slot>,
    window: Rc<Window>,
}

impl Presenter {
    pub fn new(gpu: &Rc<Gpu>, window: &Rc<Window>, mirror: bool) -> Result<Self> {
        let instance = &gpu.instance;
        ensure!(
            can_present(instance, window, gpu.physical, gpu.queue_family),
            "the GPU cannot show pictures on this display"
        );
        let (display, handle) =
            (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        Ok(Self {
            gpu: Rc::clone(gpu),
            surfaces: khr::surface::Instance::new(&instance.entry, instance),
            swapchains: khr::swapchain::Device::new(instance, &gpu.device),
            acquired: (0..FRAMES_IN_FLIGHT).map(|_| semaphore(gpu)).collect::<Result<_>>()?,
            // SAFETY: the presenter holds the window for as long as the surface.
            surface: unsafe {
                ash_window::create_surface(&instance.entry, instance, display, handle, None)
            }?,
            swapchain: vk::SwapchainKHR::null(),
            images: Vec::new(),
            extent: vk::Extent2D::default(),
            built_for: None,
            mirror,
            broken: false,
            filled: None,
            window: Rc::clone(window),
        })
    }

    /// The next image to fill, unless the window has none to give just now. The frame that
    /// was submitted [`FRAMES_IN_FLIGHT`] frames ago must be over.
    pub(super) fn acquire(&mut self) -> Result<Option<Slot>> {
        let acquired = if self.broken { Ok(None) } else { self.try_acquire() };
        self.forgiving_a_mirror(acquired)
    }

    /// A mirror that fails goes dark, and the headset carries on.
    fn forgiving_a_mirror<T>(&mut self, result: Result<Option<T>>) -> Result<Option<T>> {
        result.or_else(|error| {
            ensure!(self.mirror, error);
            tracing::warn!("The mirror window has stopped: {error:#}");
            self.broken = true;
            Ok(None)
        })
    }

    fn try_acquire(&mut self) -> Result<Option<Slot>> {
        let size = self.window.inner_size();
        let size = vk::Extent2D { width: size.width, height: size.height };
        if self.built_for != Some(size) && !self.rebuild(size)? {
            return Ok(None);
        }
        let (ready, timeout) =
            (*self.acquired[0], if self.mirror { 0 } else { PATIENCE_NANOSECONDS });
        // SAFETY: the swapchain is current, and the frame that last waited on `ready` is over.
        let acquired = unsafe {
            self.swapchains.acquire_next_image(self.swapchain, timeout, ready, vk::Fence::null())
        };
        Ok(self.unless_stale(acquired)?.map(|(index, _)| {
            self.acquired.rotate_left(1);
            Slot { index, semaphores: [ready, *self.images[index as usize].1] }
        }))
    }

    /// Records a copy of `area` of the first layer of `source`, a copy source, cropped to fill the window.
    pub(super) fn copy_from(
        &self,
        commands: vk::CommandBuffer,
        source: &Image,
        area: vk::Extent2D,
        slot: &Slot,
    ) {
        let [from, to] = [area, self.extent].map(|e| vec2(e.width as f32, e.height as f32));
        let margin = ((from - to * (from / to).min_element()) / 2.0 + 0.01).floor().max(Vec2::ZERO);
        let corners = |min: Vec2, max: Vec2| {
            [(min, 0), (max, 1)].map(|(p, z)| vk::Offset3D { x: p.x as i32, y: p.y as i32, z })
        };
        let region = vk::ImageBlit::default()
            .src_subresource(colour_layers(1))
            .src_offsets(corners(margin, from - margin))
            .dst_subresource(colour_layers(1))
            .dst_offsets(corners(Vec2::ZERO, to));
        let filter = if from == to { vk::Filter::NEAREST } else { vk::Filter::LINEAR };

        let (image, range) =
            (self.images[slot.index as usize].0, source.shape.whole().layer_count(1));
        let [reading, writing] = [Use::CopySource, Use::CopyDestination].map(Use::layout);
        transition(&self.gpu, commands, image, range, Use::Discarded, Use::CopyDestination);
        // SAFETY: `commands` is recording, the image is acquired, and the region lies inside both.
        unsafe {
            self.gpu.device.cmd_blit_image(
                commands,
                source.handle,
                reading,
                image,
                writing,
                &[region],
                filter,
            )
        };
        transition(&self.gpu, commands, image, range, Use::CopyDestination, Use::Presented);
    }

    /// Shows the picture that was last delivered, if there is one. Call it after every frame.
    pub fn present(&mut self) -> Result<()> {
        let Some(slot) = self.filled.take() else { return Ok(()) };
        let (swapchains, indices) = ([self.swapchain], [slot.index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&slot.semaphores[1..])
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the image is acquired, and the frame that fills it has been submitted.
        let presented = unsafe { self.swapchains.queue_present(self.gpu.queue, &info) };
        let presented = self.unless_stale(presented);
        self.forgiving_a_mirror(presented).map(drop)
    }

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
        let info = self.describe(size)?;
        if info.image_extent.width.min(info.image_extent.height).min(size.width).min(size.height)
            == 0
        {
            return Ok(false);
        }
        self.gpu.wait_until_idle();
        // SAFETY: `info` is within the surface's limits, and nothing uses the old swapchain now.
        let images = unsafe {
            let new = self
                .swapchains
                .create_swapchain(&info, None)
                .context("cannot draw in the window")?;
            self.swapchains.destroy_swapchain(std::mem::replace(&mut self.swapchain, new), None);
            self.swapchains.get_swapchain_images(new)?
        };
        self.images = images
            .into_iter()
            .map(|image| Ok((image, semaphore(&self.gpu)?)))
            .collect::<Result<_>>()?;
        (self.extent, self.built_for) = (info.image_extent, Some(size));
        Ok(true)
    }

    fn describe(&self, size: vk::Extent2D) -> Result<vk::SwapchainCreateInfoKHR<'static>> {
        let (surfaces, physical) = (&self.surfaces, self.gpu.physical);
        // SAFETY: the surface is alive, and this GPU supports it.
        let (limits, formats, modes) = unsafe {
            (
                surfaces.get_physical_device_surface_capabilities(physical, self.surface)?,
                surfaces.get_physical_device_surface_formats(physical, self.surface)?,
                surfaces.get_physical_device_surface_present_modes(physical, self.surface)?,
            )
        };
        let srgb = formats
            .iter()
            .find(|f| [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB].contains(&f.format));
        let format = srgb.context("the display offers no sRGB format")?;
        let unwaiting = [vk::PresentModeKHR::MAILBOX, vk::PresentModeKHR::IMMEDIATE];
        let mode = unwaiting.into_iter().find(|mode| self.mirror && modes.contains(mode));
        let (min, max) = (limits.min_image_extent, limits.max_image_extent);
        let most_images =
            if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        Ok(vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface)
            .min_image_count((limits.min_image_count + 1).min(most_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(vk::Extent2D {
                width: size.width.max(min.width).min(max.width),
                height: size.height.max(min.height).min(max.height),
            })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
            .present_mode(mode.unwrap_or(vk::PresentModeKHR::FIFO))
            .clipped(true)
            .old_swapchain(self.swapchain))
    }
}

impl Drop for Presenter {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
        // SAFETY: the GPU is idle, and the swapchain goes before its surface.
        unsafe {
            self.swapchains.destroy_swapchain(self.swapchain, None);
            self.surfaces.destroy_surface(self.surface, None);
        }
    }
}

/// Whether a queue family of a GPU can show pictures in a window.
pub(super) fn can_present(
    instance: &Instance,
    window: &Window,
    physical: vk::PhysicalDevice,
    family: u32,
) -> bool {
    let surfaces = khr::surface::Instance::new(&instance.entry, instance);
    let (Ok(display), Ok(handle)) = (window.display_handle(), window.window_handle()) else {
        return false;
    };
    // SAFETY: the surface is gone before the window or the instance can be.
    unsafe {
        ash_window::create_surface(
            &instance.entry,
            instance,
            display.as_raw(),
            handle.as_raw(),
            None,
        )
        .is_ok_and(|surface| {
            let supported = surfaces.get_physical_device_surface_support(physical, family, surface);
            surfaces.destroy_surface(surface, None);
            supported == Ok(true)
        })
    }
}

fn semaphore(gpu: &Rc<Gpu>) -> Result<Owned<vk::Semaphore>> {
    // SAFETY: the description points to nothing.
    let handle = unsafe { gpu.device.create_semaphore(&vk::SemaphoreCreateInfo::default(), None) }?;
    Ok(Owned::new(gpu, handle, ash::Device::destroy_semaphore))
}
