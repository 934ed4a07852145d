//! The ride's name, on a board along each side of its station's roof.

use glam::{Affine3A, Vec3, dvec3, vec3};

use super::StationPlan;
use crate::assets::{Mesh, stock};
use crate::math::{Colour, Pose};
use crate::park::paints;
use crate::scene::{Instance, Lettering};

/// A longer name is cut short.
const MAX_LETTERS: usize = 32;
/// Of a line of text, unless that would take more than this share of the station's length.
const LINE_HEIGHT: f32 = 1.3;
const MAX_LENGTH_SHARE: f32 = 0.8;
/// The board stands this far outside the posts, and its middle this far above the eaves.
const STANDOFF: f64 = 0.55;
const RISE: f64 = 0.45;
const HALF_THICKNESS: f32 = 0.05;
const BORDER: f32 = 0.1;

pub(super) fn add_signs(plan: &StationPlan, parts: &mut Vec<Instance>) {
    let mut name: String = plan.name.chars().take(MAX_LETTERS).collect();
    if name.len() < plan.name.len() {
        name.push('…');
    }
    let lettering = Lettering::of(&name);
    let height = LINE_HEIGHT.min(MAX_LENGTH_SHARE * plan.length as f32 / lettering.width);
    let half = vec3((lettering.width + 0.6) * height / 2.0, height / 2.0, HALF_THICKNESS);
    for side in [-1.0, 1.0] {
        let place = dvec3(side * (plan.size.half_width + STANDOFF), plan.size.eaves + RISE, 0.0);
        // Its Z points at whoever reads it.
        let pose = Pose::new(plan.middle.point(place), plan.middle.right() * -side, plan.middle.up);
        let part = |mesh: &Mesh, centre: Vec3, half: Vec3, paint: Colour| {
            let placed = Affine3A::from_translation(centre) * Affine3A::from_scale(half);
            Instance::new(mesh, pose.affine().as_affine3a() * placed, paint)
        };
        let frame = half + vec3(BORDER, BORDER, -HALF_THICKNESS / 2.0);
        parts.push(part(&stock::SLAB, Vec3::ZERO, frame, plan.paint));
        parts.push(part(&stock::SLAB, Vec3::ZERO, half, paints::CHARCOAL));
        let face = Affine3A::from_translation(Vec3::Z * 1.5 * HALF_THICKNESS);
        parts.extend(lettering.instances(
            pose.affine().as_affine3a() * face,
            height,
            paints::CREAM,
        ));
    }
}
