//! Images and their views.

use std::rc::Rc;

use anyhow::{Result, ensure};
use ash::vk;

use super::device::Gpu;
use super::memory::Memory;
use super::owned::Owned;

/// An image's format and dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageShape {
    pub format: vk::Format,
    pub extent: vk::Extent2D,
    pub layers: u32,
    pub mip_levels: u32,
    pub samples: vk::SampleCountFlags,
    /// Whether shaders see it as an array, as they may even with one layer.
    pub is_array: bool,
}

impl ImageShape {
    /// Without mipmaps or multisampling.
    pub fn new(format: vk::Format, extent: vk::Extent2D, layers: u32) -> Self {
        let samples = vk::SampleCountFlags::TYPE_1;
        Self { format, extent, layers, mip_levels: 1, samples, is_array: layers > 1 }
    }

    pub(super) fn whole_range(&self) -> vk::ImageSubresourceRange {
        let aspect = match self.format {
            vk::Format::D16_UNORM | vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        };
        vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(self.mip_levels)
            .layer_count(self.layers)
    }
}

/// A 2D image with a view of all its layers.
pub struct Image {
    view: Owned<vk::ImageView>,
    handle: vk::Image,
    shape: ImageShape,
    /// Absent where someone else owns the image.
    _storage: Option<ImageStorage>,
}

struct ImageStorage {
    _image: Owned<vk::Image>,
    _memory: Memory,
}

impl Image {
    /// Something to render into and then copy from.
    pub fn target(
        gpu: &Rc<Gpu>,
        format: vk::Format,
        extent: vk::Extent2D,
        layers: u32,
    ) -> Result<Self> {
        let limits = &gpu.properties.limits;
        let max_side = limits.max_framebuffer_width.min(limits.max_framebuffer_height);
        ensure!(
            extent.width.max(extent.height) <= max_side,
            "this GPU draws at most {max_side} pixels a side"
        );
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        Self::new(gpu, ImageShape::new(format, extent, layers), usage)
    }

    /// Wraps an image of a headset's swapchain, which has a layer for each eye.
    ///
    /// # Safety
    /// `handle` must be such an image on this GPU, and must outlive the result.
    pub unsafe fn of_headset(
        gpu: &Rc<Gpu>,
        handle: vk::Image,
        format: vk::Format,
        extent: vk::Extent2D,
    ) -> Result<Self> {
        let shape = ImageShape::new(format, extent, 2);
        let view = create_view(gpu, handle, &shape, 0)?;
        Ok(Self { view, handle, shape, _storage: None })
    }

    /// In pixels.
    pub fn extent(&self) -> vk::Extent2D {
        self.shape.extent
    }

    pub(in crate::gpu) fn new(
        gpu: &Rc<Gpu>,
        shape: ImageShape,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(shape.format)
            .extent(shape.extent.into())
            .mip_levels(shape.mip_levels)
            .array_layers(shape.layers)
            .samples(shape.samples)
            .usage(usage);
        // SAFETY: the description points to nothing.
        let image = Owned::new(gpu, unsafe { gpu.device.create_image(&info, None) }?);
        let handle = image.handle();
        let memory = Memory::bind_image(gpu, handle)?;
        let view = create_view(gpu, handle, &shape, 0)?;
        let storage = ImageStorage { _image: image, _memory: memory };
        Ok(Self { view, handle, shape, _storage: Some(storage) })
    }

    pub(in crate::gpu) fn shape(&self) -> ImageShape {
        self.shape
    }

    pub(in crate::gpu) fn view(&self) -> vk::ImageView {
        self.view.handle()
    }

    /// A view of one layer, which must not outlive the image.
    pub(in crate::gpu) fn layer_view(
        &self,
        gpu: &Rc<Gpu>,
        layer: u32,
    ) -> Result<Owned<vk::ImageView>> {
        let one_layer = ImageShape { layers: 1, is_array: false, ..self.shape };
        create_view(gpu, self.handle, &one_layer, layer)
    }

    pub(super) fn handle(&self) -> vk::Image {
        self.handle
    }
}

fn create_view(
    gpu: &Rc<Gpu>,
    image: vk::Image,
    shape: &ImageShape,
    first_layer: u32,
) -> Result<Owned<vk::ImageView>> {
    let view_type =
        if shape.is_array { vk::ImageViewType::TYPE_2D_ARRAY } else { vk::ImageViewType::TYPE_2D };
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(view_type)
        .format(shape.format)
        .subresource_range(shape.whole_range().base_array_layer(first_layer));
    // SAFETY: callers pass a live image, with its own format and layers.
    Ok(Owned::new(gpu, unsafe { gpu.device.create_image_view(&info, None) }?))
}

/// The first `count` layers of a colour image, for a copy.
pub fn colour_layers(count: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .layer_count(count)
}
