//! What the GPU counts as it culls.

use bytemuck::{Pod, Zeroable};
use enum_map::{Enum, enum_len};

use crate::gpu::cascades::Cascade;
use crate::gpu::resources::MeshKind;
use crate::gpu::wgsl;

/// Meshes that are drawn together.
#[derive(Clone, Copy, Enum)]
pub enum DrawList {
    Shadow(Cascade),
    Opaque,
    /// Those that have only some of each pixel's samples.
    Fading,
    Buried,
    Handles,
}

/// What came of culling a frame.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CullReport {
    /// What is far off was drawn as if it were this share of its size, to keep to the budget.
    pub detail: f32,
    pub triangles: u32,
    pub sub_draws: u32,
}

/// As `Tally` in `queue.wgsl`. Only its layout is used here.
#[repr(C)]
pub struct Tally {
    /// It alone is carried from frame to frame.
    next_detail: f32,
    pub report: CullReport,
    is_settled: u32,
    pub retry_dispatch: [u32; 3],
    pub queue_dispatch: [u32; 3],
    queued_draws: u32,
    queued_triangles: u32,
    placed_draws: u32,
    pub sub_draw_counts: [[u32; enum_len::<MeshKind>()]; enum_len::<DrawList>()],
}

const _: () = assert!(size_of::<Tally>() == wgsl::SIZE_OF_TALLY);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_have_the_numbers_that_the_shaders_give_them() {
        let number = |list: DrawList| list.into_usize() as u32;
        assert_eq!(number(DrawList::Opaque), wgsl::OPAQUE);
        assert_eq!(number(DrawList::Fading), wgsl::FADING);
        assert_eq!(number(DrawList::Buried), wgsl::BURIED);
        assert_eq!(number(DrawList::Handles), wgsl::HANDLES);
    }
}
