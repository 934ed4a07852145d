//! The lattice tower inside a top hat. Lengths are in metres.

use glam::DVec3;

use super::SupportMember;
use super::mount::Mount;
use crate::catalog::SteelSupports;

/// From the spine down to where the legs start, and from the tower's middle to each there.
const HEAD_DEPTH: f64 = 1.6;
const HEAD_HALF_WIDTH: f64 = 0.9;
/// How far the legs lean out for each metre that they fall: along the track, and across it.
const SPLAY_ALONG: f64 = 0.035;
const SPLAY_ACROSS: f64 = 0.09;
const STOREY: f64 = 6.0;
/// The radius of a brace, as a share of a leg's.
const BRACE_GIRTH: f64 = 0.4;

/// Says whether there was room for it.
pub(super) fn add_tower(
    mount: &mut Mount,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) -> bool {
    let spine = mount.spine() - mount.rails.up * style.spine_inset;
    let across = mount.outward;
    let along = across.cross(DVec3::Y);
    let legs = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(|[ahead, aside]| {
        let corner = (along * ahead + across * aside) * HEAD_HALF_WIDTH;
        let splay = along * ahead * SPLAY_ALONG + across * aside * SPLAY_ACROSS;
        mount.leg(spine + corner - DVec3::Y * HEAD_DEPTH, splay, style.column_radius)
    });
    let head = legs.map(|leg| SupportMember::tube(spine, leg.from, leg.radius));
    if !legs.iter().chain(&head).all(|member| mount.has_room_for(member)) {
        return false;
    }
    members.extend(legs.iter().chain(&head));
    members.extend(lattice(&legs).iter().filter(|brace| mount.has_room_for(brace)));
    true
}

/// On each face, a ledger at every storey, and diagonals that zigzag down.
fn lattice(legs: &[SupportMember; 4]) -> Vec<SupportMember> {
    let top = legs[0].from.y;
    let bottom = legs.iter().map(|leg| leg.to.y).fold(f64::MIN, f64::max);
    let storeys = ((top - bottom) / STOREY).ceil();
    let level = |storey: usize| top - (top - bottom) * storey as f64 / storeys;
    let mut braces = Vec::new();
    for storey in 0..storeys as usize {
        for face in 0..legs.len() {
            let mut pair = [legs[face], legs[(face + 1) % legs.len()]];
            pair.rotate_left(storey % 2);
            let [from, to] = pair;
            for end in [level(storey), level(storey + 1)] {
                let radius = from.radius * BRACE_GIRTH;
                braces.push(SupportMember::tube(
                    from.at_height(level(storey)),
                    to.at_height(end),
                    radius,
                ));
            }
        }
    }
    braces
}
