//! NoLimits 2's track CSV, as it and other tools and spreadsheets write it.

mod fields;
mod rounding;
mod table;

use anyhow::{Context, Result, ensure};

use glam::DVec3;

use self::fields::FieldSplitter;
use self::rounding::Precision;
use self::table::{DELIMITERS, RowParser, TableShape};
use super::LengthUnit;
use super::line::UNITS_ADVICE;
use crate::math::Pose;
use crate::shaping::tracing::LinePoint;

/// The header that NoLimits 2 writes.
const HEADER: [&str; 13] = [
    "No.", "PosX", "PosY", "PosZ", "FrontX", "FrontY", "FrontZ", "LeftX", "LeftY", "LeftZ", "UpX",
    "UpY", "UpZ",
];
const NO_TABLE: &str = "expected a header with PosX, PosY, PosZ and UpX, UpY, UpZ, or with X, Y, Z; or rows of 13 or 3 numbers";

const MAX_TITLE_LINES: usize = 49;
/// A line with more digits than this is a broken row.
const MAX_TITLE_DIGITS: usize = 23;
const MAX_LINE_BYTES: usize = 4096;
/// Points that are nearer than this are one point, repeated.
const MIN_STEP_METRES: f64 = 0.005;
/// Points that are farther apart than this say too little of what lies between them.
const MAX_STEP_METRES: f64 = 25.0;

/// A line is only said to turn back over steps that are this many times its rounding.
const ROUNDINGS_A_STEP: f64 = 3.0;

/// A point, and where in the file it stands.
struct Row {
    line_number: usize,
    point: LinePoint,
}

/// The file's points in metres, without any that repeat the one before. If it has no ups, they
/// are zero.
pub fn read(text: &str, units: Option<LengthUnit>) -> Result<Vec<LinePoint>> {
    let mut rows = read_rows(text, units)?;
    rows.dedup_by(|next, kept| next.point.position.distance(kept.point.position) < MIN_STEP_METRES);
    check_continuity(&rows)?;
    Ok(rows.into_iter().map(|row| row.point).collect())
}

/// The points as they are, since a hand may rest, jump and turn back.
pub fn read_stroke(text: &str) -> Result<Vec<DVec3>> {
    Ok(read_rows(text, None)?.into_iter().map(|row| row.point.position).collect())
}

fn read_rows(text: &str, units: Option<LengthUnit>) -> Result<Vec<Row>> {
    let mut splitter = FieldSplitter::default();
    let (first_row_line, shape) = find_table(text, &mut splitter)?;

    let mut parser = RowParser::new(shape);
    let mut rows = Vec::new();
    for (line_number, line) in numbered_lines(text).skip(first_row_line - 1) {
        ensure!(
            line.len() <= MAX_LINE_BYTES,
            "line {line_number}: it is longer than {MAX_LINE_BYTES} bytes"
        );
        let is_comment = line.starts_with('#') && !is_mostly_numbers(line);
        let is_units = rows.is_empty() && !line.contains(char::is_numeric);
        if is_comment || is_units || shape.is_repeated_header(line, &mut splitter)? {
            continue;
        }
        let fields = splitter.split(line, shape.delimiter)?;
        if fields.is_empty() {
            continue;
        }
        let point = parser.parse(&fields).with_context(|| format!("line {line_number}"))?;
        rows.push(Row { line_number, point });
    }

    let precision = Precision::of(rows.iter().map(|row| row.point.position));
    let metres_a_unit = units.or(shape.units()).map_or(1.0, LengthUnit::metres);
    for Row { point, .. } in &mut rows {
        point.rounding = precision.rounding(point.position) * metres_a_unit;
        point.position *= metres_a_unit;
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
    // Three numbers may be a title's date, so they start the table only if nothing better follows.
    let mut bare_points = None;
    for (line_number, line) in numbered_lines(text) {
        let is_short = line.len() <= MAX_LINE_BYTES;
        match if is_short { TableShape::starting_at(line, splitter)? } else { None } {
            Some(shape) if shape.has_header => return Ok((line_number + 1, shape)),
            Some(shape) if shape.has_ups() => return Ok((line_number, shape)),
            Some(_) if bare_points.is_some() => break,
            Some(shape) => bare_points = Some((line_number, shape)),
            None if is_title(line) && line_number <= MAX_TITLE_LINES => {}
            None => return bare_points.with_context(|| format!("line {line_number}: {NO_TABLE}")),
        }
    }
    bare_points.context(NO_TABLE)
}

fn is_title(line: &str) -> bool {
    let is_broken_row =
        is_mostly_numbers(line) || line.matches(char::is_numeric).count() > MAX_TITLE_DIGITS;
    let lower_case = line.to_lowercase();
    let has_word =
        |word| lower_case.split(|letter: char| !letter.is_alphabetic()).any(|each| each == word);
    let is_broken_header = lower_case.contains("posx") || has_word("x") && has_word("y");
    !is_broken_row && !is_broken_header
}

/// Such a line is a broken row, and no title or comment, even if it starts with `#N/A`.
fn is_mostly_numbers(line: &str) -> bool {
    let is_delimiter =
        |letter: char| u8::try_from(letter).is_ok_and(|byte| DELIMITERS.contains(&byte));
    let words = || line.split(is_delimiter).filter(|word| !word.is_empty());
    let numbers = words().filter_map(table::parse_number).count();
    numbers >= 2 && 3 * numbers >= 2 * words().count()
}

/// Refuses a line that jumps or turns back.
fn check_continuity(rows: &[Row]) -> Result<()> {
    let step = |from: &Row, to: &Row| to.point.position - from.point.position;
    for [before, row] in rows.array_windows() {
        ensure!(
            step(before, row).length() <= MAX_STEP_METRES,
            "line {}: the point is more than {MAX_STEP_METRES} m from the one before; {UNITS_ADVICE}",
            row.line_number
        );
    }
    let mut apart = Vec::from_iter(rows);
    apart.dedup_by(|next, kept| {
        step(kept, next).length() < ROUNDINGS_A_STEP * next.point.rounding.max_element()
    });
    for [first, second, third] in apart.array_windows() {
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
