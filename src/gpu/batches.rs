//! Sorts what is to be drawn into indirect draws: one for each mesh and level of detail in each
//! list, over a numbered run of tickets that name the instances.

use std::ops::Range;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};

use super::camera::SHADOW_MAPS;
use super::memory::Buffer;
use crate::assets::{Assets, LEVELS, MeshId};
use crate::math::Colour;
use crate::scene::{GroundTile, Scene};

const LISTS: usize = SHADOW_MAPS + 3;
/// Where a ticket's number keeps how far it has faded, as in `solid.wgsl`.
const FADE_SHIFT: u32 = 28;

/// As `DrawInstance` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DrawInstance {
    number: u32,
    tint: Colour,
}

/// As `VkDrawIndexedIndirectCommand`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SubDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    vertex_offset: u32,
    first_instance: u32,
}

impl SubDraw {
    fn new(indices: &Range<u32>, vertex_offset: usize, instances: Range<u32>) -> Self {
        Self {
            index_count: indices.len() as u32,
            instance_count: instances.len() as u32,
            first_index: indices.start,
            vertex_offset: vertex_offset as u32,
            first_instance: instances.start,
        }
    }
}

#[derive(Clone, Copy)]
pub enum List {
    Shadow(usize),
    Solids,
    /// Solids that have only some of each pixel's samples.
    Fading,
    Handles,
}

impl List {
    fn index(self) -> usize {
        match self {
            Self::Shadow(map) => map,
            Self::Solids => SHADOW_MAPS,
            Self::Fading => SHADOW_MAPS + 1,
            Self::Handles => SHADOW_MAPS + 2,
        }
    }
}

/// Instances that are numbered one after another, as their tints are.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub first: u32,
    pub count: u32,
    pub first_tint: Option<u32>,
}

/// It takes its memory for the worst case, so that no view of a park makes it ask for more.
#[derive(Default)]
pub struct Batches {
    /// A bucket is a list, a mesh and a level. Each has a count, and then its next ticket.
    buckets: Vec<u32>,
    stretches: Vec<(u32, Stretch)>,
    /// Each tile that is seen, its level and whether it is wet.
    tiles: Vec<(usize, usize, bool)>,
    tickets: Vec<DrawInstance>,
    sub_draws: Vec<SubDraw>,
    /// Among the sub-draws: each list's rigid and skinned meshes, the ground, and the water.
    meshes: [[Range<u32>; 2]; LISTS],
    pub ground: Range<u32>,
    pub water: Range<u32>,
}

fn bucket(list: usize, mesh: MeshId, level: usize) -> usize {
    (list * Assets::builtin().meshes().len() + mesh.index()) * LEVELS + level
}

impl Batches {
    pub fn clear(&mut self, scene: &Scene) {
        let still: usize =
            scene.assemblies.iter().map(|(assembly, _)| assembly.instance_count).sum();
        let most = (still + scene.solids.capacity() + scene.handles.capacity()) * (SHADOW_MAPS + 2);
        self.buckets.clear();
        self.buckets.resize(LISTS * Assets::builtin().meshes().len() * LEVELS, 0);
        emptied(&mut self.stretches, most);
        emptied(&mut self.tickets, most);
        emptied(&mut self.tiles, scene.ground.len());
        emptied(&mut self.sub_draws, self.buckets.len() + 2 * scene.ground.len());
    }

    /// `faded` is in quarters, and is for [`List::Fading`].
    pub fn add(&mut self, list: List, mesh: MeshId, level: usize, stretch: Stretch, faded: u32) {
        let bucket = bucket(list.index(), mesh, level);
        self.buckets[bucket] += stretch.count;
        self.stretches.push((
            bucket as u32,
            Stretch { first: stretch.first | faded << FADE_SHIFT, ..stretch },
        ));
    }

    pub fn add_ground(&mut self, tile: usize, level: usize, is_wet: bool) {
        self.tiles.push((tile, level, is_wet));
    }

