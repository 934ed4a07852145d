//! Works out the preview of a whole ride, on a worker.

use std::sync::Arc;

use glam::DVec3;

use super::preview::{Draft, NoDraft, Outcome};
use super::rework::{Occasion, Rework};
use crate::document::{ColourScale, CompiledCoaster, CompiledPark};
use crate::park::Coaster;
use crate::shaping::{
    Departure, ElementEdit, Faired, Grounds, Proposal, Refusal, Sketcher, lack_of_height,
};
use crate::track::{Fault, Layout, Track};
use crate::train::WarningKind;

/// Works out a ride, on a worker.
pub trait Fairer:
    FnOnce(&Sketcher, &CompiledPark) -> Result<Faired, Refusal> + Send + 'static
{
}

impl<F> Fairer for F where
    F: FnOnce(&Sketcher, &CompiledPark) -> Result<Faired, Refusal> + Send + 'static
{
}

/// The preview of what a fairer makes of a coaster, which may be one that the park has yet to get.
pub fn rework(
    park: &CompiledPark,
    mut design: Coaster,
    occasion: Occasion,
    scale: Option<ColourScale>,
    fairer: impl Fairer,
) -> Outcome {
    let others = park.coasters.iter().filter(|other| other.id != design.id);
    let grounds =
        Grounds::new(others.map(|other| &other.geometry).collect(), park.land(), design.profile());
    let sketcher = Sketcher { grounds, profile: design.profile(), config: design.train_config() };
    let Faired { proposal, report, departures } = match fairer(&sketcher, park) {
        Ok(Faired { proposal: Proposal { refusal: Some(refusal), .. }, .. }) | Err(refusal) => {
            return Outcome::NoDraft(match occasion {
                Occasion::Growing => NoDraft::KeepLast(None),
                Occasion::Drawn | Occasion::Pushed | Occasion::Placed => {
                    NoDraft::KeepLast(Some(refusal))
                }
                Occasion::Redrawn | Occasion::Repaired(_) => NoDraft::Refused(refusal),
            });
        }
        Ok(faired) => faired,
    };

    let Proposal { layout, pieces, .. } = proposal;
    let layout = layout.edited(layout.track().clone().keeping_elements_of(&design.track));
    if occasion.mends(WarningKind::TooManyTrains) && report.completes {
        design.trains.count = design.trains.count.min(report.blocks.most_trains());
    }
    if occasion.mends(WarningKind::ShortStation) {
        design.shorten_train_to_fit();
    }
    let (draft, analysis) = draft_of_ride(park, design, layout, occasion, departures);
    if let Some(scale) = scale {
        analysis.readings(scale);
    }
    Outcome::Drafted(Box::new(Draft { pieces, ..draft }), analysis)
}

/// The preview of an edit of a coaster's elements, for which scenery makes way.
pub fn relay(
    park: &CompiledPark,
    index: usize,
    edit: &ElementEdit,
    scale: Option<ColourScale>,
) -> Outcome {
    let coaster = &park.coasters[index];
    let proposal = match edit.propose(&coaster.geometry, &coaster.report, &park.site_of(coaster)) {
        Ok(proposal) => proposal,
        Err(refusal) => return Outcome::NoDraft(NoDraft::Refused(refusal)),
    };
    let mut draft = Draft::as_proposed(proposal, coaster, park);
    let mut land = park.land().clone();
    if land.make_way_for(draft.layout.apart_from(coaster.layout())) == 0 {
        let analysis = draft.analyse(coaster, park, scale);
        return Outcome::Drafted(Box::new(draft), analysis);
    }
    let analysis = park.preview_afresh(&park.design.coasters[index], draft.layout.clone(), &land);
    if let Some(scale) = scale {
        analysis.readings(scale);
    }
    draft.cleared = Some(land);
    Outcome::Drafted(Box::new(draft), analysis)
}

/// The preview of a coaster with a track that has been moved as a whole. It is raised if it would
/// be in the water, or its station in the ground.
pub fn place(park: &CompiledPark, design: Coaster, track: Result<Track, Fault>) -> Outcome {
    let raised = track.and_then(|track| {
        let layout = Layout::new(track, design.profile());
        let lack = lack_of_height(layout.pieces(), park.ground());
        let track = layout.track();
        Ok(layout.edited(track.placed(0.0, track.anchor().position + DVec3::Y * lack)?))
    });
    match raised {
        Ok(layout) => {
            let (draft, analysis) =
                draft_of_ride(park, design, layout, Occasion::Placed, Vec::new());
            Outcome::Drafted(Box::new(draft), analysis)
        }
        Err(fault) => Outcome::NoDraft(NoDraft::KeepLast(Some(fault.into()))),
    }
}

fn draft_of_ride(
    park: &CompiledPark,
    mut design: Coaster,
    layout: Layout,
    occasion: Occasion,
    departures: Vec<Departure>,
) -> (Draft, CompiledCoaster) {
    design.track = layout.track().clone();
    let mut land = park.land().clone();
    let old = park.coaster(design.id).filter(|_| !occasion.mends(WarningKind::HitsScenery));
    let cleared_props = match old {
        Some(old) => land.make_way_for(layout.apart_from(old.layout())),
        None => land.make_way_for(layout.pieces()),
    };
    let analysis = park.preview_afresh(&design, layout.clone(), &land);
    let draft = Draft {
        coaster: design.id,
        layout,
        model: Arc::clone(&analysis.track_model),
        pieces: 0..0,
        refusal: None,
        cleared: None,
        is_held: occasion == Occasion::Pushed,
        rework: Some(Arc::new(Rework { design, land, cleared_props, departures, occasion })),
    };
    (draft, analysis)
}
