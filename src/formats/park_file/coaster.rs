//! A coaster in a park file.

use serde::{Deserialize, Serialize};

use super::track;
use crate::catalog::{Catalog, Record};
use crate::math::Colour;
use crate::park::{Coaster, Livery, Look, Trains};
use crate::track::Track;
use crate::train::TrainConfig;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Coaster", deny_unknown_fields)]
pub struct CoasterRecord {
    name: String,
    #[serde(default)]
    style: StyleRecord,
    #[serde(default)]
    colours: ColoursRecord,
    #[serde(default)]
    trains: TrainsRecord,
    #[serde(serialize_with = "track::write", deserialize_with = "track::read")]
    track: Track,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Style")]
enum StyleRecord {
    #[default]
    Tubular,
    BoxSpine,
    Wooden,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Colours", deny_unknown_fields, default)]
struct ColoursRecord {
    rails: Colour,
    spine: Colour,
    supports: Colour,
    train: Colour,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Trains", deny_unknown_fields, default)]
struct TrainsRecord {
    count: Count<{ TrainConfig::MOST_TRAINS }>,
    cars: Count<{ TrainConfig::MOST_CARS }>,
    shuttle: bool,
}

// What a missing field means is part of the format, so it is not taken from the game's defaults.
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

impl Default for TrainsRecord {
    fn default() -> Self {
        Self { count: Count(1), cars: Count(5), shuttle: false }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
struct Count<const MOST: usize>(usize);

impl<const MOST: usize> TryFrom<usize> for Count<MOST> {
    type Error = String;

    fn try_from(count: usize) -> Result<Self, String> {
        (1..=MOST)
            .contains(&count)
            .then_some(Self(count))
            .ok_or(format!("this number must be from 1 to {MOST}"))
    }
}

impl<const MOST: usize> From<Count<MOST>> for usize {
    fn from(count: Count<MOST>) -> Self {
        count.0
    }
}

impl From<&Coaster> for CoasterRecord {
    fn from(Coaster { name, track, trains, look, .. }: &Coaster) -> Self {
        let Livery { rails, spine, supports, train } = look.livery;
        Self {
            name: name.clone(),
            style: match look.style.id() {
                "box-spine" => StyleRecord::BoxSpine,
                "wooden" => StyleRecord::Wooden,
                _ => StyleRecord::Tubular,
            },
            colours: ColoursRecord { rails, spine, supports, train },
            trains: TrainsRecord {
                count: Count(trains.count),
                cars: Count(trains.cars),
                shuttle: trains.shuttle,
            },
            track: track.clone(),
        }
    }
}

impl From<CoasterRecord> for Coaster {
    fn from(CoasterRecord { name, style, colours: c, trains, track }: CoasterRecord) -> Self {
        let style = match style {
            StyleRecord::Tubular => "tubular",
            StyleRecord::BoxSpine => "box-spine",
            StyleRecord::Wooden => "wooden",
        };
        let livery =
            Livery { rails: c.rails, spine: c.spine, supports: c.supports, train: c.train };
        let look = Look { style: Catalog::builtin().track_styles.stock(style), livery };
        let trains = Trains { cars: trains.cars.0, count: trains.count.0, shuttle: trains.shuttle };
        Self { trains, look, ..Self::new(&name, track) }
    }
}
