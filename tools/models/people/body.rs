//! A person from the neck down.

use glam::{Vec2, Vec3, vec2, vec3};

use super::rig::*;
use super::{Colouring, Person};
use crate::level::Level;
use crate::materials::*;
use crate::model::{Part, part};
use crate::shape::{Shape, Skin, both_sides, merge, on_circle};

/// A limb bends over this far above and below its joint.
const BEND_REACH: f32 = 0.07;
/// Cloth stands this far off the skin.
const CLOTH: f32 = 0.009;

#[derive(Clone, Copy, PartialEq)]
pub enum Sleeves {
    Short,
    Long,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Legwear {
    Shorts,
    Trousers,
}

const ARM: Limb =
    Limb { top: 1.31, joint: ELBOW_HEIGHT, bottom: 0.85, radius: 0.048, offset: ARM_OFFSET };
const LEG: Limb =
    Limb { top: 0.85, joint: KNEE_HEIGHT, bottom: 0.08, radius: 0.076, offset: LEG_OFFSET };

pub fn parts(person: Person, colouring: Colouring, level: Level) -> Vec<Part> {
    let cuff = if person.sleeves == Sleeves::Short { 1.15 } else { ARM.bottom };
    let hem = if person.legwear == Legwear::Shorts { 0.56 } else { LEG.bottom };
    let arm = |side| LimbBones::on(side).arm;
    let thigh = |side| LimbBones::on(side).thigh;
    let sleeves = both_sides(|side| ARM.clothed(cuff, level).placed(side, arm(side)));
    let trouser_legs = both_sides(|side| LEG.clothed(hem, level).placed(side, thigh(side)));
    let bare_arms = both_sides(|side| ARM.bare(cuff, level).placed(side, arm(side)));
    let bare_legs = both_sides(|side| LEG.bare(hem, level).placed(side, thigh(side)));
    let mut parts = vec![
        part(colouring.shirt, merge([torso(level), sleeves])),
        part(colouring.trousers, merge([pelvis(level), trouser_legs])),
        part(colouring.skin, merge([bare_arms, bare_legs])),
    ];
    if level < Level::Far {
        let neck = Shape::tube(Vec3::Y * 1.36, Vec3::Y * 1.5, 0.048, level.pick(16, 4, 4));
        parts.push(part(
            colouring.skin,
            merge([neck.on_bone(CHEST), both_sides(|side| hand(side, level))]),
        ));
        parts.push(part(CREAM, both_sides(|side| shoe(side, level))));
    }
    if person.has_rucksack {
        let rucksack =
            Shape::box_at_level(level, vec3(0.0, 1.17, 0.16), vec3(0.13, 0.16, 0.07), 0.06);
        parts.push(part(colouring.hat, rucksack.on_bone(CHEST)));
    }
    parts
}

/// For those who are a few pixels tall.
pub fn silhouette(colouring: Colouring, level: Level) -> Vec<Part> {
    let column = |from: f32, to: f32, radius| Shape::tube(Vec3::Y * from, Vec3::Y * to, radius, 3);
    let spire = |from: f32, to: f32, radius| Shape::lathe(&[vec2(radius, from), vec2(0.0, to)], 3);
    if level == Level::Speck {
        return vec![
            part(colouring.trousers, spire(0.0, 1.6, 0.24).on_bone(HIPS)),
            part(colouring.shirt, spire(0.75, 1.9, 0.34).on_bone(CHEST)),
        ];
    }
    let leg = |side: f32| {
        column(0.0, 0.9, 0.12)
            .translated(Vec3::X * side * LEG_OFFSET)
            .on_bone(LimbBones::on(side).thigh)
    };
    vec![
        part(colouring.trousers, both_sides(leg)),
        part(
            colouring.shirt,
            merge([column(0.85, 1.36, 0.27), spire(1.36, 1.5, 0.27)]).on_bone(CHEST),
        ),
        part(colouring.skin, column(1.42, 1.64, 0.16).on_bone(HEAD)),
        part(colouring.hair, spire(1.64, 1.78, 0.18).on_bone(HEAD)),
    ]
}

/// Each section is a height, a half width and a half depth.
fn trunk(sections: &[[f32; 3]], level: Level) -> Shape {
    let sides = level.pick(16, 6, 4);
    let ring = |&[height, width, depth]: &[f32; 3]| {
        let point = |side| on_circle(side, sides) * vec2(width, depth);
        (0..sides).map(point).map(|Vec2 { x, y }| vec3(x, height, y)).collect()
    };
    Shape::loft(&Vec::from_iter(sections.iter().map(ring)))
}

fn torso(level: Level) -> Shape {
    let fine = [
        [0.91, 0.15, 0.1],
        [0.92, 0.178, 0.122],
        [1.04, 0.163, 0.114],
        [1.22, 0.176, 0.124],
        [1.32, 0.192, 0.108],
        [1.372, 0.162, 0.088],
        [1.402, 0.085, 0.066],
        [1.425, 0.05, 0.05],
    ];
    let coarse = [[0.9, 0.19, 0.135], [1.33, 0.21, 0.135], [1.42, 0.03, 0.03]];
    trunk(if level == Level::Near { &fine } else { &coarse }, level).on_bone(CHEST)
}

fn pelvis(level: Level) -> Shape {
    if level == Level::Far {
        return Shape::default();
    }
    trunk(&[[0.77, 0.02, 0.02], [0.8, 0.14, 0.095], [0.88, 0.17, 0.113], [0.98, 0.15, 0.1]], level)
        .on_bone(HIPS)
}

/// Its palm faces the body.
fn hand(side: f32, level: Level) -> Shape {
    let at = |y: f32, z: f32| vec3(side * ARM_OFFSET, y, z);
    let mut shapes =
        vec![Shape::ellipsoid(at(0.812, 0.0), vec3(0.027, 0.055, 0.043), level.pick(10, 4, 4))];
    if level == Level::Near {
        let finger = |z: f32| {
            Shape::pipe(
                &[at(0.8, 0.8 * z), at(0.755, z), at(0.74, z) - Vec3::X * side * 0.028],
                0.0115,
            )
        };
        shapes.extend([-0.03, -0.01, 0.01, 0.03].map(finger));
        shapes.push(Shape::ellipsoid(at(0.805, -0.048), vec3(0.014, 0.034, 0.015), 6));
    }
    merge(shapes).on_bone(LimbBones::on(side).forearm)
}

fn shoe(side: f32, level: Level) -> Shape {
    let middle = vec3(side * LEG_OFFSET, 0.045, -0.04);
    Shape::ellipsoid(middle, vec3(0.062, 0.056, 0.135), level.pick(10, 4, 4))
        .on_bone(LimbBones::on(side).shin)
}

/// One that hangs straight down, by the heights of its ends and of its joint.
#[derive(Clone, Copy)]
struct Limb {
    top: f32,
    joint: f32,
    bottom: f32,
    radius: f32,
    offset: f32,
}

/// Some of a limb, about the Y axis.
struct LimbPart {
    limb: Limb,
    shape: Shape,
}

impl Limb {
    /// From the bottom up.
    fn outline(&self, [from, to]: [f32; 2], padding: f32, level: Level) -> Vec<Vec2> {
        /// Of its radius at the top, at the bottom.
        const TAPER: f32 = 0.62;
        let bends = [self.joint - BEND_REACH, self.joint, self.joint + BEND_REACH];
        let between = bends.into_iter().filter(|&height| from < height && height < to);
        let between = between.filter(|&height| level == Level::Near || height == self.joint);
        let point = |height: f32| {
            let share = (height - self.bottom) / (self.top - self.bottom);
            vec2(self.radius * (TAPER + (1.0 - TAPER) * share) + padding, height)
        };
        [from].into_iter().chain(between).chain([to]).map(point).collect()
    }

