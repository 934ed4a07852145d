//! The player aboard the boat, the tank or the giant gull.

use glam::DVec3;

use super::Camera;
use super::horizon::Horizons;
use crate::attractions::Vehicle;
use crate::formats::Horizon;
use crate::math::Pose;
use crate::park::{Craft, Terrain};

pub struct Outing {
    pub craft: Craft,
    pub camera: Camera,
    /// Whether it steers itself, with the player as a passenger.
    pub touring: bool,
    /// Whether its tuning panel is open.
    pub tuning: bool,
    /// Where the player looks from.
    pub view: Pose,
    velocity: DVec3,
    pub horizons: Horizons,
}

impl Outing {
    pub fn new(craft: Craft, vehicle: &dyn Vehicle) -> Self {
        let view = eyes(vehicle, 1.0);
        Self {
            craft,
            camera: Camera::Seat,
            touring: craft == Craft::Seagull,
            tuning: false,
            view,
            velocity: vehicle.velocity(),
            horizons: Horizons::new(&view),
        }
    }

    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }

    pub fn follow(
        &mut self,
        vehicle: &dyn Vehicle,
        blend: f64,
        seconds: f64,
        horizon: Horizon,
        terrain: &Terrain,
    ) {
        let seat = eyes(vehicle, blend);
        let jolt =
            vehicle.velocity().distance(std::mem::replace(&mut self.velocity, vehicle.velocity()))
                / seconds.max(1e-3);
        self.horizons.follow(&seat, seconds, horizon, jolt / 12.0);
        self.view = match self.camera {
            Camera::Seat => self.horizons.view(horizon),
            _ => {
                let reach = if self.craft == Craft::Seagull { 13.0 } else { 9.0 };
                let behind = seat.position - self.horizons.view(Horizon::Level).forward * reach
                    + DVec3::Y * reach * 0.3;
                let eye = behind + DVec3::Y * (1.0 - terrain.headroom(behind)).max(0.0);
                Pose::new(eye, seat.position - eye, DVec3::Y)
            }
        };
    }
}

fn eyes(vehicle: &dyn Vehicle, blend: f64) -> Pose {
    let pose = vehicle.pose(blend);
    Pose { position: pose.point(vehicle.eyes()), ..pose }
}
