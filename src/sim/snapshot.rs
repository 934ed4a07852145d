//! The world after one step, as plain data for the frame thread.

use super::circuit::CircuitState;
use super::course::CraftState;
use super::walker::WalkerState;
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
    pub fn circuit(&self, coaster: CoasterId) -> Option<&'a CircuitState> {
        self.snapshot.circuits.iter().find(|circuit| circuit.coaster.id == coaster)
    }

    pub fn craft(&self, attraction: AttractionId) -> Option<&'a CraftState> {
        self.snapshot.craft.iter().find(|craft| craft.attraction.id == attraction)
    }
}
