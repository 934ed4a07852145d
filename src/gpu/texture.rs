//! A picture that shaders sample, copied to the GPU whenever it is replaced.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk;

use super::device::Gpu;
use super::memory::{Buffer, Image, ImageShape, Use, colour_layers};
use crate::scene::Picture;

pub struct Texture {
    pub image: Image,
    staging: Buffer,
    held: Option<Arc<Picture>>,
}

impl Texture {
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format) -> Result<Self> {
        let staging = Buffer::new(gpu, vk::BufferUsageFlags::TRANSFER_SRC, 4096)?;
        Ok(Self {
            image: image(gpu, format, vk::Extent2D { width: 1, height: 1 })?,
            staging,
            held: None,
        })
    }

    /// Records a copy of a picture in this texture's format, if it is a new one.
    pub fn upload(
        &mut self,
        gpu: &Rc<Gpu>,
        commands: vk::CommandBuffer,
        picture: &Arc<Picture>,
    ) -> Result<()> {
        if self.held.replace(Arc::clone(picture)).is_some_and(|held| Arc::ptr_eq(&held, picture)) {
            return Ok(());
        }
        let extent = vk::Extent2D { width: picture.size[0] as u32, height: picture.size[1] as u32 };
        if self.image.extent() != extent {
            self.image = image(gpu, self.image.shape.format, extent)?;
        }
        self.staging.fill(&picture.pixels)?;
        let region = vk::BufferImageCopy::default()
            .image_subresource(colour_layers(1))
            .image_extent(extent.into());
        self.image.transition(gpu, commands, Use::Discarded, Use::CopyDestination);
        // SAFETY: `commands` is recording, and the staging buffer holds every pixel.
        unsafe {
            gpu.device.cmd_copy_buffer_to_image(
                commands,
                self.staging.handle(),
                self.image.handle,
                Use::CopyDestination.layout(),
                &[region],
            )
        };
        self.image.transition(gpu, commands, Use::CopyDestination, Use::Sampled);
        Ok(())
    }
}

fn image(gpu: &Rc<Gpu>, format: vk::Format, extent: vk::Extent2D) -> Result<Image> {
    let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
    Image::new(gpu, ImageShape { format, extent, layers: 1 }, usage, vk::SampleCountFlags::TYPE_1)
}
