//! The rigged track module: two rails, a spine and ties, in three levels of detail, with the
//! hardware of each section on the same skin. Its origin is midway between the rails.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::glb::{Bone, Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, both_sides, rectangle};

pub const HALF_GAUGE: f32 = 0.55;
pub const RAIL_RADIUS: f32 = 0.075;
const LENGTH: f32 = 3.0;
/// Each chain has a bone at both ends of each of its links.
const LINKS: usize = 10;
const TIES: usize = 3;
const SPINE: usize = 2;
const CHAINS: [(&str, Vec2); 3] = [
    ("left_rail", vec2(-HALF_GAUGE, 0.0)),
    ("right_rail", vec2(HALF_GAUGE, 0.0)),
    ("spine", vec2(0.0, -0.42)),
];

pub fn model() -> Model {
    let meshes = vec![
        // Far tubes are fatter, so that they stay wider than a pixel for longer.
        track("track_near", LINKS, 10, 1.0, ties(6, 1.0)),
        track("track_middle", 4, 6, 1.25, ties(4, 1.3)),
        track("track_far", 2, 4, 1.9, ties(3, 1.5)),
        lift(),
        launch(),
        brake(),
        station(),
    ];
    Model { meshes, bones: bones() }
}

fn tie_distance(tie: usize) -> f32 {
    LENGTH * (tie as f32 + 0.5) / TIES as f32
}

fn bones() -> Vec<Bone> {
    let mut bones = Vec::new();
    for (name, offset) in CHAINS {
        for link in 0..=LINKS {
            let position = offset.extend(-LENGTH * link as f32 / LINKS as f32);
            let parent = (link > 0).then(|| bones.len() - 1);
            bones.push(Bone { name: format!("{name}.{link}"), position, parent });
        }
    }
    let tie = |tie| Bone {
        name: format!("tie.{tie}"),
        position: Vec3::NEG_Z * tie_distance(tie),
        parent: None,
    };
    bones.extend((0..TIES).map(tie));
    bones
}

/// Weights each vertex to the two nearest bones of a chain.
fn on_chain(shape: Shape, chain: usize) -> Shape {
    shape.skinned(|position| {
        let along = (-position.z / LENGTH * LINKS as f32).clamp(0.0, LINKS as f32);
        let along = (along * 256.0).round() / 256.0;
        let bone = (chain * (LINKS + 1)) as u8 + along as u8;
        ([bone, bone + 1], along.fract())
    })
}

fn on_tie(shape: Shape, tie: usize) -> Shape {
    shape.skinned(|_| ([(CHAINS.len() * (LINKS + 1) + tie) as u8, 0], 0.0))
}

fn track(name: &'static str, segments: usize, sides: usize, girth: f32, ties: Shape) -> Mesh {
    let tube = |chain: usize, radius: f32| {
        let round = |side| Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
        let point =
            |side, distance: f32| (CHAINS[chain].1 + round(side) * radius).extend(-distance);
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
    };
    let tubes = [
        tube(0, RAIL_RADIUS * girth),
        tube(1, RAIL_RADIUS * girth),
        tube(SPINE, 0.2 * girth.sqrt()),
    ];
    Mesh { name, parts: vec![(PAINT, tubes.into_iter().collect()), (CREAM, ties)] }
}

fn ties(sides: usize, girth: f32) -> Shape {
    let tie = |tie| {
        let [left, right, spine] = CHAINS.map(|(_, offset)| offset.extend(-tie_distance(tie)));
        let bars = [(left, right), (left, spine), (right, spine)];
        on_tie(
            bars.into_iter().map(|(a, b)| Shape::tube(a, b, 0.045 * girth, sides)).collect(),
            tie,
        )
    };
    (0..TIES).map(tie).collect()
}

/// A bar of rectangular section that runs the length of the module.
fn bar(centre: Vec2, half: Vec2) -> Shape {
    on_chain(Shape::prism(&rectangle(centre, half), 0.0, LENGTH, 5), SPINE)
}

