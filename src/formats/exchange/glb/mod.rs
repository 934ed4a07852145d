//! The whole park as binary glTF, laid out as `docs/exchange.md` says.

mod buffer;
mod coaster;
mod ground;
mod land;
mod material;
mod size;
mod surface;
mod writer;

use anyhow::Result;

use self::size::FileSize;
use self::writer::GlbWriter;
use crate::assets::Assets;
use crate::document::{CompiledPark, TrackModel};
use crate::park::Park;

const FINEST_LEVEL: usize = 0;
const MIDDLE_LEVEL: usize = 1;
/// Past this much track in the park, coasters are exported at their middle level of detail.
const MAX_FINEST_METRES: f64 = 5000.0;

/// The bytes of a `.glb` file with a root node for each coaster, and one for the land.
pub fn write(park: &Park) -> Result<Vec<u8>> {
    let assets = Assets::builtin();
    let layouts = Vec::from_iter(park.coasters.iter().map(|coaster| coaster.layout()));
    let track_metres: f64 = layouts.iter().map(|layout| layout.length()).sum();
    let level = if track_metres > MAX_FINEST_METRES { MIDDLE_LEVEL } else { FINEST_LEVEL };

    // The track is most of a large file, and is measured before anything slow is done.
    let mut size = FileSize::default();
    for (coaster, layout) in park.coasters.iter().zip(&layouts) {
        size.add_baked(assets, &TrackModel::new(assets, layout, coaster, None).assembly, level)?;
    }
    let park = CompiledPark::new(park.clone(), assets.clone());
    for (index, coaster) in park.coasters.iter().enumerate() {
        size.add_baked(assets, &coaster.supports_model.assembly, level)?;
        size.add_baked(assets, park.landscape.earthworks_model(index), level)?;
    }
    size.add_baked(assets, park.landscape.decks(), FINEST_LEVEL)?;

    let mut writer = GlbWriter::new(&park.assets);
    let mut roots = Vec::from_iter(
        (0..park.coasters.len())
            .map(|index| coaster::add_coaster(&mut writer, &park, index, level)),
    );
    roots.push(land::add_land(&mut writer, &park.landscape, &park.design.attractions));
    writer.finish(&park.design.name, roots)
}

/// `LapBars` for `lap_bars` or `lap bars`. People's Blender scenes and scripts find nodes by these names.
fn pascal_case(words: &str) -> String {
    let mut name = String::new();
    for word in words.split(['_', ' ']) {
        let mut letters = word.chars();
        if let Some(initial) = letters.next() {
            name.extend(initial.to_uppercase());
            name.extend(letters);
        }
    }
    name
}
