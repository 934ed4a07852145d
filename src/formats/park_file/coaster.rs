//! A coaster in a park file.

use serde::{Deserialize, Serialize};

use super::track;
use crate::park::{Coaster, Look, Style};
use crate::track::Track;
use crate::train::Fleet;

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
    rails: Hex,
    spine: Hex,
    supports: Hex,
    train: Hex,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Trains", deny_unknown_fields, default)]
struct TrainsRecord {
    count: Count<{ Fleet::MOST_TRAINS }>,
    cars: Count<{ Fleet::MOST_CARS }>,
    shuttle: bool,
}

// What a missing field means is part of the format, so it is not taken from the game's defaults.
impl Default for ColoursRecord {
    fn default() -> Self {
        Self {
            rails: Hex(0xe8452f),
            spine: Hex(0xe8452f),
            supports: Hex(0xf2eee4),
            train: Hex(0x14a8b0),
        }
    }
}

impl Default for TrainsRecord {
    fn default() -> Self {
        Self { count: Count(1), cars: Count(5), shuttle: false }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Hex(u32);

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text
            .strip_prefix('#')
            .filter(|d| d.len() == 6 && d.chars().all(|c| c.is_ascii_hexdigit()));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value.map(Self).ok_or("a colour is written like \"#e8452f\"")
    }
}

impl From<Hex> for String {
    fn from(Hex(value): Hex) -> Self {
        format!("#{value:06x}")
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
    fn from(Coaster { name, track, fleet, look }: &Coaster) -> Self {
        let [rails, spine, supports, train] = look.colours.map(Hex);
        Self {
            name: name.clone(),
            style: match look.style {
                Style::Tubular => StyleRecord::Tubular,
                Style::BoxSpine => StyleRecord::BoxSpine,
                Style::Wooden => StyleRecord::Wooden,
            },
            colours: ColoursRecord { rails, spine, supports, train },
            trains: TrainsRecord {
                count: Count(fleet.trains),
                cars: Count(fleet.cars),
                shuttle: fleet.shuttle,
            },
            track: track.clone(),
        }
    }
}

impl From<CoasterRecord> for Coaster {
    fn from(CoasterRecord { name, style, colours: c, trains, track }: CoasterRecord) -> Self {
        let style = match style {
            StyleRecord::Tubular => Style::Tubular,
            StyleRecord::BoxSpine => Style::BoxSpine,
            StyleRecord::Wooden => Style::Wooden,
        };
        let look =
            Look { style, colours: [c.rails, c.spine, c.supports, c.train].map(|hex| hex.0) };
        Self {
            name,
            track,
            fleet: Fleet { cars: trains.cars.0, trains: trains.count.0, shuttle: trains.shuttle },
            look,
        }
    }
}
