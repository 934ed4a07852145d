//! How tools and commands change the park. Whatever takes time is handed to a worker.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::preview::{Draft, NoDraft, Outcome, Preview, TrackPreview};
use super::rework::{Occasion, Rework};
use super::reworking::{Fairer, rework};
use super::selection::Selection;
use super::transaction::{Followup, SelectAfter, Transaction};
use super::verdict::verdict;
use super::view::EditView;
use super::workspace::Workspace;
use crate::document::{CompiledCoaster, CompiledPark, Document};
use crate::formats::Settings;
use crate::math::Sphere;
use crate::park::{Coaster, CoasterId, History, Land, OverLimit, Park};
use crate::shaping::{Proposal, Refusal};
use crate::track::Track;
use crate::worker::{Wait, Worker};

/// Works out an edit of a coaster's track, on a worker.
pub trait Shaper:
    FnOnce(&CompiledCoaster, &CompiledPark) -> Result<Proposal, Refusal> + Send + 'static
{
}

impl<F> Shaper for F where
    F: FnOnce(&CompiledCoaster, &CompiledPark) -> Result<Proposal, Refusal> + Send + 'static
{
}

/// What the editor needs from the rest of the game.
pub struct Surroundings<'a> {
    pub document: &'a mut Document,
    pub settings: &'a Settings,
    /// Where the player looks from, which sizes the handles.
    pub eye: DVec3,
}

/// What came of looking in on the edit that is being made.
#[derive(Default)]
pub struct Progress {
    pub has_park_changed: bool,
    /// Whether it was made, if it is over.
    pub ended: Option<bool>,
}

pub struct EditContext<'a> {
    pub workspace: &'a mut Workspace,
    document: &'a mut Document,
    settings: &'a Settings,
    eye: DVec3,
}

impl<'a> EditContext<'a> {
    pub(super) fn new(workspace: &'a mut Workspace, around: &'a mut Surroundings) -> Self {
        Self { workspace, document: around.document, settings: around.settings, eye: around.eye }
    }

