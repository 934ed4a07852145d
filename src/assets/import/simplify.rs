//! Coarser levels of detail by vertex clustering: the vertices in one cell of a grid become one.

use std::collections::HashMap;

use super::meshes::ImportedMesh;
use crate::assets::mesh::{LOD_COUNT, Vertex};

/// For each coarser level, how many cells there are along the model's diagonal.
const LEVEL_CELLS: [f32; LOD_COUNT - 1] = [160.0, 56.0, 22.0, 9.0];
/// A level with no more triangles than this serves for the coarser ones too.
const FEW_TRIANGLES: usize = 300;

impl ImportedMesh {
    pub fn add_levels(&mut self) {
        for (level, cells) in (1..).zip(LEVEL_CELLS) {
            let finer = self.levels[level - 1].clone();
            let indices = self.indices[finer.start as usize..finer.end as usize].to_vec();
            let start = self.indices.len() as u32;
            if indices.len() > 3 * FEW_TRIANGLES {
                self.append_clustered(&indices, self.min.distance(self.max) / cells);
            }
            let coarser = start..self.indices.len() as u32;
            self.levels[level] = if coarser.is_empty() { finer } else { coarser };
        }
    }

    fn append_clustered(&mut self, indices: &[u32], cell_size: f32) {
        let mut places = HashMap::new();
        let mut numbers = HashMap::new();
        for triangle in indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| self.vertices[index as usize]);
            let cells = corners.map(|corner| (corner.position / cell_size).floor().as_ivec3());
            let [a, b, c] = cells;
            if a == b || b == c || c == a {
                continue;
            }
            for (corner, cell) in corners.into_iter().zip(cells) {
                let position = *places.entry(cell).or_insert(corner.position);
                // Vertices that share a place stay apart where they would be shaded unalike.
                let shading = (
                    corner.material,
                    corner.normal.round().as_ivec3(),
                    (corner.uv * 8.0).as_ivec2(),
                );
                let number = *numbers.entry((cell, shading)).or_insert_with(|| {
                    self.vertices.push(Vertex { position, ..corner });
                    self.vertices.len() as u32 - 1
                });
                self.indices.push(number);
            }
        }
    }
}
