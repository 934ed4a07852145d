//! A loop is held at its two shoulders, and a top hat at its crest, and nowhere in between.

use super::mount::Mount;
use crate::catalog::TrackStyle;
use crate::track::{ClearancePoint, Piece, Section};

/// At a shoulder, the riders' up points up by this much.
const SHOULDER: f64 = -0.2;
/// Track is in a loop if it pitches up on less than this radius, with the riders' up pointing up
/// by less than the next, and their right by less than the last.
const MAX_LOOP_RADIUS: f64 = 35.0;
const LOOP_FROM: f64 = 0.55;
const MAX_LOOP_TILT: f64 = 0.5;
/// It is over a top hat if it pitches down on less than this radius, these metres up or more.
const MAX_HAT_RADIUS: f64 = 16.0;
const MIN_HAT_HEIGHT: f64 = 25.0;

/// The metres along a piece at which there may be a shoulder or a crest.
pub(super) fn candidates(piece: &Piece) -> impl Iterator<Item = f64> {
    let rise = |point: &ClearancePoint| point.up.cross(point.right).y;
    piece.span.table().clearance_points.array_windows().filter_map(move |[before, after]| {
        let is_shoulder = (before.up.y > SHOULDER) != (after.up.y > SHOULDER);
        let is_crest = rise(before) > 0.0 && rise(after) <= 0.0 && after.up.y > 0.0;
        (is_shoulder || is_crest).then_some(after.along)
    })
}

impl Mount<'_> {
    fn pitching(&self) -> f64 {
        self.heartline.curvature.dot(self.heartline.pose.up)
    }

    pub(super) fn is_in_a_loop(&self) -> bool {
        let pose = self.heartline.pose;
        self.pitching() * MAX_LOOP_RADIUS > 1.0
            && pose.up.y < LOOP_FROM
            && pose.right().y.abs() < MAX_LOOP_TILT
    }

    pub(super) fn is_over_a_top_hat(&self) -> bool {
        self.section == Section::Plain
            && !self.profile.hangs
            && -self.pitching() * MAX_HAT_RADIUS > 1.0
            && self.heartline.pose.up.y > 0.0
            && self.height() > MIN_HAT_HEIGHT
    }

    pub(super) fn is_held_from_a_landmark(&self, style: &TrackStyle) -> bool {
        self.is_in_a_loop() || (self.is_over_a_top_hat() && !style.timber)
    }
}
