//! The catalog's records as a park file names them. They are looked up while the file is parsed,
//! so that an unknown one is reported with its line.

use std::cell::RefCell;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::version_1::{self, Version1Name};
use crate::catalog::{
    Catalog, CoasterType, CraftType, Handle, Record, Records, SceneryType, Theme, TrackStyle,
};

/// What serde has no way to hand down to a field.
#[derive(Default)]
struct Lookup {
    catalog: Catalog,
    version: u32,
}

thread_local! {
    static LOOKUP: RefCell<Lookup> = RefCell::default();
}

/// Runs the parser of a file of some version, whose ids are those of `catalog`.
pub fn looking_up_in<T>(catalog: &Catalog, version: u32, parse: impl FnOnce() -> T) -> T {
    LOOKUP.set(Lookup { catalog: catalog.clone(), version });
    let parsed = parse();
    LOOKUP.take();
    parsed
}

/// That of the file that is being parsed.
pub fn version() -> u32 {
    LOOKUP.with_borrow(|lookup| lookup.version)
}

/// What a coaster that names no style of track has.
pub fn usual_style(kind: &CoasterType) -> Handle<TrackStyle> {
    LOOKUP.with_borrow(|lookup| lookup.catalog.usual_style(kind))
}

/// A record that park files can name.
pub trait Listed: Record {
    type Version1: Version1Name;

    fn records(catalog: &Catalog) -> &Records<Self>;

    /// For an id that the file itself explains, and not the catalog.
    fn stand_in(_id: &str) -> Option<Handle<Self>> {
        None
    }
}

impl Listed for CoasterType {
    type Version1 = version_1::Unnamed;

    fn records(catalog: &Catalog) -> &Records<Self> {
        &catalog.coaster_types
    }
}

impl Listed for TrackStyle {
    type Version1 = version_1::Style;

    fn records(catalog: &Catalog) -> &Records<Self> {
        &catalog.track_styles
    }
}

impl Listed for SceneryType {
    type Version1 = version_1::Scenery;

    fn records(catalog: &Catalog) -> &Records<Self> {
        &catalog.scenery
    }

    fn stand_in(id: &str) -> Option<Handle<Self>> {
        super::own_model::stand_in(id).map(|model| model.kind)
    }
}

impl Listed for Theme {
    type Version1 = version_1::Unnamed;

    fn records(catalog: &Catalog) -> &Records<Self> {
        &catalog.themes
    }
}

impl Listed for CraftType {
    type Version1 = version_1::Craft;

    fn records(catalog: &Catalog) -> &Records<Self> {
        &catalog.craft
    }
}

/// A record, written as its id.
pub struct CatalogId<T>(pub Handle<T>);

impl<T: Listed> CatalogId<T> {
    /// What a missing field stands for.
    pub fn stock(id: &str) -> Self {
        Self(T::records(Catalog::builtin()).stock(id))
    }
}

impl<T: Listed> Serialize for CatalogId<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.0.id())
    }
}

impl<'de, T: Listed> Deserialize<'de> for CatalogId<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        LOOKUP.with_borrow(|lookup| {
            let records = T::records(&lookup.catalog);
            let found = match lookup.version {
                1 => records.find(T::Version1::deserialize(input)?.id()),
                _ => {
                    let id = String::deserialize(input)?;
                    T::stand_in(&id).map_or_else(|| records.find(&id), Ok)
                }
            };
            found.map(Self).map_err(D::Error::custom)
        })
    }
}
