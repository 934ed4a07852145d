//! Works out the preview of a whole ride, on a worker.

use std::sync::Arc;

use super::preview::{Draft, NoDraft, Outcome};
use super::rework::{Occasion, Rework};
use crate::document::{ColourScale, CompiledPark};
use crate::park::Coaster;
use crate::shaping::{Faired, Grounds, Proposal, Refusal, Sketcher};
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
                Occasion::Drawn | Occasion::Pushed => NoDraft::KeepLast(Some(refusal)),
                Occasion::Redrawn | Occasion::Repaired(_) => NoDraft::Refused(refusal),
            });
        }
        Ok(faired) => faired,
    };

    let Proposal { layout, pieces, .. } = proposal;
    design.track = layout.track().clone();
    if occasion.mends(WarningKind::TooManyTrains) && report.completes {
        design.trains.count = design.trains.count.min(report.blocks.most_trains());
    }
    let mut land = park.land().clone();
    let old = park.coaster(design.id).filter(|_| !occasion.mends(WarningKind::HitsScenery));
    let cleared_props = match old {
        Some(old) => land.make_way_for(layout.apart_from(old.layout())),
        None => land.make_way_for(layout.pieces()),
    };
    let analysis = park.preview_afresh(&design, layout.clone(), &land);
    if let Some(scale) = scale {
        analysis.readings(scale);
    }
    let draft = Draft {
        coaster: design.id,
        layout,
        model: Arc::clone(&analysis.track_model),
        pieces,
        refusal: None,
        is_held: occasion == Occasion::Pushed,
        rework: Some(Arc::new(Rework { design, land, cleared_props, departures, occasion })),
    };
    Outcome::Drafted(Box::new(draft), analysis)
}
