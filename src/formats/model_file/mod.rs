//! A player's own `.glb` or `.gltf` file, read into a model that a park can hold.

mod packing;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::DVec3;

use super::Checksum;
use crate::assets::Assets;
use crate::park::land::OwnModel;

/// A model whose longest side is fewer metres than this was made in some other unit.
const SMALLEST_SIDE: f64 = 0.05;

pub fn is_one(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("glb") || ending.eq_ignore_ascii_case("gltf")
}

/// One that is too small to see or too large for a park is scaled by a power of ten.
pub fn read(path: &Path) -> Result<OwnModel> {
    let source = || path.display().to_string();
    let glb = packing::pack(path).with_context(source)?;
    let mut size = Assets::measure_scene(&glb).with_context(source)?.as_dvec3();
    while size.max_element() > *OwnModel::SIDES.end() {
        size /= 10.0;
    }
    while size.max_element() < SMALLEST_SIDE {
        size *= 10.0;
    }
    let size = ((size * 1e3).round() / 1e3).max(DVec3::splat(*OwnModel::SIDES.start()));
    let key = format!("{:x}{:x}", Checksum::of(&glb), glb.len());
    let name = path.file_stem().unwrap_or_default().display().to_string();
    Ok(OwnModel::new(&key, name, size, BASE64_STANDARD.encode(glb).into()))
}
