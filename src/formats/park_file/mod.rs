//! The park file, as `docs/park-format.md` describes it.
//!
//! These records are the format. They stand apart from the game's own types so that those can
//! change freely. Values are checked while they are parsed, which gives each error its line.

mod attraction;
mod blueprint;
mod catalog_id;
mod challenge;
mod checked;
mod coaster;
mod element;
mod land;

mod own_model;
mod prop;
mod terrain;
#[cfg(test)]
mod tests;
mod track;
mod version_1;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ron::ser::PrettyConfig;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

pub use self::blueprint::Blueprint;
use self::checked::Checked;
use self::land::LandRecord;

use super::Checksum;
use super::text_file::{
    checked_version, ensure_writable, parse_ron, read_text, ron_options, version_of,
    write_atomically,
};
use crate::catalog::Catalog;
use crate::park::{Attempt, Attraction, Coaster, Park};

const VERSION: u32 = 2;
/// Room for a park that is at every one of its limits.
const MOST_MEGABYTES: u64 = 256;

/// Reads a park of any version up to this one.
pub fn read(path: &Path, catalog: &Catalog) -> Result<Park> {
    let mut park = parse(&read_text(path, MOST_MEGABYTES)?, &path.display().to_string(), catalog)?;
    own_model::gather(&mut park.land, path);
    Ok(park)
}

/// Errors call the text `source`.
pub fn parse(text: &str, source: &str, catalog: &Catalog) -> Result<Park> {
    let version = checked_version(text, source, VERSION)?.unwrap_or_else(|| stated_version(text));
    let record: ParkRecord =
        catalog_id::looking_up_in(catalog, version, || parse_ron(text, source))?;
    let park = Park {
        name: record.name,
        coasters: Checked::values(record.coasters),
        land: record.land.into(),
        attractions: Checked::values(record.attractions),
        attempt: record.challenge.map(|Checked(attempt)| attempt),
    };
    park.check_limits().with_context(|| source.to_owned())?;
    Ok(park)
}

/// The version of a file that is damaged somewhere, so that the error is that damage, and not
/// the first thing that two versions write differently.
fn stated_version(text: &str) -> u32 {
    let after_colon = text.split_once("version").and_then(|(_, rest)| rest.split_once(':'));
    let number = after_colon.and_then(|(_, rest)| rest.split([',', ')']).next());
    number.and_then(|number| number.trim().parse().ok()).unwrap_or(VERSION)
}

/// Where the park that a file held is kept when the file is replaced.
pub fn backup_path(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// Keeps whatever the file held at [`backup_path`]. It never replaces a read-only file or a newer
/// Airtime's park, nor writes one that could not be read back.
pub fn write(park: &Park, path: &Path) -> Result<Checksum> {
    let cannot_write = || format!("cannot write {}", path.display());
    let text = to_text(park).with_context(cannot_write)?;
    let checksum = Checksum::of(text.as_bytes());
    if path.is_file() {
        let old = std::fs::read(path).with_context(cannot_write)?;
        ensure_replaceable(path).with_context(cannot_write)?;
        // Saving twice must not push out the one earlier state that is kept.
        if old == text.as_bytes() {
            return Ok(checksum);
        }
        write_atomically(&backup_path(path), &old).with_context(cannot_write)?;
    }
    write_atomically(path, text.as_bytes())?;
    Ok(checksum)
}

/// As [`write`], but each model is in a file beside it, which all the parks in that folder share.
pub fn write_with_models_apart(park: &Park, path: &Path) -> Result<Checksum> {
    let mut park = park.clone();
    own_model::set_apart(&mut park.land, path)?;
    write(&park, path)
}

fn ensure_replaceable(path: &Path) -> Result<()> {
    ensure_writable(path)?;
    if let Ok(old) = read_text(path, MOST_MEGABYTES) {
        ensure!(version_of(&old) <= Some(VERSION), "it holds a park from a newer Airtime");
    }
    Ok(())
}

fn to_text(park: &Park) -> Result<String> {
    park.check_limits()?;
    let record = ParkRecord {
        version: VERSION,
        name: park.name.clone(),
        challenge: park.attempt.clone().map(Checked),
        coasters: Checked::all(&park.coasters),
        attractions: Checked::all(&park.attractions),
        land: LandRecord::from(&park.land),
    };
    // A joint is four levels down, and a prop three, but as a tuple that also stays on one line.
    let text = pretty_text(&record, 4)?;
    ensure!(
        text.len() as u64 <= MOST_MEGABYTES << 20,
        "the park is larger than {MOST_MEGABYTES} MB"
    );
    Ok(text)
}

/// With whatever is `depth` levels down on one line.
fn pretty_text(record: &impl Serialize, depth: usize) -> Result<String> {
    let config = PrettyConfig::new().depth_limit(depth).indentor("  ").new_line("\n");
    Ok(ron_options().to_string_pretty(record, config)? + "\n")
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Park", deny_unknown_fields)]
struct ParkRecord {
    version: u32,
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    challenge: Option<Checked<Attempt>>,
    #[serde(deserialize_with = "read_coasters")]
    coasters: Vec<Checked<Coaster>>,
    #[serde(default)]
    attractions: Vec<Checked<Attraction>>,
    #[serde(default)]
    land: LandRecord,
}

fn read_coasters<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Checked<Coaster>>, D::Error> {
    let coasters = Vec::deserialize(input)?;
    if coasters.is_empty() {
        return Err(de::Error::custom("a park needs at least one coaster"));
    }
    Ok(coasters)
}
