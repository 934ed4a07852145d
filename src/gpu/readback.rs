//! Brings a finished picture back to the CPU.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;

use super::vulkan::{BarrierScope, Buffer, CommandBuffer, Gpu, Image, ImageState, colour_layers};

const BYTES_PER_PIXEL: usize = 4;

/// Room for a copy of every layer of one target.
pub struct Readback {
    buffer: Buffer,
    row_bytes: usize,
    rows: usize,
    layers: usize,
}

impl Readback {
    pub fn new(gpu: &Rc<Gpu>, target: &Image) -> Result<Self> {
        let row_bytes = target.extent().width as usize * BYTES_PER_PIXEL;
        let rows = target.extent().height as usize;
        let layers = target.shape().layers as usize;
        let buffer = Buffer::for_readback(gpu, row_bytes * rows * layers)?;
        Ok(Self { buffer, row_bytes, rows, layers })
    }

    /// Records a copy of the target that it was made for.
    pub fn copy_from(&self, commands: &CommandBuffer, target: &Image) {
        let region = vk::BufferImageCopy::default()
            .image_subresource(colour_layers(self.layers as u32))
            .image_extent(target.extent().into());
        commands.transition(target, ImageState::ColourAttachment, ImageState::CopySource);
        commands.copy_image_to_buffer(target, &self.buffer, &[region]);
        commands.transition(target, ImageState::CopySource, ImageState::ColourAttachment);
        commands.barrier(BarrierScope::COPY, BarrierScope::HOST_READ);
    }

    /// Rows of pixels, with the layers side by side. The copy must have run.
    pub fn pixels(&mut self) -> Vec<u8> {
        let layered = self.buffer.bytes();
        let mut pixels = Vec::with_capacity(layered.len());
        for row in 0..self.rows {
            for layer in 0..self.layers {
                let start = (layer * self.rows + row) * self.row_bytes;
                pixels.extend_from_slice(&layered[start..start + self.row_bytes]);
            }
        }
        pixels
    }
}
