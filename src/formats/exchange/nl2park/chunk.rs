//! The big-endian chunks that a NoLimits 2 park is made of.

use anyhow::{Context, Result, anyhow, ensure};
use glam::DVec3;

use crate::math::Colour;

/// A tag and a length.
const HEADER_BYTES: usize = 8;

/// What is left to read of one chunk's body.
pub struct Chunk<'a> {
    pub tag: &'a [u8],
    rest: &'a [u8],
    /// Of `rest`, in the file.
    offset: usize,
}

impl<'a> Chunk<'a> {
    pub fn of_file(bytes: &'a [u8]) -> Self {
        Self { tag: b"file", rest: bytes, offset: 0 }
    }

    /// An error that names this place.
    pub fn fault(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("byte {}, in {}: {cause}", self.offset, self.tag.escape_ascii())
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let bytes = self.rest.split_off(..count).ok_or_else(|| self.fault("it is cut short"))?;
        self.offset += count;
        Ok(bytes)
    }

    pub fn skip(&mut self, count: usize) -> Result<()> {
        self.bytes(count).map(drop)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.bytes(N)?.try_into()?)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.byte()? != 0)
    }

    pub fn count(&mut self) -> Result<usize> {
        Ok(u32::from_be_bytes(self.array()?) as usize)
    }

    pub fn single(&mut self) -> Result<f32> {
        self.array().map(f32::from_be_bytes)
    }

    pub fn number(&mut self) -> Result<f64> {
        let number = f64::from_be_bytes(self.array()?);
        ensure!(number.is_finite(), self.fault("a number is not finite"));
        Ok(number)
    }

    pub fn point(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    pub fn colour(&mut self) -> Result<Colour> {
        let [red, green, blue] = self.array()?;
        Ok(Colour::hex(u32::from_be_bytes([0, red, green, blue])))
    }

    /// UTF-16, up to a zero.
    pub fn text(&mut self) -> Result<String> {
        let mut units = Vec::new();
        while let unit @ 1.. = u16::from_be_bytes(self.array()?) {
            units.push(unit);
        }
        Ok(String::from_utf16_lossy(&units))
    }

    /// The next of the chunks that fill the rest of this one.
    pub fn child(&mut self) -> Result<Option<Self>> {
        if self.rest.len() < HEADER_BYTES {
            return Ok(None);
        }
        let tag = self.bytes(4)?;
        let length = self.count()?;
        let offset = self.offset;
        let left = self.rest.len();
        let rest = self.bytes(length).ok().with_context(|| {
            self.fault(format!(
                "{} should have {length} bytes, and only {left} are left",
                tag.escape_ascii()
            ))
        })?;
        Ok(Some(Self { tag, rest, offset }))
    }
}
