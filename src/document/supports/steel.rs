//! Steel supports: columns, A-frames, raked braces, Γ and portal frames, and the legs of a loop.
//! Lengths are in metres.

use glam::DVec3;

use super::mount::Mount;
use super::{SupportMember, tower};
use crate::catalog::SteelSupports;

/// Track whose up points up by no more than this is held by a stub on the back of its spine.
const MAX_STUB_UPRIGHTNESS: f64 = 0.8;
const STUB_LENGTH: f64 = 1.0;
/// Track is held from above once its up points down by this much.
const OVERHEAD: f64 = 0.5;
/// Track is turning on less than this radius.
const MAX_TURN_RADIUS: f64 = 90.0;
/// How far an arm may reach out, to stand clear of riders below.
const ARM_REACHES: [f64; 3] = [2.6, 4.0, 6.0];
/// A portal over a station stands this far outside its posts.
const PORTAL_STANDOFF: f64 = 0.5;
/// How far an arm falls for each metre of its reach, from upright and from overhead track.
const ARM_DROOP: f64 = 0.4;
const OVERHEAD_ARM_DROOP: f64 = 0.0;
/// How far legs lean out for each metre that they fall.
const LEG_SPLAY: f64 = 0.1;
const A_FRAME_SPLAY: f64 = 0.16;
const RAKER_SPLAY: f64 = 0.33;
const LOOP_LEG_SPLAYS: [f64; 3] = [0.24, 0.4, 0.12];
/// Supports are this much farther apart where riders are inverted, or the track is this steep.
const SPARSE: f64 = 1.5;
const NEAR_VERTICAL: f64 = 0.9;
/// From these heights, straight track has an A-frame or a portal, and a turn a raker.
const A_FRAME_HEIGHT: f64 = 11.0;
const RAKED_HEIGHT: f64 = 6.0;
/// A raker meets its column this far below the top.
const RAKER_DROP: f64 = 1.2;
/// The radius of each part, as a share of the column's.
const ARM_GIRTH: f64 = 0.95;
const RAKER_GIRTH: f64 = 0.8;
const STUB_GIRTH: f64 = 0.7;
const TIE_GIRTH: f64 = 0.5;

#[derive(Clone, Copy)]
enum Design {
    Column,
    /// Two legs from one point, with this splay to each side.
    AFrame(f64),
    /// One leg, at the end of this level arm.
    Gamma(DVec3),
    /// Two legs, at this reach to each side.
    Portal(f64),
}

/// Adds the best support that there is room for, and gives the distance to the next.
pub(super) fn add_support(
    mount: &mut Mount,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) -> Option<f64> {
    if mount.is_over_a_top_hat() && tower::add_tower(mount, style, members) {
        return Some(style.spacing);
    }
    for design in designs(mount) {
        let parts = parts(mount, style, design);
        if !parts.iter().all(|part| mount.has_room_for(part)) {
            continue;
        }
        members.extend(&parts);
        match design {
            Design::Column | Design::Gamma(_) => add_raker(mount, &parts[0], style, members),
            Design::AFrame(_) => add_ties(mount, [&parts[0], &parts[1]], style, members),
            Design::Portal(_) => {}
        }
        let pose = mount.heartline.pose;
        let is_sparse = pose.up.y < 0.0 || pose.forward.y.abs() > NEAR_VERTICAL;
        return Some(if is_sparse { style.spacing * SPARSE } else { style.spacing });
    }
    None
}

fn is_turning(mount: &Mount) -> bool {
    mount.heartline.curvature.dot(mount.outward).abs() * MAX_TURN_RADIUS > 1.0
}