    /// Of all that has been added.
    pub fn triangles(&self) -> u32 {
        let (models, pattern) = (Assets::builtin(), GroundTile::pattern());
        let kinds = (0..LISTS)
            .flat_map(|_| models.meshes().iter().map(|mesh| mesh.id))
            .flat_map(|mesh| &models.mesh(mesh).levels);
        let meshes =
            kinds.zip(&self.buckets).map(|(indices, &count)| indices.len() * count as usize);
        let ground = self
            .tiles
            .iter()
            .map(|&(_, level, is_wet)| pattern.levels[level].len() << u8::from(is_wet));
        (meshes.chain(ground).sum::<usize>() / 3) as u32
    }

    pub fn write(
        &mut self,
        scene: &Scene,
        tickets: &mut Buffer,
        sub_draws: &mut Buffer,
    ) -> Result<()> {
        let count = self.draw_meshes();
        self.ground = self.draw_tiles(false);
        self.water = self.draw_tiles(true);
        self.tickets.resize(count as usize, DrawInstance::zeroed());
        for &(bucket, Stretch { first, count, first_tint }) in &self.stretches {
            let next = &mut self.buckets[bucket as usize];
            for (index, ticket) in (0..count).zip(&mut self.tickets[*next as usize..]) {
                let tint =
                    first_tint.map_or(Colour::NONE, |tint| scene.tints[(tint + index) as usize]);
                *ticket = DrawInstance { number: first + index, tint };
            }
            *next += count;
        }
        tickets.reserve(self.tickets.capacity() * size_of::<DrawInstance>())?;
        sub_draws.reserve(self.sub_draws.capacity() * size_of::<SubDraw>())?;
        tickets.fill(&self.tickets)?;
        sub_draws.fill(&self.sub_draws)
    }

    /// Gives each bucket its draw and its first ticket, and gives the number of tickets.
    fn draw_meshes(&mut self) -> u32 {
        let (models, mut tickets) = (Assets::builtin(), 0);
        for (list, skinned) in (0..LISTS).flat_map(|list| [(list, false), (list, true)]) {
            let first = self.sub_draws.len() as u32;
            // The nearest come first, and spare the pixels that they hide.
            for (level, mesh) in (0..LEVELS).flat_map(|level| {
                models.meshes().iter().map(|mesh| mesh.id).map(move |mesh| (level, mesh))
            }) {
                let (own, count) =
                    (models.mesh(mesh), &mut self.buckets[bucket(list, mesh, level)]);
                if own.skinned == skinned && *count > 0 {
                    self.sub_draws.push(SubDraw::new(
                        &own.levels[level],
                        0,
                        tickets..tickets + *count,
                    ));
                    (*count, tickets) = (tickets, tickets + *count);
                }
            }
            self.meshes[list][usize::from(skinned)] = first..self.sub_draws.len() as u32;
        }
        tickets
    }

    fn draw_tiles(&mut self, only_wet: bool) -> Range<u32> {
        let (first, pattern) = (self.sub_draws.len() as u32, GroundTile::pattern());
        let tiles = self.tiles.iter().filter(|(.., is_wet)| *is_wet || !only_wet);
        self.sub_draws.extend(tiles.map(|&(tile, level, _)| {
            SubDraw::new(&pattern.levels[level], tile * GroundTile::VERTICES, 0..1)
        }));
        first..self.sub_draws.len() as u32
    }

    /// The sub-draws of a list's rigid meshes, and of its skinned ones.
    pub fn meshes(&self, list: List) -> &[Range<u32>; 2] {
        &self.meshes[list.index()]
    }

    pub fn sub_draw_count(&self) -> u32 {
        self.sub_draws.len() as u32
    }
}

fn emptied<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    // A much larger park has been closed.
    if list.capacity() > 3 * room {
        list.shrink_to(room);
    }
    list.reserve(room);
}
