//! Pictures of the park from above, in tiles, which tell the shaders of paths, lamps, shade, shores,
//! tunnels and holes.

mod painter;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use enum_map::EnumMap;
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use self::painter::TilePainter;
use super::earthworks::Ring;
use crate::math::Area;
use crate::park::land::{PathGraph, PathSegment, Way};
use crate::park::{Land, Terrain};
use crate::scene::{Bitmap, GroundMaps, MapLayer};

const TILES_A_SIDE: u32 = 16;
const TILE_TEXELS: u32 = 64;
const MAP_TEXELS: u32 = TILES_A_SIDE * TILE_TEXELS;
const TEXEL_METRES: f64 = 2.0 * Terrain::HALF_SIDE / MAP_TEXELS as f64;
/// A signed length runs from this many metres below nothing to as far above. As in `interface.wgsl`.
const SIGNED_RANGE: f64 = 2.0;
/// [`LightTexel::height`] counts this many steps a metre, up from this height.
const HEIGHT_STEPS_A_METRE: f64 = 2.0;
const LOWEST_HEIGHT: f64 = -8.0;
/// Nothing paints more metres than this from its own area.
const LAMP_REACH: f64 = 12.0;
const FLOODLIGHT_RADIUS: f64 = LAMP_REACH - 1.0;
/// A prop's shade is this much wider than the prop.
const SHADE_SPREAD: f64 = 1.35;

/// A lamp that is not scenery.
#[derive(Clone, Copy, PartialEq)]
pub struct Floodlight {
    pub place: DVec2,
    /// From 0 to 1.
    pub brightness: f64,
}

/// As `LightInfo` in `common.wgsl`, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightTexel {
    lamplight: u8,
    height: u8,
    darkness: u8,
    tunnel_light: u8,
}

/// Likewise, as `SurfaceInfo`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SurfaceTexel {
    path: u8,
    shade: u8,
    hole: u8,
    shore: u8,
}

/// All that the maps are painted from.
pub struct MapSources<'a, Rings> {
    pub land: &'a Land,
    pub paths: &'a PathGraph,
    pub lights: &'a [Floodlight],
    pub rings: Rings,
}

#[derive(Default)]
pub struct GroundMap {
    pub layers: GroundMaps,
}

impl GroundMap {
    /// The tiles that nothing in `changed` can reach are kept.
    pub fn edited<'a>(
        &self,
        sources: MapSources<impl Iterator<Item = &'a Ring>>,
        changed: &[Area],
    ) -> Self {
        let MapSources { land, paths, lights, rings } = sources;
        let is_blank = self.layers[MapLayer::Light].is_empty();
        let is_stale = |tile: Area| {
            is_blank || changed.iter().any(|area| area.widened(LAMP_REACH).meets(tile))
        };
        let mut painter = TilePainter::over(is_stale, &land.terrain);
        let is_stale =
            |segment: &PathSegment| segment.area().widened(SIGNED_RANGE).meets(painter.area);
        let mut paved =
            Vec::from_iter(paths.segments().filter(|each| each.way == Way::Paved).filter(is_stale));
        // At a junction the wider path keeps its paving.
        paved.sort_by(|a, b| a.width.total_cmp(&b.width));
        for segment in paved {
            painter.add_paving(&segment);
        }
        for &Floodlight { place, brightness } in lights {
            painter.add_light(place, brightness, FLOODLIGHT_RADIUS);
        }
        for prop in land.scenery.near(painter.area.widened(LAMP_REACH)) {
            if prop.kind.lights_ground {
                painter.add_light(prop.place, 1.0, LAMP_REACH + prop.radius());
            }
            if !prop.kind.arch && prop.details.lift < 1.0 {
                painter.add_shade(
                    prop.place,
                    (prop.radius() * SHADE_SPREAD).min(prop.radius() + LAMP_REACH),
                );
            }
        }
        for ring in rings {
            painter.add_ring(ring);
        }
        let layer = |layer: MapLayer| {
            let tile = |index: usize| self.renewed(layer, index, painter.bitmap(layer, index));
            (0..TILES_A_SIDE.pow(2) as usize).map(tile).collect()
        };
        Self { layers: EnumMap::from_fn(layer) }
    }

    /// A tile that has been painted just as it was need not be uploaded again.
    fn renewed(&self, layer: MapLayer, index: usize, painted: Option<Bitmap>) -> Arc<Bitmap> {
        let old = self.layers[layer].get(index);
        match painted {
            Some(new) if old.is_none_or(|old| old.pixels != new.pixels) => Arc::new(new),
            _ => Arc::clone(&self.layers[layer][index]),
        }
    }

    fn texel<T: Pod>(&self, layer: MapLayer, place: DVec2) -> T {
        let (tile, index) = tile_and_index(texel_at(place));
        bytemuck::cast_slice(&self.layers[layer][tile].pixels)[index]
    }

    /// Whether the ground has been cut away there.
    pub fn is_hole(&self, place: DVec2) -> bool {
        self.texel::<SurfaceTexel>(MapLayer::Surface, place).hole > signed_byte(0.0)
    }

    /// Whether there is no paving and no hole within some metres, which are at most two.
    pub fn is_unbroken(&self, place: DVec2, margin: f64) -> bool {
        let SurfaceTexel { path, hole, .. } = self.texel(MapLayer::Surface, place);
        path.max(hole) <= signed_byte(-margin)
    }

    /// How far into a tunnel's dark a point is, from 0 to 1.
    pub fn darkness(&self, point: DVec3, terrain: &Terrain) -> f32 {
        let LightTexel { darkness, .. } = self.texel(MapLayer::Light, point.xz());
        if terrain.headroom(point) < 0.0 { f32::from(darkness) / 255.0 } else { 0.0 }
    }
}

fn signed_byte(metres: f64) -> u8 {
    // The half rounds it, with no call to the maths library.
    ((metres / SIGNED_RANGE + 1.0) * 127.5 + 0.5) as u8
}

/// From a position on the map, in texels.
#[inline]
fn place_of(on_map: DVec2) -> DVec2 {
    on_map * TEXEL_METRES - Terrain::HALF_SIDE
}

/// The nearest texel that may be painted. Those on the map's edge stay blank, since the country
/// beyond it reads them.
fn texel_at(place: DVec2) -> UVec2 {
    let texel = ((place + Terrain::HALF_SIDE) / TEXEL_METRES).as_uvec2();
    texel.clamp(UVec2::ONE, UVec2::splat(MAP_TEXELS - 2))
}

/// The number of a texel's tile, and its own number in that.
#[inline]
fn tile_and_index(texel: UVec2) -> (usize, usize) {
    let tile = texel / TILE_TEXELS;
    let within = texel % TILE_TEXELS;
    ((tile.y * TILES_A_SIDE + tile.x) as usize, (within.y * TILE_TEXELS + within.x) as usize)
}
