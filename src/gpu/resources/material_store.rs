//! Every material in one buffer, indexed by slot. It is a uniform buffer, because a software driver
//! reads a storage buffer slowly enough to cost about a twentieth of its frame rate.

use std::rc::Rc;

use anyhow::Result;
use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::assets::{Finish, Material, MaterialId, SlotId, Slots};
use crate::gpu::vulkan::{BufferWrite, CommandBuffer, DeviceBuffer, Gpu};
use crate::gpu::wgsl::{self, NO_TEXTURE};

/// As `Material` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct GpuMaterial {
    base_colour: Vec3,
    roughness: f32,
    metallic: f32,
    emission: f32,
    finish: i32,
    texture_layer: i32,
}

const _: () = assert!(size_of::<GpuMaterial>() == wgsl::SIZE_OF_MATERIAL);

impl From<&Material> for GpuMaterial {
    fn from(material: &Material) -> Self {
        Self {
            base_colour: material.base_colour,
            roughness: material.roughness,
            metallic: material.metallic,
            emission: material.emission,
            finish: match material.finish {
                Finish::Plain => wgsl::FINISH_PLAIN,
                Finish::FirstPaint => wgsl::FINISH_FIRST_PAINT,
                Finish::SecondPaint => wgsl::FINISH_SECOND_PAINT,
                Finish::Tread => wgsl::FINISH_TREAD,
                Finish::Skin => wgsl::FINISH_SKIN,
                Finish::Hair => wgsl::FINISH_HAIR,
            },
            texture_layer: material.base_colour_texture.map_or(NO_TEXTURE, |id| id.slot() as i32),
        }
    }
}

pub struct MaterialStore {
    pub buffer: DeviceBuffer,
    uploaded: Slots<MaterialId, Material>,
}

impl MaterialStore {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let size = Material::MAX_COUNT * size_of::<GpuMaterial>();
        let buffer = DeviceBuffer::new(gpu, vk::BufferUsageFlags::UNIFORM_BUFFER, size)?;
        Ok(Self { buffer, uploaded: Slots::default() })
    }

    /// Records the upload of those that are new, and gives their bytes.
    pub fn update(
        &mut self,
        commands: &mut CommandBuffer,
        materials: &Slots<MaterialId, Material>,
    ) -> Result<usize> {
        let mut added = Vec::new();
        for (id, material) in materials.difference(&self.uploaded) {
            added.push((id.slot(), [GpuMaterial::from(material)]));
        }
        self.uploaded = materials.clone();
        let writes: Vec<_> =
            added.iter().map(|(slot, material)| BufferWrite::new(*slot, material)).collect();
        self.buffer.write(commands, &writes)
    }
}
