//! Supports as something to draw.

use glam::Vec3;

use super::{Colour, Instance, Mesh};
use crate::park::Member;

pub fn parts(member: &Member, paint: Colour) -> impl Iterator<Item = Instance> {
    let (from, to, radius) = (member.from.as_vec3(), member.to.as_vec3(), member.radius as f32);
    let rod = Instance::rod(from, to, radius, paint);
    let girth = radius * 2.2 + 0.35;
    let footer = Vec3::new(girth, (from.y - to.y).min(girth), girth);
    let footer = member.footed.then(|| Instance::upright(Mesh::Footer, to, footer, paint));
    let knuckle = (member.footed && !member.timber)
        .then(|| Instance::upright(Mesh::Ball, from, Vec3::splat(radius * 1.1), paint));
    [Instance { mesh: if member.timber { Mesh::Beam } else { Mesh::Column }, ..rod }]
        .into_iter()
        .chain(footer)
        .chain(knuckle)
}
