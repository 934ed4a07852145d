//! Tells whether a file still holds what it did.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::{Crc, CrcReader};
use serde::{Deserialize, Serialize};

/// A CRC-32. A file's date would not do: copying changes it, and a quick edit may not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checksum(u32);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = Crc::new();
        crc.update(bytes);
        Self(crc.sum())
    }

    /// `None` unless it is a plain file that can be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        // A pipe can be read only once, and a device may never end.
        if !path.is_file() {
            return None;
        }
        let mut reader = CrcReader::new(File::open(path).ok()?);
        io::copy(&mut reader, &mut io::sink()).ok()?;
        Some(Self(reader.crc().sum()))
    }
}

impl std::fmt::LowerHex for Checksum {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:08x}", self.0)
    }
}
