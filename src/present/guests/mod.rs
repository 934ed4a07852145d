//! The guests, on foot and in their seats.

mod posing;
mod voices;

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

use self::posing::{Attitude, SharedPoses};
pub(super) use self::voices::voices;
use super::coasters::{RIDER_REACH, shows_trains};
use crate::document::RideId;
use crate::editor::{EditView, HeldGuest};
use crate::math::Pose;
use crate::player::Mode;
use crate::scene::{Appearance, Instance, Scene};
use crate::sim::{CrowdBlock, CrowdState, Pedestrian, Posture, Rider};

/// Within these metres a guest has a pose of their own, but no more than so many do.
const OWN_POSE_REACH: f32 = 26.0;
const MOST_OWN_POSES: usize = 160;
/// The blocks within these metres have the first claim on them.
const CLOSE_REACH: f32 = 12.0;
/// Guests are drawn one by one within the longest of these reaches that holds no more than so many.
const REACHES: [f32; 5] = [130.0, 90.0, 60.0, 42.0, 30.0];
const MOST_ONE_BY_ONE: usize = 700;
const NEIGHBOUR_REACH: f64 = 0.95;
/// One whose head is within these metres of the viewer's would be seen from inside.
const TOO_NEAR: f32 = 0.3;
/// Heights in the model, which is what a sitter's weight rests on.
const HEAD_HEIGHT: f32 = 1.6;
const SEAT_HEIGHT: f32 = 0.785;
const BACK_DEPTH: f32 = 0.12;
/// Where a seat's cushion meets its back: from a rider's chest, and from the foot of a bench.
const RIDE_SEAT: Vec3 = Vec3::new(0.0, -0.42, 0.165);
const BENCH_SEAT: Vec3 = Vec3::new(0.0, 0.47, 0.19);
/// A guest in the hand is at least this share as tall as they are far.
const HELD_APPARENT_HEIGHT: f32 = 0.07;
const HELD_DETAIL: f32 = 6.0;

struct CrowdPainter<'a> {
    scene: &'a mut Scene,
    shared: SharedPoses,
    viewer: Vec3,
    /// How far through the guests' step the frame is.
    blend: f32,
    own_poses_left: usize,
}

pub fn add_guests(scene: &mut Scene, view: &EditView, held: Option<HeldGuest>, mode: &Mode) {
    let Some(crowd) = view.world.crowd() else { return };
    scene.crowd = Arc::clone(&crowd.from_afar);
    let mut painter = CrowdPainter {
        shared: SharedPoses::add_to(scene),
        viewer: view.eye.as_vec3(),
        blend: crowd.blend(view.world.time),
        own_poses_left: MOST_OWN_POSES,
        scene,
    };
    painter.add_riders(crowd, view, mode);
    let viewer = painter.viewer;
    let is_within =
        |block: &CrowdBlock, reach: f32| block.middle.distance_squared(viewer) < reach * reach;
    let count_within = |reach| {
        crowd
            .blocks
            .iter()
            .filter(|block| is_within(block, reach))
            .map(|block| block.pedestrians.len())
            .sum::<usize>()
    };
    let reach = REACHES
        .into_iter()
        .find(|&reach| count_within(reach) <= MOST_ONE_BY_ONE)
        .unwrap_or(REACHES[REACHES.len() - 1]);
    let is_close = |block: &&CrowdBlock| is_within(block, CLOSE_REACH);
    let close = crowd.blocks.iter().filter(is_close);
    let others = crowd.blocks.iter().filter(|block| !is_close(block));
    for block in close.chain(others) {
        if is_within(block, reach) {
            for pedestrian in crowd.pedestrians_in(block) {
                painter.add_pedestrian(pedestrian);
            }
        } else {
            painter.scene.crowd_blocks.push(block.from_afar.clone());
        }
    }
    if let Some((held, guest)) = held.zip(view.selected_guest()) {
        painter.add_held(guest.appearance, held);
    }
}

/// Places a model of some stature with its seat at a point.
fn sitting_at(seat: Vec3, stature: f32) -> Affine3A {
    let origin = seat - Vec3::new(0.0, SEAT_HEIGHT, BACK_DEPTH) * stature;
    Affine3A::from_translation(origin) * Affine3A::from_scale(Vec3::splat(stature))
}

