//! Generates every model and texture in `assets/`, and the records of the themes' pieces.
//! Run it with `cargo run --example models`.
//!
//! Models are in metres, with +Y up and -Z forward, and angles are in radians.

// The means of making a model.
mod glb;
mod kit;
mod level;
mod materials;
mod model;
mod records;
mod shape;
mod simplify;
mod track_rig;

// The models.
mod belt;
mod boat;
mod buildings;
mod canopy;
mod cars;
mod catwalk;
mod fittings;
mod furniture;
mod gate;
mod gull;
mod handles;
mod hardware;
mod nature;
mod paths;
mod patterns;
mod people;
mod props;
mod running_gear;
mod station;
mod tank;
mod themes;
mod track;
mod trees;
mod tunnels;
mod types;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::model::Model;
use crate::simplify::with_far_levels;

/// A file in `assets/`, and what it should hold.
struct Asset {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Asset {
    fn new(file_name: &str, model: Model) -> Self {
        Self::of_bytes(file_name, glb::encode(&model))
    }

    fn of_bytes(file_name: &str, bytes: Vec<u8>) -> Self {
        Self { path: Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(file_name), bytes }
    }
}

fn assets() -> Vec<Asset> {
    let mut assets = vec![
        Asset::new("tubular.glb", track::tubular()),
        Asset::new("box-spine.glb", track::box_spine()),
        Asset::new("wooden.glb", track::wooden()),
        Asset::new("hardware.glb", hardware::model()),
        Asset::new("track-of-types.glb", track::of_types()),
        Asset::new("stations.glb", types::stations()),
        Asset::new("fittings.glb", with_far_levels(fittings::model())),
        Asset::new("running-gear.glb", running_gear::model()),
        Asset::new("nature.glb", with_far_levels(nature::model())),
        Asset::new("furniture.glb", with_far_levels(furniture::model())),
        Asset::new("buildings.glb", with_far_levels(buildings::model())),
        Asset::new("people.glb", people::model()),
        Asset::new("people-afar.glb", people::afar()),
        Asset::new("boat.glb", with_far_levels(boat::model())),
        Asset::new("tank.glb", with_far_levels(tank::model())),
        Asset::new("belt.glb", belt::model()),
        Asset::new("gull.glb", with_far_levels(gull::model())),
        Asset::new("props.glb", with_far_levels(props::model())),
        Asset::new("handles.glb", handles::model()),
        Asset::new("tunnels.glb", tunnels::model()),
        Asset::new("paths.glb", with_far_levels(paths::model())),
    ];
    for (name, png) in patterns::all() {
        assets.push(Asset::of_bytes(&format!("{name}.png"), png));
    }
    for set in themes::all() {
        assets.push(Asset::new(&format!("{}-pieces.glb", set.theme), with_far_levels(set.model())));
        for (id, record) in set.records() {
            assets.push(Asset::of_bytes(&format!("scenery/{id}.ron"), record.into_bytes()));
        }
    }
    let cars =
        |design: types::TypeDesign| Asset::new(&format!("{}-cars.glb", design.id), design.cars());
    assets.extend(types::all().map(cars));
    assets
}

fn main() -> Result<()> {
    for Asset { path, bytes } in assets() {
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        println!("wrote {}", path.display());
    }
    Ok(())
}

#[test]
fn the_assets_are_what_the_generator_makes() {
    for Asset { path, bytes } in assets() {
        assert!(std::fs::read(&path).unwrap() == bytes, "{} is out of date", path.display());
    }
}
