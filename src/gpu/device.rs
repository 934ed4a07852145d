//! The Vulkan instance, device and queue.

use std::cell::{OnceCell, RefCell, RefMut};
use std::ffi::c_char;
use std::ops::Deref;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use ash::vk;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::Window;

use super::present::can_present;

const NO_DRIVER: &str = "no Vulkan driver was found; install your graphics card's driver \
    (on Debian or Ubuntu: mesa-vulkan-drivers)";

/// Makes the instance and the device. In a headset the OpenXR runtime does, and picks the GPU.
pub trait Creator {
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance>;
    /// The GPUs that may be used.
    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>>;
    fn device(
        &self,
        entry: &ash::Entry,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo,
    ) -> Result<vk::Device>;
}

struct Direct;

impl Creator for Direct {
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance> {
        // SAFETY: `info` borrows all that it points to.
        match unsafe { entry.create_instance(info, None) } {
            Ok(instance) => Ok(instance.handle()),
            Err(
                vk::Result::ERROR_INCOMPATIBLE_DRIVER | vk::Result::ERROR_EXTENSION_NOT_PRESENT,
            ) => Err(anyhow!(NO_DRIVER)),
            Err(error) => Err(error).context("Vulkan did not start"),
        }
    }

    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>> {
        // SAFETY: the instance is alive.
        unsafe { instance.enumerate_physical_devices() }.context(NO_DRIVER)
    }

    fn device(
        &self,
        _: &ash::Entry,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo,
    ) -> Result<vk::Device> {
        // SAFETY: `physical` is this instance's, and `info` borrows all that it points to.
        Ok(unsafe { instance.create_device(physical, info, None) }?.handle())
    }
}

pub struct Instance {
    pub entry: ash::Entry,
    raw: ash::Instance,
}

impl Deref for Instance {
    type Target = ash::Instance;

    fn deref(&self) -> &ash::Instance {
        &self.raw
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: whatever was made from the instance holds the `Gpu`, whose last field this is.
        unsafe { self.raw.destroy_instance(None) };
    }
}

pub struct Gpu {
    pub device: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub properties: vk::PhysicalDeviceProperties,
    allocator: OnceCell<RefCell<Allocator>>,
    pub instance: Instance,
}

impl Gpu {
    /// Opens the best GPU, preferring one that can show pictures in `window`.
    pub fn open(window: Option<&Window>) -> Result<Rc<Self>> {
        Self::open_with(&Direct, window)
    }

    /// Each device, or what is wrong with it.
    pub fn describe_all() -> Result<Vec<Result<String>>> {
        let instance = create_instance(&Direct, &[])?;
        let describe = |physical| {
            // SAFETY: `physical` is this instance's.
            let about = unsafe { instance.get_physical_device_properties(physical) };
            let name = about.device_name_as_c_str().unwrap_or_default().to_string_lossy();
            let [major, minor] =
                [vk::api_version_major, vk::api_version_minor].map(|part| part(about.api_version));
            let text = format!("{name}, Vulkan {major}.{minor}");
            ensure!(
                about.api_version >= vk::API_VERSION_1_3,
                "{text} is too old; update its driver for Vulkan 1.3"
            );
            let is_slow = about.device_type == vk::PhysicalDeviceType::CPU;
            Ok(text
                + if is_slow {
                    ", in software: for a headset, install your graphics card's driver"
                } else {
                    ""
                })
        };
        let devices: Vec<_> = Direct.candidates(&instance)?.into_iter().map(describe).collect();
        ensure!(!devices.is_empty(), NO_DRIVER);
        Ok(devices)
    }

