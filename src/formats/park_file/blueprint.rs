//! A coaster, a stretch of one or some scenery, in a file of its own that any park can take.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::checked::Checked;
use super::{MOST_MEGABYTES, catalog_id, own_model, pretty_text};
use crate::catalog::Catalog;
use crate::formats::text_file::{parse_versioned, read_text, write_atomically};
use crate::park::land::{OwnModel, Prop, PropGroup};
use crate::park::{Coaster, Land, Park};

const VERSION: u32 = 1;
/// That of the park file whose coasters and scenery are written as a blueprint's are.
const PARK_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Blueprint {
    /// It is set down on the ground.
    Coaster(Coaster),
    /// Its track is joined to another coaster's.
    Stretch(Coaster),
    Scenery(PropGroup),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Blueprint", deny_unknown_fields)]
struct BlueprintRecord {
    version: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    whole: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    coaster: Option<Checked<Coaster>>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scenery: Vec<Checked<Prop>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    models: Vec<Checked<OwnModel>>,
}

impl Blueprint {
    pub const EXTENSION: &str = "blueprint";

    pub fn is_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Coaster(coaster) | Self::Stretch(coaster) => &coaster.name,
            Self::Scenery(group) => &group.name,
        }
    }

    pub fn read(path: &Path, catalog: &Catalog) -> Result<Self> {
        Self::parse(&read_text(path, MOST_MEGABYTES)?, &path.display().to_string(), catalog)
    }

    /// Errors call the text `source`.
    pub fn parse(text: &str, source: &str, catalog: &Catalog) -> Result<Self> {
        let record: BlueprintRecord = catalog_id::looking_up_in(catalog, PARK_VERSION, || {
            parse_versioned(text, source, VERSION)
        })?;
        let (props, models) = own_model::match_up(record.scenery, record.models);
        let land = Land {
            scenery: props.iter().cloned().collect(),
            models: models.clone().into(),
            ..Land::default()
        };
        let coaster = record.coaster.map(|Checked(coaster)| coaster);
        let coasters = Vec::from_iter(coaster.clone());
        let alone = Park::of("", coasters, land);
        alone.check_limits().with_context(|| source.to_owned())?;
        match (coaster, props.is_empty()) {
            (Some(coaster), true) if record.whole => Ok(Self::Coaster(coaster)),
            (Some(coaster), true) => {
                let is_one_stretch = coaster.track.open_ends().count() == 2;
                ensure!(is_one_stretch, "{source}: a stretch must have one `Gap`, at its end");
                Ok(Self::Stretch(coaster))
            }
            (None, false) => Ok(Self::Scenery(PropGroup { name: record.name, props, models })),
            _ => bail!("{source}: a blueprint must have either a `coaster` or some `scenery`"),
        }
    }

    pub fn text(&self) -> Result<String> {
        let mut record = BlueprintRecord { version: VERSION, ..BlueprintRecord::default() };
        match self {
            Self::Coaster(coaster) | Self::Stretch(coaster) => {
                record.whole = matches!(self, Self::Coaster(_));
                record.coaster = Some(Checked(coaster.clone()));
            }
            Self::Scenery(group) => {
                record.name.clone_from(&group.name);
                record.scenery = Checked::all(&group.props);
                record.models = Checked::all(&group.models);
            }
        }
        // A joint is three levels down.
        pretty_text(&record, 3)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        write_atomically(path, self.text()?.as_bytes())
    }
}
