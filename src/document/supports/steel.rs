//! Steel supports: a column, or a side mount, braced where it is tall.

use glam::DVec3;

use super::SupportMember;
use super::mount::Mount;
use crate::catalog::SteelSupports;

/// Track whose up points up by no more than this is held by a stub of this many metres on the
/// back of its spine.
const MAX_STUB_UPRIGHTNESS: f64 = 0.8;
const STUB_LENGTH: f64 = 1.0;
/// How many metres an arm may reach out, to stand clear of riders below.
const ARM_REACHES: [f64; 3] = [2.6, 4.0, 6.0];
/// How far an arm falls for each metre of its reach, from upright and from inverted track.
const ARM_DROOP: f64 = 0.4;
const INVERTED_ARM_DROOP: f64 = 0.15;
/// How far a side mount's leg, and a raker, lean out for each metre that they fall.
const LEG_SPLAY: f64 = 0.12;
const RAKER_SPLAY: f64 = 0.27;
/// Supports are this much farther apart on inverted track.
const INVERTED_SPACING: f64 = 1.5;
/// A leg of this many metres or more is braced by a raker, from this far below its top.
const BRACED_HEIGHT: f64 = 9.0;
const RAKER_DROP: f64 = 2.0;
/// A diagonal meets the raker this many metres above the next tie.
const DIAGONAL_LIFT: f64 = 0.5;
/// The radius of each part, as a share of the column's.
const ARM_GIRTH: f64 = 0.9;
const RAKER_GIRTH: f64 = 0.8;
const STUB_GIRTH: f64 = 0.7;
const TIE_GIRTH: f64 = 0.45;

/// Adds the simplest support that there is room for, and gives the distance to the next.
pub(super) fn add_support(
    mount: &mut Mount,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) -> Option<f64> {
    let outward = mount.outward;
    let sides = [outward, -outward, outward.cross(DVec3::Y), DVec3::Y.cross(outward)];
    let arms = ARM_REACHES.into_iter().flat_map(|reach| sides.map(|side| side * reach));
    for arm in std::iter::once(DVec3::ZERO).chain(arms) {
        let parts = design(mount, style, arm);
        if parts.iter().all(|part| mount.has_room_for(part)) {
            members.extend(&parts);
            add_bracing(mount, &parts[0], style, members);
            let is_inverted = mount.rails.up.y < 0.0;
            return Some(if is_inverted {
                style.spacing * INVERTED_SPACING
            } else {
                style.spacing
            });
        }
    }
    None
}

/// A leg, then an arm if the level reach of `arm` is not zero, then a stub if one is needed.
fn design(mount: &Mount, style: &SteelSupports, arm: DVec3) -> Vec<SupportMember> {
    let up = mount.rails.up;
    let radius = style.column_radius;
    let spine = mount.spine() - up * style.spine_inset;
    let needs_stub = up.y <= MAX_STUB_UPRIGHTNESS;
    let knee = if needs_stub { spine - up * STUB_LENGTH } else { spine };
    let droop = if up.y > 0.0 { ARM_DROOP } else { INVERTED_ARM_DROOP };
    let shoulder = knee + arm - DVec3::Y * arm.length() * droop;

    let mut parts = vec![mount.leg(shoulder, arm.normalize_or_zero() * LEG_SPLAY, radius)];
    if arm != DVec3::ZERO {
        parts.push(SupportMember::tube(knee, shoulder, radius * ARM_GIRTH));
    }
    if needs_stub {
        parts.push(SupportMember::tube(spine, knee, radius * STUB_GIRTH));
    }
    parts
}

/// Adds a raker from high on a tall leg, to whichever side has room, and ties the two together.
fn add_bracing(
    mount: &mut Mount,
    leg: &SupportMember,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) {
    if leg.height() < BRACED_HEIGHT {
        return;
    }
    let lean = (leg.to - leg.from).with_y(0.0) / leg.height();
    let away = lean.normalize_or(mount.outward);
    let top = leg.at_height(leg.from.y - RAKER_DROP);
    for side in [away, -away] {
        let raker = mount.leg(top, lean + side * RAKER_SPLAY, leg.radius * RAKER_GIRTH);
        if mount.has_room_for(&raker) {
            members.push(raker);
            members.extend(ties(leg, &raker, style).iter().filter(|tie| mount.has_room_for(tie)));
            return;
        }
    }
}

/// From a leg to its raker, from the top down. In a laced style, diagonals make them a truss.
fn ties(leg: &SupportMember, raker: &SupportMember, style: &SteelSupports) -> Vec<SupportMember> {
    let panels = (leg.height() / style.tie_spacing).ceil();
    let top = raker.from.y;
    let bottom = leg.to.y.max(raker.to.y);
    let level = |panel: usize| top - (top - bottom) * panel as f64 / panels;
    let tie = |on_leg: f64, on_raker: f64| {
        SupportMember::tube(
            leg.at_height(on_leg),
            raker.at_height(on_raker),
            leg.radius * TIE_GIRTH,
        )
    };
    let mut ties = Vec::new();
    for panel in 1..panels as usize {
        ties.push(tie(level(panel), level(panel)));
        if style.laced {
            ties.push(tie(level(panel), level(panel + 1) + DIAGONAL_LIFT));
        }
    }
    ties
}
