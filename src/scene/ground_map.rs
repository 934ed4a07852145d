//! A picture of the park from above, which tells the shaders of paths, lamps and shade.

use glam::{DVec2, UVec2};

use super::Picture;
use crate::park::land::{Kind, Path};
use crate::park::{Land, Terrain};

const SIZE: u32 = 1024;
const TEXEL: f64 = 2.0 * Terrain::HALF_SIDE / SIZE as f64;
/// Red runs from 0, this many metres outside a path, to 1 as far inside. As in `ground.wgsl`.
const PATH_RANGE: f64 = 2.0;
const PATH: usize = 0;
const LAMPLIGHT: usize = 1;
/// The height of the ground under a lamp, as `lamplight` in `common.wgsl` reads it.
const LAMP_BASE: usize = 2;
const SHADE: usize = 3;

/// `lights` are the places of lamps that are not scenery.
pub fn ground_map(land: &Land, lights: &[DVec2]) -> Picture {
    let mut map = Picture { size: [SIZE as usize; 2], pixels: vec![0; (SIZE * SIZE * 4) as usize] };
    for path in land.paths.iter() {
        for pair in path.points.windows(2) {
            let reach = path.width / 2.0 + PATH_RANGE;
            paint(
                &mut map,
                pair[0].min(pair[1]) - reach,
                pair[0].max(pair[1]) + reach,
                |place, texel| {
                    let inside =
                        (reach - Path::offset_from(pair, place).length()) / (2.0 * PATH_RANGE);
                    texel[PATH] = texel[PATH].max((inside * 255.0) as u8);
                },
            );
        }
    }
    let mut glow = |centre: DVec2, radius: f64| {
        let base = ((land.terrain.height(centre) + 8.0) * 2.0) as u8;
        paint(&mut map, centre - radius, centre + radius, |place, texel| {
            let share = (place.distance_squared(centre) / (radius * radius)).min(1.0);
            texel[LAMPLIGHT] = texel[LAMPLIGHT]
                .saturating_add(((1.0 - share).powi(2) / (1.0 + 7.0 * share) * 170.0) as u8);
            texel[LAMP_BASE] = base;
        });
    };
    lights.iter().for_each(|&place| glow(place, 11.0));
    for prop in land.props.iter().filter(|prop| {
        matches!(prop.kind, Kind::Lamp | Kind::Snacks | Kind::Ices | Kind::Fountain | Kind::Gate)
    }) {
        glow(prop.place, 12.0 + prop.radius());
    }
    for prop in land.props.iter().filter(|prop| prop.kind != Kind::Gate) {
        let radius = prop.radius() * 1.35;
        paint(&mut map, prop.place - radius, prop.place + radius, |place, texel| {
            let share = (place.distance_squared(prop.place) / (radius * radius)).min(1.0);
            texel[SHADE] = texel[SHADE].saturating_add(((1.0 - share).powi(2) * 170.0) as u8);
        });
    }
    map
}

/// Visits the texels between two corners. Those on the map's edge stay blank, since the country
/// beyond it reads them.
fn paint(map: &mut Picture, min: DVec2, max: DVec2, mut visit: impl FnMut(DVec2, &mut [u8])) {
    let [first, last] = [min, max].map(|place| {
        ((place + Terrain::HALF_SIDE) / TEXEL).as_uvec2().clamp(UVec2::ONE, UVec2::splat(SIZE - 2))
    });
    for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
        let place = (UVec2::new(x, z).as_dvec2() + 0.5) * TEXEL - Terrain::HALF_SIDE;
        visit(place, &mut map.pixels[(z * SIZE + x) as usize * 4..][..4]);
    }
}
