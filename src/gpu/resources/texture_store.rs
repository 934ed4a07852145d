//! Every texture as a layer of one array texture, indexed by slot. Unlike an array of textures,
//! that needs no descriptor indexing, which Debian 12's software driver lacks.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage};

use crate::assets::{SlotId, Slots, Texture, TextureId};
use crate::gpu::vulkan::{
    Buffer, CommandBuffer, Gpu, Image, ImageShape, ImageState, colour_layers,
};

const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;

pub struct TextureStore {
    /// Until there is a texture, this is one texel that nothing samples.
    pub image: Image,
    /// How many textures the image has room for.
    capacity: u32,
    uploaded: Slots<TextureId, Arc<Texture>>,
}

impl TextureStore {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { image: create_array(gpu, 1, 1)?, capacity: 0, uploaded: Slots::default() })
    }

    /// Records the upload of those that are new, and gives their bytes.
    pub fn update(
        &mut self,
        commands: &mut CommandBuffer,
        textures: &Slots<TextureId, Arc<Texture>>,
    ) -> Result<usize> {
        let mut bytes = Vec::new();
        let mut regions = Vec::new();
        for (id, texture) in textures.difference(&self.uploaded) {
            for (mip, texels) in (0..).zip(texture.mips()) {
                let layer = colour_layers(1).base_array_layer(id.slot() as u32).mip_level(mip);
                let region = vk::BufferImageCopy::default()
                    .buffer_offset(bytes.len() as u64)
                    .image_subresource(layer)
                    .image_extent(mip_extent(mip));
                regions.push(region);
                bytes.extend_from_slice(bytemuck::cast_slice::<_, u8>(texels));
            }
        }
        self.uploaded = textures.clone();
        if regions.is_empty() {
            return Ok(0);
        }

        let needed = textures.slot_count() as u32;
        let state = if needed > self.capacity {
            self.grow(commands, needed.next_power_of_two())?;
            ImageState::CopyDestination
        } else {
            ImageState::Sampled
        };
        let staging =
            Buffer::with_contents(commands.gpu(), vk::BufferUsageFlags::TRANSFER_SRC, &bytes)?;
        commands.transition(&self.image, state, ImageState::CopyDestination);
        commands.copy_buffer_to_image(&staging, &self.image, &regions);
        commands.transition(&self.image, ImageState::CopyDestination, ImageState::Sampled);
        commands.retire(staging);
        Ok(bytes.len())
    }

    /// Moves the layers to a larger array, which is left as a copy destination. Frames in flight
    /// go on sampling the old one.
    fn grow(&mut self, commands: &mut CommandBuffer, capacity: u32) -> Result<()> {
        let larger = create_array(commands.gpu(), Texture::SIZE, capacity)?;
        let old = std::mem::replace(&mut self.image, larger);
        commands.transition(&self.image, ImageState::Undefined, ImageState::CopyDestination);
        if self.capacity > 0 {
            let region = |mip| {
                let layers = colour_layers(self.capacity).mip_level(mip);
                vk::ImageCopy::default()
                    .src_subresource(layers)
                    .dst_subresource(layers)
                    .extent(mip_extent(mip))
            };
            let regions: Vec<_> = (0..Texture::MIP_LEVELS).map(region).collect();
            commands.transition(&old, ImageState::Sampled, ImageState::CopySource);
            commands.copy_image(&old, &self.image, &regions);
        }
        commands.retire(old);
        self.capacity = capacity;
        Ok(())
    }
}

fn mip_extent(mip: u32) -> vk::Extent3D {
    let side = Texture::SIZE >> mip;
    vk::Extent3D { width: side, height: side, depth: 1 }
}

fn create_array(gpu: &Rc<Gpu>, side: u32, layers: u32) -> Result<Image> {
    let extent = vk::Extent2D { width: side, height: side };
    let shape = ImageShape {
        mip_levels: side.ilog2() + 1,
        is_array: true,
        ..ImageShape::new(FORMAT, extent, layers)
    };
    Image::new(gpu, shape, Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST)
}
