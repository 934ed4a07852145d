//! Feeds the file readers, and compiles each park that they accept. `READER` is the ending of the
//! files: `ron`, `csv`, `nl2elem` or `nl2park`. `scripts/fuzz` runs it.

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

use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::document::CompiledPark;
use crate::formats::exchange::{self, ExchangeFormat, ImportOptions};
use crate::formats::park_file;
use crate::park::Park;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ending = std::env::var("READER").expect("READER is set");
    let file = tempfile::NamedTempFile::with_suffix(format!(".{ending}")).unwrap();
    std::fs::write(&file, bytes).unwrap();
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

/// A park, or track to import, by the ending of its name.
fn read(path: &Path) -> Result<Park> {
    if ExchangeFormat::can_import(path) {
        Ok(exchange::import(path, ImportOptions::default(), |_| {})?.park)
    } else {
        park_file::read(path, Catalog::builtin())
    }
}
