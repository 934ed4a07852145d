//! Puts the park into a scene, for the game and for still pictures alike.

use glam::{Affine3A, DVec3, Vec3};

use super::colouring::Scale;
use super::controls::Controls;
use super::document::Document;
use super::editor::Editor;
use super::ride::{Camera, Ride, Seat};
use super::traffic::Traffic;
use super::view::Stage;
use crate::formats::Horizon;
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
    /// What the track's colour shows, if not its paint.
    pub scale: Option<Scale>,
}

/// What a rider attends to: the train and the track just ahead.
pub fn ride_focus(ride: &Ride) -> Sphere {
    Sphere { centre: ride.view.advanced(14.0).position.as_vec3(), radius: 30.0 }
}

pub fn compose(
    scene: &mut Scene,
    document: &Document,
    editor: &Editor,
    traffic: &Traffic,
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
    editor.add_coasters(scene, document, setting.eye, setting.scale.as_ref());
    for (coaster, circuit) in traffic.circuits.iter().enumerate() {
        if !editor.is_previewing(coaster) {
            circuit.add_to(scene);
        }
    }
}

/// What a still picture shows.
pub struct Shot {
    /// From the first coaster's train, rather than of the whole park.
    pub from_seat: bool,
    /// How long that train has been under way.
    pub seconds: f64,
    pub aspect: f32,
    pub stereo: bool,
}

pub fn still(park: Park, shot: &Shot) -> (Scene, Vec<Eye>) {
    let document = Document::new(park);
    let mut traffic = Traffic::new(&document);
    let start = document.coasters()[0].report.route_distance(0.0);
    traffic.board(0, Some(start));
    traffic.circuits[0].go();
    traffic.advance(shot.seconds);
    let ride = Ride::new(0, Seat::default(), Camera::Seat, &traffic.circuits[0], Horizon::Full);
    let mut controls = Controls::Desktop(Default::default());
    let bounds = document.surroundings().track_bounds();
    controls
        .viewpoint_mut()
        .frame(Sphere { radius: bounds.radius * (0.95 / shot.aspect).max(0.7), ..bounds });
    let stage = controls.stage(shot.from_seat.then_some(&ride));
    let focus = if shot.from_seat { ride_focus(&ride) } else { controls.viewpoint().focus() };
    let mut scene = Scene::default();
    compose(
        &mut scene,
        &document,
        &Editor::default(),
        &traffic,
        &Setting { stage, eye: stage.origin, focus, on_table: false, scale: None },
    );

    // The overview has a giant's eyes, so that it shows the depth that a model on a table does.
    let spacing = if shot.from_seat { EYE_SPACING } else { EYE_SPACING * 0.5 * focus.radius };
    let eye = |side: &f32| Eye {
        stage_from_eye: Affine3A::from_translation(Vec3::X * side * spacing),
        ..Eye::flat(shot.aspect)
    };
    (scene, if shot.stereo { &[-0.5, 0.5][..] } else { &[0.0] }.iter().map(eye).collect())
}
