//! A window, as Vulkan knows it.

use anyhow::{Context, Result};
use ash::{khr, vk};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use super::instance::VulkanInstance;

const SRGB_FORMATS: [vk::Format; 2] = [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB];

pub struct Surface {
    functions: khr::surface::Instance,
    pub handle: vk::SurfaceKHR,
}

impl Surface {
    /// # Safety
    /// The instance and the window must outlive the result.
    pub unsafe fn new(instance: &VulkanInstance, window: &Window) -> Result<Self> {
        let display = window.display_handle()?.as_raw();
        let window = window.window_handle()?.as_raw();
        // SAFETY: the caller keeps both alive.
        let handle = unsafe {
            ash_window::create_surface(&instance.entry, instance, display, window, None)
        }?;
        Ok(Self { functions: khr::surface::Instance::new(&instance.entry, instance), handle })
    }

    /// Whether a queue family of a GPU can show pictures on it. The calls below need one that can.
    pub fn supports(&self, physical: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: the surface is alive.
        let supported = unsafe {
            self.functions.get_physical_device_surface_support(physical, queue_family, self.handle)
        };
        supported == Ok(true)
    }

    pub fn capabilities(&self, physical: vk::PhysicalDevice) -> Result<vk::SurfaceCapabilitiesKHR> {
        // SAFETY: the surface is alive.
        Ok(unsafe {
            self.functions.get_physical_device_surface_capabilities(physical, self.handle)
        }?)
    }

    pub fn present_modes(&self, physical: vk::PhysicalDevice) -> Result<Vec<vk::PresentModeKHR>> {
        // SAFETY: the surface is alive.
        Ok(unsafe {
            self.functions.get_physical_device_surface_present_modes(physical, self.handle)
        }?)
    }

    pub fn srgb_format(&self, physical: vk::PhysicalDevice) -> Result<vk::SurfaceFormatKHR> {
        // SAFETY: the surface is alive.
        let formats =
            unsafe { self.functions.get_physical_device_surface_formats(physical, self.handle) }?;
        let srgb = formats.into_iter().find(|offered| SRGB_FORMATS.contains(&offered.format));
        srgb.context("the display offers no sRGB format")
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain owns its surface, and is destroyed first.
        unsafe { self.functions.destroy_surface(self.handle, None) };
    }
}
