//! What each kind of section adds between the rails, on the track's own skeleton.

use glam::vec2;

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, both_sides, merge, rectangle};
use crate::track_rig::*;

/// A whole number of them makes a module.
const CHAIN_LINK_LENGTH: f32 = 0.5;
const RATCHET_TEETH: usize = 12;

pub fn model() -> Model {
    let near_meshes = [lift(), launch(), brake(), block_brake(), tyres()];
    Model::skinned(near_meshes.into_iter().chain(far_meshes()), bones())
}

fn lift() -> Mesh {
    let trough = bar(Level::Near, vec2(0.0, 0.05), vec2(0.15, 0.03));
    let mut chain = bar(Level::Near, vec2(0.0, 0.1), vec2(0.07, 0.03));
    for vertex in &mut chain.vertices {
        vertex.uv.x = -vertex.position.z / CHAIN_LINK_LENGTH;
    }
    let tooth = |index: usize| {
        let start = MODULE_LENGTH * index as f32 / RATCHET_TEETH as f32;
        let outline = rectangle(vec2(-0.24, 0.08), vec2(0.025, 0.05));
        SPINE.bind(Shape::prism(&outline, start, start + 0.07, 1))
    };
    let ratchet = merge((0..RATCHET_TEETH).map(tooth));
    Mesh::new("lift", [part(YELLOW, trough), part(TREAD, chain), part(CHARCOAL, ratchet)])
}

/// Two rows of upright stators, and the boxes that feed them.
fn launch() -> Mesh {
    let stators =
        both_sides(|side| box_on_each_tie(vec2(side * 0.17, 0.15), vec2(0.03, 0.09), 0.45));
    let boxes = box_on_each_tie(vec2(0.0, 0.1), vec2(0.07, 0.04), 0.14);
    Mesh::new("launch", [part(CHARCOAL, bed()), part(CREAM, stators), part(LIME, boxes)])
}

fn brake() -> Mesh {
    Mesh::new("brake", [part(BLUE, bed()), part(CHARCOAL, fin_slots())])
}

fn block_brake() -> Mesh {
    let mut parts = vec![part(RED, bed()), part(CHARCOAL, fin_slots())];
    parts.extend(drive_tyres(&[0]));
    Mesh::new("block", parts)
}

fn tyres() -> Mesh {
    Mesh::new("tyres", drive_tyres(&[0, TIES - 1]))
}

/// The plate between the rails that machinery is bolted to.
fn bed() -> Shape {
    bar(Level::Near, vec2(0.0, 0.0), vec2(0.32, 0.075))
}

/// The fins themselves move, and are a model of their own.
fn fin_slots() -> Shape {
    both_sides(|side| bar(Level::Near, vec2(side * 0.1, 0.08), vec2(0.045, 0.012)))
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

/// Only a strip of colour.
fn far_meshes() -> [Mesh; 5] {
    let strips =
        [("lift", YELLOW), ("block", RED), ("launch", CREAM), ("brake", BLUE), ("tyres", CHARCOAL)];
    strips.map(|(name, material)| {
        let strip = bar(Level::Far, vec2(0.0, 0.08), vec2(0.25, 0.06));
        Mesh::at_level(name, Level::Far, [part(material, strip)])
    })
}
