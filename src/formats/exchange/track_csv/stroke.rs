//! Rows of x, y and z, with or without a header.

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

use super::fields::FieldSplitter;
use super::table::{DELIMITERS, NumberParser, lower_case_letters, parse_number};
use super::{MAX_LINE_BYTES, MAX_TITLE_LINES, numbered_lines};

const AXES: [&str; 3] = ["x", "y", "z"];
const NO_TABLE: &str = "expected rows of three numbers, or a header with x, y and z";

struct Shape {
    delimiter: u8,
    columns: [usize; 3],
    width: usize,
    has_header: bool,
}

pub fn read_stroke(text: &str) -> Result<Vec<DVec3>> {
    let mut splitter = FieldSplitter::default();
    let mut numbers = NumberParser::default();
    let mut shape: Option<Shape> = None;
    let mut points = Vec::new();
    for (line_number, line) in numbered_lines(text) {
        ensure!(
            line.len() <= MAX_LINE_BYTES,
            "line {line_number}: it is longer than {MAX_LINE_BYTES} bytes"
        );
        // Files that have been joined have their header again in the middle.
        if shape.is_none() || line.contains(['x', 'X']) {
            match Shape::starting_at(line, &mut splitter)? {
                Some(header) if header.has_header => {
                    shape = Some(header);
                    continue;
                }
                found => shape = shape.or(found),
            }
        }
        let Some(shape) = &shape else {
            ensure!(
                !is_mostly_numbers(line) && line_number <= MAX_TITLE_LINES,
                "line {line_number}: {NO_TABLE}"
            );
            continue;
        };
        let fields = splitter.split(line, shape.delimiter)?;
        let is_comment = line.starts_with('#') && !is_mostly_numbers(line);
        let is_units = points.is_empty() && !line.contains(char::is_numeric);
        if !fields.is_empty() && !is_comment && !is_units {
            points.push(
                shape
                    .point(&fields, &mut numbers)
                    .with_context(|| format!("line {line_number}"))?,
            );
        }
    }
    ensure!(shape.is_some(), NO_TABLE);
    Ok(points)
}

/// Such a line is a broken row, and no title or comment, even if it starts with `#N/A`.
fn is_mostly_numbers(line: &str) -> bool {
    let is_delimiter =
        |letter: char| u8::try_from(letter).is_ok_and(|byte| DELIMITERS.contains(&byte));
    let words = || line.split(is_delimiter).filter(|word| !word.is_empty());
    let numbers = words().filter(|word| word.contains(char::is_numeric)).count();
    numbers >= 2 && 2 * numbers >= words().count()
}

impl Shape {
    fn starting_at(line: &str, splitter: &mut FieldSplitter) -> Result<Option<Self>> {
        for delimiter in DELIMITERS {
            let fields = splitter.split(line, delimiter)?;
            let width = fields.len();
            let column = |axis| fields.iter().position(|field| names_axis(field, axis));
            if let [Some(x), Some(y), Some(z)] = AXES.map(column) {
                return Ok(Some(Self { delimiter, columns: [x, y, z], width, has_header: true }));
            }
            if width == AXES.len() && fields.iter().all(|field| parse_number(field).is_some()) {
                return Ok(Some(Self { delimiter, columns: [0, 1, 2], width, has_header: false }));
            }
        }
        Ok(None)
    }

    fn point(&self, fields: &[&str], numbers: &mut NumberParser) -> Result<DVec3> {
        if fields.len() > self.width {
            bail!("there are {} values where {} were expected", fields.len(), self.width);
        }
        numbers.parse_vector(fields, self.columns, AXES)
    }
}

/// As `x`, `X (m)` and `PosX` do.
fn names_axis(name: &str, axis: &str) -> bool {
    let letters = lower_case_letters(name);
    let bare = letters.strip_prefix("pos").unwrap_or(&letters);
    bare.strip_prefix(axis).is_some_and(|unit| ["", "m", "metres", "meters"].contains(&unit))
}
