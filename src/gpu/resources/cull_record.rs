//! What culling reads of each instance.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::assets::{MeshId, SlotId, stock};
use crate::gpu::wgsl::{self, CASTS_SHADOW, IS_RAILS, IS_TRACK, MODULE_SHIFT};
use crate::math::Sphere;
use crate::scene::{Appearance, Cluster, FarBlock, Instance};

/// As `CullRecord` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CullRecord {
    centre: Vec3,
    radius: f32,
    size: f32,
    mesh_slot: u32,
    mesh_serial: u32,
    flags: u32,
}

const _: () = assert!(size_of::<CullRecord>() == wgsl::SIZE_OF_CULL_RECORD);

impl CullRecord {
    fn new(mesh: MeshId, Sphere { centre, radius }: Sphere, size: f32, flags: u32) -> Self {
        let mesh_slot = mesh.slot() as u32;
        Self { centre, radius, size, mesh_slot, mesh_serial: mesh.serial(), flags }
    }

    pub fn of(instance: &Instance) -> Self {
        let flags = if instance.casts_shadow { CASTS_SHADOW } else { 0 };
        Self::new(instance.mesh, instance.bounds, instance.size, flags)
    }

    /// It stands for every guest of the block.
    pub fn of_block(block: &FarBlock) -> Self {
        Self::new(stock::GUEST_AFAR.id, block.bounds, Appearance::DETAIL_RADIUS, 0)
    }

    pub fn of_cluster(cluster: &Cluster) -> impl Iterator<Item = Self> {
        let mut modules_begun = 0_u32;
        cluster.instances.iter().map(move |instance| {
            let mut record = Self::of(instance);
            if instance.is_rails {
                modules_begun += 1;
                record.flags |= IS_RAILS;
            }
            if let Some(module) = modules_begun.checked_sub(1) {
                record.flags |= IS_TRACK | (module << MODULE_SHIFT);
            }
            record
        })
    }
}
