//! What the editor will not build.

use std::ops::Range;

use crate::park::Terrain;
use crate::track::{Edit, Fault, Layout, Piece, Post};

/// Much tighter than this, and the rails of a crest would fold over the centre of its curve.
const MIN_RADIUS: f64 = 2.5;
/// The lowest that the rails' centre goes, which keeps the spine off the grass.
pub(super) const MIN_RAIL_HEIGHT: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("that is too tight for the train")]
    TooTight,
    #[error("that would run into the ground")]
    Underground,
    #[error("the ends cannot meet from here: try Auto-complete")]
    NoWayRound,
    #[error("the train is too slow here for that, so give it a drop or a launch first")]
    /// With the speed that is needed.
    TooSlow(f64),
    #[error("the train does not get this far")]
    NotReached,
    #[error("the train would stall on it")]
    WouldStall,
    #[error("the track cannot level out without meeting the ground or other track")]
    NoPullOut,
    #[error("there is no clear way round within the force limits; try from an earlier piece")]
    NoRoute,
    #[error("the train cannot get through the track beyond the gap, however fast it arrives")]
    FarSideFails,
    #[error("the track has more than one gap; join the others first")]
    SeveralGaps,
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
        let too_tight = worsens(&layout, before, MIN_RADIUS, |post| post.curvature.recip());
        Self { layout, pieces: edit.pieces, refusal: too_tight.then_some(Refusal::TooTight) }
    }

    /// Also refuses it if it goes lower into the ground than `before` did.
    pub fn above(self, terrain: &Terrain, before: &Layout) -> Self {
        let sunk =
            worsens(&self.layout, before, MIN_RAIL_HEIGHT, |post| height(post, before, terrain));
        Self { refusal: self.refusal.or(sunk.then_some(Refusal::Underground)), ..self }
    }
}

fn height(post: &Post, layout: &Layout, terrain: &Terrain) -> f64 {
    terrain.headroom(post.rails(layout.profile())).min(terrain.headroom(post.heart) - 0.4)
}

/// Whether an edit takes a measure below its limit, and below where it was.
fn worsens(after: &Layout, before: &Layout, limit: f64, measure: impl Fn(&Post) -> f64) -> bool {
    let now = least(after.apart_from(before), &measure);
    now < limit && now < least(before.all().iter(), &measure) - 1e-3
}

fn least<'a>(pieces: impl Iterator<Item = &'a Piece>, measure: impl Fn(&Post) -> f64) -> f64 {
    pieces.flat_map(|piece| &piece.span.table().posts).map(measure).fold(f64::INFINITY, f64::min)
}
