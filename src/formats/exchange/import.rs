//! Makes a park of a track from another tool.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::line::{LinePoint, MAX_LENGTH_METRES, check_extent, polyline_length};
use super::notes::{machinery_notes, tracing_notes};
use super::{ImportOptions, Imported, TrackFormat, UpAxis, nl2elem, nl2park, track_csv};
use crate::catalog::Catalog;
use crate::formats::text_file::{read_bytes, read_lossily};
use crate::park::{Coaster, Land, Park};
use crate::shaping::tracing::{self, Mark, Tracing};
use crate::track::{Layout, Profile, Track};

pub(super) const MAX_CSV_MEGABYTES: u64 = 64;
const MAX_ELEMENT_MEGABYTES: u64 = 16;

/// How often the track's height is looked at.
const HEIGHT_SAMPLE_METRES: f64 = 0.5;

/// Track that dips no deeper than this lies on the ground, and is not in it.
const GROUND_TOLERANCE_METRES: f64 = 0.02;
/// The least gap under track that has had to be raised.
const RAISED_GAP_METRES: f64 = 1.0;

/// Reads a track in the format that `path` ends in. `progress` is told the share that is done.
pub fn import(path: &Path, options: ImportOptions, progress: impl FnMut(f64)) -> Result<Imported> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let source = || path.display().to_string();
    if nl2park::is_nl2park(path) {
        let bytes = read_bytes(path, nl2park::MOST_MEGABYTES)?;
        return nl2park::import(&bytes, &name, &options, progress).with_context(source);
    }
    let Some(format) = TrackFormat::to_import(path) else {
        bail!(
            "{}: only .nl2park, .csv, .tsv, .txt and .nl2elem files can be imported",
            path.display()
        );
    };
    let max_megabytes = match format {
        TrackFormat::Csv => MAX_CSV_MEGABYTES,
        TrackFormat::Element => MAX_ELEMENT_MEGABYTES,
    };
    let text = read_lossily(path, max_megabytes)?;
    import_text(&text, format, &name, options, progress).with_context(source)
}

/// As [`import`], from a file's text. The park and its coaster are called `name`.
pub(super) fn import_text(
    text: &str,
    format: TrackFormat,
    name: &str,
    options: ImportOptions,
    progress: impl FnMut(f64),
) -> Result<Imported> {
    let points = match format {
        TrackFormat::Csv => track_csv::read(text, options.units)?,
        TrackFormat::Element => nl2elem::read(text)?,
    };
    check_size(&points)?;

    let axis = options.up.unwrap_or_else(|| UpAxis::of(&points));
    let mark = |point: LinePoint| [point.position, point.up].map(|vector| axis.stood_up(vector));
    let marks: Vec<Mark> = points.into_iter().map(mark).collect();
    let kind = options.kind.unwrap_or_else(Coaster::usual_type);
    let profile = Profile::of(&kind);
    let plan = Tracing {
        marks: &marks,
        reference: options.line.unwrap_or(format.usual_line()),
        profile,
        closed: options.closed.unwrap_or_else(|| tracing::ends_meet(&marks)),
        sections: None,
    };
    let mut track = plan.trace(progress)?;
    let mut notes = tracing_notes(&plan, &Layout::new(track.clone(), profile));
    if options.up.is_none() && axis == UpAxis::Z {
        notes.push(
            "Took Z as the up axis, since the riders' heads point that way. `--up y` does not."
                .into(),
        );
    }
    let rise = rise_out_of_ground(&track, profile);
    if let Some(metres) = rise {
        track = track.raised(metres)?;
        notes.push(format!("Lifted it by {metres} m, out of the ground."));
    }
    let mut coaster = Coaster::new(name, track);
    coaster.change_type(kind.clone(), Catalog::builtin().usual_style(&kind));
    coaster.shorten_train_to_fit();
    coaster.track = tracing::equip(&coaster.layout(), coaster.train_config());

    notes.extend(machinery_notes(&coaster.layout()));
    let park = Park {
        name: name.into(),
        coasters: vec![coaster],
        land: Land::default(),
        attractions: Vec::new(),
    };
    Ok(Imported { park, notes })
}

fn check_size(points: &[LinePoint]) -> Result<()> {
    ensure!(points.len() > 1, "the track has no length");
    check_extent(points.iter().map(|point| point.position))?;
    let length = polyline_length(points.iter().map(|point| point.position));
    ensure!(
        length < MAX_LENGTH_METRES,
        "the track is {length:.0} m long, and the limit is {MAX_LENGTH_METRES} m"
    );
    Ok(())
}

/// The whole metres by which a track must be raised, if any of it is underground.
fn rise_out_of_ground(track: &Track, profile: Profile) -> Option<f64> {
    let layout = Layout::new(track.clone(), profile);
    let mut lowest = f64::MAX;
    for frame in layout.walk(HEIGHT_SAMPLE_METRES).map(|step| step.frame) {
        let rails = frame.pose.lowered(profile.heartline).position.y;
        let riders = frame.pose.position.y - profile.envelope;
        lowest = lowest.min(rails).min(riders);
    }
    if lowest > -GROUND_TOLERANCE_METRES {
        return None;
    }
    Some((RAISED_GAP_METRES - lowest).ceil())
}