    pub fn view(&self) -> EditView<'_> {
        EditView {
            park: self.document.compiled(),
            workspace: self.workspace,
            settings: self.settings,
            eye: self.eye,
        }
    }

    /// For work that is sent to another thread.
    pub fn park(&self) -> Arc<CompiledPark> {
        Arc::clone(self.document.compiled())
    }

    pub fn worker(&self) -> &Worker {
        self.document.worker()
    }

    /// Makes one undoable step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Park)) {
        self.edit_then(change, Followup::default());
    }

    pub fn edit_then(&mut self, change: impl FnOnce(&mut Park), followup: Followup) {
        let Err(OverLimit { what, limit, .. }) = self.document.edit(change) else {
            return self.begin(Transaction::Compiling(followup));
        };
        self.workspace.notify(format!("The park is full: it may have {limit} {what}."));
        self.begin(Transaction::Refused);
    }

    /// For undoing and redoing.
    pub fn change_history(&mut self, change: impl FnOnce(&mut History)) {
        self.document.change_history(change);
    }

    /// Makes an edit of the coaster in hand, with no preview, or says why it cannot be made.
    pub fn shape(&mut self, select: SelectAfter, shaper: impl Shaper) {
        let park = self.park();
        let index = self.view().coaster_index();
        let job = self.worker().start(move || {
            let coaster = &park.coasters[index];
            Ok(shaper(coaster, &park)?.above(park.ground(), coaster.layout()))
        });
        self.begin(Transaction::Shaping { coaster: self.workspace.coaster, job, select });
    }

    fn begin(&mut self, transaction: Transaction) {
        debug_assert!(self.workspace.transaction.is_none(), "a press or a command makes one edit");
        self.workspace.transaction = Some(transaction);
    }

    /// Previews an edit of a coaster's track, with its own test run.
    pub fn propose(&mut self, coaster: CoasterId, shaper: impl Shaper) {
        let work =
            self.drafting(coaster, |coaster, park| shaper(coaster, park).map_err(NoDraft::Refused));
        self.request_track(work);
    }

    /// The work of a preview, for a tool that has its own worker or its own way with a refusal.
    pub fn drafting<F>(
        &self,
        coaster: CoasterId,
        shaper: F,
    ) -> impl FnOnce() -> Outcome + Send + use<F>
    where
        F: FnOnce(&CompiledCoaster, &CompiledPark) -> Result<Proposal, NoDraft> + Send,
    {
        let park = self.park();
        let scale = self.settings.colour_scale();
        move || {
            let Some(coaster) = park.coaster(coaster) else {
                return Outcome::NoDraft(NoDraft::KeepLast(None));
            };
            match shaper(coaster, &park) {
                Ok(proposal) => {
                    let draft = Draft::new(proposal, coaster, &park);
                    let analysis = draft.analyse(coaster, &park, scale);
                    Outcome::Drafted(Box::new(draft), analysis)
                }
                Err(reason) => Outcome::NoDraft(reason),
            }
        }
    }

    /// Previews what fairing makes of a coaster, which may be one that the park has yet to get.
    pub fn propose_ride(&mut self, design: Coaster, occasion: Occasion, fairer: impl Fairer) {
        let park = self.park();
        let scale = occasion.colour_scale(self.settings);
        self.request_track(move || rework(&park, design, occasion, scale, fairer));
    }

    pub fn request_track(&mut self, work: impl FnOnce() -> Outcome + Send + 'static) {
        self.workspace.preview.track.request(self.document.worker(), work);
    }

    /// Previews track that the player has hold of. Its shape shows in this very frame, and its
    /// supports and test run follow.
    pub fn hold(&mut self, proposal: Proposal) {
        let park = self.park();
        let index = self.view().coaster_index();
        let scale = self.settings.colour_scale();
        let draft = Draft { is_held: true, ..Draft::new(proposal, &park.coasters[index], &park) };
        self.workspace.preview.track.refusal = draft.refusal;
        self.workspace.preview.track.draft = Some(draft.clone());
        self.request_track(move || {
            Outcome::Analysed(draft.analyse(&park.coasters[index], &park, scale))
        });
    }

    pub fn clear_track_preview(&mut self) {
        self.workspace.preview.track = TrackPreview::default();
    }

    /// Builds the previewed track, or says why it cannot be built.
    pub fn commit_track(&mut self) {
        self.begin(Transaction::AwaitingTrack { also: None });
    }

    /// The same, and in the same step gives another coaster a new track.
    pub fn commit_track_with(&mut self, other: CoasterId, track: Track) {
        self.begin(Transaction::AwaitingTrack { also: Some((other, track)) });
    }

    /// Adds a change to the previewed land.
    pub fn dab(&mut self, change: impl FnOnce(&mut Land) + Send + 'static) {
        let document = &*self.document;
        self.workspace.preview.land.add(Box::new(change), document.compiled(), document.worker());
    }

    /// Makes the previewed land the park's.
    pub fn commit_land(&mut self) {
        self.begin(Transaction::AwaitingLand);
    }

    /// Says whether a preview of track has been finished.
    pub(super) fn collect_preview(&mut self, wait: Wait) -> bool {
        let worker = self.document.worker();
        self.workspace.preview.land.collect(self.document.compiled(), worker, wait);
        self.workspace.preview.track.collect(worker, wait)
    }

    pub(super) fn advance_transaction(&mut self, wait: Wait) -> Progress {
        let mut progress = Progress::default();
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
        }
        progress
    }

    /// Takes an edit into the design if it is ready, and otherwise puts it back to wait.
    fn advance(&mut self, transaction: Transaction, wait: Wait) -> Result<(), Option<Refusal>> {
        let preview = &self.workspace.preview;
        match transaction {
            Transaction::AwaitingTrack { also } if !preview.track.is_shaping() => {
                let draft = preview.track.draft.clone().filter(|draft| draft.refusal.is_none());
                let draft = draft.ok_or(preview.track.refusal)?;
                if let Some(rework) = draft.rework {
                    self.build_ride(rework);
                    return Ok(());
                }
                self.workspace.work_on(draft.coaster);
                self.build(draft.layout.track().clone(), also, self.workspace.selection.clone());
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
                    self.build(layout.track().clone(), None, self.selection_after(select, pieces));
                }
            },
            Transaction::Refused => return Err(None),
            waiting => self.begin(waiting),
        }
        Ok(())
    }

    fn selection_after(&self, select: SelectAfter, made: Range<usize>) -> Option<Selection> {
        match select {
            SelectAfter::Same => self.workspace.selection.clone(),
            SelectAfter::FirstPieceMade => Some(Selection::Piece(made.start)),
            SelectAfter::Made if made.len() == 1 => Some(Selection::Piece(made.start)),
            SelectAfter::Made | SelectAfter::MadeStretch => Some(Selection::Stretch(made)),
        }
    }

    /// Gives the coaster in hand a new track.
    fn build(
        &mut self,
        track: Track,
        also: Option<(CoasterId, Track)>,
        selection: Option<Selection>,
    ) {
        let gives_verdict = track.is_closed() && !self.view().coaster().track().is_closed();
        self.workspace.feedback.tick = true;
        let tracks = also.into_iter().chain([(self.workspace.coaster, track)]);
        let change = |park: &mut Park| {
            for (coaster, track) in tracks {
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
            gives_verdict: true,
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
        workspace.prop.take_if(|prop| park.land().scenery.get(*prop).is_none());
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
            workspace.feedback.show = Some(Sphere::around(neighbour.track_model.outline()));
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
        if followup.goes_to_open_end {
            self.go_to_open_end();
        }
        if followup.gives_verdict {
            let remarks = followup.rework.as_deref().map(Rework::remarks).unwrap_or_default();
            self.workspace.notify(format!("{}{remarks}", verdict(self.view().coaster())));
        }
        if let Some(rework) = followup.rework {
            self.workspace.departures.clone_from(&rework.departures);
            self.workspace.departures_age = 0.0;
        }
    }

    /// Takes a coaster in hand, and marks a place some metres along one of its pieces.
    pub fn mark_piece(&mut self, coaster: CoasterId, piece: usize, along: f64) {
        self.workspace.work_on(coaster);
        self.workspace.mark =
            self.view().coaster().layout().leg(piece).map(|leg| leg.start + along);
    }

    pub fn go_to_open_end(&mut self) {
        let view = self.view();
        match view.open_end() {
            Some(end) => {
                self.workspace.feedback.go_to = Some(view.coaster().track().outward(end).position)
            }
            None => self.workspace.notify("The circuit is closed, so it has no open end."),
        }
    }
}
