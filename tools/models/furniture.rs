//! The small things along a path. Each stands on its origin, with its front toward +Z.

use glam::{Vec3, vec2, vec3};

use crate::canopy::Canopy;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::nature::flowers;
use crate::shape::{Shape, around, both_sides, merge};

pub fn model() -> Model {
    let meshes = [
        Mesh::levels("lamp", lamp),
        Mesh::levels("bench", bench),
        Mesh::levels("fence", fence),
        Mesh::levels("bin", bin),
        Mesh::levels("table", table),
        Mesh::levels("planter", planter),
        Mesh::levels("steps", |_| steps()),
    ];
    Model::rigid(meshes.into_iter().flatten())
}

fn lamp(level: Level) -> Vec<Part> {
    let post_outline = [
        vec2(0.2, -0.2),
        vec2(0.17, 0.2),
        vec2(0.1, 0.3),
        vec2(0.085, 0.95),
        vec2(0.05, 1.05),
        vec2(0.045, 3.25),
        vec2(0.15, 3.4),
        vec2(0.0, 3.4),
    ];
    let post = Shape::turned(level, &post_outline);
    let glass = Shape::turned(level, &[vec2(0.14, 3.4), vec2(0.26, 3.88)]);
    let cap =
        Shape::turned(level, &[vec2(0.0, 3.88), vec2(0.33, 3.88), vec2(0.08, 4.1), vec2(0.0, 4.3)]);
    vec![part(IRON, merge([post, cap])), part(BULB, glass)]
}

fn bench(level: Level) -> Vec<Part> {
    let seat_slat = |index: usize| {
        Shape::cuboid(vec3(0.0, 0.45, 0.2 - 0.15 * index as f32), vec3(0.9, 0.02, 0.062))
    };
    let back_slat = |y: f32| Shape::cuboid(vec3(0.0, y, -0.13 - 0.15 * y), vec3(0.9, 0.07, 0.018));
    let seat = merge((0..3).map(seat_slat));
    let back = merge([back_slat(0.62), back_slat(0.8)]);
    vec![part(DECK, merge([seat, back])), part(IRON, both_sides(|side| bench_end(level, side)))]
}

fn bench_end(level: Level, side: f32) -> Shape {
    let at = |y, z| vec3(side * 0.76, y, z);
    let bar = |from, to| Shape::tube(from, to, 0.028, level.pick(8, 4, 3));
    let front_leg = bar(at(-0.1, 0.25), at(0.64, 0.22));
    let back_leg = bar(at(-0.1, -0.2), at(0.86, -0.29));
    if level == Level::Far {
        return merge([front_leg, back_leg]);
    }
    let armrest = bar(at(0.64, 0.24), at(0.64, -0.26));
    let seat_bearer = bar(at(0.41, 0.24), at(0.41, -0.24));
    merge([front_leg, back_leg, armrest, seat_bearer])
}

fn fence(level: Level) -> Vec<Part> {
    const LENGTH: f32 = 3.0;
    let count = level.pick(12, 12, 4);
    // A picket is as wide as the gap beside it.
    let half_width = LENGTH / 4.0 / count as f32;
    let mut boards = Vec::new();
    for index in 0..count {
        let middle = LENGTH * (index as f32 + 0.5) / count as f32 - LENGTH / 2.0;
        let left = middle - half_width;
        let right = middle + half_width;
        let picket = [
            vec2(left, -0.2),
            vec2(right, -0.2),
            vec2(right, 1.0),
            vec2(middle, 1.1),
            vec2(left, 1.0),
        ];
        boards.push(Shape::prism(&picket, -0.04, -0.015, 1));
    }
    for rail_height in [0.3, 0.8] {
        boards.push(Shape::cuboid(Vec3::Y * rail_height, vec3(LENGTH / 2.0, 0.04, 0.02)));
    }
    vec![part(CREAM, merge(boards))]
}

fn bin(level: Level) -> Vec<Part> {
    let body = Shape::turned(level, &[vec2(0.22, -0.1), vec2(0.28, 0.72)]);
    let lid =
        Shape::turned(level, &[vec2(0.0, 0.86), vec2(0.3, 0.86), vec2(0.2, 0.98), vec2(0.0, 1.02)]);
    let opening = Shape::turned(level, &[vec2(0.23, 0.7), vec2(0.23, 0.86)]);
    let rim = Shape::turned(level, &[vec2(0.29, 0.66), vec2(0.29, 0.74), vec2(0.2, 0.74)]);
    vec![part(IRON, merge([body, lid])), part(CHARCOAL, opening), part(YELLOW, rim)]
}

/// With four stools, under a parasol.
fn table(level: Level) -> Vec<Part> {
    let stool_outline =
        [vec2(0.04, -0.1), vec2(0.04, 0.42), vec2(0.19, 0.42), vec2(0.19, 0.47), vec2(0.0, 0.47)];
    let stool = Shape::turned(level.max(Level::Middle), &stool_outline).translated(Vec3::X);
    let top = Shape::turned(
        level,
        &[vec2(0.0, 0.72), vec2(0.62, 0.72), vec2(0.62, 0.77), vec2(0.0, 0.77)],
    );
    let pole_outline =
        [vec2(0.25, -0.1), vec2(0.25, 0.05), vec2(0.03, 0.1), vec2(0.03, 2.72), vec2(0.0, 2.8)];
    let mut parts = Canopy { radius: 1.5, eaves: 2.2, peak: 2.65 }.striped(PAINT, CREAM);
    parts.push(part(DECK, merge([top, around(4, stool)])));
    parts.push(part(IRON, Shape::turned(level, &pole_outline)));
    parts
}

fn planter(level: Level) -> Vec<Part> {
    let wall_outline = [
        vec2(1.42, -0.2),
        vec2(1.42, 0.4),
        vec2(1.52, 0.42),
        vec2(1.52, 0.54),
        vec2(1.3, 0.54),
        vec2(1.3, 0.45),
    ];
    let mut parts = flowers(level, 1.25, 0.5);
    parts.push(part(STONE, Shape::turned(level, &wall_outline)));
    parts.push(part(SOIL, Shape::turned(level, &[vec2(1.3, 0.46), vec2(0.0, 0.46)])));
    parts
}

/// They rise from the front to the height of a new station's platform.
fn steps() -> Vec<Part> {
    const COUNT: usize = 14;
    let treads = (1..=COUNT).map(|step| {
        let centre = on_the_flight(step as f32 / COUNT as f32) + vec3(0.0, -0.04, 0.17);
        Shape::cuboid(centre, vec3(1.1, 0.04, 0.19))
    });
    vec![part(DECK, merge(treads)), part(CREAM, both_sides(banister))]
}

/// The middle of the steps, from 0 at their foot to 1 at their head.
fn on_the_flight(share: f32) -> Vec3 {
    vec3(0.0, 2.72 * share, 2.4 - 4.8 * share)
}

fn banister(side: f32) -> Shape {
    let on_stringer = |share| on_the_flight(share) + Vec3::X * side * 1.13;
    let on_handrail = |share| on_stringer(share) + Vec3::Y;
    let post = |share| Shape::tube(on_stringer(share).with_y(-0.2), on_handrail(share), 0.04, 6);
    let posts = merge([0.0, 0.33, 0.66, 1.0].map(post));
    let stringer = Shape::beam(on_stringer(0.0), on_stringer(1.0), 0.07);
    let handrail = Shape::tube(on_handrail(0.0), on_handrail(1.0), 0.04, 6);
    merge([posts, stringer, handrail])
}
