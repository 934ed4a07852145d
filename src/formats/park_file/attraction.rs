//! A boat, a tank or a seagull in a park file.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::checked::{Recorded, place, within};
use crate::park::{Attraction, Craft};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Attraction", deny_unknown_fields)]
pub struct AttractionRecord {
    kind: KindRecord,
    place: (f64, f64),
    turn: f64,
    gates: Vec<[f64; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best_seconds: Option<f64>,
    #[serde(default)]
    tuning: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Kind")]
enum KindRecord {
    Boat,
    Tank,
    Seagull,
}

impl Recorded for Attraction {
    type Record = AttractionRecord;

    fn record(&self) -> AttractionRecord {
        AttractionRecord {
            kind: [KindRecord::Boat, KindRecord::Tank, KindRecord::Seagull][self.craft as usize],
            place: self.place.into(),
            turn: self.turn,
            gates: self.gates.iter().map(DVec3::to_array).collect(),
            best_seconds: self.best_seconds,
            tuning: self
                .craft
                .knobs()
                .iter()
                .map(|knob| knob.key.into())
                .zip(self.tuning)
                .collect(),
        }
    }

    fn check(mut record: AttractionRecord) -> Result<Self, String> {
        let (craft, gates) = (
            Craft::ALL[record.kind as usize],
            record.gates.into_iter().map(DVec3::from).collect::<Vec<_>>(),
        );
        within(
            "the number of gates",
            gates.len() as f64,
            Self::GATE_COUNTS.map(|count| count as f64),
        )?;
        if !gates.iter().all(|gate| gate.abs().cmple(Self::GATE_REACH).all()) {
            return Err(format!("a gate must be within {} of the centre", Self::GATE_REACH));
        }
        let mut tuning = [0.0; 4];
        for (value, knob) in tuning.iter_mut().zip(craft.knobs()) {
            *value =
                within(knob.key, record.tuning.remove(knob.key).unwrap_or(knob.usual), knob.range)?;
        }
        if let Some(key) = record.tuning.keys().next() {
            return Err(format!("a {} has no tuning called {key:?}", craft.name()));
        }
        let best_seconds = record
            .best_seconds
            .map(|best| within("`best_seconds`", best, [0.0, 1e9]))
            .transpose()?;
        Ok(Self {
            craft,
            place: place(record.place.0, record.place.1)?,
            turn: within("a turn", record.turn, [-360.0, 360.0])?,
            gates,
            best_seconds,
            tuning,
        })
    }
}
