//! How a tile's grid of vertices is joined into triangles, at each level of detail.

use std::ops::Range;

use glam::UVec2;

/// The side, in cells, of the squares that each level of detail is made of.
const SQUARE_SIDES: [u32; 3] = [1, 2, 4];

/// The triangles that every tile is drawn with.
pub struct TilePattern {
    pub indices: Vec<u32>,
    /// The part of `indices` for each level of detail, the finest first.
    pub levels: [Range<u32>; SQUARE_SIDES.len()],
}

impl TilePattern {
    /// For a tile with this many cells along its side.
    pub(super) fn new(cells: u32) -> Self {
        let mut indices = Vec::new();
        let levels = SQUARE_SIDES.map(|side| {
            let start = indices.len() as u32;
            indices.extend(level_indices(cells, side));
            start..indices.len() as u32
        });
        Self { indices, levels }
    }
}

fn level_indices(cells: u32, side: u32) -> Vec<u32> {
    let mut indices = Vec::new();
    for row in 0..cells / side {
        for column in 0..cells / side {
            for triangle in triangulate_square(UVec2::new(column, row) * side, side, cells) {
                indices.extend(triangle.map(|point| point.y * (cells + 1) + point.x));
            }
        }
    }
    indices
}

/// A square of cells, split as `Terrain::height` has it. Along the tile's edge it keeps every
/// vertex, so that tiles of any two levels meet without a crack.
fn triangulate_square(origin: UVec2, side: u32, cells: u32) -> Vec<[UVec2; 3]> {
    let corners = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X].map(|unit| origin + unit * side);
    let mut rim = Vec::new();
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        rim.push(from);
        for step in 1..side {
            let point = (from * (side - step) + to * step) / side;
            let is_on_tile_edge = point.min_element() == 0 || point.max_element() == cells;
            if is_on_tile_edge {
                rim.push(point);
            }
        }
    }
    if let [a, b, c, d] = rim[..] {
        return vec![[a, b, d], [d, b, c]];
    }
    let centre = origin + side / 2;
    (0..rim.len()).map(|index| [centre, rim[index], rim[(index + 1) % rim.len()]]).collect()
}
