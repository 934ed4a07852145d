//! A coaster's objects: its track, supports, station and tunnels, and its trains with their laps.

use glam::{Affine3A, Vec3};
use gltf::json::{Index, Mesh, Node};

use super::FINEST_LEVEL;
use super::surface::Surface;
use super::writer::{GlbWriter, Motion};
use crate::catalog::Articulation;
use crate::document::{CompiledCoaster, CompiledPark};
use crate::scene::{Instance, TrainLook};

const KEYFRAMES_A_SECOND: f64 = 24.0;

/// `level` is the level of detail of what is baked.
pub fn add_coaster(
    writer: &mut GlbWriter,
    park: &CompiledPark,
    index: usize,
    level: usize,
) -> Index<Node> {
    let name = &park.design.coasters[index].name;
    let coaster = &park.coasters[index];
    let assemblies = [
        ("track", Some(&*coaster.track_model.assembly)),
        ("supports", Some(&*coaster.supports_model.assembly)),
        ("station", coaster.station.as_ref().map(|station| &*station.assembly)),
        ("tunnels", Some(park.landscape.earthworks_model(index))),
    ];
    let mut children = Vec::new();
    for (part, assembly) in assemblies {
        let surface = assembly.map(|assembly| Surface::of_assembly(writer.assets, assembly, level));
        children.extend(writer.add_object(&format!("{name} {part}"), &surface.unwrap_or_default()));
    }

    let meshes = CarMeshes::new(writer, name, coaster);
    let trains = coaster.config().trains.min(coaster.report.blocks.most_trains());
    for train in 0..trains {
        // Trains that follow one run at even times never meet.
        let head_start = coaster.report.statistics.duration * train as f64 / trains as f64;
        children.push(add_train(
            writer,
            &format!("{name} train {}", train + 1),
            coaster,
            &meshes,
            head_start,
        ));
    }
    writer.add_group(name, children)
}

/// What all of a coaster's cars share.
struct CarMeshes {
    first_chassis: Option<Index<Mesh>>,
    chassis: Option<Index<Mesh>>,
    body: Option<Index<Mesh>>,
}

impl CarMeshes {
    fn new(writer: &mut GlbWriter, name: &str, coaster: &CompiledCoaster) -> Self {
        let assets = writer.assets;
        let look = TrainLook::parked(&coaster.kind, 1, coaster.track_model.look.livery.train);
        let on_straight_rails = |ahead: f64| Affine3A::from_translation(Vec3::NEG_Z * ahead as f32);
        let mut mesh = |part: &str, add_parts: &dyn Fn(&mut Vec<Instance>)| {
            let mut parts = Vec::new();
            add_parts(&mut parts);
            let mut surface = Surface::default();
            surface.add_instances(assets, &parts, &[], FINEST_LEVEL);
            writer.add_mesh(&format!("{name} {part}"), &surface)
        };
        Self {
            first_chassis: mesh("first chassis", &|parts| {
                look.add_chassis(assets, true, on_straight_rails, parts)
            }),
            chassis: mesh("chassis", &|parts| {
                look.add_chassis(assets, false, on_straight_rails, parts)
            }),
            body: mesh("body", &|parts| look.add_body(assets, Affine3A::IDENTITY, parts)),
        }
    }
}

fn add_train(
    writer: &mut GlbWriter,
    name: &str,
    coaster: &CompiledCoaster,
    meshes: &CarMeshes,
    head_start: f64,
) -> Index<Node> {
    let CompiledCoaster { report, kind, .. } = coaster;
    let steps = (report.statistics.duration * KEYFRAMES_A_SECOND).ceil().max(1.0);
    let times = Vec::from_iter(
        (0..=steps as usize).map(|step| report.statistics.duration.max(0.1) * step as f64 / steps),
    );

    let mut motions = Vec::new();
    let mut cars = Vec::new();
    for (row, offset) in coaster.config().offsets().enumerate() {
        let on_rails = |time: &f64| {
            coaster
                .layout()
                .rails(report.looping(time + head_start) + offset)
                .affine()
                .as_affine3a()
        };
        let on_chassis = |time: &f64| {
            kind.rails_from_body(report.looping_angle(row, time + head_start)).as_affine3a()
        };
        let name = format!("{name} car {}", row + 1);
        let body =
            writer.add_node(&format!("{name} body"), meshes.body, on_chassis(&0.0), Vec::new());
        let chassis = if row == 0 { meshes.first_chassis } else { meshes.chassis };
        let car = writer.add_node(&name, chassis, on_rails(&0.0), vec![body]);
        motions.push(Motion { node: car, transforms: times.iter().map(on_rails).collect() });
        if !matches!(kind.articulation, Articulation::Rigid) {
            motions.push(Motion { node: body, transforms: times.iter().map(on_chassis).collect() });
        }
        cars.push(car);
    }
    let seconds = Vec::from_iter(times.iter().map(|&time| time as f32));
    writer.add_animation(&format!("{name} lap"), &seconds, &motions);
    writer.add_group(name, cars)
}
