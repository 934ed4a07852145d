//! Who makes the Vulkan instance and device.

use anyhow::{Context, Result, bail};
use ash::vk;

pub const NO_DRIVER: &str = "no Vulkan driver was found; install your graphics card's driver \
    (on Debian or Ubuntu: mesa-vulkan-drivers)";

/// Makes the instance and the device. In a headset the OpenXR runtime does, and picks the GPU.
pub trait VulkanCreator {
    /// As `vkCreateInstance`.
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance>;

    /// The GPUs that may be used.
    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>>;

    /// As `vkCreateDevice`.
    fn device(
        &self,
        entry: &ash::Entry,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo,
    ) -> Result<vk::Device>;
}

/// Asks Vulkan itself.
pub struct DirectCreator;

impl VulkanCreator for DirectCreator {
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance> {
        // SAFETY: `info` borrows all that it points to.
        match unsafe { entry.create_instance(info, None) } {
            Ok(instance) => Ok(instance.handle()),
            Err(
                vk::Result::ERROR_INCOMPATIBLE_DRIVER | vk::Result::ERROR_EXTENSION_NOT_PRESENT,
            ) => bail!(NO_DRIVER),
            Err(error) => Err(error).context("Vulkan did not start"),
        }
    }

    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>> {
        // SAFETY: the instance is alive.
        unsafe { instance.enumerate_physical_devices() }.context(NO_DRIVER)
    }

    fn device(
        &self,
        _entry: &ash::Entry,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo,
    ) -> Result<vk::Device> {
        // SAFETY: `physical` is this instance's, and `info` borrows all that it points to.
        let device = unsafe { instance.create_device(physical, info, None) }?;
        Ok(device.handle())
    }
}
