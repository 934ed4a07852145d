//! A GPU under Khronos's validation layer, whose objections fail the test.

use std::ffi::c_void;
use std::rc::Rc;
use std::sync::Mutex;

use anyhow::{Context, Result};
use ash::ext::{debug_utils, validation_features};
use ash::vk;

use crate::gpu::vulkan::{DirectCreator, Gpu, VulkanCreator};

type Errors = Mutex<Vec<String>>;

/// It checks for errors as it is dropped, so drop all else that holds the GPU first.
pub struct ValidatedGpu {
    pub gpu: Rc<Gpu>,
    functions: debug_utils::Instance,
    messenger: vk::DebugUtilsMessengerEXT,
    errors: Box<Errors>,
}

impl ValidatedGpu {
    pub fn open() -> Self {
        let gpu = Gpu::open_with(&ValidatingCreator, None).unwrap();
        let errors = Box::<Errors>::default();
        let functions = debug_utils::Instance::new(&gpu.instance.entry, &gpu.instance);
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(vk::DebugUtilsMessageSeverityFlagsEXT::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(note_error))
            .user_data(std::ptr::from_ref::<Errors>(&errors).cast_mut().cast());
        // SAFETY: the errors are boxed, and outlive the messenger.
        let messenger = unsafe { functions.create_debug_utils_messenger(&info, None) }.unwrap();
        Self { gpu, functions, messenger, errors }
    }
}

impl Drop for ValidatedGpu {
    fn drop(&mut self) {
        // SAFETY: the instance is alive, and nothing else has the messenger.
        unsafe { self.functions.destroy_debug_utils_messenger(self.messenger, None) };
        if !std::thread::panicking() {
            assert_eq!(*self.errors.lock().unwrap(), Vec::<String>::new());
        }
    }
}

unsafe extern "system" fn note_error(
    _severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    errors: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes its own valid data, and the pointer that `open` gave it.
    unsafe {
        let message = (*data).message_as_c_str().unwrap_or_default();
        let errors = &*errors.cast::<Errors>();
        errors.lock().unwrap().push(message.to_string_lossy().into_owned());
    }
    vk::FALSE
}

struct ValidatingCreator;

impl VulkanCreator for ValidatingCreator {
    fn instance(&self, entry: &ash::Entry, info: &vk::InstanceCreateInfo) -> Result<vk::Instance> {
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let extensions = [debug_utils::NAME.as_ptr(), validation_features::NAME.as_ptr()];
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&[
            vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION,
        ]);
        let info = info
            .enabled_layer_names(&layers)
            .enabled_extension_names(&extensions)
            .push_next(&mut features);
        DirectCreator.instance(entry, &info).context("these tests need vulkan-validationlayers")
    }

    fn candidates(&self, instance: &ash::Instance) -> Result<Vec<vk::PhysicalDevice>> {
        DirectCreator.candidates(instance)
    }

    fn device(
        &self,
        entry: &ash::Entry,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo,
    ) -> Result<vk::Device> {
        DirectCreator.device(entry, instance, physical, info)
    }
}
