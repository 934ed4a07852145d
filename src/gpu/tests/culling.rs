//! What the GPU decides to draw, as told by its count of triangles and by the picture.

use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};

use super::studio::{EYE_DISTANCE, Studio};
use super::{BLACK, BLUE, GREEN, RED, square};
use crate::assets::{LOD_COUNT, Mesh, stock};
use crate::math::Colour;
use crate::scene::{AffineRows, Assembly, Cluster, Instance, Quality};

/// The sky and the vignette.
const EMPTY_SCENE_TRIANGLES: u32 = 2;

fn mesh_triangles(studio: &mut Studio) -> u32 {
    studio.measure().triangles - EMPTY_SCENE_TRIANGLES
}

fn triangles_by_level(mesh: &Mesh) -> [u32; LOD_COUNT] {
    mesh.levels.each_ref().map(|indices| indices.len() as u32 / 3)
}

/// The one whose every level is plainer than the last, and that has most triangles.
fn finest_rigid_mesh(studio: &Studio) -> Arc<Mesh> {
    let meshes = studio.scene.assets.meshes().iter().map(|(_, mesh)| mesh);
    let graded = meshes.filter(|mesh| triangles_by_level(mesh).is_sorted_by(|a, b| a > b));
    let rigid = graded.filter(|mesh| !mesh.skinned);
    Arc::clone(rigid.max_by_key(|mesh| mesh.levels[0].len()).unwrap())
}

/// Of size 1, with its middle some metres before the eye. It casts no shadow.
fn ahead(mesh: &Mesh, metres: f32) -> Instance {
    let centre = Vec3::Z * (EYE_DISTANCE - metres);
    let place = Affine3A::from_translation(centre - mesh.min.midpoint(mesh.max));
    Instance { size: 1.0, casts_shadow: false, ..Instance::new(mesh, place, Colour::WHITE) }
}

fn assembly_of(instances: Vec<Instance>) -> Arc<Assembly> {
    Assembly::of(vec![Cluster::new(instances, Vec::new())])
}

#[test]
fn with_distance_each_level_fades_into_the_next_and_the_last_into_nothing() {
    let mut studio = Studio::new(Quality::Medium);
    let mesh = finest_rigid_mesh(&studio);
    let mut counts = Vec::new();
    for step in 0..62 {
        studio.scene.solids = vec![ahead(&mesh, 1.1_f32.powi(step))];
        counts.push(mesh_triangles(&mut studio));
    }
    counts.dedup();
    let [a, b, c, d, e] = triangles_by_level(&mesh);
    assert_eq!(counts, [a, a + b, b, b + c, c, c + d, d, d + e, e, 0]);
}

#[test]
fn what_is_behind_the_eye_is_drawn_only_for_its_shadow() {
    let mut studio = Studio::new(Quality::Low);
    let mesh = finest_rigid_mesh(&studio);
    let behind = ahead(&mesh, -100.0);
    studio.scene.focus.centre = behind.bounds.centre;
    studio.scene.solids = vec![behind];
    assert_eq!(mesh_triangles(&mut studio), 0);
    studio.scene.solids[0].casts_shadow = true;
    assert!(triangles_by_level(&mesh).contains(&mesh_triangles(&mut studio)));
}

#[test]
fn a_handle_is_drawn_in_full_and_casts_no_shadow() {
    let mut studio = Studio::new(Quality::Low);
    let mesh = finest_rigid_mesh(&studio);
    let handle = Instance { casts_shadow: true, ..ahead(&mesh, 100.0) };
    studio.scene.focus.centre = handle.bounds.centre;
    studio.scene.handles = vec![handle];
    assert_eq!(mesh_triangles(&mut studio), triangles_by_level(&mesh)[0]);
}

#[test]
fn every_instance_of_many_meshes_is_drawn_once_with_one_sub_draw_for_each_mesh() {
    const COPIES: u32 = 3;
    let mut studio = Studio::new(Quality::Low);
    let meshes = studio.scene.assets.meshes().clone();
    let rigid = Vec::from_iter(meshes.iter().map(|(_, mesh)| mesh).filter(|mesh| !mesh.skinned));
    for _ in 0..COPIES {
        let instances = rigid.iter().map(|mesh| ahead(mesh, 100.0));
        studio.scene.add_untinted(&assembly_of(instances.collect()));
    }
    let coarsest = rigid.iter().map(|mesh| triangles_by_level(mesh)[LOD_COUNT - 1]);
    let stats = studio.measure();
    assert_eq!(stats.triangles - EMPTY_SCENE_TRIANGLES, COPIES * coarsest.sum::<u32>());
    assert_eq!(stats.sub_draws as usize, rigid.len());
}

#[test]
fn each_instance_is_drawn_with_its_own_mesh() {
    let mut studio = Studio::new(Quality::Low);
    let signs = [("red", RED, -1.2), ("green", GREEN, 0.0), ("blue", BLUE, 1.2)];
    for (name, colour, x) in signs {
        studio.add(&square(name, colour));
        for y in [-1.0, 1.0] {
            let mesh = studio.scene.assets.named(name);
            let sign = Instance::upright(mesh, vec3(x, y, 0.0), Vec3::splat(0.4), Colour::WHITE);
            studio.scene.add_untinted(&assembly_of(vec![sign]));
        }
    }
    let photograph = studio.photograph();
    for (_, colour, x) in signs {
        let column = [-1.0, 0.0, 1.0].map(|y| photograph.hue_at(x, y));
        assert_eq!(column, [colour, BLACK, colour]);
    }
}