/// The best first.
fn designs(mount: &Mount) -> Vec<Design> {
    let mut designs = Vec::new();
    let is_overhead = mount.rails.up.y < -OVERHEAD;
    let is_tall_and_straight = mount.height() >= A_FRAME_HEIGHT && !is_turning(mount);
    if mount.is_in_a_loop() {
        designs.extend(LOOP_LEG_SPLAYS.map(Design::AFrame));
        designs.extend(ARM_REACHES.map(Design::Portal));
    } else if is_overhead && mount.section.is_station() {
        designs.push(Design::Portal(mount.profile.station.half_width + PORTAL_STANDOFF));
    } else if is_tall_and_straight && is_overhead {
        designs.extend(ARM_REACHES.map(Design::Portal));
    } else if is_tall_and_straight {
        designs.push(Design::AFrame(A_FRAME_SPLAY));
    }
    designs.push(Design::Column);
    let outward = mount.outward;
    let sides = [outward, -outward, outward.cross(DVec3::Y), DVec3::Y.cross(outward)];
    for reach in ARM_REACHES {
        designs.extend(sides.map(|side| Design::Gamma(side * reach)));
    }
    designs
}

/// Its legs come first.
fn parts(mount: &Mount, style: &SteelSupports, design: Design) -> Vec<SupportMember> {
    let up = mount.rails.up;
    let radius = style.column_radius;
    let spine = mount.spine() - up * style.spine_inset;
    let needs_stub = up.y <= MAX_STUB_UPRIGHTNESS;
    let knee = if needs_stub { spine - up * STUB_LENGTH } else { spine };
    // Where track is vertical, only the riders' own right says which way is across it.
    let level_right = mount.rails.right().with_y(0.0).normalize_or(mount.outward);
    let across = if mount.is_in_a_loop() { level_right } else { mount.outward };
    let droop = if up.y > 0.0 { ARM_DROOP } else { OVERHEAD_ARM_DROOP };
    let shoulder = |arm: DVec3| knee + arm - DVec3::Y * arm.length() * droop;
    let side_leg = |arm: DVec3| mount.leg(shoulder(arm), arm.normalize() * LEG_SPLAY, radius);
    let beam = |arm: DVec3| SupportMember::tube(knee, shoulder(arm), radius * ARM_GIRTH);
    let mut parts = match design {
        Design::Column => vec![mount.leg(knee, DVec3::ZERO, radius)],
        Design::AFrame(splay) => {
            [splay, -splay].map(|splay| mount.leg(knee, across * splay, radius)).into()
        }
        Design::Gamma(arm) => vec![side_leg(arm), beam(arm)],
        Design::Portal(reach) => {
            let arm = across * reach;
            vec![side_leg(arm), side_leg(-arm), beam(arm), beam(-arm)]
        }
    };
    if needs_stub {
        parts.push(SupportMember::tube(spine, knee, radius * STUB_GIRTH));
    }
    parts
}

/// Braces a lone leg that is tall or in a turn: on the outside, if there is room.
fn add_raker(
    mount: &mut Mount,
    leg: &SupportMember,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) {
    if leg.height() < if is_turning(mount) { RAKED_HEIGHT } else { A_FRAME_HEIGHT } {
        return;
    }
    let lean = (leg.to - leg.from).with_y(0.0) / leg.height();
    let away = lean.normalize_or(mount.outward);
    let top = leg.at_height(leg.from.y - RAKER_DROP);
    for side in [away, -away] {
        let raker = mount.leg(top, lean + side * RAKER_SPLAY, leg.radius * RAKER_GIRTH);
        if mount.has_room_for(&raker) {
            members.push(raker);
            return add_ties(mount, [leg, &raker], style, members);
        }
    }
}

/// Level ties between two legs, the second of which starts no higher.
fn add_ties(
    mount: &mut Mount,
    [one, other]: [&SupportMember; 2],
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) {
    let top = other.from.y;
    let bottom = one.to.y.max(other.to.y);
    let panels = ((top - bottom) / style.tie_spacing).ceil();
    for panel in 1..panels as usize {
        let level = top - (top - bottom) * panel as f64 / panels;
        let tie = SupportMember::tube(
            one.at_height(level),
            other.at_height(level),
            one.radius * TIE_GIRTH,
        );
        if mount.has_room_for(&tie) {
            members.push(tie);
        }
    }
}
