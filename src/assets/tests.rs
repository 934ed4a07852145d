//! Adding and removing models, sound and damaged.

use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use super::testing::TestModel;
use super::{Assets, Material, Playing, SlotId, Texture, stock};
use crate::math::Colour;

const RED: Colour = Colour::hex(0xff0000);
const PAINTS: [Colour; 2] = [Colour::WHITE; 2];

fn square(name: &str) -> Vec<u8> {
    TestModel::square(name).to_glb()
}

/// The error from adding a file, which must leave the assets as they were.
fn refusal(glb: &[u8]) -> String {
    let mut assets = Assets::default();
    let error = assets.add_model("odd.glb", glb).unwrap_err();
    assert!(assets.is_same_as(Assets::builtin()));
    format!("{error:#}")
}

/// The error from adding a model with one value of its JSON replaced.
fn refusal_with(mut model: TestModel, pointer: &str, value: Value) -> String {
    *model.json.pointer_mut(pointer).unwrap() = value;
    refusal(&model.to_glb())
}

#[test]
fn assets_can_be_shared_between_threads() {
    let assets = Assets::default();
    let found = std::thread::scope(|scope| scope.spawn(|| assets.named("buoy").id).join());
    assert_eq!(found.unwrap(), stock::BUOY.id);
}

#[test]
fn an_added_mesh_is_found_by_name_and_by_id() {
    let mut assets = Assets::default();
    assets.add_model("sign.glb", &square("my.sign")).unwrap();
    let mesh = assets.find("my.sign").unwrap();
    assert_eq!(mesh.max, Vec3::new(1.0, 1.0, 0.0));
    assert_eq!(assets.mesh(mesh.id).name, "my.sign");
}

#[test]
fn a_missing_name_gives_the_placeholder() {
    assert_eq!(Assets::builtin().named("no such mesh").id, stock::CRATE.id);
}

#[test]
fn a_clone_is_unaffected_by_later_changes() {
    let mut assets = Assets::default();
    let first = assets.add_model("first.glb", &square("first")).unwrap();
    let clone = assets.clone();
    assets.remove_model(first);
    assets.add_model("second.glb", &square("second")).unwrap();
    assert!(clone.find("first").is_some());
    assert!(clone.find("second").is_none());
}

#[test]
fn removing_a_model_takes_its_meshes_materials_and_textures() {
    let mut assets = Assets::default();
    let glb = TestModel::square("sign").with_texture(&[RED], 1).to_glb();
    let model = assets.add_model("sign.glb", &glb).unwrap();
    assets.remove_model(model);
    assert!(assets.find("sign").is_none());
    assert_eq!(assets.materials().difference(Assets::builtin().materials()).count(), 0);
    assert_eq!(assets.textures().difference(Assets::builtin().textures()).count(), 0);
}

#[test]
fn a_stale_id_does_not_name_the_mesh_that_took_its_slot() {
    let mut assets = Assets::default();
    let first = assets.add_model("first.glb", &square("first")).unwrap();
    let stale = assets.named("first").id;
    assets.remove_model(first);
    assets.add_model("second.glb", &square("second")).unwrap();
    assert_eq!(assets.named("second").id.slot(), stale.slot());
    assert!(assets.meshes().get(stale).is_none());
    assert!(assets.bake(stale, 0, PAINTS).indices.is_empty());
}

#[test]
fn removing_a_model_twice_spares_the_one_that_took_its_slot() {
    let mut assets = Assets::default();
    let first = assets.add_model("first.glb", &square("first")).unwrap();
    assets.remove_model(first);
    assets.add_model("second.glb", &square("second")).unwrap();
    assets.remove_model(first);
    assert!(assets.find("second").is_some());
}

#[test]
fn an_id_from_one_clone_names_nothing_in_another() {
    let mut ours = Assets::default();
    let mut theirs = Assets::default();
    ours.add_model("ours.glb", &square("ours")).unwrap();
    theirs.add_model("theirs.glb", &square("theirs")).unwrap();
    assert!(theirs.meshes().get(ours.named("ours").id).is_none());
}

