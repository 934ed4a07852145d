//! Handles that destroy themselves.

use std::rc::Rc;

use ash::vk;

use super::device::Gpu;

/// A kind of handle that a device destroys.
pub trait DeviceObject: Copy {
    /// # Safety
    /// The handle must be this device's, and must not be used again.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! device_objects {
    ($($handle:ident => $destroy:ident,)*) => {$(
        impl DeviceObject for vk::$handle {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: as the caller promises.
                unsafe { device.$destroy(self, None) }
            }
        }
    )*};
}

device_objects! {
    Buffer => destroy_buffer,
    CommandPool => destroy_command_pool,
    DescriptorPool => destroy_descriptor_pool,
    DescriptorSetLayout => destroy_descriptor_set_layout,
    Fence => destroy_fence,
    Image => destroy_image,
    ImageView => destroy_image_view,
    Pipeline => destroy_pipeline,
    PipelineLayout => destroy_pipeline_layout,
    QueryPool => destroy_query_pool,
    Sampler => destroy_sampler,
    Semaphore => destroy_semaphore,
    ShaderModule => destroy_shader_module,
}

/// A handle that is destroyed when this is dropped, which must not be while the GPU still uses it.
pub struct Owned<T: DeviceObject> {
    gpu: Rc<Gpu>,
    handle: T,
}

impl<T: DeviceObject> Owned<T> {
    /// `handle` must be `gpu`'s, and have no other owner.
    pub(super) fn new(gpu: &Rc<Gpu>, handle: T) -> Self {
        Self { gpu: Rc::clone(gpu), handle }
    }

    pub fn handle(&self) -> T {
        self.handle
    }
}

impl<T: DeviceObject> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the handle's one owner, and it has kept the device alive.
        unsafe { self.handle.destroy(&self.gpu.device) };
    }
}
