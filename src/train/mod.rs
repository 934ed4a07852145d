//! The cart's motion along a track, the forces on its riders, and test runs.

mod cart;
mod flight;
mod report;
mod run;
#[cfg(test)]
mod tests;

pub use cart::{Cart, Event, Forces, Losses, STEP};
pub use flight::Flight;
pub use report::Report;
pub use run::{Ending, Run};

/// Standard gravity, in metres a second squared.
pub const GRAVITY: f64 = 9.80665;
