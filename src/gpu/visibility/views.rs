//! What the eyes and the sun see in one frame.

use bytemuck::{Pod, Zeroable};
use enum_map::{EnumMap, enum_len};
use glam::Vec3;

use super::frustum::Frustum;
use crate::assets::{SlotId, stock};
use crate::gpu::camera::Camera;
use crate::gpu::cascades::{Cascade, Cascades};
use crate::gpu::resources::{MeshKind, MeshTable};
use crate::gpu::wgsl;
use crate::math::Sphere;
use crate::scene::Quality;

/// While the budget allows, detail grows by this factor each second, too slowly to be seen.
const DETAIL_RECOVERY: f32 = 1.35;

pub struct Views {
    /// Midway between the eyes.
    pub(super) position: Vec3,
    pub(super) quality: Quality,
    eyes: [Frustum; 2],
    cascades: EnumMap<Cascade, Frustum>,
    shadow_texel_sizes: EnumMap<Cascade, f32>,
}

/// As `CullUniforms` in `queue.wgsl`, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CullUniforms {
    eyes: [Frustum; 2],
    cascades: [Frustum; enum_len::<Cascade>()],
    shadow_texel_sizes: [f32; enum_len::<Cascade>()],
    min_caster_texels: f32,
    position: Vec3,
    max_lod_scale: f32,
    kind_ends: [u32; enum_len::<MeshKind>()],
    finest_shadow_level: u32,
    max_triangles: u32,
    other_triangles: u32,
    run_count: u32,
    mesh_count: u32,
    ribbon_slot: u32,
    drift_up: f32,
    _padding: u32,
}

const _: () = assert!(size_of::<CullUniforms>() == wgsl::SIZE_OF_CULL_UNIFORMS);

impl Views {
    pub fn new(camera: &Camera, cascades: &Cascades, quality: Quality) -> Self {
        Self {
            position: camera.position(),
            quality,
            eyes: camera.views.map(|view| Frustum::new(&view.clip_from_world)),
            cascades: cascades.map(|_, view| {
                view.map_or(Frustum::EMPTY, |view| Frustum::new(&view.clip_from_world))
            }),
            shadow_texel_sizes: cascades.map(|_, view| view.map_or(1.0, |view| view.texel_size)),
        }
    }

    pub(super) fn sees(&self, bounds: &Sphere) -> bool {
        self.eyes.iter().any(|eye| eye.intersects(bounds))
    }

    pub(super) fn cascades_holding(&self, bounds: &Sphere) -> impl Iterator<Item = Cascade> {
        let holding = self.cascades.iter().filter(|(_, frustum)| frustum.intersects(bounds));
        holding.map(|(cascade, _)| cascade)
    }

    /// `other_triangles` are drawn whatever the budget.
    pub fn uniforms(
        &self,
        meshes: &MeshTable,
        run_count: usize,
        other_triangles: usize,
        frame_seconds: f32,
    ) -> CullUniforms {
        CullUniforms {
            eyes: self.eyes,
            cascades: self.cascades.into_array(),
            shadow_texel_sizes: self.shadow_texel_sizes.into_array(),
            min_caster_texels: self.quality.min_caster_texels(),
            position: self.position,
            max_lod_scale: self.quality.max_lod_scale(),
            kind_ends: meshes.kinds.as_array().each_ref().map(|levels| levels.end),
            finest_shadow_level: self.quality.finest_shadow_level(),
            max_triangles: self.quality.max_triangles(),
            other_triangles: other_triangles as u32,
            run_count: run_count as u32,
            mesh_count: meshes.entry_count,
            ribbon_slot: stock::RIBBON.id.slot() as u32,
            drift_up: DETAIL_RECOVERY.powf(frame_seconds),
            _padding: 0,
        }
    }
}
