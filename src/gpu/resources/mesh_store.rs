//! Every mesh in one vertex buffer and one index buffer.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use ash::vk;
use enum_map::Enum;
use range_alloc::RangeAllocator;

use crate::assets::{LOD_COUNT, Mesh, MeshId, SlotId, Slots};
use crate::gpu::vulkan::{BufferWrite, CommandBuffer, DeviceBuffer, Gpu};

/// What places a mesh's vertices.
#[derive(Clone, Copy, PartialEq, Enum)]
pub enum Deformation {
    Rigid,
    Skinned,
}

/// Meshes of one kind are drawn by one pipeline.
#[derive(Clone, Copy, PartialEq, Enum)]
pub struct MeshKind {
    pub deformation: Deformation,
    pub textured: bool,
}

impl MeshKind {
    fn of(mesh: &Mesh) -> Self {
        let deformation = if mesh.skinned { Deformation::Skinned } else { Deformation::Rigid };
        Self { deformation, textured: mesh.textured }
    }
}

/// Where a mesh lies in the two buffers.
#[derive(Clone)]
pub struct StoredMesh {
    pub id: MeshId,
    pub kind: MeshKind,
    pub vertices: Range<u32>,
    indices: Range<u32>,
    /// The indices of each level of detail.
    pub levels: [Range<u32>; LOD_COUNT],
}

pub struct MeshStore {
    vertices: Heap,
    indices: Heap,
    by_slot: Vec<Option<StoredMesh>>,
}

impl MeshStore {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            vertices: Heap::new(gpu, vk::BufferUsageFlags::VERTEX_BUFFER)?,
            indices: Heap::new(gpu, vk::BufferUsageFlags::INDEX_BUFFER)?,
            by_slot: Vec::new(),
        })
    }

    pub fn vertex_buffer(&self) -> vk::Buffer {
        self.vertices.buffer.handle()
    }

    pub fn index_buffer(&self) -> vk::Buffer {
        self.indices.buffer.handle()
    }

    pub fn iter(&self) -> impl Iterator<Item = &StoredMesh> {
        self.by_slot.iter().flatten()
    }

    /// Every mesh's slot is below this.
    pub fn slot_count(&self) -> usize {
        self.by_slot.len()
    }

    /// Frees those that have gone, records the upload of those that are new, and gives their bytes.
    pub fn update(
        &mut self,
        commands: &mut CommandBuffer,
        meshes: &Slots<MeshId, Arc<Mesh>>,
    ) -> Result<usize> {
        self.free_all_but(meshes);
        self.by_slot.resize(meshes.slot_count(), None);
        let mut vertex_writes = Vec::new();
        let mut index_writes = Vec::new();
        for (id, mesh) in meshes.iter() {
            if self.by_slot[id.slot()].is_none() {
                let new = self.allocate(mesh)?;
                vertex_writes.push(BufferWrite::new(new.vertices.start as usize, &mesh.vertices));
                index_writes.push(BufferWrite::new(new.indices.start as usize, &mesh.indices));
                self.by_slot[id.slot()] = Some(new);
            }
        }
        let vertex_bytes = self.vertices.buffer.write(commands, &vertex_writes)?;
        let index_bytes = self.indices.buffer.write(commands, &index_writes)?;
        Ok(vertex_bytes + index_bytes)
    }

    fn free_all_but(&mut self, meshes: &Slots<MeshId, Arc<Mesh>>) {
        for slot in &mut self.by_slot {
            if let Some(dropped) = slot.take_if(|stored| meshes.get(stored.id).is_none()) {
                self.vertices.allocator.free_range(dropped.vertices);
                self.indices.allocator.free_range(dropped.indices);
            }
        }
    }

    fn allocate(&mut self, mesh: &Mesh) -> Result<StoredMesh> {
        let vertices = self.vertices.allocate(mesh.vertices.len())?;
        let indices = self.indices.allocate(mesh.indices.len())?;
        let first = indices.start;
        let levels = mesh.levels.clone().map(|level| first + level.start..first + level.end);
        Ok(StoredMesh { id: mesh.id, kind: MeshKind::of(mesh), vertices, indices, levels })
    }
}

/// A buffer of equal items, given out in ranges. It grows when no gap in it is large enough.
struct Heap {
    buffer: DeviceBuffer,
    allocator: RangeAllocator<u32>,
}

impl Heap {
    fn new(gpu: &Rc<Gpu>, usage: vk::BufferUsageFlags) -> Result<Self> {
        // The allocator takes the best fit, so the vast range past the buffer's end comes last.
        let allocator = RangeAllocator::new(0..i32::MAX as u32);
        Ok(Self { buffer: DeviceBuffer::new(gpu, usage, 0)?, allocator })
    }

    fn allocate(&mut self, count: usize) -> Result<Range<u32>> {
        let range = self.allocator.allocate_range(count as u32);
        range.map_err(|_| anyhow!("the models have too many triangles to draw"))
    }
}
