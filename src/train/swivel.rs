//! The equations of a car that swings, spins or tilts on its bogie. Vectors are as in
//! [`Kinematics`].

use std::f64::consts::{FRAC_PI_2, GOLDEN_RATIO};

use glam::{DVec3, Vec3A};

use super::GRAVITY;
use super::kinematics::Kinematics;
use crate::catalog::{Articulation, SeatPlace};
use crate::math::wrap;
use crate::track::Section;

/// Guides bring a car to the middle as a critically damped spring of this many radians a second.
const CENTRING_FREQUENCY: f64 = 2.2;
/// A locked tub loses its spin at this rate, per second.
const LOCKING_RATE: f64 = 5.0;

/// What the track does to a car that is free to swivel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Guide {
    #[default]
    Free,
    Locked,
    Centred,
}

/// How far a car has turned on its bogie, about its [`Articulation::axis`], in radians.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swivel {
    pub angle: f64,
    pub rate: f64,
    guide: Guide,
    /// The bogie's own rate about that axis, at the last step.
    bogie_rate: Option<f64>,
}

impl Swivel {
    /// A share of the way from upright to face down.
    pub(super) fn tilted(share: f64) -> Self {
        Self { angle: share * FRAC_PI_2, ..Self::default() }
    }
}

/// The joint between one car and its bogie.
#[derive(Clone, Copy)]
pub(super) struct Hinge {
    articulation: Articulation,
    pivot: DVec3,
    /// From the pivot to the middle of the row, and to the centre of mass, with the car square.
    to_riders: DVec3,
    to_mass: DVec3,
}

impl Hinge {
    /// Of the car in a row, on rails that are `heartline` below the heartline.
    pub fn new(articulation: Articulation, heartline: f64, row: usize) -> Self {
        let zero = DVec3::ZERO;
        let on_heartline = Self { articulation, pivot: zero, to_riders: zero, to_mass: zero };
        match articulation {
            Articulation::Rigid | Articulation::Prone => on_heartline,
            Articulation::Swinging { arm, .. } => {
                let hanging = DVec3::NEG_Y * arm;
                let pivot = DVec3::NEG_Y * heartline;
                Self { articulation, pivot, to_riders: hanging, to_mass: hanging }
            }
            Articulation::Spinning { imbalance: (least, most), .. } => {
                // No two tubs are loaded alike. All are heavy behind, so a mirrored ride is the same.
                let share = (0.5 + row as f64 * GOLDEN_RATIO).fract();
                Self { to_mass: DVec3::Z * (least + (most - least) * share), ..on_heartline }
            }
        }
    }

    /// As the train leaves the station.
    pub fn at_dispatch(&self) -> Swivel {
        Swivel::tilted(if self.articulation == Articulation::Prone { 1.0 } else { 0.0 })
    }

    pub fn guide_on(&self, section: Section) -> Guide {
        match self.articulation {
            _ if section.is_station() => Guide::Centred,
            Articulation::Swinging { .. } if section.is_brake() => Guide::Centred,
            Articulation::Spinning { .. } if section.is_lift() => Guide::Locked,
            _ => Guide::Free,
        }
    }

    /// One step of the semi-implicit Euler method.
    pub fn step(&self, swivel: &mut Swivel, bogie: &Kinematics, guide: Guide, seconds: f64) {
        let axis = self.articulation.axis();
        let bogie_rate = bogie.angular_velocity.dot(axis);
        let last_bogie_rate = swivel.bogie_rate.replace(bogie_rate).unwrap_or(bogie_rate);
        swivel.guide = guide;
        let mut gain = self.acceleration(swivel, bogie) * seconds;
        if guide == Guide::Free {
            // The bogie's turning is taken from its rates, so that the car keeps its own exactly.
            gain += bogie.angular_acceleration.dot(axis) * seconds - (bogie_rate - last_bogie_rate);
        }
        swivel.rate += gain;
        swivel.angle += swivel.rate * seconds;
        if let Some(stop) = self.stop().filter(|&stop| swivel.angle.abs() >= stop) {
            swivel.angle = stop.copysign(swivel.angle);
            swivel.rate = 0.0;
        }
    }

    fn stop(&self) -> Option<f64> {
        match self.articulation {
            Articulation::Swinging { stop_degrees, .. } => Some(stop_degrees.to_radians()),
            _ => None,
        }
    }

    /// Of the swivel's angle.
    fn acceleration(&self, swivel: &Swivel, bogie: &Kinematics) -> f64 {
        let Swivel { angle, rate, guide, .. } = *swivel;
        match guide {
            Guide::Locked => -LOCKING_RATE * rate,
            Guide::Centred => -CENTRING_FREQUENCY * (CENTRING_FREQUENCY * wrap(angle) + 2.0 * rate),
            Guide::Free => {
                let free = self.free_acceleration(angle, rate, bogie);
                let is_at_a_stop = self.stop().is_some_and(|stop| angle.abs() >= stop);
                if is_at_a_stop && free * angle > 0.0 { 0.0 } else { free }
            }
        }
    }

    fn free_acceleration(&self, angle: f64, rate: f64, bogie: &Kinematics) -> f64 {
        let axis = self.articulation.axis();
        let to_mass = self.articulation.rotation(angle) * self.to_mass;
        let torque_of = |force: DVec3| -to_mass.cross(force).dot(axis);
        match self.articulation {
            Articulation::Rigid | Articulation::Prone => 0.0,
            // The force is taken at the riders, who go round a turn outside the pivot.
            Articulation::Swinging { arm, damping_ratio, .. } => {
                let damping = 2.0 * damping_ratio * (GRAVITY / arm).sqrt();
                torque_of(bogie.force_at(self.pivot + to_mass)) / (arm * arm) - damping * rate
            }
            Articulation::Spinning { gyration, damping, .. } => {
                let own = torque_of(bogie.force_at(self.pivot)) / (gyration * gyration);
                own - damping * rate - bogie.angular_acceleration.dot(axis)
            }
        }
    }

    /// Where a seat is.
    pub fn place(&self, angle: f64, seat: SeatPlace) -> DVec3 {
        let square = self.to_riders + DVec3::new(seat.right, 0.0, -seat.ahead);
        self.pivot + self.articulation.rotation(angle) * square
    }

    /// The g in a seat, along its rider's own axes. It converts to [`super::Forces`].
    pub fn felt(&self, swivel: &Swivel, bogie: &Kinematics, seat: SeatPlace) -> Vec3A {
        let axis = self.articulation.axis();
        let place = self.place(swivel.angle, seat);
        let sweep = axis.cross(place - self.pivot);
        let coriolis = 2.0 * bogie.angular_velocity.cross(sweep * swivel.rate);
        let centripetal = axis.cross(sweep) * swivel.rate * swivel.rate;
        let tangential = sweep * self.acceleration(swivel, bogie);
        let force = bogie.force_at(place) + coriolis + centripetal + tangential;
        let g = self.articulation.rotation(-swivel.angle) * force / GRAVITY;
        let facing = if seat.faces_backward { -1.0 } else { 1.0 };
        DVec3::new(g.y, facing * g.x, -facing * g.z).as_vec3a()
    }
}
