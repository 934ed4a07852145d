//! Puts the park into a scene, for the game and for still pictures alike.

use glam::{Affine3A, DVec3, Vec3};

use super::controls::Controls;
use super::document::Document;
use super::editor::Editor;
use super::ride::Ride;
use super::view::Stage;
use crate::formats::Colouring;
use crate::park::Park;
use crate::scene::{Eye, Scene, Sphere};

/// The usual distance between a person's eyes.
const EYE_SPACING: f32 = 0.064;

/// How the park is being looked at.
pub struct Setting {
    pub stage: Stage,
    /// In the park.
    pub eye: DVec3,
    pub focus: Sphere,
    pub on_table: bool,
    pub colouring: Colouring,
}

/// What a rider attends to: the cart and the track just ahead.
pub fn ride_focus(ride: &Ride) -> Sphere {
    Sphere { centre: ride.seat().advanced(14.0).position.as_vec3(), radius: 30.0 }
}

/// Every cart but that of `ride` waits in its station.
pub fn compose(
    scene: &mut Scene,
    document: &Document,
    editor: &Editor,
    ride: Option<&Ride>,
    setting: &Setting,
) {
    let surroundings = document.surroundings();
    scene.clear();
    scene.world_from_stage = setting.stage.world_from_stage();
    let whole = surroundings.bounds();
    if setting.on_table {
        scene.shadowed = [setting.focus, whole];
        surroundings.add_on_table(scene);
    } else {
        scene.shadowed = [setting.focus, Sphere { radius: whole.radius.max(300.0), ..whole }];
        surroundings.add_outdoors(scene);
    }
    editor.add_coasters(scene, document, setting.eye, setting.colouring);
    for (coaster, built) in document.coasters().iter().enumerate() {
        match ride.filter(|ride| ride.coaster == coaster) {
            Some(ride) => ride.add_to(scene),
            None => Ride::new(coaster, built).add_to(scene),
        }
    }
}

/// What a still picture shows.
pub struct Shot {
    /// From the first coaster's cart, rather than of the whole park.
    pub from_cart: bool,
    /// How long that cart has been under way.
    pub seconds: f64,
    pub aspect: f32,
    pub stereo: bool,
}

pub fn still(park: Park, shot: &Shot) -> (Scene, Vec<Eye>) {
    let document = Document::new(park);
    let mut ride = Ride::new(0, &document.coasters()[0]);
    ride.go();
    ride.advance(shot.seconds);

    let mut controls = Controls::Desktop(Default::default());
    let bounds = document.surroundings().track_bounds();
    controls
        .viewpoint_mut()
        .frame(Sphere { radius: bounds.radius * (0.95 / shot.aspect).max(0.7), ..bounds });
    let stage = controls.stage(shot.from_cart.then_some(&ride));
    let focus = if shot.from_cart { ride_focus(&ride) } else { controls.viewpoint().focus() };
    let mut scene = Scene::default();
    compose(
        &mut scene,
        &document,
        &Editor::default(),
        Some(&ride),
        &Setting { stage, eye: stage.origin, focus, on_table: false, colouring: Colouring::Paint },
    );

    // The overview has a giant's eyes, so that it shows the depth that a model on a table does.
    let spacing = if shot.from_cart { EYE_SPACING } else { EYE_SPACING * 0.5 * focus.radius };
    let eye = |side: &f32| Eye {
        stage_from_eye: Affine3A::from_translation(Vec3::X * side * spacing),
        ..Eye::flat(shot.aspect)
    };
    (scene, if shot.stereo { &[-0.5, 0.5][..] } else { &[0.0] }.iter().map(eye).collect())
}
