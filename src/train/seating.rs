//! Where a car's riders are, as far as their forces go.

use glam::Vec3A;

use super::forces::{Forces, LONGITUDINAL, VERTICAL};
use crate::catalog::{Articulation, CoasterType, SeatPlace};

/// A test run takes rigid seats within this many metres of the heartline to be on it.
const ON_THE_HEARTLINE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seating {
    pub articulation: Articulation,
    /// How far the outermost seat is to one side.
    outermost: f64,
    back_to_back: f64,
}

impl Seating {
    pub fn of(kind: &CoasterType) -> Self {
        Self {
            articulation: kind.articulation,
            outermost: kind.seats.iter().fold(0.0, |most, seat| seat.abs().max(most)),
            back_to_back: kind.back_to_back,
        }
    }

    pub fn is_prone(self) -> bool {
        self.articulation == Articulation::Prone
    }

    pub fn spins(self) -> bool {
        matches!(self.articulation, Articulation::Spinning { .. })
    }

    /// Whether every rider of a row feels what the heartline does, along the track's own axes.
    pub(super) fn is_on_the_heartline(self) -> bool {
        self.articulation == Articulation::Rigid
            && self.outermost.max(self.back_to_back) < ON_THE_HEARTLINE
    }

    /// Forces vary linearly along a row, so no seat has it worse than the worst of these.
    pub(super) fn outer_seats(self) -> impl Iterator<Item = SeatPlace> {
        let facings: &[f64] = if self.back_to_back > 0.0 { &[1.0, -1.0] } else { &[1.0] };
        facings.iter().flat_map(move |&facing| {
            [-self.outermost, self.outermost].map(|right| SeatPlace {
                right,
                ahead: facing * self.back_to_back,
                faces_backward: facing < 0.0,
            })
        })
    }

    /// With `vertical` the force that is 1 g on level track, which for a prone rider is into the
    /// restraint, and `longitudinal` the one along the track.
    pub fn as_shown(self, forces: Forces) -> Forces {
        if !self.is_prone() {
            return forces;
        }
        Forces { vertical: -forces.longitudinal, longitudinal: forces.vertical, ..forces }
    }

    /// What a rider feels on level track. A prone one lies in the restraint.
    pub(super) fn force_at_rest(self) -> Vec3A {
        if self.is_prone() { -LONGITUDINAL } else { VERTICAL }
    }
}
