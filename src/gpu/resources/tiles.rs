//! Data that a scene holds as tiles. A tile is replaced, never changed, so its address tells
//! whether it is new. Both types here belong to one frame, and change only while that is idle.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk;

use crate::gpu::vulkan::{
    Buffer, CommandBuffer, Gpu, Image, ImageShape, ImageState, colour_layers,
};
use crate::scene::{Bitmap, GroundTile, GroundVertex};

/// The vertices of every tile of ground, one tile after another.
pub struct GroundBuffer {
    pub vertices: Buffer,
    /// The same for every tile.
    pub indices: Buffer,
    uploaded: Vec<Arc<GroundTile>>,
}

impl GroundBuffer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let vertices = Buffer::new(gpu, vk::BufferUsageFlags::VERTEX_BUFFER, 0)?;
        let pattern = &GroundTile::pattern().indices;
        let indices = Buffer::with_contents(gpu, vk::BufferUsageFlags::INDEX_BUFFER, pattern)?;
        Ok(Self { vertices, indices, uploaded: Vec::new() })
    }

    /// Writes the tiles that are new, and gives their bytes.
    pub fn update(&mut self, tiles: &[Arc<GroundTile>]) -> Result<usize> {
        self.vertices.reserve::<GroundVertex>(tiles.len() * GroundTile::VERTICES)?;
        let mut bytes = 0;
        for (index, tile) in new_tiles(tiles, &self.uploaded) {
            self.vertices.write(index * GroundTile::VERTICES, tile.vertices.iter().copied());
            bytes += size_of_val(tile.vertices.as_slice());
        }
        if bytes > 0 {
            catch_up(&mut self.uploaded, tiles);
        }
        Ok(bytes)
    }
}

/// An image that shaders sample, made of a square of equal tiles.
pub struct TiledImage {
    pub image: Image,
    staging: Buffer,
    uploaded: Vec<Arc<Bitmap>>,
    /// Kept only for its memory.
    regions: Vec<vk::BufferImageCopy>,
}

impl TiledImage {
    pub fn new(gpu: &Rc<Gpu>, format: vk::Format) -> Result<Self> {
        Ok(Self {
            image: create_image(gpu, format, vk::Extent2D { width: 1, height: 1 })?,
            staging: Buffer::new(gpu, vk::BufferUsageFlags::TRANSFER_SRC, 0)?,
            uploaded: Vec::new(),
            regions: Vec::new(),
        })
    }

    /// Records copies of the tiles that are new, and gives their bytes. There must be a tile.
    pub fn update(&mut self, commands: &CommandBuffer, tiles: &[Arc<Bitmap>]) -> Result<usize> {
        let tiles_per_row = tiles.len().isqrt() as u32;
        let [width, height] = tiles[0].size.map(|side| side as u32);
        let extent = vk::Extent2D { width: width * tiles_per_row, height: height * tiles_per_row };
        if self.image.extent() != extent {
            self.image = create_image(commands.gpu(), self.image.shape().format, extent)?;
            self.uploaded.clear();
        }

        let tile_bytes = tiles[0].pixels.len();
        self.staging.reserve::<u8>(tile_bytes * tiles.len())?;
        self.regions.clear();
        for (index, tile) in new_tiles(tiles, &self.uploaded) {
            let offset = index * tile_bytes;
            self.staging.bytes()[offset..offset + tile_bytes].copy_from_slice(&tile.pixels);
            let x = index as u32 % tiles_per_row * width;
            let y = index as u32 / tiles_per_row * height;
            let region = vk::BufferImageCopy::default()
                .buffer_offset(offset as u64)
                .image_subresource(colour_layers(1))
                .image_offset(vk::Offset3D { x: x as i32, y: y as i32, z: 0 })
                .image_extent(vk::Extent3D { width, height, depth: 1 });
            self.regions.push(region);
        }
        if self.regions.is_empty() {
            return Ok(0);
        }

        let is_first = self.uploaded.is_empty();
        catch_up(&mut self.uploaded, tiles);
        let state = if is_first { ImageState::Undefined } else { ImageState::Sampled };
        commands.transition(&self.image, state, ImageState::CopyDestination);
        commands.copy_buffer_to_image(&self.staging, &self.image, &self.regions);
        commands.transition(&self.image, ImageState::CopyDestination, ImageState::Sampled);
        Ok(self.regions.len() * tile_bytes)
    }
}

/// The tiles that have not been uploaded, with their numbers.
pub(super) fn new_tiles<'a, T>(
    tiles: &'a [Arc<T>],
    uploaded: &[Arc<T>],
) -> impl Iterator<Item = (usize, &'a Arc<T>)> {
    tiles.iter().enumerate().filter(|(index, tile)| {
        uploaded.get(*index).is_none_or(|uploaded| !Arc::ptr_eq(uploaded, tile))
    })
}

/// Makes them equal. It touches only the new tiles, since each that it does is a cache miss.
fn catch_up<T>(uploaded: &mut Vec<Arc<T>>, tiles: &[Arc<T>]) {
    uploaded.truncate(tiles.len());
    for (own, tile) in uploaded.iter_mut().zip(tiles) {
        if !Arc::ptr_eq(own, tile) {
            *own = Arc::clone(tile);
        }
    }
    uploaded.extend_from_slice(&tiles[uploaded.len()..]);
}

fn create_image(gpu: &Rc<Gpu>, format: vk::Format, extent: vk::Extent2D) -> Result<Image> {
    let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
    Image::new(gpu, ImageShape::new(format, extent, 1), usage)
}
