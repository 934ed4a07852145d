//! Makes the far levels of detail that a model lacks, by vertex clustering: all the vertices in one
//! cell of a grid become one.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use crate::level::Level;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, Vertex};

/// A mesh with no more triangles than this is left as it is.
const FEW_TRIANGLES: usize = 24;

/// Adds levels beyond the coarsest that each mesh has, for as long as they save triangles.
pub fn with_far_levels(mut model: Model) -> Model {
    let mut far_meshes = Vec::new();
    for near in model.meshes.iter().filter(|mesh| mesh.level == Level::Near) {
        let levels = model.meshes.iter().filter(|mesh| mesh.name == near.name);
        let coarsest = levels.max_by_key(|mesh| mesh.level).unwrap_or(near);
        far_meshes.extend(levels_beyond(coarsest));
    }
    model.meshes.extend(far_meshes);
    model
}

fn levels_beyond(source: &Mesh) -> Vec<Mesh> {
    let mut meshes = Vec::new();
    let mut fewest_triangles = count_triangles(&source.parts);
    for level in Level::ALL.into_iter().filter(|level| *level > source.level) {
        let Some(fineness) = Fineness::of(level) else { continue };
        let parts = clustered(&source.parts, fineness);
        let triangles = count_triangles(&parts);
        if fewest_triangles > FEW_TRIANGLES && (1..fewest_triangles).contains(&triangles) {
            fewest_triangles = triangles;
            meshes.push(Mesh::at_level(&source.name, level, parts));
        }
    }
    meshes
}

#[derive(Clone, Copy)]
struct Fineness {
    /// How many cells lie between a mesh's middle and its corner.
    cells_to_a_corner: f32,
    /// Corners in one cell share a vertex if their normals, and their places on the texture, round
    /// to the same once they are multiplied by these.
    normal_steps: f32,
    uv_steps: f32,
}

impl Fineness {
    /// The near levels are too closely seen to be made in this way.
    fn of(level: Level) -> Option<Self> {
        match level {
            Level::Near | Level::Middle => None,
            Level::Far => Some(Self { cells_to_a_corner: 16.0, normal_steps: 2.0, uv_steps: 4.0 }),
            Level::Distant => {
                Some(Self { cells_to_a_corner: 6.0, normal_steps: 0.8, uv_steps: 0.0 })
            }
            Level::Speck => Some(Self { cells_to_a_corner: 2.2, normal_steps: 0.6, uv_steps: 0.0 }),
        }
    }
}

fn count_triangles(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.shape.triangles.len()).sum()
}

fn clustered(parts: &[Part], fineness: Fineness) -> Vec<Part> {
    let vertices = parts.iter().flat_map(|part| &part.shape.vertices);
    let points: Vec<Vec3> = vertices.map(|vertex| vertex.position).collect();
    let grid = ClusterGrid::new(&points, fineness.cells_to_a_corner);

    let mut made_triangles = BTreeSet::new();
    let mut coarse_parts = Vec::new();
    for Part { material, shape } in parts {
        let mut coarse = Shape::default();
        let mut numbers = BTreeMap::new();
        for &triangle in &shape.triangles {
            let corners = shape.corners(triangle);
            let [a, b, c] = corners.map(|corner| grid.cell_of(corner.position));
            let has_collapsed = a == b || b == c || c == a;
            // The same whichever corner the triangle starts from.
            let key = [a, b, c].min([b, c, a]).min([c, a, b]);
            if has_collapsed || !made_triangles.insert(key) {
                continue;
            }
            let indices = corners.map(|corner| {
                let normal = (corner.normal * fineness.normal_steps).round().as_ivec3();
                let uv = (corner.uv * fineness.uv_steps).round().as_ivec2();
                let key = (grid.cell_of(corner.position), normal.to_array(), uv.to_array());
                *numbers.entry(key).or_insert_with(|| {
                    coarse.push_vertex(Vertex {
                        position: grid.cluster_centre(corner.position),
                        ..corner
                    })
                })
            });
            coarse.triangles.push(indices);
        }
        coarse_parts.push(part(*material, coarse));
    }
    coarse_parts
}

type Cell = [i32; 3];

/// Points, sorted into cubic cells.
struct ClusterGrid {
    origin: Vec3,
    /// Of the box round the points.
    diagonal: f32,
    cells_on_the_diagonal: f32,
    clusters: BTreeMap<Cell, Vec<Vec3>>,
}

impl ClusterGrid {
    fn new(points: &[Vec3], cells_to_a_corner: f32) -> Self {
        let min = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = points.iter().copied().fold(Vec3::MIN, Vec3::max);
        let mut grid = Self {
            origin: min,
            diagonal: min.distance(max),
            cells_on_the_diagonal: 2.0 * cells_to_a_corner,
            clusters: BTreeMap::new(),
        };
        for &point in points {
            grid.clusters.entry(grid.cell_of(point)).or_default().push(point);
        }
        grid
    }

    fn cell_of(&self, point: Vec3) -> Cell {
        ((point - self.origin) / self.diagonal * self.cells_on_the_diagonal).as_ivec3().to_array()
    }

    /// The mean of the points that share a cell with this one.
    fn cluster_centre(&self, point: Vec3) -> Vec3 {
        let cluster = &self.clusters[&self.cell_of(point)];
        cluster.iter().sum::<Vec3>() / cluster.len() as f32
    }
}
