//! Makes the far levels of detail that a model lacks, by merging the vertices in each cell of a grid.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use crate::glb::{LEVELS, Mesh, Model, Parts};
use crate::shape::{Shape, Vertex};

/// For each level that may be made, the cells from a mesh's middle to its corner.
const GRIDS: [(usize, f32); 3] = [(2, 16.0), (3, 6.0), (4, 2.6)];
/// A mesh with no more triangles than this is left as it is.
const FEW: usize = 48;

pub fn with_far_levels(mut model: Model) -> Model {
    let names: Vec<String> = model.meshes.iter().map(|mesh| mesh.name.clone()).collect();
    for name in names.iter().filter(|name| !name.contains('.')) {
        let find = |level: usize| {
            names.iter().position(|other| *other == format!("{name}{}", LEVELS[level]))
        };
        let (coarsest, source) =
            (0..LEVELS.len()).rev().find_map(|level| Some((level, find(level)?))).unwrap();
        let source = model.meshes[source].parts.clone();
        let mut last = triangles(&source);
        for (level, cells) in GRIDS.into_iter().filter(|(level, _)| *level > coarsest) {
            let parts = merged(&source, cells);
            if last > FEW && (1..last).contains(&triangles(&parts)) {
                last = triangles(&parts);
                model.meshes.push(Mesh::at_level(name, level, parts));
            }
        }
    }
    model
}

fn triangles(parts: &Parts) -> usize {
    parts.iter().map(|(_, shape)| shape.triangles.len()).sum()
}

fn merged(parts: &Parts, cells: f32) -> Parts {
    let points =
        || parts.iter().flat_map(|(_, shape)| &shape.vertices).map(|vertex| vertex.position);
    let (min, max) = (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
    let cell =
        |point: Vec3| ((point - min) / min.distance(max) * 2.0 * cells).as_ivec3().to_array();
    let mut sums = BTreeMap::<_, glam::Vec4>::new();
    points().for_each(|point| *sums.entry(cell(point)).or_default() += point.extend(1.0));
    let mut seen = BTreeSet::new();
    let mut merge = |shape: &Shape| {
        let mut coarse = Shape::default();
        for corners in
            shape.triangles.iter().map(|t| t.map(|index| shape.vertices[usize::from(index)]))
        {
            let [a, b, c] = corners.map(|corner| cell(corner.position));
            if a != b && b != c && c != a && seen.insert([a, b, c].min([b, c, a]).min([c, a, b])) {
                let moved = |(corner, cell): (Vertex, _)| Vertex {
                    position: sums[&cell].truncate() / sums[&cell].w,
                    ..corner
                };
                coarse
                    .triangles
                    .push([0, 1, 2].map(|corner| coarse.vertices.len() as u16 + corner));
                coarse.vertices.extend(corners.into_iter().zip([a, b, c]).map(moved));
            }
        }
        coarse
    };
    parts.iter().map(|(material, shape)| (*material, merge(shape))).collect()
}
