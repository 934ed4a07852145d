//! A park's `.glb` file, read back by the `gltf` crate, which also validates it.

use glam::DVec3;

use crate::formats::examples::example;
use crate::formats::exchange::glb;
use crate::math::Pose;
use crate::park::Park;
use crate::track::{Joint, Section, Track};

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

#[test]
fn there_are_more_nodes_than_pieces_of_scenery() {
    let park = example_park();
    assert!(exported_node_names(&park).len() > park.land.scenery.len());
}

#[test]
fn a_rigid_node_is_named_after_its_mesh_in_pascal_case() {
    let names = exported_node_names(&example_park());
    for expected in ["Oak", "WoodenRestraint"] {
        assert!(names.iter().any(|name| name == expected), "there is no {expected}");
    }
}
