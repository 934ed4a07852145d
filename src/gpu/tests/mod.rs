//! Adding and dropping models, and changing the maps, between frames on a real driver.

mod culling;
mod studio;
mod validation;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use self::studio::Studio;
use super::frame::FRAMES_IN_FLIGHT;
use crate::allocations;
use crate::assets::testing::TestModel;
use crate::assets::{Material, Texture, Vertex};
use crate::math::Colour;
use crate::scene::{Bitmap, MapLayer, Quality};

const BLACK: Colour = Colour::hex(0x000000);
const RED: Colour = Colour::hex(0xff0000);
const GREEN: Colour = Colour::hex(0x00ff00);
const BLUE: Colour = Colour::hex(0x0000ff);
const YELLOW: Colour = Colour::hex(0xffff00);

fn square(name: &str, colour: Colour) -> TestModel {
    TestModel::square(name).with_texture(&[colour], 1)
}

fn plain_green() -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0 } })
}

/// A studio that has frames in flight.
fn in_mid_play(quality: Quality) -> Studio {
    let mut studio = Studio::new(quality);
    studio.show("crate");
    studio.draw();
    studio.draw();
    studio
}

#[test]
fn a_model_added_in_mid_play_appears_in_its_textures_colours() {
    for quality in [Quality::Low, Quality::Medium] {
        let mut studio = in_mid_play(quality);
        studio.add(&TestModel::square("flag").with_texture(&[RED, GREEN, BLUE, YELLOW], 2));
        studio.show("flag");
        let photograph = studio.photograph();
        assert_eq!(photograph.hue_at(-0.5, 0.5), RED);
        assert_eq!(photograph.hue_at(0.5, 0.5), GREEN);
        assert_eq!(photograph.hue_at(-0.5, -0.5), BLUE);
        assert_eq!(photograph.hue_at(0.5, -0.5), YELLOW);
    }
}

#[test]
fn stripes_finer_than_a_pixel_blend_through_the_mipmaps() {
    let mut studio = in_mid_play(Quality::Low);
    let stripes = [RED, GREEN, GREEN, RED].repeat(Texture::SIZE as usize / 4);
    studio.add(&TestModel::square("stripes").with_texture(&stripes, Texture::SIZE));
    studio.show("stripes");
    let photograph = studio.photograph();
    for step in -8..8 {
        assert_eq!(photograph.hue_at(step as f32 * 0.1, 0.0), YELLOW);
    }
}

#[test]
fn an_untextured_material_keeps_its_colour_in_a_textured_mesh() {
    let mut studio = in_mid_play(Quality::Low);
    studio.add(&square("sign", RED).with_coat(plain_green()));
    studio.show("sign");
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), GREEN);
}

#[test]
fn the_last_material_that_there_is_room_for_is_drawn() {
    let mut studio = in_mid_play(Quality::Low);
    let room = Material::MAX_COUNT - studio.scene.assets.materials().iter().count();
    let mut model = TestModel::square("sign");
    for _ in 2..room {
        model = model.with_coat(json!({}));
    }
    studio.add(&model.with_coat(plain_green()));
    studio.show("sign");
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), GREEN);
}

#[test]
fn a_track_style_added_in_mid_play_follows_its_bones() {
    let mut studio = in_mid_play(Quality::Low);
    studio.add(&TestModel::copy_of("wooden.glb", "my "));
    let mut photograph_of = |name: &str| {
        studio.show(name);
        let module = studio.scene.solids.pop().unwrap();
        let upright = Affine3A::from_translation(Vec3::NEG_Y * 1.5)
            * Affine3A::from_rotation_x(90_f32.to_radians());
        let bone_count = studio.scene.assets.track_rig().bone_count();
        let module = crate::scene::Instance { world_from_mesh: Affine3A::IDENTITY, ..module };
        studio.scene.add_posed(module, std::iter::repeat_n(upright, bone_count));
        studio.photograph()
    };
    let added = photograph_of("my wooden");
    assert_eq!(added.hue_at(0.55, 0.0), Colour::WHITE);
    assert!(added == photograph_of("wooden"));
}

#[test]
fn a_dropped_model_is_gone() {
    let mut studio = in_mid_play(Quality::Low);
    let sign = studio.add(&square("sign", RED));
    studio.show("sign");
    studio.draw();
    studio.scene.assets.remove_model(sign);
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), BLACK);
}

