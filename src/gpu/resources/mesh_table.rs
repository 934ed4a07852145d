//! What culling knows of the meshes: how to draw each level of each.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use bytemuck::{Pod, Zeroable};
use enum_map::EnumMap;

use super::mesh_store::{MeshKind, MeshStore};
use crate::assets::{LOD_COUNT, SlotId};
use crate::gpu::vulkan::{BufferWrite, CommandBuffer, DeviceBuffer, DrawIndexedIndirect, Gpu};
use crate::gpu::wgsl;

/// As `MeshEntry` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MeshEntry {
    serial: u32,
    levels: [u32; LOD_COUNT],
}

const _: () = assert!(size_of::<MeshEntry>() == wgsl::SIZE_OF_MESH_ENTRY);

/// No id has its serial number.
const VACANT: MeshEntry = MeshEntry { serial: u32::MAX, levels: [0; LOD_COUNT] };

pub struct MeshTable {
    /// A [`MeshEntry`] for each slot.
    pub entries: DeviceBuffer,
    /// A sub-draw of no instances for each level of each mesh, in the order of drawing. The finest
    /// come first, since they are the nearest, and spare the pixels that they hide.
    pub levels: DeviceBuffer,
    /// Which of those are each kind's.
    pub kinds: EnumMap<MeshKind, Range<u32>>,
    pub entry_count: u32,
}

impl MeshTable {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        Ok(Self {
            entries: DeviceBuffer::new(gpu, usage, 0)?,
            levels: DeviceBuffer::new(gpu, usage, 0)?,
            kinds: EnumMap::default(),
            entry_count: 0,
        })
    }

    pub fn level_count(&self) -> u32 {
        self.kinds.values().map(|levels| levels.len() as u32).sum()
    }

    /// Records the upload of the whole table.
    pub fn update(&mut self, commands: &mut CommandBuffer, meshes: &MeshStore) -> Result<()> {
        let mut entries = vec![VACANT; meshes.slot_count()];
        let mut levels = Vec::new();
        for (kind, range) in &mut self.kinds {
            let start = levels.len() as u32;
            for level in 0..LOD_COUNT {
                for mesh in meshes.iter().filter(|mesh| mesh.kind == kind) {
                    let entry = &mut entries[mesh.id.slot()];
                    entry.serial = mesh.id.serial();
                    if level > 0 && mesh.levels[level] == mesh.levels[level - 1] {
                        entry.levels[level] = entry.levels[level - 1];
                    } else {
                        entry.levels[level] = levels.len() as u32;
                        let indices = &mesh.levels[level];
                        levels.push(DrawIndexedIndirect::new(indices, mesh.vertices.start, 0));
                    }
                }
            }
            *range = start..levels.len() as u32;
        }
        self.entry_count = entries.len() as u32;
        self.entries.write(commands, &[BufferWrite::new(0, &entries)])?;
        self.levels.write(commands, &[BufferWrite::new(0, &levels)])?;
        Ok(())
    }
}
