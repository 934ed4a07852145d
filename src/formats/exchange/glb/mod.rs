//! The whole park as binary glTF. Track is baked as it is posed; everything else is instanced.

mod ground;
mod surface;
mod writer;

use anyhow::Result;

use self::ground::ground_surface;
use self::surface::Surface;
use self::writer::GlbWriter;
use crate::assets::Assets;
use crate::document::{Structure, SupportsModel, TrackModel};
use crate::math::Colour;
use crate::park::{Coaster, CoasterGeometry, Park, Site};
use crate::scene::{Instance, TrainLook, prop_instance};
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
    let assets = Assets::builtin();
    let geometries = park.geometries();
    let track_metres: f64 = geometries.iter().map(|geometry| geometry.layout.length()).sum();
    let level = if track_metres > MAX_FINEST_METRES { MIDDLE_LEVEL } else { FINEST_LEVEL };

    let mut writer = GlbWriter::new(assets);
    for (index, coaster) in park.coasters.iter().enumerate() {
        let site = Site::around(&geometries, index, &park.land);
        let group = coaster_group(assets, coaster, &geometries[index], &site, level);
        writer.add_group(&coaster.name, &group);
    }
    writer.add_group("Land", &land_group(assets, park));
    writer.finish(&park.name)
}

fn coaster_group(
    assets: &Assets,
    coaster: &Coaster,
    geometry: &CoasterGeometry,
    site: &Site,
    level: usize,
) -> Group {
    let look = &coaster.look;
    let structure = Structure::new(&geometry.layout, site, &look.style, None);
    let track = TrackModel::new(assets, &geometry.layout, look, None);
    let supports = SupportsModel::new(&structure, look.livery.supports, None);

    let mut surface = Surface::default();
    let mut instances = parked_train(assets, coaster, geometry);
    for cluster in track.assembly.clusters.iter().chain(&supports.assembly.clusters) {
        for instance in &cluster.instances {
            let bones = &cluster.bones[instance.first_bone as usize..];
            if bones.is_empty() {
                instances.push(*instance);
            } else {
                let baked = assets.bake(instance.mesh, level, instance.paints);
                surface.add_mesh(&baked.vertices, &baked.indices, bones);
            }
        }
    }
    Group { surface, instances }
}

/// The parts of one train, standing in the station.
fn parked_train(assets: &Assets, coaster: &Coaster, geometry: &CoasterGeometry) -> Vec<Instance> {
    let config = geometry.config;
    let stop_mark = RouteTable::new(&geometry.layout, config).stop_mark.unwrap_or(0.0);
    let rails = |row, ahead: f64| geometry.layout.rails(stop_mark + config.offset(row) + ahead);
    let train = TrainLook {
        model: &coaster.kind.car,
        cars: config.cars,
        paint: coaster.look.livery.train,
        restraints: 1.0,
    };
    let mut parts = Vec::new();
    train.add_parts(assets, rails, &mut parts);
    parts
}

fn land_group(assets: &Assets, park: &Park) -> Group {
    let terrain = &park.land.terrain;
    let mut instances = Vec::new();
    for prop in park.land.props.iter() {
        instances.push(prop_instance(assets, prop, terrain.height(prop.place)));
    }
    for attraction in &park.attractions {
        let home = attraction.home(terrain);
        // A craft that has no home of its own stands there itself.
        let model = attraction.craft.home_model.as_ref().unwrap_or(&attraction.craft.model);
        instances.push(Instance::at(assets.named(model), &home, Colour::hex(HOME_PAINT)));
    }
    Group { surface: ground_surface(&park.land), instances }
}
