//! Finds the OpenXR runtime and its headset, and lets the runtime start Vulkan.

use anyhow::{Context, Result, anyhow, ensure};
use ash::vk::{self, Handle};
use openxr as xr;

use crate::gpu::VulkanCreator;

/// SteamVR has refused version 1.1.
const OPENXR_VERSION: xr::Version = xr::Version::new(1, 0, 0);
const VULKAN_VERSION: xr::Version = xr::Version::new(1, 3, 0);
const NO_RUNTIME: &str =
    "no OpenXR runtime is running; start SteamVR, Meta Quest Link, Monado or the like";
const NO_HEADSET: &str =
    "no headset is connected to the OpenXR runtime; plug it in or start its link, and wake it";

/// Left alone, the loader prints several lines where there is no runtime, and the game says
/// the same in one. Call this before any thread is started.
pub fn quieten_openxr_loader() {
    if std::env::var_os("XR_LOADER_DEBUG").is_none() {
        // SAFETY: no other thread exists yet to read the environment.
        unsafe { std::env::set_var("XR_LOADER_DEBUG", "none") };
    }
}

/// The OpenXR loader that is linked into the program.
#[cfg(feature = "static-loader")]
pub fn load_openxr() -> Result<xr::Entry> {
    Ok(xr::Entry::linked(&())?)
}

/// The system's OpenXR loader.
#[cfg(not(feature = "static-loader"))]
pub fn load_openxr() -> Result<xr::Entry> {
    let remedy = if cfg!(windows) {
        "put openxr_loader.dll beside the program, or build it with --features static-loader"
    } else {
        "on Debian or Ubuntu it is libopenxr-loader1"
    };
    // SAFETY: the system's OpenXR loader is trusted to be one.
    let entry = unsafe { xr::Entry::load(&()) };
    entry.map_err(|_| anyhow!("no OpenXR loader is installed ({remedy})"))
}

/// A running OpenXR runtime that has a headset.
pub struct XrRuntime {
    pub instance: xr::Instance,
    pub system: xr::SystemId,
}

impl XrRuntime {
    /// Each way of failing names the part that is missing.
    pub fn connect() -> Result<Self> {
        let entry = load_openxr()?;
        let instance = Self::create_instance(&entry)?;
        Self::find_headset(instance)
    }

    /// An instance of the active runtime, with the extensions that the game uses.
    pub fn create_instance(entry: &xr::Entry) -> Result<xr::Instance> {
        let no_runtime = |error| anyhow!("{NO_RUNTIME} ({error})");
        let offered = entry.enumerate_extensions().map_err(no_runtime)?;
        ensure!(
            offered.khr_vulkan_enable2,
            "the active OpenXR runtime has no Vulkan support; choose one that has, such as SteamVR"
        );
        let mut extensions = xr::ExtensionSet::default();
        extensions.khr_vulkan_enable2 = true;
        extensions.khr_visibility_mask = offered.khr_visibility_mask;
        extensions.khr_composition_layer_depth = offered.khr_composition_layer_depth;
        extensions.ext_hand_tracking = offered.ext_hand_tracking;
        extensions.ext_hand_interaction = offered.ext_hand_interaction;
        let application = xr::ApplicationInfo {
            application_name: "Airtime",
            api_version: OPENXR_VERSION,
            ..Default::default()
        };
        entry.create_instance(&application, &extensions, &[], &()).map_err(no_runtime)
    }

    /// Fails if the runtime has no headset, or needs a newer Vulkan than the game uses.
    pub fn find_headset(instance: xr::Instance) -> Result<Self> {
        let system = instance
            .system(xr::FormFactor::HEAD_MOUNTED_DISPLAY)
            .map_err(|error| anyhow!("{NO_HEADSET} ({error})"))?;

        // This must be asked before a session is made. Its maximum only means "tested up to".
        let requirements = instance.graphics_requirements::<xr::Vulkan>(system)?;
        let needed = requirements.min_api_version_supported;
        let needed_without_patch = xr::Version::new(needed.major(), needed.minor(), 0);
        ensure!(
            needed_without_patch <= VULKAN_VERSION,
            "the OpenXR runtime needs Vulkan {needed}, and Airtime uses {}.{}",
            VULKAN_VERSION.major(),
            VULKAN_VERSION.minor()
        );
        Ok(Self { instance, system })
    }
}

/// The runtime adds the extensions that it needs, and picks the GPU that the headset is on.
impl VulkanCreator for XrRuntime {
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance> {
        let info = std::ptr::from_ref(info).cast();
        // SAFETY: `info` is a valid description, and outlives the call.
        let vulkan_result = unsafe {
            self.instance.create_vulkan_instance(self.system, get_instance_proc_addr(entry), info)
        }?;
        let handle = vulkan_result
            .map_err(vk::Result::from_raw)
            .context("no Vulkan driver that the headset can use was found")?;
        Ok(vk::Instance::from_raw(handle as u64))
    }

    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>> {
        let instance = instance.handle().as_raw() as _;
        // SAFETY: the runtime made this instance.
        let handle = unsafe { self.instance.vulkan_graphics_device(self.system, instance) }?;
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
        let vulkan_result = unsafe {
            self.instance.create_vulkan_device(
                self.system,
                get_instance_proc_addr(entry),
                physical.as_raw() as _,
                info,
            )
        }?;
        let handle = vulkan_result.map_err(vk::Result::from_raw)?;
        Ok(vk::Device::from_raw(handle as u64))
    }
}

fn get_instance_proc_addr(entry: &ash::Entry) -> xr::sys::platform::VkGetInstanceProcAddr {
    // SAFETY: the two crates declare the same C function, each with its own handle types.
    unsafe { std::mem::transmute(entry.static_fn().get_instance_proc_addr) }
}