/// Far things that would be twice the low preset's triangles.
fn overfill(studio: &mut Studio) {
    let mesh = finest_rigid_mesh(studio);
    let count = 2 * Quality::Low.max_triangles() / triangles_by_level(&mesh)[2];
    let far_off = |number| Instance {
        size: 20.0,
        ..ahead(&mesh, 140.0 + 250.0 * number as f32 / count as f32)
    };
    studio.scene.add_untinted(&assembly_of((0..count).map(far_off).collect()));
}

#[test]
fn the_very_first_frame_of_a_crowded_view_keeps_to_the_budget_and_detail_then_comes_back() {
    let mut studio = Studio::new(Quality::Low);
    overfill(&mut studio);
    let crowded = studio.measure();
    let limit = Quality::Low.max_triangles();
    assert!((limit / 3..=limit).contains(&crowded.triangles), "{crowded:?}");
    assert!(crowded.detail < 1.0);

    // In small steps, and within five seconds.
    studio.scene.clear();
    studio.scene.frame_seconds = 0.1;
    let details = Vec::from_iter((0..50).map(|_| studio.measure().detail));
    assert!(details[0] < 1.05 * crowded.detail);
    assert!(details.is_sorted_by(|last, next| (*last..1.05 * last).contains(next)));
    assert_eq!(details.last(), Some(&1.0));
}

#[test]
fn detail_comes_back_by_the_second_and_not_by_the_frame() {
    let growth_in_a_second = |frames: u32| {
        let mut studio = Studio::new(Quality::Low);
        overfill(&mut studio);
        studio.measure();
        studio.scene.clear();
        studio.scene.frame_seconds = 1.0 / frames as f32;
        let details = Vec::from_iter((0..=frames).map(|_| studio.measure().detail));
        details[frames as usize] / details[0]
    };
    let slow = growth_in_a_second(5);
    assert!(slow > 1.2 && (growth_in_a_second(30) - slow).abs() < 1e-3, "{slow}");
}

#[test]
fn the_budget_spares_what_is_near_and_what_is_ridden() {
    let mut studio = Studio::new(Quality::Low);
    let mesh = finest_rigid_mesh(&studio);
    let triangles_of = |studio: &mut Studio, metres, ridden_track| {
        studio.scene.clear();
        studio.scene.add_untinted(&assembly_of(vec![ahead(&mesh, metres)]));
        studio.scene.ridden_track = ridden_track;
        mesh_triangles(studio)
    };
    let near = triangles_of(&mut studio, 19.0, None);
    let far = triangles_of(&mut studio, 50.0, None);
    overfill(&mut studio);
    studio.measure();
    assert_eq!(triangles_of(&mut studio, 19.0, None), near);
    assert_eq!(triangles_of(&mut studio, 50.0, Some(0)), far);
    assert!(triangles_of(&mut studio, 50.0, None) < far);
}

/// Two clusters of two modules each, in a row from left to right.
fn add_track(studio: &mut Studio, metres: f32, tints: Option<[Colour; 4]>) {
    let mesh = studio.scene.assets.named("module");
    let module = |x| {
        let place = vec3(x, 0.0, EYE_DISTANCE - metres);
        let instance = Instance::upright(mesh, place, Vec3::splat(0.3), Colour::WHITE);
        Instance { is_rails: true, casts_shadow: false, ..instance }
    };
    let bones = vec![AffineRows::from(Affine3A::IDENTITY); 64];
    let cluster = |places: [f32; 2]| Cluster::new(places.map(module).into(), bones.clone());
    let track = Assembly::of(vec![cluster([-1.5, -0.5]), cluster([0.5, 1.5])]);
    studio.scene.clear();
    studio.scene.add_assembly(&track, tints.map(IntoIterator::into_iter));
}

#[test]
fn each_module_of_track_has_its_own_tint() {
    let mut studio = Studio::new(Quality::Low);
    studio.add(&square("module", Colour::WHITE));
    let tints = [RED, GREEN, BLUE, RED];
    add_track(&mut studio, EYE_DISTANCE, Some(tints.map(|tint| tint.amount(0.95))));
    let photograph = studio.photograph();
    assert_eq!([-1.5, -0.5, 0.5, 1.5].map(|x| photograph.hue_at(x, 0.0)), tints);
}

#[test]
fn far_track_never_vanishes_and_shows_a_reading_as_a_ribbon() {
    let mut studio = Studio::new(Quality::Low);
    studio.add(&square("module", Colour::WHITE));
    add_track(&mut studio, 5000.0, None);
    assert_eq!(mesh_triangles(&mut studio), 4 * 2);
    add_track(&mut studio, 5000.0, Some([RED; 4]));
    let ribbon = triangles_by_level(&stock::RIBBON)[LOD_COUNT - 1];
    assert_eq!(mesh_triangles(&mut studio), 4 * ribbon);
}

#[test]
fn a_park_of_any_size_has_room_for_an_edit_once_it_is_open() {
    const ADDED: usize = 2000;
    for count in [13_000, 15_000, 17_000] {
        let mut studio = Studio::new(Quality::Low);
        let unseen = ahead(&finest_rigid_mesh(&studio), -100.0);
        studio.scene.add_untinted(&assembly_of(vec![unseen; count]));
        studio.settle();
        let mut bytes_of_an_edit = || {
            studio.scene.add_untinted(&assembly_of(vec![unseen; ADDED]));
            let bytes = studio.draw().uploaded_bytes;
            studio.settle();
            bytes
        };
        assert_eq!(bytes_of_an_edit(), bytes_of_an_edit(), "{count}");
    }
}
