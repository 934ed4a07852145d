//! Triangle shapes, and the ways of moving, deforming and combining them.

mod boxes;
mod mapping;
mod round;
mod welding;

use std::f32::consts::TAU;

use glam::{Mat3A, Quat, Vec2, Vec3};

pub use self::boxes::rectangle;

/// A side is the sign of X on it.
pub const LEFT: f32 = -1.0;
pub const RIGHT: f32 = 1.0;
/// Things that are each turned this much from the last never line up, as in a sunflower.
pub const GOLDEN_ANGLE: f32 = 2.4;

/// In metres. Corners that are nearer than this are one but for rounding, as at a pole.
const SHORTEST_EDGE: f32 = 1e-5;
/// Twice the area of the smallest triangle that is kept, in square metres.
const SMALLEST_DOUBLE_AREA: f32 = 1e-8;

/// How a vertex follows the skeleton: one bone, and perhaps partly the next in the list.
#[derive(Clone, Copy, Default)]
pub struct Skin {
    pub bone: u8,
    /// The next bone's share of the weight, from 0 to 1.
    pub blend: f32,
}

impl Skin {
    /// All on one bone.
    pub fn rigid(bone: u8) -> Self {
        Self { bone, blend: 0.0 }
    }
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub skin: Skin,
    /// Where it is on a texture. On a belt, U is how many treads round it is.
    pub uv: Vec2,
}

impl Vertex {
    /// `outward` may have any length.
    pub fn new(position: Vec3, outward: Vec3) -> Self {
        Self { position, normal: outward.normalize(), skin: Skin::default(), uv: Vec2::ZERO }
    }
}

/// An indexed list of triangles.
#[derive(Clone, Default)]
pub struct Shape {
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u16; 3]>,
}

impl Shape {
    /// A sheet of `columns` by `rows` cells. `corner` is given a corner's column and row.
    pub fn grid(columns: usize, rows: usize, corner: impl Fn(usize, usize) -> Vertex) -> Self {
        let mut sheet = Self::default();
        for row in 0..=rows {
            sheet.vertices.extend((0..=columns).map(|column| corner(column, row)));
        }
        for row in 0..rows {
            for column in 0..columns {
                let below = (row * (columns + 1) + column) as u16;
                let above = below + columns as u16 + 1;
                sheet.connect([below, below + 1, above + 1]);
                sheet.connect([below, above + 1, above]);
            }
        }
        sheet
    }

    /// A flat, convex polygon, as a fan of triangles from its first corner.
    pub fn polygon(corners: &[Vec3], normal: Vec3) -> Self {
        Self::grid(corners.len() - 2, 1, |column, row| {
            let corner = if row == 0 { corners[0] } else { corners[column + 1] };
            Vertex::new(corner, normal)
        })
    }

    /// Adds a triangle that is wound to face as its normals do, unless it is degenerate.
    fn connect(&mut self, triangle: [u16; 3]) {
        let corners = self.corners(triangle);
        let [a, b, c] = corners.map(|corner| corner.position);
        let double_area = (b - a).cross(c - a);
        let shortest_edge = a.distance(b).min(b.distance(c)).min(c.distance(a));
        if shortest_edge < SHORTEST_EDGE || double_area.length() <= SMALLEST_DOUBLE_AREA {
            return;
        }
        let outward: Vec3 = corners.iter().map(|corner| corner.normal).sum();
        let [first, second, third] = triangle;
        let faces_outward = double_area.dot(outward) > 0.0;
        self.triangles.push(if faces_outward { triangle } else { [first, third, second] });
    }

    /// Gives its index.
    pub fn push_vertex(&mut self, vertex: Vertex) -> u16 {
        let index = self.next_index();
        self.vertices.push(vertex);
        index
    }

    /// Adds a triangle that shares no vertex with another.
    pub fn push_triangle(&mut self, corners: [Vertex; 3]) {
        let first = self.next_index();
        self.triangles.push([first, first + 1, first + 2]);
        self.vertices.extend(corners);
    }

