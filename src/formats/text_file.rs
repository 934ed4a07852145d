//! Reading text and versioned RON with errors that name the place, and writing files safely.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

const BYTES_PER_MEGABYTE: u64 = 1 << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Lets an optional value be written without `Some(...)`.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The text of a file of at most `megabytes`, in UTF-8 or UTF-16, without its byte-order mark.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    decode(&read_bytes(path, megabytes)?, &path.display().to_string())
}

/// For a file of which only the numbers are kept, so that a title's accents do not matter.
pub fn read_lossily(path: &Path, megabytes: u64) -> Result<String> {
    let bytes = read_bytes(path, megabytes)?;
    let encoding = encoding_of(&bytes);
    let (text, _) = encoding.decode_without_bom_handling(whole_code_units(&bytes, encoding));
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).to_owned())
}

pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let source = path.display();
    read_at_most(path, megabytes * BYTES_PER_MEGABYTE)
        .with_context(|| format!("cannot read {source}"))?
        .with_context(|| format!("{source} is larger than the limit of {megabytes} MB"))
}

/// `None` if the file is longer than `max_bytes`.
fn read_at_most(path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > max_bytes {
        return Ok(None);
    }
    // A pipe or a device has no length to check first.
    let mut bytes = Vec::new();
    let length = file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= max_bytes).then_some(bytes))
}

pub fn decode(bytes: &[u8], source: &str) -> Result<String> {
    let encoding = encoding_of(bytes);
    let bytes = whole_code_units(bytes, encoding);
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Ok(text.trim_start_matches(BYTE_ORDER_MARK).to_owned()),
        None if encoding == UTF_8 => Err(invalid_utf8_error(bytes, source)),
        None => bail!("{source} is damaged UTF-16 text"),
    }
}

/// A line ending that another tool has appended leaves UTF-16 with half a code unit.
fn whole_code_units<'a>(bytes: &'a [u8], encoding: &Encoding) -> &'a [u8] {
    let spare_bytes = if encoding == UTF_8 { 0 } else { bytes.len() % 2 };
    &bytes[..bytes.len() - spare_bytes]
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // In UTF-16, one of the two bytes of a Latin letter is zero.
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

fn invalid_utf8_error(bytes: &[u8], source: &str) -> anyhow::Error {
    let valid_bytes = &bytes[..Encoding::utf8_valid_up_to(bytes)];
    let (valid_text, _) = UTF_8.decode_without_bom_handling(valid_bytes);
    let line = valid_text.matches('\n').count() + 1;
    let last_line = valid_text.rsplit('\n').next().unwrap_or_default();
    let column = last_line.chars().count() + 1;
    anyhow!("{source}, line {line}, column {column}: this is not UTF-8 text")
}

/// The `version` field of some RON, whatever its other fields are.
pub fn version_of(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let versioned: Versioned = ron_options().from_str(text).ok()?;
    Some(versioned.version)
}

/// Parses the text of the file called `source`, whose `version` must be from 1 to `newest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, source: &str, newest: u32) -> Result<T> {
    checked_version(text, source, newest)?;
    parse_ron(text, source)
}

/// The version is read alone first: a newer file's other fields may mean nothing here. It is
/// `None` if the text is too damaged to say.
pub fn checked_version(text: &str, source: &str, newest: u32) -> Result<Option<u32>> {
    let Some(version) = version_of(text.trim_start_matches(BYTE_ORDER_MARK)) else {
        return Ok(None);
    };
    ensure!(
        version <= newest,
        "{source} is format version {version}, from a newer Airtime; \
             this one reads up to version {newest}"
    );
    ensure!(version > 0, "{source}: there is no format version 0");
    Ok(Some(version))
}

pub fn parse_ron<T: DeserializeOwned>(text: &str, source: &str) -> Result<T> {
    ron_options().from_str(text.trim_start_matches(BYTE_ORDER_MARK)).map_err(|error| {
        let place = error.span.start;
        anyhow!("{source}, line {}, column {}: {}", place.line, place.col, error.code)
    })
}

/// Replaces a file in one step, so that a failure or a crash leaves the old one whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    write_beside_then_rename(path, contents)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A rename would replace a read-only file, so that is looked for first.
pub fn ensure_writable(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

fn write_beside_then_rename(path: &Path, contents: &[u8]) -> io::Result<()> {
    ensure_writable(path)?;
    // Follow a link, so that it is the linked file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        if !old.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, byte_order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(byte_order).collect()
    }

    #[test]
    fn utf16_is_read_in_either_byte_order_with_or_without_a_mark() {
        for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
            for text in ["Café", "\u{feff}Café"] {
                assert_eq!(decode(&utf16(text, byte_order), "a.csv").unwrap(), "Café");
            }
        }
    }

    #[test]
    fn a_spare_byte_after_utf16_is_ignored() {
        let mut bytes = utf16("Café", u16::to_le_bytes);
        bytes.push(b'\n');
        assert_eq!(decode(&bytes, "a.csv").unwrap(), "Café");
    }

    #[test]
    fn half_a_surrogate_pair_is_refused() {
        let error = decode(b"a\0\x00\xd8b\0", "a.csv").unwrap_err();
        assert_eq!(error.to_string(), "a.csv is damaged UTF-16 text");
    }

    #[test]
    fn a_byte_that_is_not_utf8_is_refused_with_its_line_and_column() {
        let error = decode(b"one\nCaf\xe9", "a.csv").unwrap_err();
        assert_eq!(error.to_string(), "a.csv, line 2, column 4: this is not UTF-8 text");
    }
}
