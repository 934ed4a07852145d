//! The skeleton that every module of track shares: three chains of bones along it, and then a bone
//! for each tie.
//!
//! A module's origin is midway between the rails, and a *distance* runs from there along -Z.

use glam::{Vec2, Vec3, vec2};

use crate::level::Level;
use crate::model::Bone;
use crate::shape::{Shape, Skin, merge, rectangle};

pub const HALF_GAUGE: f32 = 0.55;
pub const RAIL_RADIUS: f32 = 0.075;
pub const MODULE_LENGTH: f32 = 3.0;
/// Each chain has a bone at both ends of each of its links.
pub const LINKS: u8 = 10;
pub const TIES: u8 = 3;
pub const MIDDLE_TIE: u8 = 1;

const BONES_IN_A_CHAIN: u8 = LINKS + 1;
const FIRST_TIE_BONE: u8 = 3 * BONES_IN_A_CHAIN;
/// A weight is rounded to one of this many steps, so that it is the same on every platform.
const WEIGHT_STEPS: f32 = 256.0;

/// A row of bones that runs the length of the module.
#[derive(Clone, Copy)]
pub struct Chain {
    name: &'static str,
    first_bone: u8,
    /// Where it is in the track's cross-section.
    pub offset: Vec2,
}

pub const LEFT_RAIL: Chain =
    Chain { name: "left_rail", first_bone: 0, offset: vec2(-HALF_GAUGE, 0.0) };
pub const RIGHT_RAIL: Chain =
    Chain { name: "right_rail", first_bone: BONES_IN_A_CHAIN, offset: vec2(HALF_GAUGE, 0.0) };
pub const SPINE: Chain =
    Chain { name: "spine", first_bone: 2 * BONES_IN_A_CHAIN, offset: vec2(0.0, -0.42) };

impl Chain {
    pub fn point_at(self, distance: f32) -> Vec3 {
        self.offset.extend(-distance)
    }

    /// Weights each vertex to the two nearest bones.
    pub fn bind(self, shape: Shape) -> Shape {
        let all_links = f32::from(LINKS);
        shape.skinned(|position| {
            let links = (-position.z / MODULE_LENGTH * all_links).clamp(0.0, all_links);
            let links = (links * WEIGHT_STEPS).round() / WEIGHT_STEPS;
            Skin { bone: self.first_bone + links as u8, blend: links.fract() }
        })
    }
}

pub fn bones() -> Vec<Bone> {
    let mut bones = Vec::new();
    for chain in [LEFT_RAIL, RIGHT_RAIL, SPINE] {
        for link in 0..=LINKS {
            bones.push(Bone {
                name: format!("{}.{link}", chain.name),
                position: chain.point_at(MODULE_LENGTH * f32::from(link) / f32::from(LINKS)),
                parent: link.checked_sub(1).map(|previous| chain.first_bone + previous),
            });
        }
    }
    for tie in 0..TIES {
        bones.push(Bone::root(format!("tie.{tie}"), at_tie(tie, 0.0, 0.0)));
    }
    bones
}

pub fn tie_distance(tie: u8) -> f32 {
    MODULE_LENGTH * (f32::from(tie) + 0.5) / f32::from(TIES)
}

/// A point in the cross-section at a tie.
pub fn at_tie(tie: u8, x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, -tie_distance(tie))
}

/// Binds a shape rigidly to a tie's bone.
pub fn on_tie(tie: u8, shape: Shape) -> Shape {
    shape.on_bone(FIRST_TIE_BONE + tie)
}

/// A shape for every tie, bound to its bone.
pub fn on_each_tie(make: impl Fn(u8) -> Shape) -> Shape {
    merge((0..TIES).map(|tie| on_tie(tie, make(tie))))
}

/// A box on every tie, `half_depth` long each way.
pub fn box_on_each_tie(centre: Vec2, half: Vec2, half_depth: f32) -> Shape {
    plate_on_each_tie(&rectangle(centre, half), half_depth)
}

/// A plate of this outline on every tie, `half_depth` thick each way.
pub fn plate_on_each_tie(outline: &[Vec2], half_depth: f32) -> Shape {
    on_each_tie(|tie| {
        let middle = tie_distance(tie);
        Shape::prism(outline, middle - half_depth, middle + half_depth, 1)
    })
}

/// A bar of rectangular section that runs the length of the module.
pub fn bar(level: Level, centre: Vec2, half: Vec2) -> Shape {
    SPINE.bind(Shape::prism(&rectangle(centre, half), 0.0, MODULE_LENGTH, level.pick(5, 2, 1)))
}
