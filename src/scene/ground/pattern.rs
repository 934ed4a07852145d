//! How a tile's grid of vertices is joined into triangles, at each level of detail.

use std::ops::Range;

use glam::{IVec2, UVec2};

/// The side, in cells, of the squares that each level of detail is made of.
const SQUARE_SIDES: [u32; 3] = [1, 2, 4];
const SEAM_SETS: usize = 1 << TileDetail::EDGES.len();

/// How one tile is drawn.
#[derive(Clone, Copy)]
pub struct TileDetail {
    /// From 0 for the finest.
    pub level: usize,
    /// Which of its [`Self::EDGES`] meet a tile of another level. Both keep every vertex there, so
    /// that they meet without a crack.
    pub seams: [bool; 4],
}

impl TileDetail {
    /// The way to the tile beyond each, along X and Z.
    pub const EDGES: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];
}

/// The triangles that every tile is drawn with.
pub struct TilePattern {
    pub indices: Vec<u32>,
    /// The parts of `indices`: by level, and then with a bit for each seam.
    parts: [[Range<u32>; SEAM_SETS]; SQUARE_SIDES.len()],
}

impl TilePattern {
    /// For a tile with this many cells along its side.
    pub(super) fn new(cells: u32) -> Self {
        let mut indices = Vec::new();
        let parts = SQUARE_SIDES.map(|side| {
            std::array::from_fn(|bits| {
                let seams = std::array::from_fn(|edge| bits & (1 << edge) != 0);
                let start = indices.len() as u32;
                indices.extend(tile_indices(cells, side, seams));
                start..indices.len() as u32
            })
        });
        Self { indices, parts }
    }

    /// The part of the indices that a tile is drawn with.
    pub fn part(&self, TileDetail { level, seams }: TileDetail) -> Range<u32> {
        let bits: usize =
            (0..).zip(seams).map(|(edge, is_seam)| usize::from(is_seam) << edge).sum();
        self.parts[level][bits].clone()
    }
}

fn tile_indices(cells: u32, side: u32, seams: [bool; 4]) -> Vec<u32> {
    let last = cells / side - 1;
    let mut indices = Vec::new();
    for row in 0..=last {
        for column in 0..=last {
            let is_outermost = [column == 0, row == last, column == last, row == 0];
            let own_seams = std::array::from_fn(|edge| seams[edge] && is_outermost[edge]);
            for triangle in triangulate_square(UVec2::new(column, row) * side, side, own_seams) {
                indices.extend(triangle.map(|point| point.y * (cells + 1) + point.x));
            }
        }
    }
    indices
}

/// A square of cells, split as `Terrain::height` has it.
fn triangulate_square(origin: UVec2, side: u32, seams: [bool; 4]) -> Vec<[UVec2; 3]> {
    let corners = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X].map(|unit| origin + unit * side);
    let mut rim = Vec::new();
    for (edge, &from) in corners.iter().enumerate() {
        let to = corners[(edge + 1) % corners.len()];
        let steps = if seams[edge] { side } else { 1 };
        rim.extend((0..steps).map(|step| (from * (side - step) + to * step) / side));
    }
    if let [a, b, c, d] = rim[..] {
        return vec![[a, b, d], [d, b, c]];
    }
    let centre = origin + side / 2;
    (0..rim.len()).map(|index| [centre, rim[index], rim[(index + 1) % rim.len()]]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const CELLS: u32 = 20;

    /// How far along an edge each of the vertices is that a tile has on it.
    fn stitches(pattern: &TilePattern, detail: TileDetail, edge: IVec2) -> BTreeSet<i32> {
        let Range { start, end } = pattern.part(detail);
        let half = CELLS as i32 / 2;
        pattern.indices[start as usize..end as usize]
            .iter()
            .map(|index| UVec2::new(index % (CELLS + 1), index / (CELLS + 1)).as_ivec2() - half)
            .filter(|point| point.dot(edge) == half)
            .map(|point| point.dot(edge.perp().abs()))
            .collect()
    }

    #[test]
    fn tiles_of_any_two_levels_have_the_same_vertices_where_they_meet() {
        let pattern = TilePattern::new(CELLS);
        for edge in TileDetail::EDGES {
            for level in 0..SQUARE_SIDES.len() {
                for other in 0..SQUARE_SIDES.len() {
                    let toward = |way: IVec2, level_here| {
                        let seams = TileDetail::EDGES.map(|each| each == way && level != other);
                        stitches(&pattern, TileDetail { level: level_here, seams }, way)
                    };
                    assert!(toward(edge, level).len() > 1);
                    assert_eq!(toward(edge, level), toward(-edge, other), "{level} by {other}");
                }
            }
        }
    }
}
