//! Supports as something to draw.

use glam::Vec3;

use super::{Colour, Instance, Mesh};
use crate::park::Support;

const PAINT: Colour = Colour::hex(0xeeeae0);

pub fn parts(support: &Support) -> impl Iterator<Item = Instance> {
    let (top, foot) = (support.top.as_vec3(), support.top.as_vec3().with_y(0.0));
    let radius = (0.16 + top.y * 0.002).min(0.24);
    let arm = support.arm_to.map(|end| {
        [
            Instance::rod(top, end.as_vec3(), radius, PAINT),
            Instance::upright(Mesh::Ball, top, Vec3::splat(radius), PAINT),
        ]
    });
    let footer = Instance::upright(Mesh::Footer, foot, Vec3::new(1.0, top.y.min(1.0), 1.0), PAINT);
    [Instance::rod(foot, top, radius, PAINT), footer].into_iter().chain(arm.into_iter().flatten())
}
