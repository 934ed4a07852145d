//! Makes a park of a track from another tool.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::line::{MAX_LENGTH_METRES, UNITS_ADVICE, check_extent, polyline_length};
use super::notes::{line_notes, machinery_notes, start_note, tracing_notes};
use super::{
    ImportOptions, Imported, LengthUnit, TrackFormat, UpAxis, nl2elem, nl2park, track_csv,
};
use glam::DVec3;

use crate::catalog::Catalog;
use crate::formats::text_file::{read_bytes, read_lossily};
use crate::park::{Coaster, Land, Park};
use crate::shaping::tracing::{self, LinePoint, Tracing};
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

/// A spline as plain, open track, to be joined to a coaster's own.
pub fn import_stretch(path: &Path, options: ImportOptions) -> Result<Coaster> {
    // With a run-up, the spline itself gets no machinery, and is the track from the first joint on.
    let entry_speed = options.entry_speed.or(Some(*ImportOptions::ENTRY_SPEEDS.start()));
    let mut coaster =
        import(path, ImportOptions { entry_speed, ..options }, |_| {})?.park.coasters.remove(0);
    let joints = coaster.track.joints();
    let end = joints.iter().position(|joint| joint.piece.is_none()).unwrap_or_default();
    coaster.track = Track::new(joints[..=end].to_vec())?;
    Ok(coaster)
}

/// As [`import`], from a file's text. The park and its coaster are called `name`.
pub(super) fn import_text(
    text: &str,
    format: TrackFormat,
    name: &str,
    options: ImportOptions,
    progress: impl FnMut(f64),
) -> Result<Imported> {
    let (points, mut notes) = read_line(text, format, &options)?;
    let mut coaster = Park::new(name).coasters.remove(0);
    coaster.name = name.into();
    if let Some(kind) = &options.kind {
        coaster.change_type(kind.clone(), Catalog::builtin().usual_style(kind));
    }
    let profile = coaster.profile();
    let config = coaster.train_config();
    let reference = options.line.unwrap_or(format.usual_line());
    let closed = options.entry_speed.is_none()
        && options.closed.unwrap_or_else(|| tracing::ends_meet(&points));
    let points = if points[0].up == DVec3::ZERO {
        notes.push("It has no up vectors, so it was banked for its speed.".into());
        tracing::banked(&points, closed, reference.below_heartline(profile), config)?
    } else {
        points
    };

    let plan = Tracing { points: &points, reference, profile, closed, sections: &[] };
    let traced = Layout::new(plan.trace(progress)?, profile);
    coaster.track = match options.entry_speed {
        Some(speed) => {
            coaster.overrides.keeps_launches = !config.may_launch;
            tracing::with_run_up(&traced, config, speed)?
        }
        None => {
            notes.extend(start_note(&traced));
            tracing::equip(&traced, config)?
        }
    };
    coaster.shorten_train_to_fit();
    if let Some(metres) = rise_out_of_ground(&coaster.track, profile) {
        coaster.track = coaster.track.raised(metres)?;
        notes.push(format!("Lifted it by {metres} m, out of the ground."));
    }
    let notes = [tracing_notes(&plan, &traced), notes, machinery_notes(&coaster.layout())].concat();
    let park = Park::of(name, vec![coaster], Land::default());
    Ok(Imported { park, notes })
}

/// The file's points, in metres with Y up, and what there is to say of them.
fn read_line(
    text: &str,
    format: TrackFormat,
    options: &ImportOptions,
) -> Result<(Vec<LinePoint>, Vec<String>)> {
    let points = match format {
        TrackFormat::Csv => track_csv::read(text, options.units)?,
        TrackFormat::Element => nl2elem::read(text, options.units.map_or(1.0, LengthUnit::metres))?,
    };
    check_size(&points)?;
    let axis = options.up.unwrap_or_else(|| UpAxis::of(&points));
    let points = Vec::from_iter(points.into_iter().map(|point| axis.stood_up(point)));
    let mut notes = line_notes(&points, options);
    if options.up.is_none() && axis == UpAxis::Z {
        notes.push(
            "Took Z as the up axis, since the riders' heads point that way. `--up y` does not."
                .into(),
        );
    }
    Ok((points, notes))
}

fn check_size(points: &[LinePoint]) -> Result<()> {
    ensure!(points.len() > 1, "the track has no length");
    check_extent(points.iter().map(|point| point.position))?;
    let length = polyline_length(points.iter().map(|point| point.position));
    ensure!(
        length < MAX_LENGTH_METRES,
        "the track is {length:.0} m long, and the limit is {MAX_LENGTH_METRES} m; {UNITS_ADVICE}"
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
