//! A picture of the park from above, in tiles, which tells the shaders of paths, lamps and shade.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use crate::math::Area;
use crate::park::land::Path;
use crate::park::{Land, Terrain};
use crate::scene::Picture;

/// The tiles along each side of the map, and the texels along each side of a tile.
const TILES: u32 = 16;
const SIZE: u32 = 64;
const TEXEL: f64 = 2.0 * Terrain::HALF_SIDE / (TILES * SIZE) as f64;
/// Red runs from 0, this many metres outside a path, to 1 as far inside. As in `ground.wgsl`.
const PATH_RANGE: f64 = 2.0;
/// Nothing paints farther than this from its own area.
const LAMP_REACH: f64 = 12.0;
const PATH: usize = 0;
const LAMPLIGHT: usize = 1;
/// The height of the ground under a lamp, as `lamplight` in `light.wgsl` reads it.
const LAMP_BASE: usize = 2;
const SHADE: usize = 3;

/// A lamp that is not scenery, with its brightness from 0 to 1.
pub type Light = (DVec2, f64);

/// Every tile, in rows. Those of `old` that nothing in `changed` can reach are kept.
pub fn ground_map(
    land: &Land,
    lights: &[Light],
    old: &[Arc<Picture>],
    changed: Area,
) -> Arc<[Arc<Picture>]> {
    let corners = (0..TILES * TILES).map(|index| UVec2::new(index % TILES, index / TILES) * SIZE);
    let mut tiles: Vec<Tile> = corners.map(|corner| Tile { corner, pixels: Vec::new() }).collect();
    let is_stale = |tile: &Tile| old.is_empty() || tile.area().meets(changed.widened(LAMP_REACH));
    tiles
        .iter_mut()
        .filter(|tile| is_stale(tile))
        .for_each(|tile| tile.pixels = vec![0; (SIZE * SIZE * 4) as usize]);
    let stale = tiles.iter().filter(|tile| is_stale(tile)).map(Tile::area).collect();
    let mut map = Map { tiles, stale };
    map.add_paths(&land.paths);
    lights.iter().for_each(|&light| map.add_light(light, LAMP_REACH - 1.0, &land.terrain));
    for prop in land.props.iter() {
        if prop.kind.lights_ground {
            map.add_light((prop.place, 1.0), LAMP_REACH + prop.radius(), &land.terrain);
        }
        if !prop.kind.arch {
            map.add_shade(prop.place, prop.radius() * 1.35);
        }
    }
    let finish = |(index, Tile { pixels, .. }): (usize, Tile)| match pixels.is_empty() {
        true => Arc::clone(&old[index]),
        false => Arc::new(Picture { size: [SIZE as usize; 2], pixels }),
    };
    map.tiles.into_iter().enumerate().map(finish).collect()
}

/// It has pixels only if it is being painted.
struct Tile {
    corner: UVec2,
    pixels: Vec<u8>,
}

impl Tile {
    fn area(&self) -> Area {
        let [min, max] =
            [0, SIZE].map(|on| (self.corner + on).as_dvec2() * TEXEL - Terrain::HALF_SIDE);
        Area { min, max }
    }
}

struct Map {
    tiles: Vec<Tile>,
    stale: Area,
}

impl Map {
    fn add_paths(&mut self, paths: &[Path]) {
        for path in paths {
            let reach = path.width / 2.0 + PATH_RANGE;
            for pair in path.points.windows(2) {
                self.paint(Path::ground(pair, 2.0 * reach), |place, texel| {
                    let inside =
                        (reach - Path::offset_from(pair, place).length()) / (2.0 * PATH_RANGE);
                    texel[PATH] = texel[PATH].max((inside * 255.0) as u8);
                });
            }
        }
    }

    fn add_light(&mut self, (centre, brightness): Light, radius: f64, terrain: &Terrain) {
        let base = ((terrain.height(centre) + 8.0) * 2.0) as u8;
        self.paint(Area::around(centre, radius), |place, texel| {
            let share = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            let light = (1.0 - share).powi(2) / (1.0 + 7.0 * share) * 170.0 * brightness;
            texel[LAMPLIGHT] = texel[LAMPLIGHT].saturating_add(light as u8);
            texel[LAMP_BASE] = base;
        });
    }

    fn add_shade(&mut self, centre: DVec2, radius: f64) {
        self.paint(Area::around(centre, radius), |place, texel| {
            let share = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            texel[SHADE] = texel[SHADE].saturating_add(((1.0 - share).powi(2) * 170.0) as u8);
        });
    }

    /// Visits the texels in an area. Those on the map's edge stay blank, since the country beyond
    /// it reads them.
    fn paint(&mut self, area: Area, mut visit: impl FnMut(DVec2, &mut [u8])) {
        if !area.meets(self.stale) {
            return;
        }
        let [first, last] = [area.min, area.max].map(|place| {
            ((place + Terrain::HALF_SIDE) / TEXEL)
                .as_uvec2()
                .clamp(UVec2::ONE, UVec2::splat(TILES * SIZE - 2))
        });
        for z in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let pixels = &mut self.tiles[(z / SIZE * TILES + x / SIZE) as usize].pixels;
                let at = (z % SIZE * SIZE + x % SIZE) as usize * 4;
                if let Some(texel) = pixels.get_mut(at..at + 4) {
                    visit((UVec2::new(x, z).as_dvec2() + 0.5) * TEXEL - Terrain::HALF_SIDE, texel);
                }
            }
        }
    }
}
