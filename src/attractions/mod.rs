//! What moves freely about the park, on rapier.

mod visitor;
mod world;

pub use visitor::Visitor;
pub use world::{solid_ground, solid_park};
