//! The whole park as binary glTF. Track is baked as it is posed; everything else is instanced.

mod ground;
mod size;
mod surface;
mod writer;

use anyhow::Result;

use self::ground::ground_surface;
use self::size::FileSize;
use self::surface::Surface;
use self::writer::GlbWriter;
use crate::assets::Assets;
use crate::document::{OwnModels, StationModel, Structure, SupportsModel, TrackModel};
use crate::math::Colour;
use crate::park::{Coaster, CoasterGeometry, Park, Site};
use crate::scene::{Instance, TrainLook, add_prop};
use crate::train::RouteTable;

const FINEST_LEVEL: usize = 0;
const MIDDLE_LEVEL: usize = 1;
/// Past this much track in the park, it is exported at its middle level of detail.
const MAX_FINEST_METRES: f64 = 5000.0;
/// The paint of a craft's home, in sRGB.
const HOME_PAINT: u32 = 0xe8452f;

/// A root node of the file: a surface of its own, and a child for each instance of a rigid mesh.
struct Group {
    surface: Surface,
    instances: Vec<Instance>,
}

/// The bytes of a `.glb` file with a root node for each coaster, and one for the land.
pub fn write(park: &Park) -> Result<Vec<u8>> {
    let assets = &OwnModels::default().edited(&park.land.models).assets;
    let geometries = park.geometries();
    let track_metres: f64 = geometries.iter().map(|geometry| geometry.layout.length()).sum();
    let level = if track_metres > MAX_FINEST_METRES { MIDDLE_LEVEL } else { FINEST_LEVEL };

    // The size is worked out before anything is baked, and the track's, which is most, first.
    let mut size = FileSize::default();
    let mut tracks = Vec::new();
    for (coaster, geometry) in park.coasters.iter().zip(&geometries) {
        let track = TrackModel::new(assets, &geometry.layout, coaster, None);
        size.add_skinned(assets, &track.assembly, level)?;
        tracks.push(track);
    }
    let mut rigid_parts = Vec::new();
    for (index, site) in Site::of_each(&geometries, &park.land).iter().enumerate() {
        let parts = rigid_parts_of(assets, &park.coasters[index], &geometries[index], site);
        size.add_nodes(parts.len())?;
        rigid_parts.push(parts);
    }
    let land = land_group(assets, park);
    size.add_nodes(land.instances.len())?;

    let mut writer = GlbWriter::new(assets);
    for (index, instances) in rigid_parts.into_iter().enumerate() {
        let surface = baked_track(assets, &tracks[index], level);
        writer.add_group(&park.coasters[index].name, &Group { surface, instances });
    }
    writer.add_group("Land", &land);
    writer.finish(&park.name)
}

fn baked_track(assets: &Assets, track: &TrackModel, level: usize) -> Surface {
    let mut surface = Surface::default();
    for cluster in &track.assembly.clusters {
        for instance in &cluster.instances {
            let bones = &cluster.bones[instance.first_bone as usize..];
            let baked = assets.bake(instance.mesh, level, instance.paints);
            surface.add_mesh(&baked.vertices, &baked.indices, bones);
        }
    }
    surface
}

/// Its train, its supports and its station's fittings.
fn rigid_parts_of(
    assets: &Assets,
    coaster: &Coaster,
    geometry: &CoasterGeometry,
    site: &Site,
) -> Vec<Instance> {
    let structure = Structure::new(&geometry.layout, site, coaster, None);
    let supports = SupportsModel::new(&structure, coaster.look.livery.supports, None);
    let line = RouteTable::new(&geometry.layout, geometry.config);
    let station = StationModel::new(coaster, &geometry.layout, &line, site, None);
    let mut parts = parked_train(assets, coaster, geometry, line.stop_mark.unwrap_or(0.0));
    for assembly in station.iter().map(|station| &station.assembly).chain([&supports.assembly]) {
        parts.extend(assembly.clusters.iter().flat_map(|cluster| &cluster.instances));
    }
    parts
}

/// The parts of one train, standing in the station.
fn parked_train(
    assets: &Assets,
    coaster: &Coaster,
    geometry: &CoasterGeometry,
    stop_mark: f64,
) -> Vec<Instance> {
    let config = geometry.config;
    let rails = |row, ahead: f64| geometry.layout.rails(stop_mark + config.offset(row) + ahead);
    let paint = coaster.look.livery.train;
    let train = TrainLook::parked(&coaster.kind, config.cars, paint);
    let mut parts = Vec::new();
    train.add_parts(assets, rails, &mut parts);
    parts
}

fn land_group(assets: &Assets, park: &Park) -> Group {
    let terrain = &park.land.terrain;
    let mut instances = Vec::new();
    for prop in park.land.scenery.iter() {
        add_prop(assets, prop, terrain, &mut instances);
    }
    for attraction in &park.attractions {
        let home = attraction.home(terrain);
        // A craft that has no home of its own stands there itself.
        let model = attraction.craft.home_model.as_ref().unwrap_or(&attraction.craft.model);
        instances.push(Instance::at(assets.named(model), &home, Colour::hex(HOME_PAINT)));
    }
    Group { surface: ground_surface(&park.land), instances }
}
