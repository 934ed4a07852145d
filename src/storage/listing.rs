//! What the load panel shows of each park: its name, its date and a small plan.

use std::path::PathBuf;

use super::disk::Disk;
use super::park_plan::ParkPlan;
use super::park_source::ParkSource;
use super::saves_folder::Shelf;
use super::time_label::time_label;
use crate::catalog::Catalog;
use crate::park::{Challenge, Park};

const PARKS_A_PAGE: usize = 6;

/// One page of the parks that can be opened.
pub struct Listing {
    pub shelf: Shelf,
    pub parks: Vec<ListedPark>,
    pub page: usize,
    pub pages: usize,
    pub folder: PathBuf,
}

pub struct ListedPark {
    pub source: ParkSource,
    pub name: String,
    pub date: String,
    /// For one of the game's own challenges.
    pub challenge: Option<Challenge>,
    pub plan: ParkPlan,
}

impl Listing {
    pub(super) fn of(disk: &Disk, shelf: Shelf, page: usize) -> Self {
        let sources = disk.folder.list(shelf);
        let pages = sources.len().div_ceil(PARKS_A_PAGE);
        let shown = sources.into_iter().skip(page * PARKS_A_PAGE).take(PARKS_A_PAGE);
        let parks = shown.map(|source| ListedPark::of(source, &disk.content.catalog)).collect();
        Self { shelf, parks, page, pages, folder: disk.folder.path().into() }
    }
}

impl ListedPark {
    /// A file that cannot be read is listed all the same, and says why when it is chosen.
    fn of(source: ParkSource, catalog: &Catalog) -> Self {
        let park = match source {
            ParkSource::Import(_) | ParkSource::Model(_) => None,
            _ => source.read(catalog).ok(),
        };
        let name = match (&source, &park) {
            (ParkSource::Autosave(_), Some(park)) => format!("{} (autosave)", park.name),
            _ => source.title(),
        };
        Self {
            name,
            date: source.modified().map(time_label).unwrap_or_default(),
            challenge: park
                .as_ref()
                .and_then(Park::challenge)
                .filter(|_| matches!(source, ParkSource::Example(_)))
                .cloned(),
            plan: park.as_ref().map(ParkPlan::of).unwrap_or_default(),
            source,
        }
    }
}
