use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::*;
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::formats::examples::example;
use crate::park::Park;
use crate::park::land::{Brush, Prop};
use crate::scene::Scene;
use crate::worker::Wait;

fn open(name: &str) -> Document {
    Document::new(Arc::new(CompiledPark::new(example(name), Assets::default())))
}

fn edit(document: &mut Document, change: impl FnOnce(&mut Park)) {
    document.edit(change).unwrap();
    document.collect(Wait::Yes);
}

/// All that is drawn of a park, and its warnings.
#[derive(PartialEq)]
struct Appearance {
    ground: Vec<Vec<u8>>,
    ground_map: Vec<Vec<u8>>,
    instances: String,
    warnings: String,
}

impl Appearance {
    fn of(park: &CompiledPark) -> Self {
        let mut scene = Scene::default();
        park.landscape.add_to(&mut scene);
        for coaster in &park.coasters {
            scene.add_untinted(&coaster.track_model.assembly);
            scene.add_untinted(&coaster.supports_model.assembly);
        }
        let instances: Vec<_> =
            scene.assemblies.iter().flat_map(|shown| shown.assembly.instances()).collect();
        let warnings: Vec<_> = park.coasters.iter().map(|each| &each.report.warnings).collect();
        Self {
            ground: scene
                .ground
                .iter()
                .map(|tile| bytemuck::cast_slice(&tile.vertices).to_vec())
                .collect(),
            ground_map: scene
                .ground_maps
                .values()
                .flat_map(|layer| layer.iter())
                .map(|tile| tile.pixels.clone())
                .collect(),
            instances: format!("{instances:?}"),
            warnings: format!("{warnings:?}"),
        }
    }
}

#[test]
fn after_edits_to_land_and_track_it_is_as_if_opened_afresh() {
    let mut document = open("Lakeside Park");
    let under_track = document.design().coasters[1].track.joints()[9].pose.position.xz();
    let brush = |park: &mut Park, brush, place| {
        park.land.terrain = park.land.terrain.brushed(brush, place, 30.0, 2.0, 0.0);
    };
    let gate = Prop::new(Catalog::builtin().scenery.stock("gate"), under_track + 9.0, 0.0, 3.0);
    let edits: [&dyn Fn(&mut Park); 6] = [
        &|park| brush(park, Brush::Raise, under_track),
        &|park| brush(park, Brush::Lower, DVec2::X * 318.0),
        &|park| park.land.scenery.add(gate.clone()),
        &|park| park.land.clear(DVec2::ZERO, 60.0),
        &|park| park.coasters[0].track = park.coasters[0].track.without(&(5..8)).unwrap(),
        &|park| drop(park.coasters.remove(1)),
    ];
    for (index, change) in edits.into_iter().enumerate() {
        edit(&mut document, change);
        let afresh = CompiledPark::new(document.design().clone(), Assets::default());
        assert!(Appearance::of(document.compiled()) == Appearance::of(&afresh), "edit {index}");
    }
}

#[test]
fn a_coaster_is_still_found_by_its_id_after_one_before_it_is_deleted() {
    let mut document = open("Lakeside Park");
    let last = document.design().coasters[2].clone();
    edit(&mut document, |park| drop(park.coasters.remove(0)));
    assert_eq!(*document.compiled().coaster(last.id).unwrap().track(), last.track);
}

#[test]
fn edits_made_while_the_worker_is_busy_are_in_the_design_at_once_and_shown_later() {
    let mut document = open("Meadow Run");
    let gate = document.worker().hold_up();
    document.edit(|park| park.coasters[0].trains.cars = 2).unwrap();
    document.edit(|park| park.coasters[0].trains.cars = 3).unwrap();
    assert_eq!(document.design().coasters[0].trains.cars, 3);
    assert!(!document.collect(Wait::No));

    drop(gate);
    while document.collect(Wait::Yes) {}
    assert_eq!(document.compiled().coasters[0].config().cars, 3);
}

#[test]
fn every_embedded_record_has_its_meshes() {
    Content::builtin().with_files(&[]).unwrap();
}

#[test]
fn a_record_that_names_a_missing_mesh_is_refused() {
    let record =
        br#"(id: "x", name: "X", order: 1, model: "y", radius: 1, height: 1, colliders: [])"#;
    let refusal = Content::builtin().with_files(&[("scenery/x.ron", record)]).err().unwrap();
    assert_eq!(refusal.to_string(), r#"the kind of scenery "x" needs a mesh called "y""#);
}
