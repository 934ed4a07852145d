//! Which tiles of the ground are drawn, and how finely.

use glam::{Vec3Swizzles, vec3};

use super::batches::{Batches, TileDraw, TileList};
use super::culling::Culler;
use crate::scene::{GroundTile, Quality, Scene, TileDetail};

/// On the low preset, ground is coarser past each of these metres, and past the last it is plainer.
const LEVEL_DISTANCES: [f32; 2] = [70.0, 220.0];
/// Shores and mountains show their corners soonest.
const COARSEST_SKYLINE_LEVEL: usize = 1;
/// A face may be steeper than the normals at its corners by about this much of their Y.
const SLOPE_MARGIN: f32 = 0.03;

pub fn cull_ground(culler: &Culler, scene: &Scene, batches: &mut Batches) {
    let sun_cosine = scene.daylight.toward_sun.xz().length();
    for (index, tile) in scene.ground.iter().enumerate() {
        let level = level_of(tile, culler);
        let differs = |other: usize| level_of(&scene.ground[other], culler) != level;
        let seams = GroundTile::neighbours(index).map(|other| other.is_some_and(differs));
        let indices = GroundTile::pattern().part(TileDetail { level, seams });
        let mut add = |list| batches.add_tile(TileDraw { list, index, indices: indices.clone() });

        // The shader moves such a tile out of its bounds, to be the model's side.
        let is_folded = scene.on_table && tile.is_beyond;
        if is_folded || culler.sees(&tile.bounds) {
            let is_far = distances_passed(tile, culler) == LEVEL_DISTANCES.len()
                && (tile.is_beyond || culler.cascades_holding(&tile.bounds).next().is_none());
            add(if is_far { TileList::FarGround } else { TileList::Ground });
            if tile.is_wet {
                add(TileList::Water);
            }
        }
        if !tile.is_beyond && tile.steepest <= sun_cosine + SLOPE_MARGIN {
            for cascade in culler.cascades_holding(&tile.bounds) {
                add(TileList::Shadow(cascade));
            }
        }
    }
}

fn level_of(tile: &GroundTile, culler: &Culler) -> usize {
    let level = distances_passed(tile, culler);
    if level > 0 && (tile.is_wet || tile.is_beyond) { COARSEST_SKYLINE_LEVEL } else { level }
}

/// How many of [`LEVEL_DISTANCES`] a tile is beyond. Other presets take no notice of them.
fn distances_passed(tile: &GroundTile, culler: &Culler) -> usize {
    if culler.quality != Quality::Low {
        return 0;
    }
    let nearest = culler.position.xz().as_dvec2().clamp(tile.area.min, tile.area.max).as_vec2();
    let distance = vec3(nearest.x, tile.bounds.centre.y, nearest.y).distance(culler.position);
    LEVEL_DISTANCES.iter().filter(|&&limit| distance > limit).count()
}
