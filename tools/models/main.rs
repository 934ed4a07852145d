//! Generates every model in `assets/`. Run it with `cargo run --example models`.
//!
//! Models are in metres, with +Y up and -Z forward.

mod boat;
mod buildings;
mod coarse;
mod furniture;
mod glb;
mod gull;
mod handles;
mod hardware;
mod materials;
mod nature;
mod props;
mod rig;
mod shape;
mod tank;
mod track;
mod train;
mod visitor;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::coarse::with_far_levels;

fn files() -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let models = [
        ("tubular.glb", track::tubular()),
        ("box-spine.glb", track::box_spine()),
        ("wooden.glb", track::wooden()),
        ("hardware.glb", hardware::model()),
        ("train.glb", with_far_levels(train::model())),
        ("nature.glb", with_far_levels(nature::model())),
        ("furniture.glb", with_far_levels(furniture::model())),
        ("buildings.glb", with_far_levels(buildings::model())),
        ("visitor.glb", visitor::model()),
        ("boat.glb", with_far_levels(boat::model())),
        ("tank.glb", with_far_levels(tank::model())),
        ("belt.glb", tank::belt()),
        ("gull.glb", gull::model()),
        ("props.glb", with_far_levels(props::model())),
        ("handles.glb", handles::model()),
    ];
    models.into_iter().map(move |(name, model)| (assets.join(name), glb::encode(&model)))
}

fn main() -> Result<()> {
    for (path, bytes) in files() {
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        println!("wrote {}", path.display());
    }
    Ok(())
}

#[test]
fn the_assets_are_what_the_generator_makes() {
    for (path, bytes) in files() {
        assert!(std::fs::read(&path).unwrap() == bytes, "{} is out of date", path.display());
    }
}
