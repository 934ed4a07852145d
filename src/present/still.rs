//! A still picture of a park, with no game round it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, DVec3, Vec3};

use super::picture::{Framing, ShownPark, add_park};
use crate::assets::Assets;
use crate::catalog::Record;
use crate::document::CompiledPark;
use crate::editor::Editor;
use crate::formats::{Horizon, Settings};
use crate::math::{Pose, Sphere, yaw_of};
use crate::park::{AttractionId, Park};
use crate::player::{CameraMode, Drive, Mode, Player, Ride, Rig, Seat, Stage, Walk};
use crate::scene::{Eye, Scene};
use crate::sim::{Aboard, PlayerInput, World, WorldCommand, WorldView};

/// The usual distance between a person's eyes.
const EYE_SPACING: f32 = 0.064;
/// Metres a second.
const STROLLING_SPEED: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ShotView {
    /// The whole park, from above
    Overview,
    /// From the coaster's front seat
    Ride,
    /// Its train, from the platform of its station
    Platform,
    /// Its train, from just ahead and to one side
    Train,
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
    pub view: ShotView,
    /// The number of the one whose train is sent off.
    pub coaster: usize,
    /// In place of the view's own.
    pub from: Option<DVec3>,
    pub toward: Option<DVec3>,
    pub hour: f64,
    /// How long that train has been under way, and the walk has lasted.
    pub seconds: f64,
    pub aspect: f32,
    pub stereo: bool,
    /// `None` for as many as the rides draw.
    pub guests: Option<usize>,
}

pub fn still(park: Park, shot: &Shot) -> Result<(Scene, Vec<Eye>)> {
    let park = Arc::new(CompiledPark::new(park, Assets::default()));
    let snapshot = world_at(&park, shot).snapshot();
    let world = snapshot.at(shot.seconds);

    let mut player = Player::in_mode(Rig::desktop(), mode_for(shot, &park, world)?);
    frame_all_track(&mut player.rig, &park, shot.aspect);
    let ground = park.ground();
    let mut framing = Framing {
        stage: player.stage(ground),
        focus: player.focus(ground),
        on_table: false,
        hour: shot.hour,
    };

    if shot.from.or(shot.toward).is_some() {
        aim(&mut framing, shot, &park)?;
    }
    let editor = Editor::new(&park);
    let settings = Settings::default();
    let shown = ShownPark {
        editor: &editor,
        view: editor.view(&park, &settings, framing.stage.origin, world),
    };
    let mut scene = Scene::default();
    add_park(&mut scene, shown, &framing, &Mode::Build);
    Ok((scene, eyes(shot, framing.focus)))
}

/// Moves the camera to the shot's own points.
fn aim(framing: &mut Framing, shot: &Shot, park: &CompiledPark) -> Result<()> {
    /// Shadows are sharpest within at least this many metres.
    const LEAST_FOCUS: f64 = 25.0;
    let from = shot.from.unwrap_or(framing.stage.origin);
    let toward = shot.toward.unwrap_or(park.track_bounds().centre.as_dvec3());
    ensure!(from.distance(toward) > 1e-3, "--from and --toward must be different points");
    framing.stage = Stage::matching(&Pose::ORIGIN, &Pose::new(from, toward - from, DVec3::Y));
    let radius = (0.6 * from.distance(toward)).max(LEAST_FOCUS) as f32;
    framing.focus = Sphere { centre: from.midpoint(toward).as_vec3(), radius };
    Ok(())
}

/// Backs off until the picture holds all the track, or the camera can go no farther.
fn frame_all_track(rig: &mut Rig, park: &CompiledPark, aspect: f32) {
    /// A share of the game's own distance, which leaves room for panels.
    const CLOSEST: f32 = 0.7;
    const STEP: f32 = 1.05;
    const STEPS: i32 = 60;
    let bounds = park.track_bounds();
    let fov = Eye::flat(aspect).fov;
    let viewpoint = rig.viewpoint_mut();
    for step in 0..STEPS {
        let radius = bounds.radius * CLOSEST * STEP.powi(step);
        viewpoint.frame(Sphere { radius, ..bounds });
        let eye_from_world = viewpoint.stage().world_from_stage().inverse();
        if park.track_outline().all(|point| fov.holds(eye_from_world.transform_point3(point))) {
            return;
        }
    }
}

fn world_at(park: &Arc<CompiledPark>, shot: &Shot) -> World {
    let mut world = World::new(Arc::clone(park), 0);
    if shot.guests != Some(0) {
        world.apply(WorldCommand::OpenGates(shot.guests));
    }
    let first = &park.coasters[shot.coaster];
    world.apply(WorldCommand::Board {
        coaster: first.id,
        at: Some(first.report.route_distance(0.0)),
    });
    world.apply(WorldCommand::Dispatch(first.id));
    // A craft with nobody aboard would wait for guests.
    let passenger = |attraction| Aboard { attraction, controls: None, is_held: false };
    let aboard = viewed_craft(shot.view, park).map(passenger);
    while world.time() < shot.seconds {
        world.step(&PlayerInput { aboard, ..PlayerInput::default() });
    }
    if shot.view == ShotView::Walk {
        world.apply(stroll(park, shot.seconds * STROLLING_SPEED));
    }
    world
}

