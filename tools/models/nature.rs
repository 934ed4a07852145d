//! Trees, bushes, rocks and flowers. Each stands on its origin, and reaches a little below it so
//! that it meets a slope. Foliage takes the first paint, and its shaded parts the second.

use glam::{Quat, Vec3, vec2, vec3};

use crate::glb::{Mesh, Model, Parts};
use crate::materials::*;
use crate::shape::{Shape, all, around};

/// Each with the height and the radii of its crown.
const BROADLEAVES: [(&str, f32, Vec3); 4] = [
    ("oak", 5.3, vec3(3.0, 2.5, 3.0)),
    ("maple", 4.8, vec3(2.6, 2.7, 2.6)),
    ("cherry", 3.9, vec3(2.7, 1.6, 2.7)),
    ("poplar", 6.4, vec3(1.45, 4.6, 1.45)),
];

pub fn model() -> Model {
    let meshes = [
        Mesh::levels("bush", |level| crown(level.max(1), 0.45, vec3(1.15, 0.9, 1.15), 4.0)),
        Mesh::levels("fir", fir),
        Mesh::levels("rock", |level| rocks(level, &[(0.0, 0.0, 1.1), (0.9, 0.6, 0.45)])),
        Mesh::levels("boulders", |level| {
            rocks(level, &[(-0.6, -0.3, 2.6), (1.6, 0.7, 1.5), (-0.4, 2.0, 0.9)])
        }),
        Mesh::levels("flowers", |level| flowers(level, 0.95, 0.0)),
    ];
    let trees = BROADLEAVES.into_iter().zip([0.0, 1.0, 2.0, 3.0]).flat_map(
        |((name, height, radii), twist)| {
            let near = Mesh::levels(name, |level| broadleaf(level, height, radii, twist));
            near.into_iter().chain(
                [3, 4]
                    .map(|level| Mesh::at_level(name, level, far_broadleaf(level, height, radii))),
            )
        },
    );
    let cone = |sides| Shape::lathe(&[vec2(2.5, 0.9), vec2(0.0, 9.4)], sides);
    let far_firs = [(3, 6), (4, 4)]
        .map(|(level, sides)| Mesh::at_level("fir", level, vec![(MATT_PAINT, cone(sides))]));
    Model {
        meshes: trees.chain(meshes.into_iter().flatten()).chain(far_firs).collect(),
        ..Model::default()
    }
}

/// Evenly spread directions, from straight up to well below level.
fn spread(index: usize, count: usize, twist: f32) -> Vec3 {
    let up = 1.0 - 1.55 * index as f32 / (count - 1) as f32;
    Quat::from_rotation_y(index as f32 * 2.4 + twist) * vec3((1.0 - up * up).sqrt(), up, 0.0)
}

/// Clumps of leaves round a core, lit partly as one soft mass.
fn crown(level: usize, height: f32, radii: Vec3, twist: f32) -> Parts {
    let (middle, count) = (Vec3::Y * height, [15, 7, 0][level]);
    let softened = |mut shape: Shape| {
        for vertex in &mut shape.vertices {
            vertex.normal = (vertex.normal
                + ((vertex.position - middle) / radii).normalize() * 0.9)
                .normalize_or(Vec3::Y);
        }
        shape
    };
    let clump = |index: usize| {
        let size = [0.43, 0.53][level] * (1.0 + 0.16 * (index as f32 * 1.7 + twist).sin());
        let own = radii.lerp(Vec3::splat(radii.x), 0.45) * size;
        softened(
            Shape::ball(
                middle + spread(index, count, twist) * (radii - own * 0.92),
                own,
                [10, 6][level],
            )
            .lumpy(own.x * 0.07, own.x * 0.6),
        )
    };
    let core = Shape::ball(middle, radii * [0.72, 0.72, 0.97][level], [8, 6, 7][level]);
    let [lit, shaded] = [true, false]
        .map(|lit| all((0..count).filter(|&index| (index * 3 < count * 2) == lit).map(clump)));
    if level == 2 {
        vec![(MATT_PAINT, core.lumpy(radii.x * 0.09, radii.x * 0.5))]
    } else {
        vec![(MATT_PAINT, lit), (SECOND_MATT, all([shaded, core]))]
    }
}

