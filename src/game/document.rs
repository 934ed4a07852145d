//! The open park, with everything that is worked out from it.

use std::rc::Rc;

use crate::park::{Coaster, History, Look, Park, Survey};
use crate::scene::{CoasterModel, Surroundings};
use crate::track::{Layout, Track};
use crate::train::Report;

/// A coaster's curves, test run and model.
pub struct Built {
    pub survey: Survey,
    pub report: Report,
    pub model: CoasterModel,
}

impl Built {
    pub fn new(survey: Survey, others: &[&Survey], look: Look) -> Self {
        Self {
            model: CoasterModel::standing(&survey, others, look),
            report: survey.report(others),
            survey,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.survey.layout
    }
}

pub struct Document {
    history: History,
    coasters: Vec<Rc<Built>>,
    surroundings: Surroundings,
}

impl Document {
    pub fn new(park: Park) -> Self {
        let coasters = build(&park);
        Self { history: History::new(park), surroundings: surround(&coasters), coasters }
    }

    pub fn park(&self) -> &Park {
        self.history.park()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// In the park's order.
    pub fn coasters(&self) -> &[Rc<Built>] {
        &self.coasters
    }

    pub fn layout(&self, coaster: usize) -> &Layout {
        self.coasters[coaster].layout()
    }

    /// All the coasters but one, which that one must keep clear of.
    pub fn others(&self, coaster: usize) -> Vec<&Survey> {
        self.coasters
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != coaster)
            .map(|(_, built)| &built.survey)
            .collect()
    }

    pub fn surroundings(&self) -> &Surroundings {
        &self.surroundings
    }

    pub fn set_track(&mut self, coaster: usize, track: Track) {
        self.change(|history| history.edit(|park| park.coasters[coaster].track = track));
    }

    /// Changes the park. Every coaster is looked at again, since one can get in another's way.
    pub fn change(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.history);
        self.coasters = build(self.park());
        self.surroundings = surround(&self.coasters);
    }
}

fn build(park: &Park) -> Vec<Rc<Built>> {
    let surveys = park.surveys();
    let build = |(index, coaster): (usize, &Coaster)| {
        Rc::new(Built::new(surveys[index].clone(), &Survey::others(&surveys, index), coaster.look))
    };
    park.coasters.iter().enumerate().map(build).collect()
}

fn surround(coasters: &[Rc<Built>]) -> Surroundings {
    Surroundings::around(coasters.iter().flat_map(|built| built.model.outline()))
}
