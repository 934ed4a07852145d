//! The terrain, the water and the paths as one surface, in flat colours.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::surface::{Surface, SurfaceVertex};
use crate::math::Area;
use crate::park::land::{Cover, WATER_LEVEL};
use crate::park::{Land, Terrain};
use crate::scene::GroundTile;

// Linear colours.
const GRASS: Vec3 = Vec3::new(0.14, 0.28, 0.045);
const SAND: Vec3 = Vec3::new(0.6, 0.5, 0.3);
const ROCK: Vec3 = Vec3::new(0.36, 0.28, 0.21);
const DIRT: Vec3 = Vec3::new(0.34, 0.19, 0.095);
const SNOW: Vec3 = Vec3::new(0.8, 0.83, 0.88);
const PAVING: Vec3 = Vec3::new(0.5, 0.385, 0.27);
const WATER: Vec3 = Vec3::new(0.03, 0.2, 0.3);

/// Ground below this height is sand.
const SHORE_HEIGHT_METRES: f32 = -0.45;
/// Keeps the ground from showing through a path.
const PAVING_HEIGHT_METRES: f32 = 0.06;

/// All of the land that is inside the park, without its scenery.
pub fn ground_surface(land: &Land) -> Surface {
    let mut surface = Surface::default();
    add_terrain(&mut surface, land);
    add_water(&mut surface);
    for path in land.paths.iter() {
        add_path(&mut surface, &land.terrain, &path.points, path.width);
    }
    surface
}

fn add_terrain(surface: &mut Surface, land: &Land) {
    let pattern = GroundTile::pattern();
    let finest_indices = &pattern.indices[..pattern.levels[0].len()];
    let tiles = GroundTile::all(land, Terrain::HALF_SIDE, &[], Area::EVERYWHERE);
    for tile in tiles.iter().filter(|tile| !tile.is_beyond) {
        let vertices = tile.vertices.iter().map(|vertex| SurfaceVertex {
            position: vertex.position,
            normal: vertex.normal,
            colour: match land.cover.at(vertex.position.xz().as_dvec2()) {
                Cover::Grass if vertex.position.y >= SHORE_HEIGHT_METRES => GRASS,
                Cover::Grass | Cover::Sand => SAND,
                Cover::Rock => ROCK,
                Cover::Dirt => DIRT,
                Cover::Snow => SNOW,
            },
        });
        surface.add_triangles(vertices, finest_indices);
    }
}

fn add_water(surface: &mut Surface) {
    let half = Terrain::HALF_SIDE as f32;
    let corner = |x, z| Vec3::new(x, WATER_LEVEL as f32, z);
    let corners =
        [corner(-half, -half), corner(-half, half), corner(half, half), corner(half, -half)];
    surface.add_level_quad(corners, WATER);
}

/// A path's two edges, at one point of its middle.
struct Kerbs {
    left: Vec3,
    right: Vec3,
}

fn add_path(surface: &mut Surface, terrain: &Terrain, points: &[DVec2], width: f64) {
    let paved = |place: DVec2| terrain.on_ground(place).as_vec3() + Vec3::Y * PAVING_HEIGHT_METRES;
    let mut kerbs = Vec::new();
    for (index, &middle) in points.iter().enumerate() {
        let before = points[index.saturating_sub(1)];
        let after = points[(index + 1).min(points.len() - 1)];
        let to_right = (after - before).normalize_or_zero().perp() * width / 2.0;
        kerbs.push(Kerbs { left: paved(middle - to_right), right: paved(middle + to_right) });
    }
    for [from, to] in kerbs.array_windows() {
        surface.add_level_quad([from.left, from.right, to.right, to.left], PAVING);
    }
}
