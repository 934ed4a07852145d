//! Rendering into memory.

use anyhow::Result;
use ash::vk;

use super::memory::{Buffer, Image, Use, colour_layers};
use super::{Delivery, Gpu, Renderer};
use crate::scene::{Eye, Quality, Scene};

/// Draws a scene once. The result is rows of sRGB and alpha, with the eyes side by side, each
/// `size` pixels.
pub fn take_picture(scene: &Scene, eyes: &[Eye], [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    let gpu = Gpu::open(None)?;
    let (format, layers) = (vk::Format::R8G8B8A8_SRGB, eyes.len() as u32);
    let target = Image::target(&gpu, format, vk::Extent2D { width, height }, layers)?;
    let (row, rows) = (width as usize * 4, height as usize);
    let mut buffer =
        Buffer::new(&gpu, vk::BufferUsageFlags::TRANSFER_DST, row * rows * eyes.len())?;
    // Dropping the renderer waits for the GPU.
    Renderer::new(&gpu, format, layers, Quality::High)?.render(
        scene,
        eyes,
        &target,
        Delivery::Memory(&buffer),
    )?;

    let layered = &*buffer.bytes();
    let side_by_side = (0..rows)
        .flat_map(|y| (0..eyes.len()).map(move |eye| &layered[(eye * rows + y) * row..][..row]));
    Ok(side_by_side.collect::<Vec<_>>().concat())
}

/// Records a copy of every layer of `image`, a copy source, into a buffer that can hold them.
pub(super) fn copy_to_buffer(
    gpu: &Gpu,
    commands: vk::CommandBuffer,
    image: &Image,
    buffer: &Buffer,
) {
    let region = vk::BufferImageCopy::default()
        .image_subresource(colour_layers(image.shape.layers))
        .image_extent(image.extent().into());
    let readable = vk::MemoryBarrier::default()
        .src_access_mask(vk::AccessFlags::TRANSFER_WRITE)
        .dst_access_mask(vk::AccessFlags::HOST_READ);
    let (from, to) = (vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
    // SAFETY: `commands` is recording, and `take_picture` keeps both alive until it has run.
    unsafe {
        gpu.device.cmd_copy_image_to_buffer(
            commands,
            image.handle,
            Use::CopySource.layout(),
            buffer.handle(),
            &[region],
        );
        gpu.device.cmd_pipeline_barrier(
            commands,
            from,
            to,
            vk::DependencyFlags::empty(),
            &[readable],
            &[],
            &[],
        );
    }
}
