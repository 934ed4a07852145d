//! A theme: a page of scenery, and the station and the tunnels that go with it.

use anyhow::Result;
use serde::Deserialize;

use super::record::Record;
use crate::math::Colour;

/// A file in `assets/themes/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    id: String,
    pub name: String,
    order: u32,
    /// Of its tunnels and cuttings.
    pub paints: (Colour, Colour),
    pub supports: Colour,
    /// The meshes of one ring of a tunnel, of what stands in every few rings with the lamps, of its
    /// mouth, and of the wall along one ring of a cutting.
    pub lining: String,
    pub rib: String,
    pub portal: String,
    pub cutting_wall: String,
    /// With this, a station's mesh is the one whose name is its type's own, `_`, and this theme's id.
    #[serde(default)]
    pub station: Option<StationDressing>,
}

/// The ids of the scenery that stands round a station.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StationDressing {
    pub corner: String,
    /// Along each side, in turn.
    pub dressing: Vec<String>,
}

impl Theme {
    /// The id of the one that is no theme.
    pub const PLAIN: &str = "plain";

    /// The mesh of a station whose own is `usual`.
    pub fn station_model(&self, usual: &str) -> String {
        if self.station.is_some() { format!("{usual}_{}", self.id) } else { usual.into() }
    }
}

impl Record for Theme {
    const NOUN: &str = "theme";

    fn id(&self) -> &str {
        &self.id
    }

    fn order(&self) -> u32 {
        self.order
    }

    fn models(&self) -> Vec<&str> {
        vec![&self.lining, &self.rib, &self.portal, &self.cutting_wall]
    }

    fn validate(&self) -> Result<()> {
        Ok(())
    }
}
