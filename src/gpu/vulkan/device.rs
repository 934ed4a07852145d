//! An open GPU: the device, its one queue and its memory allocator.

use std::cell::{OnceCell, RefCell, RefMut};
use std::ffi::c_char;
use std::rc::Rc;

use anyhow::{Context, Result};
use ash::vk;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use gpu_allocator::{AllocationSizes, AllocatorDebugSettings};
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::Window;

use super::adapter::{Adapter, DRAW_COUNT, UsableAdapter, device_name};
use super::creator::{DirectCreator, VulkanCreator};
use super::instance::VulkanInstance;

/// The allocator takes memory from the driver in blocks of these sizes.
const DEVICE_BLOCK_BYTES: u64 = 64 << 20;
const HOST_BLOCK_BYTES: u64 = 16 << 20;

/// Every object that is made from it holds it, so it is the last to go.
pub struct Gpu {
    pub device: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub properties: vk::PhysicalDeviceProperties,
    /// Empty only while the GPU opens and closes.
    allocator: OnceCell<RefCell<Allocator>>,
    pub instance: VulkanInstance,
}

impl Gpu {
    /// Opens the best GPU, preferring one that can show pictures in `window`.
    pub fn open(window: Option<&Window>) -> Result<Rc<Self>> {
        Self::open_with(&DirectCreator, window)
    }

    /// As [`Gpu::open`], by way of `creator`.
    pub fn open_with(creator: &impl VulkanCreator, window: Option<&Window>) -> Result<Rc<Self>> {
        let mut instance_extensions: &[*const c_char] = &[];
        let mut device_extensions = vec![DRAW_COUNT.as_ptr()];
        if let Some(window) = window {
            let display = window.display_handle()?.as_raw();
            instance_extensions = ash_window::enumerate_required_extensions(display)?;
            device_extensions.push(ash::khr::swapchain::NAME.as_ptr());
        }
        let instance = VulkanInstance::new(creator, instance_extensions)?;
        let chosen = Adapter::choose(creator, &instance, window)?;
        let device = create_device(creator, &instance, &chosen, &device_extensions)?;
        let gpu = Self {
            // SAFETY: the device was just made with one queue of this family.
            queue: unsafe { device.get_device_queue(chosen.queue_family, 0) },
            device,
            physical: chosen.adapter.physical,
            queue_family: chosen.queue_family,
            properties: chosen.adapter.properties,
            allocator: OnceCell::new(),
            instance,
        };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: ash::Instance::clone(&gpu.instance),
            device: gpu.device.clone(),
            physical_device: gpu.physical,
            debug_settings: AllocatorDebugSettings::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(DEVICE_BLOCK_BYTES, HOST_BLOCK_BYTES),
        })?;
        gpu.allocator.get_or_init(|| RefCell::new(allocator));
        Ok(Rc::new(gpu))
    }

    /// Each GPU's name and version, or what is wrong with it.
    pub fn describe_all() -> Result<Vec<Result<String>>> {
        let instance = VulkanInstance::new(&DirectCreator, &[])?;
        let adapters = Adapter::all(&DirectCreator, &instance)?;
        Ok(adapters.iter().map(Adapter::describe).collect())
    }

    /// As its driver gives it.
    pub fn name(&self) -> String {
        device_name(&self.properties)
    }

    /// Whether it is really the CPU.
    pub fn is_software(&self) -> bool {
        self.properties.device_type == vk::PhysicalDeviceType::CPU
    }

    /// For tearing down and resizing only. A lost device counts as idle.
    pub fn wait_until_idle(&self) {
        // SAFETY: the queue is used from this thread alone.
        let _ = unsafe { self.device.device_wait_idle() };
    }

    /// In a multiview pass, Mesa 22's software driver puts clipped triangles in the wrong eye. Mesa
    /// 25, the first with Vulkan 1.4, does not.
    pub(in crate::gpu) fn mixes_up_views(&self) -> bool {
        self.is_software() && self.properties.api_version < vk::make_api_version(0, 1, 4, 0)
    }

    pub(in crate::gpu) fn allocator(&self) -> RefMut<'_, Allocator> {
        self.allocator.get().expect("an open GPU has an allocator").borrow_mut()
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

fn create_device(
    creator: &impl VulkanCreator,
    instance: &VulkanInstance,
    chosen: &UsableAdapter,
    extensions: &[*const c_char],
) -> Result<ash::Device> {
    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(chosen.queue_family)
        .queue_priorities(&[1.0])];
    let features = vk::PhysicalDeviceFeatures::default()
        .multi_draw_indirect(true)
        .draw_indirect_first_instance(true);
    // One struct for each feature: a runtime may add its own, which the per-version structs must
    // not share a chain with.
    let mut multiview = vk::PhysicalDeviceMultiviewFeatures::default().multiview(true);
    let mut dynamic_rendering =
        vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true);
    let info = vk::DeviceCreateInfo::default()
        .enabled_features(&features)
        .queue_create_infos(&queues)
        .enabled_extension_names(extensions)
        .push_next(&mut multiview)
        .push_next(&mut dynamic_rendering);
    let handle = creator
        .device(&instance.entry, instance, chosen.adapter.physical, &info)
        .context("cannot open the GPU")?;
    // SAFETY: the device was just made from this instance.
    Ok(unsafe { ash::Device::load(instance.fp_v1_0(), handle) })
}
