//! Makes a park of a stroke, as the Draw tool would.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::import::MAX_CSV_MEGABYTES;
use super::line::check_extent;
use super::notes::machinery_notes;
use super::track_csv::read_stroke;
use super::{ImportOptions, Imported};
use crate::catalog::Catalog;
use crate::formats::text_file::read_text;
use crate::park::{Coaster, Land, Park};
use crate::shaping::{Grounds, Sketcher, Stroke};

/// The longest stroke, in metres. One of this length takes seconds.
const MAX_LENGTH: f64 = 20_000.0;
/// A stroke that dips lower than this is raised, whole, until it does not.
const MIN_HEIGHT: f64 = -1.5;
const RAISED_HEIGHT: f64 = 2.5;

/// Reads rows of x, y and z in metres. The ride is a circuit, unless the options say otherwise.
pub fn import_sketch(path: &Path, options: ImportOptions) -> Result<Imported> {
    let text = read_text(path, MAX_CSV_MEGABYTES)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    sketch_text(&text, &name, options).with_context(|| path.display().to_string())
}

pub(super) fn sketch_text(text: &str, name: &str, options: ImportOptions) -> Result<Imported> {
    let is_closed = options.closed.unwrap_or(true);
    let points = read_stroke(text)?;
    check_extent(points.iter().copied())?;
    let lowest = points.iter().map(|point| point.y).fold(f64::INFINITY, f64::min);
    let rise = if lowest < MIN_HEIGHT { (RAISED_HEIGHT - lowest).ceil() } else { 0.0 };
    let stroke = Stroke::through(points.iter().map(|point| point + DVec3::Y * rise));
    ensure!(
        !stroke.is_a_click(),
        "the stroke is only {:.0} m long, which is too short to be track",
        stroke.length()
    );
    ensure!(
        stroke.length() <= MAX_LENGTH,
        "the stroke is {:.0} m long, and the limit is {MAX_LENGTH} m",
        stroke.length()
    );

    let mut park = Park { land: Land::default(), ..Park::new(name) };
    let coaster: &mut Coaster = &mut park.coasters[0];
    if let Some(kind) = options.kind {
        coaster.change_type(kind.clone(), Catalog::builtin().usual_style(&kind));
    }
    let profile = coaster.profile();
    let sketcher = Sketcher {
        grounds: Grounds::new(Vec::new(), &park.land, profile),
        profile,
        config: coaster.train_config(),
    };
    let ride = if is_closed { sketcher.circuit(&stroke) } else { sketcher.open(&stroke) }?;
    let layout = &ride.proposal.layout;
    coaster.name = name.into();
    coaster.track = layout.track().clone();

    let kind = if is_closed { "a circuit" } else { "open track" };
    let mut notes = vec![format!(
        "Made {kind} of {:.0} m with {} pieces.",
        layout.length(),
        layout.pieces().len()
    )];
    if rise > 0.0 {
        notes.push(format!("Lifted it by {rise} m, out of the ground."));
    }
    let departures = ride
        .departures
        .iter()
        .map(|departure| (departure.asked.distance(departure.built), departure.asked));
    if let Some((metres, place)) = departures.max_by(|a, b| a.0.total_cmp(&b.0)) {
        notes.push(format!(
            "It leaves the stroke by up to {metres:.1} m, at {:.0}, {:.0}, {:.0}.",
            place.x, place.y, place.z
        ));
    }
    notes.extend(machinery_notes(layout));
    let warnings = ride.report.warnings.iter();
    notes.extend(warnings.map(|warning| {
        format!("Warning at {:.0} m: {}", warning.distance, warning.kind.message())
    }));
    Ok(Imported { park, notes })
}
