//! A coaster, or a stretch of one, in a file of its own that any park can take.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::checked::Checked;
use super::{catalog_id, pretty_text};
use crate::catalog::Catalog;
use crate::formats::text_file::{parse_versioned, read_text, write_atomically};
use crate::park::{Coaster, Land, Park};

const VERSION: u32 = 1;
/// That of the park file whose coasters are written as a blueprint's is.
const PARK_VERSION: u32 = 2;
const MOST_MEGABYTES: u64 = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// It has the blueprint's name.
    pub coaster: Coaster,
    /// Whether it is placed on the ground as a coaster, and not joined to one as a stretch.
    pub is_whole: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Blueprint", deny_unknown_fields)]
struct BlueprintRecord {
    version: u32,
    whole: bool,
    coaster: Checked<Coaster>,
}

impl Blueprint {
    pub const EXTENSION: &str = "blueprint";

    pub fn is_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION))
    }

    pub fn read(path: &Path, catalog: &Catalog) -> Result<Self> {
        Self::parse(&read_text(path, MOST_MEGABYTES)?, &path.display().to_string(), catalog)
    }

    /// Errors call the text `source`.
    pub fn parse(text: &str, source: &str, catalog: &Catalog) -> Result<Self> {
        let record: BlueprintRecord = catalog_id::looking_up_in(catalog, PARK_VERSION, || {
            parse_versioned(text, source, VERSION)
        })?;
        let Checked(coaster) = record.coaster;
        let is_one_stretch = coaster.track.open_ends().count() == 2;
        ensure!(
            record.whole || is_one_stretch,
            "{source}: a stretch must have one `Gap`, at its end"
        );
        let coasters = vec![coaster.clone()];
        let alone =
            Park { name: String::new(), coasters, land: Land::default(), attractions: Vec::new() };
        alone.check_limits().with_context(|| source.to_owned())?;
        Ok(Self { coaster, is_whole: record.whole })
    }

    pub fn text(&self) -> Result<String> {
        let record = BlueprintRecord {
            version: VERSION,
            whole: self.is_whole,
            coaster: Checked(self.coaster.clone()),
        };
        // A joint is three levels down.
        pretty_text(&record, 3)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        write_atomically(path, self.text()?.as_bytes())
    }
}
