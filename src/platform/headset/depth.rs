//! The depth of each eye's picture, by which a runtime can move a late frame to where the head is.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, Handle};
use openxr as xr;

use crate::gpu::{DEPTH_FORMAT, Gpu, Image, NEAR_PLANE};

/// Its images are dropped before it.
pub struct DepthSwapchain {
    images: Vec<Image>,
    swapchain: xr::Swapchain<xr::Vulkan>,
}

impl DepthSwapchain {
    /// Like the colour swapchain. `None` if the runtime takes no depth, or not in our format.
    pub fn new(
        session: &xr::Session<xr::Vulkan>,
        gpu: &Rc<Gpu>,
        colour: &xr::SwapchainCreateInfo<xr::Vulkan>,
    ) -> Result<Option<Self>> {
        let format = DEPTH_FORMAT.as_raw() as u32;
        let is_wanted = session.instance().exts().khr_composition_layer_depth.is_some();
        if !is_wanted || !session.enumerate_swapchain_formats()?.contains(&format) {
            return Ok(None);
        }
        let usage_flags = xr::SwapchainUsageFlags::DEPTH_STENCIL_ATTACHMENT;
        let swapchain = session.create_swapchain(&xr::SwapchainCreateInfo {
            usage_flags,
            format,
            ..*colour
        })?;
        let extent = vk::Extent2D { width: colour.width, height: colour.height };
        let mut images = Vec::new();
        for handle in swapchain.enumerate_images()? {
            // SAFETY: it is one of this swapchain's images, which are dropped before it.
            images.push(unsafe {
                Image::of_headset(gpu, vk::Image::from_raw(handle), DEPTH_FORMAT, extent)
            }?);
        }
        tracing::debug!("the runtime takes depth");
        Ok(Some(Self { images, swapchain }))
    }

    pub fn acquire(&mut self) -> Result<&Image> {
        let index = self.swapchain.acquire_image()?;
        self.swapchain.wait_image(xr::Duration::INFINITE)?;
        Ok(&self.images[index as usize])
    }

    pub fn release(&mut self) -> Result<()> {
        Ok(self.swapchain.release_image()?)
    }

    /// To chain to one eye's view. Depth is reversed, so its least value is the farthest.
    pub fn info(
        &self,
        layer: u32,
        image_rect: xr::Rect2Di,
    ) -> xr::sys::CompositionLayerDepthInfoKHR {
        let swapchain = self.swapchain.as_raw();
        xr::sys::CompositionLayerDepthInfoKHR {
            ty: xr::sys::CompositionLayerDepthInfoKHR::TYPE,
            next: std::ptr::null(),
            sub_image: xr::sys::SwapchainSubImage {
                swapchain,
                image_rect,
                image_array_index: layer,
            },
            min_depth: 0.0,
            max_depth: 1.0,
            near_z: f32::INFINITY,
            far_z: NEAR_PLANE,
        }
    }
}
