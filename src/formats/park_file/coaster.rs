//! A coaster in a park file.
//!
//! What a missing field means is part of the format, so it is not taken from the game's defaults.

use serde::{Deserialize, Serialize};

use super::catalog_id::{self, CatalogId};
use super::checked::{Checked, Recorded, within};
use super::element::track_with;
use super::{track, version_1};
use crate::catalog::{CoasterType, Record, Theme, TrackStyle};
use crate::math::Colour;
use crate::park::{Coaster, CoasterId, Livery, Look, Overrides, PlacedSupports, Trains};
use crate::track::{LaidElement, Track};
use crate::train::TrainConfig;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Coaster", deny_unknown_fields)]
pub struct CoasterRecord {
    name: String,
    #[serde(rename = "type", default = "sit_down")]
    kind: CatalogId<CoasterType>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heartline: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    row_spacing: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keeps_launches: bool,
    #[serde(default)]
    style: Option<CatalogId<TrackStyle>>,
    #[serde(default = "plain", skip_serializing_if = "is_plain")]
    theme: CatalogId<Theme>,
    #[serde(default)]
    colours: ColoursRecord,
    #[serde(default)]
    trains: TrainsRecord,
    #[serde(serialize_with = "track::write", deserialize_with = "track::read")]
    track: Track,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    elements: Vec<Checked<LaidElement>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    supports: Vec<SupportsRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Supports", deny_unknown_fields)]
struct SupportsRecord {
    /// The joint that their piece starts at, counted from 1.
    joint: usize,
    at: Vec<f64>,
}

fn placed_supports(records: Vec<SupportsRecord>, track: &Track) -> Result<PlacedSupports, String> {
    let mut placed = PlacedSupports::default();
    for SupportsRecord { joint, at } in records {
        let piece = joint.checked_sub(1).filter(|&piece| track.section(piece).is_some());
        let piece =
            piece.ok_or(format!("there are supports for joint {joint}, which starts no piece"))?;
        within("the number of supports on a piece", at.len(), 0..=PlacedSupports::MOST_ON_A_PIECE)?;
        for &share in &at {
            within("a support's `at`", share, 0.0..=1.0)?;
        }
        placed.set(track, piece, at);
    }
    Ok(placed)
}

fn plain() -> CatalogId<Theme> {
    CatalogId::stock(Theme::PLAIN)
}

fn is_plain(CatalogId(theme): &CatalogId<Theme>) -> bool {
    theme.id() == Theme::PLAIN
}

fn sit_down() -> CatalogId<CoasterType> {
    CatalogId::stock("sit-down")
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
    cars: usize,
    shuttle: bool,
}

impl Default for TrainsRecord {
    fn default() -> Self {
        Self { count: Count(1), cars: 5, shuttle: false }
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
        let Overrides { heartline, row_spacing, keeps_launches } = self.overrides;
        let of_piece =
            |(piece, at): (usize, &[f64])| SupportsRecord { joint: piece + 1, at: at.into() };
        CoasterRecord {
            name: self.name.clone(),
            heartline,
            row_spacing,
            keeps_launches,
            kind: CatalogId(self.kind.clone()),
            style: Some(CatalogId(self.look.style.clone())),
            theme: CatalogId(self.look.theme.clone()),
            colours: ColoursRecord { rails, spine, supports, train },
            trains: TrainsRecord { count: Count(count), cars, shuttle },
            supports: self.supports.on(&self.track).map(of_piece).collect(),
            track: self.track.clone(),
            elements: Checked::all(self.track.elements()),
        }
    }

    fn check(record: CoasterRecord) -> Result<Self, String> {
        let name = record.name.clone();
        let mut coaster = record.into_coaster().map_err(|cause| format!("in {name:?}, {cause}"))?;
        if catalog_id::version() == 1 {
            version_1::migrate(&mut coaster);
        }
        Ok(coaster)
    }
}

impl CoasterRecord {
    fn into_coaster(self) -> Result<Coaster, String> {
        let ColoursRecord { rails, spine, supports, train } = self.colours;
        let TrainsRecord { count: Count(count), cars, shuttle } = self.trains;
        let CatalogId(kind) = self.kind;
        let cars = within("`cars`", cars, 1..=kind.most_cars())?;
        let length = |name, value: Option<f64>, range| {
            value.map(|value| within(name, value, range)).transpose()
        };
        let overrides = Overrides {
            heartline: length("`heartline`", self.heartline, Overrides::HEARTLINES)?,
            row_spacing: length("`row_spacing`", self.row_spacing, Overrides::ROW_SPACINGS)?,
            keeps_launches: self.keeps_launches,
        };
        let style = self.style.map_or_else(|| catalog_id::usual_style(&kind), |style| style.0);
        let track = track_with(self.track, Checked::values(self.elements))?;
        Ok(Coaster {
            id: CoasterId::fresh(),
            name: self.name,
            kind,
            overrides,
            supports: placed_supports(self.supports, &track)?,
            track,
            trains: Trains { count, cars, shuttle },
            look: Look {
                style,
                livery: Livery { rails, spine, supports, train },
                theme: self.theme.0,
            },
        })
    }
}
