use std::fs;
use std::io::Cursor;

use glam::dvec3;
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::assets::testing::TestModel;
use crate::math::Colour;
use crate::track::testing::assert_near;

fn read_glb(bytes: &[u8]) -> Result<OwnModel> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Statue.GLB");
    fs::write(&path, bytes).unwrap();
    read(&path)
}

#[track_caller]
fn assert_refused(outcome: Result<OwnModel>, cause: &str) {
    let error = format!("{:#}", outcome.unwrap_err());
    assert!(error.contains("Statue.") && error.contains(cause), "{error}");
}

/// With `models/Statue.gltf`, whose buffer is named by `uri` and is kept at `stored`.
fn folder_with_gltf(uri: &str, stored: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("models/parts")).unwrap();
    let TestModel { mut json, binary } = TestModel::square("face");
    json["buffers"][0]["uri"] = json!(uri);
    fs::write(folder.path().join(stored), binary).unwrap();
    fs::write(folder.path().join("models/Statue.gltf"), format!("\u{feff}{json:#}")).unwrap();
    folder
}

fn read_gltf(folder: &TempDir) -> Result<OwnModel> {
    read(&folder.path().join("models/Statue.gltf"))
}

#[test]
fn nested_nodes_are_placed_by_their_parents() {
    let mut model = TestModel::square("face");
    model.json["nodes"] = json!([
        { "scale": [3.0, 3.0, 3.0], "children": [1, 2] },
        { "mesh": 0 },
        { "mesh": 0, "translation": [0.0, 2.0, 1.0] },
    ]);

    let model = read_glb(&model.to_glb()).unwrap();
    assert_eq!(model.kind.name, "Statue");
    assert_near(model.size, dvec3(6.0, 12.0, 3.0), 1e-3);
}

#[test]
fn nodes_that_hold_each_other_are_refused() {
    let mut model = TestModel::square("face");
    model.json["nodes"] = json!([{ "children": [1] }, { "mesh": 0, "children": [0] }]);

    assert_refused(read_glb(&model.to_glb()), "node");
}

#[test]
fn a_jpeg_and_missing_normals_are_read() {
    let mut jpeg = Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let mut model = TestModel::square("face").with_image_file(jpeg.get_ref());
    model.json["meshes"][0]["primitives"][0]["attributes"]
        .as_object_mut()
        .unwrap()
        .remove("NORMAL");
    let model = read_glb(&model.to_glb()).unwrap();

    let mut assets = Assets::default();
    assets
        .add_scene("statue", &BASE64_STANDARD.decode(&*model.data).unwrap(), model.size.as_vec3())
        .unwrap();
    assert_eq!(assets.textures().difference(Assets::builtin().textures()).count(), 1);
    let baked = assets.bake(assets.named("statue").id, 0, [Colour::WHITE; 2]);
    assert!(baked.vertices.iter().all(|vertex| vertex.normal.z > 0.99));
}

#[test]
fn an_extension_that_we_lack_is_refused_by_name() {
    let mut model = TestModel::square("face");
    model.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_refused(read_glb(&model.to_glb()), "KHR_draco_mesh_compression");
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let whole = TestModel::square("face").to_glb();
    for length in (0..whole.len()).step_by(7) {
        assert_refused(read_glb(&whole[..length]), "");
    }
}

#[test]
fn a_gltf_uses_files_beside_and_below_it() {
    for (uri, stored) in [("a.bin", "models/a.bin"), ("parts/my%20a.bin", "models/parts/my a.bin")]
    {
        assert_eq!(read_gltf(&folder_with_gltf(uri, stored)).unwrap().size.x, 2.0);
    }
}

#[test]
fn a_gltf_may_use_no_other_file() {
    for uri in ["../a.bin", "parts/../../a.bin", "..%2Fa.bin", "..\\a.bin", "/a.bin", "file:a.bin"]
    {
        assert_refused(read_gltf(&folder_with_gltf(uri, "a.bin")), "only files beside or below it");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_a_gltf_out_of_its_folder() {
    let folder = folder_with_gltf("link.bin", "a.bin");
    std::os::unix::fs::symlink("../a.bin", folder.path().join("models/link.bin")).unwrap();
    assert_refused(read_gltf(&folder), "only files beside or below it");
}
