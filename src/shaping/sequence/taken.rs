//! The room that the track so far has taken, for later elements to keep out of.

use glam::DVec3;

use super::links::Link;
use crate::math::Area;
use crate::shaping::force_pen::Mark;
use crate::track::{Profile, Span};

/// Metres between the points that stand for track, and more than riders need between two tracks.
const SPACING: f64 = 1.5;
const MARGIN: f64 = 0.6;
/// An element's first metres are near the track before it, and are not looked at.
const RUN_IN: f64 = 10.0;

#[derive(Default)]
pub struct Taken(Vec<DVec3>);

impl Taken {
    pub fn add(&mut self, link: &Link) {
        for [from, to] in link.joints.array_windows() {
            let span = Span::between(&from.frame(), &to.frame());
            self.0.extend(span.frames(SPACING).map(|frame| frame.pose.position));
        }
    }

    /// Whether riders along some marks would meet it.
    pub fn meets(&self, marks: &[Mark], profile: Profile) -> bool {
        let separation = profile.separation_from(profile) + MARGIN;
        let own = || marks.iter().filter(|mark| mark.along > RUN_IN).map(|mark| mark.pose.position);
        let area = Area::under(own()).widened(separation);
        let mut near = self.0.iter().filter(|&&point| area.meets(Area::under([point])));
        near.any(|point| own().any(|own| own.distance(*point) < separation))
    }
}