#[test]
fn a_textured_mesh_is_baked_in_its_textures_colour() {
    let mut assets = Assets::default();
    let glb = TestModel::square("sign").with_texture(&[RED], 1).to_glb();
    assets.add_model("sign.glb", &glb).unwrap();
    let baked = assets.bake(assets.named("sign").id, 0, PAINTS);
    assert_eq!(baked.vertices[0].colour, Vec3::X);
}

#[test]
fn a_track_style_on_the_tracks_skeleton_is_accepted() {
    for file in ["tubular.glb", "box-spine.glb", "wooden.glb", "hardware.glb"] {
        let mut assets = Assets::default();
        assets.add_model(file, &TestModel::copy_of(file, "my ").to_glb()).unwrap();
        let mut added = assets.meshes().difference(Assets::builtin().meshes());
        assert!(added.all(|(_, mesh)| mesh.skinned), "{file}");
    }
}

#[test]
fn a_track_style_with_too_few_bones_is_refused() {
    let error = refusal(&TestModel::copy_of("belt.glb", "my ").to_glb());
    assert!(error.contains("must be the track's skeleton: it has"), "{error}");
}

#[test]
fn a_track_style_with_a_bone_out_of_place_is_refused() {
    let mut model = TestModel::copy_of("wooden.glb", "my ");
    let accessor = model.json["skins"][0]["inverseBindMatrices"].as_u64().unwrap() as usize;
    let view = model.json["accessors"][accessor]["bufferView"].as_u64().unwrap() as usize;
    let first_matrix = model.json["bufferViews"][view]["byteOffset"].as_u64().unwrap() as usize;
    let translation_x = first_matrix + 12 * size_of::<f32>();
    model.binary[translation_x..][..4].copy_from_slice(&0.7_f32.to_le_bytes());
    let error = refusal(&model.to_glb());
    assert!(error.contains("bone 0 (\"left_rail.0\") is at [-0.700,"), "{error}");
}

#[test]
fn a_name_that_is_taken_is_refused() {
    assert_eq!(refusal(&square("boat")), "odd.glb: there is already a mesh named \"boat\"");
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    assert_eq!(
        refusal_with(TestModel::square("sign"), "/accessors/1/count", json!(400)),
        "odd.glb: mesh \"sign\", primitive 0: NORMAL: \
         accessor 1 runs past the end of its buffer view"
    );
}

#[test]
fn a_triangle_with_a_missing_vertex_is_refused() {
    let mut model = TestModel::square("sign");
    *model.binary.last_mut().unwrap() = 1;
    assert!(refusal(&model.to_glb()).ends_with("a triangle uses the missing vertex 259"));
}

