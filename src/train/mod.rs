//! The cart's motion along a track, the forces on its riders, and test runs.

mod cart;
mod flight;
mod force_limits;
mod report;
mod run;
mod statistics;
#[cfg(test)]
mod tests;
mod warning;

pub use cart::{BRAKING, Cart, Event, Forces, Losses, STEP, speed_after};
pub use flight::Flight;
pub use report::Report;
pub use run::{Ending, Run, Sample};
pub use statistics::Statistics;
pub use warning::{Warning, WarningKind};

/// Standard gravity, in metres a second squared.
pub const GRAVITY: f64 = 9.80665;
