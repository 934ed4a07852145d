//! A park's `.glb` file, read back by the `gltf` crate, which also validates it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use glam::{DVec3, Vec3};
use gltf::animation::util::ReadOutputs;

use crate::formats::examples::{self, example};
use crate::formats::exchange::glb;
use crate::math::Pose;
use crate::park::Park;
use crate::track::testing::assert_near;
use crate::track::{Joint, Section, Track};
use crate::train::Report;

fn example_park() -> Park {
    example("Meadow Run")
}

fn exported_node_names(park: &Park) -> Vec<String> {
    let file = gltf::Gltf::from_slice(&glb::write(park).unwrap()).unwrap();
    file.nodes().map(|node| node.name().unwrap().to_owned()).collect()
}

#[test]
fn a_name_with_json_in_it_stays_text() {
    let name = "\"}] \\".to_owned();
    let mut park = example_park();
    park.coasters[0].name = name.clone();
    assert!(exported_node_names(&park).contains(&name));
}

#[test]
fn a_park_whose_file_would_be_gigabytes_is_refused_before_it_is_made() {
    let mut park = Park::new("Endless");
    let station = |row: u32| {
        let joint = move |step: u32| {
            let place = DVec3::new(10.0 * f64::from(row), 140.0, -400.0 * f64::from(step));
            let piece = (step < 20).then_some(Section::STATION);
            Joint::new(Pose { position: place, ..Pose::ORIGIN }, piece)
        };
        (0..=20).map(joint)
    };
    park.coasters[0].track = Track::new((0..12).flat_map(station).collect()).unwrap();
    let error = glb::write(&park).unwrap_err().to_string();
    assert!(error.contains("the limit is 1 GB"), "{error}");
}

static SHOWCASE: LazyLock<gltf::Gltf> =
    LazyLock::new(|| gltf::Gltf::from_slice(&glb::write(&SHOWCASE_PARK).unwrap()).unwrap());
static SHOWCASE_PARK: LazyLock<Park> = LazyLock::new(|| examples::SHOWCASE.read().unwrap());

fn node(name: &str) -> gltf::Node<'static> {
    SHOWCASE.nodes().find(|node| node.name() == Some(name)).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn a_coaster_is_a_few_named_objects_and_no_name_is_used_twice() {
    let parts = Vec::from_iter(node("Red Kite").children().map(|child| child.name().unwrap()));
    let expected = ["track", "supports", "station", "tunnels", "train 1"]
        .map(|part| format!("Red Kite {part}"));
    assert_eq!(parts[..expected.len()], expected);
    let names = BTreeSet::from_iter(SHOWCASE.nodes().map(|node| node.name()));
    assert_eq!(names.len(), SHOWCASE.nodes().len());
}

#[test]
fn repeated_scenery_is_stored_once() {
    let oaks = Vec::from_iter(node("Oak").children().map(|oak| oak.mesh().unwrap().index()));
    assert!(BTreeSet::from_iter(&oaks).len() * 10 < oaks.len(), "{oaks:?}");
}

#[test]
fn the_craft_are_there_and_the_water_is_clear() {
    for name in ["Boat", "Dock", "Tank", "Seagull", "Gull 12", "Paths", "Bridges and stairs"] {
        assert!(node(name).mesh().is_some());
    }
    let water = node("Water").mesh().unwrap().primitives().next().unwrap().material();
    assert_eq!(water.alpha_mode(), gltf::material::AlphaMode::Blend);
    assert!(SHOWCASE.textures().len() > 5);
}

#[test]
fn a_lap_takes_the_first_car_along_the_rails_for_as_long_as_the_ride_lasts() {
    let coaster = SHOWCASE_PARK.coaster_named("Red Kite").unwrap();
    let layout = coaster.layout();
    let report = Report::new(&layout, coaster.train_config());
    let lap = SHOWCASE.animations().find(|lap| lap.name() == Some("Red Kite train 1 lap")).unwrap();
    let channel = lap.channels().next().unwrap();
    let reader = channel.reader(|_| SHOWCASE.blob.as_deref());
    let Some(ReadOutputs::Translations(places)) = reader.read_outputs() else { panic!() };
    let mut seconds = 0.0;
    for (time, place) in reader.read_inputs().unwrap().zip(places) {
        seconds = time.into();
        let rails = layout.rails(report.looping(seconds) + coaster.train_config().offset(0));
        assert_near(Vec3::from(place).as_dvec3(), rails.position, 0.01);
    }
    assert_near(seconds, report.statistics.duration, 0.01);
}
