//! A small table of where each of a coaster's sections starts and ends.

use anyhow::Result;

use crate::track::{Layout, Section};

const HEADER: [&str; 8] = [
    "Section",
    "FromRow",
    "ToRow",
    "From [m]",
    "To [m]",
    "Speed [m/s]",
    "Acceleration [g]",
    "BothWays",
];

/// `metres_at` gives the metres along the exported line at a distance on the route. Its rows are
/// `step` metres apart, and are counted from 1 to `rows`.
pub fn write(
    layout: &Layout,
    metres_at: impl Fn(f64) -> f64,
    step: f64,
    rows: usize,
) -> Result<String> {
    let track = layout.track();
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    writer.write_record(HEADER)?;
    for legs in layout.route().chunk_by(|a, b| track.section(a.piece) == track.section(b.piece)) {
        let section = track.section(legs[0].piece).unwrap_or(Section::Plain);
        let from = metres_at(legs[0].distances.start);
        let to = metres_at(legs[legs.len() - 1].distances.end);
        let row = |metres: f64| ((metres / step).round() as usize + 1).min(rows).to_string();
        let figure =
            |value: Option<f64>| value.map(|value| format!("{value:.2}")).unwrap_or_default();
        writer.write_record([
            name(section).into(),
            row(from),
            row(to),
            figure(Some(from)),
            figure(Some(to)),
            figure(section.speed()),
            figure(section.acceleration()),
            if section.fires_both_ways() { "yes" } else { "" }.into(),
        ])?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn name(section: Section) -> &'static str {
    match section {
        Section::Plain => "track",
        Section::Station { .. } => "station",
        Section::Lift { .. } => "lift",
        Section::Launch { .. } => "launch",
        Section::Brake { .. } => "brake",
        Section::Block { .. } => "block",
        Section::Tyres { .. } => "tyres",
    }
}
