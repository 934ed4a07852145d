//! What the load panel shows of each park: its name, its date and a small plan.

use std::time::SystemTime;

use glam::{DVec2, Vec3Swizzles};

use crate::formats::Shelved;
use crate::park::Park;
use crate::park::land::WATER_LEVEL;

pub const PARKS_A_PAGE: usize = 6;
/// The cells along each side of a plan's water.
pub const PLAN_CELLS: usize = 24;

/// A park from above, in a square from 0 to 1 with Y down.
#[derive(Default)]
pub struct Plan {
    /// Each coaster's colour and line.
    pub tracks: Vec<(crate::math::Colour, Vec<DVec2>)>,
    /// The corners of the cells that are wet.
    pub water: Vec<DVec2>,
}

pub struct Entry {
    pub shelved: Shelved,
    pub name: String,
    pub date: String,
    pub plan: Plan,
}

impl Entry {
    /// A file that cannot be read is listed all the same, and says why when it is chosen.
    pub fn of(shelved: Shelved) -> Self {
        let park = (!matches!(shelved, Shelved::Import(_))).then(|| shelved.read().ok()).flatten();
        let name = match (&shelved, &park) {
            (Shelved::Autosave(_), Some(park)) => format!("{} (autosave)", park.name),
            _ => shelved.title(),
        };
        Self {
            name,
            date: shelved.modified().map(date).unwrap_or_default(),
            plan: park.as_ref().map(plan).unwrap_or_default(),
            shelved,
        }
    }
}

/// The day in UTC, and how long ago that was, which needs no time zone.
fn date(time: SystemTime) -> String {
    let minutes = time.elapsed().map_or(0, |age| age.as_secs() / 60);
    let age = match minutes {
        0 => "just now".into(),
        1..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    };
    let day =
        humantime::format_rfc3339_seconds(time.clamp(SystemTime::UNIX_EPOCH, SystemTime::now()))
            .to_string();
    format!("{}, {age}", &day[..10])
}

fn plan(park: &Park) -> Plan {
    let line = |coaster: &crate::park::Coaster| {
        let layout = coaster.layout();
        (0..=120)
            .map(|step| {
                layout
                    .frame(
                        layout.extent().start
                            + (layout.extent().end - layout.extent().start) * f64::from(step)
                                / 120.0,
                    )
                    .pose
                    .position
                    .xz()
            })
            .collect()
    };
    let mut tracks: Vec<(crate::math::Colour, Vec<DVec2>)> =
        park.coasters.iter().map(|coaster| (coaster.look.livery.spine, line(coaster))).collect();
    let points = || tracks.iter().flat_map(|track| track.1.iter().copied());
    let (min, max) = (points().fold(DVec2::MAX, DVec2::min), points().fold(DVec2::MIN, DVec2::max));
    let side = ((max - min).max_element() * 1.15).max(60.0);
    let corner = min.midpoint(max) - side / 2.0;
    tracks
        .iter_mut()
        .flat_map(|track| &mut track.1)
        .for_each(|point| *point = (*point - corner) / side);
    let cells = (0..PLAN_CELLS.pow(2)).map(|cell| {
        DVec2::new((cell % PLAN_CELLS) as f64, (cell / PLAN_CELLS) as f64) / PLAN_CELLS as f64
    });
    let water = cells
        .filter(|&cell| {
            park.land.terrain.height(corner + (cell + 0.5 / PLAN_CELLS as f64) * side) < WATER_LEVEL
        })
        .collect();
    Plan { tracks, water }
}
