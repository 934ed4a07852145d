//! NoLimits 2's own park files: their coasters and their ground.

mod chunk;
mod coaster;
mod curve;
mod machinery;
mod records;
mod rolling;
mod styles;
mod terrain;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec2;

use self::chunk::Chunk;
use self::coaster::{Converted, convert};
use self::records::CoasterRecord;
use self::terrain::HeightMap;
use super::{ImportOptions, Imported};
use crate::park::{Coaster, Land, Park};

pub const MOST_MEGABYTES: u64 = 256;

pub fn is_nl2park(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("nl2park"))
}

/// The chunks of a park that we have any use for.
#[derive(Default)]
struct Contents<'a> {
    coasters: Vec<Chunk<'a>>,
    ground: Option<HeightMap>,
    has_scenery: bool,
}

impl<'a> Contents<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        ensure!(
            bytes.starts_with(b"NL2P"),
            "it is not a NoLimits 2 park, which starts with “NL2P”"
        );
        let mut park = Chunk::of_file(bytes).child()?.context("it is cut short")?;
        let _version = park.count()?;
        let mut contents = Self::default();
        while let Some(child) = park.child()? {
            match child.tag {
                b"COAS" => contents.coasters.push(child),
                b"TERC" => contents.ground = Some(HeightMap::read(child)?),
                b"SCEN" => contents.has_scenery = true,
                _ => {}
            }
        }
        Ok(contents)
    }
}

/// The park is called `name`. `progress` is told the share that is done.
pub fn import(
    bytes: &[u8],
    name: &str,
    options: &ImportOptions,
    mut progress: impl FnMut(f64),
) -> Result<Imported> {
    let Contents { coasters: chunks, ground, has_scenery } = Contents::read(bytes)?;
    let mut park = Park::of(name, Vec::new(), Land::default());
    let mut notes = Vec::new();
    let mut failures = Vec::new();
    let count = chunks.len() as f64;
    for (number, mut chunk) in (0..).zip(chunks) {
        let title = chunk.text().ok().filter(|title| !title.trim().is_empty());
        let title = title.unwrap_or_else(|| format!("Coaster {}", number + 1));
        let progress = |share: f64| progress((f64::from(number) + share) / count);
        match CoasterRecord::read(title.clone(), chunk)
            .and_then(|record| convert(&record, options, progress))
        {
            Ok(Some(Converted { coaster, notes: own })) => {
                park.coasters.push(coaster);
                match park.check_limits() {
                    Ok(()) => notes.push(format!("“{title}”: {}", own.join(" "))),
                    Err(limit) => {
                        park.coasters.pop();
                        failures.push(format!("Left out “{title}”: {limit}."));
                    }
                }
            }
            Ok(None) => failures.push(format!("Left out “{title}”, which has no track.")),
            Err(error) => failures.push(format!("Left out “{title}”: {error:#}.")),
        }
    }
    if park.coasters.is_empty() {
        bail!("it has no coaster that can be ridden. {}", failures.join(" "));
    }
    // The first is the one that is boarded, and the longest is the likeliest to be the park's ride.
    park.coasters.sort_by_cached_key(|coaster| std::cmp::Reverse(coaster.layout().length() as u64));

    let placing =
        set_on_ground(&mut park, |place| ground.as_ref().map_or(0.0, |map| map.height(place)))?;
    let scenery = has_scenery.then(|| {
        "The file's own scenery, trees, paths, ground textures and water are left out.".into()
    });
    Ok(Imported {
        park,
        notes: failures.into_iter().chain(notes).chain(placing).chain(scenery).collect(),
    })
}

/// It says how far the park had to be raised or lowered, if at all.
fn set_on_ground(park: &mut Park, ground: impl Fn(DVec2) -> f64) -> Result<Option<String>> {
    let rise = terrain::rise(&ground, &terrain::track_points(&park.coasters));
    for Coaster { track, .. } in park.coasters.iter_mut().filter(|_| rise != 0.0) {
        *track = track.raised(rise)?;
    }
    park.land.terrain =
        terrain::resampled(|place| ground(place) + rise, &terrain::track_points(&park.coasters));
    Ok(match rise {
        0.0 => None,
        ..0.0 => Some(format!("Lowered the park by {} m, to the height of ours.", -rise)),
        _ => Some(format!("Lifted the park by {rise} m, out of the water.")),
    })
}
