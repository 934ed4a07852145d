//! The open park, with everything that is worked out from it.

use std::rc::Rc;

use crate::park::{History, Park};
use crate::scene::{CoasterModel, Surroundings};
use crate::track::{Layout, Track};
use crate::train::Report;

/// A coaster's curves, test run and model.
pub struct Built {
    pub layout: Layout,
    pub report: Report,
    pub model: CoasterModel,
}

impl Built {
    fn new(track: &Track) -> Rc<Self> {
        let layout = Layout::new(track.clone());
        Rc::new(Self {
            report: Report::of(&layout),
            model: CoasterModel::standing(&layout),
            layout,
        })
    }
}

pub struct Document {
    history: History,
    coasters: Vec<Rc<Built>>,
    surroundings: Surroundings,
}

impl Document {
    pub fn new(park: Park) -> Self {
        let coasters: Vec<_> =
            park.coasters.iter().map(|coaster| Built::new(&coaster.track)).collect();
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
        &self.coasters[coaster].layout
    }

    pub fn surroundings(&self) -> &Surroundings {
        &self.surroundings
    }

    pub fn set_track(&mut self, coaster: usize, track: Track) {
        self.change(|history| history.edit(|park| park.coasters[coaster].track = track));
    }

    /// Changes the park, and rebuilds the coasters that now differ.
    pub fn change(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.history);
        let build = |track: &Track| {
            let unchanged = self.coasters.iter().find(|built| built.layout.track() == track);
            unchanged.cloned().unwrap_or_else(|| Built::new(track))
        };
        self.coasters = self.park().coasters.iter().map(|coaster| build(&coaster.track)).collect();
        self.surroundings = surround(&self.coasters);
    }
}

fn surround(coasters: &[Rc<Built>]) -> Surroundings {
    Surroundings::around(coasters.iter().flat_map(|built| built.model.outline()))
}