#[test]
fn a_stale_instance_does_not_draw_the_mesh_that_took_its_slot() {
    let mut studio = in_mid_play(Quality::Low);
    let first = studio.add(&square("first", RED));
    studio.show("first");
    studio.draw();
    studio.scene.assets.remove_model(first);
    studio.add(&square("second", GREEN));
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), BLACK);
}

#[test]
fn a_model_that_takes_anothers_room_has_its_own_texture() {
    let mut studio = in_mid_play(Quality::Low);
    let first = studio.add(&square("first", RED));
    studio.show("first");
    studio.draw();
    studio.scene.assets.remove_model(first);
    studio.add(&square("second", GREEN));
    studio.show("second");
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), GREEN);
}

#[test]
fn a_model_is_unharmed_as_the_buffers_grow_round_it() {
    let mut studio = in_mid_play(Quality::Low);
    studio.add(&square("first", RED));
    studio.show("first");
    for index in 0..5 {
        studio.draw();
        studio.add(&TestModel::copy_of("buildings.glb", &format!("{index} ")));
        studio.add(&square(&format!("square {index}"), BLUE));
    }
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), RED);
}

#[test]
fn an_older_clone_of_the_assets_draws_as_it_did() {
    let mut studio = in_mid_play(Quality::Low);
    let first = studio.add(&square("first", RED));
    let older = studio.scene.assets.clone();
    studio.draw();
    studio.scene.assets.remove_model(first);
    studio.add(&square("second", GREEN));
    studio.draw();
    studio.scene.assets = older;
    studio.show("first");
    assert_eq!(studio.photograph().hue_at(0.0, 0.0), RED);
}

#[test]
fn only_what_is_new_is_uploaded() {
    const MATERIAL_BYTES: usize = 32;
    let mut studio = in_mid_play(Quality::Low);
    studio.add(&square("first", RED));
    studio.draw();
    studio.add(&TestModel::square("second"));
    let square_bytes = 4 * size_of::<Vertex>() + 6 * size_of::<u32>() + MATERIAL_BYTES;
    assert_eq!(studio.draw().uploaded_bytes, square_bytes);
    assert_eq!(studio.draw().uploaded_bytes, 0);
}

#[test]
fn a_frame_with_nothing_new_allocates_nothing() {
    let mut studio = in_mid_play(Quality::Low);
    studio.add(&square("sign", RED));
    studio.show("sign");
    studio.draw();
    studio.settle();
    let before = allocations::Allocations::so_far().all;
    studio.draw();
    assert_eq!(allocations::Allocations::so_far().all, before);
}

#[test]
fn adding_and_dropping_models_over_and_over_takes_no_more_memory() {
    let mut studio = in_mid_play(Quality::Low);
    let model = TestModel::copy_of("boat.glb", "my ");
    let sign = square("sign", RED);
    let mut usage_after = |cycles: usize| {
        for _ in 0..cycles {
            let added = [studio.add(&model), studio.add(&sign)];
            studio.show("sign");
            studio.draw();
            for id in added {
                studio.scene.assets.remove_model(id);
            }
        }
        studio.settle();
        studio.gpu_usage()
    };
    let after_one = usage_after(1);
    assert_eq!(usage_after(40), after_one);
}

#[test]
fn an_edits_tiles_of_the_map_go_up_over_frames_and_each_once_for_each_frame_in_flight() {
    const TILES: usize = 64;
    const TILE_BYTES: usize = 4;
    let tiles = || {
        let tile = |_| Arc::new(Bitmap { size: [1, 1], pixels: vec![0; TILE_BYTES] });
        (0..TILES).map(tile).collect()
    };
    let mut studio = in_mid_play(Quality::Low);
    studio.scene.ground_maps[MapLayer::Surface] = tiles();
    studio.settle();
    studio.scene.ground_maps[MapLayer::Surface] = tiles();
    let uploads = Vec::from_iter((0..40).map(|_| studio.draw().uploaded_bytes / TILE_BYTES));
    assert!(uploads.iter().all(|&count| count <= TILES / 8), "{uploads:?}");
    assert_eq!(uploads.iter().sum::<usize>(), TILES * FRAMES_IN_FLIGHT);
}
