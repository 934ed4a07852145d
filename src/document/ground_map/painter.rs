//! Paints some of the maps' tiles afresh.

use bytemuck::Zeroable;
use enum_map::Enum;
use glam::{DVec2, UVec2, Vec3Swizzles};

use super::{
    HEIGHT_STEPS_A_METRE, LOWEST_HEIGHT, LightTexel, SIGNED_RANGE, SurfaceTexel, TILE_TEXELS,
    TILES_A_SIDE, place_of, signed_byte, texel_at, tile_and_index,
};
use crate::document::earthworks::Ring;
use crate::math::{Area, ease};
use crate::park::Terrain;
use crate::park::land::{Path, PathSegment, WATER_LEVEL};
use crate::scene::{Bitmap, MapLayer};

/// How sharply lamplight falls off with the square of the distance.
const LAMP_FALLOFF: f64 = 7.0;
/// What one lamp or one prop adds right under it, which leaves room for overlaps.
const PEAK: f64 = 170.0;
/// Daylight reaches these metres into a tunnel, and a lamp there lights those along it.
const DAYLIGHT_REACH: f64 = 9.0;
const TUNNEL_LAMP_REACH: f64 = 2.9;
/// A shore is smoothed where the ground is within these metres of the water's height.
const SHORE_BAND: f64 = 3.0;
/// It is drawn these metres out into the water, so that no corner of the ground shows past it.
const SHORE_INSET: f64 = 0.7;

#[derive(Clone, Copy)]
struct Texel {
    light: LightTexel,
    surface: SurfaceTexel,
    paving: u8,
}

pub struct TilePainter<'a> {
    terrain: &'a Terrain,
    /// `None` for one that is not being painted.
    tiles: Vec<Option<Vec<Texel>>>,
    /// Holds all that are.
    pub area: Area,
}

impl<'a> TilePainter<'a> {
    /// With the bare ground in every tile that is stale.
    pub fn over(is_stale: impl Fn(Area) -> bool, terrain: &'a Terrain) -> Self {
        let mut tiles = vec![None; TILES_A_SIDE.pow(2) as usize];
        let mut area = Area::NOWHERE;
        for (index, tile) in (0..).zip(&mut tiles) {
            let corner = UVec2::new(index % TILES_A_SIDE, index / TILES_A_SIDE) * TILE_TEXELS;
            let min = place_of(corner.as_dvec2());
            let max = place_of((corner + TILE_TEXELS).as_dvec2());
            if is_stale(Area { min, max }) {
                *tile = Some(bare_tile(corner, terrain));
                area = area.with(Area { min, max });
            }
        }
        Self { terrain, tiles, area }
    }

    pub fn bitmap(&self, layer: MapLayer, tile: usize) -> Option<Bitmap> {
        let texels = self.tiles[tile].as_ref()?.iter();
        let pixels = match layer {
            MapLayer::Light => texels
                .map(|texel| bytemuck::cast(texel.light))
                .collect::<Vec<[u8; 4]>>()
                .into_flattened(),
            MapLayer::Surface => texels
                .map(|texel| bytemuck::cast(texel.surface))
                .collect::<Vec<[u8; 4]>>()
                .into_flattened(),
            MapLayer::Paving => texels.map(|texel| texel.paving).collect(),
        };
        Some(Bitmap { size: [TILE_TEXELS as usize; 2], pixels })
    }

    pub fn add_paving(&mut self, segment: &PathSegment) {
        let ends = segment.plan();
        self.paint(segment.area().widened(SIGNED_RANGE), |place, texel| {
            let depth = segment.width / 2.0 - Path::offset_from(&ends, place).length();
            // A later path lies over an earlier one.
            if depth > 0.0 || signed_byte(depth) > texel.surface.path {
                texel.paving = segment.paving.into_usize() as u8;
            }
            texel.surface.path = texel.surface.path.max(signed_byte(depth));
        });
    }

