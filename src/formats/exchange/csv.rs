//! NoLimits 2's track CSV, as it and other tools and spreadsheets write it.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::math::Pose;
use crate::shaping::tracing::Mark;

const HEADER: [&str; 13] = [
    "No.", "PosX", "PosY", "PosZ", "FrontX", "FrontY", "FrontZ", "LeftX", "LeftY", "LeftZ", "UpX",
    "UpY", "UpZ",
];
/// Where in the usual header the columns that are read stand.
const WANTED: [usize; 6] = [1, 2, 3, 10, 11, 12];
const DELIMITERS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// Lines of title that may stand above the table, and the longest that any line may be.
const LONGEST_TITLE: usize = 50;
const LONGEST_LINE: usize = 4096;
const NO_TABLE: &str =
    "expected a header with PosX, PosY, PosZ, UpX, UpY and UpZ, or rows of 13 numbers";

/// A line's fields without their quotes, and without empty ones at its end.
fn split(line: &str, delimiter: char) -> Vec<&str> {
    let line = line.trim_end();
    let whole = line
        .strip_prefix('"')
        .and_then(|line| line.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'));
    let mut quoted = false;
    let is_boundary = |letter: char| {
        quoted ^= letter == '"';
        letter == delimiter && !quoted
    };
    let fields =
        whole.unwrap_or(line).split(is_boundary).map(|field| field.trim().trim_matches('"').trim());
    let mut fields: Vec<&str> =
        fields.filter(|field| delimiter != ' ' || !field.is_empty()).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn number(field: &str) -> Option<f64> {
    field
        .parse()
        .ok()
        .or_else(|| field.replace(',', ".").replace('\u{2212}', "-").parse().ok())
        .filter(|value: &f64| value.is_finite())
}

struct Table {
    delimiter: char,
    /// Of the position and the up vector, and of the row's number.
    columns: [usize; 6],
    counter: Option<usize>,
    width: usize,
    has_header: bool,
}

impl Table {
    /// The table that this line starts, as its header or as its first row.
    fn starting_at(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let fields = split(line, delimiter);
            let letters = |text: &str| {
                text.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "")
            };
            let find = |column: usize| {
                fields.iter().position(|field| letters(field) == letters(HEADER[column]))
            };
            let table = |columns, counter, has_header| Self {
                delimiter,
                columns,
                counter,
                width: fields.len(),
                has_header,
            };
            match (
                WANTED.map(find),
                fields.iter().all(|field| number(field).is_some()),
                fields.len(),
            ) {
                (found, ..) if found.iter().all(Option::is_some) => {
                    Some(table(found.map(Option::unwrap_or_default), find(0), true))
                }
                (_, true, 13) => Some(table(WANTED, Some(0), false)),
                (_, true, 12) => Some(table(WANTED.map(|column| column - 1), None, false)),
                _ => None,
            }
        })
    }

    fn mark(&self, fields: &[&str], decimal_mark: &mut Option<char>) -> Result<Mark> {
        ensure!(
            (self.width / 2..=self.width).contains(&fields.len()),
            "there are {} values where {} were expected{}",
            fields.len(),
            self.width,
            if self.delimiter == ',' && fields.len() > self.width {
                "; with decimal commas, separate them by semicolons or tabs"
            } else {
                ""
            }
        );
        let mut values = [0.0; 6];
        for ((value, column), name) in values.iter_mut().zip(self.columns).zip(WANTED) {
            let field = fields.get(column).copied().unwrap_or_default();
            *value = number(field).with_context(|| {
                format!("{} is {field:?}, which is not a finite number", HEADER[name])
            })?;
            if let Some(mark) = field.chars().find(|letter| matches!(letter, '.' | ',')) {
                ensure!(
                    *decimal_mark.get_or_insert(mark) == mark,
                    "{field:?} is ambiguous, since the file has both decimal points and decimal commas"
                );
            }
        }
        let [place, up] = [0, 3].map(|first| DVec3::from_slice(&values[first..]));
        ensure!((up.length() - 1.0).abs() < 0.05, "the up vector {up} is not of length 1");
        Ok([place, up.normalize()])
    }
}

/// A line that is full of digits is a broken row, and one that names a column a broken header.
fn is_title(line: &str) -> bool {
    line.chars().filter(char::is_ascii_digit).count() < 24 && !line.to_lowercase().contains("posx")
}

/// Each point, with its line's number.
pub fn read(text: &str) -> Result<Vec<(usize, Mark)>> {
    let mut lines = (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' })).peekable();
    let table = loop {
        let &(number, line) = lines.peek().context(NO_TABLE)?;
        let table = (line.len() <= LONGEST_LINE).then(|| Table::starting_at(line)).flatten();
        lines.next_if(|_| table.as_ref().is_none_or(|table| table.has_header));
        match table {
            Some(table) => break table,
            None => ensure!(is_title(line) && number < LONGEST_TITLE, "line {number}: {NO_TABLE}"),
        }
    };
    let (mut marks, mut decimal_mark, mut counted) = (Vec::new(), None, f64::MIN);
    for (at, line) in lines {
        ensure!(line.len() <= LONGEST_LINE, "line {at}: it is longer than {LONGEST_LINE} bytes");
        let fields = split(line, table.delimiter);
        let repeats_header = line.contains(['x', 'X'])
            && Table::starting_at(line).is_some_and(|again| again.columns == table.columns);
        if fields.is_empty() || repeats_header || line.starts_with('#') {
            continue;
        }
        marks.push((
            at,
            table.mark(&fields, &mut decimal_mark).with_context(|| format!("line {at}"))?,
        ));
        let count = table
            .counter
            .and_then(|column| number(&fields.get(column)?.replace([',', '\u{a0}'], "")))
            .unwrap_or(counted);
        ensure!(
            count >= std::mem::replace(&mut counted, count),
            "line {at}: the rows are out of order; sort them by their No."
        );
    }
    Ok(marks)
}

pub fn write(poses: &[Pose]) -> String {
    let mut text = HEADER.map(|name| format!("\"{name}\"")).join("\t");
    for (number, pose) in (1..).zip(poses) {
        let values = [pose.position, pose.forward, -pose.right(), pose.up]
            .into_iter()
            .flat_map(|vector| vector.to_array());
        // Writing to a string cannot fail.
        let _ = write!(
            text,
            "\n{number}{}",
            values.map(|value| format!("\t{value:.6}")).collect::<String>()
        );
    }
    text + "\n"
}
