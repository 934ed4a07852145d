//! The terrain's heights and its cover in a park file: packed with zlib, and written in base64.

use std::io::Read;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use enum_map::{Enum, enum_len};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use super::checked::Recorded;
use crate::park::Terrain;
use crate::park::land::{Cover, GroundCover};

/// These make 96 characters of base64.
const BYTES_A_LINE: usize = 72;
const HEIGHT_COUNT: usize = Terrain::POINTS * Terrain::POINTS;

impl Recorded for Terrain {
    type Record = Vec<String>;

    fn record(&self) -> Vec<String> {
        let heights = self.centimetres();
        let residual = |index: usize| heights[index].wrapping_sub(predicted(heights, index));
        let bytes: Vec<u8> = (0..heights.len()).map(residual).flat_map(i16::to_le_bytes).collect();
        pack(&bytes)
    }

    fn check(lines: Vec<String>) -> Result<Self, String> {
        unpack_heights(&lines).map_err(|cause| format!("`terrain` is damaged: {cause}"))
    }
}

impl Recorded for GroundCover {
    type Record = Vec<String>;

    fn record(&self) -> Vec<String> {
        pack(&Vec::from_iter(self.points().iter().map(|cover| cover.into_usize() as u8)))
    }

    fn check(lines: Vec<String>) -> Result<Self, String> {
        unpack_cover(&lines).map_err(|cause| format!("`cover` is damaged: {cause}"))
    }
}

fn pack(bytes: &[u8]) -> Vec<String> {
    let mut packed = Vec::new();
    let mut packer = ZlibEncoder::new(bytes, Compression::default());
    packer.read_to_end(&mut packed).expect("packing in memory succeeds");
    packed.chunks(BYTES_A_LINE).map(|line| BASE64_STANDARD.encode(line)).collect()
}

/// One point too many shows that there are too many, however far the rest would swell.
fn unpack(lines: &[String], bytes_a_point: usize) -> Result<Vec<u8>> {
    let packed = BASE64_STANDARD.decode(lines.concat())?;
    let limit = (HEIGHT_COUNT + 1) * bytes_a_point;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&packed[..]).take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unpack_cover(lines: &[String]) -> Result<GroundCover> {
    let cover = |byte: u8| {
        let is_known = usize::from(byte) < enum_len::<Cover>();
        is_known
            .then(|| Cover::from_usize(byte.into()))
            .with_context(|| format!("there is no cover {byte}"))
    };
    let covers = unpack(lines, 1)?.into_iter().map(cover).collect::<Result<_>>()?;
    GroundCover::from_points(covers).context("it has the wrong number of points")
}

fn unpack_heights(lines: &[String]) -> Result<Terrain> {
    let bytes = unpack(lines, size_of::<i16>())?;

    let mut heights = Vec::with_capacity(HEIGHT_COUNT);
    for &residual in bytes.as_chunks().0 {
        let prediction = predicted(&heights, heights.len());
        heights.push(i16::from_le_bytes(residual).wrapping_add(prediction));
    }
    Terrain::from_centimetres(heights).context("it has the wrong number of heights")
}

/// What the neighbours before a height suggest that it is.
fn predicted(heights: &[i16], index: usize) -> i16 {
    let has_left = !index.is_multiple_of(Terrain::POINTS);
    let has_above = index >= Terrain::POINTS;
    let left = if has_left { heights[index - 1] } else { 0 };
    let above = if has_above { heights[index - Terrain::POINTS] } else { 0 };
    let above_left = if has_left && has_above { heights[index - Terrain::POINTS - 1] } else { 0 };
    left.wrapping_add(above).wrapping_sub(above_left)
}
