//! Plain columns under the track.

use glam::DVec3;

use super::clearance::{Cloud, SUPPORT_CLEARANCE};
use crate::track::{Layout, Pose, Section};

const SPACING: f64 = 8.0;
/// How far the spine lies below the rails.
const SPINE_DEPTH: f64 = 0.42;
/// How far an arm reaches out to hold track that a column cannot stand beneath.
const ARM_LENGTH: f64 = 3.0;

/// A column, from the ground up to `top`, and perhaps an arm from there to the track.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    pub top: DVec3,
    pub arm_to: Option<DVec3>,
}

impl Support {
    /// Points along it, a metre or less apart.
    pub(super) fn points(&self) -> impl Iterator<Item = DVec3> {
        let top = self.top;
        let column = (0..=top.y as usize).map(move |down| top - DVec3::Y * down as f64);
        column.chain(
            self.arm_to
                .into_iter()
                .flat_map(move |end| [0.3, 0.6].map(|share| top.lerp(end, share))),
        )
    }
}

/// Supports that keep clear of the riders on `heartline`, which is the track's own.
pub(super) fn supports(layout: &Layout, heartline: &Cloud) -> Vec<Support> {
    let is_clear = |support: &Support| {
        let beside = |point| heartline.near(point, SUPPORT_CLEARANCE + 0.25).next().is_some();
        support.top.y > 0.0 && !support.points().any(beside)
    };
    let (mut supports, mut next) = (Vec::new(), SPACING / 2.0);
    for (piece, section, span) in layout.pieces() {
        if layout.span(layout.track().before(piece)).is_none() {
            next = (SPACING / 2.0).min(span.length() / 2.0);
        }
        while next < span.length() {
            let rails = span.frame(next).rails();
            supports.extend(choices(&rails).find(is_clear));
            let platforms = [-2.4, 2.4].map(|side| Support {
                top: rails.position + rails.right() * side + rails.up * 0.1,
                arm_to: None,
            });
            supports.extend(
                platforms
                    .into_iter()
                    .filter(|support| section == Section::Station && is_clear(support)),
            );
            next += SPACING;
        }
        next -= span.length();
    }
    supports
}

/// Straight beneath the spine, or else beside it with an arm that leans away from the riders.
fn choices(rails: &Pose) -> impl Iterator<Item = Support> {
    let spine = rails.position - rails.up * SPINE_DEPTH;
    let drop = DVec3::Y * rails.up.y.clamp(-0.3, 1.0) * 1.5;
    let reaches =
        [rails.right(), -rails.right(), -rails.up].map(|side| (side - rails.up * 0.3).with_y(0.0));
    let arm = move |reach: DVec3| Support {
        top: spine + reach.normalize() * ARM_LENGTH - drop,
        arm_to: Some(spine),
    };
    let beneath = (rails.up.y > 0.2).then_some(Support { top: spine, arm_to: None });
    beneath.into_iter().chain(reaches.into_iter().filter(|reach| reach.length() > 0.7).map(arm))
}
