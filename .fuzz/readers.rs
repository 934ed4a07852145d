//! Feeds the file readers, and compiles each park that they accept. `READER` is the ending of the
//! files, as in `seeds/`. `scripts/fuzz` runs it.

#![no_main]
// The game has no library target, so its modules are compiled in, mostly unused.
#![allow(dead_code, unused_imports)]

#[path = "../src/assets/mod.rs"]
mod assets;
// It embeds the `assets` folder beside the manifest, which here is a link to the game's.
#[path = "../src/catalog/mod.rs"]
mod catalog;
#[path = "../src/document/mod.rs"]
mod document;
#[path = "../src/formats/mod.rs"]
mod formats;
#[path = "../src/id.rs"]
mod id;
#[path = "../src/math/mod.rs"]
mod math;
#[path = "../src/park/mod.rs"]
mod park;
#[path = "../src/scene/mod.rs"]
mod scene;
#[path = "../src/shaping/mod.rs"]
mod shaping;
#[path = "../src/track/mod.rs"]
mod track;
#[path = "../src/train/mod.rs"]
mod train;
#[path = "../src/worker.rs"]
mod worker;

use std::path::Path;

use anyhow::Result;
use glam::DVec2;

use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::document::CompiledPark;
use crate::formats::exchange::{self, ExchangeFormat, ImportOptions};
use crate::formats::{Blueprint, Settings, model_file, park_file};
use crate::park::Park;
use crate::park::land::{OwnModel, Prop};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ending = std::env::var("READER").expect("READER is set");
    let file = tempfile::NamedTempFile::with_suffix(format!(".{ending}")).unwrap();
    std::fs::write(&file, bytes).unwrap();
    if ending == "settings" {
        _ = Settings::read(file.path());
        return;
    }
    let Ok(park) = read(file.path()) else { return };

    let compiled = CompiledPark::new(park, Assets::builtin().clone());
    for coaster in &compiled.coasters {
        let figures = &coaster.report.statistics;
        assert!(figures.top_speed.is_finite());
        assert!(figures.max_vertical_g.is_finite());
        assert!(figures.rated.nausea().score().is_finite());
        assert!(coaster.track_model.outline().all(|point| point.is_finite()));
    }
});

/// A park that holds what is in a file of any kind.
fn read(path: &Path) -> Result<Park> {
    if ExchangeFormat::can_import(path) {
        Ok(exchange::import(path, ImportOptions::default(), |_| {})?.park)
    } else if model_file::is_one(path) {
        let model = model_file::read(path)?;
        Ok(with_scenery(vec![Prop::new(model.kind.clone(), DVec2::ZERO, 0.0, 1.0)], vec![model]))
    } else if Blueprint::is_one(path) {
        Ok(match Blueprint::read(path, Catalog::builtin())? {
            Blueprint::Coaster(coaster) | Blueprint::Stretch(coaster) => {
                Park::of("", vec![coaster], Default::default())
            }
            Blueprint::Scenery(group) => with_scenery(group.props, group.models),
        })
    } else {
        park_file::read(path, Catalog::builtin())
    }
}

fn with_scenery(props: Vec<Prop>, models: Vec<OwnModel>) -> Park {
    let mut park = Park::new("");
    park.land.scenery = props.into_iter().collect();
    park.land.models = models.into();
    park
}
