//! A park's `.glb` file, read back by the `gltf` crate, which also validates it.

use crate::formats::examples::example;
use crate::formats::exchange::glb;
use crate::park::Park;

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
fn there_are_more_nodes_than_pieces_of_scenery() {
    let park = example_park();
    assert!(exported_node_names(&park).len() > park.land.props.len());
}

#[test]
fn a_rigid_node_is_named_after_its_mesh_in_pascal_case() {
    let names = exported_node_names(&example_park());
    for expected in ["Oak", "LapBars"] {
        assert!(names.iter().any(|name| name == expected), "there is no {expected}");
    }
}
