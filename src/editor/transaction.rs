//! An edit on its way from the player's word to the picture.

use std::sync::Arc;

use super::rework::Rework;
use super::selection::Selection;
use crate::park::CoasterId;
use crate::shaping::{Proposal, Refusal};
use crate::track::Track;
use crate::worker::Job;

pub struct TrackChange {
    pub coaster: CoasterId,
    pub track: Track,
}

pub enum Transaction {
    /// The previewed track is to be built, once the newest request for it is finished. The track
    /// of another coaster may be replaced in the same step.
    AwaitingTrack { also: Option<TrackChange> },
    /// Likewise for the previewed land.
    AwaitingLand,
    /// An edit of a coaster that has no preview.
    Shaping { coaster: CoasterId, job: Job<Result<Proposal, Refusal>>, select: SelectAfter },
    /// An edit by hand, whose track comes with the elements after it laid again.
    Following { job: Job<Track>, also: Option<TrackChange>, selection: Option<Selection> },
    /// It is in the design, and is being compiled.
    Compiling(Followup),
    /// The park had no room for it, and the player has been told.
    Refused,
}

/// What is selected once an edit has been made.
#[derive(Clone, Copy)]
pub enum SelectAfter {
    /// Whatever was before.
    Same,
    /// What it made: as a piece if it is one, and otherwise as a stretch.
    Made,
    MadeStretch,
    FirstPieceMade,
}

/// What cannot be done until an edit is shown, since it names things that the edit makes.
#[derive(Default)]
pub struct Followup {
    pub selection: Option<Selection>,
    /// A new coaster, to take in hand.
    pub coaster: Option<CoasterId>,

    /// Whether to say how the ride now runs.
    pub gives_verdict: bool,
    pub cleared_props: usize,
    pub rework: Option<Arc<Rework>>,
}
