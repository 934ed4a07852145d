//! Which tiles of the ground are drawn, and how finely.

use std::ops::Range;

use anyhow::Result;
use enum_map::{Enum, EnumMap, enum_len};
use glam::{Vec3Swizzles, vec3};

use super::views::Views;
use crate::gpu::cascades::Cascade;
use crate::gpu::vulkan::{Buffer, DrawIndexedIndirect, RenderPass};
use crate::gpu::wgsl;
use crate::scene::{GroundTile, Quality, Scene, TileDetail};

/// On the low preset, ground is coarser past each of these metres, and past the last it is plainer.
const LEVEL_DISTANCES: [f32; 2] = [70.0, wgsl::FAR_GROUND];
/// Shores and mountains show their corners soonest.
const COARSEST_SKYLINE_LEVEL: usize = 1;
/// A face may be steeper than the normals at its corners by about this much of their Y.
const SLOPE_MARGIN: f32 = 0.03;

/// Tiles that are drawn together.
#[derive(Clone, Copy, Enum)]
pub enum TileList {
    Shadow(Cascade),
    Ground,
    /// On the low preset, where it shows no texture and no shadow.
    FarGround,
    /// The same outside the park, where it has no paths either.
    FarCountry,
    Water,
}

/// One frame's sub-draws of tiles. Each list has room for every tile.
#[derive(Default)]
pub struct TileDraws {
    lists: EnumMap<TileList, Vec<DrawIndexedIndirect>>,
    /// Each tile's level of detail.
    levels: Vec<usize>,
}

impl TileDraws {
    pub fn cull(&mut self, views: &Views, scene: &Scene) {
        for list in self.lists.values_mut() {
            list.clear();
            list.reserve(scene.ground.len());
        }
        self.levels.clear();
        self.levels.extend(scene.ground.iter().map(|tile| level_of(tile, views)));

        let sun_cosine = scene.daylight.toward_sun.xz().length();
        for (index, tile) in scene.ground.iter().enumerate() {
            let sub_draw = self.sub_draw_of(index);
            let mut add = |list| self.lists[list].push(sub_draw);
            // The shader moves such a tile out of its bounds, to be the model's side.
            let is_folded = scene.on_table && tile.is_beyond;
            if is_folded || views.sees(&tile.bounds) {
                let is_far = distances_passed(tile, views) == LEVEL_DISTANCES.len()
                    && (tile.is_beyond || views.cascades_holding(&tile.bounds).next().is_none());
                if !is_far {
                    add(TileList::Ground);
                } else if tile.is_beyond && !is_folded {
                    add(TileList::FarCountry);
                } else {
                    add(TileList::FarGround);
                }
                if tile.is_wet {
                    add(TileList::Water);
                }
            }
            if !tile.is_beyond && tile.steepest <= sun_cosine + SLOPE_MARGIN {
                for cascade in views.cascades_holding(&tile.bounds) {
                    add(TileList::Shadow(cascade));
                }
            }
        }
    }

    /// Copies the lists into an idle frame's buffer, and after them their lengths.
    pub fn upload(&self, buffer: &mut Buffer) -> Result<()> {
        buffer.reserve::<u32>(self.first_length_word() + enum_len::<TileList>())?;
        for (list, sub_draws) in &self.lists {
            buffer.write(self.room_of(list).start as usize, sub_draws.iter().copied());
        }
        buffer.write(self.first_length_word(), self.lists.values().map(|list| list.len() as u32));
        Ok(())
    }

    pub fn is_empty(&self, list: TileList) -> bool {
        self.lists[list].is_empty()
    }

    /// One call, from the buffer that it was uploaded to.
    pub fn draw(&self, pass: &mut RenderPass, buffer: &Buffer, list: TileList) {
        let length_offset = (self.first_length_word() + list.into_usize()) * size_of::<u32>();
        pass.draw_indexed_indirect_count(buffer, &self.room_of(list), buffer, length_offset);
    }

    fn room_of(&self, list: TileList) -> Range<u32> {
        let tiles = self.levels.len() as u32;
        let start = list.into_usize() as u32 * tiles;
        start..start + tiles
    }

    fn first_length_word(&self) -> usize {
        let sub_draws = enum_len::<TileList>() * self.levels.len();
        sub_draws * size_of::<DrawIndexedIndirect>() / size_of::<u32>()
    }

    pub fn sub_draw_count(&self) -> u32 {
        self.lists.values().map(|list| list.len() as u32).sum()
    }

    pub fn triangle_count(&self) -> usize {
        self.lists.values().flatten().map(|sub_draw| sub_draw.index_count as usize / 3).sum()
    }

    fn sub_draw_of(&self, tile: usize) -> DrawIndexedIndirect {
        let level = self.levels[tile];
        let differs = |other: usize| self.levels[other] != level;
        let seams = GroundTile::neighbours(tile).map(|other| other.is_some_and(differs));
        let indices = GroundTile::pattern().part(TileDetail { level, seams });
        DrawIndexedIndirect::new(&indices, (tile * GroundTile::VERTICES) as u32, 1)
    }
}

fn level_of(tile: &GroundTile, views: &Views) -> usize {
    let level = distances_passed(tile, views);
    if level > 0 && (tile.is_wet || tile.is_beyond) { COARSEST_SKYLINE_LEVEL } else { level }
}

/// How many of [`LEVEL_DISTANCES`] a tile is beyond. Other presets take no notice of them.
fn distances_passed(tile: &GroundTile, views: &Views) -> usize {
    if views.quality != Quality::Low {
        return 0;
    }
    let nearest = views.position.xz().as_dvec2().clamp(tile.area.min, tile.area.max).as_vec2();
    let distance = vec3(nearest.x, tile.bounds.centre.y, nearest.y).distance(views.position);
    LEVEL_DISTANCES.iter().filter(|&&limit| distance > limit).count()
}
