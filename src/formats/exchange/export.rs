//! Writes a coaster, or a whole park, for another tool.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use glam::FloatExt;

use super::{ExchangeFormat, TrackFormat, glb, nl2elem, sections, track_csv};
use crate::formats::text_file::write_atomically;
use crate::math::Pose;
use crate::park::{Coaster, Park};
use crate::shaping::tracing::Reference;
use crate::track::Layout;

/// The metres between an exported track's points, unless the player says otherwise.
pub const DEFAULT_SPACING_METRES: f64 = 0.5;

/// Writes a coaster, or for glTF the whole park, in the format that `path` ends in.
pub fn export(
    park: &Park,
    coaster: usize,
    path: &Path,
    line: Option<Reference>,
    spacing: f64,
) -> Result<()> {
    let Some(format) = ExchangeFormat::from_path(path) else {
        bail!("{}: the name must end in .csv, .nl2elem or .glb", path.display());
    };
    let bytes = match format.track_format() {
        Some(format) => {
            let line = line.unwrap_or(format.usual_line());
            export_text(&park.coasters[coaster], format, line, spacing)?.into_bytes()
        }
        None => glb::write(park)?,
    };
    write_atomically(path, &bytes)
}

/// Writes where the sections are in the CSV that [`export`] writes of a coaster with the same choices.
pub fn export_sections(
    coaster: &Coaster,
    path: &Path,
    line: Option<Reference>,
    spacing: f64,
) -> Result<()> {
    let layout = coaster.layout();
    let line = MeasuredLine::new(&layout, line.unwrap_or(TrackFormat::Csv.usual_line()));
    let step = line.length() / line.gaps(spacing) as f64;
    let text =
        sections::write(&layout, |distance| line.metres_at(distance), step, line.rows(spacing))?;
    write_atomically(path, text.as_bytes())
}

/// Beside a track's CSV: `Kite.sections.csv` for `Kite.csv`.
pub fn sections_path(track: &Path) -> PathBuf {
    track.with_extension("sections.csv")
}

/// The text of a file that holds one `line` of a coaster, as points about `spacing` metres apart.
pub(super) fn export_text(
    coaster: &Coaster,
    format: TrackFormat,
    line: Reference,
    spacing: f64,
) -> Result<String> {
    let layout = coaster.layout();
    ensure!(
        layout.route().len() == coaster.track.piece_count(),
        "{:?} is in several parts, and this format holds one; join them first",
        coaster.name
    );
    let line = MeasuredLine::new(&layout, line);
    match format {
        TrackFormat::Csv => track_csv::write(&line.evenly_spaced(spacing)),
        TrackFormat::Element => {
            Ok(nl2elem::write(&coaster.name, line.length(), spacing, |share| line.pose_at(share)))
        }
    }
}

/// The rails or the heartline, by its own arc length. A layout's distances are the heartline's,
/// and the rails are longer or shorter than that in every curve.
struct MeasuredLine<'a> {
    layout: &'a Layout,
    line: Reference,
    /// How many equal steps the heartline is cut into.
    steps: usize,
    /// The line's own length up to the start of each step, and then its whole length.
    arc_lengths: Vec<f64>,
}

impl<'a> MeasuredLine<'a> {
    const STEP_METRES: f64 = 0.25;
    /// Keeps a step in which the line stands still from being divided by.
    const MIN_STEP_METRES: f64 = 1e-9;

    fn new(layout: &'a Layout, line: Reference) -> Self {
        let steps = (layout.length() / Self::STEP_METRES).ceil() as usize;
        let mut measured = Self { layout, line, steps, arc_lengths: vec![0.0] };
        let mut previous = measured.pose_at_step(0.0).position;
        for step in 1..=steps {
            let position = measured.pose_at_step(step as f64).position;
            measured.arc_lengths.push(measured.arc_lengths[step - 1] + previous.distance(position));
            previous = position;
        }
        measured
    }

    fn length(&self) -> f64 {
        self.arc_lengths[self.steps]
    }

    /// `share` is of the line's own length, from 0 to 1.
    fn pose_at(&self, share: f64) -> Pose {
        let metres = share * self.length();
        let step = self.arc_lengths[1..self.steps].partition_point(|&start| start <= metres);
        let step_start = self.arc_lengths[step];
        let step_length = (self.arc_lengths[step + 1] - step_start).max(Self::MIN_STEP_METRES);
        self.pose_at_step(step as f64 + (metres - step_start) / step_length)
    }

    fn pose_at_step(&self, step: f64) -> Pose {
        let distance = self.layout.extent().start + self.layout.length() * step / self.steps as f64;
        match self.line {
            Reference::Rails => self.layout.rails(distance),
            Reference::Heart => self.layout.frame(distance).pose,
        }
    }

    /// Its own length up to a distance on the route.
    fn metres_at(&self, distance: f64) -> f64 {
        let share = (distance - self.layout.extent().start) / self.layout.length();
        let steps = share * self.steps as f64;
        let step = (steps as usize).min(self.steps - 1);
        self.arc_lengths[step].lerp(self.arc_lengths[step + 1], steps - step as f64)
    }

    /// Of at most `spacing` metres.
    fn gaps(&self, spacing: f64) -> usize {
        (self.length() / spacing).ceil() as usize
    }

    /// A circuit's first is not repeated at its end.
    fn rows(&self, spacing: f64) -> usize {
        self.gaps(spacing) + usize::from(!self.layout.is_closed())
    }

    fn evenly_spaced(&self, spacing: f64) -> Vec<Pose> {
        let gaps = self.gaps(spacing) as f64;
        (0..self.rows(spacing)).map(|index| self.pose_at(index as f64 / gaps)).collect()
    }
}
