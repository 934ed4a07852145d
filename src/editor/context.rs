//! How tools and commands change the park. Whatever takes time is handed to a worker.

use std::sync::Arc;

use glam::DVec3;

use super::preview::{Draft, NoDraft, Outcome, TrackPreview};
use super::rework::Occasion;
use super::reworking::{Fairer, place, relay, rework};
use super::tool_kind::ToolKind;
use super::transaction::{Followup, SelectAfter, TrackChange, Transaction};
use super::view::EditView;
use super::workspace::Workspace;
use crate::document::{CompiledCoaster, CompiledPark, Document};
use crate::formats::Settings;

use crate::park::prices::in_dollars;
use crate::park::{Coaster, CoasterId, EditRefusal, History, Land, OverLimit, Park};
use crate::shaping::{ElementEdit, Proposal, Refusal};
use crate::sim::WorldView;
use crate::track::{Fault, Track};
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
    pub world: WorldView<'a>,
}

pub struct EditContext<'a> {
    pub workspace: &'a mut Workspace,
    pub(super) document: &'a mut Document,
    settings: &'a Settings,
    eye: DVec3,
    world: WorldView<'a>,
}

impl<'a> EditContext<'a> {
    pub(super) fn new(workspace: &'a mut Workspace, around: &'a mut Surroundings) -> Self {
        Self {
            workspace,
            document: around.document,
            settings: around.settings,
            eye: around.eye,
            world: around.world,
        }
    }

    pub fn view(&self) -> EditView<'_> {
        EditView {
            park: self.document.compiled(),
            workspace: self.workspace,
            settings: self.settings,
            eye: self.eye,
            world: self.world,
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
        let reason = match self.document.edit(change) {
            Ok(()) => return self.begin(Transaction::Compiling(followup)),
            Err(EditRefusal::OverLimit(OverLimit { what, limit, .. })) => {
                format!("The park is full: it may have {limit} {what}.")
            }
            Err(EditRefusal::TooDear { price, cash }) => {
                format!("That costs {}, and you have {}.", in_dollars(price), in_dollars(cash))
            }
        };
        self.workspace.notify(reason);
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

    pub(super) fn begin(&mut self, transaction: Transaction) {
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

    /// Previews an edit of the elements of the coaster in hand.
    pub fn propose_elements(&mut self, edit: ElementEdit) {
        self.workspace.elements.pending = Some(edit.clone());
        let park = self.park();
        let index = self.view().coaster_index();
        let scale = self.settings.colour_scale();
        self.request_track(move || relay(&park, index, &edit, scale));
    }

    /// Previews a coaster, which may be new to the park, with its whole track moved.
    pub fn propose_placed(
        &mut self,
        design: Coaster,
        moved: impl FnOnce(&Track) -> Result<Track, Fault> + Send + 'static,
    ) {
        let park = self.park();
        self.request_track(move || {
            let track = moved(&design.track);
            place(&park, design, track)
        });
    }

    /// Builds a change that has been previewed. One to an offer waits for that to be built.
    pub fn keep_unless_on_offer(&mut self) {
        if !matches!(self.workspace.tool, ToolKind::Offer(_)) {
            self.commit_track();
        }
    }

    /// Gives up the transient tool that is in hand.
    pub fn rest(&mut self) {
        self.workspace.next_tool = Some(self.workspace.resting_tool.clone());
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
        self.begin(Transaction::AwaitingTrack {
            also: Some(TrackChange { coaster: other, track }),
        });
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
