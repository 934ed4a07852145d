//! What the editor will not build.

use std::ops::Range;

use crate::park::Terrain;
use crate::park::bore::{MIN_ENVELOPE_HEIGHT, MIN_RAIL_HEIGHT, can_be_bored, spare_height};
use crate::track::{ClearancePoint, Edit, Fault, Layout, Piece, Profile};

/// Much tighter than this, and the rails of a crest would fold over the centre of its curve.
const MIN_RAIL_RADIUS: f64 = 1.4;

/// Track that breaks a limit has got worse if it does so by this many metres more.
const WORSENING: f64 = 1e-3;

/// Why an edit cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("that is too tight for the train")]
    TooTight,
    #[error("that would run into the water, or into ground that cannot be dug")]
    Underground,
    #[error("the ends cannot meet from here: try Auto-complete")]
    NoWayRound,
    /// With the speed that is needed.
    #[error("the train is too slow here for that, so give it a drop or a launch first")]
    TooSlow(f64),
    #[error("the train does not get this far")]
    NotReached,

    #[error("the track cannot level out without meeting the ground or other track")]
    NoPullOut,
    #[error("there is no clear way round within the force limits; try from an earlier piece")]
    NoRoute,
    #[error("the train cannot get through the track beyond the gap, however fast it arrives")]
    FarSideFails,
    #[error("the track has more than one gap; join the others first")]
    SeveralGaps,
    #[error("the coaster has no station; make a level piece one first")]
    NoStation,
    #[error("a station is in the way; draw from one side of it")]
    OverStation,
    #[error("a station stays put; take hold of the track beside it")]
    HoldsStation,
    #[error("that track is beyond a gap; close the gap first")]
    BeyondGap,
    #[error("the station stays where it is; move the whole coaster with Coaster")]
    IsTheStation,
    #[error("that kind of track has no shape of its own; choose one of the elements")]
    Shapeless,
    #[error("there is no element on that side to change places with")]
    NoNeighbour,
    #[error("the circuit could not be closed again after that; delete its closing stretch first")]
    CannotClose,
    #[error("that is too short to be track; sweep farther")]
    TooShort,
    #[error("no small change clears that; change, replace or delete the track that is marked")]
    NoRemedy,
    #[error("the circuit is closed already")]
    Closed,
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// An edit that is ready to be previewed, and to be made unless it has a refusal.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub layout: Layout,
    /// The pieces that the edit made.
    pub pieces: Range<usize>,
    pub refusal: Option<Refusal>,
}

impl Proposal {
    /// Judges an edit of `before`. Track that broke a limit already, as a hand-written file's
    /// may, can still be edited as long as it gets no worse.
    pub fn judge(before: &Layout, edit: Edit) -> Self {
        let layout = before.edited(edit.track);
        let min_radius = MIN_RAIL_RADIUS + layout.profile().heartline.abs();
        let is_too_tight =
            worsens(&layout, before, |_, point| point.curvature.recip() - min_radius);
        Self { layout, pieces: edit.pieces, refusal: is_too_tight.then_some(Refusal::TooTight) }
    }

    /// Also refuses it if it goes lower than `before` did, where no way can be cut for it.
    pub fn above(self, terrain: &Terrain, before: &Layout) -> Self {
        let is_sunk =
            worsens(&self.layout, before, |piece, point| spare_room(piece, point, terrain));
        Self { refusal: self.refusal.or(is_sunk.then_some(Refusal::Underground)), ..self }
    }
}

/// The lowest that the heartline of upright track may be, over ground at `floor`.
pub(super) fn lowest_heartline(profile: Profile, floor: f64) -> f64 {
    let for_track = floor + MIN_RAIL_HEIGHT + profile.heartline;
    let for_riders = floor + MIN_ENVELOPE_HEIGHT + profile.envelope;
    for_track.max(for_riders)
}

/// The metres by which some pieces would have to rise to be clear of whatever cannot be cut away.
pub fn lack_of_height(pieces: &[Piece], terrain: &Terrain) -> f64 {
    (-least(pieces.iter(), |piece, point| spare_room(piece, point, terrain))).max(0.0)
}

/// Its spare height, which is never short where the ground would be cut.
fn spare_room(piece: &Piece, point: &ClearancePoint, terrain: &Terrain) -> f64 {
    let spare = spare_height(point, piece.profile, terrain);
    if spare < 0.0 && can_be_bored(point, piece, terrain) { 0.0 } else { spare }
}

/// Whether an edit takes a margin below zero, and below where it was.
fn worsens(
    after: &Layout,
    before: &Layout,
    margin: impl Fn(&Piece, &ClearancePoint) -> f64,
) -> bool {
    let now = least(after.apart_from(before), &margin);
    now < 0.0 && now < least(before.pieces().iter(), &margin) - WORSENING
}

fn least<'a>(
    pieces: impl Iterator<Item = &'a Piece>,
    margin: impl Fn(&Piece, &ClearancePoint) -> f64,
) -> f64 {
    pieces
        .flat_map(|piece| {
            piece.span.table().clearance_points.iter().map(move |point| (piece, point))
        })
        .map(|(piece, point)| margin(piece, point))
        .fold(f64::INFINITY, f64::min)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use glam::DVec3;

    use super::*;
    use crate::math::Pose;
    use crate::track::testing::{START, WIDE_PROFILE, bend, steady, track_of};
    use crate::track::{Bend, Track};

    /// Of replacing harmless track with `track`.
    fn refusal_of(track: Track, profile: Profile) -> Option<Refusal> {
        let before = Layout::new(track_of(&[Bend::straight(10.0)]), profile);
        let proposal = Proposal::judge(&before, Edit { track, pieces: 0..1 });
        proposal.above(&Terrain::default(), &before).refusal
    }

    fn level_at(height: f64) -> Track {
        Track::station(Pose { position: DVec3::Y * height, ..START }, 10.0)
    }

    #[test]
    fn the_tightest_curve_grows_with_the_heartline() {
        let crest = |radius: f64| steady(START, bend(0.0, -90.0, 0.0, FRAC_PI_2 * radius), 3);
        let tightest = WIDE_PROFILE.heartline + MIN_RAIL_RADIUS;
        assert_eq!(refusal_of(crest(tightest + 0.05), WIDE_PROFILE), None);
        assert_eq!(refusal_of(crest(tightest - 0.05), WIDE_PROFILE), Some(Refusal::TooTight));
    }

    #[test]
    fn a_wide_envelope_must_stay_off_the_ground_in_a_station() {
        let profile = Profile { envelope: 3.0, ..WIDE_PROFILE };
        assert_eq!(refusal_of(level_at(3.11), profile), None);
        assert_eq!(refusal_of(level_at(3.09), profile), Some(Refusal::Underground));
    }

    #[test]
    fn the_rails_under_a_high_heartline_must_stay_off_the_ground_in_a_station() {
        assert_eq!(refusal_of(level_at(2.21), WIDE_PROFILE), None);
        assert_eq!(refusal_of(level_at(2.19), WIDE_PROFILE), Some(Refusal::Underground));
    }
}