#[test]
fn a_position_that_is_not_a_number_is_refused() {
    let mut model = TestModel::square("sign");
    model.binary[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(refusal(&model.to_glb()).ends_with("vertex 0 has a number that is not finite"));
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    let error = refusal(&TestModel::square("sign").with_image_file(b"\xff\xd8\xff\xe0").to_glb());
    assert!(error.contains("image 0: it is not a sound PNG or JPEG"), "{error}");
}

#[test]
fn an_enormous_image_is_refused() {
    let error = refusal(&TestModel::square("sign").with_texture(&[RED; 5000], 5000).to_glb());
    assert!(error.contains("it is 5000 by 1 pixels"), "{error}");
}

#[test]
fn a_texture_beyond_the_last_layer_is_refused() {
    let mut assets = Assets::default();
    let mut add = |index: usize| {
        let model = TestModel::square(&format!("sign {index}")).with_texture(&[RED], 1);
        assets.add_model("sign.glb", &model.to_glb())
    };
    for index in Assets::builtin().textures().iter().count()..Texture::MAX_COUNT {
        add(index).unwrap();
    }
    let error = add(Texture::MAX_COUNT).unwrap_err();
    assert!(format!("{error:#}").ends_with("at most 256 textures"));
}

#[test]
fn a_material_beyond_the_last_slot_is_refused() {
    let mut model = TestModel::square("sign");
    for _ in Assets::builtin().materials().iter().count()..Material::MAX_COUNT {
        model = model.with_coat(json!({}));
    }
    assert!(refusal(&model.to_glb()).ends_with("together may have at most 2048 materials"));
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let glb = square("sign");
    for length in 0..glb.len() {
        assert!(refusal(&glb[..length]).starts_with("odd.glb: "));
    }
}

/// Adds a file that may be damaged, and uses whatever is accepted. Says whether it was.
fn is_accepted(glb: &[u8]) -> bool {
    let mut assets = Assets::default();
    let result = assets.add_model("odd.glb", glb);
    for (id, mesh) in assets.meshes().difference(Assets::builtin().meshes()) {
        assets.bake(id, 0, PAINTS);
        if let Some(skeleton) = &mesh.skeleton {
            skeleton
                .pose([Playing { clip: 0, cycles: 0.3 }, Playing { clip: 1, cycles: 0.9 }], 0.5)
                .count();
        }
    }
    result.is_ok()
}

#[test]
fn a_change_to_any_byte_gives_no_panic() {
    let glb = square("sign");
    let mut refusals = 0;
    for index in 0..glb.len() {
        for byte in [0, 1, b'0', b'9', 0xff] {
            let mut damaged = glb.clone();
            damaged[index] = byte;
            refusals += usize::from(!is_accepted(&damaged));
        }
    }
    assert!(refusals > 0);
}

/// The JSON pointer of each value in `value`, but only in the first and last items of a list.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let keys: Vec<String> = match value {
        Value::Object(fields) => fields.keys().cloned().collect(),
        Value::Array(items) if items.len() > 1 => vec!["0".into(), (items.len() - 1).to_string()],
        Value::Array(items) if items.len() == 1 => vec!["0".into()],
        _ => Vec::new(),
    };
    let mut found = vec![path.to_owned()];
    for key in keys {
        let child = value.pointer(&format!("/{key}")).unwrap();
        found.extend(pointers(child, &format!("{path}/{key}")));
    }
    found
}

#[test]
fn a_change_to_any_value_of_the_json_gives_no_panic() {
    let odd_values =
        json!([null, 0, 1, 5120, 5125, 4_000_000_000_u32, u64::MAX, "VEC2", "odd", [], {}]);
    // The image is damaged too, so that it takes no time to decode.
    let textured = TestModel::square("sign").with_image_file(b"\x89PNG");
    let mut refusals = 0;
    for model in [TestModel::square("sign"), textured, TestModel::copy_of("gull.glb", "my ")] {
        for pointer in pointers(&model.json, "") {
            for value in odd_values.as_array().unwrap() {
                let mut damaged = model.clone();
                *damaged.json.pointer_mut(&pointer).unwrap() = value.clone();
                refusals += usize::from(!is_accepted(&damaged.to_glb()));
            }
        }
    }
    assert!(refusals > 0);
}

/// How far behind the visitor each foot is, in a blend of the idle and walking clips.
fn visitors_feet(cycles: f64, walking: f32) -> [f32; 2] {
    const SHINS: [usize; 2] = [6, 10];
    let skeleton = stock::VISITOR.skeleton.as_ref().unwrap();
    let clips = [Playing { clip: 0, cycles }, Playing { clip: 1, cycles }];
    let bones: Vec<Affine3A> = skeleton.pose(clips, walking).collect();
    SHINS.map(|shin| bones[shin].transform_point3(Vec3::ZERO).z)
}

#[test]
fn the_visitors_feet_stay_put_when_idle() {
    let [left, right] = visitors_feet(0.25, 0.0);
    assert!(left.abs() < 1e-5);
    assert!(right.abs() < 1e-5);
}

#[test]
fn the_visitors_feet_take_turns_in_front_when_walking() {
    let [left, right] = visitors_feet(0.25, 1.0);
    assert!(left < -0.3);
    assert!(right > 0.3);
    let [left, right] = visitors_feet(0.75, 1.0);
    assert!(left > 0.3);
    assert!(right < -0.3);
}
