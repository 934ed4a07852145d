//! The player on a ride: their seat, what they see from it, and what they feel.

mod horizon;
mod outing;

use glam::DVec3;

use self::horizon::Horizons;
pub use self::outing::Outing;
use super::traffic::Circuit;
use crate::formats::Horizon;
use crate::math::Pose;
use crate::track::Section;
use crate::train::{Forces, TrainState};

/// How far the rider's eyes are above the heartline, and to one side of it.
const EYE_HEIGHT: f64 = 0.45;
const SEAT_SIDE: f64 = 0.29;
/// Metres of track that each trackside camera covers.
const CAMERA_BEAT: f64 = 90.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seat {
    /// From 0, at the front.
    pub row: usize,
    pub right: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Camera {
    #[default]
    Seat,
    Chase,
    Trackside,
}

pub struct Ride {
    pub coaster: usize,
    pub seat: Seat,
    pub camera: Camera,
    /// The player's train, and the forces in their seat, as they were last followed.
    pub service: TrainState,
    pub forces: Forces,
    pub waiting: bool,
    pub stalled: bool,
    /// Where the player looks from.
    pub view: Pose,
    pub horizons: Horizons,
}

impl Ride {
    pub fn new(
        coaster: usize,
        seat: Seat,
        camera: Camera,
        circuit: &Circuit,
        horizon: Horizon,
    ) -> Self {
        let seat = Seat { row: seat.row.min(circuit.built.geometry.config.cars - 1), ..seat };
        let view = eyes(circuit, seat);
        let mut ride = Self {
            coaster,
            seat,
            camera,
            service: circuit.trains()[0],
            forces: Forces::default(),
            waiting: true,
            stalled: false,
            view,

            horizons: Horizons::new(&view),
        };
        ride.follow(circuit, 0.0, horizon);
        ride
    }

    pub fn follow(&mut self, circuit: &Circuit, seconds: f64, horizon: Horizon) {
        let line = &circuit.built.report.line;
        (self.service, self.waiting) = (circuit.trains()[0], circuit.is_waiting());
        self.forces = self.service.train.forces(line, line.config.offset(self.seat.row));
        self.stalled = self.service.train.has_rolled_back() && !line.config.shuttle;
        let Forces { vertical, lateral, longitudinal } =
            if self.waiting { Forces { vertical: 1.0, ..Forces::default() } } else { self.forces };
        let shaking = (vertical - 1.0).hypot(lateral) / 2.5 + longitudinal.abs() * 0.6;
        self.horizons.follow(&eyes(circuit, self.seat), seconds, horizon, shaking);
        self.view = match self.camera {
            Camera::Seat => self.horizons.view(horizon),
            outside => self.outside_view(circuit, outside),
        };
    }

    fn outside_view(&self, circuit: &Circuit, camera: Camera) -> Pose {
        let (layout, config) = (circuit.built.layout(), circuit.built.geometry.config);
        let middle = circuit.rails(0, config.middle_row(), 0.0).position + DVec3::Y;
        let eye = if camera == Camera::Chase {
            middle - self.horizons.view(Horizon::Level).forward * (config.half_length() + 7.0)
                + DVec3::Y * 5.0
        } else {
            let along = circuit
                .built
                .report
                .line
                .lap
                .map_or(circuit.distance(0), |lap| circuit.distance(0).rem_euclid(lap));
            let post = layout.frame(((along / CAMERA_BEAT).floor() + 0.55) * CAMERA_BEAT).pose;
            post.position
                + post.forward.cross(DVec3::Y).normalize_or(post.right()) * 16.0
                + DVec3::Y * 3.0
        };
        Pose::new(eye, middle - eye, DVec3::Y)
    }

    /// How hard the controllers shake, from 0 to 1.
    pub fn rumble(&self) -> f32 {
        let train = &self.service.train;
        if self.waiting || train.speed == 0.0 {
            return 0.0;
        }
        let on_chain = matches!(train.section, Section::Lift { .. }) && train.drive > 0.0;
        let clack =
            if on_chain && (train.distance * 1.4).rem_euclid(1.0) < 0.3 { 0.35 } else { 0.0 };
        let load = self.forces.vertical.hypot(self.forces.lateral) * train.speed.abs() / 180.0;
        (clack + load + train.drive.abs() * 0.02).min(1.0) as f32
    }
}

/// Off the track the eyes keep their last attitude, and do not tumble with the car.
fn eyes(circuit: &Circuit, seat: Seat) -> Pose {
    let rails = circuit
        .built
        .layout()
        .rails(circuit.distance(0) + circuit.built.geometry.config.offset(seat.row));
    let offset = rails.up * (circuit.built.kind.heartline + EYE_HEIGHT)
        + rails.right() * if seat.right { SEAT_SIDE } else { -SEAT_SIDE };
    Pose { position: circuit.rails(0, seat.row, 0.0).position + offset, ..rails }
}
