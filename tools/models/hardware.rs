//! What each section adds to the track, on the track's own skeleton.

use glam::{Vec2, vec2, vec3};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::rig::*;
use crate::shape::{Shape, both_sides, rectangle};

pub fn model() -> Model {
    Model {
        meshes: [lift(), launch(), brake(), block(), tyres(), station()]
            .into_iter()
            .chain(far_levels())
            .collect(),
        bones: bones(),
        clips: Vec::new(),
    }
}

/// Only the broadest patches of colour.
fn far_levels() -> [Mesh; 6] {
    let slab = |x: f32, y: f32, half: f32| {
        on_chain(Shape::prism(&rectangle(vec2(x, y), vec2(half, 0.06)), 0.0, LENGTH, 1), SPINE)
    };
    let strip = |material| (material, slab(0.0, 0.08, 0.25));
    let catwalk = || [(STEEL, slab(1.25, -0.1, 0.4)), (YELLOW, slab(1.62, 0.95, 0.04))];
    let station = vec![
        (DECK, both_sides(|side| slab(side * 2.1, 0.26, 1.25))),
        (BULB, both_sides(|side| slab(side * 2.0, 3.6, 0.08))),
        (PAINT, roof(0, 2)),
        (CREAM, roof(1, 2)),
    ];
    [
        ("lift", [strip(YELLOW)].into_iter().chain(catwalk()).collect()),
        ("block", [strip(RED)].into_iter().chain(catwalk()).collect()),
        ("launch", vec![strip(LIME)]),
        ("brake", vec![strip(BLUE)]),
        ("tyres", vec![strip(CHARCOAL)]),
        ("station", station),
    ]
    .map(|(name, parts)| Mesh::at_level(name, 2, parts))
}

fn each_tie(make: impl Fn(usize) -> Shape) -> Shape {
    (0..TIES).map(make).collect()
}

/// Steps and a handrail beside the track, for getting off a train that is held.
fn catwalk() -> [(Material, Shape); 2] {
    let post = |tie| {
        let at = |x, y| vec3(x, y, -tie_distance(tie));
        let bars = [
            Shape::tube(at(1.62, -0.14), at(1.62, 0.95), 0.025, 4),
            Shape::tube(at(0.0, -0.42), at(1.62, -0.14), 0.035, 4),
        ];
        on_tie(bars.into_iter().collect(), tie)
    };
    [
        (YELLOW, [bar(vec2(1.62, 0.95), Vec2::splat(0.03)), each_tie(post)].into_iter().collect()),
        (STEEL, each_tie(|tie| tie_box(tie, vec2(1.25, -0.1), vec2(0.4, 0.025), 0.42))),
    ]
}

fn lift() -> Mesh {
    let short = |index: usize, outline: &[Vec2], length: f32| {
        let start = LENGTH * index as f32 / 12.0;
        on_chain(Shape::prism(outline, start, start + length, 1), SPINE)
    };
    let links =
        (0..12).map(|link| short(link, &rectangle(vec2(0.0, 0.1), vec2(0.06, 0.025)), 0.17));
    let ratchet =
        (0..12).map(|tooth| short(tooth, &rectangle(vec2(-0.24, 0.08), vec2(0.025, 0.05)), 0.07));
    let parts = [
        (YELLOW, bar(vec2(0.0, 0.05), vec2(0.15, 0.03))),
        (CHARCOAL, links.chain(ratchet).collect()),
    ];
    Mesh::new("lift", parts.into_iter().chain(catwalk()))
}

fn bed(material: Material) -> (Material, Shape) {
    (material, bar(vec2(0.0, 0.04), vec2(0.32, 0.035)))
}

fn launch() -> Mesh {
    Mesh::new(
        "launch",
        [
            bed(CHARCOAL),
            (LIME, each_tie(|tie| tie_box(tie, vec2(0.0, 0.13), vec2(0.2, 0.06), 0.36))),
        ],
    )
}

fn fins() -> (Material, Shape) {
    let fin = |side: f32| {
        on_chain(
            Shape::prism(&rectangle(vec2(side * 0.1, 0.14), vec2(0.03, 0.07)), 0.9, 2.8, 4),
            SPINE,
        )
    };
    (CHARCOAL, both_sides(fin))
}

fn brake() -> Mesh {
    Mesh::new("brake", [bed(BLUE), fins()])
}

/// Pairs of tyres that pinch a fin under the train, and their motors.
fn wheels(ties: &[usize]) -> [(Material, Shape); 2] {
    let pairs = |from: f32, to: f32, radius: f32| {
        let pair = |&tie: &usize| {
            let at = |side: f32, y| vec3(side * 0.2, y, -tie_distance(tie));
            on_tie(both_sides(|side| Shape::drum(at(side, from), at(side, to), radius, 10)), tie)
        };
        ties.iter().map(pair).collect()
    };
    [(CHARCOAL, pairs(0.08, 0.19, 0.18)), (YELLOW, pairs(-0.2, 0.2, 0.08))]
}

fn block() -> Mesh {
    Mesh::new("block", [bed(RED), fins()].into_iter().chain(wheels(&[0])).chain(catwalk()))
}

fn tyres() -> Mesh {
    Mesh::new("tyres", wheels(&[0, 2]))
}

/// One of a module's stripes of roof.
fn roof(stripe: usize, stripes: usize) -> Shape {
    let [start, end] = [stripe, stripe + 1].map(|edge| LENGTH * edge as f32 / stripes as f32);
    both_sides(|side| {
        let mut outline = [vec2(0.0, 4.35), vec2(3.6, 3.2), vec2(3.6, 3.42), vec2(0.0, 4.5)]
            .map(|p| p * vec2(side, 1.0));
        if side < 0.0 {
            outline.reverse();
        }
        on_chain(Shape::prism(&outline, start, end, 1), SPINE)
    })
}

fn station() -> Mesh {
    let roof = |stripe| roof(stripe, 4);
    let frame = both_sides(|side| {
        let at = |x: f32, y| vec3(side * x, y, -tie_distance(1));
        let bars = [
            (at(3.15, 0.3), at(3.15, 3.4), 0.07),
            (at(3.15, 3.3), at(0.0, 4.3), 0.05),
            (at(3.15, 2.6), at(2.2, 3.6), 0.04),
        ];
        on_tie(
            bars.map(|(from, to, radius)| Shape::tube(from, to, radius, 8)).into_iter().collect(),
            1,
        )
    });
    let fence = both_sides(|side| {
        [0.85, 1.3].map(|y| bar(vec2(side * 3.15, y), Vec2::splat(0.03))).into_iter().collect()
    });
    let parts = [
        (DECK, both_sides(|side| bar(vec2(side * 2.2, 0.18), vec2(1.15, 0.14)))),
        (YELLOW, both_sides(|side| bar(vec2(side * 0.95, 0.18), vec2(0.1, 0.14)))),
        (BULB, both_sides(|side| bar(vec2(side * 2.0, 3.62), vec2(0.06, 0.03)))),
        (PAINT, [0, 2].map(roof).into_iter().collect()),
        (CREAM, [roof(1), roof(3), frame, fence].into_iter().collect()),
    ];
    Mesh::new("station", parts.into_iter().chain(wheels(&[1])))
}
