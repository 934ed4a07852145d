//! Everything that moves: one [`World`] on one fixed clock, with one set of colliders. It needs no
//! window or GPU. In play a [`Simulation`] runs it on a thread of its own.

mod carrier;
mod circuit;
mod course;
mod craft;
mod guests;
mod physics;
mod simulation;
mod snapshot;
mod static_colliders;
#[cfg(test)]
mod tests;
mod walker;
mod world;
mod wreck;

pub use self::circuit::CircuitState;
pub use self::course::CraftState;
pub use self::craft::{Belt, CraftParts, Gull, ObstacleShape, Splash, TankParts, VehicleInput};
pub use self::guests::{
    Attention, CrowdBlock, CrowdState, Digest, Farewell, GuestId, Pedestrian, PlayerSeat, Portrait,
    Posture, Reaction, RideFigures, Rider, Taste, Thought,
};
pub use self::simulation::{Simulation, Tempo};
pub use self::snapshot::WorldView;
pub use self::walker::{WalkInput, WalkerState};
pub use self::world::{Aboard, PlayerInput, World, WorldCommand};
