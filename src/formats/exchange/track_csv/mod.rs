//! NoLimits 2's track CSV, as it and other tools and spreadsheets write it.

mod fields;
mod stroke;
mod table;

use anyhow::{Context, Result, bail, ensure};

use self::fields::FieldSplitter;
pub use self::stroke::read_stroke;
use self::table::{RowParser, TableShape};
use super::LengthUnit;
use super::line::LinePoint;
use crate::math::Pose;

/// The header that NoLimits 2 writes.
const HEADER: [&str; 13] = [
    "No.", "PosX", "PosY", "PosZ", "FrontX", "FrontY", "FrontZ", "LeftX", "LeftY", "LeftZ", "UpX",
    "UpY", "UpZ",
];
const NO_TABLE: &str =
    "expected a header with PosX, PosY, PosZ, UpX, UpY and UpZ, or rows of 13 numbers";

const MAX_TITLE_LINES: usize = 49;
/// A line with more digits than this is a broken row.
const MAX_TITLE_DIGITS: usize = 23;
const MAX_LINE_BYTES: usize = 4096;
/// Points that are nearer than this are one point, repeated.
const MIN_STEP_METRES: f64 = 0.005;
/// Points that are farther apart than this say too little of what lies between them.
const MAX_STEP_METRES: f64 = 25.0;

/// A point, and where in the file it stands.
struct Row {
    line_number: usize,
    point: LinePoint,
}

/// The file's points in metres, without any that repeat the one before.
pub fn read(text: &str, units: Option<LengthUnit>) -> Result<Vec<LinePoint>> {
    let mut rows = read_rows(text, units)?;
    rows.dedup_by(|next, kept| next.point.position.distance(kept.point.position) < MIN_STEP_METRES);
    check_continuity(&rows)?;
    Ok(rows.into_iter().map(|row| row.point).collect())
}

fn read_rows(text: &str, units: Option<LengthUnit>) -> Result<Vec<Row>> {
    let mut splitter = FieldSplitter::default();
    let (first_row_line, shape) = find_table(text, &mut splitter)?;
    let metres_a_unit = units.or(shape.units()).map_or(1.0, LengthUnit::metres);
    let mut parser = RowParser::new(shape);
    let mut rows = Vec::new();
    for (line_number, line) in numbered_lines(text).skip(first_row_line - 1) {
        ensure!(
            line.len() <= MAX_LINE_BYTES,
            "line {line_number}: it is longer than {MAX_LINE_BYTES} bytes"
        );
        if line.starts_with('#') || shape.is_repeated_header(line, &mut splitter)? {
            continue;
        }
        let fields = splitter.split(line, shape.delimiter)?;
        if fields.is_empty() {
            continue;
        }
        let mut point = parser.parse(&fields).with_context(|| format!("line {line_number}"))?;
        point.position *= metres_a_unit;
        rows.push(Row { line_number, point });
    }
    Ok(rows)
}

/// Counts from 1. A file with no line feed has the old Macintosh's line endings.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(ending))
}

/// Passes over any title. Gives the number of the line that the rows start on, and their shape.
fn find_table(text: &str, splitter: &mut FieldSplitter) -> Result<(usize, TableShape)> {
    for (line_number, line) in numbered_lines(text) {
        if line.len() <= MAX_LINE_BYTES
            && let Some(shape) = TableShape::starting_at(line, splitter)?
        {
            let first_row_line = if shape.has_header { line_number + 1 } else { line_number };
            return Ok((first_row_line, shape));
        }
        ensure!(is_title(line) && line_number <= MAX_TITLE_LINES, "line {line_number}: {NO_TABLE}");
    }
    bail!(NO_TABLE)
}

fn is_title(line: &str) -> bool {
    let is_broken_row = line.chars().filter(char::is_ascii_digit).count() > MAX_TITLE_DIGITS;
    let is_broken_header = line.to_lowercase().contains("posx");
    !is_broken_row && !is_broken_header
}

/// Refuses a line that jumps or turns back.
fn check_continuity(rows: &[Row]) -> Result<()> {
    let step = |from: &Row, to: &Row| to.point.position - from.point.position;
    for [before, row] in rows.array_windows() {
        ensure!(
            step(before, row).length() <= MAX_STEP_METRES,
            "line {}: the point is more than {MAX_STEP_METRES} m from the one before; if the units are not metres, name them with --units",
            row.line_number
        );
    }
    for [first, second, third] in rows.array_windows() {
        ensure!(
            step(first, second).dot(step(second, third)) > 0.0,
            "line {}: the track turns back on itself",
            third.line_number
        );
    }
    Ok(())
}

/// A row for each pose, as NoLimits 2 writes them: with tabs, a quoted header and six decimals.
pub fn write(poses: &[Pose]) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b'\t')
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    writer.write_record(HEADER)?;
    for (row_number, pose) in (1_usize..).zip(poses) {
        writer.write_field(row_number.to_string())?;
        let left = -pose.right();
        let vectors = [pose.position, pose.forward, left, pose.up];
        let values = vectors.iter().flat_map(|vector| vector.to_array());
        writer.write_record(values.map(|value| format!("{value:.6}")))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
