//! A picture that shaders sample, copied to the GPU in tiles as they are replaced.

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
    held: Vec<Arc<Picture>>,
    regions: Vec<vk::BufferImageCopy>,
}

impl Texture {
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format) -> Result<Self> {
        let staging = Buffer::new(gpu, vk::BufferUsageFlags::TRANSFER_SRC, 4096)?;
        let image = image(gpu, format, vk::Extent2D { width: 1, height: 1 })?;
        Ok(Self { image, staging, held: Vec::new(), regions: Vec::new() })
    }

    /// Records copies of those of a square of equal tiles that are new, and gives their bytes.
    pub fn upload(
        &mut self,
        gpu: &Rc<Gpu>,
        commands: vk::CommandBuffer,
        tiles: &[Arc<Picture>],
    ) -> Result<usize> {
        let (across, [width, height]) =
            (tiles.len().isqrt(), tiles[0].size.map(|side| side as u32));
        let whole = vk::Extent2D { width: width * across as u32, height: height * across as u32 };
        if self.image.extent() != whole {
            (self.image, self.held) = (image(gpu, self.image.shape.format, whole)?, Vec::new());
        }
        let bytes = tiles[0].pixels.len();
        self.staging.reserve(bytes * tiles.len())?;
        let regions = &mut self.regions;
        regions.clear();
        for (index, tile) in new_tiles(&self.held, tiles) {
            let [x, y] = [index % across, index / across].map(|place| place as i32);
            self.staging.bytes()[index * bytes..][..bytes].copy_from_slice(&tile.pixels);
            regions.push(
                vk::BufferImageCopy::default()
                    .buffer_offset((index * bytes) as u64)
                    .image_subresource(colour_layers(1))
                    .image_offset(vk::Offset3D { x: x * width as i32, y: y * height as i32, z: 0 })
                    .image_extent(vk::Extent2D { width, height }.into()),
            );
        }
        if regions.is_empty() {
            return Ok(0);
        }
        let before = if self.held.is_empty() { Use::Discarded } else { Use::Sampled };
        self.image.transition(gpu, commands, before, Use::CopyDestination);
        let (from, to, layout) =
            (self.staging.handle(), self.image.handle, Use::CopyDestination.layout());
        // SAFETY: `commands` is recording, and each region lies inside both the buffer and the image.
        unsafe { gpu.device.cmd_copy_buffer_to_image(commands, from, to, layout, regions) };
        self.image.transition(gpu, commands, Use::CopyDestination, Use::Sampled);
        tiles.clone_into(&mut self.held);
        Ok(regions.len() * bytes)
    }
}

/// The tiles that are not the ones held, with their numbers.
pub fn new_tiles<'a, T>(
    held: &[Arc<T>],
    tiles: &'a [Arc<T>],
) -> impl Iterator<Item = (usize, &'a Arc<T>)> {
    tiles
        .iter()
        .enumerate()
        .filter(|(index, tile)| !held.get(*index).is_some_and(|held| Arc::ptr_eq(held, tile)))
}

fn image(gpu: &Rc<Gpu>, format: vk::Format, extent: vk::Extent2D) -> Result<Image> {
    let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
    Image::new(gpu, ImageShape { format, extent, layers: 1 }, usage, vk::SampleCountFlags::TYPE_1)
}
