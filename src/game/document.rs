//! The open park, with everything that is worked out from it.

use std::rc::Rc;

use glam::Vec3Swizzles;

use crate::park::{Coaster, History, Land, Look, Park, Site, Survey};
use crate::scene::{CoasterModel, Footprint, Landscape, Sphere};
use crate::track::{Layout, Track};
use crate::train::Report;

/// A coaster's curves, test run and model.
pub struct Built {
    pub survey: Survey,
    pub report: Report,
    pub model: CoasterModel,
}

impl Built {
    pub fn new(survey: Survey, site: &Site, look: Look) -> Self {
        Self {
            model: CoasterModel::standing(&survey, site, look),
            report: survey.report(site),
            survey,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.survey.layout
    }

    /// Where a train waits for its riders.
    pub fn platform(&self) -> glam::DVec3 {
        self.layout().frame(self.report.route_distance(0.0)).pose.position
    }
}

pub struct Document {
    history: History,
    coasters: Vec<Rc<Built>>,
    landscape: Landscape,
}

impl Document {
    pub fn new(park: Park) -> Self {
        let coasters = build(&park);
        let landscape = Landscape::new(park.land.clone(), footprint(&coasters), None);
        Self { history: History::new(park), landscape, coasters }
    }

    pub fn park(&self) -> &Park {
        self.history.park()
    }

    pub fn land(&self) -> &Land {
        &self.park().land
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

    /// What one coaster must keep clear of.
    pub fn site(&self, coaster: usize) -> Site<'_> {
        let others = self.coasters.iter().enumerate().filter(|(index, _)| *index != coaster);
        Site::new(others.map(|(_, built)| &built.survey).collect(), self.land())
    }

    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// A sphere that holds all the track.
    pub fn track_bounds(&self) -> Sphere {
        Sphere::around(self.coasters.iter().flat_map(|built| built.model.outline()))
    }

    pub fn set_track(&mut self, coaster: usize, track: Track) {
        self.edit(|park| park.coasters[coaster].track = track);
    }

    /// Makes one undoable step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Park)) {
        self.change(|history| history.edit(change));
    }

    /// Changes the park. If any track or land changes, every coaster is looked at again, since
    /// anything can get in its way.
    pub fn change(&mut self, change: impl FnOnce(&mut History)) {
        let coasters = self.park().coasters.clone();
        change(&mut self.history);
        if coasters == self.park().coasters && self.landscape.land == *self.land() {
            return;
        }
        self.coasters = build(self.park());
        self.landscape =
            Landscape::new(self.land().clone(), footprint(&self.coasters), Some(&self.landscape));
    }
}

fn build(park: &Park) -> Vec<Rc<Built>> {
    let surveys = park.surveys();
    let build = |(index, coaster): (usize, &Coaster)| {
        Rc::new(Built::new(
            surveys[index].clone(),
            &Site::around(&surveys, index, &park.land),
            coaster.look,
        ))
    };
    park.coasters.iter().enumerate().map(build).collect()
}

fn footprint(coasters: &[Rc<Built>]) -> Footprint {
    let points = coasters.iter().flat_map(|built| built.model.outline());
    let floodlit = points.clone().step_by(9).map(|point| point.xz().as_dvec2());
    Footprint {
        reach: points.map(|point| point.xz().abs().max_element()).fold(0.0, f32::max).into(),
        lights: coasters.iter().map(|built| built.platform().xz()).chain(floodlit).collect(),
    }
}
