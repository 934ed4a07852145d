//! Trees, bushes, rocks and flowers. Each stands on its origin, and reaches a little below it so
//! that it meets a slope.

use glam::{Quat, Vec3, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{GOLDEN_ANGLE, Shape, Vertex, merge};
use crate::trees;

struct Stone {
    x: f32,
    z: f32,
    radius: f32,
}

const ROCK_STONES: [Stone; 2] =
    [Stone { x: 0.0, z: 0.0, radius: 1.1 }, Stone { x: 0.9, z: 0.6, radius: 0.45 }];
const BOULDER_STONES: [Stone; 3] = [
    Stone { x: -0.6, z: -0.3, radius: 2.6 },
    Stone { x: 1.6, z: 0.7, radius: 1.5 },
    Stone { x: -0.4, z: 2.0, radius: 0.9 },
];

pub fn model() -> Model {
    let mut meshes = Vec::new();
    meshes.extend(trees::broadleaf("oak", trees::OAK));
    meshes.extend(trees::broadleaf("maple", trees::MAPLE));
    meshes.extend(trees::broadleaf("cherry", trees::CHERRY));
    meshes.extend(trees::broadleaf("poplar", trees::POPLAR));
    meshes.extend(Mesh::levels("bush", trees::bush));
    meshes.extend(Mesh::levels("fir", trees::fir));
    meshes.extend(Mesh::levels("rock", |level| rocks(level, &ROCK_STONES)));
    meshes.extend(Mesh::levels("boulders", |level| rocks(level, &BOULDER_STONES)));
    meshes.extend(Mesh::levels("flowers", |level| flowers(level, 0.95, 0.0)));
    meshes.extend(trees::far_firs());
    meshes.extend([grass(), wild_flowers()]);
    Model::rigid(meshes)
}

fn rocks(level: Level, stones: &[Stone]) -> Vec<Part> {
    let shapes = stones.iter().map(|&Stone { x, z, radius }| {
        let radii = vec3(1.0, 0.85, 0.85) * radius;
        Shape::ellipsoid(vec3(x, radius * 0.25, z), radii, level.pick(8, 8, 6))
            .lumpy(radius * 0.14, radius * 0.7)
            .faceted()
    });
    vec![part(ROCK, merge(shapes))]
}

/// A low mound of leaves at some height, dotted with blooms. Every third takes the second paint.
pub fn flowers(level: Level, radius: f32, height: f32) -> Vec<Part> {
    let count = level.pick(44, 20, 6);
    let bloom_radii = vec3(1.0, 0.7, 1.0) * level.pick(0.07, 0.12, 0.26);
    let mut first_blooms = Vec::new();
    let mut second_blooms = Vec::new();
    for index in 0..count {
        // A sunflower's spiral, which covers a disc evenly, lifted onto a dome.
        let reach = ((index as f32 + 0.5) / count as f32).sqrt() * 0.92;
        let on_dome = height + 0.33 * (1.0 - reach * reach).sqrt();
        let stalk = 0.03 * (index % 3) as f32;
        let spin = Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE);
        let centre = spin * vec3(reach * radius, on_dome + stalk, 0.0);
        let bloom = Shape::ellipsoid(centre, bloom_radii, level.pick(6, 4, 4));
        if index % 3 == 0 {
            second_blooms.push(bloom);
        } else {
            first_blooms.push(bloom);
        }
    }
    let mound = Shape::ellipsoid(Vec3::Y * height, vec3(radius, 0.3, radius), level.pick(12, 8, 6));
    vec![
        part(LEAF, mound.lumpy(0.04, 0.25)),
        part(MATT_PAINT, merge(first_blooms)),
        part(SECOND_MATT, merge(second_blooms)),
    ]
}

/// A place in a square of two metres about the origin. They are spread evenly, and in no rows.
fn scattered(index: usize) -> Vec3 {
    /// The reciprocals of the plastic number and of its square.
    const STRIDES: Vec3 = vec3(0.754_877_7, 0.0, 0.569_840_3);
    ((STRIDES * index as f32 + 0.5).fract() - 0.5) * 2.0
}

/// A blade from the ground, seen from both sides. It is lit as the ground is.
fn blade(root: Vec3, tip: Vec3, half_width: Vec3) -> Shape {
    let corners = [root - half_width, root + half_width, tip];
    let [left, right, tip] = corners.map(|corner| Vertex::new(corner, Vec3::Y));
    let mut blade = Shape::default();
    blade.push_triangle([left, right, tip]);
    blade.triangles.push([0, 2, 1]);
    blade
}

/// A square of two metres.
fn grass() -> Mesh {
    const BLADES_A_TUFT: usize = 4;
    let tuft = |index: usize| {
        merge((0..BLADES_A_TUFT).map(|number| {
            let spin =
                Quat::from_rotation_y((index * BLADES_A_TUFT + number) as f32 * GOLDEN_ANGLE);
            let height = 0.1 + 0.025 * ((index * 3 + number) % 7) as f32;
            let root = scattered(index) + spin * Vec3::Z * 0.03;
            blade(root, root + spin * vec3(0.0, height, 0.09), spin * Vec3::X * 0.017)
        }))
    };
    let tufts = |first: usize| merge((first..48).step_by(2).map(tuft));
    Mesh::new("grass", [part(MATT_PAINT, tufts(0)), part(SECOND_MATT, tufts(1))])
}

/// Likewise.
fn wild_flowers() -> Mesh {
    let head = |index: usize| scattered(index * 5) + Vec3::Y * (0.2 + 0.03 * (index % 4) as f32);
    let stalk = |index| blade(head(index).with_y(0.0), head(index), Vec3::X * 0.012);
    let bloom = |index| Shape::ellipsoid(head(index), vec3(0.04, 0.018, 0.04), 5);
    let parts = [part(LEAF, merge((0..9).map(stalk))), part(MATT_PAINT, merge((0..9).map(bloom)))];
    Mesh::new("wild_flowers", parts)
}
