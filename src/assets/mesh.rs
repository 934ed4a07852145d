//! Triangles, in several levels of detail.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::animation::Skeleton;
use super::slots::slot_id;

/// How many levels of detail a mesh has.
pub const LOD_COUNT: usize = 5;

slot_id! {
    /// Names a [`Mesh`].
    MeshId
}

/// As `Vertex` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// The slot of its material. With this here, one draw covers all of a mesh's materials.
    pub material: u32,
    /// Two bones, which is all that a chain needs.
    pub bones: [u16; 2],
    /// The second bone's share.
    pub blend: f32,
}

/// One thing that can be drawn. A clone shares its triangles.
#[derive(Clone)]
pub struct Mesh {
    pub id: MeshId,
    pub name: String,
    pub vertices: Arc<[Vertex]>,
    pub indices: Arc<[u32]>,
    /// The part of `indices` for each level of detail, the finest first.
    pub levels: [Range<u32>; LOD_COUNT],
    /// Whether bones place it.
    pub skinned: bool,
    /// Whether any of its materials has a texture.
    pub textured: bool,
    /// The corners of the box round it.
    pub min: Vec3,
    pub max: Vec3,
    /// For a mesh that is animated.
    pub skeleton: Option<Arc<Skeleton>>,
}

impl Mesh {
    /// The triangles of one level of detail, as indices into `vertices`.
    pub fn level_indices(&self, level: usize) -> &[u32] {
        let Range { start, end } = self.levels[level];
        &self.indices[start as usize..end as usize]
    }
}
