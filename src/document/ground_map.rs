//! A picture of the park from above, in tiles, which tells the shaders of paths, lamps and shade.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};

use crate::math::Area;
use crate::park::land::Path;
use crate::park::{Land, Terrain};
use crate::scene::Bitmap;

const TILES_A_SIDE: u32 = 16;
const TILE_TEXELS: u32 = 64;
const MAP_TEXELS: u32 = TILES_A_SIDE * TILE_TEXELS;
const TEXEL_METRES: f64 = 2.0 * Terrain::HALF_SIDE / MAP_TEXELS as f64;
/// [`Texel::path`] runs from this many metres outside a path to as far inside. As in `ground.wgsl`.
const PATH_RANGE: f64 = 2.0;
/// Nothing paints more metres than this from its own area.
const LAMP_REACH: f64 = 12.0;
const FLOODLIGHT_RADIUS: f64 = LAMP_REACH - 1.0;
/// How sharply lamplight falls off with the square of the distance.
const LAMP_FALLOFF: f64 = 7.0;
/// [`Texel::lamp_base`] counts this many steps a metre, up from this height.
const BASE_STEPS_A_METRE: f64 = 2.0;
const LOWEST_BASE: f64 = -8.0;
/// A prop's shade is this much wider than the prop.
const SHADE_SPREAD: f64 = 1.35;
/// What one lamp or one prop adds right under it, which leaves room for overlaps.
const PEAK: f64 = 170.0;

/// A lamp that is not scenery.
#[derive(Clone, Copy, PartialEq)]
pub struct Floodlight {
    pub place: DVec2,
    /// From 0 to 1.
    pub brightness: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Texel {
    /// The signed distance to the edge of the nearest path.
    path: u8,
    lamplight: u8,
    /// The height of the ground under a lamp, as `lamplight` in `light.wgsl` reads it.
    lamp_base: u8,
    shade: u8,
}

/// Every tile, in rows. Those of `old` that nothing in `changed` can reach are kept.
pub fn ground_map(
    land: &Land,
    lights: &[Floodlight],
    old: &[Arc<Bitmap>],
    changed: Area,
) -> Arc<[Arc<Bitmap>]> {
    let stale = if old.is_empty() { Area::EVERYWHERE } else { changed.widened(LAMP_REACH) };
    let mut painter = TilePainter::over(stale);
    for path in land.paths.iter() {
        painter.add_path(path);
    }
    for &Floodlight { place, brightness } in lights {
        painter.add_light(place, brightness, FLOODLIGHT_RADIUS, &land.terrain);
    }
    for prop in land.scenery.near(painter.area.widened(LAMP_REACH)) {
        if prop.kind.lights_ground {
            painter.add_light(prop.place, 1.0, LAMP_REACH + prop.radius(), &land.terrain);
        }
        if !prop.kind.arch {
            painter.add_shade(prop.place, prop.radius() * SHADE_SPREAD);
        }
    }
    let finish = |(index, painted)| match painted {
        Some(pixels) => Arc::new(Bitmap { size: [TILE_TEXELS as usize; 2], pixels }),
        None => Arc::clone(&old[index]),
    };
    painter.tiles.into_iter().enumerate().map(finish).collect()
}

/// Paints some of the map's tiles afresh.
struct TilePainter {
    /// The bytes of each tile's texels, or `None` for one that is not being painted.
    tiles: Vec<Option<Vec<u8>>>,
    /// Holds all that are.
    area: Area,
}

impl TilePainter {
    /// With every tile that meets an area blank.
    fn over(stale: Area) -> Self {
        const TILE_BYTES: usize = TILE_TEXELS.pow(2) as usize * size_of::<Texel>();
        let mut tiles = vec![None; TILES_A_SIDE.pow(2) as usize];
        let mut area = Area::NOWHERE;
        for (index, tile) in (0..).zip(&mut tiles) {
            let corner = UVec2::new(index % TILES_A_SIDE, index / TILES_A_SIDE) * TILE_TEXELS;
            let min = place_of(corner.as_dvec2());
            let max = place_of((corner + TILE_TEXELS).as_dvec2());
            if stale.meets(Area { min, max }) {
                *tile = Some(vec![0; TILE_BYTES]);
                area = area.with(Area { min, max });
            }
        }
        Self { tiles, area }
    }

    fn add_path(&mut self, path: &Path) {
        let reach = path.width / 2.0 + PATH_RANGE;
        for ends in path.points.windows(2) {
            self.paint(Path::ground(ends, 2.0 * reach), |place, texel| {
                let inside = (reach - Path::offset_from(ends, place).length()) / (2.0 * PATH_RANGE);
                texel.path = texel.path.max((inside * 255.0) as u8);
            });
        }
    }

    fn add_light(&mut self, centre: DVec2, brightness: f64, radius: f64, terrain: &Terrain) {
        let base = ((terrain.height(centre) - LOWEST_BASE) * BASE_STEPS_A_METRE) as u8;
        self.paint(Area::around(centre, radius), |place, texel| {
            let out_squared = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            let light = (1.0 - out_squared).powi(2) / (1.0 + LAMP_FALLOFF * out_squared);
            texel.lamplight = texel.lamplight.saturating_add((light * PEAK * brightness) as u8);
            texel.lamp_base = base;
        });
    }

    fn add_shade(&mut self, centre: DVec2, radius: f64) {
        self.paint(Area::around(centre, radius), |place, texel| {
            let out_squared = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            texel.shade = texel.shade.saturating_add(((1.0 - out_squared).powi(2) * PEAK) as u8);
        });
    }

    /// Visits the texels in an area, each with the place of its middle.
    fn paint(&mut self, area: Area, mut visit: impl FnMut(DVec2, &mut Texel)) {
        if !area.meets(self.area) {
            return;
        }
        let first = texel_at(area.min);
        let last = texel_at(area.max);
        for z in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let tile = z / TILE_TEXELS * TILES_A_SIDE + x / TILE_TEXELS;
                let Some(bytes) = &mut self.tiles[tile as usize] else { continue };
                let index = z % TILE_TEXELS * TILE_TEXELS + x % TILE_TEXELS;
                let (texels, _) = bytes.as_chunks_mut::<{ size_of::<Texel>() }>();
                let middle = place_of(UVec2::new(x, z).as_dvec2() + 0.5);
                visit(middle, bytemuck::cast_mut(&mut texels[index as usize]));
            }
        }
    }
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
