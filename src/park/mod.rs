//! The design: all that a park file holds and undo covers.

mod arch;
mod attraction;
pub mod bore;
mod challenge;
mod clearance;
mod coaster;
mod history;
pub mod land;
pub mod limits;
mod look;
mod obstacles;
mod path_index;
mod placed_supports;
pub mod prices;
mod props_in_the_way;
mod site;
mod siting;
mod track_points;

use std::sync::LazyLock;

use anyhow::Context;
pub use attraction::{Attraction, AttractionId};
pub use challenge::{Accounts, Attempt, Challenge, Goal, Measure};
pub use clearance::{Violation, own_track_reach, violations};
pub use coaster::{Coaster, CoasterId, Overrides, Trains};
use glam::DVec2;
pub use history::{EditRefusal, History};
pub use land::{Land, Terrain};
pub use limits::OverLimit;
pub use look::{Livery, Look, PaintedPart, paints};
pub use obstacles::Obstacles;
pub use path_index::{PATH_HEADROOM, PathIndex};
pub use placed_supports::PlacedSupports;
pub use prices::Money;
pub use site::{CoasterGeometry, Site, ground_of};
pub use siting::STATION_HEIGHT;
pub use track_points::Part;

use crate::train::Report;

const FIRST_STATION: DVec2 = DVec2::new(0.0, 20.0);

/// Everything that a park file holds. There is always at least one coaster.
#[derive(Clone, Debug, PartialEq)]
pub struct Park {
    pub name: String,
    pub coasters: Vec<Coaster>,
    pub land: Land,
    pub attractions: Vec<Attraction>,
    /// `None` in the sandbox.
    pub attempt: Option<Attempt>,
}

impl Park {
    /// A park with a station to build from.
    pub fn new(name: &str) -> Self {
        static MEADOW: LazyLock<Land> = LazyLock::new(land::natural::meadow);
        let station = siting::station_at(FIRST_STATION, &MEADOW.terrain);
        Self::of(name, vec![Coaster::new("Coaster", station)], MEADOW.clone())
    }

    /// A sandbox with no craft.
    pub fn of(name: &str, coasters: Vec<Coaster>, land: Land) -> Self {
        Self { name: name.into(), coasters, land, attractions: Vec::new(), attempt: None }
    }

    /// Whether the two are equal, but for their accounts.
    pub fn is_built_like(&self, other: &Self) -> bool {
        let Self { name, coasters, land, attractions, attempt: _ } = self;
        (name, coasters) == (&other.name, &other.coasters)
            && (land, attractions) == (&other.land, &other.attractions)
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        Some(&self.attempt.as_ref()?.challenge)
    }

    /// One more coaster for this park: a station on free ground beside the others.
    pub fn next_coaster(&self) -> Coaster {
        self.next_coaster_at(siting::free_ground(self))
    }

    /// The same, with no search for its place.
    pub fn next_coaster_at(&self, place: DVec2) -> Coaster {
        let station = siting::station_at(place, &self.land.terrain);
        let mut names = (2..).map(|number| format!("Coaster {number}"));
        let name = names.find(|name| self.coaster_named(name).is_none());
        let look = Look::of_coaster(self.coasters.len());
        Coaster { look, ..Coaster::new(&name.expect("the numbers do not run out"), station) }
    }

    /// A copy of a coaster from anywhere, under a name that none of this park's has.
    pub fn copy_of(&self, coaster: &Coaster) -> Coaster {
        let numbered = (2..).map(|number| format!("{} {number}", coaster.name));
        let mut names = std::iter::once(coaster.name.clone()).chain(numbered);
        let name = names.find(|name| self.coaster_named(name).is_none());
        Coaster {
            id: CoasterId::fresh(),
            name: name.expect("the numbers do not run out"),
            ..coaster.clone()
        }
    }

    pub fn coaster(&self, id: CoasterId) -> Option<&Coaster> {
        self.coasters.iter().find(|coaster| coaster.id == id)
    }

    pub fn coaster_named(&self, name: &str) -> Option<&Coaster> {
        self.coasters.iter().find(|coaster| coaster.name == name)
    }

    /// Where a coaster stands in the park's order.
    pub fn coaster_index(&self, id: CoasterId) -> Option<usize> {
        self.coasters.iter().position(|coaster| coaster.id == id)
    }

    /// Does nothing if the coaster has been deleted.
    pub fn change_coaster(&mut self, id: CoasterId, change: impl FnOnce(&mut Coaster)) {
        if let Some(index) = self.coaster_index(id) {
            change(&mut self.coasters[index]);
        }
    }

    pub fn attraction(&self, id: AttractionId) -> Option<&Attraction> {
        self.attractions.iter().find(|attraction| attraction.id == id)
    }

    /// Does nothing if the attraction has been deleted.
    pub fn change_attraction(&mut self, id: AttractionId, change: impl FnOnce(&mut Attraction)) {
        if let Some(attraction) = self.attractions.iter_mut().find(|each| each.id == id) {
            change(attraction);
        }
    }

    /// About how many bytes this holds that `other` does not share.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let coaster = |own: &Coaster| {
            let others = other.coaster(own.id).map(|coaster| coaster.track.joints());
            let is_shared = others.is_some_and(|others| std::ptr::eq(others, own.track.joints()));
            let joints = if is_shared { 0 } else { size_of_val(own.track.joints()) };
            let elements = if is_shared { 0 } else { size_of_val(own.track.elements()) };
            size_of::<Coaster>() + own.name.len() + joints + elements
        };
        let attraction = |own: &Attraction| {
            size_of::<Attraction>() + size_of_val(&own.gates[..]) + size_of_val(&own.tuning[..])
        };
        size_of::<Self>()
            + self.name.len()
            + self.coasters.iter().map(coaster).sum::<usize>()
            + self.attractions.iter().map(attraction).sum::<usize>()
            + self.land.bytes_apart_from(&other.land)
    }

    pub fn geometries(&self) -> Vec<CoasterGeometry> {
        self.coasters
            .iter()
            .map(|coaster| CoasterGeometry::new(coaster.layout(), coaster.train_config()))
            .collect()
    }

    /// The test run of each coaster, among the others. `geometries` are this park's.
    pub fn reports(&self, geometries: &[CoasterGeometry]) -> Vec<Report> {
        let sites = Site::of_each(geometries, &self.land);
        geometries.iter().zip(&sites).map(|(geometry, site)| geometry.report(site)).collect()
    }

    /// The index of the coaster called `name`, or with no name of the first.
    pub fn find(&self, name: Option<&str>) -> anyhow::Result<usize> {
        let Some(name) = name else { return Ok(0) };
        self.coasters.iter().position(|coaster| coaster.name == name).with_context(|| {
            let quoted = self.coasters.iter().map(|coaster| format!("{:?}", coaster.name));
            let names: Vec<String> = quoted.collect();
            format!("no coaster is called {name:?}; there is {}", names.join(", "))
        })
    }
}
