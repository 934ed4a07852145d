//! Finds the OpenXR runtime and its headset, and lets the runtime start Vulkan.

use anyhow::{Context, Result, anyhow, ensure};
use ash::vk::{self, Handle};
use openxr as xr;

use crate::gpu::Creator;

pub struct Runtime {
    pub instance: xr::Instance,
    pub system: xr::SystemId,
}

/// Left alone, the loader prints several lines where there is no runtime, and the game says
/// the same in one. Call this before any thread is started.
pub fn quieten_loader() {
    if std::env::var_os("XR_LOADER_DEBUG").is_none() {
        // SAFETY: no other thread exists yet to read the environment.
        unsafe { std::env::set_var("XR_LOADER_DEBUG", "none") };
    }
}

#[cfg(feature = "static-loader")]
pub fn loader() -> Result<xr::Entry> {
    Ok(xr::Entry::linked(&())?)
}

#[cfg(not(feature = "static-loader"))]
pub fn loader() -> Result<xr::Entry> {
    let remedy = if cfg!(windows) {
        "put openxr_loader.dll beside the program, or build it with --features static-loader"
    } else {
        "on Debian or Ubuntu it is libopenxr-loader1"
    };
    // SAFETY: the system's OpenXR loader is trusted to be one.
    unsafe { xr::Entry::load(&()) }.map_err(|_| anyhow!("no OpenXR loader is installed ({remedy})"))
}

impl Runtime {
    /// Each way of failing names the part that is missing.
    pub fn connect() -> Result<Self> {
        Self::find_headset(Self::start(&loader()?)?)
    }

    pub fn start(entry: &xr::Entry) -> Result<xr::Instance> {
        let no_runtime = |error| {
            anyhow!(
                "no OpenXR runtime is running; start SteamVR, Meta Quest Link, Monado or the like ({error})"
            )
        };
        let offered = entry.enumerate_extensions().map_err(no_runtime)?;
        ensure!(
            offered.khr_vulkan_enable2,
            "the active OpenXR runtime has no Vulkan support; choose one that has, such as SteamVR"
        );
        let mut extensions = xr::ExtensionSet::default();
        extensions.khr_vulkan_enable2 = true;
        extensions.khr_visibility_mask = offered.khr_visibility_mask;
        // SteamVR has refused version 1.1.
        let application = xr::ApplicationInfo {
            application_name: "Airtime",
            api_version: xr::Version::new(1, 0, 0),
            ..Default::default()
        };
        entry.create_instance(&application, &extensions, &[], &()).map_err(no_runtime)
    }

    pub fn find_headset(instance: xr::Instance) -> Result<Self> {
        let system = instance
            .system(xr::FormFactor::HEAD_MOUNTED_DISPLAY)
            .map_err(|error| anyhow!("no headset is connected to the OpenXR runtime; plug it in or start its link, and wake it ({error})"))?;

        // This must be asked before a session is made. Its maximum only means "tested up to".
        let least = instance.graphics_requirements::<xr::Vulkan>(system)?.min_api_version_supported;
        ensure!(
            (least.major(), least.minor()) <= (1, 3),
            "the OpenXR runtime needs Vulkan {least}, and Airtime uses 1.3"
        );
        Ok(Self { instance, system })
    }
}

fn proc_address(entry: &ash::Entry) -> xr::sys::platform::VkGetInstanceProcAddr {
    // SAFETY: the two crates declare the same C function, each with its own handle types.
    unsafe { std::mem::transmute(entry.static_fn().get_instance_proc_addr) }
}

impl Creator for Runtime {
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance> {
        // SAFETY: `info` is a valid description, and outlives the call.
        let made = unsafe {
            self.instance.create_vulkan_instance(
                self.system,
                proc_address(entry),
                std::ptr::from_ref(info).cast(),
            )
        };
        let handle = made?
            .map_err(vk::Result::from_raw)
            .context("no Vulkan driver that the headset can use was found")?;
        Ok(vk::Instance::from_raw(handle as u64))
    }

    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>> {
        // SAFETY: the runtime made this instance.
        let handle = unsafe {
            self.instance.vulkan_graphics_device(self.system, instance.handle().as_raw() as _)
        }?;
        Ok(vec![vk::PhysicalDevice::from_raw(handle as u64)])
    }

    fn device(
        &self,
        entry: &ash::Entry,
        _: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo,
    ) -> Result<vk::Device> {
        let info = std::ptr::from_ref(info).cast();
        // SAFETY: the runtime chose this GPU, and `info` is valid and outlives the call.
        let made = unsafe {
            self.instance.create_vulkan_device(
                self.system,
                proc_address(entry),
                physical.as_raw() as _,
                info,
            )
        };
        Ok(vk::Device::from_raw(made?.map_err(vk::Result::from_raw)? as u64))
    }
}
