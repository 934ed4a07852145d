//! What the game starts with: its settings, its park, and any work that is to be offered back.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Error, Result};

use super::autosave::Stranded;
use super::disk::{Disk, Loaded, guarded};
use super::messages::StorageEvent;
use super::open_file::Storage;
use super::park_source::ParkSource;
use super::saves_folder::SavesFolder;
use super::settings_store::SettingsStore;
use crate::document::{CompiledPark, Content};
use crate::formats::examples;

pub struct Opening {
    pub storage: Storage,
    pub park: Arc<CompiledPark>,
    /// What the player is to be told first, in order.
    pub events: Vec<StorageEvent>,
}

/// What went wrong without stopping the start.
#[derive(Default)]
struct Problems(Vec<String>);

impl Problems {
    fn note(&mut self, error: &Error, consequence: &str) {
        tracing::warn!("{error:#}");
        self.0.push(format!("{error:#}\n{consequence}"));
    }
}

/// Opens the park in `path`; with none, the last one; and failing that, the showcase.
pub fn start(folder: SavesFolder, content: Content, path: Option<&Path>) -> Result<Opening> {
    let disk = Disk { folder, content };
    let mut problems = Problems::default();
    let mut settings = SettingsStore::read(disk.folder.settings_path()).unwrap_or_else(|error| {
        problems.note(&error, "The usual settings are in use, and that file is left as it is.");
        SettingsStore::default()
    });
    let loaded = match path {
        Some(path) => disk.load(&ParkSource::at(path.into()), |_| {})?,
        None => last_park(&disk, &mut settings, &mut problems)?,
    };
    let stranded = work_to_offer(&disk, &loaded, &mut problems);

    let offer = |each: &Stranded| StorageEvent::WorkIsStranded(each.description.clone());
    let mut events = Vec::from_iter(stranded.iter().map(offer));
    if !problems.0.is_empty() {
        events.push(StorageEvent::Failed(problems.0.join("\n\n")));
    }
    events.push(StorageEvent::Opened { notes: loaded.notes.clone(), boards: loaded.boards });
    let park = Arc::clone(&loaded.park);
    Ok(Opening { storage: Storage::new(disk, settings, loaded, stranded), park, events })
}

fn last_park(disk: &Disk, settings: &mut SettingsStore, problems: &mut Problems) -> Result<Loaded> {
    // Opening it puts it back; one that has gone is reported only once.
    if let Some(last) = settings.current.last_park.take() {
        let path = disk.folder.path().join(last);
        let opened = guarded(|| disk.load(&ParkSource::File(path), |_| {}));
        match opened.context("the last park cannot be opened") {
            Ok(loaded) => return Ok(loaded),
            Err(error) => problems.note(&error, "The example park is open instead."),
        }
    }
    disk.load(&ParkSource::Example(&examples::SHOWCASE), |_| {})
}

/// All that is stranded, but for what is in the park that has just been opened.
fn work_to_offer(disk: &Disk, opened: &Loaded, problems: &mut Problems) -> VecDeque<Stranded> {
    let is_open = |stranded: &Stranded| {
        opened.origin.as_ref().is_some_and(|origin| {
            stranded.rescued_as.as_ref() == Some(&origin.path)
                || stranded.park == opened.park.design
        })
    };
    let mut offers = VecDeque::new();
    for found in Stranded::find_all(&disk.folder.autosave_root(), &disk.content.catalog) {
        match found {
            Ok(stranded) if is_open(&stranded) && stranded.folder.mark_safe().is_ok() => {}
            Ok(stranded) => offers.push_back(stranded),
            Err(error) => {
                problems.note(&error, "That was unsaved work, and it cannot be recovered.")
            }
        }
    }
    offers
}
