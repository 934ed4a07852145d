//! A style of track: its rails and spine, and what holds it up.

use anyhow::Result;
use serde::Deserialize;

use super::record::{Record, ensure_positive};

/// A file in `assets/styles/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackStyle {
    id: String,
    pub name: String,
    order: u32,
    /// The id of the type of coaster that it is offered for.
    pub for_type: String,
    /// One module of track, skinned to the skeleton that all track shares. It is modelled with its
    /// spine below, and turned over for cars that hang.
    pub model: String,
    pub steel: SteelSupports,
    /// Whether it stands on timber bents, and on steel only where no bent fits.
    #[serde(default)]
    pub timber: bool,
    /// A module that is added everywhere but in stations.
    #[serde(default)]
    pub handrails: Option<String>,
}

/// Lengths are in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SteelSupports {
    /// Along the track, from one support to the next.
    pub spacing: f64,
    pub column_radius: f64,
    /// How far below the middle of the spine a column ends, so as not to show through its top.
    pub spine_inset: f64,
    /// Up a braced leg, from one tie to the next.
    pub tie_spacing: f64,
}

impl Record for TrackStyle {
    const NOUN: &str = "style of track";

    fn id(&self) -> &str {
        &self.id
    }

    fn order(&self) -> u32 {
        self.order
    }

    fn models(&self) -> Vec<&str> {
        [&self.model].into_iter().chain(&self.handrails).map(String::as_str).collect()
    }

    fn validate(&self) -> Result<()> {
        ensure_positive("spacing", self.steel.spacing)?;
        ensure_positive("column_radius", self.steel.column_radius)?;
        ensure_positive("tie_spacing", self.steel.tie_spacing)
    }
}
