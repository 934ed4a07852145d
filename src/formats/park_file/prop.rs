//! A piece of scenery in a park file. It is a tuple, since a park has thousands, and each should take
//! one short line. Only one that has details has a sixth item for them.

use ron::value::RawValue;
use serde::de::{self, SeqAccess};
use serde::ser::{self, SerializeTuple};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::catalog_id::CatalogId;
use super::checked::{Recorded, place_in_park, turn_in_degrees, within};
use super::pretty_text;
use crate::catalog::SceneryType;
use crate::math::Colour;
use crate::park::land::{Prop, PropDetails, PropId};

pub struct PropRecord {
    kind: CatalogId<SceneryType>,
    /// X, Z, the turn and the scale.
    numbers: [f64; 4],
    details: DetailsRecord,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Details", deny_unknown_fields, default)]
struct DetailsRecord {
    #[serde(skip_serializing_if = "is_zero")]
    lift: f64,
    #[serde(skip_serializing_if = "is_zero")]
    tilt: f64,
    #[serde(skip_serializing_if = "is_zero")]
    roll: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    paint: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trim: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}

impl Recorded for Prop {
    type Record = PropRecord;

    fn record(&self) -> PropRecord {
        let PropDetails { lift, tilt, roll, paints: [paint, trim], ref text } = self.details;
        PropRecord {
            kind: CatalogId(self.kind.clone()),
            numbers: [self.place.x, self.place.y, self.turn, self.scale],
            details: DetailsRecord {
                lift,
                tilt,
                roll,
                paint,
                trim,
                text: text.as_deref().map(Into::into),
            },
        }
    }

    fn check(record: PropRecord) -> Result<Self, String> {
        let PropRecord { kind: CatalogId(kind), numbers: [x, z, turn, scale], details } = record;
        let letters = details.text.as_ref().map_or(0, |text| text.chars().count());
        within("the number of letters on a sign", letters, 0..=Self::MOST_LETTERS)?;
        Ok(Self {
            id: PropId::fresh(),
            place: place_in_park(x, z)?,
            turn: turn_in_degrees(turn)?,
            scale: within("a scale", scale, Self::scales(&kind))?,
            details: PropDetails {
                lift: within("`lift`", details.lift, Self::LIFTS)?,
                tilt: within("`tilt`", details.tilt, -180.0..=180.0)?,
                roll: within("`roll`", details.roll, -180.0..=180.0)?,
                paints: [details.paint, details.trim],
                text: details.text.map(Into::into),
            },
            kind,
        })
    }
}

const PLAIN_ITEMS: usize = 5;

impl Serialize for PropRecord {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let has_details = self.details != DetailsRecord::default();
        let mut tuple = output.serialize_tuple(PLAIN_ITEMS + usize::from(has_details))?;
        tuple.serialize_element(&self.kind)?;
        for number in &self.numbers {
            tuple.serialize_element(number)?;
        }
        if has_details {
            // As a struct, it would take a line for each field.
            let text = pretty_text(&self.details, 0).map_err(ser::Error::custom)?;
            tuple.serialize_element(
                RawValue::from_ron(text.trim_end()).map_err(ser::Error::custom)?,
            )?;
        }
        tuple.end()
    }
}

impl<'de> Deserialize<'de> for PropRecord {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_tuple(PLAIN_ITEMS + 1, PropVisitor)
    }
}

struct PropVisitor;

impl<'de> de::Visitor<'de> for PropVisitor {
    type Value = PropRecord;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an id, X, Z, a turn and a scale")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<PropRecord, A::Error> {
        let kind = items.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let mut numbers = [0.0; 4];
        for (index, number) in (1..).zip(&mut numbers) {
            *number =
                items.next_element()?.ok_or_else(|| de::Error::invalid_length(index, &self))?;
        }
        Ok(PropRecord { kind, numbers, details: items.next_element()?.unwrap_or_default() })
    }
}