fn lift() -> Mesh {
    let link = |index: usize| {
        let start = LENGTH * index as f32 / 12.0;
        on_chain(
            Shape::prism(&rectangle(vec2(0.0, 0.1), vec2(0.06, 0.025)), start, start + 0.17, 1),
            SPINE,
        )
    };
    let step = |tie| {
        let middle = tie_distance(tie);
        on_tie(
            Shape::prism(
                &rectangle(vec2(1.15, -0.1), vec2(0.4, 0.025)),
                middle - 0.42,
                middle + 0.42,
                1,
            ),
            tie,
        )
    };
    let post = |tie| {
        let at = |x, y| vec3(x, y, -tie_distance(tie));
        let bars = [
            Shape::tube(at(1.52, -0.14), at(1.52, 0.95), 0.025, 4),
            Shape::tube(at(0.0, -0.42), at(1.52, -0.14), 0.035, 4),
        ];
        on_tie(bars.into_iter().collect(), tie)
    };
    let painted =
        [bar(vec2(0.0, 0.05), vec2(0.15, 0.03)), bar(vec2(1.52, 0.95), Vec2::splat(0.03))];
    let parts = vec![
        (YELLOW, painted.into_iter().chain((0..TIES).map(post)).collect()),
        (CHARCOAL, (0..12).map(link).collect()),
        (STEEL, (0..TIES).map(step).collect()),
    ];
    Mesh { name: "lift", parts }
}

fn launch() -> Mesh {
    let stator = |tie| {
        let middle = tie_distance(tie);
        on_tie(
            Shape::prism(
                &rectangle(vec2(0.0, 0.13), vec2(0.2, 0.06)),
                middle - 0.36,
                middle + 0.36,
                1,
            ),
            tie,
        )
    };
    let parts = vec![
        (CHARCOAL, bar(vec2(0.0, 0.04), vec2(0.32, 0.035))),
        (LIME, (0..TIES).map(stator).collect()),
    ];
    Mesh { name: "launch", parts }
}

fn brake() -> Mesh {
    let fin = |side: f32| {
        on_chain(
            Shape::prism(&rectangle(vec2(side * 0.1, 0.14), vec2(0.03, 0.07)), 0.3, 2.7, 4),
            SPINE,
        )
    };
    Mesh {
        name: "brake",
        parts: vec![(BLUE, bar(vec2(0.0, 0.04), vec2(0.32, 0.035))), (CHARCOAL, both_sides(fin))],
    }
}

fn station() -> Mesh {
    let awning = |stripe: usize| {
        let start = LENGTH * stripe as f32 / 4.0;
        both_sides(|side| {
            let gable = [
                vec2(-1.25, 0.0),
                vec2(1.25, 0.0),
                vec2(1.25, 0.16),
                vec2(0.0, 0.8),
                vec2(-1.25, 0.16),
            ];
            let outline = gable.map(|point| point + vec2(side * 2.35, 3.1));
            on_chain(Shape::prism(&outline, start, start + LENGTH / 4.0, 1), SPINE)
        })
    };
    let posts = both_sides(|side| {
        let at = |y| vec3(side * 3.15, y, -tie_distance(1));
        on_tie(Shape::tube(at(0.3), at(3.15), 0.07, 8), 1)
    });
    let fence = both_sides(|side| {
        [0.85, 1.3].map(|y| bar(vec2(side * 3.15, y), Vec2::splat(0.03))).into_iter().collect()
    });
    let parts = vec![
        (DECK, both_sides(|side| bar(vec2(side * 2.25, 0.18), vec2(1.1, 0.14)))),
        (YELLOW, both_sides(|side| bar(vec2(side * 1.05, 0.18), vec2(0.1, 0.14)))),
        (PAINT, [0, 2].map(awning).into_iter().collect()),
        (CREAM, [awning(1), awning(3), posts, fence].into_iter().collect()),
    ];
    Mesh { name: "station", parts }
}
