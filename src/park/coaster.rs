//! A coaster, as the player has designed it.

use std::ops::RangeInclusive;

use super::{Look, PlacedSupports};
use crate::catalog::{Catalog, CoasterType, Handle, TrackStyle};
use crate::id::id_type;
use crate::track::{Layout, Profile, Track};
use crate::train::{RouteTable, TrainConfig};

id_type! {
    /// Names a coaster, whatever becomes of the others.
    CoasterId
}

#[derive(Clone, Debug)]
pub struct Coaster {
    pub id: CoasterId,
    pub name: String,
    pub kind: Handle<CoasterType>,
    pub overrides: Overrides,
    pub track: Track,
    pub trains: Trains,
    pub look: Look,
    pub supports: PlacedSupports,
}

/// Coasters of one design are equal, whatever their ids.
impl PartialEq for Coaster {
    fn eq(&self, other: &Self) -> bool {
        let Self { id: _, name, kind, overrides, track, trains, look, supports } = self;
        (name, kind, overrides) == (&other.name, &other.kind, &other.overrides)
            && (track, trains, look) == (&other.track, &other.trains, &other.look)
            && supports.on(track).eq(other.supports.on(&other.track))
    }
}

/// Where a coaster departs from its type. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides {
    pub heartline: Option<f64>,
    pub row_spacing: Option<f64>,
    /// Whether the launches that it has are no fault, although its type has none.
    pub keeps_launches: bool,
}

impl Overrides {
    pub const HEARTLINES: RangeInclusive<f64> = -3.0..=3.0;
    pub const ROW_SPACINGS: RangeInclusive<f64> = 0.8..=4.0;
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
            overrides: Overrides::default(),
            supports: PlacedSupports::default(),
        }
    }

    /// The riders' path stays. It gets as full a train of the new type as its station holds.
    pub fn change_type(&mut self, kind: Handle<CoasterType>, style: Handle<TrackStyle>) {
        if kind == self.kind {
            return;
        }
        self.kind = kind;
        self.overrides = Overrides::default();
        self.look.change_style(style);
        self.trains.cars = self.kind.rows;
        self.shorten_train_to_fit();
    }

    /// Takes off the cars that its station has no room for.
    pub fn shorten_train_to_fit(&mut self) {
        let config = self.train_config();
        if let Some(station) = RouteTable::new(&self.layout(), config).station() {
            self.trains.cars = config.cars.min(config.cars_fitting(station.length()));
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
        let heartline = self.overrides.heartline.unwrap_or(self.kind.heartline);
        Profile { heartline, ..Profile::of(&self.kind) }
    }

    /// Its trains, with its type's measurements.
    pub fn train_config(&self) -> TrainConfig {
        let Trains { count, cars, shuttle } = self.trains;
        TrainConfig {
            trains: count,
            shuttle,
            row_spacing: self.overrides.row_spacing.unwrap_or(self.kind.row_spacing),
            keeps_launches: self.overrides.keeps_launches,
            ..TrainConfig::of_type(&self.kind, cars)
        }
    }
}
