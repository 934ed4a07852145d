//! Feeds the file readers, through to the ride analysis and the supports. `READER` is the ending
//! of the files: `ron`, `csv` or `nl2elem`. `scripts/fuzz` runs it.

#![no_main]
// The game has no library target, so its modules are compiled in, mostly unused.
#![allow(dead_code, unused_imports)]

#[path = "../src/formats/mod.rs"]
mod formats;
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

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ending = format!(".{}", std::env::var("READER").expect("READER is set"));
    let file = tempfile::NamedTempFile::with_suffix(ending).unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(park) = formats::Shelved::at(file.path().into()).read() else { return };

    let surveys = park.surveys();
    for (index, coaster) in park.coasters.iter().enumerate() {
        let site = park::Site::around(&surveys, index, &park.land);
        let figures = surveys[index].report(&site).statistics;
        assert!((figures.top_speed + figures.max_vertical_g + figures.nausea).is_finite());
        let layout = &surveys[index].layout;
        let structure = park::Structure::new(layout, &site, coaster.look.style, None);
        let model = scene::CoasterModel::new(layout, &structure.bays, coaster.look, None);
        assert!(model.outline().all(|point| point.is_finite()));
    }
});
