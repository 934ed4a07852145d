//! The world after one step, as plain data for the frame thread.

use std::sync::Arc;

use glam::DVec3;

use super::circuit::CircuitState;
use super::course::CraftState;
use super::guests::{CrowdState, GuestId, Rider};
use super::walker::WalkerState;
use crate::document::RideId;
use crate::math::Pose;
use crate::park::{AttractionId, CoasterId};
use crate::train::STEP;

/// Whatever moves is given at both ends of the step, so one snapshot serves any moment in it.
#[derive(Default)]
pub struct Snapshot {
    /// The world's time at the end of the step.
    pub time: f64,
    /// How many cuts the world has made. See [`super::WorldCommand::is_cut`].
    pub cuts: u64,
    pub circuits: Vec<CircuitState>,
    pub craft: Vec<CraftState>,
    pub walker: Option<WalkerState>,
    /// `None` while the gates are closed.
    pub crowd: Option<Arc<CrowdState>>,
}

/// The world at the moment that a frame shows.
#[derive(Clone, Copy)]
pub struct WorldView<'a> {
    pub snapshot: &'a Snapshot,
    pub time: f64,
    /// How far that is through the snapshot's step: above 1 if the next one is late.
    pub blend: f64,
}

impl Snapshot {
    /// Things carry on as they were going for at most this many seconds, and then stand still.
    const LONGEST_EXTRAPOLATION: f64 = 0.5;

    pub fn at(&self, time: f64) -> WorldView<'_> {
        let late = (time - self.time).min(Self::LONGEST_EXTRAPOLATION);
        WorldView { snapshot: self, time, blend: (1.0 + late / STEP).max(0.0) }
    }
}

impl<'a> WorldView<'a> {
    pub fn crowd(&self) -> Option<&'a CrowdState> {
        self.snapshot.crowd.as_deref()
    }

    /// `None` for the moment between an edit of their ride and their getting off it.
    pub fn chest_of(&self, rider: &Rider) -> Option<Pose> {
        match rider.ride {
            RideId::Coaster(id) => {
                let circuit = self.circuit(id)?;
                let (row, column) = circuit.coaster.row_and_column(rider.seat);
                let train = circuit
                    .trains
                    .get(rider.vehicle)
                    .filter(|_| row < circuit.coaster.config().cars)?;
                let rails = circuit.rails(rider.vehicle, row, 0.0, self.blend);
                Some(circuit.coaster.chest(&rails, train.angle(row, self.blend), column))
            }
            RideId::Craft(id) => {
                let craft = self.craft(id)?;
                let pose = craft.motion.at(self.blend);
                Some(Pose {
                    position: pose.point(*craft.attraction.craft.seats.get(rider.seat)?),
                    ..pose
                })
            }
        }
    }

    /// Each guest, and the middle of their body.
    pub fn guests(&self) -> impl Iterator<Item = (GuestId, DVec3)> + use<'a> {
        let view = *self;
        self.crowd().into_iter().flat_map(move |crowd| {
            let blend = crowd.blend(view.time);
            let on_foot = crowd.pedestrians.iter().map(move |each| {
                (
                    each.id,
                    each.feet_at(blend).as_dvec3() + DVec3::Y * f64::from(each.appearance.stature),
                )
            });
            on_foot.chain(
                crowd
                    .riders
                    .iter()
                    .filter_map(move |rider| Some((rider.id, view.chest_of(rider)?.position))),
            )
        })
    }

    pub fn place_of(&self, guest: GuestId) -> Option<DVec3> {
        self.guests().find(|(id, _)| *id == guest).map(|(_, place)| place)
    }
    pub fn circuit(&self, coaster: CoasterId) -> Option<&'a CircuitState> {
        self.snapshot.circuits.iter().find(|circuit| circuit.coaster.id == coaster)
    }

    pub fn craft(&self, attraction: AttractionId) -> Option<&'a CraftState> {
        self.snapshot.craft.iter().find(|craft| craft.attraction.id == attraction)
    }
}
