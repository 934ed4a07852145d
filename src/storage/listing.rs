//! What the load panel shows of each park: its name, its date and a small plan.

use std::path::PathBuf;

use glam::{DVec2, Vec3Swizzles};

use super::disk::Disk;
use super::park_source::ParkSource;
use super::saves_folder::Shelf;
use super::time_label::time_label;
use crate::catalog::Catalog;
use crate::math::{Area, Colour};
use crate::park::land::WATER_LEVEL;
use crate::park::{Challenge, Coaster, Park};

const PARKS_A_PAGE: usize = 6;
const POINTS_A_TRACK: u32 = 120;
/// A plan is this much wider than the track in it, and at least this many metres.
const PLAN_MARGIN: f64 = 1.15;
const SMALLEST_PLAN: f64 = 60.0;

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

/// A park from above, in a square from 0 to 1 with Y down.
#[derive(Default)]
pub struct ParkPlan {
    pub tracks: Vec<TrackOutline>,
    /// The corners of the cells that are wet.
    pub water: Vec<DVec2>,
}

pub struct TrackOutline {
    pub colour: Colour,
    pub points: Vec<DVec2>,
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

impl ParkPlan {
    /// The cells along each side of its water.
    pub const CELLS: usize = 24;

    fn of(park: &Park) -> Self {
        let mut tracks: Vec<TrackOutline> = park.coasters.iter().map(outline).collect();
        let points = tracks.iter().flat_map(|track| &track.points);
        let Area { min, max } = points.map(|&point| Area::around(point, 0.0)).collect();
        let side = ((max - min).max_element() * PLAN_MARGIN).max(SMALLEST_PLAN);
        let corner = min.midpoint(max) - side / 2.0;
        for point in tracks.iter_mut().flat_map(|track| &mut track.points) {
            *point = (*point - corner) / side;
        }

        let cell_side = 1.0 / Self::CELLS as f64;
        let cell = |index: usize| {
            DVec2::new((index % Self::CELLS) as f64, (index / Self::CELLS) as f64) * cell_side
        };
        let is_wet = |cell: &DVec2| {
            park.land.terrain.height(corner + (cell + cell_side / 2.0) * side) < WATER_LEVEL
        };
        Self { tracks, water: (0..Self::CELLS.pow(2)).map(cell).filter(is_wet).collect() }
    }
}

fn outline(coaster: &Coaster) -> TrackOutline {
    let layout = coaster.layout();
    let route = layout.extent();
    let spacing = (route.end - route.start) / f64::from(POINTS_A_TRACK);
    let point =
        |index: u32| layout.frame(route.start + spacing * f64::from(index)).pose.position.xz();
    TrackOutline {
        colour: coaster.look.livery.spine,
        points: (0..=POINTS_A_TRACK).map(point).collect(),
    }
}
