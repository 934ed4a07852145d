//! The Vulkan loader and instance.

use std::ffi::c_char;
use std::ops::Deref;

use anyhow::{Result, anyhow};
use ash::vk;

use super::creator::VulkanCreator;

/// The oldest that will do: it has dynamic rendering.
pub const API_VERSION: u32 = vk::API_VERSION_1_3;

const NO_LOADER: &str = "no Vulkan loader was found; install your graphics card's driver \
    (on Debian or Ubuntu: libvulkan1 and mesa-vulkan-drivers)";

/// An instance, with the loader that it came from.
pub struct VulkanInstance {
    pub entry: ash::Entry,
    raw: ash::Instance,
}

impl VulkanInstance {
    pub(super) fn new(creator: &impl VulkanCreator, extensions: &[*const c_char]) -> Result<Self> {
        // SAFETY: the system's Vulkan loader is trusted to be one.
        let entry = unsafe { ash::Entry::load() }.map_err(|_| anyhow!(NO_LOADER))?;
        let application =
            vk::ApplicationInfo::default().application_name(c"Airtime").api_version(API_VERSION);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_extension_names(extensions);
        let handle = creator.instance(&entry, &info)?;
        // SAFETY: the instance was just made through this entry.
        let raw = unsafe { ash::Instance::load(entry.static_fn(), handle) };
        Ok(Self { entry, raw })
    }
}

impl Deref for VulkanInstance {
    type Target = ash::Instance;

    fn deref(&self) -> &ash::Instance {
        &self.raw
    }
}

impl Drop for VulkanInstance {
    fn drop(&mut self) {
        // SAFETY: whatever was made from the instance holds the `Gpu`, whose last field this is.
        unsafe { self.raw.destroy_instance(None) };
    }
}
