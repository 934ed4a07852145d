//! A coaster in a park file.
//!
//! What a missing field means is part of the format, so it is not taken from the game's defaults.

use serde::{Deserialize, Serialize};

use super::catalog_id::CatalogId;
use super::checked::{Checked, Recorded, within};
use super::element::track_with;
use super::track;
use crate::catalog::{CoasterType, TrackStyle};
use crate::math::Colour;
use crate::park::{Coaster, CoasterId, Livery, Look, Trains};
use crate::track::{LaidElement, Track};
use crate::train::TrainConfig;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Coaster", deny_unknown_fields)]
pub struct CoasterRecord {
    name: String,
    #[serde(rename = "type", default = "sit_down")]
    kind: CatalogId<CoasterType>,
    #[serde(default = "tubular")]
    style: CatalogId<TrackStyle>,
    #[serde(default)]
    colours: ColoursRecord,
    #[serde(default)]
    trains: TrainsRecord,
    #[serde(serialize_with = "track::write", deserialize_with = "track::read")]
    track: Track,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    elements: Vec<Checked<LaidElement>>,
}

fn sit_down() -> CatalogId<CoasterType> {
    CatalogId::stock("sit-down")
}

fn tubular() -> CatalogId<TrackStyle> {
    CatalogId::stock("tubular")
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Colours", deny_unknown_fields, default)]
struct ColoursRecord {
    rails: Colour,
    spine: Colour,
    supports: Colour,
    train: Colour,
}

impl Default for ColoursRecord {
    fn default() -> Self {
        Self {
            rails: Colour::hex(0xe8452f),
            spine: Colour::hex(0xe8452f),
            supports: Colour::hex(0xf2eee4),
            train: Colour::hex(0x14a8b0),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Trains", deny_unknown_fields, default)]
struct TrainsRecord {
    count: Count<{ TrainConfig::MOST_TRAINS }>,
    cars: Count<{ TrainConfig::MOST_CARS }>,
    shuttle: bool,
}

impl Default for TrainsRecord {
    fn default() -> Self {
        Self { count: Count(1), cars: Count(5), shuttle: false }
    }
}

/// A number from 1 to `MOST`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
struct Count<const MOST: usize>(usize);

impl<const MOST: usize> TryFrom<usize> for Count<MOST> {
    type Error = String;

    fn try_from(count: usize) -> Result<Self, String> {
        within("this number", count, 1..=MOST).map(Self)
    }
}

impl<const MOST: usize> From<Count<MOST>> for usize {
    fn from(Count(count): Count<MOST>) -> Self {
        count
    }
}

impl Recorded for Coaster {
    type Record = CoasterRecord;

    fn record(&self) -> CoasterRecord {
        let Livery { rails, spine, supports, train } = self.look.livery;
        let Trains { count, cars, shuttle } = self.trains;
        CoasterRecord {
            name: self.name.clone(),
            kind: CatalogId(self.kind.clone()),
            style: CatalogId(self.look.style.clone()),
            colours: ColoursRecord { rails, spine, supports, train },
            trains: TrainsRecord { count: Count(count), cars: Count(cars), shuttle },
            track: self.track.clone(),
            elements: Checked::all(self.track.elements()),
        }
    }

    fn check(record: CoasterRecord) -> Result<Self, String> {
        let ColoursRecord { rails, spine, supports, train } = record.colours;
        let TrainsRecord { count: Count(count), cars: Count(cars), shuttle } = record.trains;
        let track = track_with(record.track, Checked::values(record.elements));
        Ok(Self {
            id: CoasterId::fresh(),
            track: track.map_err(|cause| format!("in {:?}, {cause}", record.name))?,
            name: record.name,
            kind: record.kind.0,
            trains: Trains { count, cars, shuttle },
            look: Look { style: record.style.0, livery: Livery { rails, spine, supports, train } },
        })
    }
}
