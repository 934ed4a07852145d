//! Takes an edit from the player's word, through the workers, into the design and the picture.

use std::ops::Range;
use std::sync::Arc;

use super::context::EditContext;
use super::preview::{Draft, Preview};
use super::rework::{Occasion, Rework, made_way};
use super::selection::Selection;
use super::transaction::{Followup, SelectAfter, TrackChange, Transaction};
use super::verdict::verdict;
use crate::document::CompiledPark;
use crate::math::Sphere;
use crate::park::{CoasterGeometry, Park};
use crate::shaping::{Proposal, Refusal, follow_hand_edit};
use crate::track::{Layout, Track};
use crate::worker::Wait;

/// What came of looking in on the edit that is being made.
#[derive(Default)]
pub struct EditProgress {
    pub has_park_changed: bool,
    /// Whether it was made, if it is over.
    pub ended: Option<bool>,
}

impl EditContext<'_> {
    pub(super) fn advance_transaction(&mut self, wait: Wait) -> EditProgress {
        let mut progress = EditProgress::default();
        if let Some(transaction) = self.workspace.transaction.take()
            && let Err(refusal) = self.advance(transaction, wait)
        {
            if let Some(refusal) = refusal {
                self.workspace.notify(format!("Not built: {refusal}."));
            }
            progress.ended = Some(false);
        }

        let before = self.park();
        progress.has_park_changed = self.document.collect(wait);
        if progress.has_park_changed {
            self.follow_park(&before);
        }
        if !self.document.is_compiling()
            && let Some(Transaction::Compiling(followup)) =
                self.workspace.transaction.take_if(|each| matches!(each, Transaction::Compiling(_)))
        {
            self.follow_up(followup);
            progress.ended = Some(true);
        }
        if progress.ended.is_some() {
            self.workspace.preview = Preview::default();
            self.workspace.elements.pending = None;
            self.workspace.removal = None;
        }
        progress
    }

    /// Takes an edit into the design if it is ready, and otherwise puts it back to wait.
    fn advance(&mut self, transaction: Transaction, wait: Wait) -> Result<(), Option<Refusal>> {
        let preview = &self.workspace.preview;
        match transaction {
            Transaction::AwaitingTrack { also } if !preview.track.is_shaping() => {
                let draft = preview.track.draft.clone().filter(|draft| draft.refusal.is_none());
                self.build_draft(draft.ok_or(preview.track.refusal)?, also);
            }
            Transaction::AwaitingLand if !preview.land.is_pending() => {
                let land = preview.land.landscape.as_ref().ok_or(None)?.land.clone();
                self.workspace.feedback.tick = true;
                self.edit(|park| park.land = land);
            }
            Transaction::Shaping { coaster, mut job, select } => match job.collect(wait) {
                None => self.begin(Transaction::Shaping { coaster, job, select }),
                Some(Err(refusal) | Ok(Proposal { refusal: Some(refusal), .. })) => {
                    return Err(Some(refusal));
                }
                Some(Ok(Proposal { layout, pieces, .. })) => {
                    self.workspace.work_on(coaster);
                    self.build_by_hand(layout, None, self.selection_after(select, pieces));
                }
            },
            Transaction::Following { mut job, also, selection } => match job.collect(wait) {
                None => self.begin(Transaction::Following { job, also, selection }),
                Some(track) => self.build(track, also, selection),
            },
            Transaction::Refused => return Err(None),
            waiting => self.begin(waiting),
        }
        Ok(())
    }

    fn build_draft(&mut self, draft: Draft, also: Option<TrackChange>) {
        if let Some(rework) = draft.rework {
            return self.build_ride(rework);
        }
        self.workspace.work_on(draft.coaster);
        if self.workspace.elements.pending.is_none() {
            return self.build_by_hand(draft.layout, also, self.workspace.selection.clone());
        }
        let track = draft.layout.track().clone();
        let last_made = draft.pieces.last().and_then(|piece| Selection::element(&track, piece));
        self.workspace.selection = None;
        self.workspace.mark = None;
        let Some(land) = draft.cleared else { return self.build(track, None, last_made) };
        let cleared_props = self.view().park.land().scenery.len() - land.scenery.len();
        let change = |park: &mut Park| {
            park.change_coaster(draft.coaster, |coaster| coaster.track = track);
            park.land = land;
        };
        self.workspace.feedback.tick = true;
        self.edit_then(
            change,
            Followup { selection: last_made, cleared_props, ..Followup::default() },
        );
    }

    fn selection_after(&self, select: SelectAfter, made: Range<usize>) -> Option<Selection> {
        match select {
            SelectAfter::Same => self.workspace.selection.clone(),
            SelectAfter::FirstPieceMade => Some(Selection::Piece(made.start)),
            SelectAfter::Made if made.len() == 1 => Some(Selection::Piece(made.start)),
            SelectAfter::Made | SelectAfter::MadeStretch => Some(Selection::Stretch(made)),
        }
    }

    /// As [`EditContext::build`], but any elements that the edit has upset are laid again first.
    fn build_by_hand(
        &mut self,
        layout: Layout,
        also: Option<TrackChange>,
        selection: Option<Selection>,
    ) {
        if layout.track().elements().is_empty() {
            return self.build(layout.track().clone(), also, selection);
        }
        let park = self.park();
        let index = self.view().coaster_index();
        let job = self.worker().start(move || {
            let coaster = &park.coasters[index];
            let edited = CoasterGeometry::new(layout, coaster.config());
            let followed = follow_hand_edit(coaster.layout(), &edited, &park.site_of(coaster));
            followed.unwrap_or(edited.layout).track().clone()
        });
        self.begin(Transaction::Following { job, also, selection });
    }

    /// Gives the coaster in hand a new track.
    fn build(&mut self, track: Track, also: Option<TrackChange>, selection: Option<Selection>) {
        let gives_verdict = track.is_closed() && !self.view().coaster().track().is_closed();
        self.workspace.feedback.tick = true;
        let tracks =
            also.into_iter().chain([TrackChange { coaster: self.workspace.coaster, track }]);
        let change = |park: &mut Park| {
            for TrackChange { coaster, track } in tracks {
                park.change_coaster(coaster, |coaster| coaster.track = track);
            }
        };
        self.edit_then(change, Followup { selection, gives_verdict, ..Followup::default() });
    }

    fn build_ride(&mut self, rework: Arc<Rework>) {
        self.workspace.feedback.tick = true;
        self.workspace.selection = None;
        self.workspace.mark = None;
        let followup = Followup {
            coaster: Some(rework.design.id),
            gives_verdict: rework.occasion != Occasion::Placed,
            rework: Some(Arc::clone(&rework)),
            ..Followup::default()
        };
        self.edit_then(|park| rework.apply_to(park), followup);
    }

    /// Keeps hold of the same things, now that another state of the park is shown.
    fn follow_park(&mut self, before: &CompiledPark) {
        let park = self.park();
        let workspace = &mut *self.workspace;
        workspace.hover = None;
        workspace.departures.clear();
        if !workspace.props.is_empty() {
            let ids = park.land().scenery.iter().map(|prop| prop.id);
            workspace.props = ids.filter(|id| workspace.props.contains(id)).collect();
        }

        let old_index = before.design.coaster_index(workspace.coaster).unwrap_or(0);
        if let Some(coaster) = park.coaster(workspace.coaster) {
            let old_track = before.coasters[old_index].track();
            let carried =
                workspace.selection.take().and_then(|old| old.carried(old_track, coaster.track()));
            workspace.selection = carried.filter(|selection| selection.is_in(coaster.track()));
        } else {
            let neighbour =
                &park.coasters[old_index.saturating_sub(1).min(park.coasters.len() - 1)];
            workspace.work_on(neighbour.id);
            workspace.feedback.show = Some(Sphere::around(neighbour.track_model.outline()).into());
        }
    }

    fn follow_up(&mut self, followup: Followup) {
        if let Some(selection) = followup.selection {
            let is_there = selection.is_in(self.view().coaster().track());
            self.workspace.selection = is_there.then_some(selection);
        }
        if let Some(coaster) = followup.coaster {
            self.workspace.work_on(coaster);
        }
        let verdict = if followup.gives_verdict { verdict(self.view().coaster()) } else { "" };
        let remarks = followup
            .rework
            .as_deref()
            .map_or_else(|| made_way(followup.cleared_props), Rework::remarks);
        if let Some(removal) = self.workspace.removal.take() {
            self.workspace.notify(removal + &remarks);
            self.workspace.feedback.offers_undo = true;
        } else if !verdict.is_empty() || !remarks.is_empty() {
            self.workspace.notify(format!("{verdict}{remarks}").trim_start());
        }
        if let Some(rework) = followup.rework {
            self.workspace.departures.clone_from(&rework.departures);
            self.workspace.departures_age = 0.0;
        }
    }
}
