//! The terrain as square tiles of triangles, with the country beyond the park's edge.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec3};

use crate::math::{Area, Sphere, ease};
use crate::park::Terrain;
use crate::park::land::WATER_LEVEL;
use crate::park::land::natural::noise;

/// Along a tile's side. The outermost tiles are rings of ever larger cells, which carry the
/// ground from the park's edge to the horizon.
const CELLS: usize = 20;
const RING_GROWTH: f64 = 1.3;
const TILES: usize = (Terrain::POINTS - 1) / CELLS + 2;
/// The cells that each level of detail takes together.
const STEPS: [u32; 3] = [1, 2, 4];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundVertex {
    pub position: Vec3,
    pub normal: Vec3,
}

pub struct GroundTile {
    pub vertices: Vec<GroundVertex>,
    pub bounds: Sphere,
    pub area: Area,
    pub is_wet: bool,
    /// Past the park's edge. On a table these are folded down, as the model's sides.
    pub is_beyond: bool,
}

/// The triangles that every tile is drawn with.
pub struct Pattern {
    pub indices: Vec<u32>,
    pub levels: [Range<u32>; STEPS.len()],
}

/// The height anywhere. Hills begin `level` metres from the centre, so that they bury no track.
pub fn country_height(terrain: &Terrain, level: f64, place: DVec2) -> f64 {
    let outside = place.abs().max_element() - Terrain::HALF_SIDE;
    if outside <= 0.0 {
        return terrain.height(place);
    }
    let beyond = place.abs().max_element() - level;
    let hills = 24.0 + 22.0 * noise(place / 210.0) + 7.0 * noise(place / 70.0);
    let mountains = (130.0 + 130.0 * noise(place / 620.0 + 5.0) + 45.0 * noise(place / 260.0))
        * ease((beyond - 450.0) / 1500.0);
    terrain.height(place) * (1.0 - ease(outside / 130.0)) + hills * ease(beyond / 150.0) + mountains
}

/// Of a line of vertices, counted from the first of the first tile.
fn coordinate(line: f64) -> f64 {
    let from_middle = line - (TILES * CELLS) as f64 / 2.0;
    let rings = (from_middle.abs() - (Terrain::POINTS - 1) as f64 / 2.0).max(0.0);
    let cells = from_middle.abs() - rings
        + RING_GROWTH * (RING_GROWTH.powf(rings) - 1.0) / (RING_GROWTH - 1.0);
    cells * Terrain::CELL * from_middle.signum()
}

impl GroundTile {
    pub const VERTICES: usize = (CELLS + 1).pow(2);

    /// Every tile, in rows. Those of `old` that lie outside `changed` are kept.
    pub fn all(
        terrain: &Terrain,
        level: f64,
        old: &[Arc<Self>],
        changed: Area,
    ) -> Arc<[Arc<Self>]> {
        let tile = |index: usize| {
            let kept = old.get(index).filter(|old| !old.area.widened(Terrain::CELL).meets(changed));
            kept.cloned().unwrap_or_else(|| {
                Arc::new(Self::new(terrain, level, [index % TILES, index / TILES]))
            })
        };
        (0..TILES * TILES).map(tile).collect()
    }

    fn new(terrain: &Terrain, level: f64, tile: [usize; 2]) -> Self {
        // One more line all round gives the normals at the edges.
        const SIDE: usize = CELLS + 3;
        let [xs, zs]: [[f64; SIDE]; 2] = tile
            .map(|tile| std::array::from_fn(|line| coordinate((tile * CELLS + line) as f64 - 1.0)));
        let point = |index: usize| {
            let place = DVec2::new(xs[index % SIDE], zs[index / SIDE]);
            Vec3::new(place.x as f32, country_height(terrain, level, place) as f32, place.y as f32)
        };
        let points: Vec<Vec3> = (0..SIDE * SIDE).map(point).collect();
        let vertex = |index: usize| {
            let at = (index / (CELLS + 1) + 1) * SIDE + index % (CELLS + 1) + 1;
            let across = |stride: usize| points[at + stride] - points[at - stride];
            GroundVertex { position: points[at], normal: across(SIDE).cross(across(1)).normalize() }
        };
        let vertices: Vec<GroundVertex> = (0..Self::VERTICES).map(vertex).collect();
        let positions = || vertices.iter().map(|vertex| vertex.position);
        Self {
            bounds: Sphere::around(positions()),
            area: Area::under(positions().map(Vec3::as_dvec3)),
            is_wet: positions().any(|position| f64::from(position.y) < WATER_LEVEL + 0.2),
            is_beyond: tile.contains(&0) || tile.contains(&(TILES - 1)),
            vertices,
        }
    }

    pub fn pattern() -> &'static Pattern {
        static PATTERN: LazyLock<Pattern> = LazyLock::new(|| {
            let mut indices = Vec::new();
            let levels = STEPS.map(|step| {
                let (first, count) = (indices.len() as u32, CELLS as u32 / step);
                let corners =
                    (0..count * count).map(|cell| UVec2::new(cell % count, cell / count) * step);
                let vertices = corners.flat_map(|corner| triangles(corner, step)).flatten();
                indices.extend(vertices.map(|at| at.y * (CELLS as u32 + 1) + at.x));
                first..indices.len() as u32
            });
            Pattern { indices, levels }
        });
        &PATTERN
    }
}

/// A square of cells, split as [`Terrain::height`] has it. Along a tile's edge it keeps every
/// vertex, so that tiles of any two levels meet without a crack.
fn triangles(corner: UVec2, step: u32) -> Vec<[UVec2; 3]> {
    let [a, b, c, d] = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X].map(|way| corner + way * step);
    let is_on_edge = |at: &UVec2| at.min_element() == 0 || at.max_element() == CELLS as u32;
    let side = |(from, to): (UVec2, UVec2)| {
        let points = (0..step).map(move |part| (from * (step - part) + to * part) / step);
        points.filter(move |at| *at == from || is_on_edge(at))
    };
    let rim: Vec<UVec2> = [(a, b), (b, c), (c, d), (d, a)].into_iter().flat_map(side).collect();
    if rim.len() == 4 {
        return vec![[a, b, d], [d, b, c]];
    }
    (0..rim.len())
        .map(|index| [corner + step / 2, rim[index], rim[(index + 1) % rim.len()]])
        .collect()
}
