//! Terrain, scenery and paths in a park file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::catalog_id::CatalogId;
use super::checked::{Checked, Recorded, place_in_park, turn_in_degrees, within};
use crate::catalog::SceneryType;
use crate::park::land::{Land, Path, Prop, PropId, Terrain};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Land", deny_unknown_fields, default)]
pub struct LandRecord {
    terrain: Checked<Terrain>,
    paths: Vec<Checked<Path>>,
    scenery: Vec<Checked<Prop>>,
}

impl From<&Land> for LandRecord {
    fn from(land: &Land) -> Self {
        Self {
            terrain: Checked(land.terrain.clone()),
            paths: Checked::all(&land.paths),
            scenery: land.scenery.iter().cloned().map(Checked).collect(),
        }
    }
}

impl From<LandRecord> for Land {
    fn from(LandRecord { terrain: Checked(terrain), paths, scenery }: LandRecord) -> Self {
        Self {
            terrain,
            scenery: Checked::values(scenery).into_iter().collect(),
            paths: Arc::new(Checked::values(paths)),
        }
    }
}

/// A tuple, since a park has thousands, and each should take one short line.
impl Recorded for Prop {
    type Record = (CatalogId<SceneryType>, f64, f64, f64, f64);

    fn record(&self) -> Self::Record {
        (CatalogId(self.kind.clone()), self.place.x, self.place.y, self.turn, self.scale)
    }

    fn check((CatalogId(kind), x, z, turn, scale): Self::Record) -> Result<Self, String> {
        Ok(Self {
            id: PropId::fresh(),
            kind,
            place: place_in_park(x, z)?,
            turn: turn_in_degrees(turn)?,
            scale: within("a scale", scale, Self::SCALES)?,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
pub struct PathRecord {
    width: f64,
    points: Vec<(f64, f64)>,
}

impl Recorded for Path {
    type Record = PathRecord;

    fn record(&self) -> PathRecord {
        let points = self.points.iter().map(|&point| point.into());
        PathRecord { width: self.width, points: points.collect() }
    }

    fn check(PathRecord { width, points }: PathRecord) -> Result<Self, String> {
        if points.len() < 2 {
            return Err("a path needs at least two points".into());
        }
        let points = points.into_iter().map(|(x, z)| place_in_park(x, z));
        Ok(Self {
            points: points.collect::<Result<_, _>>()?,
            width: within("`width`", width, Self::NARROWEST..=Self::WIDEST)?,
        })
    }
}