/// The park's first of the kind that a view is from.
fn viewed_craft(view: ShotView, park: &CompiledPark) -> Option<AttractionId> {
    let craft = match view {
        ShotView::Boat => "boat",
        ShotView::Tank => "tank",
        ShotView::Seagull => "seagull",
        _ => return None,
    };
    Some(park.design.attractions.iter().find(|each| each.craft.id() == craft)?.id)
}

/// Sets the walker some metres along the park's first path, or at its end.
fn stroll(park: &CompiledPark, mut metres: f64) -> WorldCommand {
    let Some(path) = park.land().paths.first() else { return Walk::from_entrance(park) };
    let mut near = path.points[0];
    let mut yaw = 0.0;
    for &[from, to] in path.points.array_windows() {
        near = from.move_towards(to, metres);
        yaw = yaw_of(to - from);
        metres -= from.distance(to);
        if metres < 0.0 {
            break;
        }
    }
    WorldCommand::StartWalking { near, yaw }
}

fn mode_for(
    &Shot { view, coaster, .. }: &Shot,
    park: &CompiledPark,
    world: WorldView,
) -> Result<Mode> {
    let aboard = |craft: &str| {
        let drive = viewed_craft(view, park).and_then(|id| Drive::new(id, CameraMode::Seat, world));
        drive.map(Mode::Drive).with_context(|| format!("the park has no {craft}"))
    };
    match view {
        ShotView::Overview => Ok(Mode::Build),
        ShotView::Ride | ShotView::Platform | ShotView::Train => {
            let ride = Ride::new(
                park.coasters[coaster].id,
                Seat::default(),
                CameraMode::Seat,
                world,
                Horizon::Full,
                park.ground(),
            );
            let mut ride = ride.context("the park has no train")?;
            ride.view = onlooker(view, &ride).unwrap_or(ride.view);
            Ok(Mode::Ride(ride))
        }
        ShotView::Walk => Walk::new(world).map(Mode::Walk).context("the park has no walker"),
        ShotView::Boat => aboard("boat"),
        ShotView::Tank => aboard("tank"),
        ShotView::Seagull => aboard("seagull"),
    }
}

/// The view of someone who looks at a ride's train from outside it.
fn onlooker(view: ShotView, ride: &Ride) -> Option<Pose> {
    const EYE_HEIGHT: f64 = 1.65;
    /// Metres ahead of the front car, and from the fence, on the platform.
    const AHEAD: f64 = 2.2;
    const FROM_FENCE: f64 = 0.7;
    /// Metres from the front car, out on the track.
    const ALONGSIDE: DVec3 = DVec3::new(-5.0, 0.8, -4.5);
    let coaster = &ride.coaster;
    let config = coaster.config();
    let station = coaster.kind.station;
    let front = config.offset(0);
    let middle = ride.train.train.distance;
    let place = match view {
        ShotView::Platform => {
            let beside =
                DVec3::new(FROM_FENCE - station.half_width, station.floor + EYE_HEIGHT, 0.0);
            coaster.layout().rails(coaster.report.route_distance(front + AHEAD)).point(beside)
        }
        ShotView::Train => coaster.layout().frame(middle + front).pose.point(ALONGSIDE),
        _ => return None,
    };
    let subject = coaster.layout().frame(middle + (front - config.row_spacing / 2.0).max(0.0));
    Some(Pose::new(place, subject.pose.position - place, DVec3::Y))
}

fn eyes(shot: &Shot, focus: Sphere) -> Vec<Eye> {
    // The overview has a giant's eyes, so that it shows the depth that a model on a table does.
    let scale = if shot.view == ShotView::Overview && shot.from.is_none() {
        focus.radius / 2.0
    } else {
        1.0
    };
    let sides: &[f32] = if shot.stereo { &[-0.5, 0.5] } else { &[0.0] };
    let eye = |side: &f32| Eye {
        stage_from_eye: Affine3A::from_translation(Vec3::X * side * EYE_SPACING * scale),
        ..Eye::flat(shot.aspect)
    };
    sides.iter().map(eye).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::examples::example;

    #[test]
    fn the_overview_holds_all_the_track_in_a_picture_of_any_shape() {
        let design = example("Dive Gannet");
        let park = CompiledPark::new(design.clone(), Assets::default());
        for aspect in [0.5, 1.0, 16.0 / 9.0, 4.0] {
            let shot = Shot {
                view: ShotView::Overview,
                coaster: 0,
                from: None,
                toward: None,
                hour: 12.0,
                seconds: 0.0,
                aspect,
                stereo: false,
                guests: Some(0),
            };
            let (scene, eyes) = still(design.clone(), &shot).unwrap();
            let eye_from_world = scene.world_from_stage.inverse();
            let fov = eyes[0].fov;
            for point in park.track_outline() {
                let seen = eye_from_world.transform_point3(point);
                assert!(seen.x.abs() < fov.right * -seen.z, "{point} at {aspect}");
                assert!(seen.y.abs() < fov.top * -seen.z, "{point} at {aspect}");
            }
        }
    }
}
