//! A craft and its course in a park file.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::catalog_id::CatalogId;
use super::checked::{Recorded, place_in_park, turn_in_degrees, within};
use crate::catalog::{CraftType, Record};
use crate::park::{Attraction, AttractionId};

const LONGEST_LAP_SECONDS: f64 = 1e9;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Attraction", deny_unknown_fields)]
pub struct AttractionRecord {
    kind: CatalogId<CraftType>,
    place: (f64, f64),
    turn: f64,
    gates: Vec<[f64; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best_seconds: Option<f64>,
    #[serde(default)]
    tuning: BTreeMap<String, f64>,
}

impl Recorded for Attraction {
    type Record = AttractionRecord;

    fn record(&self) -> AttractionRecord {
        let keys = self.craft.knobs.iter().map(|knob| knob.key.clone());
        AttractionRecord {
            kind: CatalogId(self.craft.clone()),
            place: self.place.into(),
            turn: self.turn,
            gates: self.gates.iter().map(DVec3::to_array).collect(),
            best_seconds: self.best_seconds,
            tuning: keys.zip(self.tuning.iter().copied()).collect(),
        }
    }

    fn check(record: AttractionRecord) -> Result<Self, String> {
        let CatalogId(craft) = record.kind;
        let (x, z) = record.place;
        if let Some(best) = record.best_seconds {
            within("`best_seconds`", best, 0.0..=LONGEST_LAP_SECONDS)?;
        }
        Ok(Self {
            id: AttractionId::fresh(),
            gates: checked_gates(record.gates)?,
            tuning: checked_tuning(record.tuning, &craft)?,
            place: place_in_park(x, z)?,
            turn: turn_in_degrees(record.turn)?,
            best_seconds: record.best_seconds,
            craft,
        })
    }
}

fn checked_gates(gates: Vec<[f64; 3]>) -> Result<Vec<DVec3>, String> {
    within("the number of gates", gates.len(), Attraction::GATE_COUNTS)?;
    let gates: Vec<DVec3> = gates.into_iter().map(DVec3::from).collect();
    if !gates.iter().all(|gate| gate.abs().cmple(Attraction::GATE_REACH).all()) {
        return Err(format!("a gate must be within {} of the centre", Attraction::GATE_REACH));
    }
    Ok(gates)
}

fn checked_tuning(mut given: BTreeMap<String, f64>, craft: &CraftType) -> Result<Vec<f64>, String> {
    let mut tuning = Vec::new();
    for knob in &craft.knobs {
        let value = given.remove(&knob.key).unwrap_or(knob.usual);
        tuning.push(within(&knob.key, value, knob.min..=knob.max)?);
    }
    match given.keys().next() {
        Some(key) => Err(format!("a {} has no tuning called {key:?}", craft.id())),
        None => Ok(tuning),
    }
}
