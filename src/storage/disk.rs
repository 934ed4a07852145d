//! The reading and writing that a player asks for. All of it may take a while.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::autosave::{AutosaveFolder, Stranded};
use super::import_preview::SplineImport;
use super::origin::Origin;
use super::park_source::ParkSource;
use super::saves_folder::SavesFolder;
use crate::document::{CompiledPark, Content};
use crate::formats::exchange::{self, ExchangeFormat, Imported};
use crate::formats::{Checksum, park_file};
use crate::park::Park;

const RESCUED_SUFFIX: &str = " (unsaved)";

pub struct Disk {
    pub folder: SavesFolder,
    pub content: Content,
}

/// A park that is ready to be shown.
pub struct Loaded {
    pub park: Arc<CompiledPark>,
    /// The file that saving writes to.
    pub origin: Option<Origin>,
    /// What an import did.
    pub notes: Vec<String>,
    /// Whether the player starts in its first train.
    pub boards: bool,
    /// It is in no park's file.
    pub is_unsaved: bool,
    /// The autosaves that it was recovered from.
    pub stranded_in: Option<AutosaveFolder>,
}

/// Where a park is to be saved.
pub enum SaveTarget {
    /// In its own file, unless something else has changed that.
    OwnFile(Origin),
    /// In this file, whatever it holds.
    Replacing(PathBuf),
    /// Under its name, numbered if that is taken.
    UnusedName,
    /// Under its name, unless that is taken by a file other than its own.
    ItsName(Option<Origin>),
}

pub enum SaveOutcome {
    Saved { park: Park, origin: Origin },
    NameTaken(String),
    ChangedOutside(PathBuf),
}

/// No file may take the game down with it.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    outcome.unwrap_or_else(|_| Err(anyhow!("Airtime met a fault of its own; see its log")))
}

impl Disk {
    pub fn new_park(&self) -> Loaded {
        self.compile(Park::new(&self.folder.unused_name("My park")))
    }

    pub fn load(&self, source: &ParkSource, progress: impl FnMut(f64)) -> Result<Loaded> {
        let path = source.save_path().map(std::path::absolute).transpose()?;
        // Taken first, so that a change during the reading counts as one after it.
        let origin = path.map(|path| Origin { checksum: Checksum::of_file(&path), path });
        let Imported { park, notes } = source.read_with_notes(&self.content.catalog, progress)?;
        park.check_limits().with_context(|| source.title())?;
        let boards = matches!(source, ParkSource::Import(path) if exchange::is_nl2park(path));
        Ok(Loaded {
            origin,
            notes,
            boards,
            is_unsaved: source.is_earlier_work(),
            ..self.compile(park)
        })
    }

    /// The player has seen its notes in its preview.
    pub fn import(&self, SplineImport { path, options }: SplineImport) -> Result<Loaded> {
        let park = exchange::import(&path, options, |_| {})?.park;
        park.check_limits().with_context(|| path.display().to_string())?;
        Ok(self.compile(park))
    }

    pub fn recover(&self, stranded: Stranded) -> Loaded {
        let Stranded { park, origin, folder, .. } = stranded;
        Loaded { origin, is_unsaved: true, stranded_in: Some(folder), ..self.compile(park) }
    }

    fn compile(&self, park: Park) -> Loaded {
        Loaded {
            park: Arc::new(CompiledPark::new(park, self.content.assets.clone())),
            origin: None,
            notes: Vec::new(),
            boards: false,
            is_unsaved: false,
            stranded_in: None,
        }
    }

    /// Makes a park of stranded work, unless it has one, since autosaves do not last for ever.
    pub fn set_aside(&self, stranded: Stranded) -> Result<()> {
        if !stranded.rescued_as.is_some_and(|path| path.exists()) {
            self.rescue(&stranded.park)?;
        }
        stranded.folder.mark_safe()
    }

    /// Saves unsaved work as a park of its own.
    pub fn rescue(&self, park: &Park) -> Result<SaveOutcome> {
        let name = park.name.split(RESCUED_SUFFIX).next().unwrap_or_default();
        let renamed = Park { name: format!("{name}{RESCUED_SUFFIX}"), ..park.clone() };
        self.save(renamed, SaveTarget::UnusedName)
    }

    pub fn save(&self, mut park: Park, target: SaveTarget) -> Result<SaveOutcome> {
        let named = self.folder.path_for(&park.name);
        let path = match target {
            SaveTarget::OwnFile(own) if own.has_changed() => {
                return Ok(SaveOutcome::ChangedOutside(own.path));
            }
            SaveTarget::OwnFile(Origin { path, .. }) | SaveTarget::Replacing(path) => path,
            SaveTarget::UnusedName => {
                park.name = self.folder.unused_name(&park.name);
                self.folder.path_for(&park.name)
            }
            SaveTarget::ItsName(Some(own)) if own.path == named => {
                return self.save(park, SaveTarget::OwnFile(own));
            }
            SaveTarget::ItsName(_) if named.exists() => {
                return Ok(SaveOutcome::NameTaken(park.name));
            }
            SaveTarget::ItsName(_) => named,
        };
        let checksum = Some(park_file::write(&park, &path)?);
        tracing::info!("saved {}", path.display());
        Ok(SaveOutcome::Saved { park, origin: Origin { path, checksum } })
    }

    /// Gives the file, which is a new one.
    pub fn export(&self, park: &Park, coaster: usize, format: ExchangeFormat) -> Result<PathBuf> {
        let name = match format {
            ExchangeFormat::Glb => &park.name,
            ExchangeFormat::Csv | ExchangeFormat::Element => &park.coasters[coaster].name,
        };
        let path = self.folder.export_path(name, format)?;
        exchange::export(park, coaster, &path, None, exchange::DEFAULT_SPACING_METRES)?;
        if format == ExchangeFormat::Csv {
            let sections = exchange::sections_path(&path);
            exchange::export_sections(
                &park.coasters[coaster],
                &sections,
                None,
                exchange::DEFAULT_SPACING_METRES,
            )?;
        }
        Ok(path)
    }
}
