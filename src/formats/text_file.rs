//! Reading versioned RON with errors that name the place, and writing files safely.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Lets an optional value be written without `Some(...)`.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    String::from_utf8(bytes).map_err(|error| {
        let good = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let line = good.matches('\n').count() + 1;
        let column = good.chars().rev().take_while(|&c| c != '\n').count() + 1;
        anyhow!("{}, line {line}, column {column}: this is not UTF-8 text", path.display())
    })
}

/// Parses the text of the file called `source`, whose `version` must be from 1 to `newest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, source: &str, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // The version is read alone first: a newer file's other fields may mean nothing here.
    if let Ok(Versioned { version }) = ron_options().from_str(text) {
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
