//! The three styles of track, each a rigged module in five levels of detail. The rails take
//! the first paint, and the spine the second.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::rig::*;
use crate::shape::{Shape, both_sides, rectangle};

#[derive(Clone, Copy)]
struct Detail {
    segments: usize,
    sides: usize,
    /// Far parts are fatter, so that they stay wider than a pixel for longer.
    girth: f32,
}

/// Bare tubes, and then one for all of it.
fn far_levels(name: &str, spine: Material, girth: f32) -> [Mesh; 2] {
    let bar = |chain: usize, radius, sides| {
        let [from, to] = [0.0, LENGTH].map(|distance| CHAINS[chain].1.extend(-distance));
        on_chain(Shape::tube(from, to, radius, sides), chain)
    };
    let bulb = on_tie(Shape::ball(vec3(0.64, -0.19, -tie_distance(1)), Vec3::splat(0.28), 4), 1);
    let rails = both_rails(|rail| bar(rail, 2.4 * RAIL_RADIUS, 3));
    [
        Mesh::at_level(name, 3, vec![(PAINT, rails), (spine, bar(SPINE, girth, 4)), (BULB, bulb)]),
        Mesh::at_level(name, 4, vec![(spine, bar(SPINE, girth + 0.3, 4))]),
    ]
}

/// From afar, all but the rails is one tube of this material and radius.
fn levels(
    name: &str,
    (spine, girth): (Material, f32),
    parts: fn(Detail) -> Vec<(Material, Shape)>,
) -> Model {
    let details = [(LINKS, 10, 1.0), (4, 6, 1.25), (2, 4, 1.9)]
        .map(|(segments, sides, girth)| Detail { segments, sides, girth });
    let lit = |level: usize| {
        let bulb = |tie, side: f32| {
            Shape::ball(
                vec3(side * 0.64, -0.19, -tie_distance(tie)),
                Vec3::splat([0.06, 0.11, 0.22][level]),
                [6, 4, 4][level],
            )
        };
        let pairs = (0..TIES)
            .filter(|&tie| level == 0 || tie == 1)
            .map(|tie| on_tie(both_sides(|side| bulb(tie, side)), tie));
        [parts(details[level]), vec![(BULB, pairs.collect())]].concat()
    };
    Model {
        meshes: Mesh::levels(name, lit).into_iter().chain(far_levels(name, spine, girth)).collect(),
        bones: bones(),
        clips: Vec::new(),
    }
}

fn tube(chain: usize, radius: f32, Detail { segments, sides, .. }: Detail) -> Shape {
    let round = |side| Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
    let point = |side, distance: f32| (CHAINS[chain].1 + round(side) * radius).extend(-distance);
    let wall = Shape::grid(sides, segments, |side, row| {
        (point(side, LENGTH * row as f32 / segments as f32), round(side).extend(0.0))
    });
    let cap = |(distance, normal)| {
        Shape::grid(sides - 2, 1, |side, row| (point(row * (side + 1), distance), normal))
    };
    on_chain(
        [wall].into_iter().chain([(0.0, Vec3::Z), (LENGTH, Vec3::NEG_Z)].map(cap)).collect(),
        chain,
    )
}

fn beam(chain: usize, rise: f32, half: Vec2, detail: Detail) -> Shape {
    let outline = rectangle(CHAINS[chain].1 + Vec2::Y * rise, half);
    on_chain(Shape::prism(&outline, 0.0, LENGTH, detail.segments), chain)
}

fn both_rails(make: impl Fn(usize) -> Shape) -> Shape {
    (0..SPINE).map(make).collect()
}

pub fn tubular() -> Model {
    let mut model = levels("tubular", (SECOND_PAINT, 0.33), |detail| {
        let tie = |tie| {
            let [left, right, spine] = CHAINS.map(|(_, offset)| offset.extend(-tie_distance(tie)));
            let bar = |(a, b)| Shape::tube(a, b, 0.045 * detail.girth.sqrt(), detail.sides / 2 + 1);
            on_tie(
                [(left, right), (left, spine), (right, spine)].map(bar).into_iter().collect(),
                tie,
            )
        };
        let spine = tube(SPINE, 0.2 * detail.girth.sqrt(), detail);
        vec![
            (PAINT, both_rails(|rail| tube(rail, RAIL_RADIUS * detail.girth, detail))),
            (SECOND_PAINT, (0..TIES).map(tie).chain([spine]).collect()),
        ]
    });
    // Stands for far track while its colour is a reading.
    model.meshes.push(Mesh::new(
        "ribbon",
        [(PAINT, tube(SPINE, 0.85, Detail { segments: 2, sides: 6, girth: 1.0 }))],
    ));
    model
}

pub fn box_spine() -> Model {
    levels("box_spine", (SECOND_PAINT, 0.42), |detail| {
        let rib = |tie| {
            let outline = [
                vec2(-0.25, -0.5),
                vec2(0.25, -0.5),
                vec2(HALF_GAUGE, -0.03),
                vec2(-HALF_GAUGE, -0.03),
            ];
            on_tie(
                Shape::prism(&outline, tie_distance(tie) - 0.04, tie_distance(tie) + 0.04, 1),
                tie,
            )
        };
        let spine = beam(SPINE, -0.1, vec2(0.27, 0.3), detail);
        vec![
            (PAINT, both_rails(|rail| tube(rail, RAIL_RADIUS * detail.girth, detail))),
            (SECOND_PAINT, (0..TIES).map(rib).chain([spine]).collect()),
        ]
    })
}

/// Steel running strips on stacks of planks, across wide sleepers.
pub fn wooden() -> Model {
    levels("wooden", (SECOND_MATT, 0.6), |detail| {
        let sleepers = (0..TIES)
            .map(|tie| tie_box(tie, vec2(0.0, -0.37), vec2(1.15, 0.05), 0.13 * detail.girth));
        let stacks = both_rails(|rail| beam(rail, -0.13, vec2(0.08 * detail.girth, 0.19), detail));
        let walk = beam(SPINE, 0.12, vec2(0.2, 0.02), detail);
        vec![
            (PAINT, both_rails(|rail| beam(rail, 0.06, vec2(0.1 * detail.girth, 0.018), detail))),
            (SECOND_MATT, sleepers.chain([stacks, walk]).collect()),
        ]
    })
}
