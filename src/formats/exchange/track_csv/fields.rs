//! Splits a line into its fields.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

use anyhow::Result;
use csv::{Position, Reader, ReaderBuilder, StringRecord, Terminator};

/// Splits one line at a time, so that a stray quote spoils only its own line and errors can name it.
#[derive(Default)]
pub struct FieldSplitter {
    /// One for each delimiter. They are kept, since building one costs far more than a line does.
    readers: BTreeMap<u8, Reader<Cursor<String>>>,
    record: StringRecord,
}

impl FieldSplitter {
    /// A line's fields without their quotes and padding, and without empty ones at its end.
    pub fn split(&mut self, line: &str, delimiter: u8) -> Result<Vec<&str>> {
        let is_space_delimited = delimiter == b' ';
        let line = without_enclosing_quotes(line.trim_end());
        let line = if is_space_delimited { line.into() } else { without_space_before_quotes(line) };

        let reader = self.readers.entry(delimiter).or_insert_with(|| line_reader(delimiter));
        *reader.get_mut() = Cursor::new(line.into_owned());
        reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        reader.read_record(&mut self.record)?;

        let mut fields: Vec<&str> =
            self.record.iter().map(|field| field.trim().trim_matches('"').trim()).collect();
        if is_space_delimited {
            fields.retain(|field| !field.is_empty());
        }
        while fields.last() == Some(&"") {
            fields.pop();
        }
        Ok(fields)
    }
}

fn line_reader(delimiter: u8) -> Reader<Cursor<String>> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::default())
}

/// A spreadsheet that took a whole line for one cell saves it in quotes.
fn without_enclosing_quotes(line: &str) -> &str {
    match line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.contains('"') => inner,
        _ => line,
    }
}

/// A quote counts only as a field's first character, but people type `"0,5", "1,5"`.
fn without_space_before_quotes(line: &str) -> Cow<'_, str> {
    if !line.contains(" \"") {
        return line.into();
    }
    let parts: Vec<&str> = line.split('"').map(|part| part.trim_end_matches(' ')).collect();
    parts.join("\"").into()
}
