//! A coaster, as the player has designed it.

use super::Look;
use crate::catalog::{Catalog, CoasterType, Handle};
use crate::id::id_type;
use crate::track::{Layout, Profile, Track};
use crate::train::TrainConfig;

id_type! {
    /// Names a coaster, whatever becomes of the others.
    CoasterId
}

#[derive(Clone, Debug)]
pub struct Coaster {
    pub id: CoasterId,
    pub name: String,
    pub kind: Handle<CoasterType>,
    pub track: Track,
    pub trains: Trains,
    pub look: Look,
}

/// Coasters of one design are equal, whatever their ids.
impl PartialEq for Coaster {
    fn eq(&self, other: &Self) -> bool {
        let Self { id: _, name, kind, track, trains, look } = self;
        (name, kind, track, trains, look)
            == (&other.name, &other.kind, &other.track, &other.trains, &other.look)
    }
}

/// The trains that the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trains {
    /// No more run than the blocks allow.
    pub count: usize,
    pub cars: usize,
    /// Whether the train is meant to run out, stop on a slope, and come back.
    pub shuttle: bool,
}

impl Default for Trains {
    fn default() -> Self {
        Self { count: 1, cars: 5, shuttle: false }
    }
}

impl Coaster {
    /// Of the catalog's first type, in the usual look and with the usual train.
    pub fn new(name: &str, track: Track) -> Self {
        Self {
            id: CoasterId::fresh(),
            name: name.into(),
            kind: Self::usual_type(),
            track,
            trains: Trains::default(),
            look: Look::of_coaster(0),
        }
    }

    /// What a new or an imported coaster is.
    pub fn usual_type() -> Handle<CoasterType> {
        Catalog::builtin().coaster_types[0].clone()
    }

    /// Works out its curves afresh.
    pub fn layout(&self) -> Layout {
        Layout::new(self.track.clone(), self.profile())
    }

    pub fn profile(&self) -> Profile {
        Profile::of(&self.kind)
    }

    /// Its trains, with its type's measurements.
    pub fn train_config(&self) -> TrainConfig {
        let Trains { count, cars, shuttle } = self.trains;
        TrainConfig { cars, trains: count, shuttle, row_spacing: self.kind.row_spacing }
    }
}