    pub fn open_with(creator: &impl Creator, window: Option<&Window>) -> Result<Rc<Self>> {
        let window_extensions = match window {
            Some(window) => {
                ash_window::enumerate_required_extensions(window.display_handle()?.as_raw())?
            }
            None => &[],
        };
        let instance = create_instance(creator, window_extensions)?;
        let (physical, properties, queue_family) =
            choose(&instance, creator.candidates(&instance)?, window)?;

        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        let swapchain = [ash::khr::swapchain::NAME.as_ptr()];
        // One struct for each feature: a runtime may add its own, which the per-version structs
        // must not share a chain with.
        let mut multiview = vk::PhysicalDeviceMultiviewFeatures::default().multiview(true);
        let mut rendering =
            vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true);
        let features = vk::PhysicalDeviceFeatures::default()
            .multi_draw_indirect(true)
            .draw_indirect_first_instance(true);
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&features)
            .queue_create_infos(&queues)
            .enabled_extension_names(if window_extensions.is_empty() { &[] } else { &swapchain })
            .push_next(&mut multiview)
            .push_next(&mut rendering);
        let handle = creator
            .device(&instance.entry, &instance, physical, &info)
            .context("cannot open the GPU")?;
        // SAFETY: the device was just made from this instance, with one queue of this family.
        let (queue, device) = unsafe {
            let device = ash::Device::load(instance.fp_v1_0(), handle);
            (device.get_device_queue(queue_family, 0), device)
        };

        let gpu = Self {
            device,
            physical,
            queue,
            queue_family,
            properties,
            allocator: OnceCell::new(),
            instance,
        };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: gpu.instance.raw.clone(),
            device: gpu.device.clone(),
            physical_device: physical,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: gpu_allocator::AllocationSizes::new(64 << 20, 16 << 20),
        })?;
        gpu.allocator.get_or_init(|| RefCell::new(allocator));
        Ok(Rc::new(gpu))
    }

    pub fn name(&self) -> String {
        self.properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_software(&self) -> bool {
        self.properties.device_type == vk::PhysicalDeviceType::CPU
    }

    /// In a multiview pass, Mesa 22's software driver puts clipped triangles in the wrong eye. Mesa
    /// 25, the first with Vulkan 1.4, does not.
    pub(super) fn mixes_up_views(&self) -> bool {
        self.is_software() && self.properties.api_version < vk::make_api_version(0, 1, 4, 0)
    }

    pub(super) fn allocator(&self) -> RefMut<'_, Allocator> {
        self.allocator.get().expect("an open GPU has an allocator").borrow_mut()
    }

    /// For tearing down and resizing only. A lost device counts as idle.
    pub fn wait_until_idle(&self) {
        // SAFETY: the queue is used from this thread alone.
        let _ = unsafe { self.device.device_wait_idle() };
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.wait_until_idle();
        self.allocator.take();
        // SAFETY: every object made from the device held this `Gpu`, so all are gone.
        unsafe { self.device.destroy_device(None) };
    }
}

fn create_instance(creator: &impl Creator, extensions: &[*const c_char]) -> Result<Instance> {
    // SAFETY: the system's Vulkan loader is trusted to be one.
    let entry = unsafe { ash::Entry::load() }.map_err(|_| {
        anyhow!("no Vulkan loader was found; install your graphics card's driver (on Debian or Ubuntu: libvulkan1 and mesa-vulkan-drivers)")
    })?;
    let application = vk::ApplicationInfo::default()
        .application_name(c"Airtime")
        .api_version(vk::API_VERSION_1_3);
    let info = vk::InstanceCreateInfo::default()
        .application_info(&application)
        .enabled_extension_names(extensions);
    let handle = creator.instance(&entry, &info)?;
    // SAFETY: the instance was just made through this entry.
    let raw = unsafe { ash::Instance::load(entry.static_fn(), handle) };
    Ok(Instance { entry, raw })
}

/// The fastest kind of GPU that is new enough, with its graphics queue family.
fn choose(
    instance: &Instance,
    candidates: Vec<vk::PhysicalDevice>,
    window: Option<&Window>,
) -> Result<(vk::PhysicalDevice, vk::PhysicalDeviceProperties, u32)> {
    ensure!(!candidates.is_empty(), NO_DRIVER);
    let usable = candidates.into_iter().filter_map(|physical| {
        // SAFETY: `physical` is this instance's.
        let (properties, families) = unsafe {
            (
                instance.get_physical_device_properties(physical),
                instance.get_physical_device_queue_family_properties(physical),
            )
        };
        let family =
            families.iter().position(|f| f.queue_flags.contains(vk::QueueFlags::GRAPHICS))?;
        (properties.api_version >= vk::API_VERSION_1_3).then_some((
            physical,
            properties,
            family as u32,
        ))
    });
    let best = usable.min_by_key(|&(physical, properties, family)| {
        let rank = match properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::CPU => 2,
            _ => 1,
        };
        (window.is_some_and(|window| !can_present(instance, window, physical, family)), rank)
    });
    best.context("no graphics driver here offers Vulkan 1.3; update yours")
}

/// A Vulkan handle that is destroyed when this is dropped. Its owner must not drop it while the
/// GPU still uses it.
pub struct Owned<T: Copy> {
    gpu: Rc<Gpu>,
    handle: T,
    destroy: Destroy<T>,
}

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

impl<T: Copy> Owned<T> {
    /// `handle` must be `gpu`'s, and have no other owner.
    pub(super) fn new(gpu: &Rc<Gpu>, handle: T, destroy: Destroy<T>) -> Self {
        Self { gpu: Rc::clone(gpu), handle, destroy }
    }
}

impl<T: Copy> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the handle's one owner, and it has kept the device alive.
        unsafe { (self.destroy)(&self.gpu.device, self.handle, None) };
    }
}
