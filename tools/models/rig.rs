//! The skeleton that every track module shares. A module's origin is midway between the rails.

use glam::{Vec2, Vec3, vec2};

use crate::glb::Bone;
use crate::shape::{Shape, rectangle};

pub const HALF_GAUGE: f32 = 0.55;
pub const RAIL_RADIUS: f32 = 0.075;
pub const LENGTH: f32 = 3.0;
/// Each chain has a bone at both ends of each of its links.
pub const LINKS: usize = 10;
pub const TIES: usize = 3;
pub const SPINE: usize = 2;
pub const CHAINS: [(&str, Vec2); 3] = [
    ("left_rail", vec2(-HALF_GAUGE, 0.0)),
    ("right_rail", vec2(HALF_GAUGE, 0.0)),
    ("spine", vec2(0.0, -0.42)),
];

pub fn tie_distance(tie: usize) -> f32 {
    LENGTH * (tie as f32 + 0.5) / TIES as f32
}

pub fn bones() -> Vec<Bone> {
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
pub fn on_chain(shape: Shape, chain: usize) -> Shape {
    shape.skinned(|position| {
        let along = (-position.z / LENGTH * LINKS as f32).clamp(0.0, LINKS as f32);
        let along = (along * 256.0).round() / 256.0;
        let bone = (chain * (LINKS + 1)) as u8 + along as u8;
        ([bone, bone + 1], along.fract())
    })
}

pub fn on_tie(shape: Shape, tie: usize) -> Shape {
    shape.skinned(|_| ([(CHAINS.len() * (LINKS + 1) + tie) as u8, 0], 0.0))
}

/// A bar of rectangular section that runs the length of the module.
pub fn bar(centre: Vec2, half: Vec2) -> Shape {
    on_chain(Shape::prism(&rectangle(centre, half), 0.0, LENGTH, 5), SPINE)
}

/// A box on a tie's bone, `half_depth` long each way.
pub fn tie_box(tie: usize, centre: Vec2, half: Vec2, half_depth: f32) -> Shape {
    let middle = tie_distance(tie);
    on_tie(Shape::prism(&rectangle(centre, half), middle - half_depth, middle + half_depth, 1), tie)
}
