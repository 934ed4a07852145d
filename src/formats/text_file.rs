//! Reading versioned RON with errors that name the place, and writing files safely.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Lets an optional value be written without `Some(...)`.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The text of a file of at most `megabytes`, in UTF-8 or UTF-16, without its byte-order mark.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let (most, mut bytes) = (megabytes << 20, Vec::new());
    let mut read = || {
        let file = std::fs::File::open(path)?;
        // A pipe or a device has no length to check first.
        Ok::<_, std::io::Error>(
            file.metadata()?.len() <= most
                && file.take(most + 1).read_to_end(&mut bytes)? as u64 <= most,
        )
    };
    ensure!(
        read().with_context(|| format!("cannot read {}", path.display()))?,
        "{} is larger than the limit of {megabytes} MB",
        path.display()
    );
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ => return Ok(utf8(bytes, path)?.trim_start_matches('\u{feff}').into()),
    };
    let text = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
        .collect::<Result<String, _>>();
    Ok(text
        .with_context(|| format!("{} is damaged UTF-16 text", path.display()))?
        .trim_start_matches('\u{feff}')
        .into())
}

fn utf8(bytes: Vec<u8>, path: &Path) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let good = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let line = good.matches('\n').count() + 1;
        let column = good.chars().rev().take_while(|&c| c != '\n').count() + 1;
        anyhow!("{}, line {line}, column {column}: this is not UTF-8 text", path.display())
    })
}

pub fn version_of(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    ron_options().from_str(text).ok().map(|Versioned { version }| version)
}

/// Parses the text of the file called `source`, whose `version` must be from 1 to `newest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, source: &str, newest: u32) -> Result<T> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // The version is read alone first: a newer file's other fields may mean nothing here.
    if let Some(version) = version_of(text) {
        ensure!(
            version <= newest,
            "{source} is format version {version}, from a newer Airtime; this one reads up to version {newest}"
        );
        ensure!(version > 0, "{source}: there is no format version 0");
    }
    ron_options().from_str(text).map_err(|error| {
        let place = error.span.start;
        anyhow!("{source}, line {}, column {}: {}", place.line, place.col, error.code)
    })
}

/// Replaces a file in one step, so that a failure or a crash leaves the old one whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // Follow a link, so that it is the linked file that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let mut file =
            tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        if let Ok(old) = path.metadata() {
            if !old.is_file() {
                return Err(std::io::Error::other("it is not a plain file"));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
