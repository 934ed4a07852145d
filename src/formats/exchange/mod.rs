//! Track to and from other tools, as `docs/exchange.md` describes it.

mod csv;
mod glb;
mod nl2elem;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{DQuat, DVec3};

use super::park_file::MOST_METRES;
use super::text_file::{read_text, write_atomically};
use crate::math::Pose;
use crate::park::{Coaster, Park};
use crate::shaping::tracing::{self, Mark, Reference};
use crate::track::{Layout, Profile, Section, Track};

/// Points that are farther apart than this say too little of what lies between them.
const LONGEST_STEP: f64 = 25.0;
const FARTHEST: f64 = 9900.0;
pub const USUAL_SPACING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Csv,
    Element,
    Glb,
}

impl Format {
    pub fn ending(self) -> &'static str {
        ["csv", "nl2elem", "glb"][self as usize]
    }

    pub fn of(path: &Path) -> Option<Self> {
        [Self::Csv, Self::Element, Self::Glb].into_iter().find(|format| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.ending()))
        })
    }

    pub fn can_import(path: &Path) -> bool {
        matches!(Self::of(path), Some(Self::Csv | Self::Element))
    }

    fn usual_line(self) -> Reference {
        if self == Self::Csv { Reference::Rails } else { Reference::Heart }
    }
}

/// What a file does not say. `None` takes the format's usual line, and detects a circuit.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub line: Option<Reference>,
    pub closed: Option<bool>,
}

pub struct Imported {
    pub park: Park,
    /// What was done to the track, a sentence each.
    pub notes: Vec<String>,
}

/// `progress` is told the share that is done.
pub fn import(path: &Path, options: Options, progress: impl FnMut(f64)) -> Result<Imported> {
    let format = Format::of(path).filter(|_| Format::can_import(path));
    let format = format.with_context(|| {
        format!("{}: only .csv and .nl2elem files can be imported", path.display())
    })?;
    let text = read_text(path, if format == Format::Csv { 64 } else { 16 })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    import_text(&text, format, &name, options, progress).with_context(|| path.display().to_string())
}

fn import_text(
    text: &str,
    format: Format,
    name: &str,
    options: Options,
    progress: impl FnMut(f64),
) -> Result<Imported> {
    let marks =
        if format == Format::Csv { distinct(csv::read(text)?)? } else { nl2elem::read(text)? };
    ensure!(marks.len() > 1, "the track has no length");
    ensure!(
        marks.iter().all(|mark| mark[0].abs().max_element() < FARTHEST),
        "the track goes more than {FARTHEST} m from the centre"
    );
    let length: f64 = marks.windows(2).map(|pair| pair[0][0].distance(pair[1][0])).sum();
    ensure!(
        length < 0.9 * MOST_METRES,
        "the track is {length:.0} m long, and the limit is {} m",
        0.9 * MOST_METRES
    );

    let closed = options.closed.unwrap_or_else(|| tracing::is_circuit(&marks));
    let profile = Profile::of(&Coaster::usual_type());
    let track = tracing::trace(
        &marks,
        options.line.unwrap_or(format.usual_line()),
        profile,
        closed,
        progress,
    )?;
    let (track, lifted) = above_ground(track, profile)?;
    let coaster = Coaster::new(name, track);
    let coaster =
        Coaster { track: tracing::equip(&coaster.layout(), coaster.train_config()), ..coaster };
    let notes = describe(&coaster.layout(), lifted);
    Ok(Imported {
        park: Park {
            name: name.into(),
            coasters: vec![coaster],
            land: Default::default(),
            attractions: Vec::new(),
        },
        notes,
    })
}

/// Drops repeated points, and refuses a jump or a turn back.
fn distinct(mut rows: Vec<(usize, Mark)>) -> Result<Vec<Mark>> {
    rows.dedup_by(|next, kept| next.1[0].distance(kept.1[0]) < 0.005);
    let step = |pair: &[(usize, Mark)]| pair[1].1[0] - pair[0].1[0];
    for pair in rows.windows(2) {
        ensure!(
            step(pair).length() <= LONGEST_STEP,
            "line {}: the point is more than {LONGEST_STEP} m from the one before",
            pair[1].0
        );
    }
    for three in rows.windows(3) {
        ensure!(
            step(three).dot(step(&three[1..])) > 0.0,
            "line {}: the track turns back on itself",
            three[2].0
        );
    }
    Ok(rows.into_iter().map(|(_, mark)| mark).collect())
}