    pub fn corners(&self, triangle: [u16; 3]) -> [Vertex; 3] {
        triangle.map(|index| self.vertices[usize::from(index)])
    }

    fn next_index(&self) -> u16 {
        u16::try_from(self.vertices.len()).expect("a shape fits 16-bit indices")
    }

    pub fn translated(mut self, offset: Vec3) -> Self {
        for vertex in &mut self.vertices {
            vertex.position += offset;
        }
        self
    }

    /// Turned about the origin.
    pub fn rotated(mut self, rotation: Quat) -> Self {
        let matrix = Mat3A::from_quat(rotation);
        for vertex in &mut self.vertices {
            vertex.position = matrix * vertex.position;
            vertex.normal = rotation * vertex.normal;
        }
        self
    }

    /// Moved so that its Y axis runs from one point toward another.
    pub fn along(self, from: Vec3, to: Vec3) -> Self {
        self.rotated(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize())).translated(from)
    }

    /// Pushed in and out along its normals by about `depth`, in lumps that are about `width` wide.
    /// Two vertices that share a place move alike.
    pub fn lumpy(mut self, depth: f32, width: f32) -> Self {
        for vertex in &mut self.vertices {
            vertex.position += vertex.normal * noise(vertex.position / width) * depth;
        }
        self
    }

    /// With each triangle lit as the flat face that it is.
    pub fn faceted(self) -> Self {
        let mut faceted = Self::default();
        for &triangle in &self.triangles {
            let mut corners = self.corners(triangle);
            let [a, b, c] = corners.map(|corner| corner.position);
            for corner in &mut corners {
                corner.normal = (b - a).cross(c - a).normalize_or(corner.normal);
            }
            faceted.push_triangle(corners);
        }
        faceted
    }

    /// Bound to bones by a function of each vertex's position.
    pub fn skinned(mut self, skin_at: impl Fn(Vec3) -> Skin) -> Self {
        for vertex in &mut self.vertices {
            vertex.skin = skin_at(vertex.position);
        }
        self
    }

    /// Bound rigidly to one bone.
    pub fn on_bone(self, bone: u8) -> Self {
        self.skinned(|_| Skin::rigid(bone))
    }
}

/// Smooth, from -1.5 to 1.5. The frequencies are arbitrary, and unalike so that no pattern shows.
fn noise(Vec3 { x, y, z }: Vec3) -> f32 {
    let broad = (x * 2.1 + y * 1.3).sin() * (y * 1.7 - z * 2.3).sin();
    let fine = (z * 3.7 + x * 2.9).sin();
    broad + 0.5 * fine
}

/// The angle of one of `count` even steps round a circle. Step `count` is exactly step 0 again.
pub fn step_angle(step: usize, count: usize) -> f32 {
    TAU * (step % count) as f32 / count as f32
}

/// The point at [`step_angle`] on a circle of radius 1.
pub fn on_circle(step: usize, count: usize) -> Vec2 {
    Vec2::from_angle(step_angle(step, count))
}

/// Several shapes as one.
pub fn merge(shapes: impl IntoIterator<Item = Shape>) -> Shape {
    let mut whole = Shape::default();
    for shape in shapes {
        let first = whole.next_index();
        let triangles = shape.triangles.iter().map(|triangle| triangle.map(|index| first + index));
        whole.triangles.extend(triangles);
        whole.vertices.extend(shape.vertices);
    }
    whole
}

/// A shape for the [`LEFT`] side and one for the [`RIGHT`].
pub fn both_sides(make: impl Fn(f32) -> Shape) -> Shape {
    merge([LEFT, RIGHT].map(make))
}

/// `count` copies of a shape, turned evenly about Y.
pub fn around(count: usize, shape: Shape) -> Shape {
    let copy = |step| shape.clone().rotated(Quat::from_rotation_y(step_angle(step, count)));
    merge((0..count).map(copy))
}
