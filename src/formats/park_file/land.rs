//! Terrain, scenery and paths in a park file.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::checked::{Checked, Recorded, place, within};
use crate::catalog::{Catalog, Record};
use crate::park::land::{Land, Path, Prop, PropId, Terrain};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Kind {
    Oak,
    Maple,
    Cherry,
    Fir,
    Poplar,
    Bush,
    Rock,
    Boulders,
    Flowers,
    Planter,
    Lamp,
    Bench,
    Fence,
    Bin,
    Table,
    Snacks,
    Ices,
    Fountain,
    Steps,
    Gate,
}

const LINE_LENGTH: usize = 96;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Land", deny_unknown_fields, default)]
pub struct LandRecord {
    terrain: Checked<Terrain>,
    paths: Vec<Checked<Path>>,
    scenery: Vec<Checked<Prop>>,
}

impl From<&Land> for LandRecord {
    fn from(land: &Land) -> Self {
        let paths = land.paths.iter().cloned().map(Checked).collect();
        Self {
            terrain: Checked(land.terrain.clone()),
            paths,
            scenery: land.props.iter().cloned().map(Checked).collect(),
        }
    }
}

impl From<LandRecord> for Land {
    fn from(LandRecord { terrain, paths, scenery }: LandRecord) -> Self {
        let props: Vec<Prop> = scenery.into_iter().map(|prop| prop.0).collect();
        Self {
            terrain: terrain.0,
            props: props.into(),
            paths: paths.into_iter().map(|path| path.0).collect::<Vec<_>>().into(),
        }
    }
}

impl Recorded for Prop {
    type Record = (Kind, f64, f64, f64, f64);

    fn record(&self) -> Self::Record {
        let id = self.kind.id();
        let kind =
            ron::from_str(&(id[..1].to_uppercase() + &id[1..])).expect("version 1 has every kind");
        (kind, self.place.x, self.place.y, self.turn, self.scale)
    }

    fn check((kind, x, z, turn, scale): Self::Record) -> Result<Self, String> {
        Ok(Self {
            id: PropId::fresh(),
            kind: Catalog::builtin().scenery.stock(&format!("{kind:?}").to_lowercase()),
            place: place(x, z)?,
            turn: within("a turn", turn, [-360.0, 360.0])?,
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
        PathRecord {
            width: self.width,
            points: self.points.iter().map(|&point| point.into()).collect(),
        }
    }

    fn check(PathRecord { width, points }: PathRecord) -> Result<Self, String> {
        if points.len() < 2 {
            return Err("a path needs at least two points".into());
        }
        let points = points.into_iter().map(|(x, z)| place(x, z)).collect::<Result<_, _>>()?;
        Ok(Self { width: within("`width`", width, Self::WIDTHS)?, points })
    }
}

/// What the neighbours before a height suggest that it is: left, plus above, less above left.
fn predicted(heights: &[i16], index: usize) -> i16 {
    let (has_left, has_above) = (!index.is_multiple_of(Terrain::POINTS), index >= Terrain::POINTS);
    let back = |has: bool, by: usize| if has { heights[index - by] } else { 0 };
    back(has_left, 1)
        .wrapping_add(back(has_above, Terrain::POINTS))
        .wrapping_sub(back(has_left && has_above, Terrain::POINTS + 1))
}

impl Recorded for Terrain {
    type Record = Vec<String>;

    fn record(&self) -> Vec<String> {
        let heights = self.centimetres();
        let surprises = (0..heights.len())
            .flat_map(|index| heights[index].wrapping_sub(predicted(heights, index)).to_le_bytes());
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed =
            packer.write_all(&surprises.collect::<Vec<_>>()).and_then(|()| packer.finish());
        packed
            .expect("writing to memory succeeds")
            .chunks(LINE_LENGTH / 4 * 3)
            .map(|line| BASE64_STANDARD.encode(line))
            .collect()
    }

    fn check(lines: Vec<String>) -> Result<Self, String> {
        let damaged = |cause: &dyn std::fmt::Display| format!("`terrain` is damaged: {cause}");
        let packed = BASE64_STANDARD.decode(lines.concat()).map_err(|error| damaged(&error))?;
        let mut bytes = Vec::new();
        let most = 2 * Self::POINTS.pow(2) as u64 + 2;
        ZlibDecoder::new(&packed[..])
            .take(most)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(&error))?;
        let mut heights = Vec::new();
        for &surprise in bytes.as_chunks().0 {
            heights.push(
                i16::from_le_bytes(surprise).wrapping_add(predicted(&heights, heights.len())),
            );
        }
        Self::from_centimetres(heights)
            .ok_or_else(|| damaged(&"it has the wrong number of heights"))
    }
}