    pub fn add_light(&mut self, centre: DVec2, brightness: f64, radius: f64) {
        self.paint(Area::around(centre, radius), |place, Texel { light, .. }| {
            let out_squared = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            let share = (1.0 - out_squared).powi(2) / (1.0 + LAMP_FALLOFF * out_squared);
            light.lamplight = light.lamplight.saturating_add((share * PEAK * brightness) as u8);
        });
    }

    pub fn add_shade(&mut self, centre: DVec2, radius: f64) {
        self.paint(Area::around(centre, radius), |place, Texel { surface, .. }| {
            let out_squared = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            surface.shade =
                surface.shade.saturating_add(((1.0 - out_squared).powi(2) * PEAK) as u8);
        });
    }

    /// Its hole, and for a tunnel its dark and its lamps.
    pub fn add_ring(&mut self, ring: &Ring) {
        let terrain = self.terrain;
        let hole = ring.hole();
        let middle = ring.middle();
        let course = middle.forward.xz();
        let darkness = (255.0 * ease(ring.from_daylight / DAYLIGHT_REACH)) as u8;
        let has_lamp = ring.is_tunnel && ring.has_rib;
        self.paint(ring.area(), |place, Texel { light, surface, .. }| {
            surface.hole = surface.hole.max(signed_byte(hole(terrain.on_ground(place))));
            let along = (place - middle.position.xz()).dot(course).abs();
            if along < ring.length() {
                light.darkness = light.darkness.max(darkness);
            }
            if has_lamp {
                let share = ease(1.0 - along / TUNNEL_LAMP_REACH);
                light.tunnel_light = light.tunnel_light.max((255.0 * share) as u8);
            }
        });
    }

    /// Visits the texels in an area, each with the place of its middle.
    fn paint(&mut self, area: Area, mut visit: impl FnMut(DVec2, &mut Texel)) {
        if !area.meets(self.area) {
            return;
        }
        let first = texel_at(area.min);
        let last = texel_at(area.max);
        for row in first.y / TILE_TEXELS..=last.y / TILE_TEXELS {
            for column in first.x / TILE_TEXELS..=last.x / TILE_TEXELS {
                let corner = UVec2::new(column, row) * TILE_TEXELS;
                let Some(texels) = &mut self.tiles[tile_and_index(corner).0] else { continue };
                let from = first.max(corner);
                let to = (last + 1).min(corner + TILE_TEXELS);
                for z in from.y..to.y {
                    for x in from.x..to.x {
                        let texel = UVec2::new(x, z);
                        visit(
                            place_of(texel.as_dvec2() + 0.5),
                            &mut texels[tile_and_index(texel).1],
                        );
                    }
                }
            }
        }
    }
}

fn bare_tile(corner: UVec2, terrain: &Terrain) -> Vec<Texel> {
    let place = |index: u32| {
        place_of((corner + UVec2::new(index % TILE_TEXELS, index / TILE_TEXELS)).as_dvec2() + 0.5)
    };
    let heights: Vec<f64> =
        (0..TILE_TEXELS.pow(2)).map(|index| terrain.height(place(index))).collect();
    let has_shore = heights.iter().any(|&height| height < WATER_LEVEL + 0.8);
    let texel = |(index, &height): (u32, &f64)| {
        let is_on_shore = has_shore && (height - WATER_LEVEL).abs() < SHORE_BAND;
        let shore = if is_on_shore { shore_height(place(index), terrain) - height } else { 0.0 };
        let steps = (height.max(WATER_LEVEL) - LOWEST_HEIGHT) * HEIGHT_STEPS_A_METRE;
        Texel {
            light: LightTexel { height: steps.round() as u8, ..Zeroable::zeroed() },
            surface: SurfaceTexel { shore: signed_byte(shore), ..Zeroable::zeroed() },
            paving: 0,
        }
    };
    (0..).zip(&heights).map(texel).collect()
}

/// The height that the water's edge and the beach go by.
fn shore_height(place: DVec2, terrain: &Terrain) -> f64 {
    terrain.smooth_height(place) + SHORE_INSET * terrain.gradient(place, Terrain::CELL).length()
}
