//! The player on a coaster: their seat, what they see from it, and what they feel.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::command::{CameraMode, Seat};
use super::horizon::Horizons;
use crate::document::CompiledCoaster;
use crate::formats::Horizon;
use crate::math::{Pose, ease};
use crate::park::{CoasterId, Terrain};
use crate::sim::{CircuitState, PlayerSeat, WorldView};
use crate::track::Section;
use crate::train::{Forces, TrainState};

/// The player is always in a coaster's first train.
const OWN_TRAIN: usize = 0;
/// Unease for each g that is not plain weight: across the track, and along it.
const UNEASE_ACROSS: f64 = 0.4;
const UNEASE_ALONG: f64 = 0.6;

/// Under a level horizon, the rider's own car is shown tilted by at most these radians.
const MAX_CAR_TILT: f64 = 0.6;

/// Prone riders lift their heads: a full view pitches down by this share of the seat's tilt.
const PRONE_VIEW_SHARE: f64 = 0.25;
/// The chase camera is this many metres behind the train's tail, and above its middle.
const CHASE_DISTANCE: f64 = 7.0;
const CHASE_HEIGHT: f64 = 5.0;
/// From above, a hanging train would be hidden by its track. So the camera is these metres to the
/// right instead, and level with the rails.
const CHASE_ASIDE: f64 = 5.0;
/// Each trackside camera covers this many metres of track, from this share of the way along them,
/// and stands this far to the side and above.
const TRACKSIDE_BEAT: f64 = 90.0;
const TRACKSIDE_SHARE: f64 = 0.55;
const TRACKSIDE_DISTANCE: f64 = 16.0;
const TRACKSIDE_HEIGHT: f64 = 3.0;
/// Either is at least this many metres above the ground.
const CAMERA_HEADROOM: f64 = 1.0;

/// The anti-rollback's clacks: how many to a metre, the share of the time that each lasts, and
/// how strong it is.
const CLACKS_A_METRE: f64 = 1.4;
const CLACK_SHARE: f64 = 0.3;
const CLACK_RUMBLE: f64 = 0.35;
/// Rumble for each g times each metre a second, and for each metre a second squared of drive.
const LOAD_RUMBLE: f64 = 1.0 / 180.0;
const DRIVE_RUMBLE: f64 = 0.02;

/// As it was when the world was last followed.
pub struct Ride {
    pub coaster: Arc<CompiledCoaster>,
    pub seat: Seat,
    pub camera: CameraMode,
    pub train: TrainState,
    /// In the player's seat, with their weight as the vertical even if they are prone.
    pub forces: Forces,
    pub is_waiting: bool,
    pub has_left_track: bool,
    /// Where the player looks from.
    pub view: Pose,
    pub(super) horizons: Horizons,
    horizon: Horizon,
}

/// A turn about the rider's eyes, which keeps their own car under a level view.
pub struct Cockpit {
    eyes: DVec3,
    rotation: DQuat,
}

impl Cockpit {
    pub fn carry(&self, pose: &Pose) -> Pose {
        Pose {
            position: self.eyes + self.rotation * (pose.position - self.eyes),
            ..pose.rotated(self.rotation)
        }
    }
}

impl Ride {
    /// In the nearest seat to `seat` that the train has.
    pub fn new(
        coaster: CoasterId,
        seat: Seat,
        camera: CameraMode,
        world: WorldView,
        horizon: Horizon,
        ground: &Terrain,
    ) -> Option<Self> {
        let circuit = world.circuit(coaster)?;
        let seat = nearest_seat(seat, &circuit.coaster);
        let view = eyes(circuit, seat, world.blend, horizon);
        let mut ride = Self {
            coaster: Arc::clone(&circuit.coaster),
            seat,
            camera,
            train: circuit.trains[OWN_TRAIN],
            forces: Forces::default(),
            is_waiting: true,
            has_left_track: false,
            view,
            horizons: Horizons::new(&view),
            horizon,
        };
        ride.follow(world, 0.0, horizon, ground);
        Some(ride)
    }

    /// Says whether there is still a train on the track to ride.
    pub(super) fn follow(
        &mut self,
        world: WorldView,
        seconds: f64,
        horizon: Horizon,
        ground: &Terrain,
    ) -> bool {
        let Some(circuit) = world.circuit(self.coaster.id) else { return false };
        self.coaster = Arc::clone(&circuit.coaster);
        self.seat = nearest_seat(self.seat, &self.coaster);
        self.train = circuit.trains[OWN_TRAIN];
        self.is_waiting = circuit.is_waiting;
        self.horizon = horizon;
        self.has_left_track = circuit.wreck.is_some();
        let seat = self.coaster.kind.seat(self.seat.column);
        let felt = self.train.forces(&self.coaster.report.line, self.seat.row, seat);
        self.forces = self.coaster.config().seating.as_shown(felt);

        self.horizons.follow(
            &eyes(circuit, self.seat, world.blend, horizon),
            seconds,
            horizon,
            self.shaking(),
        );
        self.view = match self.camera {
            CameraMode::Seat => self.horizons.view(horizon),
            CameraMode::Chase | CameraMode::Trackside => {
                self.outside_view(circuit, world.blend, ground)
            }
        };
        !self.has_left_track
    }