fn trunk(level: usize, height: f32) -> Shape {
    let outline = [vec2(0.5, -0.5), vec2(0.26, 0.5), vec2(0.19, height)];
    Shape::lathe(&outline, [8, 5, 3][level])
}

fn broadleaf(level: usize, height: f32, radii: Vec3, twist: f32) -> Parts {
    let fork = Vec3::Y * (height - radii.y) * 0.75;
    let boughs = around(if level == 0 { 3 } else { 0 }, |_| {
        Shape::tube(fork, vec3(radii.x * 0.5, height - radii.y * 0.4, 0.0), 0.1, 5)
    });
    [crown(level, height, radii, twist), vec![(BARK, all([trunk(level, height), boughs]))]].concat()
}

/// With few corners, a crown must be a little larger to cover as much.
fn far_broadleaf(level: usize, height: f32, radii: Vec3) -> Parts {
    let crown = Shape::ball(
        Vec3::Y * height,
        radii * if level == 3 { 1.0 } else { 1.2 },
        if level == 3 { 6 } else { 5 },
    );
    let stem = Shape::lathe(&[vec2(0.5, -0.5), vec2(0.0, height * 1.2)], 3);
    [(MATT_PAINT, crown)].into_iter().chain((level == 3).then_some((BARK, stem))).collect()
}

fn fir(level: usize) -> Parts {
    let (count, sides) = [(6, 14), (4, 8), (2, 6)][level];
    let tier = |index: usize| {
        let share = index as f32 / count as f32;
        let (base, radius) = (1.3 + 7.0 * share, 2.5 * (1.0 - 0.88 * share));
        let top = (base + 1.6 + 7.0 / count as f32).min(9.6);
        let skirt = Shape::lathe(
            &[vec2(radius, base), vec2(radius * 0.42, (base + top) / 2.0), vec2(0.0, top)],
            sides,
        );
        let parts = [skirt, Shape::lathe(&[vec2(0.0, base + 0.5), vec2(radius, base)], sides)];
        // Every other point of the hem droops, as boughs do.
        parts.map(|mut shape| {
            for (point, vertex) in shape
                .vertices
                .iter_mut()
                .enumerate()
                .filter(|(_, vertex)| vertex.position.y == base && level < 2)
            {
                vertex.position.y -= 0.3 * (point % (sides + 1) % 2) as f32;
            }
            shape.placed(Quat::from_rotation_y(index as f32), Vec3::ZERO)
        })
    };
    let [above, below] = [0, 1].map(|part| all((0..count).map(|index| tier(index)[part].clone())));
    vec![(MATT_PAINT, above), (SECOND_MATT, below), (BARK, trunk(level, 2.2))]
}

/// Each by its X, Z and radius.
fn rocks(level: usize, stones: &[(f32, f32, f32)]) -> Parts {
    let stone = |&(x, z, radius): &(f32, f32, f32)| {
        Shape::ball(vec3(x, radius * 0.25, z), vec3(1.0, 0.85, 0.85) * radius, [8, 8, 6][level])
            .lumpy(radius * 0.14, radius * 0.7)
            .faceted()
    };
    vec![(ROCK, all(stones.iter().map(stone)))]
}

/// A low mound of leaves, dotted with blooms in the two paints.
pub fn flowers(level: usize, radius: f32, height: f32) -> Parts {
    let (count, size, sides) = [(44, 0.07, 6), (20, 0.12, 4), (6, 0.26, 4)][level];
    let bloom = |index: usize| {
        let out = ((index as f32 + 0.5) / count as f32).sqrt() * 0.92;
        let place = Quat::from_rotation_y(index as f32 * 2.4)
            * vec3(
                out * radius,
                height + 0.33 * (1.0 - out * out).sqrt() + 0.03 * (index % 3) as f32,
                0.0,
            );
        Shape::ball(place, vec3(1.0, 0.7, 1.0) * size, sides)
    };
    let mound = Shape::ball(Vec3::Y * height, vec3(radius, 0.3, radius), [12, 8, 6][level])
        .lumpy(0.04, 0.25);
    let [first, second] = [true, false]
        .map(|first| all((0..count).filter(|index| (index % 3 > 0) == first).map(bloom)));
    vec![(LEAF, mound), (MATT_PAINT, first), (SECOND_MATT, second)]
}
