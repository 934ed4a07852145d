//! Content that is added as data and models alone, with no code that knows of it.

use super::tester::{Tester, assert_near, assert_says};
use crate::assets::testing::TestModel;
use crate::catalog::{Catalog, Record};
use crate::document::Content;

const SIGN: &str = r#"(
    id: "sign", name: "Billboard", order: 1, model: "sign",
    radius: 1.0, height: 2.0, colliders: [Post(x: 0.0, radius: 0.1)],
)"#;
const TIMBER: &str = r#"(
    id: "old-timber", name: "Old timber", order: 999, for_type: "sit-down",
    model: "old wooden", timber: true,
    steel: (spacing: 7.5, column_radius: 0.17, spine_inset: 0.0, tie_spacing: 6.3),
)"#;
const WIDE_TRAIN: &str = "seats: [-0.9, -0.3, 0.3, 0.9],";

fn with_additions() -> Content {
    let files: [(&str, &[u8]); 4] = [
        ("sign.glb", &TestModel::square("sign").to_glb()),
        ("scenery/sign.ron", SIGN.as_bytes()),
        ("old-timber.glb", &TestModel::copy_of("wooden.glb", "old ").to_glb()),
        ("styles/old-timber.ron", TIMBER.as_bytes()),
    ];
    Content::builtin().with_files(&files).unwrap()
}

/// They have placed the new scenery, given the track the new style, and saved.
fn after_using_the_additions() -> Tester {
    let mut tester = Tester::with_content(tempfile::tempdir().unwrap(), None, with_additions());
    tester.select(&[
        "New",
        "Coaster",
        "Look",
        "Old timber",
        "Scenery",
        "Billboard",
        "park centre",
        "Save",
    ]);
    tester
}

#[test]
fn new_scenery_and_a_new_track_style_are_offered_on_the_panels() {
    let tester = after_using_the_additions();
    assert_eq!(tester.last_prop().kind.id(), "sign");
    assert_eq!(tester.park().coasters[0].look.style.id(), "old-timber");
}

#[test]
fn new_scenery_and_a_new_track_style_are_drawn_with_their_own_models() {
    let mut tester = after_using_the_additions();
    let scene = tester.game.scene();
    for name in ["sign", "old wooden"] {
        let mesh = scene.assets.named(name).id;
        let mut instances = scene.assemblies.iter().flat_map(|shown| shown.assembly.instances());
        assert!(instances.any(|instance| instance.mesh == mesh), "{name}");
    }
}

#[test]
fn a_park_with_new_content_is_saved_and_opened_again() {
    let tester = after_using_the_additions();
    let park = tester.park().clone();
    drop(tester.game);
    assert!(*Tester::with_content(tester.folder, None, with_additions()).park() == park);
}

#[test]
fn a_game_without_that_content_says_what_it_lacks() {
    let mut tester = after_using_the_additions().restarted();
    assert_says(&tester.settle()["error"], "old-timber");
}

#[test]
fn a_record_whose_model_is_missing_is_refused() {
    let added = Content::builtin().with_files(&[("scenery/sign.ron", SIGN.as_bytes())]);
    assert!(added.err().unwrap().to_string().contains("needs a mesh called \"sign\""));
}

#[test]
fn every_built_in_record_has_its_models() {
    let assets = Content::builtin().assets;
    Catalog::builtin().check_models(|name| assets.find(name).is_some()).unwrap();
}

#[test]
fn a_new_coaster_type_is_ridden_in_the_seats_that_its_record_gives() {
    let sit_down = include_str!("../../../assets/coasters/sit-down.ron");
    let lines =
        sit_down.lines().map(|line| if line.contains("seats:") { WIDE_TRAIN } else { line });
    let record = lines.collect::<Vec<_>>().join("\n").replace("\"sit-down\"", "\"wide\"");
    let content =
        Content::builtin().with_files(&[("coasters/wide.ron", record.as_bytes())]).unwrap();
    let mut tester = Tester::with_content(tempfile::tempdir().unwrap(), None, content);
    let path = tester.folder.path().join("Wide.ron");
    std::fs::write(
        &path,
        include_str!("../../../saves/loop-garden.ron").replace("\"sit-down\"", "\"wide\""),
    )
    .unwrap();
    tester.game.open_dropped(&path);
    tester.settle();

    tester.select(&["Ride"]);
    let leftmost = tester.eye();
    tester.select(&["Seat 4"]);
    assert_near(&tester.eye().distance(leftmost).into(), 1.8);
}