/// The track, and how far it had to be lifted.
fn above_ground(track: Track, profile: Profile) -> Result<(Track, f64)> {
    let lowest = Layout::new(track.clone(), profile)
        .walk(0.5)
        .map(|(.., frame)| {
            frame.pose.lowered(profile.heartline).position.y.min(frame.pose.position.y - 1.0)
        })
        .fold(f64::MAX, f64::min);
    if lowest > -0.02 {
        return Ok((track, 0.0));
    }
    let lift = (1.0 - lowest).ceil();
    Ok((
        Track::new(
            track
                .joints()
                .iter()
                .map(|joint| joint.swung(DQuat::IDENTITY, DVec3::ZERO, DVec3::Y * lift))
                .collect(),
        )?,
        lift,
    ))
}

fn describe(layout: &Layout, lifted: f64) -> Vec<String> {
    let kind = if layout.is_closed() { "a circuit" } else { "open track" };
    let mut notes = vec![format!(
        "Traced {kind} of {:.0} m with {} pieces.",
        layout.length(),
        layout.track().piece_count()
    )];
    notes.extend((lifted > 0.0).then(|| format!("Lifted it by {lifted} m, out of the ground.")));
    let section = |piece| layout.track().section(piece);
    for run in layout.route().chunk_by(|a, b| section(a.piece) == section(b.piece)) {
        let name = match section(run[0].piece) {
            Some(Section::Station { .. }) => "a station",
            Some(Section::Lift { .. }) => "a lift",
            Some(Section::Launch { .. }) => "a launch",
            Some(Section::Brake { .. }) => "brakes",
            _ => continue,
        };
        notes.push(format!(
            "Marked {name} from {:.0} to {:.0} m.",
            run[0].distances.start.abs(),
            run[run.len() - 1].distances.end
        ));
    }
    notes
}

/// Writes a coaster, or for glTF the whole park, in the format that `path` ends in.
pub fn export(
    park: &Park,
    coaster: usize,
    path: &Path,
    line: Option<Reference>,
    spacing: f64,
) -> Result<()> {
    let format = Format::of(path).with_context(|| {
        format!("{}: the name must end in .csv, .nl2elem or .glb", path.display())
    })?;
    let bytes = match format {
        Format::Glb => glb::write(park)?,
        _ => track_text(
            &park.coasters[coaster],
            format,
            line.unwrap_or(format.usual_line()),
            spacing,
        )?
        .into_bytes(),
    };
    write_atomically(path, &bytes)
}

fn track_text(coaster: &Coaster, format: Format, line: Reference, spacing: f64) -> Result<String> {
    let layout = coaster.layout();
    ensure!(
        layout.route().len() == coaster.track.piece_count(),
        "{:?} is in several parts, and this format holds one; join them first",
        coaster.name
    );
    // Rails are not as long as the heartline, so shares of the way are measured along the line itself.
    let on_line = |distance: f64| {
        if line == Reference::Rails { layout.rails(distance) } else { layout.frame(distance).pose }
    };
    let (start, steps) = (layout.extent().start, (layout.length() / 0.25).ceil());
    let distance = |step: f64| start + layout.length() * step / steps;
    let mut along = vec![0.0];
    (0..steps as usize).for_each(|step| {
        along.push(
            along[step]
                + on_line(distance(step as f64))
                    .position
                    .distance(on_line(distance(step as f64 + 1.0)).position),
        )
    });
    let length = along[along.len() - 1];
    let pose = |share: f64| {
        let step = along[1..along.len() - 1].partition_point(|&metres| metres <= share * length);
        on_line(distance(
            step as f64
                + (share * length - along[step]) / (along[step + 1] - along[step]).max(1e-9),
        ))
    };
    if format == Format::Element {
        return Ok(nl2elem::write(&coaster.name, length, spacing, pose));
    }
    let count = (length / spacing).ceil();
    let poses: Vec<Pose> = (0..count as usize + usize::from(!layout.is_closed()))
        .map(|row| pose(row as f64 / count))
        .collect();
    Ok(csv::write(&poses))
}
