//! The land in a park file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checked::{Checked, Recorded, place_in_park, within};
use super::own_model;
use crate::park::land::{GroundCover, Land, OwnModel, Path, Paving, Prop, Terrain};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Land", deny_unknown_fields, default)]
pub struct LandRecord {
    terrain: Checked<Terrain>,
    #[serde(skip_serializing_if = "is_all_grass")]
    cover: Checked<GroundCover>,
    paths: Vec<Checked<Path>>,
    scenery: Vec<Checked<Prop>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    models: Vec<Checked<OwnModel>>,
}

fn is_all_grass(Checked(cover): &Checked<GroundCover>) -> bool {
    *cover == GroundCover::default()
}

impl From<&Land> for LandRecord {
    fn from(land: &Land) -> Self {
        Self {
            terrain: Checked(land.terrain.clone()),
            cover: Checked(land.cover.clone()),
            paths: Checked::all(&land.paths),
            scenery: land.scenery.iter().cloned().map(Checked).collect(),
            models: Checked::all(&land.models),
        }
    }
}

impl From<LandRecord> for Land {
    fn from(record: LandRecord) -> Self {
        let (props, models) = own_model::match_up(record.scenery, record.models);
        Self {
            terrain: record.terrain.0,
            cover: record.cover.0,
            scenery: props.into_iter().collect(),
            paths: Arc::new(Checked::values(record.paths)),
            models: Arc::new(models),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Paving")]
enum PavingRecord {
    Setts,
    Bricks,
    Slabs,
    Gravel,
    Boards,
    Queue,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
pub struct PathRecord {
    width: f64,
    #[serde(default, with = "PavingRecord", skip_serializing_if = "is_setts")]
    paving: Paving,
    points: Vec<(f64, f64)>,
}

fn is_setts(paving: &Paving) -> bool {
    *paving == Paving::Setts
}

impl Recorded for Path {
    type Record = PathRecord;

    fn record(&self) -> PathRecord {
        let points = self.points.iter().map(|&point| point.into());
        PathRecord { width: self.width, paving: self.paving, points: points.collect() }
    }

    fn check(PathRecord { width, paving, points }: PathRecord) -> Result<Self, String> {
        if points.len() < 2 {
            return Err("a path needs at least two points".into());
        }
        let points = points.into_iter().map(|(x, z)| place_in_park(x, z));
        Ok(Self {
            points: points.collect::<Result<_, _>>()?,
            width: within("`width`", width, Self::NARROWEST..=Self::WIDEST)?,
            paving,
        })
    }
}