    fn part(self, outline: &[Vec2], level: Level) -> LimbPart {
        LimbPart { limb: self, shape: Shape::lathe(outline, level.pick(12, 5, 3)) }
    }

    /// From its top down to a height.
    fn clothed(self, hem: f32, level: Level) -> LimbPart {
        let mut outline =
            self.outline([hem, self.top], level.pick(CLOTH, CLOTH, 3.0 * CLOTH), level);
        let radius = self.radius + CLOTH;
        if level == Level::Near {
            outline.insert(0, vec2(0.0, hem + 0.005));
            outline.push(vec2(0.72 * radius, self.top + 0.7 * radius));
        }
        if level < Level::Far {
            outline.push(vec2(0.0, self.top + radius));
        }
        self.part(&outline, level)
    }

    /// From a height down to its end.
    fn bare(self, hem: f32, level: Level) -> LimbPart {
        if hem == self.bottom {
            return LimbPart { limb: self, shape: Shape::default() };
        }
        self.part(
            &self.outline(
                [self.bottom - 0.02, hem + 0.02],
                level.pick(0.0, 0.0, 2.0 * CLOTH),
                level,
            ),
            level,
        )
    }
}

impl LimbPart {
    /// Below its joint, it follows the bone after `upper_bone`.
    fn placed(self, side: f32, upper_bone: u8) -> Shape {
        let Limb { joint, offset, .. } = self.limb;
        let skin = |position: Vec3| {
            if (position.y - joint).abs() < BEND_REACH / 2.0 {
                Skin { bone: upper_bone, blend: 0.5 }
            } else if position.y > joint {
                Skin::rigid(upper_bone)
            } else {
                Skin::rigid(upper_bone + 1)
            }
        };
        self.shape.skinned(skin).translated(Vec3::X * side * offset)
    }
}
