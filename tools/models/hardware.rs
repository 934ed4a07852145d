//! What each kind of section adds to the track, on the track's own skeleton.

use glam::{Vec2, vec2};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{LEFT, Shape, both_sides, merge, rectangle};
use crate::track_rig::*;

/// In one module.
const LIFT_CHAIN_LINKS: usize = 12;
/// Where the catwalk's handrail is in the cross-section.
const HANDRAIL: Vec2 = vec2(1.62, 0.95);
/// From the middle of the track to a station's posts and its fence.
const STATION_HALF_WIDTH: f32 = 3.15;

pub fn model() -> Model {
    let near_meshes = [lift(), launch(), brake(), block_brake(), tyres(), station()];
    Model::skinned(near_meshes.into_iter().chain(far_meshes()), bones())
}

fn lift() -> Mesh {
    let trough = bar(vec2(0.0, 0.05), vec2(0.15, 0.03));
    let chain = at_each_chain_link(&rectangle(vec2(0.0, 0.1), vec2(0.06, 0.025)), 0.17);
    let ratchet = at_each_chain_link(&rectangle(vec2(-0.24, 0.08), vec2(0.025, 0.05)), 0.07);
    let mut parts = vec![part(YELLOW, trough), part(CHARCOAL, merge([chain, ratchet]))];
    parts.extend(catwalk());
    Mesh::new("lift", parts)
}

fn at_each_chain_link(outline: &[Vec2], length: f32) -> Shape {
    merge((0..LIFT_CHAIN_LINKS).map(|link| {
        let start = MODULE_LENGTH * link as f32 / LIFT_CHAIN_LINKS as f32;
        SPINE.bind(Shape::prism(outline, start, start + length, 1))
    }))
}

fn launch() -> Mesh {
    let stators = box_on_each_tie(vec2(0.0, 0.13), vec2(0.2, 0.06), 0.36);
    Mesh::new("launch", [part(CHARCOAL, bed()), part(LIME, stators)])
}

fn brake() -> Mesh {
    Mesh::new("brake", [part(BLUE, bed()), part(CHARCOAL, brake_fins())])
}

fn block_brake() -> Mesh {
    let mut parts = vec![part(RED, bed()), part(CHARCOAL, brake_fins())];
    parts.extend(drive_tyres(&[0]));
    parts.extend(catwalk());
    Mesh::new("block", parts)
}

fn tyres() -> Mesh {
    Mesh::new("tyres", drive_tyres(&[0, TIES - 1]))
}

fn station() -> Mesh {
    let platforms = both_sides(|side| bar(vec2(side * 2.2, 0.18), vec2(1.15, 0.14)));
    let edges = both_sides(|side| bar(vec2(side * 0.95, 0.18), vec2(0.1, 0.14)));
    let lights = both_sides(|side| bar(vec2(side * 2.0, 3.62), vec2(0.06, 0.03)));
    let fences = both_sides(|side| {
        let rail = |height| bar(vec2(side * STATION_HALF_WIDTH, height), Vec2::splat(0.03));
        merge([rail(0.85), rail(1.3)])
    });
    let stripe = |index| roof_stripe(index, 4);
    let mut parts = vec![
        part(DECK, platforms),
        part(YELLOW, edges),
        part(BULB, lights),
        part(PAINT, merge([stripe(0), stripe(2)])),
        part(CREAM, merge([stripe(1), stripe(3), both_sides(roof_frame), fences])),
    ];
    parts.extend(drive_tyres(&[MIDDLE_TIE]));
    Mesh::new("station", parts)
}

fn roof_frame(side: f32) -> Shape {
    let at = |x: f32, y| at_tie(MIDDLE_TIE, side * x, y);
    let on_post = |height| at(STATION_HALF_WIDTH, height);
    let post = Shape::tube(on_post(0.3), on_post(3.4), 0.07, 8);
    let rafter = Shape::tube(on_post(3.3), at(0.0, 4.3), 0.05, 8);
    let brace = Shape::tube(on_post(2.6), at(2.2, 3.6), 0.04, 8);
    on_tie(MIDDLE_TIE, merge([post, rafter, brace]))
}

