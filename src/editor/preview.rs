//! An edit that is shown but not yet made. A worker works it out, and the newest finished result
//! is what shows.

use std::ops::Range;
use std::sync::Arc;

use super::rework::Rework;
use crate::document::{ColourScale, CompiledCoaster, CompiledPark, Landscape, TrackModel};
use crate::park::land::Prop;
use crate::park::{Attraction, CoasterId, Land};
use crate::shaping::{Proposal, Refusal};
use crate::track::{Bend, Layout};
use crate::worker::{Job, Wait, Worker};

#[derive(Default)]
pub struct Preview {
    pub track: TrackPreview,
    pub land: LandPreview,
    /// These two need no working out, and so are never behind the hand.
    pub props: Vec<Prop>,
    pub attraction: Option<Attraction>,
}

impl Preview {
    /// Whether a worker has something still to give.
    pub fn is_pending(&self) -> bool {
        self.track.job.is_pending() || self.land.job.is_pending()
    }
}

/// The shape of an edit of one coaster's track.
#[derive(Clone)]
pub struct Draft {
    pub coaster: CoasterId,
    pub layout: Layout,
    pub model: Arc<TrackModel>,
    /// The pieces that the edit makes.
    pub pieces: Range<usize>,
    pub refusal: Option<Refusal>,
    /// It is in the player's hand, and not only asked for.
    pub is_held: bool,
    pub rework: Option<Arc<Rework>>,
    /// The land without the scenery that is in the way of an edit of elements, if any is.
    pub cleared: Option<Land>,
}

impl Draft {
    /// Also refuses it if it goes where no way can be cut for it.
    pub fn new(proposal: Proposal, coaster: &CompiledCoaster, park: &CompiledPark) -> Self {
        Self::as_proposed(proposal.above(park.ground(), coaster.layout()), coaster, park)
    }

    pub fn as_proposed(proposal: Proposal, coaster: &CompiledCoaster, park: &CompiledPark) -> Self {
        let Proposal { layout, pieces, refusal } = proposal;
        let model = park.draft_model(coaster, &layout);
        Self {
            coaster: coaster.id,
            layout,
            model,
            pieces,
            refusal,
            is_held: false,
            rework: None,
            cleared: None,
        }
    }

    /// Its supports, its test run and its colours.
    pub fn analyse(
        &self,
        coaster: &CompiledCoaster,
        park: &CompiledPark,
        scale: Option<ColourScale>,
    ) -> CompiledCoaster {
        let analysis = park.preview(coaster, self.layout.clone(), Arc::clone(&self.model));
        if let Some(scale) = scale {
            analysis.readings(scale);
        }
        analysis
    }
}

/// What a worker made of a request.
pub enum Outcome {
    Drafted(Box<Draft>, CompiledCoaster),
    /// Of the draft that is held.
    Analysed(CompiledCoaster),
    NoDraft(NoDraft),
}

/// Why a request made no draft.
pub enum NoDraft {
    Refused(Refusal),
    /// The last draft stays, with this reason for its not having changed, if there is one.
    KeepLast(Option<Refusal>),
}

#[derive(Default)]
pub struct TrackPreview {
    pub draft: Option<Draft>,
    /// Of that draft, or while one is held, perhaps of the one a frame before.
    pub analysis: Option<CompiledCoaster>,
    /// Why what the player is asking for cannot be built.
    pub refusal: Option<Refusal>,
    /// The shape of the piece that is being bent.
    pub bend: Option<Bend>,
    job: Job<Outcome>,
    /// The newest request, which waits for that job.
    queued: Option<Box<dyn FnOnce() -> Outcome + Send>>,
}

impl TrackPreview {
    /// Replaces any request that the worker has not started on.
    pub fn request(&mut self, worker: &Worker, work: impl FnOnce() -> Outcome + Send + 'static) {
        if self.job.is_pending() {
            self.queued = Some(Box::new(work));
        } else {
            self.job = worker.start(work);
        }
    }

    /// Whether the shape that was last asked for is still unknown.
    pub fn is_shaping(&self) -> bool {
        // Only a bent piece is shaped by the frame itself.
        let is_shaped = |draft: &Draft| draft.is_held && draft.rework.is_none();
        self.job.is_pending() && !self.draft.as_ref().is_some_and(is_shaped)
    }

    /// Takes what the worker has finished, and says whether there was any.
    pub fn collect(&mut self, worker: &Worker, wait: Wait) -> bool {
        let Some(outcome) = self.job.collect(wait) else { return false };
        match outcome {
            Outcome::Drafted(draft, analysis) => {
                self.refusal = draft.refusal;
                self.draft = Some(*draft);
                self.analysis = Some(analysis);
            }
            Outcome::Analysed(analysis) => self.analysis = Some(analysis),
            Outcome::NoDraft(NoDraft::Refused(refusal)) => {
                self.refusal = Some(refusal);
                self.draft = None;
                self.analysis = None;
            }
            Outcome::NoDraft(NoDraft::KeepLast(refusal)) => self.refusal = refusal.or(self.refusal),
        }
        if let Some(work) = self.queued.take() {
            self.job = worker.start(work);
        }
        true
    }
}

/// A change to the land, such as one frame of a brush's stroke.
type Dab = Box<dyn FnOnce(&mut Land) + Send>;

/// Unlike requests for track, dabs add up, so none is dropped.
#[derive(Default)]
pub struct LandPreview {
    pub landscape: Option<Arc<Landscape>>,
    job: Job<Arc<Landscape>>,
    dabs: Vec<Dab>,
}

impl LandPreview {
    pub fn add(&mut self, dab: Dab, park: &CompiledPark, worker: &Worker) {
        self.dabs.push(dab);
        self.start(park, worker);
    }

    pub fn is_pending(&self) -> bool {
        self.job.is_pending()
    }

    pub fn collect(&mut self, park: &CompiledPark, worker: &Worker, wait: Wait) {
        if let Some(landscape) = self.job.collect(wait) {
            self.landscape = Some(landscape);
            self.start(park, worker);
        }
    }

    fn start(&mut self, park: &CompiledPark, worker: &Worker) {
        if self.job.is_pending() || self.dabs.is_empty() {
            return;
        }
        let before = Arc::clone(self.landscape.as_ref().unwrap_or(&park.landscape));
        let dabs = std::mem::take(&mut self.dabs);
        self.job = worker.start(move || {
            let mut land = before.land.clone();
            for dab in dabs {
                dab(&mut land);
            }
            Arc::new(before.edited(land, before.footprint.clone()))
        });
    }
}
