//! Splits a line into its fields.

use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

use anyhow::Result;
use csv::{Position, Reader, ReaderBuilder, StringRecord, Terminator};

/// Takes one line at a time, so that a stray quote spoils only its own line.
#[derive(Default)]
pub struct FieldSplitter {
    /// One for each delimiter. They are kept, since building one costs far more than a line does.
    readers: BTreeMap<u8, Reader<Cursor<String>>>,
    record: StringRecord,
}

impl FieldSplitter {
    /// A line's fields without their quotes and padding, and without empty ones at its end.
    pub fn split(&mut self, line: &str, delimiter: u8) -> Result<Vec<&str>> {
        let line = without_enclosing_quotes(line.trim_end());
        let line = without_padding_before_quotes(line, delimiter);

        let reader = self.readers.entry(delimiter).or_insert_with(|| line_reader(delimiter));
        *reader.get_mut() = Cursor::new(line);
        reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        reader.read_record(&mut self.record)?;

        let mut fields: Vec<&str> = self.record.iter().map(bare_value).collect();
        // A run of spaces is one delimiter.
        if delimiter == b' ' {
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

/// A spreadsheet that took a whole line for one cell saves it in quotes. A lone quote at the end
/// of a line is dropped too.
fn without_enclosing_quotes(line: &str) -> &str {
    let Some(before_last_quote) = line.strip_suffix('"') else { return line };
    match before_last_quote.strip_prefix('"') {
        Some(inner) if !inner.contains('"') => inner,
        _ if has_unpaired_quote(line) => before_last_quote,
        _ => line,
    }
}

/// A quote counts only as a field's first character, but people type `"0,5", "1,5"`.
fn without_padding_before_quotes(line: &str, delimiter: u8) -> String {
    let is_padding = |letter: char| letter.is_whitespace() && letter != char::from(delimiter);
    let parts: Vec<&str> = line.split('"').map(|part| part.trim_end_matches(is_padding)).collect();
    parts.join("\"")
}

/// A file that has been saved twice has its quotes doubled. An unpaired one may stand where a digit
/// did, so it stays, and the field is not taken for a number.
fn bare_value(field: &str) -> &str {
    let field = field.trim();
    if has_unpaired_quote(field) { field } else { field.trim_matches('"').trim() }
}

fn has_unpaired_quote(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}
