//! What the editor will not build.

use std::ops::Range;

use crate::park::Terrain;
use crate::track::{Edit, Fault, Frame, Layout};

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
        let layout = Layout::new(edit.track);
        let radius = |layout| least(layout, |frame| frame.curvature.length_recip());
        let refusal =
            (radius(&layout) < MIN_RADIUS.min(radius(before) - 1e-3)).then_some(Refusal::TooTight);
        Self { layout, pieces: edit.pieces, refusal }
    }

    /// Also refuses it if it goes lower into the ground than `before` did.
    pub fn above(self, terrain: &Terrain, before: &Layout) -> Self {
        let sunk =
            headroom(&self.layout, terrain) < MIN_RAIL_HEIGHT.min(headroom(before, terrain) - 1e-3);
        Self { refusal: self.refusal.or(sunk.then_some(Refusal::Underground)), ..self }
    }
}

/// The least height of a track above the ground.
pub(super) fn headroom(layout: &Layout, terrain: &Terrain) -> f64 {
    least(layout, |frame| {
        terrain.headroom(frame.rails().position).min(terrain.headroom(frame.pose.position) - 0.4)
    })
}

fn least(layout: &Layout, measure: impl Fn(Frame) -> f64) -> f64 {
    let frames =
        layout.pieces().flat_map(|(_, _, span)| span.frames((span.length() / 8.0).min(2.0)));
    frames.map(measure).fold(f64::INFINITY, f64::min)
}