    /// For the rider's own train, while it is so far from level that it would fill a level view.
    pub fn cockpit(&self, coaster: CoasterId, train: usize) -> Option<Cockpit> {
        let is_own = coaster == self.coaster.id && train == OWN_TRAIN;
        let seat = self.horizons.view(Horizon::Full);
        let tilt = seat.rotation().angle_between(self.view.rotation());
        let is_needed = self.horizon == Horizon::Level
            && self.camera == CameraMode::Seat
            && tilt > MAX_CAR_TILT;
        (is_own && is_needed).then(|| {
            let held = self
                .view
                .rotation()
                .slerp(seat.rotation(), MAX_CAR_TILT / tilt * ease((PI - tilt) / 2.0));
            Cockpit { eyes: seat.position, rotation: held * seat.rotation().inverse() }
        })
    }

    pub fn taken_seat(&self) -> PlayerSeat {
        PlayerSeat {
            coaster: self.coaster.id,
            number: self.seat.row * self.coaster.kind.columns() + self.seat.column,
        }
    }

    /// Negative when it rolls back.
    pub fn speed(&self) -> f64 {
        self.train.train.speed
    }

    pub fn has_stalled(&self) -> bool {
        let train = &self.train.train;
        let is_stranded = train.speed == 0.0 && train.section == Section::Plain && !self.is_waiting;
        is_stranded || train.has_rolled_back() && !self.coaster.config().shuttle
    }

    /// How hard the controllers shake, from 0 to 1.
    pub fn rumble(&self) -> f32 {
        let train = &self.train.train;
        if self.is_waiting || train.speed == 0.0 {
            return 0.0;
        }
        let is_on_chain = train.section.is_lift() && train.drive > 0.0;
        let is_clacking =
            is_on_chain && (train.distance * CLACKS_A_METRE).rem_euclid(1.0) < CLACK_SHARE;
        let clack = if is_clacking { CLACK_RUMBLE } else { 0.0 };
        let load = self.forces.vertical.hypot(self.forces.lateral) * train.speed.abs();
        (clack + load * LOAD_RUMBLE + train.drive.abs() * DRIVE_RUMBLE).min(1.0) as f32
    }

    fn shaking(&self) -> f64 {
        if self.is_waiting {
            return 0.0;
        }
        let Forces { vertical, lateral, longitudinal } = self.forces;
        (vertical - 1.0).hypot(lateral) * UNEASE_ACROSS + longitudinal.abs() * UNEASE_ALONG
    }

    fn outside_view(&self, circuit: &CircuitState, blend: f64, ground: &Terrain) -> Pose {
        let config = self.coaster.config();
        let rails = circuit.rails(OWN_TRAIN, config.middle_row(), 0.0, blend);
        let subject = rails.position + DVec3::Y * self.coaster.kind.heartline;
        let eye = if self.camera == CameraMode::Chase {
            let level = self.horizons.view(Horizon::Level);
            let behind = -level.forward * (config.half_length() + CHASE_DISTANCE);
            if self.coaster.kind.hangs() {
                rails.position + behind + level.right() * CHASE_ASIDE
            } else {
                subject + behind + DVec3::Y * CHASE_HEIGHT
            }
        } else {
            self.trackside_post(circuit.distance(OWN_TRAIN, blend))
        };
        let eye = ground.lifted(eye, CAMERA_HEADROOM);
        Pose::new(eye, subject - eye, DVec3::Y)
    }

    fn trackside_post(&self, distance: f64) -> DVec3 {
        let in_lap = self.coaster.report.line.lap.map_or(distance, |lap| distance.rem_euclid(lap));
        let beat = (in_lap / TRACKSIDE_BEAT).floor();
        let track = self.coaster.layout().frame((beat + TRACKSIDE_SHARE) * TRACKSIDE_BEAT).pose;
        let aside = track.forward.cross(DVec3::Y).normalize_or(track.right());
        track.position + aside * TRACKSIDE_DISTANCE + DVec3::Y * TRACKSIDE_HEIGHT
    }
}

fn nearest_seat(seat: Seat, coaster: &CompiledCoaster) -> Seat {
    Seat {
        row: seat.row.min(coaster.config().cars - 1),
        column: seat.column.min(coaster.kind.columns() - 1),
    }
}

/// Off the track the eyes keep their last attitude, and do not tumble with the car.
fn eyes(circuit: &CircuitState, seat: Seat, blend: f64, horizon: Horizon) -> Pose {
    let coaster = &circuit.coaster;
    let kind = &coaster.kind;
    let along = circuit.distance(OWN_TRAIN, blend) + coaster.config().offset(seat.row);
    let bogie = coaster.layout().rails(along).rotation();
    let angle = circuit.trains[OWN_TRAIN].angle(seat.row, blend);
    let place = kind.seat(seat.column);
    let in_body = DVec3::new(place.right, kind.heartline + kind.eye_height, -place.ahead);
    let offset = bogie * kind.rails_from_body(angle).transform_point3(in_body);
    let view_angle = match (coaster.config().seating.is_prone(), horizon) {
        (false, _) => angle,
        (true, Horizon::Full) => angle * PRONE_VIEW_SHARE,
        (true, Horizon::NoRoll | Horizon::Level) => 0.0,
    };
    let facing = DQuat::from_rotation_y(if place.faces_backward { PI } else { 0.0 });
    Pose::from_rotation(
        circuit.rails(OWN_TRAIN, seat.row, 0.0, blend).position + offset,
        bogie * kind.articulation.rotation(view_angle) * facing,
    )
}
