//! The GPUs that there are, and the choice between them.

use std::ffi::CStr;

use anyhow::{Context, Result, ensure};
use ash::vk;
use winit::window::Window;

use super::creator::{NO_DRIVER, VulkanCreator};
use super::instance::{API_VERSION, VulkanInstance};
use super::surface::Surface;

/// It lets the GPU count its own draws. As an extension, it needs no per-version struct of features.
pub const DRAW_COUNT: &CStr = ash::khr::draw_indirect_count::NAME;

/// A GPU that has not been opened.
pub struct Adapter {
    pub physical: vk::PhysicalDevice,
    pub properties: vk::PhysicalDeviceProperties,
    has_draw_count: bool,
}

/// A GPU that is good enough, with its graphics queue family.
pub struct UsableAdapter {
    pub adapter: Adapter,
    pub queue_family: u32,
}

impl Adapter {
    /// There is at least one.
    pub fn all(creator: &impl VulkanCreator, instance: &VulkanInstance) -> Result<Vec<Self>> {
        let candidates = creator.candidates(instance)?;
        ensure!(!candidates.is_empty(), NO_DRIVER);
        candidates.into_iter().map(|physical| Self::new(instance, physical)).collect()
    }

    fn new(instance: &VulkanInstance, physical: vk::PhysicalDevice) -> Result<Self> {
        // SAFETY: `physical` is this instance's.
        let properties = unsafe { instance.get_physical_device_properties(physical) };
        // SAFETY: as above.
        let extensions = unsafe { instance.enumerate_device_extension_properties(physical) }?;
        let mut names = extensions.iter().map(vk::ExtensionProperties::extension_name_as_c_str);
        Ok(Self { physical, properties, has_draw_count: names.any(|name| name == Ok(DRAW_COUNT)) })
    }

    /// The fastest kind that is good enough, preferring one that can show pictures in `window`.
    pub fn choose(
        creator: &impl VulkanCreator,
        instance: &VulkanInstance,
        window: Option<&Window>,
    ) -> Result<UsableAdapter> {
        let mut usable = Vec::new();
        for adapter in Self::all(creator, instance)? {
            if adapter.describe().is_ok()
                && let Some(queue_family) = adapter.graphics_family(instance)
            {
                usable.push(UsableAdapter { adapter, queue_family });
            }
        }
        let best = usable.into_iter().min_by_key(|candidate| {
            let cannot_present =
                window.is_some_and(|window| !candidate.can_present(instance, window));
            (cannot_present, candidate.adapter.slowness())
        });
        best.context("no graphics driver here offers Vulkan 1.3 with VK_KHR_draw_indirect_count; update yours")
    }

    /// Its name and version, or what is wrong with it.
    pub fn describe(&self) -> Result<String> {
        let version = self.properties.api_version;
        let major = vk::api_version_major(version);
        let minor = vk::api_version_minor(version);
        let mut text = format!("{}, Vulkan {major}.{minor}", device_name(&self.properties));
        ensure!(version >= API_VERSION, "{text} is too old; update its driver for Vulkan 1.3");
        ensure!(self.has_draw_count, "{text} lacks VK_KHR_draw_indirect_count; update its driver");
        if self.properties.device_type == vk::PhysicalDeviceType::CPU {
            text += ", in software: for a headset, install your graphics card's driver";
        }
        Ok(text)
    }

    fn graphics_family(&self, instance: &VulkanInstance) -> Option<u32> {
        // SAFETY: `physical` is this instance's.
        let families =
            unsafe { instance.get_physical_device_queue_family_properties(self.physical) };
        let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let index = families.iter().position(|family| family.queue_flags.contains(needed))?;
        Some(index as u32)
    }

    fn slowness(&self) -> u8 {
        match self.properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::CPU => 2,
            _ => 1,
        }
    }
}

impl UsableAdapter {
    fn can_present(&self, instance: &VulkanInstance, window: &Window) -> bool {
        // SAFETY: the surface is gone before the window or the instance can be.
        let surface = unsafe { Surface::new(instance, window) };
        surface.is_ok_and(|surface| surface.supports(self.adapter.physical, self.queue_family))
    }
}

pub fn device_name(properties: &vk::PhysicalDeviceProperties) -> String {
    properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned()
}