/// Upright, and facing along X and Z.
fn standing_at(feet: Vec3, facing: Vec2, scale: f32) -> Affine3A {
    let Vec2 { x, y: z } = facing * scale;
    let matrix3 =
        Mat3A::from_cols(Vec3A::new(-z, 0.0, x), Vec3A::Y * scale, Vec3A::new(-x, 0.0, -z));
    Affine3A { matrix3, translation: feet.into() }
}

impl CrowdPainter<'_> {
    fn add_pedestrian(&mut self, pedestrian: &Pedestrian) {
        let feet = pedestrian.feet_at(self.blend);
        let facing =
            pedestrian.facing[0].lerp(pedestrian.facing[1], self.blend).normalize_or(Vec2::Y);
        let stature = pedestrian.appearance.stature;
        let world_from_model = match pedestrian.posture {
            Posture::Hidden => return,
            Posture::Sitting => standing_at(feet, facing, 1.0) * sitting_at(BENCH_SEAT, stature),
            Posture::Upright | Posture::Waving => standing_at(feet, facing, stature),
        };
        self.add(
            pedestrian.appearance,
            world_from_model,
            Attitude::on_foot(pedestrian, self.blend),
        );
    }

    fn add_held(&mut self, appearance: Appearance, held: HeldGuest) {
        let collar = held.collar.as_vec3();
        let scale = appearance
            .stature
            .max(collar.distance(self.viewer) * HELD_APPARENT_HEIGHT / HEAD_HEIGHT);
        let to_viewer = self.viewer - collar;
        let facing = Vec2::new(to_viewer.x, to_viewer.z).normalize_or(Vec2::Y);
        let instance =
            appearance.instance(standing_at(collar - Vec3::Y * HEAD_HEIGHT * scale, facing, scale));
        let size = instance.size * scale * HELD_DETAIL;
        Attitude::Dangling.add_posed(Instance { size, ..instance }, appearance, self.scene);
    }

    fn add_riders(&mut self, crowd: &CrowdState, view: &EditView, mode: &Mode) {
        for riders in crowd.riders.chunk_by(|a, b| (a.ride, a.vehicle) == (b.ride, b.vehicle)) {
            let is_near = |chest: Pose| chest.position.distance(view.eye) < f64::from(RIDER_REACH);
            let (is_shown, has_floor) = match riders[0].ride {
                RideId::Coaster(id) => view.world.circuit(id).map_or((false, false), |circuit| {
                    (shows_trains(circuit, view), !circuit.coaster.kind.hangs())
                }),
                RideId::Craft(_) => (true, true),
            };
            if is_shown && view.world.chest_of(&riders[0]).is_some_and(is_near) {
                for rider in riders {
                    self.add_rider(rider, has_floor, view, mode);
                }
            }
        }
    }

    fn add_rider(&mut self, rider: &Rider, has_floor: bool, view: &EditView, mode: &Mode) {
        let Some(mut chest) = view.world.chest_of(rider) else { return };
        if let (Mode::Ride(ride), RideId::Coaster(id)) = (mode, rider.ride)
            && let Some(cockpit) = ride.cockpit(id, rider.vehicle)
        {
            // Only the player's own car is shown.
            if ride.coaster.row_and_column(rider.seat).0 != ride.seat.row {
                return;
            }
            chest = cockpit.carry(&chest);
        }
        let reaction = rider.reactions[0].toward(rider.reactions[1], self.blend.into());
        let world_from_model =
            chest.affine().as_affine3a() * sitting_at(RIDE_SEAT, rider.appearance.stature);
        let to_viewer = view.eye - chest.position;
        let neighbour = if to_viewer.length() < NEIGHBOUR_REACH {
            -to_viewer.dot(chest.right()).signum() as f32
        } else {
            0.0
        };
        self.add(
            rider.appearance,
            world_from_model,
            Attitude::Riding { reaction, has_floor, neighbour },
        );
    }

    fn add(&mut self, appearance: Appearance, world_from_model: Affine3A, attitude: Attitude) {
        let distance =
            world_from_model.transform_point3(Vec3::Y * HEAD_HEIGHT).distance(self.viewer);
        if distance < TOO_NEAR {
            return;
        }
        let instance = appearance.instance(world_from_model);
        if distance < OWN_POSE_REACH && self.own_poses_left > 0 {
            self.own_poses_left -= 1;
            attitude.add_posed(instance, appearance, self.scene);
        } else {
            self.scene
                .solids
                .push(Instance { first_bone: self.shared.nearest_to(attitude), ..instance });
        }
    }
}
