//! What moves freely about the park: the visitor, the boat, the tank and the gulls.

mod boat;
mod gull;
mod gulls;
mod proving_ground;
mod tank;
mod vehicle;
mod visitor;
mod wake;
mod world;

pub use vehicle::{Drive, Neighbours, Surroundings, Vehicle, launch};
pub use visitor::Visitor;
pub use world::{solid_ground, solid_park};
