//! Steel supports: a column, or a side mount, braced where it is tall.

use glam::DVec3;

use super::{Spot, SupportMember};
use crate::catalog::SteelSupports;

/// A leg taller than this is braced, with a tie at about every such height.
const BRACED_HEIGHT: f64 = 9.0;
/// How far an arm may reach out, to stand clear of riders below.
const REACHES: [f64; 3] = [2.6, 4.0, 6.0];

/// Adds the simplest support that is clear, and gives the distance to the next.
pub(super) fn support(
    spot: &Spot,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) -> Option<f64> {
    let up = spot.rails.up;
    let spine = spot.spine() - up * style.spine_inset;
    let radius = style.column_radius;
    // Banked and inverted track is held by a stub on the back of its spine.
    let knee = if up.y > 0.8 { spine } else { spine - up * 1.0 };
    let stub = SupportMember::tube(spine, knee, radius * 0.7);
    let sides =
        [spot.outward, -spot.outward, spot.outward.cross(DVec3::Y), DVec3::Y.cross(spot.outward)];
    let aside = REACHES.into_iter().flat_map(|reach| sides.map(|side| side * reach));
    let design = |reach: DVec3| {
        let shoulder =
            knee + reach - DVec3::Y * reach.length() * if up.y > 0.0 { 0.4 } else { 0.15 };
        [
            spot.leg(shoulder, reach.normalize_or_zero() * 0.12, radius),
            SupportMember::tube(knee, shoulder, radius * 0.9),
            stub,
        ]
    };
    let exists = |member: &&SupportMember| member.footed || member.from != member.to;
    let mut designs = [DVec3::ZERO].into_iter().chain(aside).map(design);
    let chosen =
        designs.find(|parts| parts.iter().filter(exists).all(|member| spot.is_clear(member)))?;
    members.extend(chosen.iter().filter(exists));
    brace(spot, &chosen[0], style, members);
    Some(style.spacing * if up.y < 0.0 { 1.5 } else { 1.0 })
}

/// A raker from high on the leg. On tubular track it is laced to the leg, as a truss.
fn brace(
    spot: &Spot,
    leg: &SupportMember,
    style: &SteelSupports,
    members: &mut Vec<SupportMember>,
) {
    let height = leg.from.y - leg.to.y;
    if height < BRACED_HEIGHT {
        return;
    }
    let lean = (leg.to - leg.from).with_y(0.0) / height;
    let away = lean.try_normalize().unwrap_or(spot.outward);
    let top = leg.at_height(leg.from.y - 2.0);
    let mut rakers =
        [away, -away].into_iter().map(|side| spot.leg(top, lean + side * 0.27, leg.radius * 0.8));
    let Some(raker) = rakers.find(|raker| spot.is_clear(raker)) else { return };
    members.push(raker);
    let bays = (height / style.tie_spacing).ceil();
    let level = |bay: usize| top.y - (top.y - leg.to.y.max(raker.to.y)) * bay as f64 / bays;
    for bay in 1..bays as usize {
        let tie = |below: usize| {
            SupportMember::tube(
                leg.at_height(level(bay)),
                raker.at_height(level(bay + below) + 0.5 * below as f64),
                leg.radius * 0.45,
            )
        };
        let ties = (0..if style.laced { 2 } else { 1 }).map(tie);
        members.extend(ties.filter(|tie| spot.is_clear(tie)));
    }
}
