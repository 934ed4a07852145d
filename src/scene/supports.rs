//! Plain columns under the track.

use glam::{Vec3, Vec3Swizzles};

use super::{Colour, Instance, Mesh};
use crate::track::{Layout, Pose, Section};

const PAINT: Colour = Colour::hex(0xeeeae0);
const SPACING: f64 = 8.0;
/// How far the spine lies below the rails.
const SPINE_DEPTH: f64 = 0.42;
/// A column keeps this far from any heartline that passes under its top.
const CLEARANCE: f32 = 1.7;
/// How far an arm reaches out to hold track that a column cannot stand beneath.
const ARM_LENGTH: f32 = 3.0;

pub fn supports(layout: &Layout) -> Vec<Instance> {
    let frames = layout.pieces().flat_map(|(_, _, span)| span.frames(1.5));
    let heartline: Vec<Vec3> = frames.map(|frame| frame.pose.position.as_vec3()).collect();
    let mut parts = Vec::new();
    for (_, section, span) in layout.pieces() {
        let count = (span.length() / SPACING).round().max(1.0);
        for index in 0..count as usize {
            let rails = span.frame(span.length() * (index as f64 + 0.5) / count).rails();
            add_support(&mut parts, &rails, &heartline);
            if section == Section::Station {
                let platforms =
                    [-2.4, 2.4].map(|side| rails.position + rails.right() * side + rails.up * 0.1);
                platforms.into_iter().for_each(|top| add_column(&mut parts, top.as_vec3()));
            }
        }
    }
    parts
}

fn add_support(parts: &mut Vec<Instance>, rails: &Pose, heartline: &[Vec3]) {
    let spine = (rails.position - rails.up * SPINE_DEPTH).as_vec3();
    let is_clear = |top: &Vec3| {
        let in_the_way =
            |point: &Vec3| point.y < top.y - 0.3 && point.xz().distance(top.xz()) < CLEARANCE;
        !heartline.iter().any(in_the_way)
    };
    let upright = rails.up.y > 0.25;
    // Arms lean away from the riders.
    let arms = [rails.right(), -rails.right(), -rails.up]
        .map(|side| (side - rails.up * 0.3).as_vec3().with_y(0.0))
        .into_iter()
        .filter(|reach| reach.length() > 0.7)
        .map(|reach| spine + reach.normalize() * ARM_LENGTH - Vec3::Y * f32::from(upright) * 1.5);
    let Some(top) = upright.then_some(spine).into_iter().chain(arms).find(is_clear) else { return };
    if top != spine && top.y > 0.0 {
        parts.push(Instance::rod(spine, top, radius(top), PAINT));
        parts.push(Instance::upright(Mesh::Ball, top, Vec3::splat(radius(top)), PAINT));
    }
    add_column(parts, top);
}

fn add_column(parts: &mut Vec<Instance>, top: Vec3) {
    if top.y > 0.0 {
        let foot = top.with_y(0.0);
        parts.push(Instance::rod(foot, top, radius(top), PAINT));
        parts.push(Instance::upright(
            Mesh::Footer,
            foot,
            Vec3::new(1.0, top.y.min(1.0), 1.0),
            PAINT,
        ));
    }
}

fn radius(top: Vec3) -> f32 {
    (0.16 + top.y * 0.002).min(0.24)
}
