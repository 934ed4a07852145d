//! Trains: their motion along a track, the forces on their riders, blocks, and test runs.

mod blocks;
mod config;
mod drives;
mod flight;
mod force_limits;
mod line;
mod motion;
mod operation;
#[cfg(test)]
mod operation_tests;
mod report;
mod run;
mod seats;
mod statistics;
#[cfg(test)]
mod tests;
mod warning;

pub use blocks::Blocks;
pub use config::TrainConfig;
pub use drives::{BRAKING, speed_after};
pub use flight::Flight;
pub use line::{Forces, Line};
pub use motion::{Event, Losses, STEP, Train};
pub use operation::{Operation, TrainState};
pub use report::Report;
pub use run::{Ending, Run, Sample};
use seats::Seats;
pub use statistics::Statistics;
pub use warning::{Warning, WarningKind};

/// Standard gravity, in metres a second squared.
pub const GRAVITY: f64 = 9.80665;
