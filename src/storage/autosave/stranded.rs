//! Unsaved work that a game left behind when it ended.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};

use super::folder::AutosaveFolder;
use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::park::Park;
use crate::storage::origin::Origin;
use crate::storage::time_label::time_label;

/// It holds its folder's lock, so that no other game offers it too.
pub struct Stranded {
    pub folder: AutosaveFolder,
    pub park: Park,
    pub origin: Option<Origin>,
    pub rescued_as: Option<PathBuf>,
    pub description: StrandedWork,
    number: u64,
}

/// What the player is told of it.
#[derive(Clone)]
pub struct StrandedWork {
    pub name: String,
    pub time: String,
    /// Why the last autosave is not the one on offer.
    pub damage: Option<String>,
}

impl Stranded {
    /// The newest first. An error is for work of which no autosave can be read.
    pub fn find_all(root: &Path, catalog: &Catalog) -> Vec<Result<Self>> {
        let mut found = Vec::new();
        for mut folder in AutosaveFolder::all(root) {
            if folder.marker().is_some() && folder.claim() {
                found.extend(Self::newest_readable(folder, catalog).transpose());
            }
        }
        found.sort_by_key(|each| Reverse(each.as_ref().ok().map(|stranded| stranded.number)));
        found
    }

    fn newest_readable(folder: AutosaveFolder, catalog: &Catalog) -> Result<Option<Self>> {
        let Some(marker) = folder.marker() else { return Ok(None) };
        let mut damage: Option<Error> = None;
        for autosave in folder.autosaves().into_iter().rev() {
            let park = match park_file::read(&autosave.path, catalog) {
                Ok(park) => park,
                Err(error) => {
                    tracing::warn!("{error:#}");
                    damage.get_or_insert(error);
                    continue;
                }
            };
            let description = StrandedWork {
                name: park.name.clone(),
                time: autosave.time().map(time_label).unwrap_or_default(),
                damage: damage.map(|error| format!("{error:#}")),
            };
            // An earlier autosave may be of another park.
            let marker =
                if marker.autosave == autosave.number { marker } else { Default::default() };
            return Ok(Some(Self {
                folder,
                park,
                origin: marker.origin,
                rescued_as: marker.rescued_as,
                description,
                number: autosave.number,
            }));
        }
        // It is reported once. The files stay, for mending by hand.
        folder.mark_safe()?;
        damage.map_or(Ok(None), Err)
    }
}
