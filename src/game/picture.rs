//! Puts the park into a scene, for the game and for still pictures alike.

use anyhow::{Context, Result};
use glam::{Affine3A, DVec2, Vec3};

use super::colouring::Scale;
use super::controls::Controls;
use super::document::Document;
use super::editor::Editor;
use super::fairground::Fairground;
use super::ride::{Camera, Outing, Ride, Seat};
use super::traffic::Traffic;
use super::view::Stage;
use super::walk::{Person, Walk};
use crate::formats::Horizon;
use crate::math::{Pose, Sphere};
use crate::park::{Craft, Park};
use crate::scene::{Daylight, Eye, Scene};

/// The usual distance between a person's eyes.
const EYE_SPACING: f32 = 0.064;
/// Metres a second.
const STROLL: f64 = 1.5;

/// How the park is being looked at.
pub struct Setting {
    pub stage: Stage,

    pub focus: Sphere,
    pub on_table: bool,
    pub hour: f64,
    pub clock: f64,
    /// What the track's colour shows, if not its paint.
    pub scale: Option<Scale>,
}

/// What a rider attends to: the train and the track just ahead.
pub fn ride_focus(view: &Pose) -> Sphere {
    Sphere { centre: view.advanced(14.0).position.as_vec3(), radius: 30.0 }
}

pub fn compose(
    scene: &mut Scene,
    document: &Document,
    editor: &Editor,
    traffic: &Traffic,
    setting: &Setting,
) {
    scene.clear();
    scene.world_from_stage = setting.stage.world_from_stage();
    (scene.on_table, scene.focus) = (setting.on_table, setting.focus);
    (scene.daylight, scene.clock) = (Daylight::at(setting.hour), setting.clock);
    editor.landscape(document).add_to(scene);
    editor.add_coasters(scene, document, setting.scale.as_ref());
    for (coaster, circuit) in traffic.circuits.iter().enumerate() {
        if !editor.is_previewing(coaster) {
            circuit.add_to(scene);
        }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum View {
    /// The whole park, from above
    Overview,
    /// From the first coaster's front seat
    Ride,
    /// On foot, along the first path
    Walk,
    /// From the helm, as it goes round by itself
    Boat,
    /// From the hatch, likewise
    Tank,
    /// From the giant gull's back, likewise
    Seagull,
}

/// What a still picture shows.
pub struct Shot {
    pub view: View,
    pub hour: f64,
    /// How long the first coaster's train has been under way, and the walk has lasted.
    pub seconds: f64,
    pub aspect: f32,
    pub stereo: bool,
}

pub fn still(park: Park, shot: &Shot) -> Result<(Scene, Vec<Eye>)> {
    let document = Document::new(park);
    let mut traffic = Traffic::new(&document);
    let start = document.coasters()[0].report.route_distance(0.0);
    traffic.board(0, Some(start));
    traffic.circuits[0].go();
    traffic.advance(shot.seconds);
    let mut fairground = Fairground::new(&document);
    fairground.advance(shot.seconds, shot.seconds, None);
    let ride = Ride::new(0, Seat::default(), Camera::Seat, &traffic.circuits[0], Horizon::Full);
    let mut controls = Controls::Desktop(Default::default());
    let bounds = document.track_bounds();
    controls
        .viewpoint_mut()
        .frame(Sphere { radius: bounds.radius * (0.95 / shot.aspect).max(0.7), ..bounds });
    let seated = |view: Pose| (controls.stage(Some((view, Camera::Seat))), ride_focus(&view));
    let helm = |craft: Craft| {
        let course =
            fairground.course(craft).with_context(|| format!("the park has no {}", craft.name()));
        course.map(|course| Outing::new(craft, &*course.vehicle).view)
    };
    let (stage, focus) = match shot.view {
        View::Overview => (controls.stage(None), controls.viewpoint().focus()),
        View::Ride => seated(ride.view),
        View::Boat => seated(helm(Craft::Boat)?),
        View::Tank => seated(helm(Craft::Tank)?),
        View::Seagull => seated(helm(Craft::Seagull)?),
        View::Walk => {
            let walk = Walk::new(
                &document,
                Person::First,
                along_first_path(&document, shot.seconds * STROLL),
            );
            (walk.stage(&document.land().terrain).unwrap_or(controls.stage(None)), walk.focus())
        }
    };
    let mut scene = Scene::default();
    compose(
        &mut scene,
        &document,
        &Editor::default(),
        &traffic,
        &Setting {
            stage,

            focus,
            on_table: false,
            hour: shot.hour,
            clock: shot.seconds,
            scale: None,
        },
    );

    fairground.add_to(&mut scene, None, false);
    // The overview has a giant's eyes, so that it shows the depth that a model on a table does.
    let spacing =
        if shot.view != View::Overview { EYE_SPACING } else { EYE_SPACING * 0.5 * focus.radius };
    let eye = |side: &f32| Eye {
        stage_from_eye: Affine3A::from_translation(Vec3::X * side * spacing),
        ..Eye::flat(shot.aspect)
    };
    Ok((scene, if shot.stereo { &[-0.5, 0.5][..] } else { &[0.0] }.iter().map(eye).collect()))
}

/// The place and the direction some metres along the park's first path, or at its end.
fn along_first_path(document: &Document, mut metres: f64) -> Option<(DVec2, DVec2)> {
    let points = &document.land().paths.first()?.points;
    let reached = points.windows(2).find(|pair| {
        metres -= pair[0].distance(pair[1]);
        metres < 0.0
    });
    let pair = reached.unwrap_or(&points[points.len() - 2..]);
    Some((pair[1].move_towards(pair[0], (-metres).max(0.0)), pair[1] - pair[0]))
}
