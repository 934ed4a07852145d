//! What the editor will not build.

use std::ops::Range;

use crate::track::{Edit, Fault, Layout};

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
        let (old, new) = (Extremes::of(before), Extremes::of(&layout));
        let refusal = if new.radius < MIN_RADIUS.min(old.radius - 1e-3) {
            Some(Refusal::TooTight)
        } else if new.height < MIN_RAIL_HEIGHT.min(old.height - 1e-3) {
            Some(Refusal::Underground)
        } else {
            None
        };
        Self { layout, pieces: edit.pieces, refusal }
    }
}

struct Extremes {
    radius: f64,
    height: f64,
}

impl Extremes {
    fn of(layout: &Layout) -> Self {
        let frames =
            layout.pieces().flat_map(|(_, _, span)| span.frames((span.length() / 8.0).min(2.0)));
        frames.fold(Self { radius: f64::INFINITY, height: f64::INFINITY }, |least, frame| Self {
            radius: least.radius.min(frame.curvature.length_recip()),
            height: least.height.min(frame.rails().position.y.min(frame.pose.position.y - 0.4)),
        })
    }
}
