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
    /// On the low preset, where it shows no texture and no shadow.
    FarGround,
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
    /// Its part of the tiles' pattern.
    pub indices: Range<u32>,
}

struct QueuedDraw {
    /// Its number in [`Batches::buckets`].
    bucket: u32,
    fade: u8,
    instances: InstanceRange,
}

/// One list's instances of one level of one mesh.
struct Bucket {
    list: DrawList,
    kind: MeshKind,
    level: usize,
    /// Its place in [`Batches::bucket_numbers`].
    key: usize,
    /// While it is being filled, its first instance is where the next goes.
    sub_draw: DrawIndexedIndirect,
}

/// It takes its memory for the worst case, so that no view of a park makes it ask for more.
#[derive(Default)]
pub struct Batches {
    queue: Vec<QueuedDraw>,
    /// Only those that have instances.
    buckets: Vec<Bucket>,
    /// By the mesh's slot, then by list, and then by level.
    bucket_numbers: Vec<Option<u32>>,
    /// The buckets' numbers, in the order of drawing.
    order: Vec<usize>,
    tiles: Vec<TileDraw>,
    index_count: usize,

    /// It only grows, so that no frame need zero it. These first ones are in use.
    draw_instances: Vec<DrawInstance>,
    draw_instance_count: usize,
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
        for bucket in &self.buckets {
            self.bucket_numbers[bucket.key] = None;
        }
        let bucket_count = meshes.slot_count() * enum_len::<DrawList>() * LOD_COUNT;
        self.bucket_numbers.resize(bucket_count, None);
        clear_with_room(&mut self.buckets, bucket_count);
        clear_with_room(&mut self.order, bucket_count);
        clear_with_room(&mut self.queue, instance_count * MAX_DRAWS_PER_INSTANCE);
        make_room(&mut self.draw_instances, instance_count * MAX_DRAWS_PER_INSTANCE);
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
        let key =
            (mesh.slot as usize * enum_len::<DrawList>() + list.into_usize()) * LOD_COUNT + level;
        let bucket = *self.bucket_numbers[key].get_or_insert_with(|| {
            let sub_draw = empty_sub_draw(mesh, level);
            self.buckets.push(Bucket { list, kind: mesh.kind, level, key, sub_draw });
            self.buckets.len() as u32 - 1
        });
        let sub_draw = &mut self.buckets[bucket as usize].sub_draw;
        sub_draw.instance_count += instances.count;
        self.index_count += sub_draw.index_count as usize * instances.count as usize;
        self.queue.push(QueuedDraw { bucket, fade, instances });
    }

    pub fn add_tile(&mut self, tile: TileDraw) {
        self.index_count += tile.indices.len();
        self.tiles.push(tile);
    }

    /// Of all that has been added.
    pub fn triangle_count(&self) -> usize {
        self.index_count / 3
    }

    /// Turns what has been added into sub-draws. `tints` are the scene's.
    pub fn build(&mut self, tints: &[Colour]) {
        self.build_mesh_sub_draws();
        self.build_draw_instances(tints);
        self.tile_sub_draws = EnumMap::from_fn(|list| self.build_tile_sub_draws(list));
    }

    /// Copies what was built into an idle frame's buffers.
    pub fn upload(&self, draw_instances: &mut Buffer, sub_draws: &mut Buffer) -> Result<()> {
        draw_instances.reserve::<DrawInstance>(self.draw_instances.capacity())?;
        draw_instances.fill(&self.draw_instances[..self.draw_instance_count])?;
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

    /// Gives each bucket a sub-draw, and room for its instances.
    fn build_mesh_sub_draws(&mut self) {
        self.order.extend(0..self.buckets.len());
        // The nearest come first, and spare the pixels that they hide.
        self.order.sort_unstable_by_key(|&number| {
            let Bucket { list, kind, level, key, .. } = self.buckets[number];
            (list.into_usize(), kind.into_usize(), level, key)
        });
        self.mesh_sub_draws = EnumMap::default();
        self.draw_instance_count = 0;
        for (place, &number) in (0..).zip(&self.order) {
            let Bucket { list, kind, sub_draw, .. } = &mut self.buckets[number];
            sub_draw.first_instance = self.draw_instance_count as u32;
            self.draw_instance_count += sub_draw.instance_count as usize;
            self.sub_draws.push(*sub_draw);
            let places = &mut self.mesh_sub_draws[*list][*kind];
            // Those of one list and kind follow one another, so the range grows by one.
            *places = place - places.len() as u32..place + 1;
        }
        if self.draw_instances.len() < self.draw_instance_count {
            self.draw_instances.resize(self.draw_instance_count, DrawInstance::zeroed());
        }
    }

    fn build_draw_instances(&mut self, tints: &[Colour]) {
        for draw in &self.queue {
            let InstanceRange { first, count, first_tint } = draw.instances;
            let fade_bits = u32::from(draw.fade) << FADE_SHIFT;
            let cursor = &mut self.buckets[draw.bucket as usize].sub_draw.first_instance;
            let places = &mut self.draw_instances[*cursor as usize..][..count as usize];
            for (index, place) in (0..).zip(places) {
                let tint = first_tint.map_or(Colour::NONE, |first| tints[(first + index) as usize]);
                *place = DrawInstance { number_and_fade: (first + index) | fade_bits, tint };
            }
            *cursor += count;
        }
    }

    fn build_tile_sub_draws(&mut self, list: TileList) -> Range<u32> {
        let start = self.sub_draws.len() as u32;
        for tile in self.tiles.iter().filter(|tile| tile.list == list) {
            let indices = &tile.indices;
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

fn empty_sub_draw(mesh: &StoredMesh, level: usize) -> DrawIndexedIndirect {
    DrawIndexedIndirect {
        index_count: mesh.levels[level].len() as u32,
        instance_count: 0,
        first_index: mesh.levels[level].start,
        vertex_offset: mesh.vertices.start,
        first_instance: 0,
    }
}

fn clear_with_room<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    make_room(list, room);
}

/// It may lose the items. New room has some to spare, so that building on seldom needs more.
fn make_room<T>(list: &mut Vec<T>, room: usize) {
    if !(room..=SHRINK_RATIO * room).contains(&list.capacity()) {
        *list = Vec::with_capacity(room + room / 2);
    }
}
