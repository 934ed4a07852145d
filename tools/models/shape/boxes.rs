//! Shapes with flat faces. `half` is how far one reaches each way from its centre.

use glam::{Quat, Vec2, Vec3, vec2};

use super::{Shape, Vertex, merge, step_angle};
use crate::level::Level;

/// tan 22.5°, which halves each face's 45° of a rounded edge.
const MID_ARC: f32 = 0.414;

impl Shape {
    /// A convex, counter-clockwise outline in XY, drawn out along -Z between two distances in so
    /// many segments. Its ends are closed.
    pub fn prism(outline: &[Vec2], from: f32, to: f32, segments: usize) -> Self {
        let corner = |index: usize, distance: f32| outline[index % outline.len()].extend(-distance);
        let mut faces = Vec::new();
        for side in 0..outline.len() {
            let normal = (corner(side + 1, 0.0) - corner(side, 0.0)).cross(Vec3::Z);
            faces.push(Self::grid(1, segments, |column, row| {
                let distance = from + (to - from) * row as f32 / segments as f32;
                Vertex::new(corner(side + column, distance), normal)
            }));
        }
        faces.push(Self::prism_ends(outline, from, to));
        merge(faces)
    }

    /// The two ends of a [`Shape::prism`].
    pub fn prism_ends(outline: &[Vec2], from: f32, to: f32) -> Self {
        let end = |distance: f32, normal| {
            let corners: Vec<Vec3> = outline.iter().map(|point| point.extend(-distance)).collect();
            Self::polygon(&corners, normal)
        };
        merge([end(from, Vec3::Z), end(to, Vec3::NEG_Z)])
    }

    /// An open square tube between two points.
    pub fn beam(from: Vec3, to: Vec3, half: f32) -> Self {
        let length = from.distance(to);
        let face = |side: usize| {
            let outward = Quat::from_rotation_y(step_angle(side, 4)) * Vec3::X;
            let across = outward.cross(Vec3::Y);
            let edges = [outward - across, outward + across];
            Self::grid(1, 1, |column, row| {
                Vertex::new(edges[column] * half + Vec3::Y * length * row as f32, outward)
            })
        };
        merge((0..4).map(face)).along(from, to)
    }

    /// A box with sharp edges.
    pub fn cuboid(centre: Vec3, half: Vec3) -> Self {
        let outline = rectangle(centre.truncate(), half.truncate());
        Self::prism(&outline, -centre.z - half.z, -centre.z + half.z, 1)
    }

    /// A box with edges rounded to `radius`.
    pub fn rounded_box(centre: Vec3, half: Vec3, radius: f32) -> Self {
        // Each face is a grid on the sharp box, pulled in to `radius` from a smaller core.
        let core = half - radius;
        let grid_lines = |axis: usize| {
            let flat = core[axis];
            let mid_arc = flat + MID_ARC * radius;
            let edge = flat + radius;
            [-edge, -mid_arc, -flat, flat, mid_arc, edge]
        };
        let mut faces = Vec::new();
        for sign in [1.0, -1.0] {
            for [facing, across, along] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
                faces.push(Self::grid(5, 5, |column, row| {
                    let mut point = Vec3::ZERO;
                    point[facing] = sign * half[facing];
                    point[across] = grid_lines(across)[column];
                    point[along] = grid_lines(along)[row];
                    let on_core = point.clamp(-core, core);
                    let normal = (point - on_core).normalize();
                    Vertex::new(centre + on_core + normal * radius, normal)
                }));
            }
        }
        merge(faces)
    }

    /// A box that is rounded at the nearest level of detail, and sharp at the others.
    pub fn box_at_level(level: Level, centre: Vec3, half: Vec3, radius: f32) -> Self {
        match level {
            Level::Near => Self::rounded_box(centre, half, radius),
            _ => Self::cuboid(centre, half),
        }
    }
}

/// The outline of a rectangle, for [`Shape::prism`].
pub fn rectangle(centre: Vec2, half: Vec2) -> [Vec2; 4] {
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    corners.map(|corner| centre + corner * half)
}
