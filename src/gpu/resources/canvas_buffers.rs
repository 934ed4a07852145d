//! The panels' triangles, which stay in a frame's buffers for as long as they are unchanged.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use ash::vk::BufferUsageFlags as Usage;

use crate::gpu::vulkan::{Buffer, Gpu};
use crate::scene::{CanvasDraw, CanvasMesh, CanvasVertex};

/// Enough for every panel at once, so that opening one need not grow a buffer.
const BYTES: usize = 1 << 20;
/// Each mesh starts at a multiple of these, so that a small change in one seldom moves the next.
const VERTEX_STRIDE: usize = 1024;
const INDEX_STRIDE: usize = 4096;

pub struct CanvasBuffers {
    pub vertices: Buffer,
    pub indices: Buffer,
    /// In the canvas's order.
    uploaded: Vec<PlacedMesh>,
}

struct PlacedMesh {
    mesh: Arc<CanvasMesh>,
    start: Offsets,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Offsets {
    vertex: usize,
    index: usize,
}

impl Offsets {
    fn past(self, mesh: &Arc<CanvasMesh>) -> Self {
        Self {
            vertex: (self.vertex + mesh.vertices.len()).next_multiple_of(VERTEX_STRIDE),
            index: (self.index + mesh.indices.len()).next_multiple_of(INDEX_STRIDE),
        }
    }
}

impl CanvasBuffers {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            vertices: Buffer::new(gpu, Usage::VERTEX_BUFFER, BYTES)?,
            indices: Buffer::new(gpu, Usage::INDEX_BUFFER, BYTES)?,
            uploaded: Vec::new(),
        })
    }

    /// Writes the meshes that are new, or have moved.
    pub fn update(&mut self, meshes: &[Arc<CanvasMesh>]) -> Result<()> {
        let end = meshes.iter().fold(Offsets::default(), Offsets::past);
        let sizes = [self.vertices.size(), self.indices.size()];
        self.vertices.reserve::<CanvasVertex>(end.vertex)?;
        self.indices.reserve::<u32>(end.index)?;
        let has_grown = sizes != [self.vertices.size(), self.indices.size()];
        self.uploaded.truncate(if has_grown { 0 } else { meshes.len() });

        let mut start = Offsets::default();
        for (number, mesh) in meshes.iter().enumerate() {
            let placed = PlacedMesh { mesh: Arc::clone(mesh), start };
            let old = self.uploaded.get_mut(number);
            if !old.as_ref().is_some_and(|old| Arc::ptr_eq(&old.mesh, mesh) && old.start == start) {
                self.vertices.write(start.vertex, mesh.vertices.iter().copied());
                self.indices.write(start.index, mesh.indices.iter().copied());
            }
            match old {
                Some(old) => *old = placed,
                None => self.uploaded.push(placed),
            }
            start = start.past(mesh);
        }
        Ok(())
    }

    /// A draw's indices in the buffer, and what is added to each.
    pub fn locate(&self, draw: &CanvasDraw) -> (Range<u32>, u32) {
        let start = self.uploaded[draw.mesh].start;
        let first_index = start.index as u32;
        (first_index + draw.indices.start..first_index + draw.indices.end, start.vertex as u32)
    }
}
