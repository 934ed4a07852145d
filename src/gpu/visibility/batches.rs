//! Sorts what is to be drawn into indirect draws: one sub-draw for each list, mesh and level of
//! detail, over consecutive [`DrawInstance`]s. It is a counting sort, so it allocates nothing.

use std::ops::Range;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use enum_map::{Enum, EnumMap, enum_len};

use crate::assets::LOD_COUNT;
use crate::gpu::cascades::Cascade;
use crate::gpu::resources::{MeshKind, MeshStore, StoredMesh};
use crate::gpu::vulkan::{Buffer, DrawIndexedIndirect};
use crate::math::Colour;
use crate::scene::{GroundTile, Scene, ShownAssembly};

/// An instance's fade is kept above this bit of its number. As in `solid.wgsl`.
const FADE_SHIFT: u32 = 28;
/// An instance may be in every shadow map, and be seen at two levels.
const MAX_DRAWS_PER_INSTANCE: usize = enum_len::<Cascade>() + 2;
/// A list with this many times the room that it needs was for a park that has been closed.
const SHRINK_RATIO: usize = 3;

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

/// Tiles that are drawn together.
#[derive(Clone, Copy, PartialEq, Enum)]
pub enum TileList {
    Shadow(Cascade),
    Ground,
    Water,
}

/// One drawing of an instance. As `DrawInstance` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DrawInstance {
    /// The instance's number in the cache, and its fade.
    pub number_and_fade: u32,
    pub tint: Colour,
}

/// Instances that are numbered one after another in the cache, as their tints are in the scene.
#[derive(Clone, Copy)]
pub struct InstanceRange {
    pub first: u32,
    pub count: u32,
    pub first_tint: Option<u32>,
}

impl InstanceRange {
    pub fn untinted(number: u32) -> Self {
        Self { first: number, count: 1, first_tint: None }
    }

    /// One of them.
    pub fn nth(self, index: u32) -> Self {
        let first_tint = self.first_tint.map(|tint| tint + index);
        Self { first: self.first + index, count: 1, first_tint }
    }
}

/// One drawing of a tile of ground.
pub struct TileDraw {
    pub list: TileList,
    pub index: usize,
    pub level: usize,
}

struct QueuedDraw {
    list: DrawList,
    mesh_slot: u32,
    level: u8,
    fade: u8,
    instances: InstanceRange,
}

/// One list's instances of one level of one mesh.
#[derive(Clone, Copy, Default)]
struct Bucket {
    count: u32,
    /// Where its next [`DrawInstance`] goes.
    cursor: u32,
}

/// It takes its memory for the worst case, so that no view of a park makes it ask for more.
#[derive(Default)]
pub struct Batches {
    queue: Vec<QueuedDraw>,
    /// By level, and then by the mesh's slot.
    buckets: EnumMap<DrawList, [Vec<Bucket>; LOD_COUNT]>,
    tiles: Vec<TileDraw>,
    index_count: usize,

    draw_instances: Vec<DrawInstance>,
    sub_draws: Vec<DrawIndexedIndirect>,
    mesh_sub_draws: EnumMap<DrawList, EnumMap<MeshKind, Range<u32>>>,
    tile_sub_draws: EnumMap<TileList, Range<u32>>,
}

impl Batches {
    /// Empties it, with room for all of a scene.
    pub fn reset(&mut self, scene: &Scene, meshes: &MeshStore) {
        let mut instance_count: usize = scene.moving().map(Vec::capacity).iter().sum();
        instance_count += scene.crowd_room();
        for ShownAssembly { assembly, .. } in &scene.assemblies {
            instance_count += assembly.instance_count;
        }
        for buckets in self.buckets.values_mut().flatten() {
            buckets.clear();
            buckets.resize(meshes.slot_count(), Bucket::default());
        }
        let bucket_count = self.buckets.len() * meshes.slot_count() * LOD_COUNT;
        clear_with_room(&mut self.queue, instance_count * MAX_DRAWS_PER_INSTANCE);
        clear_with_room(&mut self.draw_instances, instance_count * MAX_DRAWS_PER_INSTANCE);
        let tile_draws = scene.ground.len() * enum_len::<TileList>();
        clear_with_room(&mut self.tiles, tile_draws);
        clear_with_room(&mut self.sub_draws, bucket_count + tile_draws);
        self.index_count = 0;
    }

    /// Only [`DrawList::Fading`] takes notice of `fade`.
    #[inline]
    pub fn add_mesh(
        &mut self,
        list: DrawList,
        mesh: &StoredMesh,
        level: usize,
        fade: u8,
        instances: InstanceRange,
    ) {
        self.buckets[list][level][mesh.slot as usize].count += instances.count;
        self.index_count += mesh.levels[level].len() * instances.count as usize;
        let level = level as u8;
        self.queue.push(QueuedDraw { list, mesh_slot: mesh.slot, level, fade, instances });
    }

