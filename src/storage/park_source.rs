//! Where a park can be opened from.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::autosave::Autosave;
use crate::catalog::Catalog;
use crate::formats::examples::Example;
use crate::formats::exchange::{self, ExchangeFormat, Imported};
use crate::formats::{model_file, park_file};
use crate::park::Park;

#[derive(Clone, Debug, PartialEq)]
pub enum ParkSource {
    File(PathBuf),
    /// Track from another tool.
    Import(PathBuf),
    /// A model, which joins the open park's scenery. Opened at the start, it has a new park round it.
    Model(PathBuf),
    Autosave(Autosave),
    /// What a park's file held before it was last replaced.
    Backup(PathBuf),
    Example(&'static Example),
}

impl ParkSource {
    /// A park, track to import or a model, by the ending of its name.
    pub fn at(path: PathBuf) -> Self {
        if model_file::is_one(&path) {
            return Self::Model(path);
        }
        if ExchangeFormat::can_import(&path) { Self::Import(path) } else { Self::File(path) }
    }

    pub fn title(&self) -> String {
        match self {
            Self::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
            Self::Import(path) => {
                format!("{} (import)", path.file_name().unwrap_or_default().display())
            }
            Self::Model(path) => {
                format!("{} (model)", path.file_name().unwrap_or_default().display())
            }
            Self::Autosave(_) => "Autosave".into(),
            Self::Backup(path) => {
                format!("{} (before its last save)", Self::File(path.with_extension("")).title())
            }
            Self::Example(example) => match example.number_as_a_challenge() {
                Some(number) => format!("{number}. {}", example.name),
                None => format!("{} (example)", example.name),
            },
        }
    }

    /// The file that saving it writes to.
    pub fn save_path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// Whether opening it gives work that is in no park's file.
    pub fn is_earlier_work(&self) -> bool {
        matches!(self, Self::Autosave(_) | Self::Backup(_))
    }

    pub fn modified(&self) -> Option<SystemTime> {
        match self {
            Self::Autosave(autosave) => autosave.time(),
            Self::File(path) | Self::Import(path) | Self::Model(path) | Self::Backup(path) => {
                path.metadata().ok()?.modified().ok()
            }
            Self::Example(_) => None,
        }
    }

    pub fn read(&self, catalog: &Catalog) -> Result<Park> {
        Ok(self.read_with_notes(catalog, |_| {})?.park)
    }

    /// An import tells `progress` the share that is done.
    pub fn read_with_notes(
        &self,
        catalog: &Catalog,
        progress: impl FnMut(f64),
    ) -> Result<Imported> {
        let park = match self {
            Self::Import(path) => return exchange::import(path, Default::default(), progress),
            Self::File(path) | Self::Backup(path) | Self::Autosave(Autosave { path, .. }) => {
                park_file::read(path, catalog)?
            }
            Self::Model(path) => {
                let mut park = Park::new("My park");
                park.land.add_model(model_file::read(path)?);
                park
            }
            Self::Example(example) => example.read()?,
        };
        Ok(Imported { park, notes: Vec::new() })
    }
}
