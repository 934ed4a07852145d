//! The terrain as square tiles of triangles, with the country beyond the park's edge.

mod country;
mod pattern;

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use enum_map::EnumMap;
use glam::{DVec2, DVec3, Vec3};

pub use self::country::country_height;
pub use self::pattern::TileDetail;
use self::pattern::TilePattern;
use super::water::WAVE_REACH;
use crate::math::{Area, Sphere};
use crate::park::land::{Cover, WATER_LEVEL};
use crate::park::{Land, Terrain};

/// Cells along a tile's side.
const CELLS: usize = 20;
/// Cells along the park's side.
const PARK_CELLS: usize = Terrain::POINTS - 1;
/// Tiles along the ground's side. The outermost are rings of ever larger cells, which carry the
/// ground from the park's edge to the horizon.
const TILES: usize = PARK_CELLS / CELLS + 2;
/// How many times wider each ring is than the one inside it.
const RING_GROWTH: f64 = 1.3;

/// The ground and the water are both drawn on these.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// How much there is of rock, sand, dirt and snow.
    pub cover: [u8; 4],
}

/// A square grid of vertices.
pub struct GroundTile {
    /// In rows along X.
    pub vertices: Vec<GroundVertex>,
    pub bounds: Sphere,
    pub area: Area,
    /// The least Y of its normals. It casts a shadow only under a sun that is lower than that slope.
    pub steepest: f32,
    /// Whether water is drawn over it.
    pub is_wet: bool,
    /// Past the park's edge. On a table these are folded down, as the model's sides.
    pub is_beyond: bool,
}

impl GroundTile {
    /// In every tile.
    pub const VERTICES: usize = (CELLS + 1).pow(2);

    /// Every tile, in rows. Those of `old` that lie outside `changed` are kept. `plain_reach` is
    /// as for [`country_height`].
    pub fn all(
        land: &Land,
        plain_reach: f64,
        old: &[Arc<Self>],
        changed: Area,
    ) -> Arc<[Arc<Self>]> {
        let tile = |index: usize| match old.get(index) {
            // Its normals depend on the cells round it.
            Some(old) if !old.area.widened(Terrain::CELL).meets(changed) => Arc::clone(old),
            _ => Arc::new(Self::new(land, plain_reach, index % TILES, index / TILES)),
        };
        (0..TILES * TILES).map(tile).collect()
    }

    /// The number of the tile beyond each of the [`TileDetail::EDGES`] of one, unless the ground ends there.
    pub fn neighbours(index: usize) -> [Option<usize>; 4] {
        TileDetail::EDGES.map(|way| {
            let column = (index % TILES).checked_add_signed(way.x as isize)?;
            let row = (index / TILES).checked_add_signed(way.y as isize)?;
            (column < TILES && row < TILES).then_some(row * TILES + column)
        })
    }

    /// The triangles that every tile is drawn with.
    pub fn pattern() -> &'static TilePattern {
        static PATTERN: LazyLock<TilePattern> = LazyLock::new(|| TilePattern::new(CELLS as u32));
        &PATTERN
    }

    fn new(land: &Land, plain_reach: f64, column: usize, row: usize) -> Self {
        let xs = padded_grid_lines(column);
        let zs = padded_grid_lines(row);
        let point = |x: f64, z: f64| {
            let height = country_height(&land.terrain, plain_reach, DVec2::new(x, z));
            DVec3::new(x, height, z).as_vec3()
        };
        let points = zs.map(|z| xs.map(|x| point(x, z)));

        let mut vertices = Vec::with_capacity(Self::VERTICES);
        for z in 1..=CELLS + 1 {
            for x in 1..=CELLS + 1 {
                let along_x = points[z][x + 1] - points[z][x - 1];
                let along_z = points[z + 1][x] - points[z - 1][x];
                let normal = along_z.cross(along_x).normalize();
                let cover = blurred_cover(land, DVec2::new(xs[x], zs[z]));
                vertices.push(GroundVertex { position: points[z][x], normal, cover });
            }
        }

        let positions = || vertices.iter().map(|vertex| vertex.position);
        let is_outermost = |index: usize| index == 0 || index == TILES - 1;
        Self {
            bounds: Sphere::around(positions()),
            area: Area::under(positions().map(Vec3::as_dvec3)),
            is_wet: positions().any(|position| f64::from(position.y) < WATER_LEVEL + WAVE_REACH),
            steepest: vertices.iter().map(|vertex| vertex.normal.y).fold(1.0, f32::min),
            is_beyond: is_outermost(column) || is_outermost(row),
            vertices,
        }
    }
}

/// The coordinates of a tile's lines of vertices along one axis, and of one more line on each
/// side, which gives the normals at its edges.
fn padded_grid_lines(tile: usize) -> [f64; CELLS + 3] {
    std::array::from_fn(|line| grid_coordinate((tile * CELLS + line) as f64 - 1.0))
}

/// Metres from the centre to a line of vertices, which is counted from the ground's edge.
fn grid_coordinate(line: f64) -> f64 {
    let from_middle = line - (TILES * CELLS) as f64 / 2.0;
    let rings = (from_middle.abs() - PARK_CELLS as f64 / 2.0).max(0.0);
    let cells_in_park = from_middle.abs() - rings;
    // The sum of a geometric series.
    let cells_in_rings = RING_GROWTH * (RING_GROWTH.powf(rings) - 1.0) / (RING_GROWTH - 1.0);
    (cells_in_park + cells_in_rings) * Terrain::CELL * from_middle.signum()
}

/// The shares of rock, sand, dirt and snow round a point. Blurred, a painted edge has no stairs in it.
fn blurred_cover(land: &Land, place: DVec2) -> [u8; 4] {
    /// Along each axis. All nine products come to 256.
    const WEIGHTS: [(f64, u32); 3] = [(-1.0, 5), (0.0, 6), (1.0, 5)];
    let mut shares = EnumMap::<Cover, u32>::default();
    for (z, row_weight) in WEIGHTS {
        for (x, weight) in WEIGHTS {
            shares[land.cover.at(place + DVec2::new(x, z) * Terrain::CELL)] += row_weight * weight;
        }
    }
    [Cover::Rock, Cover::Sand, Cover::Dirt, Cover::Snow].map(|cover| shares[cover].min(255) as u8)
}