    pub fn add_tile(&mut self, tile: TileDraw) {
        self.index_count += GroundTile::pattern().levels[tile.level].len();
        self.tiles.push(tile);
    }

    /// Of all that has been added.
    pub fn triangle_count(&self) -> usize {
        self.index_count / 3
    }

    /// Turns what has been added into sub-draws. `tints` are the scene's.
    pub fn build(&mut self, meshes: &MeshStore, tints: &[Colour]) {
        self.build_mesh_sub_draws(meshes);
        self.build_draw_instances(tints);
        self.tile_sub_draws = EnumMap::from_fn(|list| self.build_tile_sub_draws(list));
    }

    /// Copies what was built into an idle frame's buffers.
    pub fn upload(&self, draw_instances: &mut Buffer, sub_draws: &mut Buffer) -> Result<()> {
        draw_instances.reserve::<DrawInstance>(self.draw_instances.capacity())?;
        draw_instances.fill(&self.draw_instances)?;
        sub_draws.reserve::<DrawIndexedIndirect>(self.sub_draws.capacity())?;
        sub_draws.fill(&self.sub_draws)
    }

    /// Which of the sub-draws are a list's, for each kind of mesh.
    pub fn mesh_sub_draws(&self, list: DrawList) -> &EnumMap<MeshKind, Range<u32>> {
        &self.mesh_sub_draws[list]
    }

    pub fn tile_sub_draws(&self, list: TileList) -> &Range<u32> {
        &self.tile_sub_draws[list]
    }

    pub fn sub_draw_count(&self) -> u32 {
        self.sub_draws.len() as u32
    }

    /// Gives each bucket that has instances a sub-draw, and room for them.
    fn build_mesh_sub_draws(&mut self, meshes: &MeshStore) {
        let mut instance_count = 0;
        for (list, levels) in &mut self.buckets {
            for (kind, sub_draws) in &mut self.mesh_sub_draws[list] {
                let start = self.sub_draws.len() as u32;
                // The nearest come first, and spare the pixels that they hide.
                for (level, buckets) in levels.iter_mut().enumerate() {
                    for mesh in meshes.of_kind(kind) {
                        let bucket = &mut buckets[mesh.slot as usize];
                        if bucket.count > 0 {
                            bucket.cursor = instance_count;
                            instance_count += bucket.count;
                            self.sub_draws.push(mesh_sub_draw(mesh, level, *bucket));
                        }
                    }
                }
                *sub_draws = start..self.sub_draws.len() as u32;
            }
        }
        self.draw_instances.resize(instance_count as usize, DrawInstance::zeroed());
    }

    fn build_draw_instances(&mut self, tints: &[Colour]) {
        for draw in &self.queue {
            let InstanceRange { first, count, first_tint } = draw.instances;
            let fade_bits = u32::from(draw.fade) << FADE_SHIFT;
            let buckets = &mut self.buckets[draw.list][usize::from(draw.level)];
            let bucket = &mut buckets[draw.mesh_slot as usize];
            let places = &mut self.draw_instances[bucket.cursor as usize..][..count as usize];
            for (index, place) in (0..).zip(places) {
                let tint = first_tint.map_or(Colour::NONE, |first| tints[(first + index) as usize]);
                *place = DrawInstance { number_and_fade: (first + index) | fade_bits, tint };
            }
            bucket.cursor += count;
        }
    }

    fn build_tile_sub_draws(&mut self, list: TileList) -> Range<u32> {
        let start = self.sub_draws.len() as u32;
        let pattern = GroundTile::pattern();
        for tile in self.tiles.iter().filter(|tile| tile.list == list) {
            let indices = &pattern.levels[tile.level];
            self.sub_draws.push(DrawIndexedIndirect {
                index_count: indices.len() as u32,
                instance_count: 1,
                first_index: indices.start,
                vertex_offset: (tile.index * GroundTile::VERTICES) as u32,
                first_instance: 0,
            });
        }
        start..self.sub_draws.len() as u32
    }
}

fn mesh_sub_draw(mesh: &StoredMesh, level: usize, bucket: Bucket) -> DrawIndexedIndirect {
    DrawIndexedIndirect {
        index_count: mesh.levels[level].len() as u32,
        instance_count: bucket.count,
        first_index: mesh.levels[level].start,
        vertex_offset: mesh.vertices.start,
        first_instance: bucket.cursor,
    }
}

fn clear_with_room<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    if list.capacity() > SHRINK_RATIO * room {
        list.shrink_to(room);
    }
    list.reserve(room);
}
