//! Joining the vertices that a shape repeats, as along a lathe's seam and at its poles.

use std::collections::BTreeMap;

use super::{Shape, Vertex};

/// Vertices whose numbers are all the same to this precision are one.
const PRECISION: f32 = 1e-5;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WeldKey {
    position: [i32; 3],
    normal: [i32; 3],
    uv: [i32; 2],
    bone: u8,
    blend: i32,
}

impl WeldKey {
    fn of(vertex: &Vertex) -> Self {
        let steps = |value: f32| (value / PRECISION).round() as i32;
        Self {
            position: vertex.position.to_array().map(steps),
            normal: vertex.normal.to_array().map(steps),
            uv: vertex.uv.to_array().map(steps),
            bone: vertex.skin.bone,
            blend: steps(vertex.skin.blend),
        }
    }
}

impl Shape {
    /// The same triangles, on as few vertices as they need.
    pub fn welded(&self) -> Self {
        let mut welded = Self::default();
        let mut numbers = BTreeMap::new();
        for &triangle in &self.triangles {
            let renumbered = self.corners(triangle).map(|corner| {
                *numbers.entry(WeldKey::of(&corner)).or_insert_with(|| welded.push_vertex(corner))
            });
            welded.triangles.push(renumbered);
        }
        welded
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_tube_loses_its_seam_and_a_box_keeps_its_creases() {
        const SIDES: usize = 5;
        let tube = Shape::tube(Vec3::ZERO, Vec3::Y, 1.0, SIDES);
        let welded = tube.welded();
        assert_eq!(welded.vertices.len(), 2 * SIDES);
        assert_eq!(welded.triangles.len(), tube.triangles.len());
        for (&before, &after) in tube.triangles.iter().zip(&welded.triangles) {
            let positions = |corners: [Vertex; 3]| corners.map(|corner| corner.position);
            assert_eq!(positions(tube.corners(before)), positions(welded.corners(after)));
        }
        assert_eq!(Shape::cuboid(Vec3::ZERO, Vec3::ONE).welded().vertices.len(), 6 * 4);
    }
}