/// One of the `count` stripes of a module's roof.
fn roof_stripe(index: usize, count: usize) -> Shape {
    let edge = |index: usize| MODULE_LENGTH * index as f32 / count as f32;
    both_sides(|side| {
        let eaves = side * 3.6;
        let mut outline = [vec2(0.0, 4.35), vec2(eaves, 3.2), vec2(eaves, 3.42), vec2(0.0, 4.5)];
        if side == LEFT {
            // Mirroring has made it clockwise.
            outline.reverse();
        }
        SPINE.bind(Shape::prism(&outline, edge(index), edge(index + 1), 1))
    })
}

/// Steps and a handrail beside the track, for getting off a train that is held.
fn catwalk() -> [Part; 2] {
    let handrail = bar(HANDRAIL, Vec2::splat(0.03));
    let posts = on_each_tie(|tie| {
        let foot = at_tie(tie, HANDRAIL.x, -0.14);
        let post = Shape::tube(foot, at_tie(tie, HANDRAIL.x, HANDRAIL.y), 0.025, 4);
        let bracket = Shape::tube(SPINE.point_at(tie_distance(tie)), foot, 0.035, 4);
        merge([post, bracket])
    });
    let steps = box_on_each_tie(vec2(1.25, -0.1), vec2(0.4, 0.025), 0.42);
    [part(YELLOW, merge([handrail, posts])), part(STEEL, steps)]
}

/// The plate between the rails that machinery is bolted to.
fn bed() -> Shape {
    bar(vec2(0.0, 0.04), vec2(0.32, 0.035))
}

fn brake_fins() -> Shape {
    both_sides(|side| {
        let outline = rectangle(vec2(side * 0.1, 0.14), vec2(0.03, 0.07));
        SPINE.bind(Shape::prism(&outline, 0.9, 2.8, 4))
    })
}

/// At each of some ties, a pair of tyres that pinch a fin under the train, and their motors.
fn drive_tyres(ties: &[u8]) -> [Part; 2] {
    let tyres = ties.iter().map(|&tie| upright_pair(tie, 0.08, 0.19, 0.18));
    let motors = ties.iter().map(|&tie| upright_pair(tie, -0.2, 0.2, 0.08));
    [part(CHARCOAL, merge(tyres)), part(YELLOW, merge(motors))]
}

fn upright_pair(tie: u8, bottom: f32, top: f32, radius: f32) -> Shape {
    let cylinder = |side: f32| {
        let at = |height| at_tie(tie, side * 0.2, height);
        Shape::cylinder(at(bottom), at(top), radius, 10)
    };
    on_tie(tie, both_sides(cylinder))
}

/// A bar of rectangular section that runs the length of the module.
fn bar(centre: Vec2, half: Vec2) -> Shape {
    SPINE.bind(Shape::prism(&rectangle(centre, half), 0.0, MODULE_LENGTH, 5))
}

/// Only the broadest patches of colour.
fn far_meshes() -> [Mesh; 6] {
    let far = |name, parts: Vec<Part>| Mesh::at_level(name, Level::Far, parts);
    let strip = |material| part(material, far_slab(vec2(0.0, 0.08), 0.25));
    let steps = part(STEEL, far_slab(vec2(1.25, -0.1), 0.4));
    let handrail = part(YELLOW, far_slab(HANDRAIL, 0.04));
    let station = vec![
        part(DECK, both_sides(|side| far_slab(vec2(side * 2.1, 0.26), 1.25))),
        part(BULB, both_sides(|side| far_slab(vec2(side * 2.0, 3.6), 0.08))),
        part(PAINT, roof_stripe(0, 2)),
        part(CREAM, roof_stripe(1, 2)),
    ];
    [
        far("lift", vec![strip(YELLOW), steps.clone(), handrail.clone()]),
        far("block", vec![strip(RED), steps, handrail]),
        far("launch", vec![strip(LIME)]),
        far("brake", vec![strip(BLUE)]),
        far("tyres", vec![strip(CHARCOAL)]),
        far("station", station),
    ]
}

fn far_slab(centre: Vec2, half_width: f32) -> Shape {
    SPINE.bind(Shape::prism(&rectangle(centre, vec2(half_width, 0.06)), 0.0, MODULE_LENGTH, 1))
}
